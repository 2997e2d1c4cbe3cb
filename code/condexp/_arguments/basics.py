"""The types that arguments become, and the wording that their error messages share."""

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Function = Callable[[Any, Any], Any]
Names = tuple[Hashable, ...]


def is_series(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), "Series", ()))


def is_frame(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def listing(items: Iterable[Any], most: int = 8) -> str:
    """Quote some names or labels for a message."""
    quoted = [repr(v.item() if isinstance(v, np.number | np.str_ | np.bool_) else v) for v in items]
    more = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def place(faulty: NDArray[np.bool_], labelled: Any) -> str:
    """Say where the first faulty cell is, by label wherever ``labelled.axes`` has labels."""
    axes = getattr(labelled, "axes", (None, None))
    cell = zip(np.unravel_index(faulty.argmax(), faulty.shape), axes, strict=False)
    labels = [listing([i if axis is None else axis[i]]) for i, axis in cell]
    return f" in row {', column '.join(labels)}" if labels else ""


def column_of(argument: str, name: Hashable) -> str:
    return f"{argument} (column {listing([name])})"
