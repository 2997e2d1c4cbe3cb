"""Read the places where a function may jump from its own formula.

The function is called with symbols in place of x and y. Arithmetic on a symbol makes another, and
a comparison such as ``x**2 + y**2 < 1`` notes the curve ``1 - (x**2 + y**2)``. An ``if`` is
followed both ways.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.libraries import readable
from condexp._numerics.integration.symbols import Curve, Run, Symbol

_MOST_PATHS, _MOST_CURVES = 64, 24
_ONE = np.ones(1)


class Formula(NamedTuple):
    """What was read from a function.

    It may jump or bend where ``curves`` are zero, and rise from nothing where ``bumps`` are. It is
    not ``complete`` if compiled code could have hidden others. ``on_arrays`` computes the same.
    It is for ``numbers_only`` if arrays could change its meaning: numpy takes a sum of comparisons
    for "or", and ``np.max([x, y])`` for the largest at any point. It ``equates`` if it uses ``==``,
    and ``conditions`` if it calls for a conditional mean or variance.
    """

    curves: tuple[Curve, ...] = ()
    bumps: tuple[Curve, ...] = ()
    complete: bool = True
    has_stairs: bool = False
    numbers_only: bool = False
    is_event: bool = False
    on_arrays: Curve | None = None
    equates: bool = False
    conditions: bool = False

    @property
    def edges(self) -> tuple[Curve, ...]:
        return self.curves + self.bumps

    @property
    def is_smooth(self) -> bool:
        return self.complete and not (self.edges or self.has_stairs)


def trace(function: Callable[..., Any], every_bump: bool = False, arity: int = 2) -> Formula:
    """Read a function of x and y, or of x. A bump is noted if it is added, or ``every_bump``."""
    function = readable(function)
    run, paths = Run(every_bump), []
    symbols = Symbol(run, "x", lambda x, y: x, _ONE), Symbol(run, "y", lambda x, y: y, _ONE)
    for _ in range(_MOST_PATHS):
        run.path = []
        try:
            with np.errstate(all="ignore"):
                result = function(*symbols[:arity])
            result = result.item() if isinstance(result, np.ndarray) else result
            paths.append((run.path, result if isinstance(result, Symbol) else float(result)))
        except Exception:  # whatever a symbol cannot do; a true mistake shows again on numbers
            run.complete = False
        while run.choices and not run.choices[-1]:
            run.choices.pop()
        if not run.choices:
            break
        run.choices[-1] = False

    def on_arrays(x: Floats, y: Floats) -> Floats:
        values = np.empty(np.shape(x))
        for path, result in paths:
            taken = np.ones(values.shape, dtype=bool)
            for test, choice in path:
                taken &= (test.at(x, y) != 0) == choice
            values[taken] = result.at(x[taken], y[taken]) if isinstance(result, Symbol) else result
        return values

    curves = tuple(run.curves.values())[:_MOST_CURVES]
    bumps = tuple(run.bumps.values())[: _MOST_CURVES - len(curves)]
    complete = run.complete and not run.choices and len(run.curves | run.bumps) <= _MOST_CURVES
    is_event = all(r.is_truth if isinstance(r, Symbol) else r in (0, 1) for _, r in paths)
    return Formula(
        curves,
        bumps,
        complete,
        run.stairs,
        run.numbers_only,
        complete and is_event,
        on_arrays if complete else None,
        run.equates,
        run.conditions,
    )
