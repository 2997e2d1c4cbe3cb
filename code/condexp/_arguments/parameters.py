"""Read the vectors and matrices of `Gaussian` and `AffinePredictor`, matching any labels."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from condexp._arguments.arrays import numbers
from condexp._arguments.basics import Floats, Names, is_frame, is_series, listing
from condexp._arguments.naming import in_order, names, numbered, positions
from condexp._arguments.samples import Sample, sample, sideways
from condexp._arguments.scalars import number

Labels = list[Hashable] | None


def moments(mean: Any, cov: Any, new_names: Any) -> tuple[Floats, Floats, Names]:
    """Return a copy of the mean, the covariance and the names, matched by label where labelled."""
    shape = _shape(mean, "mean") or (1,)
    if len(shape) > 1 or not shape[0]:
        raise ValueError(f"mean has shape {shape}; it must be a flat list of numbers, not empty")
    chosen = None if new_names is None else names(new_names, "names", shape[0])
    of_mean, of_cov = _labels(mean, chosen), _labels(cov, chosen)
    order, final = _naming(chosen, "names", tuple(range(shape[0])), mean=of_mean, cov=of_cov)
    return _by_name(mean, "mean", order).flatten(), _square(cov, "cov", order), final


def named_rows(data: Any, new_names: Any, missing: str) -> tuple[Sample, Names]:
    """Return at least two complete rows, and a name for each column."""
    if new_names is not None:
        new_names = names(new_names, "names")
        labels = [] if is_series(data) else _labels(data, new_names) or []
        if labels and (len(labels) != len(new_names) or not set(labels).isdisjoint(new_names)):
            order = in_order(labels, new_names, "data")
            data = data.iloc[:, order] if is_frame(data) else {n: data[n] for n in new_names}
    complete = sample(missing, data=data)
    (table,) = complete.tables
    if complete.n < 2:
        raise ValueError("data has only one complete row; a covariance needs at least two rows")
    named = len(new_names) == table.width if new_names else _labels(data)
    if table.width > len(table) and not named:
        raise sideways(table, "if there really are more variables than points, give their names")
    own = table.names or range(table.width)
    return complete, names(own if new_names is None else new_names, "names", table.width)


def observed(given: Any, known: Mapping[Hashable, int]) -> tuple[list[int], list[int], Floats]:
    """Return the positions of the given variables and of the others, and the given values."""
    if not (isinstance(given, Mapping) or is_series(given)):
        raise ValueError(
            f"given is a {type(given).__name__}; pass a dictionary from names to values, "
            f"such as {{{listing(list(known)[:1])}: 1.5}}"
        )
    where = positions(given.index if is_series(given) else list(given), "given", known)
    if len(where) == len(known):
        raise ValueError("given names every variable, so none is left; leave at least one out")
    try:
        values = numbers(given if is_series(given) else list(given.values()), "given")
    except ValueError:
        values = None
    if values is None or values.ndim != 1:  # go through them again to name the one at fault
        values = np.array([number(v, f"given[{listing([name])}]") for name, v in given.items()])
    return sorted(where), sorted(set(known.values()) - set(where)), values[np.argsort(where)]


def affine_map(matrix: Any, shift: Any, new: Any, old: Names) -> tuple[Floats, Floats, Names]:
    """Return M and c of the map Mx + c on the variables `old`, and names for its results."""
    m = np.atleast_2d(_by_name(matrix, "matrix", old))
    if m.ndim != 2 or m.shape[1] != len(old) or not len(m):
        raise ValueError(
            f"matrix has shape {m.shape}; it needs a column for each of the {len(old)} variables, "
            "and a row for each new one"
        )
    if _shape(shift, "shift") not in ((), (len(m),)):
        raise ValueError(f"shift must be one number, or one for each of matrix's {len(m)} rows")
    rows, of_shift = _row_labels(matrix), {"shift": _labels(shift)} if np.iterable(shift) else {}
    if new is None and not rows and set(of_shift.get("shift") or ()) == set(old):
        new = old  # the rows of a plain matrix may well be in the variables' order
    order, new = _naming(new, "names", tuple(range(len(m))), matrix=rows, **of_shift)
    return _by_row(m, rows, order, "matrix"), _by_name(shift, "shift", order), new


def affine(
    intercept: Any, coef: Any, residual_cov: Any, predictors: Any, responses: Any
) -> tuple[Floats, Floats, Floats, Names, Names]:
    """Return copies of a and B, then S, the predictors' names and the responses' names."""
    shape, a_shape = _shape(coef, "coef"), _shape(intercept, "intercept")
    q, p = (1, 1, *shape)[-2:]
    if len(shape) > 2 or p * q == 0 or (a_shape or (1,)) != (q,):
        raise ValueError(
            f"coef has shape {shape} and intercept has shape {a_shape}; "
            "each response needs one row of coef and one intercept"
        )
    own, rows = _labels(coef) or numbered("x", p), _row_labels(coef)
    predictors = names(own if predictors is None else predictors, "predictors", p)
    labels = {"coef": rows, "intercept": _labels(intercept), "residual_cov": _labels(residual_cov)}
    order, responses = _naming(responses, "responses", numbered("y", q), **labels)
    a = _by_name(intercept, "intercept", order).flatten()
    b = _by_row(_by_name(coef, "coef", predictors).reshape(q, p), rows, order, "coef").copy()
    of_s = order if set(labels["residual_cov"] or ()) == set(order) else responses
    return a, b, _square(residual_cov, "residual_cov", of_s), predictors, responses


def _labels(value: Any, chosen: Names | None = None, enough: int = 0) -> Labels:
    """Return the keys of a dictionary, the index of a Series or the columns of a DataFrame.

    pandas numbers whatever it is given no names for. That numbering counts as labels only if all
    the `chosen` names are in it, or `enough` of them.
    """
    if not (is_series(value) or is_frame(value)):
        return list(value) if isinstance(value, Mapping) else None
    labels = list(value.keys())
    counts = chosen and len(set(chosen) & set(labels)) >= (enough or len(chosen))
    return labels if counts or labels != list(range(len(labels))) else None


def _by_name(value: Any, argument: str, wanted: Names) -> Floats:
    """Read a vector or matrix, with its last axis in the order of `wanted` if it has labels."""
    array = numbers(list(value.values()) if isinstance(value, Mapping) else value, argument)
    if (labels := _labels(value, wanted, enough=1)) is None:
        return array
    if isinstance(value, Mapping) and array.ndim > 1:
        raise ValueError(f"{argument} is a dictionary, so it must hold one number for each name")
    order = in_order(labels, wanted, argument)
    positions(labels, argument, dict.fromkeys(wanted, 0))  # refuses any name beyond those wanted
    return array[..., order]


def _shape(value: Any, argument: str) -> tuple[int, ...]:
    return (len(value),) if isinstance(value, Mapping) else numbers(value, argument).shape


def _square(value: Any, argument: str, wanted: Names) -> Floats:
    """Read a matrix with a row and a column for each name. An unnamed axis follows the other."""
    value = value.T if _row_labels(value) and not _labels(value) else value
    matrix, d = _by_name(value, argument, wanted), len(wanted)
    if matrix.shape != (d, d) and not (d == 1 and matrix.size == 1):
        cure = "; np.diag makes one from variances" if matrix.shape == (d,) else ""
        raise ValueError(
            f"{argument} has shape {matrix.shape}, but {d} variables need a {d} by {d} matrix{cure}"
        )
    rows = (_row_labels(value, wanted) or _labels(value)) if is_frame(value) else None
    return _by_row(matrix, rows, wanted, argument).reshape(d, d)


def _row_labels(value: Any, chosen: Names | None = None) -> Labels:
    return _labels(value.T, chosen) if is_frame(value) else None


def _by_row(matrix: Floats, rows: Labels, wanted: Names, argument: str) -> Floats:
    return matrix[in_order(rows, wanted, f"{argument}'s index")] if rows else matrix


def _naming(new: Any, title: str, default: Names, **labels: Labels) -> tuple[Names, Names]:
    """Return the order in which to read arguments with these labels, and the variables' names.

    Names that are all `new` rename labelled variables; otherwise they choose their order.
    """
    labelled = {name: tuple(own) for name, own in labels.items() if own}
    first = next(iter(labelled), None)
    own = names(labelled[first], first, len(default)) if first else default
    final = own if new is None else names(new, title, len(default))
    moved = [name for name, its in labelled.items() if its != final and set(its) == set(final)]
    if new is not None and moved and (plain := [name for name in labels if name not in labelled]):
        raise ValueError(
            f"{moved[0]} is labelled in another order than {listing(final)}, so the order of "
            f"{plain[0]}, which has no labels, is unclear; label both, or use one order throughout"
        )
    return final if labelled and not set(own).isdisjoint(final) else own, final
