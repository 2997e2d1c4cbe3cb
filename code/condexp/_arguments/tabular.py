"""Read data as columns without copying them, and pair their rows by label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp._arguments.arrays import numeric
from condexp._arguments.basics import Floats, Names, column_of, is_frame, is_series, listing
from condexp._arguments.naming import names


@dataclass(frozen=True)
class Columns:
    """The columns of one argument, still in the user's own arrays."""

    argument: str
    parts: list[NDArray[Any]]  # two-dimensional; side by side they make the table
    names: Names | None
    index: Any  # the rows' pandas labels, or None
    flat: bool = False  # it was one column with no second axis
    own_indexes: Sequence[Any] = ()  # of a dictionary's columns, before they were aligned

    def __len__(self) -> int:
        return len(self.parts[0])

    @property
    def width(self) -> int:
        return sum(part.shape[1] for part in self.parts)

    @property
    def axes(self) -> tuple[Any, ...]:
        return (self.index,) if self.flat and self.names is None else (self.index, self.names)

    def array(self) -> Floats:
        if len(self.parts) == 1:
            return self.parts[0].astype(float, copy=False)
        return np.concatenate([part.T for part in self.parts], dtype=float).T


def columns(value: Any, argument: str) -> Columns:
    """Read a list, array, Series, DataFrame or dictionary of columns."""
    if is_frame(value) or isinstance(value, Mapping):
        labels = names(value.keys(), argument)
        if not labels:
            raise ValueError(f"{argument} has no columns; give at least one")
        if is_frame(value):
            return Columns(argument, _frame_parts(value, argument), labels, value.index)
        each = [columns(value[name], column_of(argument, name)) for name in labels]
        if wide := [column.argument for column in each if column.width != 1]:
            raise ValueError(f"{wide[0]} must be one column of numbers")
        parts, own = [column.parts[0] for column in aligned(each)], [one.index for one in each]
        return Columns(argument, parts, labels, first_index(each), own_indexes=own)
    array = _measurements(value, argument)
    if array.ndim not in (1, 2) or 0 in array.shape[1:]:
        raise ValueError(
            f"{argument} has shape {array.shape}; it must be a list of numbers, "
            "or a table with a row for each point and at least one column"
        )
    index, name = (value.index, value.name) if is_series(value) else (None, None)
    parts = [array[:, None] if array.ndim == 1 else array]
    return Columns(argument, parts, None if name is None else (name,), index, array.ndim == 1)


def _frame_parts(frame: Any, argument: str) -> list[NDArray[Any]]:
    """Take a small plain frame whole, which is quick; a large one by columns, which copies none."""
    if frame.size < 100_000 and set(frame.dtypes.tolist()) <= {np.dtype(float), np.dtype(int)}:
        whole = frame.to_numpy()
        if not _beyond_exact_integers(whole):
            return [whole]
    return [_measurements(part, column_of(argument, name))[:, None] for name, part in frame.items()]


def _measurements(value: Any, argument: str) -> NDArray[Any]:
    """Read columns of data, and refuse integers whose differences float64 would blur.

    Rounding does no harm to a column whose values differ in their leading digits. Time stamps in
    nanoseconds do not: all that they have to say may be in the digits that would be lost.
    """
    array = numeric(value, argument)
    floats = getattr(getattr(value, "dtype", None), "kind", None) == "f"
    if floats or array.ndim not in (1, 2) or not _beyond_exact_integers(array):
        return array
    cells = np.asarray(value.astype(object) if is_series(value) else value, dtype=object)
    for column, given in zip(np.atleast_2d(array.T), np.atleast_2d(cells.T), strict=True):
        size = np.abs(column[present := np.isfinite(column)].astype(float))
        alike = _beyond_exact_integers(size) and size.min() >= size.max() / 2
        for cell in given[present] if alike else ():
            if isinstance(cell, int | np.integer) and int(cell) != float(cell):
                raise ValueError(
                    f"{argument} has integers too long for float64, such as {cell}, and rounding "
                    "would change their differences; subtract an origin first, as in t - t.min()"
                )
    return array


def _beyond_exact_integers(array: NDArray[Any]) -> bool:
    low, high = np.fmin.reduce(array, None, initial=0), np.fmax.reduce(array, None, initial=0)
    return max(-float(low), float(high)) >= 2**53


def first_index(tables: Sequence[Columns]) -> Any:
    return next((table.index for table in tables if table.index is not None), None)


def aligned(tables: Sequence[Columns]) -> list[Columns]:
    """Put labelled rows in the order of the first labelled table."""
    first = next((table for table in tables if table.index is not None), tables[0])
    result = []
    for table in tables:
        both = f"{first.argument} and {table.argument}"
        if table.index is not None and not table.index.equals(first.index):
            ours, theirs = first.index.to_flat_index(), table.index.to_flat_index()
            if len(odd := ours.symmetric_difference(theirs, sort=False)):
                raise ValueError(
                    f"{both} have different row labels: only one of them has {listing(odd)}. "
                    "Take both from the same rows, or use .to_numpy() to pair them by position"
                )
            if not (first.index.is_unique and table.index.is_unique):
                raise ValueError(
                    f"{both} have repeated row labels in different orders, so their rows cannot "
                    "be paired; make the labels unique, or use .to_numpy() to pair them by position"
                )
            order = theirs.get_indexer_for(ours)
            table = replace(table, parts=[part[order] for part in table.parts], index=first.index)
        if len(table) != len(first):
            raise ValueError(
                f"{both} have different lengths, {len(first)} and {len(table)} rows; "
                "each needs one row for each point"
            )
        result.append(table)
    own = [index for table in tables for index in table.own_indexes or [table.index]]
    labelled = [index for index in own if index is not None]
    if len(labelled) < len(own) and not all(index.equals(first.index) for index in labelled):
        raise ValueError(
            f"{' and '.join(table.argument for table in tables)} have rows in different orders, so "
            "a column without labels cannot be paired with them; put them all in one DataFrame"
        )
    return result
