"""Read the points at which a model is evaluated, and give results the same form."""

import sys
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from condexp._arguments.arrays import numeric, refuse_infinite
from condexp._arguments.basics import Floats, Names, column_of, is_frame, is_series, listing
from condexp._arguments.naming import in_order
from condexp._arguments.tabular import columns


@dataclass(frozen=True)
class Points:
    """Points as the rows of an array, and the form that results about them should take."""

    argument: str
    values: Floats  # may hold NaN or infinities
    single: bool = False
    index: Any = None

    @property
    def axes(self) -> tuple[Any, ...]:
        return () if self.single else (self.index,)

    def finite(self) -> Self:
        refuse_infinite(self.values, self.argument, self)
        return self

    def answer(self, result: Floats, labels: Names) -> Any:
        """Give `result`, which has a row for each point, the form and labels of the input."""
        if self.single:
            return float(result[0]) if result.ndim == 1 else result[0]
        if self.index is None:
            return result
        pandas = sys.modules["pandas"]
        if result.ndim == 1:
            return pandas.Series(result, index=self.index, name=labels[0], copy=False)
        return pandas.DataFrame(result, index=self.index, columns=list(labels), copy=False)


def points(value: Any, argument: str, variables: Names) -> Points:
    """Read one point or many. A flat list is many points of one variable, or else one point."""
    p = len(variables)
    if is_frame(value):
        order = in_order(value.columns.tolist(), variables, argument)
        value = value if order == [*range(value.shape[1])] else value.iloc[:, order]
        plain = set(value.dtypes.tolist()) <= {np.dtype(float)}
        array = value.to_numpy() if plain else numeric(value, argument)
        return Points(argument, array, index=value.index)
    if named := by_name(value, argument, variables):
        return _points_by_name(named, argument)
    array = numeric(value, argument).astype(float, copy=False)
    if array.ndim == 2 and array.shape[1] == p:
        return Points(argument, array)
    if p == 1 and array.ndim <= 1:
        index = value.index if is_series(value) else None
        return Points(argument, array.reshape(-1, 1), array.ndim == 0, index)
    if array.shape == (p,):
        return Points(argument, array[None, :], single=True)
    raise ValueError(
        f"{argument} has shape {array.shape}, but a point has {p} values ({listing(variables)}); "
        "pass one point, or a table with a row for each point"
    )


def by_name(value: Any, argument: str, variables: Names) -> dict[Hashable, Any] | None:
    """Return each variable's value or column, if `value` is labelled by variable."""
    row = value[0] if isinstance(value, list) and value else value
    fields = getattr(row, "_fields", ())  # of a named tuple; itertuples calls its own "Pandas"
    if type(row).__name__ == "Pandas" or set(fields) & set(variables):
        value = dict(zip(fields, row if row is value else zip(*value, strict=True), strict=True))
    labelled = is_frame(value) or isinstance(value, Mapping)
    if not (labelled or (is_series(value) and _is_row(value, variables))):
        return None
    cells = [cell for _, cell in value.items()]
    order = in_order(value.keys(), variables, argument)
    return {name: cells[i] for name, i in zip(variables, order, strict=True)}


def _is_row(series: Any, variables: Names) -> bool:
    """Tell a frame's row, which is labelled by variable, from one of its columns."""
    name, *others = variables
    return bool(others) or (isinstance(name, str) and series.name != name and name in series.index)


def _points_by_name(values: dict[Hashable, Any], argument: str) -> Points:
    """Read a dictionary of numbers or columns. A number among columns is held fixed."""
    arrays = {name: numeric(value, column_of(argument, name)) for name, value in values.items()}
    varying = {name: values[name] for name, array in arrays.items() if array.ndim}
    if not varying:
        return Points(argument, np.array([list(arrays.values())], dtype=float), single=True)
    table = columns(varying, argument)
    arrays.update(zip(varying, table.array().T, strict=True))
    stacked = np.array(np.broadcast_arrays(*arrays.values()), dtype=float).T
    return Points(argument, stacked, index=table.index)
