"""Where the mass of a density lies: a scan for its peaks, and a closer look at the sharp ones."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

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


class Axis(NamedTuple):
    """A map from the whole line onto intervals that are all bounded on the same sides."""

    lower: Floats
    upper: Floats
    first: Floats  # No node comes nearer to an end, since an edge is known only to a few roundings.
    last: Floats

    @property
    def unbounded(self) -> bool:
        return bool(np.isinf(self.lower[0]) and np.isinf(self.upper[0]))

    def stretch(self, scanned: Any) -> Any:
        """Return u at a point of the scan. An axis with a finite end is logarithmic already."""
        return np.sinh(scanned) if self.unbounded else scanned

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
        return np.clip(y, self.first[row], self.last[row]), log_slope

    def grid(self, step: float) -> Floats:
        """Return the points of a scan, in a row for each interval."""
        rows, u = np.arange(len(self.lower))[:, None], self.stretch(_scan_points(step))
        return np.broadcast_to(self.place(rows, u)[0], (len(rows), len(u)))


def axes(lower: Floats, upper: Floats) -> Iterator[tuple[Rows, Axis]]:
    """Group intervals by their kind of axis, in blocks small enough to stay in the cache."""
    ends = np.array([lower, upper])
    margin = np.fmin(4 * np.spacing(np.abs(ends)), np.fmin((upper - lower) / 2, 1e300))
    limits = np.vstack([ends, ends + margin * [[1], [-1]]])
    kinds = np.where(lower < upper, np.isinf(lower) + 2 * np.isinf(upper), -1)
    for kind in np.unique(kinds[kinds >= 0]):
        alike = np.flatnonzero(kinds == kind)
        for start in range(0, len(alike), _ROWS_A_BLOCK):
            rows = alike[start : start + _ROWS_A_BLOCK]
            yield rows, Axis(*limits[:, rows])


class Peaks(NamedTuple):
    """Each peak is a bracket of three points, highest in the middle; ``top`` is one a row."""

    row: Rows
    points: Floats
    heights: Floats
    centre: Floats
    width: Floats
    top: Floats


@cache
def _scan_points(step: float) -> Floats:
    """Return points that are evenly spaced at everyday sizes, and sparse beyond."""
    outer = np.geomspace(_EVEN_REACH, REACH, round(2 / step) + 2)
    positive = np.concatenate([np.arange(step, _EVEN_REACH, step), outer])
    return np.concatenate([-positive[::-1], [0], positive])


def find_peaks(log_density: OnRows, axis: Axis, step: float, to_cliffs: bool = True) -> Peaks:
    """Find the local maxima of each row's density in u, and follow any ``to_cliffs`` of zero."""

    def height(row: Rows, scanned: Floats) -> Floats:
        y, log_slope = axis.place(row, axis.stretch(scanned))
        return log_density(row, y) + log_slope

    grid = _scan_points(step)
    scan = height(np.arange(len(axis.lower))[:, None], grid[None, :])
    row, index = _local_maxima(scan)
    around = np.clip(index[:, None] + np.arange(-1, 2), 0, len(grid) - 1)
    points, heights = grid[around], scan[row[:, None], around]
    for _ in range(_MAX_ZOOMS if to_cliffs else _ZOOMS_TO_PLACE):
        lowest, next_highest = np.sort(heights[:, ::2]).T
        cliff = (lowest == -np.inf) & (heights[:, 1] - next_highest < 0.1)
        steep = (heights[:, 1] - lowest > 1) & (to_cliffs | ~cliff)
        resolution = 1e-14 * np.maximum(np.abs(points[:, 1]), 1e-40 if axis.unbounded else 1)
        sharp = np.flatnonzero(steep & (points[:, 2] - points[:, 0] > resolution))
        if not len(sharp):
            break
        before, middle, after = points[sharp].T[:, :, None]
        closer = middle + _ZOOM * np.where(_ZOOM < 0, middle - before, after - middle)
        seen = height(row[sharp, None], closer)
        around = seen[:, 1:-1].argmax(axis=1)[:, None] + [0, 1, 2]
        points[sharp] = np.take_along_axis(closer, around, axis=1)
        heights[sharp] = np.take_along_axis(seen, around, axis=1)

    before, middle, after = points = axis.stretch(points.T)
    # A normal bump drops by (spacing / sd)^2 over the two sides together; take 3 sd as the width.
    drop = 2 * heights[:, 1] - heights[:, 0] - heights[:, 2]
    width = 3 * (after - before) / 2 / np.sqrt(np.clip(drop, 1e-6, 9))
    top = np.full(len(scan), -np.inf)
    np.maximum.at(top, row, heights[:, 1])
    # Panels meet at the centre. Off a round number, log|y| is spared a visit to 0.
    return Peaks(row, points, heights.T, middle + (after - middle) / 7, width, top)


def summits(
    log_density: OnRows, lower: Floats, upper: Floats, step: float
) -> tuple[Rows, Floats, Floats]:
    """Return the row, place and width of each peak that matters, a row's highest last."""
    found = [np.empty((4, 0))]
    for rows, axis in axes(lower, upper):
        peaks = find_peaks(on_rows(log_density, rows), axis, step, to_cliffs=False)
        (before, middle, after), height = peaks.points, peaks.heights[1]
        # The top of a parabola moves smoothly from row to row, where a point of the scan jumps.
        rise, fall = np.diff(peaks.heights, axis=0) / np.diff(peaks.points, axis=0)
        vertex = (before + middle + (after - before) * rise / (rise - fall)) / 2
        y, log_slope = axis.place(peaks.row, np.where(np.isfinite(vertex), vertex, middle))
        summit = np.array([rows[peaks.row], y, peaks.width * np.exp(log_slope), height])
        found.append(summit[:, height >= peaks.top[peaks.row] - 700])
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
    return np.divmod(np.flatnonzero(is_peak), scan.shape[1])
