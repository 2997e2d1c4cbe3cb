"""The points between two limits of x, and two limits of y that may depend on x."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.symbols import Curve

Limit = float | Callable[[Any], Any]
Range = tuple[float, float]
Band = tuple[Limit, Limit]
WHOLE_LINE = (-np.inf, np.inf)


class Region(NamedTuple):
    """``bends`` are zero where a limit of y jumps or bends."""

    x: Range
    y: Band
    bends: tuple[Curve, ...] = ()

    def __str__(self) -> str:
        lower = "lower(x)" if callable(self.y[0]) else f"{self.y[0]:g}"
        upper = "upper(x)" if callable(self.y[1]) else f"{self.y[1]:g}"
        return f"{self.x[0]:g} < x < {self.x[1]:g}, {lower} < y < {upper}"

    def y_limits(self, x: Floats) -> Floats:
        """Return the lower and upper limits of y, both NaN where x is outside its own."""
        limits = np.full((2, *x.shape), np.nan)
        inside = (self.x[0] <= x) & (x <= self.x[1])
        for side, end in enumerate(self.y):
            limits[side, inside] = end(x[inside]) if callable(end) else end
        return limits

    def holds(self, x: Floats, y: Floats) -> Any:
        lower, upper = self.y_limits(x)
        return (lower <= y) & (y <= upper)

    def curves(self) -> tuple[Curve, ...]:
        """Return a curve that is zero along each side, and not positive inside."""

        def side(end: Limit, sign: int, of_x: bool) -> Curve:
            if callable(end):
                return lambda x, y: sign * (end(x) - y)
            return lambda x, y: sign * (end - (x if of_x else y))

        sides = zip((*self.x, *self.y), (1, -1, 1, -1), (True, True, False, False), strict=True)
        return self.bends + tuple(side(*s) for s in sides if callable(s[0]) or np.isfinite(s[0]))
