"""Least squares: the sample's version of the best affine predictor, and its uncertainty."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from condexp import _arguments as check
from condexp._arguments import Coding, Floats, Points
from condexp._display import Table, digits_for, number
from condexp._numerics.arithmetic import divisor, lengths, overflow_is_checked
from condexp._numerics.design import Design, solve
from condexp._numerics.line import Line
from condexp.affine import AffinePredictor


@overflow_is_checked
def least_squares(
    y: Any, *, on: Any, weights: Any = None, intercept: bool = True, missing: str = "raise"
) -> "LeastSquaresFit":
    r"""Fit `y` on the predictors `on` by least squares.

    The line that minimises :math:`\sum_i w_i (y_i - a - b^\top x_i)^2` is the best affine
    predictor, with the sample's means and covariances in place of the true ones:

    .. math::

        \hat b = \operatorname{Var}(x)^{-1} \operatorname{Cov}(x, y), \qquad
        \hat a = \bar y - \hat b^\top \bar x

    Parameters
    ----------
    y : (n,) array_like or Series
        The response. A table of shape (n, q) fits each of its columns.
    on : (n,) or (n, p) array_like, Series, DataFrame or dict of columns
        The predictors, with a row for each point. pandas rows are paired with `y` by label.
        Collinear columns are refused, since their coefficients are not unique. A column of text
        or categories becomes an indicator, such as ``species=Gentoo``, for each value but the
        first, which is the baseline. Text is sorted; ``pd.Categorical`` sets another order.
    weights : (n,) array_like or Series, optional
        :math:`w_i`, for errors with variances :math:`\sigma^2 / w_i`. By default each is 1. A row
        with weight 0 is left out, and does not count in :math:`n`.
    intercept : bool
        If false, :math:`a` is held at zero, and the first column of categories has no baseline.
    missing : {"raise", "drop"}
        Whether a row with a missing value is an error or is left out.

    Examples
    --------
    >>> fit = least_squares([2, 3, 5, 6], on=[1, 2, 3, 4])
    >>> fit
    Least-squares fit
                        y
    intercept         0.5
    x                 1.4
    residual sd  0.316228
    4 rows; R-squared 0.98
    >>> round(fit.predict(10), 6)
    14.5
    >>> groups = least_squares([2, 4, 7, 9], on={"diet": ["a", "a", "b", "b"]})
    >>> groups.predictors, round(groups.predict({"diet": "b"}), 6)
    (('diet=b',), 8.0)
    """
    data, coding = check.regression(y, on, weights, check.flag(intercept, "intercept"), missing)
    sample = Design(data, intercept, coding.predictors())

    b = solve(sample.var_x, sample.cov_xy).T  # Cov(y, x) / Var(x)
    a = sample.mean_y - b @ sample.mean_x
    return LeastSquaresFit(sample.line(a, b), sample, coding)


class FTest(NamedTuple):
    """The result of `LeastSquaresFit.f_test`."""

    statistic: Any
    """:math:`F`: a number for one response, shape (q,) for several."""
    df: tuple[int, int]
    """The degrees of freedom of its numerator and its denominator."""
    p_value: Any
    """The probability of so large an :math:`F`, if the smaller model is true."""

    def __repr__(self) -> str:
        df = f"{self.df[0]} and {self.df[1]} degrees of freedom"
        return f"F = {_joined(self.statistic)} on {df}; p = {_joined(self.p_value)}"


class LeastSquaresFit(AffinePredictor):
    r"""What `least_squares` returns: an `AffinePredictor` that knows it was estimated.

    Write :math:`Z` for the matrix whose rows are :math:`z_i = (1, x_i)`, :math:`k` for its number
    of columns and :math:`e_i` for the residuals. Then `residual_cov` is

    .. math:: s^2 = \frac{1}{n - k} \sum_{i=1}^n e_i^2

    With weights, multiply each :math:`z_i` and :math:`e_i` by :math:`\sqrt{w_i}`, here and below.
    With :math:`n = k` the fit passes through every point: :math:`s^2` is NaN, and there are no
    standard errors, intervals or tests.
    """

    __slots__ = ("_coding", "_design")

    def __init__(self, line: Line, design: Design, coding: Coding) -> None:
        self._design, self._coding = design, coding
        y = design.data.tables[1]
        s = design.residuals().T / np.sqrt(self.degrees_of_freedom or np.nan)
        self._set(line, s, coding.predictors(), y.names or check.numbered("y", y.width), y.flat)

    @property
    def n(self) -> int:
        """The number of rows that were fitted."""
        return self._design.data.n

    @property
    def dropped(self) -> int:
        """The number of rows that were left out for having a missing value."""
        return self._design.data.dropped

    @property
    def degrees_of_freedom(self) -> int:
        """:math:`n - k`."""
        return self.n - self._design.k

    @property
    def r_squared(self) -> Any:
        r""":math:`1 - \sum e_i^2 / \sum (y_i - \bar y)^2`, or NaN if `y` is constant.

        Without an intercept, :math:`\bar y` is replaced by zero.
        """
        with np.errstate(invalid="ignore"):
            unexplained = (self._residual_length() / self._total_length()) ** 2
        return self._by_response(np.maximum(1 - unexplained, 0))

    def standard_errors(self, robust: bool = False) -> Floats:
        r"""Return the standard errors of the intercept, if there is one, and then of `coef`.

        They are the square roots of the diagonal of :math:`s^2 (Z^\top Z)^{-1}`, which assumes a
        linear mean and a constant variance. The robust ones (HC3) assume neither, and use

        .. math::

            (Z^\top Z)^{-1} \sum_{i=1}^n \frac{e_i^2 \, z_i z_i^\top}{(1 - h_i)^2}
            \, (Z^\top Z)^{-1}

        where :math:`h_i = z_i^\top (Z^\top Z)^{-1} z_i` is the leverage of row :math:`i`.

        Examples
        --------
        >>> least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).standard_errors().round(4)
        array([0.3873, 0.1414])
        """
        return self._by_response(self._standard_errors(robust))

    def t_values(self, robust: bool = False) -> Floats:
        """Return each estimate over its standard error, in the order of `standard_errors`."""
        return self._by_response(self._t_values(self._standard_errors(robust)))

    def p_values(self, robust: bool = False) -> Floats:
        r"""Return :math:`P(|T| \ge |t|)` for each of `t_values`, to test that a coefficient is 0.

        :math:`T` has Student's law with :math:`n - k` degrees of freedom.

        Examples
        --------
        >>> least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).p_values().round(4)
        array([0.3258, 0.0101])
        """
        return self._by_response(self._p_values(self._t_values(self._standard_errors(robust))))

    def f_test(self, smaller: "LeastSquaresFit | None" = None) -> FTest:
        r"""Test whether this fit's extra predictors are needed, against a fit nested in it.

        .. math:: F = \frac{(\mathrm{RSS}_0 - \mathrm{RSS}) / (k - k_0)}{\mathrm{RSS} / (n - k)}

        RSS is the residual sum of squares, and the subscript 0 marks the smaller fit. The p value
        is exact when the errors are independent normals with one variance.

        Parameters
        ----------
        smaller : LeastSquaresFit, optional
            A fit to the same rows and weights, whose predictors are combinations of this one's.
            By default it has no predictors, so that every slope is tested at once.

        Examples
        --------
        >>> x, y = np.arange(6), [0, 1, 1, 3, 6, 8]
        >>> least_squares(y, on=np.c_[x, x**2]).f_test(least_squares(y, on=x))
        F = 10.5474 on 1 and 3 degrees of freedom; p = 0.047573
        """
        self._require_residuals()
        if smaller is None:
            k_0, length_0 = self._design.ones, self._total_length()
        else:
            self._require_nested(smaller)
            k_0, length_0 = smaller._design.k, smaller._residual_length()
        df = self._design.k - k_0, self.degrees_of_freedom

        with np.errstate(divide="ignore", invalid="ignore"):
            rss_ratio = (length_0 / self._residual_length()) ** 2  # RSS_0 / RSS
        f = np.maximum(rss_ratio - 1, 0) * df[1] / df[0]
        return FTest(self._by_response(f), df, self._by_response(special.fdtrc(*df, f)))

    def confidence_interval(self, level: float = 0.95, robust: bool = False) -> tuple[Any, Any]:
        r"""Return ``(lower, upper)`` for the intercept, if there is one, and then for `coef`.

        Each is the estimate :math:`\pm\, t` standard errors, where :math:`t` is the quantile of
        Student's law with :math:`n - k` degrees of freedom at ``(1 + level) / 2``.

        Examples
        --------
        >>> lower, upper = least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).confidence_interval()
        >>> print(f"slope: {lower[1]:.3f} to {upper[1]:.3f}")
        slope: 0.792 to 2.008
        """
        margin = self._t(level) * self._standard_errors(robust)
        estimates = self._fitted(np.column_stack([self._line.intercept, self._line.coef]))
        return self._by_response(estimates - margin), self._by_response(estimates + margin)

    def mean_interval(self, x: Any, level: float = 0.95, robust: bool = False) -> tuple[Any, Any]:
        r"""Return ``(lower, upper)`` for the height of the true line at `x`.

        .. math:: \hat a + \hat b^\top x \pm t \, s \sqrt{z^\top (Z^\top Z)^{-1} z}

        where :math:`z = (1, x)`. If `robust`, the standard error is HC3's.

        Examples
        --------
        >>> lower, upper = least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).mean_interval(2.5)
        >>> print(f"{lower:.2f} to {upper:.2f}")
        3.32 to 4.68
        """
        points = self._points(x)
        mean = self._mean(points)
        error = self._error_of(self._design.shifted(points.values), robust)
        return self._interval(points, mean, self._t(level) * error)

    def prediction_interval(
        self, x: Any, level: float = 0.95, weights: Any = None
    ) -> tuple[Any, Any]:
        r"""Return ``(lower, upper)`` for a new response at `x`.

        .. math:: \hat a + \hat b^\top x \pm t \, s \sqrt{1/w + z^\top (Z^\top Z)^{-1} z}

        where :math:`z = (1, x)`. It allows for the error in the fitted line too. The coverage is
        exact when the errors are independent normals with one variance. A weighted fit needs the
        `weights` :math:`w` of the new responses; otherwise :math:`w = 1`.

        Examples
        --------
        >>> lower, upper = least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).prediction_interval(2.5)
        >>> print(f"{lower:.2f} to {upper:.2f}")
        2.48 to 5.52
        """
        points = self._points(x)
        w = check.new_weights(weights, points, weighted=self._design.data.weights is not None)
        mean = self._mean(points)
        error = self._error_of(self._design.shifted(points.values), robust=False)
        return self._interval(points, mean, self._t(level) * np.hypot(self._sd() / w**0.5, error))

    def summary(self, robust: bool = False) -> Table:
        """Return a table of the estimates, with standard errors, 95% intervals, t and p values.

        ``summary["std error"]`` is one column, and ``summary.to_frame()`` a DataFrame.

        Examples
        --------
        >>> least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).summary()
        Least squares for y
                   estimate  std error  95% lower  95% upper        t          p
        intercept       0.5   0.387298   -1.16641    2.16641  1.29099     0.3258
        x               1.4   0.141421   0.791513    2.00849  9.89949  0.0100505
        4 rows; R-squared 0.98; residual sd 0.316228; ordinary standard errors
        """
        estimates, errors = self._fitted(self._line.for_display()), self._standard_errors(robust)
        margin, t = self._t(0.95) * errors, self._t_values(errors)
        columns = [estimates, errors, estimates - margin, estimates + margin, t, self._p_values(t)]
        rows = self._terms()
        if len(self._responses) > 1:
            rows = [f"{response}: {row}" for response in self._responses for row in rows]
        kind = "robust (HC3)" if robust else "ordinary"
        return Table(
            f"Least squares for {', '.join(map(str, self._responses))}",
            rows,
            ["estimate", "std error", "95% lower", "95% upper", "t", "p"],
            np.column_stack([column.ravel() for column in columns]),
            note=f"{self._note()}; residual sd {_joined(self._sd())}; {kind} standard errors",
            digits=digits_for(estimates, errors, [True, False, True, True, False, False]),
        )

    def _standard_errors(self, robust: bool) -> Floats:
        return self._error_of(self._design.coefficient_rows(), robust).T

    def _error_of(self, z: Floats, robust: bool) -> Floats:
        """Return the standard error of ``z @ coefficients``, for each row of z and response."""
        self._require_residuals()
        # The inverse of Z'Z is W W', so the ordinary error is s |z W|.
        zw = z @ self._design.inverse
        length = lengths(zw, axis=1)[:, None]
        ordinary = length * self._sd()
        if not check.flag(robust, "robust"):
            return ordinary
        direction = zw / divisor(length)
        ratio = np.vecdot(direction @ self._sandwich(), direction)
        return ordinary * np.sqrt(np.maximum(ratio.T, 0))

    def _sandwich(self) -> Floats:
        """Return the sum in HC3's formula for each response, with Z W for Z and in units of s."""
        s, k = np.where(self._sd() > 0, self._sd(), np.inf), self._design.k
        middle = np.zeros((len(s), k, k))
        for z, e, h in self._design.diagnostics():
            terms = z * ((e / s).T / (1 - h))[:, :, None]
            middle += terms.mT @ terms
        return middle

    def _t(self, level: float) -> float:
        return -special.stdtrit(self.degrees_of_freedom, check.upper_tail(level))

    def _t_values(self, errors: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has errors of 0
            return self._fitted(self._line.for_display()) / errors

    def _p_values(self, t: Floats) -> Floats:
        return 2 * special.stdtr(self.degrees_of_freedom, -np.abs(t))

    def _residual_length(self) -> Floats:
        """Return the square root of the residual sum of squares."""
        return lengths(self._design.residuals(), axis=0)

    def _total_length(self) -> Floats:
        """Return the same for a fit with no predictors."""
        return self._line.y_spread * self._design.root_n

    def _require_residuals(self) -> None:
        if not self.degrees_of_freedom:
            raise ValueError(
                f"the fit has as many coefficients as rows, {self.n}, so no residuals are left to "
                "estimate its error from; give more rows"
            )

    def _require_nested(self, smaller: Any) -> None:
        if not isinstance(smaller, LeastSquaresFit):
            raise ValueError(f"smaller is a {type(smaller).__name__}; pass a fit by least_squares")
        check.refuse_other_rows(self._design.data, smaller._design.data, "smaller")
        if smaller._design.k >= self._design.k:
            raise ValueError(
                f"smaller has {smaller._design.k} coefficients, and this fit {self._design.k}; "
                "call f_test on the fit that has more"
            )
        if outside := self._design.outside_span(smaller._design):
            raise ValueError(
                f"smaller is not nested in this fit, whose predictors cannot make its "
                f"{check.listing(smaller._terms()[j] for j in outside)}; add that to this fit"
            )

    def _points(self, x: Any) -> Points:
        return self._coding.points(x, "x")

    def _terms(self) -> list[Any]:
        return [*["intercept"] * self._design.ones, *self._predictors]

    def _fitted(self, coefficients: Floats) -> Floats:
        """Drop the column of intercepts if they were held at zero."""
        return coefficients[:, 1 - self._design.ones :]

    def _note(self) -> str:
        weighted = "weighted " * (self._design.data.weights is not None)
        rows = f"{self.n} {weighted}row{'s' * (self.n != 1)}"
        dropped = f" ({self.dropped} more dropped as incomplete)" if self.dropped else ""
        baselines = "".join(f"; baseline {name}" for name in self._coding.baselines())
        return f"{rows}{dropped}{baselines}; R-squared {_joined(np.round(self.r_squared, 6))}"

    def _table(self) -> Table:
        return replace(super()._table(), title="Least-squares fit", note=self._note())


def _joined(values: Any) -> str:
    return ", ".join(number(value) for value in np.atleast_1d(values))
