"""Convert and check what users pass to a ``JointTable``: weights, labels and events."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp import _arguments as check
from condexp._arguments import Names


def table(weights: Any, x: Any, y: Any) -> tuple[NDArray[Any], Names, Names]:
    """Return the read-only probabilities, and the values of X and of Y."""
    if check.is_frame(weights):
        weights, x, y = _from_frame(weights, x, y)
    if x is None or y is None:
        raise ValueError("x and y are needed: pass the values of X (rows) and of Y (columns)")
    x, y = labels(x, "x"), labels(y, "y")
    _refuse_near_twins(x)
    probabilities = _normalised(weights, x, y)
    _refuse_margins(probabilities, x, y)
    return check.read_only(probabilities), x, y


def indicator(event: Any) -> Callable[[Any, Any], int]:
    check.function(event, "event", "lambda x, y: x + y >= 10")

    def one_or_zero(x: Any, y: Any) -> int:
        if type(holds := event(x, y)) is not bool and (np.ndim(holds) or holds not in (0, 1)):
            raise ValueError(f"event must be true or false, but event({x!r}, {y!r}) is {holds!r}")
        return int(holds)

    return one_or_zero


def labels(values: Any, argument: str) -> Names:
    # Python's own numbers replace numpy's, whose integers overflow.
    given = check.names(values, argument)
    plain = tuple(v.item() if isinstance(v, np.integer | np.floating) else v for v in given)
    if not plain:
        raise ValueError(f"{argument} is empty; give at least one value")
    if any(not isinstance(v, str) and str(v) in ("None", "nan", "<NA>", "NaT") for v in plain):
        raise ValueError(f"{argument} has a missing value; leave out incomplete outcomes")
    return plain


def _refuse_near_twins(x: Names) -> None:
    """Round-off, as in 0.1 + 0.2, would split one value of X and its conditional law in two."""
    for a, b in pairwise(sorted(value for value in x if isinstance(value, float))):
        if math.isclose(a, b, rel_tol=1e-15):
            raise ValueError(
                f"x has both {a!r} and {b!r}, which differ only by round-off; "
                "round the values, or use fractions"
            )


def _refuse_margins(table: NDArray[Any], x: Names, y: Names) -> None:
    """A last row or column of totals would count every outcome twice."""
    for rows, names, argument in ((table, x, "x"), (table.T, y, "y")):
        named = str(names[-1]).casefold() in ("all", "total", "sum")
        if named and np.allclose((2 * rows[-1] - rows.sum(axis=0)).astype(float), 0):
            raise ValueError(
                f"{argument} ends with {names[-1]!r}, which holds the totals of the others; "
                "leave out the margins"
            )


def _from_frame(frame: Any, x: Any, y: Any) -> tuple[Any, Any, Any]:
    """Take a frame's labels, or put its rows and columns in the order of those given."""
    weights, found = frame.astype(object).to_numpy(), []
    for axis, (given, argument) in enumerate([(x, "x"), (y, "y")]):
        own = labels(frame.axes[axis], argument)
        found.append(wanted := own if given is None else labels(given, argument))
        if set(wanted) == set(own):
            weights = weights.take(frame.axes[axis].get_indexer(list(wanted)), axis)
        elif own != tuple(range(len(own))):
            raise ValueError(
                f"{argument} differs from the labels of weights, {check.listing(own)}; "
                f"leave {argument} out, or pass weights.to_numpy() to pair them by position"
            )
    return weights, found[0], found[1]


def _normalised(weights: Any, x: Names, y: Names) -> NDArray[Any]:
    """Divide the weights by their total: exactly, unless one of them is a float."""
    if isinstance(weights, np.ndarray) and weights.dtype != object:
        check.numbers(weights, "weights")  # masks and dates would not survive the next line
    cells = np.asarray(weights, dtype=object)
    if cells.shape != (len(x), len(y)):
        raise ValueError(
            f"weights has shape {cells.shape}, but needs {(len(x), len(y))}: "
            "a row for each value of x, and in every row a column for each value of y"
        )
    numbers = [check.exact(cell, "weights") for cell in cells.flat]
    if (lowest := min(numbers)) < 0:
        i, j = divmod(numbers.index(lowest), len(y))
        raise ValueError(f"weights is {lowest} at x = {x[i]!r}, y = {y[j]!r}; none may be negative")
    if not (highest := max(numbers)):
        raise ValueError("weights are all zero; at least one must be positive")
    if any(isinstance(number, float) for number in numbers):
        scaled = np.array(numbers, dtype=float).reshape(cells.shape) / float(highest)
        return scaled / scaled.sum()
    total = Fraction(sum(numbers))
    return np.array([number / total for number in numbers]).reshape(cells.shape)
