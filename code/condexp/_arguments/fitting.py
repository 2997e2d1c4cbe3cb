"""Read the arguments of `least_squares`: responses, predictors of any kind, and weights."""

from dataclasses import replace
from typing import Any

import numpy as np

from condexp._arguments.arrays import numbers
from condexp._arguments.basics import Floats, Names, is_series, listing
from condexp._arguments.categories import Coding, numbered_categories
from condexp._arguments.evaluation import Points
from condexp._arguments.naming import numbered
from condexp._arguments.samples import Sample, sample
from condexp._arguments.tabular import Columns, aligned, columns


def regression(
    y: Any, on: Any, weights: Any, intercept: bool, missing: str
) -> tuple[Sample, Coding]:
    """Return the paired predictors and responses, and how the predictors came from `on`."""
    on, levels = numbered_categories(on, "on")
    if weights is None:
        data = sample(missing, look=bool(levels), on=on, y=y)
    else:
        data = _weighted(sample(missing, on=on, y=y, weights=weights))
    x = data.tables[0]
    coding = Coding(x.names or numbered("x", x.width))
    if levels:
        data, coding = _with_indicators(data, coding.variables, levels, intercept)
    k = intercept + data.tables[0].width
    if data.n < k:
        rows = "complete rows" if weights is None else "complete rows with a positive weight"
        raise ValueError(
            f"y and on have too few {rows}, {data.n}, to fit {k} coefficients; "
            "rows are points, so give more rows or fewer predictors"
        )
    return data, coding


def _weighted(data: Sample) -> Sample:
    """Take the weights out of the tables, and leave out each row that has none."""
    *tables, table = data.tables
    if table.width != 1:
        raise ValueError(f"weights has {table.width} columns; give one number for each row")
    w = table.array()[:, 0]
    used = data.rows(w)
    if used.min() < 0:
        row = data.row_label(int(used.argmin()))
        raise ValueError(f"weights is negative in row {row}; a weight is 1 over a variance")
    if not used.any():
        raise ValueError("weights is 0 in every complete row; give some rows a positive weight")
    if not used.all():
        kept = w > 0 if data.complete is None else data.complete & (w > 0)
        data = replace(data, complete=kept, n=int(np.count_nonzero(used)))
    return replace(data, tables=tables, weights=w)


def _with_indicators(
    data: Sample, variables: Names, levels: dict[int, Names], intercept: bool
) -> tuple[Sample, Coding]:
    """Give an indicator to each category, but the first, that occurs in a complete row."""
    x, y = data.tables
    parts, occurring = list(x.parts), {}
    in_full = None if intercept else min(levels)
    for j, named in levels.items():
        codes = np.fmax(parts[j], 0).astype(np.intp)  # a gap's row is left out in any case
        occurs = np.bincount(data.rows(codes[:, 0]), minlength=len(named)) > 0
        parts[j] = (occurs.cumsum() - 1)[codes]
        occurring[j] = tuple(named[i] for i in np.flatnonzero(occurs))
        if len(occurring[j]) == 1 and j != in_full:
            raise ValueError(
                f"on's column {listing([variables[j]])} is constant at {listing(occurring[j])}, "
                "so there is nothing to compare it with; leave it out"
            )
    coding = Coding(variables, occurring, in_full)
    x = replace(x, parts=coding.expand(parts), names=coding.predictors())
    return replace(data, tables=[x, y]), coding


def new_weights(weights: Any, at: Points, weighted: bool) -> Floats:
    """Return a column with the weight of a new response at each point."""
    if weights is None and weighted:
        raise ValueError(
            "weights is needed: the fit was weighted, so a new response's variance is s^2 over "
            "its own weight; pass one number, or one for each point"
        )
    w = numbers(1 if weights is None else weights, "weights")
    if w.shape not in ((), (len(at.values),)) or not (w > 0).all():
        raise ValueError("weights must be one positive number, or one for each point of x")
    if is_series(weights):
        rows = Columns("x", [at.values], None, at.index)
        return aligned([rows, columns(weights, "weights")])[1].array()
    return w.reshape(-1, 1)


def refuse_other_rows(data: Sample, other: Sample, argument: str) -> None:
    """Insist that two fits have the same responses and weights, row for row."""
    if data.n != other.n:
        raise ValueError(
            f"{argument} was fitted to {other.n} rows, and this fit to {data.n}; drop the "
            "incomplete rows first, as with frame.dropna(), and fit both to what is left"
        )
    y, other_y = (fit.rows(fit.tables[1].array()) for fit in (data, other))
    if not np.array_equal(y, other_y):
        raise ValueError(f"{argument} has another y; fit both to the same rows, in the same order")
    ours, theirs = (1 if fit.weights is None else fit.rows(fit.weights) for fit in (data, other))
    if np.any(ours != theirs):
        raise ValueError(f"{argument} has other weights; give both fits the same")
