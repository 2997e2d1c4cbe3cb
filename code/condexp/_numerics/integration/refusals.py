"""A refusal to condition, and a way round it for integrals that look everywhere."""

from collections.abc import Callable
from typing import Any

import numpy as np

from condexp._arguments import Floats


class ConditioningError(ValueError):
    """The integrals over the slices at some ``points`` cannot be found."""

    def __init__(self, message: str, points: Any = ()) -> None:
        super().__init__(message)
        self.points = points


class Patched:
    """A function that calls for conditional means, with a ``patch`` wherever they are refused."""

    def __init__(self, function: Callable[..., Any], patch: float) -> None:
        self._function, self._patch = function, patch
        self.largest = 0.0
        self.refusal: ConditioningError | None = None

    def __call__(self, *arguments: Floats) -> Floats:
        points = np.array(np.broadcast_arrays(*arguments))
        values, asked = np.full(points.shape[1:], self._patch), np.ones(points.shape[1:], bool)
        while asked.any():
            try:
                values[asked] = self._function(*points[:, asked])
                break
            except ConditioningError as refusal:
                self.refusal, refused = refusal, np.isin(points, refusal.points).any(axis=0)
                if not (asked & refused).any():
                    raise
                asked &= ~refused
        self.largest = np.fmax.reduce(np.abs(values), None, initial=self.largest)
        return values
