"""A pair of discrete random variables, given by a table."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import product
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from condexp import _arguments as check
from condexp._arguments import Function
from condexp._display import ShownAsTable, Table
from condexp._joint import cells
from condexp.labelled import LabelledValues, Law, labelled_like


class JointTable(ShownAsTable):
    r"""The law of a pair (X, Y) that takes finitely many values.

    .. math:: p_X(x) = \sum_y p(x, y), \qquad p(y \mid x) = \frac{p(x, y)}{p_X(x)}.

    Parameters
    ----------
    weights : array_like or DataFrame
        A row for each value of X and a column for each value of Y. The weights are divided by
        their total, so counts will do. Integers and ``Fraction`` objects give exact answers.
    x, y : sequence
        The values of X and of Y. Those of X may be any labels, such as names. A DataFrame, such as
        ``pd.crosstab`` makes, brings its own.

    Examples
    --------
    >>> table = JointTable([[3, 1], [1, 3]], x=["dry", "wet"], y=[0, 10])
    >>> table
    P(X = x, Y = y)
    x \ y    0   10
    dry    3/8  1/8
    wet    1/8  3/8
    >>> table.conditional_mean("wet")
    Fraction(15, 2)
    """

    def __init__(
        self, weights: Any, x: Iterable[Hashable] | None = None, y: Iterable[Hashable] | None = None
    ) -> None:
        self._probabilities, self._x, self._y = cells.table(weights, x, y)
        self._rows = dict(zip(self._x, self._probabilities.tolist(), strict=True))

    @classmethod
    def from_function(cls, weight: Function, x: Iterable[Hashable], y: Iterable[Hashable]) -> Self:
        """Make the table whose weights are ``weight(x, y)``.

        Examples
        --------
        >>> JointTable.from_function(lambda x, y: x + y, x=[1, 2], y=[1, 2]).marginal_x()
        x            1     2
        P(X = x)  5/12  7/12
        """
        check.function(weight, "weight", "lambda x, y: x + y")
        x, y = cells.labels(x, "x"), cells.labels(y, "y")
        return cls([[weight(row, column) for column in y] for row in x], x, y)

    @classmethod
    def from_outcomes(cls, pairs: Iterable[tuple[Any, Any]]) -> Self:
        """Make the table of equally likely outcomes (x, y), with the values in increasing order.

        Examples
        --------
        >>> die = range(1, 7)
        >>> dice = JointTable.from_outcomes((a, max(a, b)) for a in die for b in die)
        >>> dice.conditional_mean()
        x               1     2  3    4     5  6
        E[Y | X = x]  7/2  11/3  4  9/2  31/6  6
        """
        if check.is_frame(pairs):
            pairs = cast(Any, pairs).itertuples(index=False)
        try:
            counts = Counter((x, y) for x, y in pairs)
            xs, ys = sorted({x for x, _ in counts}), sorted({y for _, y in counts})
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"pairs must be pairs (x, y) of values that can be sorted, such as zip(x, y), "
                f"with none missing ({error})"
            ) from error
        return cls.from_function(lambda x, y: counts[x, y], xs, ys)

    @property
    def x(self) -> tuple[Hashable, ...]:
        """The values of X, one for each row."""
        return self._x

    @property
    def y(self) -> tuple[Hashable, ...]:
        """The values of Y, one for each column."""
        return self._y

    @property
    def probabilities(self) -> NDArray[Any]:
        """The read-only array of p(x, y), which holds fractions if the table is exact."""
        return self._probabilities

    def marginal_x(self) -> Law:
        r"""Return the law of X: :math:`p_X(x) = \sum_y p(x, y)`."""
        return Law({x: sum(row) for x, row in self._rows.items()}, "x", "P(X = x)")

    def marginal_y(self) -> Law:
        r"""Return the law of Y: :math:`p_Y(y) = \sum_x p(x, y)`."""
        totals = self._probabilities.sum(axis=0).tolist()
        return Law(dict(zip(self._y, totals, strict=True)), "y", "P(Y = y)")

    def conditional(self, x: Hashable) -> Law:
        r"""Return the law of Y given X = x: :math:`p(y \mid x) = p(x, y) / p_X(x)`.

        Examples
        --------
        >>> JointTable([[3, 1], [1, 3]], x=[0, 1], y=[0, 10]).conditional(1)
        y                   0   10
        P(Y = y | X = 1)  1/4  3/4
        """
        row = self._rows[x] if self._has(x) else []
        if not (total := sum(row)):
            fault = "has probability zero" if row else "is not a value of X"
            raise ValueError(f"x = {x!r} {fault}; choose {check.listing(self._possible_x())}")
        law = {y: p / total for y, p in zip(self._y, row, strict=True)}
        return Law(law, "y", f"P(Y = y | X = {x})")

    def conditional_mean(self, x: Any = None, of: Function | None = None) -> Any:
        r"""Return :math:`m(x) = \sum_y y\,p(y \mid x)`.

        Parameters
        ----------
        x : optional
            One value of X gives a number, and a list or array of them gives an array of floats.
            If it is left out, the result is labelled by every x that can occur.
        of : callable, optional
            A function ``of(x, y)`` whose conditional mean is wanted in place of Y's.

        Examples
        --------
        >>> table = JointTable([[3, 1], [1, 3]], x=[0, 1], y=[0, 10])
        >>> table.conditional_mean([1, 1, 0])
        array([7.5, 7.5, 2.5])
        >>> print(table.conditional_mean(1, of=lambda x, y: y**2))
        75
        """
        if of is None:
            return self._at(x, "E[Y | X = x]", lambda x: self.conditional(x).mean())
        check.function(of, "of", "lambda x, y: y**2")
        quantity = "E[g(X, Y) | X = x]"
        return self._at(x, quantity, lambda x: self.conditional(x).expect(lambda y: of(x, y)))

    def conditional_variance(self, x: Any = None) -> Any:
        r"""Return :math:`\sum_y (y - m(x))^2\,p(y \mid x)`, with ``x`` as for the mean.

        Examples
        --------
        >>> print(JointTable([[3, 1], [1, 3]], x=[0, 1], y=[0, 10]).conditional_variance(0))
        75/4
        """
        return self._at(x, "Var(Y | X = x)", lambda x: self.conditional(x).variance())

    def expect(self, of: Function) -> Any:
        r"""Return :math:`\sum_{x, y} g(x, y)\,p(x, y)` for ``g = of``, over pairs that can occur.

        Examples
        --------
        >>> print(JointTable([[3, 1], [1, 3]], x=[0, 1], y=[0, 10]).expect(lambda x, y: x * y))
        15/4
        """
        check.function(of, "of", "lambda x, y: x * y")
        pairs = zip(product(self._x, self._y), self._probabilities.ravel().tolist(), strict=True)
        return sum(p * check.exact(of(x, y), "of") for (x, y), p in pairs if p)

    def probability(self, event: Function) -> Any:
        r"""Return :math:`P(A) = \sum_{(x, y) \in A} p(x, y)`, where A is ``event(x, y)``.

        Examples
        --------
        >>> dice = JointTable.from_function(lambda x, y: 1, x=range(1, 7), y=range(1, 7))
        >>> print(dice.probability(lambda x, y: x + y >= 10))
        1/6
        """
        return self.expect(cells.indicator(event))

    def given(self, event: Function) -> Self:
        r"""Return the table :math:`p(x, y)\,1_A / P(A)`, where A is ``event(x, y)``.

        Examples
        --------
        >>> dice = JointTable.from_function(lambda x, y: 1, x=range(1, 7), y=range(1, 7))
        >>> print(dice.given(lambda x, y: x + y >= 10).expect(lambda x, y: x))
        16/3
        """
        in_event = cells.indicator(event)
        weights = [
            [p and p * in_event(x, y) for y, p in zip(self._y, row, strict=True)]
            for x, row in self._rows.items()
        ]
        if not any(map(any, weights)):
            raise ValueError("event has probability zero, so there is no law given it")
        return type(self)(weights, self._x, self._y)

    def swap(self) -> Self:
        """Return the table of (Y, X), whose conditional laws are those of X given Y: Bayes' rule.

        In every method of the result, ``x`` stands for what was Y, and ``y`` for what was X.

        Examples
        --------
        >>> JointTable([[3, 1], [1, 3]], x=["dry", "wet"], y=[0, 10]).swap().conditional(10)
        y                  dry  wet
        P(Y = y | X = 10)  1/4  3/4
        """
        return type(self)(self._probabilities.T, self._y, self._x)

    def _has(self, x: Any) -> bool:
        try:
            return x in self._rows
        except TypeError:
            return False

    def _possible_x(self) -> list[Hashable]:
        return [x for x, row in self._rows.items() if any(row)]

    def _at(self, x: Any, quantity: str, function: Callable[[Hashable], Any]) -> Any:
        """Evaluate a function at one value of X, at several, or at all that can occur."""
        if x is None:
            return LabelledValues({x: function(x) for x in self._possible_x()}, "x", quantity)
        if self._has(x) or isinstance(x, str) or not np.iterable(x):
            return function(x.item() if isinstance(x, np.ndarray | np.number) else x)
        values = x.tolist() if hasattr(x, "tolist") else list(x)
        unknown = [value for value in values if not self._has(value)]
        results = {value: float(function(value)) for value in unknown[:1] or set(values)}
        return labelled_like(np.array([results[value] for value in values]), x)

    def _table(self) -> Table:
        return Table("P(X = x, Y = y)", self._x, self._y, self._probabilities, corner="x \\ y")
