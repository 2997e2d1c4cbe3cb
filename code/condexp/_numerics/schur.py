"""Check the Schur complement S, and find B and S another way when Sigma is nearly singular."""

import warnings
from typing import NamedTuple

import numpy as np

from condexp._arguments import Floats, Names, Points, listing, place
from condexp._numerics.arithmetic import EPS, divisor, lengths, solve_upper
from condexp._numerics.cholesky import clear_cholesky
from condexp._numerics.covariance import Covariance, rotate

# The relative error allowed in a value that was typed, saved or computed elsewhere.
VALUE_ERROR = 1e-14


class Relations(NamedTuple):
    """Linear relations among variables whose covariance is singular, to within round-off.

    Row i says that ``matrix[i] @ (x - mean)`` is zero, which fixes the variable ``fixed[i]``.
    The `lost` variables still tell something about Y, but round-off hides how much.
    """

    fixed: np.ndarray
    matrix: Floats
    tolerance: Floats
    lost: np.ndarray

    def refuse_impossible(self, x: Points, mean: Floats, names: Names) -> None:
        gap = (x.values - mean) @ self.matrix.T
        round_off = VALUE_ERROR * (np.abs(x.values) + np.abs(mean)) @ np.abs(self.matrix).T
        if not (impossible := np.abs(gap) > self.tolerance + round_off).any():
            return
        row, i = np.argwhere(impossible)[0]
        name, value = listing([names[self.fixed[i]]]), x.values[row, self.fixed[i]]
        cause = "the other values fix" if np.count_nonzero(self.matrix[i]) > 1 else "it fixes"
        raise ValueError(
            f"{x.argument} has a value that cannot occur{place(impossible, x)}: the covariance is "
            f"singular, and {cause} {name} at {value - gap[row, i]:.10g}, not {value:.10g}. Leave "
            "that variable out or, if it is measured with error, add the error's variance to the "
            "diagonal of cov"
        )


class Residual(NamedTuple):
    """S, any relations among X, and whether a further step could magnify this one's round-off."""

    cov: Covariance
    relations: Relations | None = None
    delicate: bool = False

    def check_given(self, values: Floats, mean: Floats, names: Names) -> None:
        """Refuse values that cannot occur. The law given the rest holds even if some are lost."""
        if self.relations:
            self.relations.refuse_impossible(Points("given", values[None], True), mean, names)
        if loss := self.loss(names):
            warnings.warn(f"given {loss}", RuntimeWarning, stacklevel=4)

    def loss(self, names: Names) -> str:
        """Say which predictors round-off has made useless, if any."""
        lost = listing(names[i] for i in sorted(self.relations.lost)) if self.relations else ""
        return lost and (
            f"is so nearly collinear that round-off in cov hides what {lost} would add. Leave "
            "that out, add a noise variance, or use Gaussian.fit, which keeps more digits"
        )


def checked_difference(
    s: Floats, b: Floats, sigma: Covariance, y: list[int], x: list[int]
) -> Residual:
    """Accept S, found by subtraction, if it is clearly larger than the round-off of its terms."""
    sd, s = sigma.sd, s / 2 + s.T / 2
    sd_y = sd[y]
    terms = sd_y * np.sqrt(1 + ((b * sd[x] / sd_y[:, None]) ** 2).sum(axis=1))
    factor = terms[:, None] * clear_cholesky(s, terms)
    return Residual(Covariance(s, factor, sigma.resolution[y], sigma.doubt[y], sigma.noise))


def by_rotation(
    sigma: Covariance, y: list[int], x: list[int], mean_size: Floats
) -> tuple[Floats, Residual]:
    """Return B and S from the factor L, with no subtraction, however singular Sigma is.

    Rotating the columns of L leaves L L' as it is. With X first, one rotation gives L the blocks
    [[F, 0], [G, H]]. Then Sigma_XX = F F' and Sigma_YX = G F', so B F = G and S = H H'.
    """
    unit, sd = divisor(sigma.resolution[x]), divisor(sigma.sd[x])
    rotation, upper, order, rank = rotate(sigma.factor[x], unit)
    f = upper[:rank] * (unit / sd)[order]  # F', with X in this order and in standard units
    g, h = np.hsplit(sigma.factor[y] @ rotation, [rank])
    b = np.empty((len(y), len(x)))
    if rank == len(x):
        b[:, order] = solve_upper(f, g.T).T
    else:  # many B give the same predictions; the shortest does not depend on the order of x
        basis, triangle = np.linalg.qr(f.T)
        b[:, order] = (basis @ solve_upper(triangle, g.T, transposed=True)).T
    # Large coefficients magnify the round-off in X, and Y inherits it.
    fine, doubt = np.maximum([sigma.resolution[y], sigma.doubt[y]], 8 * EPS * np.abs(b).sum(axis=1))
    s = Covariance(h @ h.T, h, fine, doubt, sigma.noise).without_round_off()
    sure = rank == len(x) and np.abs(upper[rank - 1, -1]) > (sigma.doubt[x] / unit).max()
    relations = None if sure else _relations(sigma, y, x, mean_size)
    return b / sd, Residual(s, relations, sigma.factor.shape[1] < len(sigma.matrix) or not sure)


def _relations(
    sigma: Covariance, y: list[int], x: list[int], mean_size: Floats
) -> Relations | None:
    doubt = divisor(sigma.doubt[x])
    rotation, upper, order, rank = rotate(sigma.factor[x], doubt)
    fixed = order[rank:]
    matrix = np.eye(len(x))[fixed]
    matrix[:, order[:rank]] = -solve_upper(upper[:rank, :rank], upper[:rank, rank:]).T
    matrix *= doubt[fixed, None] / doubt
    spread = 8 * sigma.doubt[x][fixed] + 1000 * lengths(matrix @ sigma.factor[x], 1)
    tolerance = spread + VALUE_ERROR * np.abs(matrix) @ mean_size[x]

    # A combination whose variance is a few roundings can still have a clear covariance with Y.
    faint = max(0.1, (sigma.resolution[x] / doubt).max())
    seen = np.count_nonzero(np.abs(upper.diagonal()) > faint) if sigma.noise else len(x)
    cov = np.abs(sigma.factor[y] @ rotation[:, seen:] @ upper[seen:, seen:])
    lost = order[seen:][(cov > 5 * np.sqrt(sigma.noise) * sigma.sd[y, None]).any(axis=0)]
    return Relations(fixed, matrix, tolerance, lost) if len(fixed) else None
