"""Integrate by one polynomial, which is accepted only if it fits."""

import math
from collections.abc import Callable
from functools import reduce
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.breaks import crossings
from condexp._numerics.integration.integrals import (
    MASS,
    MASS_DOUBT,
    SIZE,
    VALUE,
    VALUE_DOUBT,
    Integrals,
    Rows,
)
from condexp._numerics.integration.peaks import axes
from condexp._numerics.integration.quadrature import by_rule, clenshaw_curtis
from condexp._numerics.integration.region import Limit, Region
from condexp._numerics.integration.symbols import Curve

#: The centre and width of the mass along an axis, by which an infinite range is made finite.
Frame = tuple[float, float]

_DEGREES = (24, 48, 96, 192)
# The end nodes stay this far inside, where the density is defined.
_MARGIN = 1e-9
_MISFIT = 1e-9


def fit(
    sample: Callable[[Rows, Floats], Integrals], lower: Floats, upper: Floats, frame: Frame
) -> Integrals:
    """Integrate each row, raising the degree until it fits. The misfit left is the doubt."""
    found, rows = Integrals.zeros(len(lower)), np.arange(len(lower))
    endless = bool(np.isinf(upper - lower).any())
    centre, width = np.full((len(rows), 2), frame).T
    for degree in _DEGREES:
        if endless and degree == _DEGREES[1]:
            continue
        nodes, rule = clenshaw_curtis(degree, _MARGIN)
        ends = (part[rows, None] for part in (lower, upper, centre, width))
        y, dy = _spread(nodes, *ends) if endless else _spread(nodes, next(ends), next(ends))
        log_f, terms = sample(rows[:, None], y)
        top = np.fmax(log_f.max(axis=1), -1e300)
        f = np.exp(log_f - top[:, None]) * dy
        moments, misfit = by_rule(terms, f, rule)
        moments[MASS_DOUBT] += misfit[MASS]
        # |g| has corners, so its integral is only asked to be finite.
        moments[VALUE_DOUBT] += misfit[VALUE] + 1e-8 * misfit[SIZE]
        found.put(rows, Integrals(top, moments))
        if endless:  # The next try is centred on the mass that this one saw.
            share = f * rule[:, 0] / moments[MASS, :, None]
            centre[rows] = mean = np.vecdot(share, y)
            spread = np.vecdot(share, np.abs(y - mean[:, None]))
            width[rows] = np.fmax(6 * spread, width[rows] / 100)
        rows = rows[~fits(found)[rows] & (moments[MASS] > 0)]
        if not len(rows):
            break
    return found


def fits(found: Integrals) -> Any:
    doubt, scale = found.moments[[MASS_DOUBT, VALUE_DOUBT]], found.moments[[MASS, SIZE]]
    return (doubt < _MISFIT * scale).all(axis=0) & (found.log_unit > -600)


def integral(log_f: Curve, g: Curve | None, regions: list[Region], frames: list[Frame]) -> float:
    """Integrate g f over what some regions have in common, or return NaN."""
    starts, stops = zip(*(region.x for region in regions), strict=True)
    if not (start := max(starts)) < (end := min(stops)):
        return 0.0
    bends = [bend for region in regions for bend in region.bends]
    lowers = _binding([region.y[0] for region in regions], max, -math.inf)
    uppers = _binding([region.y[1] for region in regions], min, math.inf)
    sides = lowers + uppers
    pairs = [
        (i, j)
        for (i, one), (j, other) in combinations(enumerate(sides), 2)
        if (callable(one) or callable(other)) and not {one, other} & {-math.inf, math.inf}
    ]

    def at(x: Floats) -> list[Any]:
        return [side(x) if callable(side) else side for side in sides]

    def y_limits(x: Floats) -> tuple[Floats, Floats]:
        ends = at(x)
        for end in ends:
            if isinstance(end, np.ndarray) and _leaps(end, frames[1]):
                return x * np.nan, x * np.nan
        return reduce(np.maximum, ends[: len(lowers)]), reduce(np.minimum, ends[len(lowers) :])

    def gaps(row: Any, x: Floats) -> Floats:
        ends = at(x)
        return np.array([ends[i] - ends[j] for i, j in pairs] + [bend(x, x) for bend in bends])

    # The edge has a corner wherever two of the sides meet. Most often none do.
    is_plain = g is None and len(sides) == 2 and pairs and not bends and end - start < math.inf
    if is_plain and (mass := _on_a_grid(log_f, start, end, y_limits, frames, may_meet=True)) > 0:
        return mass
    corners = _corners(gaps, start, end) if pairs or bends else []
    return sum(
        _patch(log_f, g, a, b, y_limits, frames)
        for a, b in pairwise([start, *corners, end])
        if not math.isclose(a, b, rel_tol=1e-14, abs_tol=1e-60)
    )


def _binding(sides: list[Limit], tightest: Callable[..., Any], no_limit: float) -> list[Limit]:
    """Keep the sides that can limit y: those that are functions, and the tightest level one."""
    curved: list[Limit] = [side for side in sides if callable(side)]
    level = tightest([side for side in sides if not callable(side)], default=no_limit)
    return curved if curved and level == no_limit else [*curved, level]


def _corners(gaps: Callable[[Any, Floats], Floats], start: float, end: float) -> list[float]:
    if math.isinf(end - start):
        [(_, axis)] = axes(np.array([start]), np.array([end]))
        return np.unique(crossings(gaps, axis.grid(1 / 4)).place).tolist()
    x = start + (end - start) * clenshaw_curtis(_DEGREES[2], _MARGIN)[0]
    corners = []
    for gap in gaps(None, x):
        first, last = gap.item(0), gap.item(-1)
        if first * last > 0 and not _dips(gap if first > 0 else -gap):
            continue  # The sides are apart, and closest at an end.
        slope = (last - first) / (x[-1] - x[0])
        if not np.abs(first + slope * (x - x[0]) - gap).max() < 1e-13 * abs(last - first):
            return np.unique(crossings(gaps, x[None]).place).tolist()
        corners.append(float(x[0] - first / slope))  # where two straight sides meet
    return sorted(corners)


def _dips(gap: Floats) -> bool:
    """Tell whether the distance between two sides falls and rises again, perhaps through zero."""
    rises = gap[1:] >= gap[:-1]
    return bool(np.count_nonzero(rises[1:] > rises[:-1]))


def _leaps(side: Floats, frame: Frame) -> bool:
    """Tell whether a side crosses the mass, or turns sharply, between two nodes."""
    centre, width = frame
    if side.item(side.argmax()) - side.item(side.argmin()) < 2 * width:
        return False
    gap = side.ravel() - centre
    steep = np.abs(step := np.diff(gap)) > 2 * width
    crosses, turns = gap[1:] * gap[:-1] <= 0, step[1:] * step[:-1] <= 0
    return bool((steep & crosses).any() or (turns & (steep[1:] | steep[:-1])).any())


def _patch(
    log_f: Curve, g: Curve | None, start: float, end: float, y_limits: Any, frames: list[Frame]
) -> float:
    """Integrate between smooth limits: on one grid if that will do, or else slice by slice."""
    if g is None and not math.isnan(mass := _on_a_grid(log_f, start, end, y_limits, frames)):
        return mass

    def over_y(_: Rows, x: Floats) -> Integrals:
        def sample(row: Rows, y: Floats) -> Integrals:
            return Integrals.at_points(log_f(flat[row], y), g(flat[row], y) if g else 1)

        lower, upper, flat = np.broadcast_arrays(*y_limits(x[0]), x[0])
        if not (lower < upper).all():
            return Integrals.at_points(np.full(x.shape, np.nan), 1)
        return fit(sample, lower, upper, frames[1]).as_points(x.shape)

    found = fit(over_y, np.array([start]), np.array([end]), frames[0])
    return float(found.of_gf[0] * np.exp(found.log_unit[0])) if fits(found)[0] else math.nan


def _on_a_grid(
    log_f: Curve,
    start: float,
    end: float,
    y_limits: Any,
    frames: list[Frame],
    may_meet: bool = False,
) -> float:
    """Raise the degree in each variable until the polynomial fits."""
    x_frame = frames[0] if math.isinf(end - start) else ()
    across, along = 2 if x_frame else 0, 0
    while max(across, along) < len(_DEGREES):
        nodes, x_rule = clenshaw_curtis(_DEGREES[across], _MARGIN)
        x, dx = _spread(nodes[:, None], start, end, *x_frame)
        lower, upper = y_limits(x)
        length = np.asarray(upper - lower)
        shortest, longest = length.item(length.argmin()), length.item(length.argmax())
        if not shortest > 0:
            return 0.0 if longest <= 0 else math.nan
        if may_meet and _dips(length):
            break
        y_frame = frames[1] if longest == math.inf else ()
        along = max(along, 2 if y_frame else 0)
        nodes, y_rule = clenshaw_curtis(_DEGREES[along], _MARGIN)
        y, dy = _spread(nodes, lower, upper, *y_frame)
        inner = (np.exp(log_f(x, y)) * (dx * dy)) @ y_rule
        mass, *x_misfit = (inner[:, 0] @ x_rule).tolist()
        y_misfit = (x_rule[:, 0] @ np.abs(inner[:, 1:])).tolist()
        if not mass > 1e-250:
            break
        x_fits, y_fits = (sum(map(abs, each)) < _MISFIT * mass for each in (x_misfit, y_misfit))
        if x_fits and y_fits:
            return mass
        across, along = across + (not x_fits), along + (not y_fits)
    return math.nan


def _spread(nodes: Floats, lower: Any, upper: Any, *frame: Any) -> tuple[Any, Any]:
    """Move nodes from [0, 1] to between the limits, and return them with the map's slope."""
    if not frame:
        length = upper - lower
        return lower + length * nodes, length
    centre, width = np.clip(frame[0], lower, upper), frame[1]
    first, last = np.arctan((lower - centre) / width), np.arctan((upper - centre) / width)
    tangent = np.tan(first + (last - first) * nodes)
    return centre + width * tangent, width * (last - first) * (1 + tangent**2)
