"""Evaluate and show a line without losing digits to a distant origin."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from condexp._arguments import Floats, Names, Points, all_finite, representable
from condexp._numerics.arithmetic import EPS
from condexp._numerics.schur import Relations


@dataclass(frozen=True)
class Line:
    """The map x -> intercept + coef x, with a central point on it and the spreads about that."""

    intercept: Floats  # (q,)
    coef: Floats  # (q, p)
    x_centre: Floats
    y_centre: Floats
    x_spread: Floats
    y_spread: Floats
    relations: Relations | None = None

    def near_origin(self, x: Floats) -> tuple[Floats, Floats]:
        """Return the intercept and `x`, both measured from the centre if the origin is far away.

        There the two terms of intercept + coef x would be large, and cancel each other's digits.
        """
        return (self.y_centre, x - self.x_centre) if self._far else (self.intercept, x)

    @cached_property
    def _far(self) -> bool:
        offset = np.abs(self.coef) @ np.abs(self.x_centre)
        return bool((offset > 100 * (self.y_spread + np.abs(self.y_centre))).any())

    def checked(self, mean: Floats, x: Points, names: Names) -> Floats:
        """Return the line's heights at `x`, unless they overflowed or `x` cannot occur."""
        if not all_finite(mean):  # usually fewer numbers to look at than x has
            representable(mean[~np.isnan(x.finite().values).any(axis=1)], "the prediction")
        if self.relations:
            self.relations.refuse_impossible(x, self.x_centre, names)
        return mean

    def for_display(self) -> Floats:
        """Return intercepts and coefficients side by side, with round-off replaced by zero."""
        terms = np.abs(self.y_centre) + np.abs(self.coef) @ np.abs(self.x_centre)
        faint = 1e-13 * self.y_spread
        coef = np.where(np.abs(self.coef) * self.x_spread < faint[:, None], 0.0, self.coef)
        intercept = np.where(np.abs(self.intercept) < faint + 8 * EPS * terms, 0.0, self.intercept)
        return np.column_stack([intercept, coef])


def times_transpose(x: Floats, b: Floats) -> Floats:
    """Return ``x @ b.T``, stored by columns so that adding an intercept to each is quick."""
    return (b * x.T if x.shape[1] == 1 else b @ x.T).T
