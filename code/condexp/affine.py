"""Affine predictors: an intercept, a matrix of coefficients and the spread that is left."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from condexp import _arguments as check
from condexp._arguments import Floats, Names, Points
from condexp._display import ShownAsTable, Table
from condexp._numerics.arithmetic import lengths, overflow_is_checked
from condexp._numerics.line import Line, times_transpose
from condexp._numerics.validation import checked_covariance


class AffinePredictor(ShownAsTable):
    r"""The prediction :math:`a + Bx` of :math:`Y`, and the covariance :math:`S` of its error.

    .. math:: Y = a + BX + \varepsilon, \qquad \operatorname{Cov}(\varepsilon) = S

    `Gaussian.regress` and `least_squares` return one; you can also write one down. It is
    immutable.

    Parameters
    ----------
    intercept : float or (q,) array_like
        :math:`a`. One number means one response, and results then have no axis for responses.
    coef : (p,) or (q, p) array_like
        :math:`B`, with a row for each response and a column for each predictor.
    residual_cov : float or (q, q) array_like
        :math:`S`.
    predictors, responses : list of names, optional
        By default ``x`` or ``x1, x2, ...``, and ``y`` or ``y1, y2, ...``.

    Examples
    --------
    >>> line = AffinePredictor(1, [2], residual_cov=9)
    >>> line.predict([0, 1, 2])
    array([1., 3., 5.])
    >>> line
    Affine predictor
                 y
    intercept    1
    x            2
    residual sd  3
    """

    __slots__ = ("_line", "_one_response", "_predictors", "_residual", "_responses")

    def __init__(
        self,
        intercept: ArrayLike,
        coef: ArrayLike,
        residual_cov: ArrayLike,
        predictors: Any = None,
        responses: Any = None,
    ) -> None:
        a, b, s, predictors, responses = check.affine(
            intercept, coef, residual_cov, predictors, responses
        )
        factor = checked_covariance(s, responses, "residual_cov").factor
        q, p = b.shape
        line = Line(a, b, np.zeros(p), a, np.zeros(p), np.zeros(q))
        self._set(line, factor, predictors, responses, q == 1 and np.ndim(intercept) == 0)

    def _set(
        self, line: Line, root: Floats, predictors: Names, responses: Names, one: bool
    ) -> Self:
        """Store parts that are already checked. S is ``root @ root.T``."""
        self._line, self._residual, self._one_response = line, root, one
        self._predictors, self._responses = predictors, responses
        return self

    @property
    def intercept(self) -> Any:
        """:math:`a`, a number for one response, shape (q,) for a list of them."""
        return self._by_response(self._line.intercept)

    @property
    def coef(self) -> Floats:
        """:math:`B`, of shape (p,) for one response, (q, p) for a list of them."""
        return self._by_response(self._line.coef)

    @property
    def residual_cov(self) -> Any:
        """:math:`S`, a variance for one response, shape (q, q) for a list of them."""
        cov = self._residual @ self._residual.T
        return float(cov[0, 0]) if self._one_response else check.read_only(cov)

    @property
    def residual_sd(self) -> Any:
        """The square root of the diagonal of :math:`S`, a number, or shape (q,)."""
        return self._by_response(self._sd())

    @property
    def predictors(self) -> Names:
        """The names of the predictors, in the order of the columns of `coef`."""
        return self._predictors

    @property
    def responses(self) -> Names:
        """The names of the responses, in the order of the rows of `coef`."""
        return self._responses

    def predict(self, x: Any) -> Any:
        """Return :math:`a + Bx` at one point or many.

        Parameters
        ----------
        x : array_like, dict, Series or DataFrame
            Rows are points. A DataFrame or dictionary is matched by name. A flat list is many
            points if there is one predictor, and one point otherwise.

        Returns
        -------
        float, ndarray, Series or DataFrame
            A prediction for each point, with the row labels of `x` if it has any. A point with a
            missing value gets NaN.

        Examples
        --------
        >>> plane = AffinePredictor(1, [2, 3], 0, predictors=["u", "v"])
        >>> plane.predict({"v": 10, "u": 1})
        33.0
        """
        points = self._points(x)
        return self._answer(points, self._mean(points))

    def prediction_interval(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        r"""Return ``(lower, upper)``, which holds each response with probability `level`.

        .. math:: (a + Bx)_i \pm z \sqrt{S_{ii}}

        Here :math:`z` is the standard normal quantile at ``(1 + level) / 2``. The coverage is
        exact when the residual is Gaussian and independent of :math:`X`.

        Examples
        --------
        >>> lower, upper = AffinePredictor(1, [2], residual_cov=9).prediction_interval(2)
        >>> print(f"{lower:.2f} to {upper:.2f}")
        -0.88 to 10.88
        """
        z = -special.ndtri(check.upper_tail(level))
        points = self._points(x)
        return self._interval(points, self._mean(points), z * self._sd())

    def _points(self, x: Any) -> Points:
        return check.points(x, "x", self._predictors)

    @overflow_is_checked
    def _mean(self, points: Points) -> Floats:
        """Return a + Bx for each point. Points are rows, so Bx is ``x @ B.T``."""
        a, x = self._line.near_origin(points.values)
        mean = times_transpose(x, self._line.coef)
        mean += a
        return self._line.checked(mean, points, self._predictors)

    def _sd(self) -> Floats:
        return lengths(self._residual, axis=1)

    def _interval(self, points: Points, mean: Floats, margin: Floats) -> tuple[Any, Any]:
        return self._answer(points, mean - margin), self._answer(points, mean + margin)

    def _answer(self, points: Points, values: Floats) -> Any:
        return points.answer(values[:, 0] if self._one_response else values, self._responses)

    def _by_response(self, values: Floats) -> Any:
        """Drop the first axis if the response was given alone and not in a list."""
        if not self._one_response:
            return check.read_only(values)
        return float(values[0]) if values.ndim == 1 else check.read_only(values[0])

    def _table(self) -> Table:
        cells = np.column_stack([self._line.for_display(), self._sd()]).T
        rows = ["intercept", *self._predictors, "residual sd"]
        return Table("Affine predictor", rows, self._responses, cells)
