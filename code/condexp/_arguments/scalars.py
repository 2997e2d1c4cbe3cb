"""Read arguments that are one value: a number, a count, a level, a flag, a seed or a function."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

import numpy as np

from condexp._arguments.arrays import numbers


def number(value: Any, argument: str) -> float:
    """Return one finite number."""
    array = numbers(value, argument)
    if array.ndim:
        raise ValueError(f"{argument} must be one number, but has shape {array.shape}")
    return float(array)


def exact(value: Any, argument: str) -> int | Fraction | float:
    """Return one finite number: an ``int`` or ``Fraction`` if it is one, and otherwise a float."""
    if type(value) in (int, Fraction) or (type(value) is float and math.isfinite(value)):
        return value
    if isinstance(value, Integral | np.bool_) and not isinstance(value, np.timedelta64):
        return int(value)
    if isinstance(value, Rational) and not isinstance(value, Integral):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    return number(value, argument)


def count(value: Any, argument: str, *, minimum: int = 1) -> int:
    """Return a whole number that is at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{argument} must be an integer, at least {minimum}, not {value!r}")
    return int(value)


def upper_tail(level: Any) -> float:
    """Return the probability that lies above a central interval of this `level`."""
    level = number(level, "level")
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, as 0.95 does, not {level:g}")
    return (1 - level) / 2


def flag(value: Any, argument: str) -> bool:
    """Return True or False, refusing what is merely truthy, such as ``"no"``."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{argument} must be True or False, not {value!r}")
    return bool(value)


def generator(rng: Any) -> np.random.Generator:
    """Return a random generator, given one or a seed."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a seed or a generator such as np.random.default_rng(1), not {rng!r}"
        ) from None


def function(value: Any, argument: str, example: str) -> None:
    if not callable(value):
        raise ValueError(f"{argument} must be a function, such as {example}, not {value!r:.40}")
