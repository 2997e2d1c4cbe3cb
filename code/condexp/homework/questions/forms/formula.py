"""A formula, recorded by its values at fixed points, so that any equivalent form is right."""

import dis
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np

from condexp.homework.questions.expressions import symbol
from condexp.homework.questions.forms.base import Form, refuse_blank
from condexp.homework.questions.values import FormError, shaped
from condexp.homework.typeset import tex

RELATIVE_TOLERANCE = 2e-4  # room for constants that are rounded to five significant figures
_SMALLEST_TOLERANCE = 1e-9
_POINTS = 17  # a prime, so that each stride below visits every slice of a range once
_STRIDES = (1, 5, 7, 11, 3, 14)
_OFFSET = 0.381966  # keeps the points off round numbers, where formulas agree by accident


@dataclass(frozen=True)
class FormulaForm(Form):
    """``ranges`` has [low, high, whether only whole numbers] for each variable.

    A recorded value has a float for each of the ``points``, or None where the formula fails.
    """

    tag = "formula"
    variables: Sequence[str]
    ranges: Sequence[Sequence[Any]]
    points: Sequence[Sequence[float]]

    @classmethod
    def over(cls, ranges: Mapping[str, Any]) -> "FormulaForm":
        """From each variable's open interval, as a pair, or its ``range`` of whole numbers."""
        if not 0 < len(ranges) <= len(_STRIDES):
            raise ValueError(f'over names 1 to {len(_STRIDES)} variables, like {{"x": (0, 1)}}')
        limits = [_limits(name, given) for name, given in ranges.items()]
        columns = map(_spread, limits, _STRIDES)
        points = dict.fromkeys(zip(*columns, strict=True))
        return cls(list(ranges), limits, [list(point) for point in points])

    def instructions(self) -> str:
        return (
            f"{self.paper_instructions()} Write it after the `lambda`, with `*` for a product, "
            "`**` for a power and `np.exp`, `np.log` and `np.sqrt`; or give a sympy expression. "
            "Keep constants exact, or to at least 5 significant figures."
        )

    def paper_instructions(self) -> str:
        stated = (
            rf"${symbol(name)} = {low}, \ldots, {high}$"
            if whole
            else f"${tex(low)} < {symbol(name)} < {tex(high)}$"
            for name, (low, high, whole) in zip(self.variables, self.ranges, strict=True)
        )
        return f"Give a formula that holds for {' and '.join(stated)}."

    def starter(self, variable: str) -> str:
        return f"{variable} = lambda {', '.join(self.variables)}: ..."

    @np.errstate(all="ignore")
    def read(self, raw: Any) -> list[float | None]:
        refuse_blank(raw)
        formula = self._as_function(raw)
        values: list[float | None] = []
        failure = ""
        for point in self.points:
            try:
                at = dict(zip(self.variables, point, strict=True))
                result = _substituted(formula(at), at)
                values.append(shaped(result, ()) if result is not Ellipsis else None)
            except Exception as error:
                values.append(None)
                failure = failure or f"At {self._where(point)}: {str(error)[:200]}"
        if all(value is None for value in values):
            refuse_blank(failure or None)
            raise FormError(f"The formula gives no number. {failure}")
        return values

    def _as_function(self, raw: Any) -> Callable[[dict[str, float]], Any]:
        """A lambda, a sympy expression or a constant, as a function of the named values."""
        names = ", ".join(self.variables)
        if isinstance(raw, str):
            raise FormError(f"This is text. Write `lambda {names}: ...`, with no quotation marks.")
        if not callable(raw) or (hasattr(raw, "free_symbols") and not hasattr(raw, "signature")):
            return lambda at: raw
        if not inspect.isfunction(raw):
            return lambda at: raw(*at.values())
        if any(step.argrepr == "^" for step in dis.get_instructions(raw)):
            raise FormError("In Python `^` is not a power. Write `x**2`.")
        declared = inspect.signature(raw).parameters.items()
        parameters = {
            name for name, p in declared if p.default is p.empty or name in self.variables
        }
        if parameters <= set(self.variables):
            return lambda at: raw(**{name: at[name] for name in parameters})
        return lambda at: raw(*at.values())

    def remark(self, value: Any) -> str:
        gaps = [point for point, y in zip(self.points, value, strict=True) if y is None]
        return f"**Your formula gives no number at {self._where(gaps[0])}.**" if gaps else ""

    def remark_on_code(self, raw: Any) -> str:
        for x in raw.__code__.co_consts if inspect.isfunction(raw) else ():
            if isinstance(x, float) and float(f"{x:.4g}") == x and (4 * x) % 1:
                return (
                    f"The constant {x:g} has fewer than 5 significant figures: fine if exact, too "
                    "coarse if you rounded."
                )
        return ""

    def tolerances(self, target: Any) -> list[float]:
        # Near a root the rounding of the constants does not shrink with the value.
        typical = median(abs(y) for y in target if y is not None)
        sizes = (max(abs(y or 0), typical) for y in target)
        return [max(RELATIVE_TOLERANCE * size, _SMALLEST_TOLERANCE) for size in sizes]

    def errors(self, value: Any, target: Any) -> list[float]:
        triples = zip(self._values(value), target, self.tolerances(target), strict=True)
        return [max(_gap(given, wanted) / tolerance for given, wanted, tolerance in triples)]

    def _values(self, value: Any) -> list[float | None]:
        if not isinstance(value, list) or len(value) != len(self.points):
            raise FormError("The record does not hold one value for each point.")
        return [None if y is None else shaped(y, ()) for y in value]

    def show(self, value: Any) -> str:
        return f"a formula that is {self.as_text(value)}"

    def as_text(self, value: Any) -> str:
        pairs = list(zip(self.points, self._values(value), strict=True))
        return "; ".join(
            f"{'undefined' if y is None else f'{y:.5g}'} at {self._where(point)}"
            for point, y in pairs[:: max(1, (len(pairs) - 1) // 2)][:3]
        )

    def _where(self, point: Sequence[float]) -> str:
        return ", ".join(f"{name} = {x:g}" for name, x in zip(self.variables, point, strict=True))


def _substituted(result: Any, at: Mapping[str, float]) -> Any:
    """A sympy expression's value, whether it was handed in bare or after the ``lambda``."""
    if not hasattr(result, "free_symbols"):
        return result
    if unknown := sorted({str(s) for s in result.free_symbols} - set(at)):
        raise FormError(f"This depends on `{unknown[0]}`, and may use only `{', '.join(at)}`.")
    return result.subs({s: at[str(s)] for s in result.free_symbols}).doit()


def _gap(given: float | None, wanted: float | None) -> float:
    if given is None or wanted is None:
        # A known mistake may fail at some points. The right answer never does.
        return 0.0 if given is wanted else math.inf
    return abs(given - wanted)


def _limits(name: str, given: Any) -> list[Any]:
    if isinstance(given, range) and given.step == 1 and len(given) > 1:
        return [given[0], given[-1], True]
    if isinstance(given, tuple | list) and len(given) == 2:
        low, high = map(float, given)
        if -math.inf < low < high < math.inf:
            return [low, high, False]
    raise ValueError(f"{name} needs finite limits like (0, 1), or a range(1, 11), not {given!r}")


def _spread(limits: Sequence[Any], stride: int) -> list[float]:
    """One value from each of `_POINTS` equal slices of a range, taken ``stride`` slices apart."""
    low, high, whole = limits
    shares = [((i * stride + stride - 1) % _POINTS + _OFFSET) / _POINTS for i in range(_POINTS)]
    if whole:
        return [low + int(share * (high - low + 1)) for share in shares]
    digits = 3 - math.floor(math.log10(high - low))
    return [round(low + share * (high - low), digits) for share in shares]
