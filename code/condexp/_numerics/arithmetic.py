"""Small sums, products and solves that neither overflow nor lose digits."""

import numpy as np
from scipy.linalg import lapack

from condexp._arguments import Floats

EPS = float(np.finfo(float).eps)
COARSE: dict[type, float] = {np.float32: 2.0**-23, np.float16: 2.0**-10}  # EPS of narrow floats
# For functions that refuse a result which is not finite, so that numpy need not warn of it too.
overflow_is_checked = np.errstate(over="ignore", invalid="ignore")


def lengths(matrix: Floats, axis: int) -> Floats:
    """Return Euclidean lengths, without the overflow that squaring could cause."""
    return np.hypot.reduce(matrix, axis=axis, initial=0.0)


def divisor(scale: Floats) -> Floats:
    """Return a scale that is safe to divide by: what it measures is zero wherever it is."""
    return np.where(scale > 0, scale, 1.0)


def solve_upper(upper: Floats, right: Floats, transposed: bool = False) -> Floats:
    """Solve a triangular system, with less overhead than scipy's wrapper of the same routine."""
    return lapack.dtrtrs(upper, right, trans=transposed)[0] if right.size else right


def centred(rows: Floats) -> tuple[Floats, Floats]:
    """Return the mean and each row's deviation from it, which is exactly zero for a constant."""
    deviations = rows - rows[0]
    offset = deviations.mean(axis=0)
    deviations -= offset
    return rows[0] + offset, deviations
