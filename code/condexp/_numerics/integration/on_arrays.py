"""Evaluation of a user's function on arrays, whether or not it was written for them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from condexp import _arguments as check
from condexp._arguments import Floats
from condexp._numerics.integration.refusals import ConditioningError
from condexp._numerics.integration.tracing import Formula

_SPOT_CHECKS = 12
_DOMAIN_ERRORS = ("math domain error", "expected a ")  # math's wording changed in Python 3.14


class OnArrays:
    """A function of numbers, made to take arrays and broadcast them.

    One that uses ``if`` or ``math`` is replaced by its ``formula`` if the two agree, and is
    otherwise called a point at a time, with an ``int`` for each argument listed in ``integers``.
    """

    def __init__(
        self, function: Any, name: str, example: str, formula: Formula, integers: Sequence[int] = ()
    ) -> None:
        check.function(function, name, example)
        # np.vectorize would cut 0.5 down to 0 if its first result were an int.
        self._function = function.pyfunc if isinstance(function, np.vectorize) else function
        self._name, self._example, self._integers = name, example, integers
        self._on_arrays = [] if formula.numbers_only and formula.complete else [self._function]
        self._read = self._checked = formula.complete
        if stand_in := formula.on_arrays:  # it takes x and y, though a limit takes only x
            self._on_arrays.append(lambda *columns: stand_in(columns[0], columns[-1]))

    @np.errstate(all="ignore")
    def __call__(self, *arguments: Floats) -> Floats:
        shape = np.broadcast(*arguments).shape
        while self._on_arrays and 0 not in shape:
            if (result := self._at_once(arguments, shape)) is not None:
                return result.reshape(shape)
            self._on_arrays, self._checked = self._on_arrays[1:], False
        return self._pointwise(np.broadcast_arrays(*arguments)).reshape(shape)

    def leaves_range(self, *point: float) -> bool:
        """Tell whether some step of the function overflows or underflows at this point."""
        takes_arrays = self._function in self._on_arrays
        arguments = [np.full(2, value) if takes_arrays else np.float64(value) for value in point]
        try:
            with np.errstate(over="raise", under="raise", divide="ignore", invalid="ignore"):
                self._function(*arguments)
        except (ArithmeticError, ValueError) as error:
            return isinstance(error, FloatingPointError | OverflowError)
        return False

    def _at_once(self, arguments: Sequence[Floats], shape: tuple[int, ...]) -> Floats | None:
        """Call the function on flat copies, or return None if it is not made for that."""
        size = math.prod(shape)
        # A lone point is doubled, because `math` would half accept an array of one number.
        full = shape if size > 1 else (*shape, 2)
        columns = [np.full(full, argument, float).ravel() for argument in arguments]
        try:
            answer = np.asarray(self._on_arrays[0](*columns))
            result = answer.astype(float, casting="same_kind", copy=False)
            if result.shape != columns[0].shape:
                result = np.broadcast_to(result, columns[0].shape)
        except ConditioningError:  # which it would only say again, a point at a time
            raise
        except (TypeError, ValueError, IndexError):
            return None
        if answer.ndim == 0 and not self._read:  # It has mixed its points together.
            return None
        agrees = self._checked or self._agrees(np.broadcast_arrays(*arguments), result[:size])
        self._checked |= size > _SPOT_CHECKS
        return result[:size] if agrees else None

    def _agrees(self, arrays: Sequence[Floats], result: Floats) -> bool:
        """Catch a function that mixes its points together, as ``np.max([x, y])`` does."""
        spots = np.linspace(0, len(result) - 1, min(len(result), _SPOT_CHECKS)).astype(int)
        try:
            singly = self._pointwise([array.flat[spots] for array in arrays])
        except (TypeError, ValueError, AttributeError, IndexError):
            return True  # it takes arrays only
        if np.isin(singly, (-1, -2)).any() and np.isin(result, (0, 1)).all():
            return True  # ~ means "not" only on arrays
        return not np.any(np.abs(result[spots] - singly) > 1e-9 * np.abs(singly) + 1e-300)

    def _pointwise(self, arrays: Sequence[Floats]) -> Floats:
        columns = [array.ravel().tolist() for array in arrays]
        for i in self._integers:
            columns[i] = [int(v) if v % 1 == 0 and abs(v) < 1e4 else v for v in columns[i]]
        return np.array(list(map(self._at_point, *columns)), dtype=float)

    def _at_point(self, *point: float) -> float:
        try:
            value = self._function(*point)
        except (ArithmeticError, ValueError) as error:
            if isinstance(error, ValueError) and not str(error).startswith(_DOMAIN_ERRORS):
                raise
            return np.nan  # numpy's answer, where Python's arithmetic raises
        try:
            return np.nan if isinstance(value, complex) else float(value)
        except (TypeError, ValueError):
            raise ValueError(
                f"{self._name} must return one real number, as {self._example} does, "
                f"but it gave {value!r:.40}"
            ) from None
