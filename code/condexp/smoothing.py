"""Estimates of m(x) = E[Y | X = x] from data, which assume nothing about its shape."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from condexp import _arguments as check
from condexp._arguments import Floats
from condexp._display import ShownAsTable, Table, digits_for, number, without_round_off
from condexp._numerics.windows import Windows, bin_of, slack_of


@dataclass(frozen=True, repr=False, eq=False)
class BinnedMean(ShownAsTable):
    """The result of :func:`binned_mean`.

    Attributes
    ----------
    edges : ndarray
        The edges of the bins, one more than there are bins.
    count, mean, sd : ndarray
        For each bin, its rows' number, mean and standard deviation (dividing by count - 1). The
        mean is NaN in an empty bin, and the standard deviation in a bin with fewer than two rows.
    predictor, response : str
        The names of x and y.
    dropped, outside : int
        How many rows were left out for a missing value, and for lying outside the edges given.
    """

    edges: Floats
    count: NDArray[np.intp]
    mean: Floats
    sd: Floats
    predictor: Hashable
    response: Hashable
    dropped: int
    outside: int
    _slack: Floats

    @property
    def centres(self) -> Floats:
        """The midpoint of each bin."""
        return (self.edges[:-1] + self.edges[1:]) / 2

    @property
    def standard_error(self) -> Floats:
        r"""The standard error of each bin's mean, :math:`s_k / \sqrt{n_k}`."""
        return self.sd / np.sqrt(self.count)

    def predict(self, x: Any) -> Any:
        """Return the mean of the bin that holds each x: NaN if it is empty, or if there is none."""
        points = check.points(x, "x", (self.predictor,)).finite()
        means = np.concatenate([[np.nan], self.mean, [np.nan]])
        k = bin_of(points.values[:, 0], self.edges, self._slack)
        return points.answer(means[k], (self.response,))

    def _table(self) -> Table:
        ends = [number(edge) for edge in self.edges * (np.abs(self.edges) > self._slack)]
        if len(set(ends)) < len(ends):
            ends = [repr(edge) for edge in self.edges.tolist()]
        bins = [f"[{left}, {right})" for left, right in pairwise(ends)]
        bins[-1] = bins[-1].replace(")", "]")
        mean = without_round_off(self.mean, self.sd)
        varies = without_round_off(self.sd, np.abs(self.mean) * np.fmin(self.count / 1000, 1)) != 0
        sd, error = self.sd * varies, self.standard_error * varies
        left_out = {"with a missing value": self.dropped, "outside the edges": self.outside}
        note = ", ".join(f"{rows} {cause}" for cause, rows in left_out.items() if rows)
        return Table(
            f"Mean of {self.response} in bins of {self.predictor}",
            bins,
            ["count", "mean", "sd", "standard error"],
            list(zip(self.count.tolist(), mean, sd, error, strict=True)),
            note=note and f"Rows left out: {note}.",
            digits=digits_for(mean, error, [False, True, False, False]),
        )


def binned_mean(y: Any, *, on: Any, bins: Any = 20, missing: str = "raise") -> BinnedMean:
    r"""Estimate m(x) by the mean of y over the rows whose x lies in the same bin.

    .. math:: \hat m(x) = \frac{1}{n_k} \sum_{i:\ x_i \in B_k} y_i \quad \text{for } x \in B_k.

    Parameters
    ----------
    y, on : array_like or Series
        The response and the predictor. Two Series are paired by label.
    bins : int or array_like, default 20
        A number of equally wide bins that span the data, or their increasing edges. A bin holds
        its left edge, and the last holds both. A value within round-off of an edge is on it.
    missing : {"raise", "drop"}
        Whether to refuse rows with a missing value, or to leave them out.

    Examples
    --------
    >>> steps = binned_mean([1, 3, 10, 14], on=[0, 1, 5, 6], bins=3)
    >>> steps
    Mean of y in bins of x
            count  mean       sd  standard error
    [0, 2)      2     2  1.41421               1
    [2, 4)      0   NaN      NaN             NaN
    [4, 6]      2    12  2.82843               2
    >>> steps.predict(4.5)
    12.0
    """
    data = check.pairs(y, on, missing)
    edges = check.bin_edges(bins, data.x)
    slack = slack_of(edges, data.x_type)

    # Two more bins, at the ends, collect the rows that lie outside the edges.
    k, size = bin_of(data.x, edges, slack), len(edges) + 1
    with np.errstate(all="ignore"):
        count = np.bincount(k, minlength=size)
        mean = np.bincount(k, data.y, size) / count
        squares = np.bincount(k, (mean.take(k) - data.y) ** 2, size)
        sd = np.where(count > 1, np.sqrt(squares / (count - 1)), np.nan)

    check.representable(squares[1:-1], "the variance of y")
    edges, count, mean, sd = map(check.read_only, (edges, count, mean, sd))
    rest = data.x_name, data.y_name, data.dropped, int(count[0] + count[-1]), slack
    return BinnedMean(edges, count[1:-1], mean[1:-1], sd[1:-1], *rest)


def local_linear(y: Any, *, on: Any, at: Any, bandwidth: float, missing: str = "raise") -> Any:
    r"""Estimate m(x) by the height at x of a line fitted to the rows near x.

    The estimate is the intercept a of the weighted least-squares line:

    .. math::

        \min_{a, b} \sum_i w_i \,\bigl(y_i - a - b\,(x_i - x)\bigr)^2,

        w_i = e^{-(x_i - x)^2 / 2h^2}.

    Parameters
    ----------
    y, on : array_like or Series
        The response and the predictor. Two Series are paired by label.
    at : float, array_like or Series
        The values of x at which to estimate m.
    bandwidth : float
        The standard deviation h of the Gaussian weights, in the units of x.
    missing : {"raise", "drop"}
        Whether to refuse rows with a missing value, or to leave them out.

    Returns
    -------
    float, ndarray or Series
        The estimates, in the form of ``at``. An estimate is NaN where the data give none: more
        than 5 bandwidths from every row, or where all the rows in reach share some other x.

    Examples
    --------
    >>> x = np.arange(10)
    >>> local_linear(1 + 2 * x, on=x, at=[0, 4.5, 100], bandwidth=1).round(9)
    array([ 1., 10., nan])
    """
    data = check.pairs(y, on, missing)
    if not (h := check.number(bandwidth, "bandwidth")) > 0:
        raise ValueError(f"bandwidth must be positive, not {h:g}")
    points = check.points(at, "at", (data.x_name,)).finite()

    windows = Windows(data.x, data.y, points.values[:, 0], h)
    for squared_distance, terms, sums in windows.blocks():  # (x_i - x)^2 / h^2
        weights = np.exp(squared_distance * -0.5)
        sums += terms @ weights.T
    mean_distance, mean_y, variance, covariance = windows.moments()
    b = covariance / variance
    a = mean_y - b * mean_distance
    return points.answer(a, (data.y_name,))
