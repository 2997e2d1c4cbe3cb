"""Cholesky's method: as it stands for clear matrices, and in doubled precision for the rest."""

import numpy as np
from scipy.linalg import lapack

from condexp._arguments import Floats
from condexp._numerics.arithmetic import EPS
from condexp._numerics.doubled import without_square

# The plain method serves while each variable keeps this share of its variance, given the earlier
# ones. It is not a power of ten, so that no popular jitter lies on the boundary.
CLEAR = 2.0**-10
FAINT = 2.0**-40  # it cannot be trusted to find a share below this
NOTHING = 1e-20  # and nor can the correction of its result, below this


class NearlySingular(Exception):
    """Arithmetic on the covariances themselves would lose too many digits; use the factor."""


def clear_cholesky(matrix: Floats, sd: Floats, share: float = CLEAR) -> Floats:
    """Return the Cholesky factor of `matrix`, in units of `sd`, if it is clearly not singular."""
    standardised = matrix / sd
    standardised /= sd[:, None]
    lower, failed = lapack.dpotrf(standardised.T, lower=True, overwrite_a=True)
    if failed or not lower.diagonal().min() ** 2 > share:
        raise NearlySingular
    # A chain of close relations can hide a singularity from that test, but not from this one.
    if lapack.dpocon(lower, 1.0, uplo="L")[0] < share**1.5:
        raise NearlySingular
    return lower


def solve(cov: Floats, right: Floats) -> Floats:
    """Return the inverse of `cov` times `right`, without forming the inverse."""
    sd = np.sqrt(cov.diagonal())
    lower = clear_cholesky(cov, sd)
    return lapack.dpotrs(lower, right / sd[:, None], lower=True)[0] / sd[:, None]


def pivoted(matrix: Floats, least: float) -> tuple[Floats, np.ndarray]:
    """Factor the largest variance first, until none is above `least`; return the order too."""
    packed, pivots, rank, _ = lapack.dpstrf(matrix.T, tol=least, lower=True)
    return np.tril(packed[:, :rank])[np.argsort(pivots)], pivots - 1


def refined(
    cov: Floats, sd: Floats, root: Floats, order: np.ndarray
) -> tuple[Floats, float, float]:
    """Add to `root`, a factor of the correlations, exactly what it leaves out of them.

    Also returns the least variance of a standardised combination, and the variance below which
    the rest was left out as round-off in `cov`.
    """
    rank, basis = root.shape[1], np.eye(len(cov))
    basis[:, :rank] = root[order]
    inverse = lapack.dtrtri(basis, lower=True)[0]
    size = np.linalg.norm(inverse[rank:], axis=1)  # round-off grows with a combination's length
    inverse[rank:] /= size[:, None]
    basis[:, rank:] *= size
    missed = without_square(cov, root * sd[:, None], sd) / sd / sd[:, None]
    inner = inverse @ missed[np.ix_(order, order)] @ inverse.T  # cov is basis (I + inner) basis'
    rest = np.linalg.eigvalsh(inner[rank:, rank:] - inner[rank:, :rank] @ inner[:rank, rank:])
    lowest = rest.min(initial=1.0)
    # Round-off is slight, or else has both signs. Anything else was meant.
    meant = lowest > -NOTHING and (not NOTHING < rest.sum() < 2 * EPS or _has_noisy_copy(cov))
    cut = NOTHING if meant else 2 * max(EPS, -lowest)
    inner[range(rank), range(rank)] += 1
    return (basis @ pivoted(inner, cut)[0])[np.argsort(order)], lowest, 0.0 if meant else cut


def _has_noisy_copy(cov: Floats) -> bool:
    """Copying a variable rounds nothing, so the least excess in a copy's variance is meant."""
    variance = cov.diagonal()[:, None]
    excess = variance.T - variance
    return bool(((np.abs(cov) == variance) & (excess > 0) & (excess < 16 * EPS * variance)).any())
