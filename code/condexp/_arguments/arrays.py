"""Turn lists, arrays and pandas objects into arrays of real numbers."""

import sys
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp._arguments.basics import Floats, column_of, is_frame, is_series, listing, place

_NUMERIC_KINDS = "biuf"
_NOT_REAL = (str, bytes, complex, np.complexfloating, np.datetime64, np.timedelta64)
_DATES_CURE = (
    "dates or durations, which have no unit; convert them to numbers first, "
    "as in (t - t.min()) / np.timedelta64(1, 'D')"
)


def numbers(value: Any, argument: str) -> Floats:
    """Return `value` as a float64 array of its own shape, with every number finite."""
    array = numeric(value, argument).astype(float, copy=False)
    if not all_finite(array):
        refuse_infinite(array, argument, value)
        where = place(np.isnan(array), value)
        raise ValueError(f"{argument} has a missing value (NaN){where}; give a number")
    return array


def refuse_infinite(array: Floats, argument: str, labelled: Any) -> None:
    if (found := np.isinf(array)).any():
        raise ValueError(f"{argument} has an infinite value{place(found, labelled)}; correct it")


def numeric(value: Any, argument: str) -> NDArray[Any]:
    """Return an array of booleans, integers or floats, in its own type. A missing value is NaN."""
    if is_frame(value) and value.shape[1]:
        parts = [numeric(part, column_of(argument, name)) for name, part in value.items()]
        return np.array(parts, dtype=float).T
    if isinstance(value, Mapping | Set | Iterator):
        raise ValueError(f"{argument} is a {type(value).__name__}; pass a list or an array")
    if isinstance(value, list | tuple):
        value = _with_masks_applied(value, argument)
    series = is_series(value)
    if series and value.dtype.name == "category":
        raise ValueError(
            f"{argument} holds categories; use pd.get_dummies(..., drop_first=True), "
            "or .astype(float) if they are really numbers"
        )
    if series and value.dtype.kind in _NUMERIC_KINDS and not isinstance(value.dtype, np.dtype):
        narrow = getattr(value.dtype, "numpy_dtype", None) == np.float32
        return value.to_numpy(dtype=np.float32 if narrow else float, na_value=np.nan)
    try:
        array = value.to_numpy() if series else np.asarray(value)
    except ValueError:
        raise ValueError(f"{argument} has rows of different lengths; make them equal") from None
    if array.dtype.kind in "Mm":
        raise ValueError(f"{argument} holds {_DATES_CURE}")
    masked = isinstance(value, np.ma.MaskedArray)
    if array.dtype.kind not in _NUMERIC_KINDS:
        return _cell_by_cell(value.tolist() if masked else value, argument)
    return np.where(np.ma.getmask(value), np.nan, array) if masked else array


def _with_masks_applied(items: Sequence[Any], argument: str) -> Sequence[Any]:
    """Look inside a list, where numpy would ignore the masks and labels of what it holds."""
    examples = dict(zip(map(type, items), items, strict=True)).values()  # one of each type
    if any(is_series(item) or is_frame(item) for item in examples):
        raise ValueError(
            f"{argument} is a list of pandas objects, whose labels would be lost; make one table, "
            "with pd.concat(..., axis=1) if they are columns or pd.DataFrame(...) if they are rows"
        )
    if any(isinstance(item, np.ma.MaskedArray) for item in examples):
        return [item.tolist() if isinstance(item, np.ma.MaskedArray) else item for item in items]
    return items


def _cell_by_cell(value: Any, argument: str) -> Floats:
    """Convert Fractions, Decimals, None and the like, and name the first cell that is no number."""
    cells = np.asarray(value, dtype=object)
    not_available = getattr(sys.modules.get("pandas"), "NA", None)
    result = np.empty(cells.size)
    for i, cell in enumerate(cells.flat):
        try:
            if isinstance(cell, _NOT_REAL):
                raise TypeError
            result[i] = np.nan if cell is None or cell is not_available else float(cell)
        except (TypeError, ValueError, OverflowError):
            where = place((np.arange(cells.size) == i).reshape(cells.shape), value)
            if isinstance(cell, str | bytes):
                fault = f"text, {listing([cell[:40]])}{where}; pass numbers"
            elif hasattr(cell, "isoformat") or "timedelta" in type(cell).__name__.lower():
                fault = _DATES_CURE
            else:
                fault = f"{cell!r:.40}{where}, which is not a real number in float64's range"
            raise ValueError(f"{argument} holds {fault}") from None
    return result.reshape(cells.shape)


def all_finite(array: NDArray[Any]) -> bool:
    """Test every value. Their length settles it with no second array, unless that overflows."""
    whole = array.size > 5000 and array.flags.forc and array.dtype == float
    quickly = whole and np.isfinite(np.vdot(flat := array.ravel(order="K"), flat))
    return bool(quickly or array.dtype.kind != "f" or np.isfinite(array).all())


def representable(result: NDArray[Any], what: str) -> None:
    if not np.isfinite(result).all():
        raise ValueError(f"{what} is too large for float64; change the units")


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Return a view through which an immutable object's own array cannot be changed."""
    view = array.view()
    view.flags.writeable = False
    return view
