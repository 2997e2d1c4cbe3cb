"""Reduce a table of any length to a small triangle that has the same sums of products."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

from condexp._arguments import Floats, Sample
from condexp._numerics.arithmetic import COARSE, EPS, lengths, overflow_is_checked

BLOCK_CELLS = 2**15  # a block of rows this large stays in the processor's cache
FINE = 1e-13  # what rotations can resolve, as a share of a column's length


class Triangle:
    """R of the QR factorisation of the weighted columns [1, data - shift].

    With the column of ones, R's first row holds the means, and the rest the deviations from them.
    A column is shifted only if its values lie within a factor of two of each other, as time stamps
    do. Only then does it resemble the column of ones, and just then the subtraction is exact.
    """

    @overflow_is_checked
    def __init__(self, data: Sample, intercept: bool) -> None:
        self.data, self.ones, self.parts = data, int(intercept), data.parts()
        self.width = self.ones + sum(part.shape[1] for part in self.parts)
        self.shift = np.zeros(self.width)
        if intercept:
            first, _ = next(self.blocks())
            low, high = first.min(axis=0), first.max(axis=0)
            narrow = high / 2 - low / 2 <= np.minimum(np.abs(low), np.abs(high)) / 2
            self.shift[1:] = (first[0] * narrow)[1:]
        self.r = self.factorise()
        if not np.abs(self.r).max() < 1e290:  # also if the data hold NaN or an infinity
            data.refuse_gaps()
            raise ValueError("the data have values too large for float64 arithmetic; rescale them")
        self.lengths = lengths(self.r, 0)
        self.root_n = np.sqrt(data.n if data.weights is None else data.rows(data.weights).sum())

    def blocks(self) -> Iterator[tuple[Floats, Floats | None]]:
        """Yield some complete rows at a time, with any weights. The next block overwrites them."""
        data, rows, shifted = self.data, len(self.data.tables[0]), self.shift.any()
        step = min(max(BLOCK_CELLS // self.width, 512), rows)
        buffer = np.empty(step * self.width)
        for start in range(0, rows, step):
            span = slice(start, min(start + step, rows))
            block = buffer[: (span.stop - start) * self.width].reshape(self.width, -1).T
            block[:, : self.ones] = 1
            np.concatenate([part[span] for part in self.parts], axis=1, out=block[:, self.ones :])
            kept = slice(None) if data.complete is None else data.complete[span]
            if data.complete is not None:
                block = block.T.compress(data.complete[span], axis=1).T
            if shifted:
                block -= self.shift
            if len(block):
                yield block, None if data.weights is None else data.weights[span][kept]

    def weighted_blocks(self) -> Iterator[Floats]:
        for block, weights in self.blocks():
            if weights is not None:
                block *= np.sqrt(weights)[:, None]
            yield block

    def factorise(self) -> Floats:
        """Return R by Householder's method, which folds in one block of rows after another."""
        r = np.zeros((self.width, self.width), order="F")
        panel = min(32, (self.width + 20) // 12)
        for block in self.weighted_blocks():
            r = lapack.dtpqrt(0, panel, r, block, overwrite_a=1, overwrite_b=1)[0]
        return r

    def round_off(self) -> Floats:
        """Return the length of the error that each column may hold."""
        shift, ones = self.root_n * np.abs(self.shift), self.ones
        error = FINE * self.lengths + 8 * EPS * shift
        if any(part.dtype.type in COARSE for part in self.parts):
            # A float32 column was rounded more coarsely, but that alone never makes it constant.
            precision = [COARSE.get(part.dtype.type, 0) for part in self.parts for _ in part.T]
            spread = lengths(self.r[ones:, ones:], 0)
            error[ones:] += np.minimum((self.lengths + shift)[ones:] * precision, 1e-3 * spread)
        return error
