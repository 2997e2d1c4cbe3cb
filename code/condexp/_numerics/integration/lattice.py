"""A discrete Y beside a continuous X: which values of Y matter, and which edges slant."""

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.peaks import axes
from condexp._numerics.integration.plane import Plane
from condexp._numerics.integration.symbols import Curve

_PROBES = np.array([-1000.0, -30, -2, -1, 0, 1, 2, 5, 30, 1000])
# How far the likely values, and then the rest, reach: in log probability, and in steps.
_DEPTHS, _STEPS = (45, 60), (1024, 2048)


@np.errstate(all="ignore")
def slants(curve: Curve) -> bool:
    """Tell whether a curve depends on both x and y."""
    seen = np.nan_to_num(curve(*np.meshgrid(_PROBES + 0.37, _PROBES)))
    return bool(np.ndim(seen) and np.ptp(seen, axis=0).any() and np.ptp(seen, axis=1).any())


@np.errstate(all="ignore")
def likely_values(f: Plane) -> tuple[Floats, Floats]:
    """Return the values of Y that hold the mass, and a rim of others that shows if they do."""
    if isinstance(f.values[1], np.ndarray):
        return f.values[1], np.empty(0)
    [(_, axis)] = axes(*np.array(f.region.x)[:, None])
    x = np.union1d(axis.grid(1 / 4), f.outline.landmarks)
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
