"""Where the mass of a density lies: a scan for its peaks, and a closer look at the sharp ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from condexp._arguments import Floats
from condexp._numerics.integration.integrals import OnRows, Rows, on_rows

#: The scan runs from -REACH to REACH on a logarithmic scale, which is 1e-100 to 1e100.
REACH = 230.0

_EVEN_REACH = 16.0
# Each zoom is fourfold. A pole at 0 would take them all, so fewer serve just to place a peak.
_MAX_ZOOMS, _ZOOMS_TO_PLACE = 110, 32
_MAX_PEAKS_A_ROW = 64
_ROWS_A_BLOCK = 128
_ZOOM = np.linspace(-1, 1, 9)


@dataclass(frozen=True)
class Axis:
    """A map from the whole line onto intervals that are all bounded on the same sides."""

    lower: Floats
    upper: Floats

    @property
    def unbounded(self) -> bool:
        return bool(np.isinf(self.lower[0]) and np.isinf(self.upper[0]))

    def place(self, row: Rows, u: Floats) -> tuple[Floats, Floats | float]:
        """Return the point y that u stands for, and log(dy/du)."""
        if self.unbounded:
            return u, 0.0
        lower, upper = self.lower[row], self.upper[row]
        if np.isinf(self.upper[0]):
            y, log_slope = lower + np.exp(u), u
        elif np.isinf(self.lower[0]):
            y, log_slope = upper - np.exp(-u), -u
        else:
            # Measuring from the nearer end keeps every digit of a point close to it.
            share = expit(-np.abs(u))
            y = np.where(u < 0, lower, upper) - (upper - lower) * np.where(u < 0, -share, share)
            log_slope = np.log(upper - lower) + np.log(share * (1 - share))
        return np.clip(y, np.nextafter(lower, upper), np.nextafter(upper, lower)), log_slope

    def grid(self, step: float) -> Floats:
        """Return the points of a scan, in a row for each interval."""
        u = np.sinh(_scan_points(step)) if self.unbounded else _scan_points(step)
        rows = np.arange(len(self.lower))[:, None]
        return np.broadcast_to(self.place(rows, u)[0], (len(rows), len(u)))


def axes(lower: Floats, upper: Floats) -> Iterator[tuple[Rows, Axis]]:
    """Group intervals by their kind of axis, in blocks small enough to stay in the cache."""
    kinds = np.where(lower < upper, np.isinf(lower) + 2 * np.isinf(upper), -1)
    for kind in np.unique(kinds[kinds >= 0]):
        alike = np.flatnonzero(kinds == kind)
        for start in range(0, len(alike), _ROWS_A_BLOCK):
            rows = alike[start : start + _ROWS_A_BLOCK]
            yield rows, Axis(lower[rows], upper[rows])


class Peaks(NamedTuple):
    """One entry a peak. ``territory`` holds the two ends of the stretch that belongs to it."""

    row: Rows
    centre: Floats
    height: Floats
    width: Floats
    territory: Floats

    def tops(self, rows: int) -> Floats:
        """Return the height of each row's highest peak."""
        top = np.full(rows, -np.inf)
        np.maximum.at(top, self.row, self.height)
        return top


@cache
def _scan_points(step: float) -> Floats:
    """Return points that are evenly spaced at everyday sizes, and sparse beyond."""
    outer = np.geomspace(_EVEN_REACH, REACH, round(2 / step) + 2)
    positive = np.concatenate([np.arange(step, _EVEN_REACH, step), outer])
    return np.concatenate([-positive[::-1], [0], positive])


def find_peaks(log_density: OnRows, axis: Axis, step: float, for_panels: bool = True) -> Peaks:
    """Find the local maxima of each row's density, as a function of the axis's own variable.

    An axis with a finite end is logarithmic already; an unbounded one is scanned through sinh.
    If they are ``for_panels``, a peak where the density jumps to zero is followed to the very edge.
    """

    def height(row: Rows, u: Floats) -> Floats:
        y, log_slope = axis.place(row, u)
        return log_density(row, y) + log_slope

    to_axis = np.sinh if axis.unbounded else np.positive
    grid = _scan_points(step)
    scan = height(np.arange(len(axis.lower))[:, None], to_axis(grid)[None, :])
    row, index = _local_maxima(scan)

    # Each peak is a bracket of three points, the highest in the middle.
    around = np.clip(index[:, None] + np.arange(-1, 2), 0, len(grid) - 1)
    points, heights = grid[around], scan[row[:, None], around]
    for _ in range(_MAX_ZOOMS if for_panels else _ZOOMS_TO_PLACE):
        steep = heights[:, 1] - np.minimum(heights[:, 0], heights[:, 2]) > 1
        if not for_panels:
            level = heights[:, 1] - np.maximum(heights[:, 0], heights[:, 2]) < 0.1
            steep &= ~(level & (heights.min(axis=1) == -np.inf))
        resolution = 1e-14 * np.maximum(np.abs(points[:, 1]), 1e-40 if axis.unbounded else 1)
        sharp = np.flatnonzero(steep & (points[:, 2] - points[:, 0] > resolution))
        if not len(sharp):
            break
        before, middle, after = points[sharp].T[:, :, None]
        closer = middle + _ZOOM * np.where(_ZOOM < 0, middle - before, after - middle)
        seen = height(row[sharp, None], to_axis(closer))
        around = seen[:, 1:-1].argmax(axis=1)[:, None] + [0, 1, 2]
        points[sharp] = np.take_along_axis(closer, around, axis=1)
        heights[sharp] = np.take_along_axis(seen, around, axis=1)

    before, centre, after = to_axis(points).T
    # A normal bump drops by (spacing / sd)^2 over the two sides together; take 3 sd as the width.
    drop = 2 * heights[:, 1] - heights[:, 0] - heights[:, 2]
    width = 3 * (after - before) / 2 / np.sqrt(np.clip(drop, 1e-6, 9))
    if for_panels:  # They meet at the centre. Off a round number, log|y| is spared a visit to 0.
        centre += (after - centre) / 7
    else:  # The top of a parabola moves smoothly from row to row, where a point of the scan jumps.
        rise, fall = np.diff(heights).T / [centre - before, after - centre]
        top = (before + centre + (after - before) * rise / (rise - fall)) / 2
        centre = np.where(np.isfinite(top), top, centre)
    return Peaks(row, centre, heights[:, 1], width, _territories(row, centre, to_axis(REACH)))


def summits(
    log_density: OnRows, lower: Floats, upper: Floats, step: float
) -> tuple[Rows, Floats, Floats]:
    """Return the row, place and width of each peak that matters, a row's highest last."""
    found = [np.empty((4, 0))]
    for rows, axis in axes(lower, upper):
        peaks = find_peaks(on_rows(log_density, rows), axis, step, False)
        y, log_slope = axis.place(peaks.row, peaks.centre)
        summit = np.array([rows[peaks.row], y, peaks.width * np.exp(log_slope), peaks.height])
        found.append(summit[:, peaks.height >= peaks.tops(len(rows))[peaks.row] - 700])
    row, y, width, height = np.hstack(found)
    order = np.argsort(height)
    return row[order].astype(np.intp), y[order], width[order]


def _local_maxima(scan: Floats) -> tuple[Rows, Rows]:
    """Return the row and column of each local maximum, keeping a row's highest if it has many."""
    is_peak = scan > -np.inf
    is_peak[:, 1:] &= scan[:, 1:] > scan[:, :-1]
    is_peak[:, :-1] &= scan[:, :-1] >= scan[:, 1:]
    for crowded in np.flatnonzero(is_peak.sum(axis=1) > _MAX_PEAKS_A_ROW):
        columns = np.flatnonzero(is_peak[crowded])
        is_peak[crowded, columns[np.argsort(-scan[crowded, columns])[_MAX_PEAKS_A_ROW:]]] = False
    row, column = np.divmod(np.flatnonzero(is_peak), scan.shape[1])
    return row, column


def _territories(row: Rows, centre: Floats, end: float) -> Floats:
    """Divide each row's axis half-way between neighbouring peaks."""
    territory = np.outer([-end, end], np.ones(len(row)))
    shared = np.flatnonzero(row[1:] == row[:-1])
    territory[1, shared] = territory[0, shared + 1] = (centre[shared] + centre[shared + 1]) / 2
    return territory
