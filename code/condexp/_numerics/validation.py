"""Factor a covariance that was typed or estimated, and judge how much of it is round-off."""

import numpy as np
from scipy import linalg

from condexp._arguments import Floats, Names, Sample, listing, representable
from condexp._numerics.arithmetic import EPS, divisor, lengths
from condexp._numerics.cholesky import CLEAR, FAINT, pivoted, refined
from condexp._numerics.covariance import Covariance, rotate
from condexp._numerics.triangle import FINE, Triangle

# A correlation matrix that misses symmetry or semidefiniteness by more than this is a mistake.
INPUT_ERROR = 1e-8
NOISE = 256 * EPS  # a sample correlation, from np.cov or pandas, can be a hundred roundings out
LEAST_DOUBT = 1e-11
_ROUND_OFF_CURE = (
    "If that is round-off from subtracting covariances, leave the variable out, "
    "or let Gaussian.condition do the subtraction"
)
_PAIRWISE_CURE = (
    "Check its entries. DataFrame.cov can do this to data with gaps; "
    'Gaussian.fit(data, missing="drop") cannot'
)


def checked_covariance(cov: Floats, names: Names, argument: str) -> Covariance:
    """Return an exactly symmetric copy of `cov` with its factor, or say why it is no covariance."""
    cov, sd, correlation = _standardised(cov, names, argument)
    root, order = pivoted(correlation, FAINT)
    rank, lowest, cut = root.shape[1], 1.0, 0.0
    rest = order[rank:]
    if np.abs(correlation[np.ix_(rest, rest)] - root[rest] @ root[rest].T).max(initial=0) > 1e-11:
        lowest = np.linalg.eigvalsh(correlation)[0]  # either very noisy, or truly indefinite
        if lowest < -INPUT_ERROR:
            raise ValueError(
                f"{argument} is not positive semidefinite: a combination of the standardised "
                f"variables would have the variance {lowest:.3g}. {_PAIRWISE_CURE}"
            )
        cut = max(FAINT, -10 * lowest)
        root, _ = pivoted(correlation, cut)
    elif rank < np.count_nonzero(sd) or (rank and root[order[rank - 1], -1] ** 2 < CLEAR):
        root, lowest, cut = refined(cov, divisor(sd), root, order)
    noise = max(NOISE, cut) if lowest < NOISE and rank < np.count_nonzero(sd) else 0.0
    # Round-off in a variance is round-off of its square root's size in the factor.
    resolution, doubt = max(FINE, np.sqrt(cut)), max(LEAST_DOUBT, 2 * np.sqrt(noise))
    return Covariance(cov, root * sd[:, None], resolution * sd, doubt * sd, noise)


def sample_covariance(cov: Floats, data: Sample) -> Covariance:
    """Return `cov` with a factor from the rows themselves, which hold twice as many digits."""
    representable(cov, "the covariance of data")
    rows, root_n = Triangle(data, intercept=True), np.sqrt(data.n - 1)
    factor, resolution = rows.r[1:, 1:].T / root_n, rows.round_off()[1:] / root_n
    sd = lengths(factor, 1)
    if ((sd > 0) & (sd < 1e-150)).any():
        raise ValueError("the covariance of data is too small for float64; change the units")
    rotation, _, _, rank = rotate(factor, resolution)
    doubt = np.maximum(resolution, sd * LEAST_DOUBT)
    if rank < np.count_nonzero(sd):
        factor, doubt = factor @ rotation[:, :rank], np.maximum(doubt, sd * 2 * np.sqrt(NOISE))
    return Covariance(cov, factor, resolution, doubt).without_round_off()


def _standardised(cov: Floats, names: Names, argument: str) -> tuple[Floats, Floats, Floats]:
    """Return a symmetric copy, the sds and the correlations, unless some entry is impossible."""
    indefinite = f"{argument} is not positive semidefinite"
    if (variance := cov.diagonal()).min() < 0:
        raise ValueError(
            f"{indefinite}: the variance of {listing([names[variance.argmin()]])} is negative, "
            f"{variance.min():g}. {_ROUND_OFF_CURE}"
        )
    sd = np.sqrt(variance)
    if not sd.all() and (stray := (sd == 0) & (cov.any(axis=0) | cov.any(axis=1))).any():
        raise ValueError(
            f"{indefinite}: {listing([names[stray.argmax()]])} has variance 0, but a covariance "
            f"that is not. {_ROUND_OFF_CURE}"
        )
    exact = linalg.issymmetric(cov)
    symmetric = cov.copy() if exact else cov / 2 + cov.T / 2
    if not exact and (excess := np.abs(cov - symmetric) > np.outer(INPUT_ERROR * sd, sd)).any():
        i, j = np.argwhere(excess)[0]
        raise ValueError(
            f"{argument} is not symmetric: its entry for ({listing([names[i], names[j]])}) is "
            f"{cov[i, j]:.9g}, but the mirror entry is {cov[j, i]:.9g}; make them equal"
        )
    with np.errstate(over="ignore"):
        correlation = symmetric / divisor(sd)
        correlation /= divisor(sd)[:, None]
    if max(correlation.max(), -correlation.min()) > 1 + INPUT_ERROR:
        i, j = np.unravel_index(np.abs(correlation).argmax(), cov.shape)
        raise ValueError(
            f"{indefinite}: it gives {listing([names[i]])} and {listing([names[j]])} the "
            f"correlation {correlation[i, j]:.9g}. {_PAIRWISE_CURE}"
        )
    return symmetric, sd, correlation
