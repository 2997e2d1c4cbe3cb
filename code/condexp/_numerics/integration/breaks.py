"""Where curves cross zero along each row, however close together two crossings are.

An event such as 1 < y < 1.01 can fall between any nodes. Its curves y - 1 and 1.01 - y cannot:
each is smooth, and changes sign between two points of the coarsest scan.
"""

from typing import NamedTuple

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.integrals import OnRows, Rows

_EVEN = np.linspace(0, 1, 9)
_NEAR = np.array([-1e-3, -1e-6, -1e-10, -1e-15, 0, 1e-15, 1e-10, 1e-6, 1e-3])
_ZOOM = np.linspace(0, 1, 17)
_AROUND = np.outer([-1, 1], 0.65 ** np.arange(14)).ravel()
_BLUR = np.array([1 - 1e-13, 1, 1 + 1e-13])
_MAX_STEPS = 18


class Crossings(NamedTuple):
    """The curve, row and place of each crossing; and each curve's least and greatest values.

    ``brushes`` are the rows and places at which a curve turns sharply, close to zero.
    """

    curve: Rows
    row: Rows
    place: Floats
    least: Floats
    greatest: Floats
    brushes: tuple[Rows, Floats]


def crossings(curves: OnRows, grid: Floats, look_again: bool = True) -> Crossings:
    """Find the crossings within a grid. ``curves`` stacks its values along a new first axis."""
    scan = curves(np.arange(len(grid))[:, None], grid)
    least, greatest = np.fmin.reduce(scan, axis=2), np.fmax.reduce(scan, axis=2)
    above = scan > 0
    curve, row, i = _where(above[..., 1:] != above[..., :-1])
    brackets = [(curve, row, grid[row, i], grid[row, i + 1])]

    # A curve that turns between two points of the grid may have crossed and come back.
    turn = turns(scan)
    curve, row, i = _where(turn != 0)
    brushes = row[:0], np.empty(0)
    if len(i):
        before, after = grid[row, i], grid[row, i + 2]
        place, value = _turning_points(curves, curve, row, before, after, turn[curve, row, i])
        seen = scan[curve[:, None], row[:, None], i[:, None] + np.arange(3)]
        near = np.abs(value) < 2 * np.abs(seen - value[:, None]).max(axis=1)
        brushes = row[near], place[near]
        if look_again and near.any():  # It may have turned more than once, as across a thin ring.
            closer = _refined(grid, *brushes, (after - before)[near])
            return crossings(curves, closer, look_again=False)._replace(brushes=brushes)
        np.fmin.at(least, (curve, row), value)
        np.fmax.at(greatest, (curve, row), value)
        unseen = ((seen > 0) != (value[:, None] > 0)).all(axis=1)
        for ends in ((before, place), (place, after)):
            brackets.append(tuple(part[unseen] for part in (curve, row, *ends)))

    curve, row, before, after = map(np.concatenate, zip(*brackets, strict=True))
    place = _roots(curves, curve, row, before, after)
    return Crossings(curve, row, place, least, greatest, brushes)


def turns(scan: Floats) -> Floats:
    """Mark each inner point of a scan with 1 for a maximum, -1 for a minimum, or else 0."""
    step = np.diff(scan)
    slope = np.sign(step) * (np.abs(step) > 1e-9 * np.abs(scan[..., 1:]))  # round-off is level
    slope[..., :-1] += (slope[..., :-1] == 0) * slope[..., 1:]
    return np.where(slope[..., :-1] * slope[..., 1:] < 0, slope[..., :-1], 0)


def shadows(curves: OnRows, grid: Floats, crests: tuple[Rows, Floats] | None) -> Floats:
    """Return values for each slice that change sign where the pattern of its crossings changes.

    A region begins or ends where a curve first touches a slice, so that its least or greatest value
    is zero; or where two curves meet, so that one is zero at a crossing of the other. Its mass may
    also do so where a curve meets the density's ``crests``, which are rows and places.
    """
    found = crossings(curves, grid)
    count, (curve, row, place) = len(found.least), found[:3]
    if crests:
        curve = np.append(curve, np.full(len(crests[0]), count))
        row, place = np.append(row, crests[0]), np.append(place, crests[1])
    least, greatest = np.full((2, count + 1, len(grid), count), np.nan)
    if len(row):
        before, others, after = curves(row[:, None], place[:, None] * _BLUR).T
        # Where two curves coincide, the value of one on the other is only noise.
        others = np.where((before * after <= 0) & (curve < count)[:, None], 0, others)
        np.fmin.at(least, (curve, row), others)
        np.fmax.at(greatest, (curve, row), others)
    own = np.arange(count)
    least[own, :, own], greatest[own, :, own] = found.least, found.greatest
    return np.array([least, greatest]).swapaxes(2, 3).reshape(-1, len(grid))


def _refined(grid: Floats, row: Rows, place: Floats, span: Floats) -> Floats:
    """Add points around a few places in each row. A row with fewer repeats its last point."""
    order = np.argsort(row, kind="stable")
    row, slot = row[order], np.arange(len(row)) - np.searchsorted(row[order], row[order])
    extra = np.full((len(grid), slot.max() + 1, len(_AROUND)), np.inf)
    # No two places have the same offsets, since a repeated point would hide a turn.
    extra[row, slot] = place[order, None] + (span[order] / (1 + slot / 23))[:, None] * _AROUND
    extra = np.clip(extra[:, :12].reshape(len(grid), -1), grid[:, :1], grid[:, -1:])
    return np.sort(np.hstack([grid, extra]))


def _where(mask: Floats) -> tuple[Rows, ...]:
    return np.unravel_index(np.flatnonzero(mask), mask.shape)


def _values(curves: OnRows, curve: Rows, row: Rows, points: Floats) -> Floats:
    return curves(row[:, None], points)[curve, np.arange(len(row))]


def _turning_points(
    curves: OnRows, curve: Rows, row: Rows, before: Floats, after: Floats, sign: Floats
) -> tuple[Floats, Floats]:
    """Close in on each maximum (sign 1) or minimum (-1), until it is clear of zero."""
    before, after, going = before.copy(), after.copy(), np.arange(len(row))
    place, value = np.empty((2, len(row)))
    for _ in range(_MAX_STEPS):
        points = before[going, None] + (after - before)[going, None] * _ZOOM
        seen = _values(curves, curve[going], row[going], points)
        best = np.fmax(sign[going, None] * seen, -np.inf)[:, 1:-1].argmax(axis=1)
        around = np.arange(len(going))[:, None], best[:, None] + [0, 1, 2]
        before[going], place[going], after[going] = points[around].T
        value[going] = seen[around][:, 1]
        going = going[np.ptp(seen[around], axis=1) > 1e-4 * np.abs(value[going])]
        if not len(going):
            break
    return place, value


def _roots(curves: OnRows, curve: Rows, row: Rows, before: Floats, after: Floats) -> Floats:
    """Narrow each bracket, trying points both spread over it and close to the secant's root."""
    ends, going = np.column_stack([before, after]), np.arange(len(row))
    values = _values(curves, curve, row, ends) if len(row) else ends
    near_zero = 2e-15 * (after - before) * (before * after <= 0)  # where no digit need settle
    for _ in range(_MAX_STEPS):
        (a, b), (at_a, at_b) = ends[going].T, values[going].T
        wide = b - a > np.maximum(1e-15 * np.abs(a), near_zero[going])
        if not wide.any():
            break
        going, a, b = going[wide], a[wide, None], b[wide, None]
        guess = np.nan_to_num(at_a / (at_a - at_b), nan=0.5)[wide, None]
        shares = np.hstack([np.clip(guess + _NEAR, 0, 1), np.tile(_EVEN, (len(going), 1))])
        shares.sort()
        points = np.where(shares < 1, a + (b - a) * shares, b)
        seen = _values(curves, curve[going], row[going], points)
        change = ((seen[:, 1:] > 0) != (seen[:, :1] > 0)).argmax(axis=1)
        around = np.arange(len(going))[:, None], change[:, None] + [0, 1]
        ends[going], values[going] = points[around], seen[around]
    return np.where(np.abs(values[:, 0]) <= np.abs(values[:, 1]), ends[:, 0], ends[:, 1])
