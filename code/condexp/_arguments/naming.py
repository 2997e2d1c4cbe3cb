"""Read the names of variables, and find them among those that exist."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np

from condexp._arguments.basics import Names, listing


def names(value: Any, argument: str, size: int | None = None) -> Names:
    """Return distinct names, `size` of them if that is given. One name may stand alone."""
    if isinstance(value, Set) and not isinstance(value, type({}.keys())):
        raise ValueError(f"{argument} is a set, which has no order; pass a list")
    if _stands_alone(value):
        value = [value[()] if isinstance(value, np.ndarray) else value]
    dates = isinstance(value, np.ndarray) and value.dtype.kind in "Mm"  # tolist may give integers
    result = tuple(value.tolist() if hasattr(value, "tolist") and not dates else value)
    try:
        distinct = len(set(result))
    except TypeError:
        raise ValueError(f"{argument} must hold names, such as strings or integers") from None
    if distinct < len(result):
        repeated = [name for name, times in Counter(result).items() if times > 1]
        raise ValueError(f"{argument} repeats the name {listing(repeated)}; use each name once")
    if size is not None and len(result) != size:
        raise ValueError(f"{argument} has {len(result)} names for {size} variables; give one each")
    return result


def numbered(stem: str, size: int) -> Names:
    """Make names for unnamed columns: x alone, or x1, x2, ..."""
    return (stem,) if size == 1 else tuple(f"{stem}{i + 1}" for i in range(size))


def is_one_name(value: Any, known: Mapping[Hashable, int]) -> bool:
    """Tell one name from a list of them. A tuple is one name if a variable is so called."""
    if isinstance(value, tuple):
        return all(isinstance(part, Hashable) for part in value) and value in known
    return _stands_alone(value)


def positions(value: Any, argument: str, known: Mapping[Hashable, int]) -> list[int]:
    """Return where one name, or each of a list of names, stands among the `known` ones."""
    one_tuple = isinstance(value, tuple) and is_one_name(value, known)
    wanted = names([value] if one_tuple else value, argument)
    if _has_booleans(wanted) and not _has_booleans(known):  # True would be taken for the name 1
        fault = "holds True or False, but variables are chosen by name, not by a mask"
    elif unknown := [name for name in wanted if name not in known]:
        fault = f"has the unknown name {listing(unknown)}"
    else:
        return [known[name] for name in wanted]
    raise ValueError(f"{argument} {fault}; choose from {listing(known, 20)}")


def in_order(labels: Any, wanted: Names, argument: str) -> list[int]:
    """Return where each wanted name stands among `labels`, which may hold others too."""
    labels, wanted = _one_nan(labels), _one_nan(wanted)
    position = {label: i for i, label in enumerate(labels)}
    if absent := [name for name in wanted if name not in position]:
        raise ValueError(
            f"{argument} is matched by name and lacks {listing(absent)}; it has {listing(labels)}. "
            "Rename them, or pass a plain array in the right order"
        )
    if len(position) < len(labels) and (asked := set(wanted)):  # only others may be repeated
        names([label for label in labels if label in asked], argument)
    return [position[name] for name in wanted]


def _one_nan(labels: Iterable[Hashable]) -> Names:
    """pd.get_dummies can call a column NaN, which a dictionary finds only as the same object."""
    return tuple([np.nan if isinstance(v, float) and v != v else v for v in labels])


def _stands_alone(value: Any) -> bool:
    return isinstance(value, str) or not np.iterable(value)


def _has_booleans(labels: Iterable[Hashable]) -> bool:
    return not {bool, np.bool_}.isdisjoint(map(type, labels))
