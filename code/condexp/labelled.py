"""Results that keep their labels, such as the laws that a ``JointTable`` answers with."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp import _arguments as check
from condexp._display import ShownAsTable, Table


class LabelledValues(ShownAsTable, Mapping[Hashable, Any]):
    """A read-only dictionary from the values of a variable to numbers, shown as a table.

    ``np.array(values, dtype=float)`` gives the numbers alone, in order.

    Examples
    --------
    >>> means = LabelledValues({1: 3.5, 2: 4.0}, variable="x", quantity="E[Y | X = x]")
    >>> means
    x               1  2
    E[Y | X = x]  3.5  4
    >>> means[2]
    4.0
    """

    def __init__(self, values: Mapping[Hashable, Any], variable: str, quantity: str) -> None:
        self._values, self._variable, self._quantity = dict(values), variable, quantity

    def __getitem__(self, label: Hashable) -> Any:
        return self._values[label]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(list(self.values()), dtype=dtype)

    def _table(self) -> Table:
        return Table("", [self._quantity], list(self), [list(self.values())], corner=self._variable)


class Law(LabelledValues):
    """The law of one discrete variable: a probability for each of its values.

    Examples
    --------
    >>> coin = Law({0: 0.5, 1: 0.5}, variable="y", quantity="P(Y = y)")
    >>> coin.mean(), coin.variance()
    (0.5, 0.25)
    """

    def expect(self, of: Callable[[Any], Any]) -> Any:
        r"""Return :math:`\sum_v g(v)\,p(v)` for ``g = of``, over values that can occur."""
        check.function(of, "of", "lambda y: y**2")
        return sum(p * check.exact(of(value), "of") for value, p in self.items() if p)

    def mean(self) -> Any:
        r"""Return :math:`\mu = \sum_v v\,p(v)`."""
        return self.expect(lambda v: check.exact(v, self._variable))

    def variance(self) -> Any:
        r"""Return :math:`\sum_v (v - \mu)^2\,p(v)`."""
        mean = self.mean()
        return self.expect(lambda v: (check.exact(v, self._variable) - mean) ** 2)


def labelled_like(result: NDArray[Any], *arguments: Any) -> Any:
    """Return one number as a float, and several with the labels of a Series that they came from."""
    for argument in arguments:
        if check.is_series(argument) and argument.shape == result.shape:
            return type(argument)(result, index=argument.index)
    return result if result.ndim else float(result)
