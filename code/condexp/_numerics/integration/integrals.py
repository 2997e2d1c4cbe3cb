"""What is integrated, and what comes out.

Many integrals are found at once. Each is a *row*, and a function of a row and a point takes a
column of row numbers and an array of points.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from condexp._arguments import Floats
from condexp._numerics.integration.tracing import Formula

Rows = NDArray[np.intp]
OnRows = Callable[[Rows, Floats], Floats]

#: The integrals of f, g f and |g| f; the errors of the first two; and the part of the second's
#: error that is there because g f swings or jumps too often.
MASS, VALUE, SIZE, MASS_DOUBT, VALUE_DOUBT, ROUGHNESS = range(6)
#: A result whose estimated relative error is larger than this is refused.
ACCEPTED_DOUBT = 1e-6


class Quantity(NamedTuple):
    """A function g(x, y) to integrate, and what to say if its integral diverges.

    With ``close_points``, its curves are not smooth, and are looked for at so many even points.
    """

    at: Callable[[Floats, Floats], Any]
    missing: str = "of(X, Y) has no mean"
    formula: Formula = Formula()
    close_points: int = 0


class Integrals(NamedTuple):
    """Six moments for each row, in units of ``exp(log_unit)`` so that none underflows.

    Single points have moments too, so that integrals over y can be the points of one over x.
    """

    log_unit: Floats
    moments: Floats

    @classmethod
    def zeros(cls, rows: int) -> Self:
        return cls(np.full(rows, -np.inf), np.zeros((6, rows)))

    @classmethod
    def at_points(cls, log_f: Floats, g: Floats | float) -> Self:
        moments = np.zeros((6, *log_f.shape))
        moments[MASS], moments[VALUE], moments[SIZE] = 1, g, np.abs(g)
        return cls(log_f, moments)

    @property
    def of_f(self) -> Floats:
        return self.moments[MASS]

    @property
    def of_gf(self) -> Floats:
        return self.moments[VALUE]

    @property
    def log_mass(self) -> Floats:
        with np.errstate(divide="ignore"):
            return self.log_unit + np.log(self.of_f)

    def mass_is_settled(self) -> Any:
        return np.isfinite(self.log_mass) & (self.moments[MASS_DOUBT] <= ACCEPTED_DOUBT * self.of_f)

    def mean_is_settled(self) -> Any:
        size, doubt = self.moments[[SIZE, VALUE_DOUBT]]
        return np.isfinite(size) & (doubt <= ACCEPTED_DOUBT * size)

    def is_rough(self) -> Any:
        size, doubt, roughness = self.moments[[SIZE, VALUE_DOUBT, ROUGHNESS]]
        return np.isfinite(size) & (roughness > doubt / 100)

    def at(self, rows: Any) -> "Integrals":
        return Integrals(self.log_unit[rows], self.moments[:, rows])

    def put(self, rows: Rows | NDArray[np.bool_], found: "Integrals") -> None:
        self.log_unit[rows], self.moments[:, rows] = found

    def times(self, log_weight: Floats | float) -> "Integrals":
        return Integrals(self.log_unit + log_weight, self.moments)

    def as_points(self, shape: tuple[int, ...], of_log_mass: bool = False) -> "Integrals":
        """Return these as points, where g is their mean, or else their own ``log_mass``."""
        means = np.where(self.of_f > 0, self.moments / self.of_f, 0)
        if of_log_mass:
            means[[VALUE, SIZE]] = self.log_mass, np.abs(self.log_mass)
        return Integrals(self.log_mass.reshape(shape), means.reshape(6, *shape))


def total(rows: int, *parts: tuple[Rows, Integrals]) -> Integrals:
    """Add up integrals, each of which comes with the row that it belongs to."""
    row = np.concatenate([np.broadcast_to(at, part.log_unit.shape).ravel() for at, part in parts])
    log_unit = np.concatenate([part.log_unit.ravel() for _, part in parts])
    moments = np.hstack([part.moments.reshape(6, -1) for _, part in parts])
    top = np.full(rows, -np.inf)
    np.maximum.at(top, row, log_unit)
    weight = np.exp(log_unit - top[row])
    return Integrals(top, sum_by_row(np.where(weight > 0, weight * moments, 0), row, rows))


def sum_by_row(moments: Floats, row: Rows, rows: int) -> Floats:
    return np.array([np.bincount(row, moment, rows) for moment in moments], dtype=float)


def on_rows(function: Callable[[Any, Any], Any], rows: Rows) -> Callable[[Any, Any], Any]:
    """Return the function whose row i is row ``rows[i]`` of this one."""
    return lambda row, y: function(rows[row], y)


class Integrand(NamedTuple):
    """The functions along each row, and how hard to work on them.

    ``log_density`` serves the search for peaks. ``underflows`` says that it is the logarithm of an
    ordinary float, so that minus infinity may only mean "smaller than 1e-324". Where the density
    jumps to zero, ``false_zero(row, y)`` is asked whether floating point is to blame.
    ``tolerance`` has the relative errors to aim at in the first three moments.
    """

    log_density: OnRows
    sample: Callable[[Rows, Floats], Integrals]
    false_zero: Callable[[int, float], bool]
    underflows: bool
    scan_step: float
    tolerance: tuple[float, float, float]

    def on(self, rows: Rows) -> "Integrand":
        log_density, sample, false_zero = (on_rows(function, rows) for function in self[:3])
        return Integrand(log_density, sample, false_zero, *self[3:])
