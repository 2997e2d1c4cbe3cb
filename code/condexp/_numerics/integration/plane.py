"""Integrals of a joint law over y, and then over x."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration import causes
from condexp._numerics.integration.integrals import (
    ACCEPTED_DOUBT,
    SIZE,
    Integrals,
    Integrand,
    Quantity,
)
from condexp._numerics.integration.line import Edges, Values, integrate
from condexp._numerics.integration.outline import Outline, Scan, along, outer_step, outline
from condexp._numerics.integration.refusals import ConditioningError
from condexp._numerics.integration.region import Region
from condexp._numerics.integration.short_cut import ShortCut
from condexp._numerics.integration.tracing import Formula
from condexp._numerics.integration.unread import with_care

# Spacings of the scan for peaks, on a logarithmic scale. The second is for mass that is hiding.
_SCAN_STEP, _FINE_SCAN_STEP = 1 / 16, 1 / 256
_FAINT = 7.0  # how far the logarithm of a faint slice's mass is below the typical one
ONE = Quantity(lambda x, y: 1.0)


@dataclass(frozen=True, eq=False)
class Plane:
    """A density, or a mass function in either variable: ``exp(log_f - log_total)`` on a region.

    ``leaves_range`` is given if f is computed as an ordinary float, and tells whether that
    overflows or underflows at a point.
    """

    log_f: Callable[[Floats, Floats], Floats]
    region: Region
    formula: Formula
    values: tuple[Values, Values] = (None, None)
    leaves_range: Callable[[float, float], bool] | None = None
    log_total: float = 0.0
    scan_step: float = _SCAN_STEP
    total_is_settled: bool = True
    typical_log_marginal: float = -np.inf
    log_prior: Callable[[Floats], Floats] | None = None  # of y, if this is a posterior

    @np.errstate(all="ignore")
    def log_pdf(self, x: Floats, y: Floats) -> Floats:
        """Return the log density anywhere."""
        inside, (x, y) = self.region.holds(x, y), np.broadcast_arrays(x, y)
        log_pdf = np.full(x.shape, -np.inf)
        log_pdf[inside] = self.log_f(x[inside], y[inside]) - self.log_total
        return log_pdf

    @np.errstate(all="ignore")
    def integrate_dy(self, x: Floats, g: Quantity = ONE, may_be_zero: bool = False) -> Integrals:
        """Integrate f and g f over y, at each x of an array."""
        x, position = np.unique(x, return_inverse=True)
        found = with_care(lambda g: self._searched(x, g), g, self.values[1:])
        settled = found.mass_is_settled() & (g is ONE or found.mean_is_settled())
        excused = may_be_zero & (found.log_mass < causes.NEAR_UNDERFLOW + 25)
        for i in (refused := np.flatnonzero(~settled & ~excused)):
            underflows = bool(self.leaves_range) and self.has_room(x[i])
            raise ConditioningError(causes.in_a_slice(found.at(i), g, x[i], underflows), x[refused])
        found.of_gf[np.abs(found.of_gf) < 1e-11 * found.moments[SIZE]] = 0  # round-off
        return found.at(position).times(-self.log_total)

    def integrate_dy_dx(self, g: Quantity) -> float:
        """Integrate g f over the plane."""
        quick = self.short_cut.integral(g.at, self.log_total) if g.formula.is_smooth else np.nan
        return self.mean(self.whole(g), g) if np.isnan(quick) else quick

    def whole(self, g: Quantity) -> Integrals:
        return with_care(self._over_both, g, self.values).at(0)

    def mean(self, found: Integrals, g: Quantity) -> float:
        """Return the mean of g from its integral over the plane, if that can be trusted."""
        if not found.mean_is_settled():
            raise ValueError(causes.no_mean(found, g).replace("the event", "The event", 1))
        if not abs(found.log_mass - self.log_total) <= 2 * ACCEPTED_DOUBT:
            raise ValueError(causes.LOST_MASS)
        return float(found.of_gf / found.of_f)

    def measured(self, finely: bool = False) -> Self:
        """Return a copy that knows its total, and its typical slice."""
        plane = replace(self, scan_step=_FINE_SCAN_STEP) if finely else self
        found = plane.whole(ONE)
        return replace(
            plane,
            log_total=float(found.log_mass),
            total_is_settled=bool(found.mass_is_settled()),
            typical_log_marginal=float(found.of_gf / found.of_f) if found.of_f else -np.inf,
        )

    def has_room(self, x: Floats) -> bool:
        return bool(np.less(*self.region.y_limits(x)))

    def log_marginal(self, x: Floats) -> Floats:
        return self._inner(x, ONE).log_mass.reshape(x.shape)

    def _inner(self, x: Floats, g: Quantity) -> Integrals:
        return self._slices(x.ravel(), g, self.scan_step, alone=False)

    def _searched(self, x: Floats, g: Quantity) -> Integrals:
        """Integrate over y with as much care as each slice needs."""
        if len(x) > 8 and g.formula.is_smooth:
            found = self.short_cut.slices(x, g.at, lambda x: self._slices(x, g, self.scan_step))
        else:
            found = self._slices(x, g, self.scan_step)
        # A peak that was missed in a faint slice would not have shown in the total mass.
        if len(faint := np.flatnonzero(found.log_mass < self.typical_log_marginal - _FAINT)):
            found.put(faint, self._slices(x[faint], g, _FINE_SCAN_STEP))
        return found

    def _slices(self, x: Floats, g: Quantity, step: float, alone: bool = True) -> Integrals:
        """Integrate over y. A slice that is ``alone`` has no total to show that f overflowed."""
        integrand = Integrand(
            lambda row, y: self.log_f(x[row], y),
            lambda row, y: Integrals.at_points(self.log_f(x[row], y), g.at(x[row], y)),
            lambda row, y: bool(alone and self.leaves_range and self.leaves_range(x[row], y)),
            bool(self.leaves_range),
            step,
            tolerance=(1e-10, 1e-10, 1e-2 if alone else 1e-6),
        )
        lower, upper = self.region.y_limits(x)
        return integrate(integrand, lower, upper, self._edges_along_y(x, g), self.values[1])

    @np.errstate(all="ignore")
    def _over_both(self, g: Quantity) -> Integrals:
        """Integrate over y and then over x. If g is 1, its place is taken by log f_X(x)."""
        integrand = Integrand(
            lambda row, x: self.log_marginal(x),
            lambda row, x: self._inner(x, g).as_points(x.shape, of_log_mass=g is ONE),
            lambda row, x: False,
            bool(self.leaves_range),
            outer_step(self.scan_step),
            tolerance=(1e-9, 1, 1) if g is ONE else (1e-9, 1e-9, 1e-6),
        )
        lower, upper = np.array(self.region.x)[:, None]
        return integrate(integrand, lower, upper, self._edges_along_x(g), self.values[0])

    def _edges_along_y(self, x: Floats, g: Quantity) -> Edges | None:
        if not (curves := self.formula.edges + g.formula.edges):
            return None
        return Edges(along(curves, x), g.close_points, log_prior=self.log_prior)

    def _edges_along_x(self, g: Quantity) -> Edges | None:
        curves = self.formula.edges + g.formula.edges
        if not curves or isinstance(self.values[0], np.ndarray):
            return None
        guide = self._guide(g)
        reach = np.inf if self.formula.bumps else guide.reach
        return Edges(
            self._scan().shadows(curves, guide.crests),
            g.close_points,
            reach,
            landmarks=guide.landmarks,
        )

    def _guide(self, g: Quantity) -> Outline:
        """There is no outline until the total has been measured."""
        return Outline([]) if g is ONE else self.outline

    def _scan(self) -> Scan:
        return Scan(self.log_f, self.region, self.values, self.scan_step)

    @cached_property
    def outline(self) -> Outline:
        return outline(self._scan(), self.log_marginal, self.log_total)

    @cached_property
    def short_cut(self) -> ShortCut:
        return ShortCut.of(self.log_f, self.region, self.formula, self.outline, self.log_total)
