"""Laws that are made from others: in two stages, within an event, or with X and Y swapped."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration import lattice
from condexp._numerics.integration.integrals import ACCEPTED_DOUBT, Integrals, Quantity
from condexp._numerics.integration.outline import Outline
from condexp._numerics.integration.plane import ONE, Plane
from condexp._numerics.integration.region import WHOLE_LINE, Region
from condexp._numerics.integration.short_cut import ShortCut
from condexp._numerics.integration.symbols import Curve
from condexp._numerics.integration.tracing import Formula


class _Mixed(Plane):
    """A law whose Y may be discrete."""

    def _over_both(self, g: Quantity) -> Integrals:
        """A slanting edge cuts x elsewhere for each y, so then the sum over y must come last."""
        if not lattice.is_cut_aslant(self, g):
            return super()._over_both(g)
        other, g = _exchanged(self), g if g is ONE else _swap_quantity(g)
        return lattice.add_up(
            _unrestricted(self), lambda y: replace(other, values=(y, None))._over_both(g)
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Staged(_Mixed):
    """The law of X is known. Swapped, it is the prior, and a slice may peak at the ``crest``."""

    log_first: Callable[[Floats], Floats]
    crest: Curve

    def log_marginal(self, x: Floats) -> Floats:
        return self.log_first(x)

    def integrate_dy(self, x: Floats, g: Quantity = ONE, may_be_zero: bool = False) -> Integrals:
        if may_be_zero:  # only the law of X is wanted
            return Integrals.at_points(self.log_first(x), 1)
        return super().integrate_dy(x, g)

    @cached_property
    def short_cut(self) -> ShortCut:
        continuous = all(each is None for each in self.values)
        return super().short_cut if continuous else ShortCut(self.log_f, [], [])


@dataclass(frozen=True, eq=False, kw_only=True)
class Restricted(_Mixed):
    """The ``source`` times the indicator of an ``event``."""

    source: Plane
    event: Region

    def has_room(self, x: Floats) -> bool:
        lower, upper = np.transpose([self.region.y_limits(x), self.event.y_limits(x)])
        return bool(lower.max() < upper.min()) and self.source.has_room(x)

    def _guide(self, g: Quantity) -> Outline:
        return self.outline

    @cached_property
    def outline(self) -> Outline:
        return self.source.outline

    @cached_property
    def short_cut(self) -> ShortCut:
        return self.source.short_cut.within(self.event)


@dataclass(frozen=True, eq=False, kw_only=True)
class Swapped(_Mixed):
    """The ``source`` with x and y exchanged. Integrals over the plane are left to the source."""

    source: Plane

    def integrate_dy_dx(self, g: Quantity) -> float:
        return self.source.integrate_dy_dx(_swap_quantity(g))

    @cached_property
    def short_cut(self) -> ShortCut:
        return ShortCut(self.log_f, [], [])


def integrate_over(f: Plane, event: Region) -> float:
    """Integrate f over a region."""
    if isinstance(f, Swapped) and (box := _swapped_box(event)):
        return integrate_over(f.source, box)
    found = f.short_cut.within(event).integral(None, f.log_total)
    if math.isnan(found):
        formula = Formula(event.curves(), is_event=True)
        found = f.integrate_dy_dx(Quantity(lambda x, y: 1.0 * event.holds(x, y), "", formula))
    return min(found, 1.0)


def within(f: Plane, event: Region) -> Plane:
    """Return f times the indicator of an event, with its new total."""
    if isinstance(f, Swapped) and (box := _swapped_box(event)):
        inner = _restricted(f.source, box)
        found: Plane = replace(
            _exchanged(inner),
            scan_step=f.scan_step,
            total_is_settled=inner.total_is_settled,
            typical_log_marginal=f.typical_log_marginal,
        )
    else:
        found = _restricted(f, event)
    if not found.total_is_settled:
        raise ValueError(
            f"The event {event} has probability zero, or one too small to be found, so there is no "
            "law given it. To condition on one value of X, use conditional_mean or conditional_pdf."
        )
    return found


def _swapped_box(event: Region) -> Region | None:
    return None if any(map(callable, event.y)) else Region(cast(Any, event.y), event.x)


def _restricted(f: Plane, event: Region) -> Plane:
    found = Restricted(
        lambda x, y: np.where(event.holds(x, y), f.log_f(x, y), -np.inf),
        f.region,
        f.formula._replace(curves=f.formula.curves + event.curves()),
        f.values,
        f.leaves_range,
        scan_step=f.scan_step,
        typical_log_marginal=f.typical_log_marginal,
        log_prior=f.log_prior,
        source=f,
        event=event,
    )
    if (probability := found.short_cut.integral(None, f.log_total)) > 0:
        return replace(found, log_total=f.log_total + math.log(probability))
    return found.measured()


def swapped(f: Plane) -> Plane:
    """Return f(y, x), with a scan that is fine enough to find its mass the other way round."""
    if isinstance(f, Swapped):
        return f.source
    other = _exchanged(f)
    if isinstance(f, Staged):
        return other
    for finely in (False, True):
        found = other.measured(finely)
        if abs(found.log_total - f.log_total) <= ACCEPTED_DOUBT:
            return replace(found, log_total=f.log_total)
    raise ValueError(
        "With X and Y swapped, some mass lies in a region too thin to be found. Make a new "
        "JointDensity, with limits that fit it closely, or from its logarithm with from_log."
    )


def _exchanged(f: Plane) -> Swapped:
    """A limit of y that depends on x becomes a curve."""
    lower, upper = f.region.y
    hull = -np.inf if callable(lower) else lower, np.inf if callable(upper) else upper
    bent = lower if callable(lower) else -np.inf, upper if callable(upper) else np.inf
    curves = f.formula.curves + Region(WHOLE_LINE, bent).curves()
    stages = whole if isinstance(whole := _unrestricted(f), Staged) else None
    crests = (stages.crest,) if stages else ()

    def leaves_range(x: float, y: float) -> bool:
        inside = f.region.holds(np.array(y), np.array(x))
        return bool(inside and f.leaves_range and f.leaves_range(y, x))

    return Swapped(
        lambda x, y: f.log_pdf(y, x) + f.log_total,
        Region(hull, f.region.x),
        _swap_formula(f.formula._replace(curves=curves, bumps=f.formula.bumps + crests)),
        f.values[::-1],
        leaves_range if f.leaves_range else None,
        f.log_total,
        f.scan_step,
        log_prior=stages.log_first if stages else None,
        source=f,
    )


def _unrestricted(f: Plane) -> Plane:
    return _unrestricted(f.source) if isinstance(f, Restricted) else f


def _swap_quantity(g: Quantity) -> Quantity:
    return g._replace(at=_swap(g.at), formula=_swap_formula(g.formula))


def _swap(function: Curve) -> Curve:
    return lambda x, y: function(y, x)


def _swap_formula(formula: Formula) -> Formula:
    curves, bumps = (tuple(map(_swap, each)) for each in (formula.curves, formula.bumps))
    return formula._replace(curves=curves, bumps=bumps)
