"""Find the complete rows of the data that a model is fitted to."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from condexp._arguments.arrays import all_finite, numbers, refuse_infinite
from condexp._arguments.basics import Floats, listing, place
from condexp._arguments.scalars import count
from condexp._arguments.tabular import Columns, aligned, columns, first_index

MOST_BINS = 10_000_000
MOST_COLUMNS = 10_000  # their covariance matrix takes 800 MB


@dataclass(frozen=True)
class Sample:
    """Tables whose rows are paired, and which of those rows are complete."""

    tables: list[Columns]
    complete: NDArray[np.bool_] | None  # None when all are
    n: int
    dropped: int
    weights: Floats | None = None

    def parts(self) -> list[NDArray[Any]]:
        return [part for table in self.tables for part in table.parts]

    def rows(self, array: NDArray[Any]) -> NDArray[Any]:
        """Return the complete rows of an array that has them all."""
        return array if self.complete is None else array[self.complete]

    def arrays(self) -> list[Floats]:
        """Return each table's complete rows."""
        return [self.rows(table.array()) for table in self.tables]

    def copy(self) -> "Sample":
        """Return the same data, safe from later changes to the user's arrays."""
        tables = [replace(t, parts=[part.copy("F") for part in t.parts]) for t in self.tables]
        weights = None if self.weights is None else self.weights.copy()
        return replace(self, tables=tables, weights=weights)

    def refuse_gaps(self) -> None:
        for table in self.tables:
            _gaps(table, "raise" if self.complete is None else "drop")

    def row_label(self, row: int) -> str:
        """Name the complete row with this number as the user knows it."""
        index = first_index(self.tables)
        return listing([self.rows(np.arange(len(self.tables[0])) if index is None else index)[row]])


def sample(missing: str, *, look: bool = True, **arguments: Any) -> Sample:
    """Pair the rows of the arguments, by label where they have labels, and find the gaps.

    A caller that is about to read every value anyway can save a pass over the data with
    ``look=False``. It must then call `Sample.refuse_gaps` if it meets a value that is not finite.
    """
    if not isinstance(missing, str) or missing not in ("raise", "drop"):
        raise ValueError(f'missing must be "raise" or "drop", not {missing!r}')
    tables = aligned([columns(value, argument) for argument, value in arguments.items()])
    if (rows := len(tables[0])) == 0:
        raise ValueError(f"{tables[0].argument} is empty; give some rows of data")
    if (widest := max(tables, key=lambda table: table.width)).width > MOST_COLUMNS:
        raise sideways(widest, f"at most {MOST_COLUMNS:,} columns can be fitted")
    searched = tables if look or missing == "drop" else []
    gaps = [gap for table in searched if (gap := _gaps(table, missing)) is not None]
    complete = ~np.logical_or.reduce(gaps) if gaps else None
    n = rows if complete is None else int(np.count_nonzero(complete))
    if n == 0:
        raise ValueError(f"every row of {' or '.join(arguments)} has a missing value; none is left")
    return Sample(tables, complete, n, rows - n)


def sideways(table: Columns, remark: str) -> ValueError:
    """Return the error for a table that seems to have a row for each variable."""
    return ValueError(
        f"{table.argument} has {len(table):,} rows and {table.width:,} columns, but rows are "
        f"points and columns are variables; transpose it, or use np.column_stack ({remark})"
    )


def _gaps(table: Columns, missing: str) -> NDArray[np.bool_] | None:
    """Mark the rows with a missing value. Infinities are never dropped: they are not gaps."""
    if not (parts := [part for part in table.parts if not all_finite(part)]):
        return None
    if any(np.isinf(part).any() for part in parts):
        refuse_infinite(table.array(), table.argument, table)
    if missing == "raise":
        raise ValueError(
            f"{table.argument} has a missing value{place(np.isnan(table.array()), table)}; "
            'pass missing="drop" to leave out incomplete rows'
        )
    return reduce(np.logical_or, (np.isnan(column) for part in parts for column in part.T))


class Pairs(NamedTuple):
    """The complete rows of one response and one predictor, as flat float64 arrays."""

    y: Floats
    x: Floats
    y_name: Hashable
    x_name: Hashable
    dropped: int
    x_type: type  # which tells how coarsely x was rounded


def pairs(y: Any, on: Any, missing: str) -> Pairs:
    """Read the arguments of a function of the form ``f(y, on=x, missing=...)`` with one x."""
    data = sample(missing, on=on, y=y)
    for table in data.tables:
        if table.width != 1:
            raise ValueError(f"{table.argument} has {table.width} columns; pass exactly one")
    (x_name,), (y_name,) = data.tables[0].names or ("x",), data.tables[1].names or ("y",)
    x, y = data.arrays()
    return Pairs(y[:, 0], x[:, 0], y_name, x_name, data.dropped, data.parts()[0].dtype.type)


def bin_edges(bins: Any, x: Floats) -> Floats:
    """Return the edges that were given, or those of so many equal bins over the range of x."""
    if np.iterable(bins):
        edges = numbers(bins, "bins").copy()
        if edges.ndim != 1 or len(edges) < 2 or not np.all(edges[:-1] < edges[1:]):
            raise ValueError("bins must be a number of bins, or two or more increasing edges")
        return edges
    if (bins := count(bins, "bins")) > MOST_BINS:
        raise ValueError(f"bins is {bins:,}; use at most {MOST_BINS:,}")
    edges = np.linspace(x.min(), x.max(), bins + 1)
    if not np.all(edges[:-1] < edges[1:]):
        raise ValueError(
            f"on is constant at {x[0]:g}, or nearly, so it has no range to divide; "
            "pass edges, as in bins=[0, 1, 2]"
        )
    return edges
