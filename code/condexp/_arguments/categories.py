"""Turn columns of text or categories into named indicators, in a fit and at new points."""

import re
import sys
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp._arguments.basics import Names, column_of, is_frame, is_series, listing
from condexp._arguments.evaluation import Points, by_name, points
from condexp._arguments.naming import names

MOST_CATEGORIES = 1000
# Amounts and dates that were read as text. An indicator for each is never what was meant.
_AMOUNT = re.compile(r"[\s$€£+\-−]*[.,]?\d[\d.,' ]*(e[+-]?\d+)?[\s%€]*|\d+([-/])\d+\2\d+.*", re.I)


@dataclass(frozen=True)
class Coding:
    """The variables that a user names, and the predictors that they become.

    `levels` has the categories of some variables, by position. The first category is the baseline
    and has no indicator, except in the variable `in_full`, which stands in for an intercept.
    """

    variables: Names
    levels: dict[int, Names] = field(default_factory=dict)
    in_full: int | None = None

    def predictors(self) -> Names:
        if not self.levels:
            return self.variables
        each = (self._names(j)[self._first(j) :] for j in range(len(self.variables)))
        return names([name for group in each for name in group], "on")

    def baselines(self) -> list[Hashable]:
        return [self._names(j)[0] for j in self.levels if self._first(j)]

    def expand(self, columns: Iterable[NDArray[Any]]) -> list[NDArray[Any]]:
        """Replace each column of category numbers, of shape (n, 1), by its indicators."""
        return [
            column == np.arange(self._first(j), len(self.levels[j])) if j in self.levels else column
            for j, column in enumerate(columns)
        ]

    def points(self, value: Any, argument: str) -> Points:
        """Read points as `points` does, with a category wherever the fit had one."""
        if not self.levels:
            return points(value, argument, self.variables)
        columns = by_name(value, argument, self.variables) or self._in_order(value, argument)
        for j, levels in self.levels.items():
            name = self.variables[j]
            codes, found = _distinct(columns[name], column_of(argument, name))
            if unknown := [one for one in found if not _is_missing(one) and one not in levels]:
                raise ValueError(
                    f"{column_of(argument, name)} has the category {listing(unknown)}, which the "
                    f"fit never saw; choose from {listing(levels, 20)}"
                )
            columns[name] = _numbered(columns[name], codes, found, levels)
        read = points(columns, argument, self.variables)
        values = np.hstack(self.expand(read.values.T[:, :, None]), dtype=float)
        values[np.isnan(read.values).any(axis=1)] = np.nan
        return replace(read, values=values)

    def _in_order(self, value: Any, argument: str) -> dict[Hashable, Any]:
        if len(self.variables) == 1:
            return {self.variables[0]: value}
        cells = np.asarray(value, dtype=object)
        if cells.ndim not in (1, 2) or cells.shape[-1] != len(self.variables):
            raise ValueError(
                f"{argument} has shape {cells.shape}, but a point has a value for each of "
                f"{listing(self.variables)}; pass a dictionary or a DataFrame with these names"
            )
        return dict(zip(self.variables, cells.T, strict=True))

    def _first(self, j: int) -> int:
        return int(j in self.levels and j != self.in_full)

    def _names(self, j: int) -> list[Hashable]:
        name = self.variables[j]
        return [f"{name}={level}" for level in self.levels[j]] if j in self.levels else [name]


def numbered_categories(value: Any, argument: str) -> tuple[Any, dict[int, Names]]:
    """Return `value` with a number for each category, and the categories of each such column."""
    if is_frame(value) and all(dtype.kind != "O" for dtype in value.dtypes.tolist()):
        return value, {}
    if not (is_frame(value) or isinstance(value, Mapping)):
        value, found = _read_column(value, argument)
        return value, {0: found} if found else {}
    columns, levels = {}, {}
    for j, name in enumerate(names(value.keys(), argument)):
        columns[name], found = _read_column(value[name], column_of(argument, name))
        if found:
            levels[j] = found
    return columns, levels


def _read_column(column: Any, argument: str) -> tuple[Any, Names]:
    """Number a column's categories, in their own order or else sorted. Numbers pass through."""
    declared = getattr(getattr(column, "dtype", None), "categories", None)
    if declared is None and not _starts_with_text(column):
        return column, ()
    codes, found = _distinct(column, argument)
    present = [label for label in found if not _is_missing(label)]
    if declared is not None:
        levels = tuple(declared.tolist())
    elif all(isinstance(label, str) for label in present):
        levels = tuple(sorted(present))
        amounts = [label for label in present if _AMOUNT.fullmatch(label)]
        if 2 * len(amounts) > len(present):
            odd = listing(sorted(set(present) - set(amounts)), 3)
            raise ValueError(
                f"{argument} holds text that looks like numbers or dates, {listing(amounts, 3)}"
                f"{odd and f', beside {odd}'}; convert it to numbers, or mark it as categories "
                "with pd.Categorical"
            )
    else:
        return column, ()  # numbers and text together, which are refused as numbers
    if len(present) > MOST_CATEGORIES:
        raise ValueError(
            f"{argument} has {len(present):,} categories, and at most {MOST_CATEGORIES:,} can be "
            "fitted; merge some, or leave the column out if it only names the rows"
        )
    return _numbered(column, codes, found, levels), levels


def _starts_with_text(column: Any) -> bool:
    kind = getattr(getattr(column, "dtype", None), "kind", None)
    if not (isinstance(column, list | tuple) or (kind in ("O", "U", "T") and column.ndim == 1)):
        return False
    return isinstance(next((cell for cell in column if not _is_missing(cell)), None), str)


def _distinct(column: Any, argument: str) -> tuple[NDArray[np.intp], list[Any]]:
    """Return where each cell stands among the column's distinct values, and those values."""
    if hasattr(column, "factorize"):
        codes, found = column.factorize()
        return codes, [*found.tolist(), None]  # pandas gives a missing value the code -1
    if isinstance(column, np.ndarray | np.datetime64) and column.dtype.kind == "M":
        column = column.astype("datetime64[us]")  # nanoseconds would be listed as integers
    cells = np.asarray(column.tolist() if hasattr(column, "tolist") else column, dtype=object)
    seen: dict[Any, int] = {}
    try:
        codes = np.array([seen.setdefault(cell, len(seen)) for cell in cells.flat], dtype=np.intp)
    except TypeError:
        raise ValueError(f"{argument} must be a category, or a list or Series of them") from None
    return codes.reshape(cells.shape), list(seen)


def _numbered(column: Any, codes: NDArray[np.intp], found: list[Any], levels: Names) -> Any:
    place = {level: i for i, level in enumerate(levels)}
    numbers = np.array([place.get(label, np.nan) for label in found], dtype=float)[codes]
    return type(column)(numbers, column.index, name=column.name) if is_series(column) else numbers


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    blanks = None, np.ma.masked, getattr(sys.modules.get("pandas"), "NA", None)
    return any(cell is blank for blank in blanks) or (isinstance(cell, float) and cell != cell)
