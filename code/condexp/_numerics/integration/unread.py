"""The search for the edges of a function g whose formula cannot be read."""

from collections.abc import Callable

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration import causes
from condexp._numerics.integration.integrals import SIZE, Integrals, Quantity
from condexp._numerics.integration.line import Values


def with_care(
    integral: Callable[[Quantity], Integrals], g: Quantity, values: tuple[Values, ...]
) -> Integrals:
    """Integrate g. If its formula could not be read and it acts like an event, search closely."""
    if g.formula.complete or all(each is not None for each in values):
        return integral(g)
    seen: set[float] = set()

    def watched(x: Floats, y: Floats) -> Floats:
        values = g.at(x, y)
        if values.size:
            seen.update(
                [np.fmin.reduce(np.abs(values), None), np.fmax.reduce(np.abs(values), None)]
            )
        return values

    found = integral(g._replace(at=watched))
    # A constant may be all that was seen of an event; or, in a slice, a function of x alone.
    level = seen == {1} or (len(seen) == 1 and len(values) == 2)
    if not (level or 0 in seen):
        return found
    usual = min(seen)
    curves = (*g.formula.curves, lambda x, y: (np.abs(watched(x, y)) != usual) - 0.5)
    g = g._replace(formula=g.formula._replace(curves=curves))
    first = integral(g._replace(close_points=1777))
    if len(seen) == 1:
        raise ValueError(causes.HIDDEN)
    found = integral(g._replace(close_points=2048))
    gap = np.abs(first.of_gf / first.of_f - found.of_gf / found.of_f) * found.of_f
    if ((gap >= 1e-8 * found.moments[SIZE]) & found.mean_is_settled()).any():
        raise ValueError(causes.HIDDEN)
    return found
