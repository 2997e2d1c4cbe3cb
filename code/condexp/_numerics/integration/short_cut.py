"""A short cut for a density with no hidden peak: decide where polynomials can be trusted."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration import smooth
from condexp._numerics.integration.causes import NEAR_UNDERFLOW
from condexp._numerics.integration.integrals import Integrals
from condexp._numerics.integration.outline import Outline
from condexp._numerics.integration.region import WHOLE_LINE, Limit, Region
from condexp._numerics.integration.symbols import Curve
from condexp._numerics.integration.tracing import Formula


class ShortCut(NamedTuple):
    """f is smooth in each of the ``parts``, which is what some regions have in common.

    With no parts, there is no short cut.
    """

    log_f: Curve
    parts: list[list[Region]]
    frames: list[smooth.Frame]

    @classmethod
    @np.errstate(all="ignore")
    def of(
        cls, log_f: Curve, region: Region, formula: Formula, outline: Outline, log_total: float
    ) -> Self:
        """Trust one smooth hill, a total that comes out right, or a hill with straight creases."""
        frames, parts = outline.frames, []

        def has_its_total() -> bool:
            return abs(np.log(smooth.integral(log_f, None, [region], frames)) - log_total) < 1e-9

        if (formula.is_smooth and outline.one_hill) or (frames and has_its_total()):
            parts = [[region]]
        elif formula.curves and formula._replace(curves=()).is_smooth and outline.one_hill:
            parts = [[region, band] for band in _bands(formula.curves, frames[0])]
        return cls(log_f, parts, frames)

    def within(self, event: Region) -> "ShortCut":
        return ShortCut(self.log_f, [[*part, event] for part in self.parts], self.frames)

    @np.errstate(all="ignore")
    def integral(self, g: Curve | None, log_total: float) -> float:
        """Integrate g f and divide by the total, or return NaN."""
        if not self.parts or log_total < NEAR_UNDERFLOW:
            return math.nan
        found = sum(smooth.integral(self.log_f, g, part, self.frames) for part in self.parts)
        return found * math.exp(-log_total)

    def slices(self, x: Floats, g: Curve, otherwise: Callable[[Floats], Integrals]) -> Integrals:
        """Integrate over y at each x, and leave to ``otherwise`` the slices that do not fit."""
        if [len(part) for part in self.parts] != [1]:
            return otherwise(x)
        lower, upper = self.parts[0][0].y_limits(x)
        inside = np.flatnonzero(lower < upper)
        found, at = Integrals.zeros(len(x)), x[inside]
        quick = smooth.fit(
            lambda row, y: Integrals.at_points(self.log_f(at[row], y), g(at[row], y)),
            lower[inside],
            upper[inside],
            self.frames[1],
        )
        found.put(inside, quick)
        if len(rest := np.flatnonzero(~smooth.fits(found))):
            found.put(rest, otherwise(x[rest]))
        return found


def _bands(curves: tuple[Curve, ...], x_frame: smooth.Frame) -> list[Region]:
    """Divide the plane along curves that are linear in y, as abs(y - x) makes; or return []."""
    x = x_frame[0] + x_frame[1] * np.linspace(-1, 1, 8)[:, None]
    y = np.array([[0, 1, -1e9, -3.7, 0.4, 12.3, 1e9]])
    upright: list[Curve] = []
    slanted: list[Curve] = []
    for curve in curves:
        seen = curve(x, y) + 0 * (x + y)
        line = seen[:, :1] + (slope := seen[:, 1:2] - seen[:, :1]) * y
        if not np.allclose(seen, line, rtol=1e-9, atol=0) or slope.any() != slope.all():
            return []
        (slanted if slope.any() else upright).append(curve)

    def side(k: int) -> Callable[[Floats], Floats]:
        def kth_lowest(x: Floats) -> Floats:
            ends = [(curve(x, 0 * x), curve(x, 0 * x + 1)) for curve in slanted]
            return np.sort([at_0 / (at_0 - at_1) for at_0, at_1 in ends], axis=0)[k]

        return kth_lowest

    sides: list[Limit] = [-math.inf, *map(side, range(len(slanted))), math.inf]
    return [Region(WHOLE_LINE, y, tuple(upright)) for y in pairwise(sides)]
