"""Hold a least-squares problem, and correct the round-off in its solution."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from condexp._arguments import Floats, Names, Sample, listing, representable, sample
from condexp._numerics.arithmetic import EPS, lengths, overflow_is_checked, solve_upper
from condexp._numerics.doubled import doubled_dot, doubled_sum, halves
from condexp._numerics.line import Line
from condexp._numerics.triangle import BLOCK_CELLS, Triangle

KEPT_CELLS = 2**20  # data up to this size are copied, for robust errors and F tests later
ILL_CONDITIONED = 1e3


class Product(NamedTuple):
    """The matrix ``left.T @ right``. Multiplying it out would lose half the digits."""

    left: Floats
    right: Floats


def solve(var: Product, cov: Product) -> Floats:
    """Return the inverse of R'R times R'T. The common factor cancels, which leaves R b = T."""
    assert var.left is cov.left
    return solve_upper(var.right, cov.right)


class Design(Triangle):
    """The columns [Z, y] of a least-squares problem, where Z = [1, x], and their moments.

    The means are measured from `shift`, and are zero if there is no intercept. `inverse` is W,
    the inverse of Z's triangle, so that W W' is the inverse of Z'Z.
    """

    def __init__(self, data: Sample, intercept: bool, names: Names) -> None:
        self.borrowed = sum(part.size for part in data.parts()) > KEPT_CELLS
        super().__init__(data if self.borrowed else data.copy(), intercept)
        ones, r = self.ones, self.r
        self.k = k = ones + len(names)
        self.inverse = _checked_inverse(r[:k, :k], self.round_off()[:k], names)
        mean = r[0] / r[0, 0] if intercept else np.zeros(self.width)
        self.mean_x, self.mean_y = mean[ones:k], mean[k:]
        x, y = r[ones:k, ones:k] / self.root_n, r[ones:k, k:] / self.root_n
        self.var_x, self.cov_xy = Product(x, x), Product(x, y)

    def line(self, a: Floats, b: Floats) -> Line:
        """Correct the round-off in the intercepts and slopes, and undo the shifts."""
        k, ones, shift = self.k, self.ones, self.shift
        theta = np.concatenate([a[None], b.T])[1 - ones :]
        representable(theta, "a coefficient")
        correction = np.zeros_like(theta)
        cheap = self.data.n * self.width <= BLOCK_CELLS
        if cheap or (self.lengths[:k] @ np.abs(self.inverse)).max() > ILL_CONDITIONED:
            for j in range(len(a)):
                correction[:, j] = self._correction(theta[:, j], k + j)
        self.theta = theta + correction

        if ones:  # undoing the shifts can cancel many digits
            origin = self.coefficient_rows()[0]
            high, low = doubled_dot(theta.T, origin) if shift.any() else (a, 0.0)
            a = (high + shift[k:]) + (low + origin @ correction)
        x_centre = shift[ones:k] + self.mean_x
        y_centre = shift[k:] + self.shifted(x_centre[None])[0] @ self.theta
        spread = lengths(self.r[ones:], 0) / self.root_n
        return Line(a, self.theta[ones:].T, x_centre, y_centre, spread[ones:k], spread[k:])

    def residuals(self) -> Floats:
        """Return a few rows with the residuals' sums of products: zeros if those are round-off."""
        k = self.k
        terms = self.lengths[:k] @ np.abs(self.theta) + self.lengths[k:]
        return self.r[k:, k:] * (lengths(self.r[k:, k:], 0) > 8 * EPS * terms)

    def shifted(self, x: Floats) -> Floats:
        """Write the points `x` as rows of Z."""
        return np.hstack([np.ones((len(x), self.ones)), x - self.shift[self.ones : self.k]])

    def coefficient_rows(self) -> Floats:
        """Return the rows z for which z theta is the intercept, and then each slope."""
        rows = np.eye(self.k)
        rows[0] -= self.shift[: self.k]  # the intercept is the line's height at x = 0
        return rows

    def diagnostics(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        """Yield the rows of Z W, the residuals and the leverages, for one block at a time."""
        self._refuse_if_changed()
        first_row = 0
        for block in self.weighted_blocks():
            z, y = block[:, : self.k], block[:, self.k :]
            q = z @ self.inverse
            leverage = np.einsum("ij,ij->i", q, q)
            if leverage.max() > 1 - 1e-10:
                row = self.data.row_label(first_row + int(leverage.argmax()))
                raise ValueError(
                    f"robust standard errors are not defined: row {row} has leverage 1, so it "
                    "alone decides a coefficient; leave out the predictor that singles it out"
                )
            yield q, y - z @ self.theta, leverage
            first_row += len(block)

    def outside_span(self, other: "Design") -> list[int]:
        """Return the columns of another fit's Z that are no combination of this one's."""
        self._refuse_if_changed()
        other._refuse_if_changed()
        x, others = self.data.arrays()[0], other.data.arrays()[0]
        ones = {"ones": np.ones(len(x))} if other.ones else {}
        joint = Triangle(sample("raise", look=False, x=x, **ones, others=others), bool(self.ones))
        k, r, error = self.k, joint.r, joint.round_off()
        allowed = error[k:] + error[:k] @ np.abs(solve_upper(r[:k, :k], r[:k, k:]))
        return np.flatnonzero(lengths(r[k:, k:], 0) > allowed).tolist()

    def _correction(self, theta: Floats, response: int) -> Floats:
        """Regress the residuals on the predictors: what they still explain is `theta`'s error."""
        unit = 2.0 ** np.frexp(self.lengths[response])[1]  # scales exactly, against overflow
        combination = np.zeros(self.width)
        combination[: self.k], combination[response] = -theta / unit, 1 / unit
        sums: list[Floats] = []
        for block, weights in self.blocks():
            split = halves(block)
            residual, residual_low = doubled_dot(block, combination, split)
            if weights is not None:
                residual, residual_low = weights * residual, weights * residual_low
            high, low = doubled_dot(block.T, residual, (split[0].T, split[1].T))
            sums += [high, low + residual_low @ block]
        high, low = sums if len(sums) == 2 else doubled_sum(np.array(sums).T)
        return self.inverse @ ((high + low)[: self.k] @ self.inverse) * unit

    @overflow_is_checked
    def _refuse_if_changed(self) -> None:
        """Large data are not copied, so check that they are still the data that were fitted."""
        if self.borrowed:
            now, then = (np.sign(r.diagonal())[:, None] * r for r in (self.factorise(), self.r))
            if not (np.abs(now - then) <= 1e-12 * self.lengths).all():
                raise ValueError("the data were changed in place after the fit; fit them again")


def _checked_inverse(r: Floats, round_off: Floats, names: Names) -> Floats:
    """Return the inverse of the predictors' triangle, or name the columns that are collinear.

    Column j of the inverse weights the first j columns so that they sum to a unit vector. If
    `round_off` in those columns could add up to as much, that vector is nothing but round-off.
    """
    lost = np.abs(r.diagonal()) <= round_off
    if sound := int(lost.argmax()) if lost.any() else len(r):
        inverse = lapack.dtrtri(r[:sound, :sound])[0]
        lost[:sound] = round_off[:sound] @ np.abs(inverse) >= 1
        if not lost.any():
            return inverse
    j, ones = int(lost.argmax()), len(r) - len(names)
    shares = np.abs(solve_upper(r[:j, :j], r[:j, j])) * lengths(r[:, :j], 0)
    others = listing(names[i - ones] for i in range(ones, j) if shares[i] > 1e-6 * shares.max())
    name = listing([names[j - ones]])
    if not others:
        fault = "constant" if ones else "all zero"
        raise ValueError(f"on's column {name} is {fault}, so its slope is undefined; leave it out")
    raise ValueError(
        f"on has collinear columns: {name} is a linear combination of {others}"
        f"{' and the intercept' * ones}, so their coefficients are not unique; leave one out"
    )
