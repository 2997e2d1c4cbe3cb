"""Symbols to pass to a function in place of x and y, which note where its result may jump."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from scipy import special

from condexp._arguments import Floats

Curve = Callable[[Floats, Floats], Any]

_MOST_CHOICES, _MOST_KNOTS, _MOST_STEPS = 32, 12, 2000
# For each operation that jumps or bends, what is zero where it does.
_SWITCHES: dict[Any, list[Callable[..., Any]]] = {
    **dict.fromkeys([np.greater, np.less_equal, np.maximum, np.minimum], [lambda a, b: a - b]),
    **dict.fromkeys([np.less, np.greater_equal, np.fmax, np.fmin], [lambda a, b: b - a]),
    **dict.fromkeys([np.equal, np.not_equal], [lambda a, b: a - b, lambda a, b: b - a]),
    **dict.fromkeys([np.absolute, np.fabs, np.sign, np.heaviside], [lambda a, *_: a]),
    np.clip: [lambda a, low, high: a - low, lambda a, low, high: high - a],
    np.isclose: [lambda a, b, rtol=1e-5, atol=1e-8: atol + rtol * abs(b) - abs(a - b)],
}
# These jump or bend at each number in their second argument.
_KNOTTED = (np.interp, np.digitize)
# The same for operations that are smooth but flat on one side, and so can make a narrow bump.
_RISES: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys([np.exp, np.exp2], lambda a: a + 30),
    **dict.fromkeys(
        [np.tanh, np.cosh, special.expit, special.erf, special.erfc, special.ndtr], np.positive
    ),
}
# These jump at too many places to list.
_STAIRS = (np.floor, np.ceil, np.rint, np.trunc, np.round, np.floor_divide, np.remainder, np.fmod)
_PLAIN_FUNCTIONS = (np.where, np.round, np.ones_like, np.zeros_like, np.full_like)


class Run:
    """What has been noted so far, and the way to go at each ``if``."""

    def __init__(self, every_bump: bool) -> None:
        self.every_bump, self.complete = every_bump, True
        self.stairs = self.numbers_only = self.equates = self.conditions = False
        self.choices: list[bool] = []
        self.path: list[tuple[Symbol, bool]] = []
        self.curves: dict[Any, Curve] = {}
        self.bumps: dict[Any, Curve] = {}

    def choose(self, test: "Symbol") -> bool:
        if len(self.path) == _MOST_CHOICES:
            raise RecursionError
        if len(self.path) == len(self.choices):
            self.choices.append(True)
        self.path.append((test, self.choices[len(self.path)]))
        return self.path[-1][1]


class Symbol(NDArrayOperatorsMixin):
    """A quantity that ``at`` computes from x and y. ``key`` is the same whenever its formula is."""

    def __init__(self, run: Run, key: Any, at: Curve, sample: Any, steps: int = 1) -> None:
        self.run, self.key, self.at, self.sample, self.steps = run, key, at, sample, steps
        self.bumps: dict[Any, Curve] = {}

    @property
    def is_truth(self) -> bool:
        return self.sample.dtype == bool

    def apply(self, operation: Any, *arguments: Any, **options: Any) -> "Symbol":
        """Return the symbol for an operation's result."""
        places = [(i, a) for i, a in enumerate(arguments) if isinstance(a, Symbol)]

        def at(x: Floats, y: Floats) -> Any:
            values = list(arguments)
            for i, symbol in places:
                values[i] = symbol.at(x, y)
            return operation(*values, **options)

        sample = operation(
            *(a.sample if isinstance(a, Symbol) else a for a in arguments), **options
        )
        steps = 1 + sum(symbol.steps for _, symbol in places)
        if steps > _MOST_STEPS or not isinstance(sample, np.ndarray) or sample.shape != (1,):
            raise TypeError("not a formula that works point by point")
        key = operation, *(a.key if isinstance(a, Symbol) else repr(a) for a in arguments)
        return Symbol(self.run, hash((key, repr(options))), at, sample, steps)

    def note(self, operation: Any, *arguments: Any, **options: Any) -> "Symbol":
        """Apply an operation, and note where it jumps, bends or rises."""
        result = self.apply(operation, *arguments, **options)
        symbols = [a for a in arguments if isinstance(a, Symbol)]
        if not all(symbol.sample.dtype.kind in "bc" for symbol in symbols):  # truths, complex
            for i, switch in enumerate(_SWITCHES.get(operation, [])):
                self.run.curves[result.key, i] = self.apply(switch, *arguments, **options).at
        self.run.stairs |= operation in _STAIRS
        self.run.equates |= operation in (np.equal, np.not_equal)
        result.bumps = {key: bump for symbol in symbols for key, bump in symbol.bumps.items()}
        if operation in _RISES:
            result.rises(self.apply(_RISES[operation], *arguments))
        if operation is np.power and isinstance(arguments[1], Symbol):
            result.rises(self.apply(lambda a, b: b * np.log(np.abs(a)) + 30, *arguments))
        if operation is np.logaddexp:
            for term in symbols:
                result.rises(self.apply(_RISES[np.exp], term))
        if operation in (np.add, np.subtract, np.logaddexp):
            self.run.bumps |= result.bumps
        return result

    def rises(self, where: "Symbol") -> None:
        self.bumps[where.key] = where.at
        if self.run.every_bump:
            self.run.bumps[where.key] = where.at

    def __array_ufunc__(self, ufunc: Any, method: str, *arguments: Any, **options: Any) -> Any:
        # In place, as in x += 1, the name is simply given the new symbol.
        self.run.complete &= options.keys() <= {"out"}
        if ufunc in (np.add, np.subtract) and all(getattr(a, "is_truth", 0) for a in arguments):
            self.run.numbers_only, arguments = True, tuple(a.astype(float) for a in arguments)
        return self.note(ufunc, *arguments) if method == "__call__" else NotImplemented

    def __array_function__(self, function: Any, _: Any, arguments: Any, options: Any) -> Any:
        if function in _KNOTTED and len(arguments[1]) <= _MOST_KNOTS and "period" not in options:
            for knot in arguments[1]:
                self.note(np.greater, arguments[0], knot)
        elif function not in _SWITCHES and function not in _PLAIN_FUNCTIONS:
            self.run.complete = False
        if not any(isinstance(a, Symbol) for a in arguments):  # as in np.hstack([x, y])
            return NotImplemented
        return self.note(function, *arguments, **options)

    def __bool__(self) -> bool:
        return self.run.choose(self)

    def __float__(self) -> float:
        if self.is_truth:
            return float(bool(self))
        self.run.complete = False
        return math.nan

    def __int__(self) -> int:
        return int(float(self))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Go into an array of objects, as in ``np.linalg.norm([x, y])``."""
        if self.is_truth:
            return np.array(bool(self), dtype)
        self.run.numbers_only = True
        holder = np.empty((), object)
        holder[()] = self
        return holder

    def __getattr__(self, name: str) -> Any:
        """On an array of objects, ``np.sqrt`` and the like call a method of the same name."""
        if not isinstance(ufunc := vars(np).get(name), np.ufunc):
            raise AttributeError(name)
        return partial(ufunc, self)

    def __round__(self, digits: int = 0) -> "Symbol":
        return self.note(np.round, self, digits)

    def astype(self, dtype: Any) -> "Symbol":
        return self.apply(np.asarray, self, dtype)
