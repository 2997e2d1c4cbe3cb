"""Jointly Gaussian variables, and what conditioning on some of them does to the others.

The formulas for B and S are in `Gaussian._regression`; `condition` and `regress` both use them.
In this module `x` and `y` are the positions of the variables X and Y, and a matrix is written as
its letter in lower case. Whatever comes from `_numerics` only guards against round-off.
"""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from condexp import _arguments as check
from condexp._arguments import Floats, Names
from condexp._display import ShownAsTable, Table, digits_for, without_round_off
from condexp._numerics.arithmetic import centred, overflow_is_checked
from condexp._numerics.cholesky import NearlySingular, solve
from condexp._numerics.covariance import Covariance
from condexp._numerics.line import Line
from condexp._numerics.schur import Residual, by_rotation, checked_difference
from condexp._numerics.validation import checked_covariance, sample_covariance
from condexp.affine import AffinePredictor


class Gaussian(ShownAsTable):
    r"""The law :math:`N(\mu, \Sigma)` of some jointly Gaussian variables, each with a name.

    It is immutable: every method returns something new. Variables are chosen by name, never by
    position, and keep their names when others are conditioned on or left out.

    Parameters
    ----------
    mean : (d,) array_like
        :math:`\mu`.
    cov : (d, d) array_like
        :math:`\Sigma`, symmetric and positive semidefinite. It may be singular.
    names : list, optional
        By default the labels of a pandas `mean` or `cov`, or else 0, 1, 2, ... Labelled
        arguments are matched by name, unless these names are all new.

    Examples
    --------
    >>> g = Gaussian([2, -3], [[4, -3], [-3, 25]], names=["u", "v"])
    >>> g
    Gaussian: mean and covariance
       mean   u   v
    u     2   4  -3
    v    -3  -3  25
    >>> g.condition({"v": 1})
    Gaussian: mean and covariance
       mean     u
    u  1.52  3.64
    """

    __slots__ = ("_mean_size", "_mu", "_names", "_position", "_sigma", "_source")

    def __init__(self, mean: ArrayLike, cov: ArrayLike, names: Any = None) -> None:
        mu, sigma, names = check.moments(mean, cov, names)
        self._set(mu, checked_covariance(sigma, names, "cov"), names, np.abs(mu))

    def _set(
        self, mu: Floats, sigma: Covariance, names: Names, mean_size: Floats, source: Any = None
    ) -> Self:
        """Store parts that are already checked.

        `mean_size` is the size of the terms that made each mean, which tells its round-off.
        `source` is the prior and what was given, if this law came from a nearly singular one.
        """
        self._mu, self._sigma, self._mean_size, self._source = mu, sigma, mean_size, source
        self._names, self._position = names, {name: i for i, name in enumerate(names)}
        return self

    @classmethod
    @overflow_is_checked
    def fit(cls, data: Any, names: Any = None, missing: str = "raise") -> "Gaussian":
        r"""Return the Gaussian with the sample mean and sample covariance of `data`.

        .. math:: \hat\Sigma = \frac{1}{n - 1} \sum_{i=1}^n (x_i - \bar x)(x_i - \bar x)^\top

        Parameters
        ----------
        data : (n, d) array_like, DataFrame or dict of columns
            Rows are points.
        names : list, optional
            A name for each column, or the columns to use from a DataFrame. More columns than
            rows must have names, to show that the table is not on its side.
        missing : {"raise", "drop"}
            Whether a row with a missing value is an error or is left out.

        Examples
        --------
        >>> Gaussian.fit({"u": [1, 2, 3], "v": [2, 6, 4]}).cov
        array([[1., 1.],
               [1., 4.]])
        """
        sample, names = check.named_rows(data, names, missing)

        mu, deviations = centred(*sample.arrays())
        sigma = deviations.T @ deviations / (sample.n - 1)
        return object.__new__(cls)._set(mu, sample_covariance(sigma, sample), names, np.abs(mu))

    @property
    def mean(self) -> Floats:
        r""":math:`\mu`, in the order of `names`."""
        return check.read_only(self._mu)

    @property
    def cov(self) -> Floats:
        r""":math:`\Sigma`, in the order of `names`."""
        return check.read_only(self._sigma.matrix)

    @property
    def names(self) -> Names:
        """The names of the variables."""
        return self._names

    def mean_of(self, name: Any) -> Any:
        """Return the mean of one variable, or an array of means for a list of names."""
        return self._pick(self._mu, name)

    def var_of(self, name: Any) -> Any:
        """Return the variance of one variable, or an array of variances for a list of names."""
        return self._pick(self.cov.diagonal(), name)

    def sd_of(self, name: Any) -> Any:
        """Return the standard deviation of one variable, or an array for a list of names."""
        return self._pick(self._sigma.sd, name)

    def cov_of(self, rows: Any, columns: Any) -> Any:
        r"""Return a block of :math:`\Sigma`: ``cov_of(y, x)`` is :math:`\Sigma_{YX}`.

        Examples
        --------
        >>> g = Gaussian([0, 0], [[4, -3], [-3, 25]], names=["u", "v"])
        >>> g.cov_of("u", "v"), g.cov_of(["v"], ["u", "v"])
        (-3.0, array([[-3., 25.]]))
        """
        chosen_rows = self._pick(self.cov, rows, "rows").T  # the matrix is symmetric
        return self._pick(chosen_rows, columns, "columns")

    @overflow_is_checked
    def condition(self, given: Mapping[Any, float]) -> "Gaussian":
        r"""Return the law of the other variables :math:`Y`, given that :math:`X = x`.

        .. math:: Y \mid X = x \;\sim\; N\bigl(\mu_Y + B(x - \mu_X),\; S\bigr)

        with :math:`B` and :math:`S` as in `regress`. If :math:`\Sigma_{XX}` is singular, some
        values of :math:`x` cannot occur, and they are refused.

        Parameters
        ----------
        given : dict or Series
            The observed value of each variable of :math:`X`, by name.

        Examples
        --------
        >>> g = Gaussian([0, 0, 0], [[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]])
        >>> g.condition({0: 2, 1: 2})
        Gaussian: mean and covariance
           mean     2
        2     1  0.75
        """
        x, y, values = check.observed(given, self._position)
        if not x:
            return self
        given = dict(zip(self._named(x), values.tolist(), strict=True))
        if self._source:  # the same law, without piling one step's round-off on another's
            prior, earlier = self._source
            return prior.condition(earlier | given).marginal(list(self._named(y)))

        b, s = self._regression(y, x)
        mean = self._mu[y] + b @ (values - self._mu[x])

        s.check_given(values, self._mu[x], tuple(given))
        check.representable(mean, "the conditional mean")
        size = np.maximum(self._mean_size[y], np.abs(b) @ np.abs(values - self._mu[x]))
        source = (self, given) if s.delicate else None
        return self._new(mean, s.cov, self._named(y), size, source)

    @overflow_is_checked
    def regress(self, y: Any, *, on: Any) -> AffinePredictor:
        r"""Return :math:`\mathbb{E}[Y \mid X = x] = a + Bx`, with the covariance left over.

        .. math::

            \begin{aligned}
            B &= \Sigma_{YX} \Sigma_{XX}^{-1} \\
            a &= \mu_Y - B \mu_X \\
            S &= \Sigma_{YY} - B \Sigma_{XY}
            \end{aligned}

        If :math:`\Sigma_{XX}` is singular, many :math:`B` make the same predictions. The one
        returned is the shortest in standard units, and it refuses an :math:`x` that cannot occur.

        Parameters
        ----------
        y, on : name or list of names
            The responses and the predictors. The result keeps their order.

        Examples
        --------
        >>> g = Gaussian([2, -3], [[4, -3], [-3, 25]], names=["u", "v"])
        >>> g.regress("u", on="v")
        Affine predictor
                           u
        intercept       1.64
        v              -0.12
        residual sd  1.90788
        """
        ys, xs = self._find(y, "y"), self._find(on, "on")
        if shared := sorted(set(ys) & set(xs)):
            both = check.listing(self._named(shared))
            raise ValueError(f"y and on both name {both}; a variable can be in only one of them")

        b, s = self._regression(ys, xs)
        a = self._mu[ys] - b @ self._mu[xs]

        check.representable(a, "a coefficient")
        if loss := s.loss(self._named(xs)):
            raise ValueError(f"on {loss}")
        sd, one = self._sigma.sd, check.is_one_name(y, self._position)
        line = Line(a, b, self._mu[xs], self._mu[ys], sd[xs], sd[ys], s.relations)
        result = object.__new__(AffinePredictor)
        return result._set(line, s.cov.factor, self._named(xs), self._named(ys), one)

    def _regression(self, y: list[int], x: list[int]) -> tuple[Floats, Residual]:
        """Return the coefficients B and the Schur complement S."""
        try:
            sigma_xx, sigma_xy, sigma_yy = self._sigma.blocks(x, y)
            b = solve(sigma_xx, sigma_xy).T  # Sigma_YX times the inverse of Sigma_XX
            s = sigma_yy - b @ sigma_xy
            return b, checked_difference(s, b, self._sigma, y, x)
        except NearlySingular:  # the same B and S, by a route that needs no inverse
            return by_rotation(self._sigma, y, x, self._mean_size)

    def marginal(self, names: Any) -> "Gaussian":
        r"""Return the law :math:`N(\mu_X, \Sigma_{XX})` of these variables, in this order.

        Examples
        --------
        >>> Gaussian([2, -3], [[4, -3], [-3, 25]], names=["u", "v"]).marginal("v").cov
        array([[25.]])
        """
        x = self._find(names, "names")
        mean, cov = self._mu[x], self._sigma.select(x)
        return self._new(mean, cov, self._named(x), self._mean_size[x], self._source)

    @overflow_is_checked
    def transform(self, matrix: ArrayLike, shift: ArrayLike = 0, names: Any = None) -> "Gaussian":
        r"""Return the law of :math:`MX + c`, which is :math:`N(M\mu + c,\; M \Sigma M^\top)`.

        Parameters
        ----------
        matrix : (k, d) or (d,) array_like
            :math:`M`. A flat list is one row. A DataFrame's columns are matched by name, and its
            index names the new variables.
        shift : float or (k,) array_like
            :math:`c`.
        names : list, optional
            Names for the new variables; by default 0, 1, 2, ...

        Examples
        --------
        >>> Gaussian([1, 2], [[1, 0], [0, 3]]).transform([1, 1], names=["total"])
        Gaussian: mean and covariance
               mean  total
        total     3      4
        """
        m, c, names = check.affine_map(matrix, shift, names, self._names)
        mean, cov = m @ self._mu + c, self._sigma.transform(m)
        check.representable(np.column_stack([mean, cov.matrix]), "the transformed Gaussian")
        return self._new(mean, cov, names, np.abs(m) @ np.abs(self._mu) + np.abs(c))

    def sample(self, n: int, rng: np.random.Generator | int | None) -> Floats:
        r"""Return `n` independent draws, as the rows of an (n, d) array.

        Each is :math:`\mu + Lz`, where :math:`LL^\top = \Sigma` and :math:`z` is a row of
        ``rng.standard_normal((n, d))``. :math:`L` is the Cholesky factor unless :math:`\Sigma` is
        nearly singular. A seed gives the same draws, up to round-off, on every processor.

        Examples
        --------
        >>> twins = Gaussian([0, 0], [[1, 1], [1, 1]])
        >>> twins.sample(2, np.random.default_rng(1)).round(3)
        array([[ 0.825,  0.825],
               [-0.688, -0.688]])
        """
        n = check.count(n, "n", minimum=0)
        z = check.generator(rng).standard_normal((n, len(self._names)))
        return self._mu + z @ self._sigma.square_root().T

    def logpdf(self, x: Any) -> Any:
        r"""Return the logarithm of the density at one point or many.

        .. math:: -\tfrac12 \bigl( d \log 2\pi + \log\det\Sigma + u^\top \Sigma^{-1} u \bigr)

        where :math:`u = x - \mu`. Points are read as by `AffinePredictor.predict`, and one with a
        missing value gets NaN. A singular Gaussian has no density, and says so.

        Examples
        --------
        >>> round(Gaussian([0, 0], [[1, 0], [0, 1]]).logpdf([0, 0]), 4)
        -1.8379
        """
        points = check.points(x, "x", self._names).finite()
        whitening, log_det = self._sigma.whitening(self._names, "density")
        z = (points.values - self._mu) @ whitening.T  # independent standard normals
        quadratic_form = np.einsum("ij,ij->i", z, z)  # each row's sum of squares
        log_density = -(len(self._names) * np.log(2 * np.pi) + log_det + quadratic_form) / 2
        return points.answer(log_density, ("logpdf",))

    def correlation(self) -> Floats:
        r"""Return the matrix :math:`\Sigma_{ij} / \sqrt{\Sigma_{ii} \Sigma_{jj}}`.

        It is in the order of `names`, with NaN for a variable that is constant.

        Examples
        --------
        >>> Gaussian([0, 0], [[4, -3], [-3, 25]]).correlation()
        array([[ 1. , -0.3],
               [-0.3,  1. ]])
        """
        sd = self._sigma.sd
        with np.errstate(invalid="ignore"):
            correlation = np.clip(self.cov / np.outer(sd, sd), -1, 1)
        np.fill_diagonal(correlation, np.where(sd > 0, 1, np.nan))
        return correlation

    def partial_correlation(self) -> Floats:
        r"""Return the correlation of each pair of variables, given all the others.

        .. math:: -\Omega_{ij} / \sqrt{\Omega_{ii} \Omega_{jj}}, \qquad \Omega = \Sigma^{-1}

        The matrix is in the order of `names`, with ones on its diagonal.

        Examples
        --------
        >>> g = Gaussian([0, 0, 0], [[2, 1, 1], [1, 2, 1], [1, 1, 2]])
        >>> g.partial_correlation()[0].round(3)
        array([1.   , 0.333, 0.333])
        """
        whitening, _ = self._sigma.whitening(self._names, "precision matrix")
        whitening *= self._sigma.sd  # standard units, in which the precision cannot overflow
        precision = whitening.T @ whitening
        scale = np.sqrt(precision.diagonal())
        partial = np.clip(0.0 - precision / np.outer(scale, scale), -1, 1)
        np.fill_diagonal(partial, 1)
        return partial

    def _new(self, *parts: Any) -> Self:
        return object.__new__(type(self))._set(*parts)  # a result needs none of the input's checks

    def _named(self, positions: list[int]) -> Names:
        return tuple([self._names[i] for i in positions])

    def _find(self, names: Any, argument: str) -> list[int]:
        found = check.positions(names, argument, self._position)
        if not found:
            raise ValueError(f"{argument} is empty; name at least one variable")
        return found

    def _pick(self, values: Floats, name: Any, argument: str = "name") -> Any:
        """Choose along the last axis, and drop that axis if one name was given alone."""
        picked = values[..., self._find(name, argument)]
        if not check.is_one_name(name, self._position):
            return picked
        return float(picked[0]) if picked.ndim == 1 else picked[:, 0]

    def _table(self) -> Table:
        sd, columns = self._sigma.sd, ["mean", *self._names]
        scales = np.column_stack([sd + self._mean_size / 1000, np.outer(sd, sd)])
        cells = without_round_off(np.column_stack([self._mu, self.cov]), scales)
        digits = digits_for(self._mu, sd, [True] + [False] * len(sd))
        return Table("Gaussian: mean and covariance", self._names, columns, cells, digits=digits)
