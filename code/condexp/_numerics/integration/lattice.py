"""A discrete Y beside a continuous X: the sum over the values of Y that matter."""

from collections.abc import Callable

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.integrals import (
    MASS_DOUBT,
    ROUGHNESS,
    SIZE,
    VALUE_DOUBT,
    Integrals,
    Quantity,
    total,
)
from condexp._numerics.integration.peaks import axes
from condexp._numerics.integration.plane import Plane

_PROBES = np.array([-1000.0, -30, -2, -1, 0, 1, 2, 5, 30, 1000])
# How far the likely values, and then the rest, reach: in log probability, and in steps.
_DEPTHS, _STEPS = (45, 60), (1024, 2048)


@np.errstate(all="ignore")
def is_cut_aslant(f: Plane, g: Quantity) -> bool:
    """Tell whether X is continuous and Y discrete, and some edge may depend on both."""
    if f.values[0] is not None or f.values[1] is None:
        return False
    if g.close_points:  # its edges could not be read
        return True
    x, y = np.meshgrid(_scan_of_x(f), _PROBES)
    seen = (np.nan_to_num(curve(x, y) + 0 * x) for curve in f.formula.curves + g.formula.edges)
    return any(np.ptp(each, axis=0).any() and np.ptp(each, axis=1).any() for each in seen)


@np.errstate(all="ignore")
def add_up(f: Plane, over: Callable[[Floats], Integrals]) -> Integrals:
    """Integrate ``over`` the likely values of Y. The rest count for no more than their rim."""
    core, rim = map(over, _likely_values(f))
    rim.moments[MASS_DOUBT] += rim.of_f
    rim.moments[VALUE_DOUBT] += rim.of_f + rim.moments[SIZE]
    rim.moments[ROUGHNESS] += rim.of_f * (rim.log_mass > core.log_mass - 20)  # too many values
    row = np.zeros(1, np.intp)
    return total(1, (row, core), (row, rim))


def _scan_of_x(f: Plane) -> Floats:
    [(_, axis)] = axes(*np.array(f.region.x)[:, None])
    return axis.grid(1 / 4)[0]


def _likely_values(f: Plane) -> tuple[Floats, Floats]:
    """Return the values of Y that hold the mass, and a rim of others that shows if they do."""
    if isinstance(f.values[1], np.ndarray):
        return f.values[1], np.empty(0)
    x = np.union1d(_scan_of_x(f), f.outline.landmarks)
    log_dx = np.log(np.gradient(x))
    log_mass = f.log_marginal(x) + log_dx
    held = log_mass > log_mass.max() - 2 * _DEPTHS[1]
    steps = np.arange(-_STEPS[1], _STEPS[1] + 1)
    y = np.round(f.outline.frames[1][0]) + steps
    heights = (f.log_pdf(x[held, None], y) + log_dx[held, None]).max(axis=0)
    ranges = []
    for depth, most in zip(_DEPTHS, _STEPS, strict=True):
        kept = y[(heights > heights.max() - depth) & (np.abs(steps) <= most)]
        ranges.append(np.arange(kept[0], kept[-1] + 1) if len(kept) else kept)
    return ranges[0], np.setdiff1d(ranges[1], ranges[0])
