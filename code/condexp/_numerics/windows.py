"""Find the rows that count at each x, for the smoothers: those in its bin, or those near it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from condexp._arguments import Floats
from condexp._numerics.arithmetic import COARSE, EPS

# In bandwidths. With no row nearer than the first there is no estimate. The second cuts a weight
# by a factor of 1e16, and beyond the third floats cannot hold it.
FAR, NEGLIGIBLE, WEIGHTLESS = 5.0, 8.7, 35.0
# Below this weighted variance of x, in squared bandwidths, one x has nearly all the weight.
LOPSIDED = 1e-4
WEIGHTS_IN_CACHE = 30_000
Blocks = Iterator[tuple[Floats, Floats, Floats]]


def slack_of(edges: Floats, x_type: type) -> Floats:
    """Return how far below each edge a value is still on it, as 0.3 is on 0.1 + 0.2.

    An edge holds the round-off of the steps to it. The outer two may only stand for infinity.
    """
    least = np.diff(edges).min()
    size = np.abs(edges) + max(len(edges) - 3, 0) * least
    return np.minimum((8 * EPS + COARSE.get(x_type, 0)) * size, least / 1000)


def bin_of(x: Floats, edges: Floats, slack: Floats) -> NDArray[np.intp]:
    """Number the bins from 1. Values below them get 0, and those above (or NaN) ``len(edges)``."""
    bins = len(edges) - 1
    if bins > 2 and np.array_equal(edges, np.linspace(edges[0], edges[-1], bins + 1)):  # no search
        position = x - (edges[0] - slack.max())
        position /= (edges[-1] - edges[0]) / bins
        position += 1
        which = np.fmin(position, bins, out=position).clip(0, out=position).astype(np.intp)
    else:
        which = np.searchsorted((edges - slack)[:-1], x, side="right")
    which[~(x <= edges[-1] + slack[-1])] = bins + 1
    return which


class Windows:
    """Weighted moments of the rows near each target, with x in bandwidths from that target."""

    def __init__(self, x: Floats, y: Floats, at: Floats, h: float) -> None:
        order = np.argsort(x)
        x, self.y = x[order], y[order]
        # Values become equal if only round-off parts them, as it does 0.3 and 0.1 + 0.2.
        apart = np.diff(x, prepend=-np.inf) > np.minimum(8 * EPS * np.abs(x), 1e-9 * h)
        self.x = x = x if apart.all() else x[apart][apart.cumsum() - 1]
        self.h = min(h, 1e20 * (x[-1] - x[0])) or h  # any wider, and squares would underflow
        self.targets, self.position = np.unique(at, return_inverse=True)
        self.found = np.full((4, len(self.targets)), np.nan)

    def blocks(self) -> Blocks:
        """Yield squared distances of some rows from some targets, their terms, and the sums."""
        x, targets, h = self.x, self.targets, self.h
        after = np.searchsorted(x, targets)
        below, above = x.take(after - 1, mode="clip"), x.take(after, mode="clip")
        nearest = np.where(targets - below < above - targets, below, above)
        known = np.flatnonzero((gap := np.abs(targets - nearest)) <= FAR * h)
        reach = np.hypot(NEGLIGIBLE * h, gap[known].max(initial=0))
        # Neighbouring targets use nearly the same rows, so they are taken together.
        stretch = np.floor((nearest[known] - x[0]) / (2 * h))
        for group in np.split(known, np.flatnonzero(np.diff(stretch)) + 1) if len(known) else ():
            yield from self._blocks(group, nearest[group[0]], reach)
        # A slope that rests on very light rows needs them all, measured from the heaviest one.
        lopsided = np.flatnonzero(self.found[2] < LOPSIDED)
        for origin in np.unique(nearest[lopsided]):
            yield from self._blocks(lopsided[nearest[lopsided] == origin], origin, WEIGHTLESS * h)

    def moments(self) -> Floats:
        """Return the mean distance, the mean of y, the distance's variance and their covariance."""
        distance, _, variance, _ = self.found
        # Rows that share one x give no slope, and so a height only at that x.
        no_slope = np.where(np.abs(distance) < 1e-9, np.inf, np.nan)
        self.found[2] = np.where(variance > 0, variance, no_slope)
        return self.found[:, self.position]

    def _blocks(self, group: NDArray[np.intp], origin: float, reach: float) -> Blocks:
        targets, sums = self.targets[group], np.zeros((5, len(group)))
        start, stop = self.x.searchsorted([targets[0] - reach, targets[-1] + reach], side="right")
        t, step = (targets - origin) / self.h, max(WEIGHTS_IN_CACHE // (len(group) + 5), 16)
        expansion = np.array([t * t, -2 * t, np.ones(len(t))]).T  # of (u - t)^2, in powers of u
        for first in range(min(start, stop - 1), stop, step):  # round-off can swallow the reach
            rows = slice(first, min(first + step, stop))
            u, y = (self.x[rows] - origin) / self.h, self.y[rows]
            terms = np.array([np.ones(len(u)), u, u * u, y, u * y])
            yield expansion @ terms[:3], terms, sums
        u, uu, y, uy = sums[1:] / sums[0]
        self.found[:, group] = u - t, y, uu - u * u, uy - u * y
