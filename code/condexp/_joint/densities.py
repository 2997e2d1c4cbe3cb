"""Convert and check what users pass to a ``JointDensity``: functions, limits and points."""

from dataclasses import replace
from typing import Any

import numpy as np

from condexp import _arguments as check
from condexp._arguments import Floats
from condexp._numerics.integration.causes import NEAR_UNDERFLOW
from condexp._numerics.integration.integrals import ACCEPTED_DOUBT, Quantity
from condexp._numerics.integration.line import Values
from condexp._numerics.integration.on_arrays import OnArrays
from condexp._numerics.integration.plane import Plane
from condexp._numerics.integration.region import Region
from condexp._numerics.integration.symbols import Curve
from condexp._numerics.integration.tracing import trace

_MIXED = (
    "A density is of continuous variables. If one is discrete, use TwoStage, as in "
    "TwoStage(stats.beta(2, 3), lambda p: stats.binom(10, p)); or JointTable, if both are."
)


def of(function: Any, f: Plane) -> Quantity:
    integers = _integers(f.values)
    formula = trace(function, every_bump=True)
    g = OnArrays(function, "of", "lambda x, y: x * y", formula, integers)
    return Quantity(_off_lines(g) if formula.equates and 1 not in integers else g, formula=formula)


def _off_lines(g: Curve) -> Curve:
    """Ignore what g does on a line such as x == y, which has no mass but does hold some floats."""

    def off_the_line(x: Floats, y: Floats) -> Any:
        step = 1e-13 * (np.abs(x) + np.abs(y))
        below, here, above = g(x, y - step), g(x, y), g(x, y + step)
        return np.where(below == above, below, here)

    return off_the_line


def density(function: Any, name: str, x: Any, y: Any, is_log: bool = False) -> Plane:
    """Return a density as it was given, with a mass that is not yet known."""
    formula, example = trace(function), "lambda x, y: " + ("-x - y" if is_log else "x + y")
    f = OnArrays(function, name, example, formula)

    def log_f(x: Floats, y: Floats) -> Floats:
        values = f(x, y)
        logs = values if is_log else np.log(values)
        if logs.max(initial=0) < np.inf:  # so nothing is negative or NaN either
            return logs
        if not is_log and (values < -1e-12).any():
            worst = np.unravel_index(np.nanargmin(values), values.shape)
            x, y = np.broadcast_arrays(x, y)
            raise ValueError(
                f"{name} is negative: {name}({x[worst]:g}, {y[worst]:g}) = {values[worst]:g}. "
                "Check the limits x= and y=, or use JointDensity.from_log for a log density."
            )
        return np.where(logs < np.inf, logs, -np.inf)

    support = region(x, y, (None, None), may_meet=False)
    formula = formula._replace(curves=formula.curves + support.bends)
    return Plane(log_f, support, formula, leaves_range=None if is_log else f.leaves_range)


def of_mass_one(f: Plane) -> Plane:
    """Return a density whose mass is 1, or say why it is not."""
    found = _measured(f)
    if found.log_total < -20:
        _refuse_a_mass_function(f, (None, int), (int, None), (int, int))
    if found.log_total < -1e-9:
        found = _confirmed(found)
    if _is_one(found):
        return found
    lower, upper = f.region.y
    if not (callable(lower) or callable(upper)) and -np.inf < lower <= upper - 2:
        _refuse_a_mass_function(f, (None, int))
    from_log = ", or pass the log density to JointDensity.from_log" if f.leaves_range else ""
    closely = f"pass limits x= and y= that fit it closely{from_log}."
    if not found.total_is_settled and found.log_total > -20:
        raise ValueError(
            "The mass under the density is not 1: it is infinite, or cannot be found to six "
            f"digits. If the density has edges or poles, {closely}"
        )
    mass = np.exp(found.log_total) if found.log_total < 709 else np.inf
    factor = "Check its constant factor, or let JointDensity.proportional_to find it."
    thin = f"If some mass lies in a thin region or a distant peak, {closely}"
    causes = f"{thin} {factor}" if mass == 0 or 0.99 < mass < 1 else f"{factor} {thin}"
    raise ValueError(f"The mass found under the density is {mass:.7g}, not 1. {causes} {_MIXED}")


def normalised(f: Plane) -> Plane:
    """Divide by the mass. Nothing would show that a peak was missed, so the scan is a fine one."""
    found = _confirmed(_measured(f))
    if found.log_total < NEAR_UNDERFLOW and not found.total_is_settled:
        raise ValueError(
            "No mass was found under f, or too little for floating point. If f is a likelihood, "
            "pass exp(log f - c), with c near the peak of log f. If the mass lies in a thin region "
            f"or a distant peak, pass limits x= and y= that fit it closely. {_MIXED}"
        )
    if not found.total_is_settled:
        raise ValueError(
            "The integral of f is infinite, or cannot be found to six digits, so no constant makes "
            "it a density. Check the limits x= and y=."
        )
    return found


def region(x: Any, y: Any, values: tuple[Values, Values], may_meet: bool = True) -> Region:
    limits_of_x, limits_of_y = _limits(x, "x", may_meet), _limits(y, "y", may_meet)
    ends, bends = list(limits_of_y), list[Curve]()
    for i, end in enumerate(limits_of_y):
        if callable(end):
            formula = trace(end, arity=1)
            ends[i] = OnArrays(end, "y", "lambda x: 1 - x", formula, _integers(values[:1]))
            bends += formula.edges
    return Region(limits_of_x, (ends[0], ends[1]), tuple(bends))


def paired(x: Any, y: Any) -> tuple[Floats, ...]:
    """Broadcast values of X and Y together; two Series are paired by label."""
    if check.is_series(x) and check.is_series(y):
        return tuple(column[:, 0] for column in check.sample("raise", x=x, y=y).arrays())
    xs, ys = check.numbers(x, "x"), check.numbers(y, "y")
    try:
        return tuple(np.broadcast_arrays(xs, ys))
    except ValueError:
        raise ValueError(
            f"x and y have shapes {xs.shape} and {ys.shape}; for a grid, pass x[:, None] and y"
        ) from None


def _confirmed(quick: Plane) -> Plane:
    """Keep the quick scan, unless a fine one finds another mass."""
    fine = quick.measured(finely=True)
    agrees = quick.total_is_settled and abs(quick.log_total - fine.log_total) < 1e-10
    return quick if agrees else fine


def _measured(f: Plane) -> Plane:
    try:
        return f.measured()
    except TypeError as error:
        if "integer" not in str(error) and "integral" not in str(error):
            raise
        raise ValueError(f"The function accepts only integers ({error}). {_MIXED}") from error


def _refuse_a_mass_function(f: Plane, *kinds: tuple[Values, Values]) -> None:
    if any(_is_one(replace(f, values=values).measured()) for values in kinds):
        raise ValueError(f"This is a mass function: it adds up to 1 over integers. {_MIXED}")


def _integers(values: tuple[Values, ...]) -> list[int]:
    return [i for i, each in enumerate(values) if each is not None]


def _is_one(f: Plane) -> bool:
    return f.total_is_settled and abs(f.log_total) <= ACCEPTED_DOUBT


def _limits(pair: Any, name: str, may_meet: bool) -> tuple[Any, Any]:
    try:
        lower, upper = (end if name == "y" and callable(end) else float(end) for end in pair)
    except (TypeError, ValueError):
        kinds = "numbers" if name == "x" else "numbers or functions of x"
        raise ValueError(
            f"{name} must be a pair of limits (lower, upper) that are {kinds}, not {pair!r}."
            + (" For an event, use expect(lambda x, y: x < y)." if callable(pair) else "")
        ) from None
    if not (callable(lower) or callable(upper) or lower < upper or (may_meet and lower == upper)):
        raise ValueError(f"{name} must have its lower limit below its upper one, not {pair!r}.")
    return lower, upper
