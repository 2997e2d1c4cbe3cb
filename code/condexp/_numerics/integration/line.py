"""Integrals along lines, each cut into pieces on which its integrand is smooth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from condexp._arguments import Floats
from condexp._numerics.integration import causes
from condexp._numerics.integration.breaks import Crossings, crossings, turns
from condexp._numerics.integration.integrals import (
    ROUGHNESS,
    SIZE,
    VALUE_DOUBT,
    Integrals,
    Integrand,
    OnRows,
    Rows,
    on_rows,
    total,
)
from condexp._numerics.integration.peaks import Axis, axes, summits
from condexp._numerics.integration.poles import up_to_poles
from condexp._numerics.integration.sums import SHORT, sums

#: The values of a variable: None for all numbers, ``int`` for the integers, or an array of them.
Values = type[int] | Floats | None

_FEW_CROSSINGS, _MOST_TURNS = 6, 200
_CLOSE_POINTS = (1499, 2048)
_NEGLIGIBLE = 40.0
# A piece is a sliver if it is this much narrower than the peak of its row.
_SLIVER = 1e-12
# The scan of a longer piece would not come close enough to its ends.
_FURTHEST_CUT = 1e60


class Edges(NamedTuple):
    """Curves that are zero where an integrand may jump.

    They are searched no further from 0 than ``reach``, and at ``close_points`` across the mass:
    that of ``log_prior`` if there is one, since the integrand's own may be in scattered peaks.
    Along x they are searched at ``landmarks`` too, and one that only brushes zero counts.
    """

    curves: OnRows
    close_points: int = 0
    reach: float = np.inf
    log_prior: Callable[[Floats], Floats] | None = None
    landmarks: Floats | None = None


def integrate(
    integrand: Integrand, lower: Floats, upper: Floats, edges: Edges | None, values: Values
) -> Integrals:
    """Integrate or sum each row between its limits."""
    rows = len(lower)
    if isinstance(values, np.ndarray):
        row, column = np.nonzero((lower[:, None] <= values) & (values <= upper[:, None]))
        terms = integrand.sample(row[:, None], values[column, None])
        return total(rows, (row[:, None], terms))
    add = sums if values else up_to_poles
    if edges is None or (values and not (upper - lower > SHORT).any()):
        return add(integrand, lower, upper)

    if values and (log_prior := edges.log_prior):
        edges = edges._replace(log_prior=lambda y: log_prior(np.round(y)))
    row, cut, partly = _cuts(
        integrand, lower, upper, edges._replace(curves=on_values(edges.curves, values))
    )
    row, cut = row[np.abs(cut) < _FURTHEST_CUT], cut[np.abs(cut) < _FURTHEST_CUT]
    if not (len(row) or partly):
        return add(integrand, lower, upper)
    scale = np.zeros(rows)
    if values:  # Cut between the integers, so that none is counted twice.
        cut, lower, upper = np.floor(cut) + 0.5, lower - 0.25, upper + 0.25
    else:  # With every peak at an end of a piece, a coarse scan of each is enough.
        # A peak that agrees with a cut to seven digits is a pole there.
        peak_row, peak, width = summits(integrand.log_density, lower, upper, integrand.scan_step)
        scale[peak_row] = width
        pole = np.isin(peak_row + 1j * peak.astype(np.float32), row + 1j * cut.astype(np.float32))
        row, cut = np.append(row, peak_row[~pole]), np.append(cut, peak[~pole])
        integrand = integrand._replace(scan_step=min(8 * integrand.scan_step, 1))
    row, cut = np.r_[row, 0:rows, 0:rows], np.r_[np.clip(cut, lower[row], upper[row]), lower, upper]
    order = np.lexsort((cut, row))
    row, cut = row[order], cut[order]
    piece = np.flatnonzero((row[1:] == row[:-1]) & _apart(cut) & (lower < upper)[row[1:]])
    row, start, end = row[piece], cut[piece], cut[piece + 1]
    pieces, sliver = Integrals.zeros(len(row)), end - start < _SLIVER * scale[row]
    pieces.put(~sliver, add(integrand.on(row[~sliver]), start[~sliver], end[~sliver]))
    if sliver.any():  # Round-off may have split a corner in two, and left only noise between.
        sliver[sliver] = _matters(
            integrand, total(rows, (row, pieces)), row[sliver], start[sliver], end[sliver]
        )
        pieces.put(sliver, add(integrand.on(row[sliver]), start[sliver], end[sliver]))
    if partly:  # What lies where no wave was followed may be anything.
        faint = pieces.log_mass < total(rows, (row, pieces)).log_mass[row] - _NEGLIGIBLE + 5
        unseen = faint * (pieces.of_f + pieces.moments[SIZE])
        pieces.moments[[VALUE_DOUBT, ROUGHNESS]] += unseen
    return total(rows, (row, pieces))


def on_values(curves: OnRows, values: Values) -> OnRows:
    """Return curves that look only at values that the variable takes."""
    if isinstance(values, np.ndarray):
        middles = (values[1:] + values[:-1]) / 2
        return lambda row, y: curves(row, values[np.searchsorted(middles, y)])
    return (lambda row, y: curves(row, np.round(y))) if values else curves


def _matters(
    integrand: Integrand, rest: Integrals, row: Rows, start: Floats, end: Floats
) -> NDArray[np.bool_]:
    """Tell from the middle of each sliver whether it could show beside the rest of its row."""
    middle = integrand.sample(row[:, None], (start + end)[:, None] / 2)
    mass = np.exp(middle.log_unit[:, 0] - rest.log_unit[row]) * (end - start)
    size = mass * np.maximum(middle.moments[SIZE, :, 0], 1)
    return ~(size < 1e-11 * np.minimum(rest.of_f, rest.moments[SIZE])[row])


def _apart(cut: Floats) -> NDArray[np.bool_]:
    return np.diff(cut) >= 2e-15 * np.fmin(np.abs(cut[1:]), np.abs(cut[:-1])) + 1e-300


def _cuts(
    integrand: Integrand, lower: Floats, upper: Floats, edges: Edges
) -> tuple[Rows, Floats, bool]:
    """Return the row and place of each crossing, and whether some in the tails are left out."""
    found, partly = [(np.empty(0, np.intp), np.empty(0))], False
    if log_prior := edges.log_prior:
        integrand = integrand._replace(log_density=lambda row, y: log_prior(y))
    for rows, axis in axes(lower, upper):
        here = on_rows(edges.curves, rows)
        grid = axis.grid(min(4 * integrand.scan_step, 1 / 4))
        grid = grid[:, (np.abs(grid) <= edges.reach).any(axis=0)]
        if edges.landmarks is not None:
            grid = np.union1d(grid, edges.landmarks)[None]
        if edges.close_points:
            grid = np.sort(np.hstack([grid, _bulk(integrand.on(rows), axis, edges.close_points)]))
        marks = crossings(here, grid)
        # Far out, round-off alone makes a curve cross again and again.
        counts = np.zeros(marks.least.shape)
        np.add.at(counts, (marks.curve, marks.row), np.where(np.abs(marks.place) < 1e9, 1, 0.1))
        wavy = counts.max(axis=1) > _FEW_CROSSINGS
        calm = ~wavy[marks.curve]
        found.append((rows[marks.row[calm]], marks.place[calm]))
        if edges.landmarks is not None:
            found.append((rows[marks.brushes[0]], marks.brushes[1]))
        if wavy.any():
            marks, ends = _follow(here, wavy, integrand.on(rows), axis)
            found += [(rows[marks.row], marks.place), (rows.repeat(2), ends.ravel())]
            partly = True
    row, place = map(np.concatenate, zip(*found, strict=True))
    return row, place, partly


def _follow(
    every: OnRows, wavy: NDArray[np.bool_], integrand: Integrand, axis: Axis
) -> tuple[Crossings, Floats]:
    """Follow curves such as sin(y) where the mass is, if two grids agree, and say how far."""

    def curves(row: Rows, y: Floats) -> Floats:
        return every(row, y)[wavy]

    grids = [_bulk(integrand, axis, points) for points in _CLOSE_POINTS]
    row = np.arange(len(axis.lower))[:, None]
    first, second = (np.count_nonzero(turns(curves(row, grid)), axis=2) for grid in grids)
    if second.max() > _MOST_TURNS or np.abs(first - second).max() > 2:
        raise ValueError(f"The integrand {causes.ROUGH}")
    return crossings(curves, grids[1], look_again=False), grids[1][:, [0, -1]]


def _bulk(integrand: Integrand, axis: Axis, points: int) -> Floats:
    """Return an even grid over the stretch of each row that holds its mass."""
    grid, row = axis.grid(integrand.scan_step), np.arange(len(axis.lower))
    heights = integrand.log_density(row[:, None], grid) + np.log(np.gradient(grid, axis=1))
    held = heights >= heights.max(axis=1, keepdims=True) - _NEGLIGIBLE
    first = grid[row, np.maximum(held.argmax(axis=1) - 1, 0), None]
    last = grid[row, -np.maximum(held[:, ::-1].argmax(axis=1), 1), None]
    return first + (last - first) * np.linspace(0, 1, points)
