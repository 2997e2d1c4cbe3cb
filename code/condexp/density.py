"""A pair of random variables, given by their joint density."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from condexp import _arguments as check
from condexp._arguments import Function
from condexp._joint import densities
from condexp._numerics.integration.derived import integrate_over, swapped, within
from condexp._numerics.integration.integrals import Quantity
from condexp._numerics.integration.plane import Plane
from condexp._numerics.integration.region import WHOLE_LINE, Band, Range
from condexp._numerics.integration.tower import integrate_plane
from condexp.labelled import labelled_like


class JointLaw:
    """What can be asked of a law f(x, y). Over a discrete variable, each integral is a sum."""

    _f: Plane
    _text = ""  # for a law that is more than a density between limits

    def pdf(self, x: ArrayLike, y: ArrayLike) -> Any:
        """Return the joint density f(x, y), which is zero outside the limits."""
        return labelled_like(np.exp(self._f.log_pdf(*densities.paired(x, y))), x, y)

    def marginal_x(self, x: ArrayLike) -> Any:
        r"""Return :math:`f_X(x) = \int f(x, y)\,dy`, for a number or an array.

        Examples
        --------
        >>> square = JointDensity(lambda x, y: x + y, x=(0, 1), y=(0, 1))
        >>> square.marginal_x([0.25, 0.5, 2]).round(9)
        array([0.75, 1.  , 0.  ])
        """
        integral = self._f.integrate_dy(check.numbers(x, "x"), may_be_zero=True)
        return labelled_like(np.exp(integral.log_mass), x)

    def conditional_pdf(self, y: ArrayLike, *, x: ArrayLike) -> Any:
        r"""Return :math:`f(y \mid x) = f(x, y) / f_X(x)`; ``y`` and ``x`` are broadcast together.

        Examples
        --------
        >>> square = JointDensity(lambda x, y: x + y, x=(0, 1), y=(0, 1))
        >>> square.conditional_pdf([0, 1], x=0.5).round(9)
        array([0.5, 1.5])
        """
        xs, ys = densities.paired(x, y)
        log_joint, log_marginal = self._f.log_pdf(xs, ys), self._f.integrate_dy(xs).log_mass
        return labelled_like(np.exp(log_joint - log_marginal), x, y)

    def conditional_mean(self, x: ArrayLike, of: Function | None = None) -> Any:
        r"""Return :math:`m(x) = \int y\,f(x, y)\,dy \big/ \int f(x, y)\,dy`.

        Parameters
        ----------
        x : float or array_like
            Values of X, at each of which the marginal density must be positive.
        of : callable, optional
            A function ``of(x, y)`` whose conditional mean is wanted in place of Y's.

        Examples
        --------
        >>> wedge = JointDensity(lambda x, y: np.exp(-y), x=(0, np.inf), y=(lambda x: x, np.inf))
        >>> wedge.conditional_mean([1, 2]).round(9)
        array([2., 3.])
        >>> round(wedge.conditional_mean(1, of=lambda x, y: y**2), 9)
        5.0
        """
        g = Quantity(lambda x, y: y, "Y has no mean") if of is None else densities.of(of, self._f)
        integral = self._f.integrate_dy(check.numbers(x, "x"), g)
        return labelled_like(integral.of_gf / integral.of_f, x)

    def conditional_variance(self, x: ArrayLike) -> Any:
        r"""Return :math:`\int (y - m(x))^2\,f(y \mid x)\,dy`, for a number or an array.

        Examples
        --------
        >>> triangle = JointDensity(lambda x, y: 2, x=(0, 1), y=(lambda x: x, 1))
        >>> round(triangle.conditional_variance(0.4), 9)
        0.03
        """
        points = check.numbers(x, "x")
        xs = np.unique(points)
        m = self.conditional_mean(xs)
        g = Quantity(lambda x, y: (y - m[xs.searchsorted(x)]) ** 2, "Y has no variance")
        integral = self._f.integrate_dy(points, g)
        return labelled_like(integral.of_gf / integral.of_f, x)

    def expect(self, of: Function) -> float:
        r"""Return :math:`\iint g(x, y)\,f(x, y)\,dy\,dx` for the function ``g = of``.

        The integral of :math:`|g| f` must be finite. If ``of`` is true or false, the result is the
        probability that it is true.

        Examples
        --------
        >>> square = JointDensity(lambda x, y: x + y, x=(0, 1), y=(0, 1))
        >>> round(12 * square.expect(lambda x, y: y), 9)
        7.0
        >>> round(square.expect(lambda x, y: abs(x - y) < 0.01), 9)
        0.0199
        """
        return integrate_plane(self._f, densities.of(of, self._f))

    def probability(self, x: Range = WHOLE_LINE, y: Band = WHOLE_LINE) -> float:
        r"""Return :math:`P(A) = \iint_A f(x, y)\,dy\,dx`, where A lies between the limits.

        The limits of ``y`` may be functions of x. Both ends are included, which matters only for
        a discrete variable.

        Examples
        --------
        >>> square = JointDensity(lambda x, y: x + y, x=(0, 1), y=(0, 1))
        >>> round(square.probability(x=(0, 0.5), y=(lambda x: x, 1)), 9)
        0.3125
        """
        return integrate_over(self._f, densities.region(x, y, self._f.values))

    def given(self, x: Range = WHOLE_LINE, y: Band = WHOLE_LINE) -> Self:
        r"""Return the law :math:`f(x, y)\,1_A / P(A)`, with A as for :meth:`probability`.

        Examples
        --------
        >>> uniform = JointDensity(lambda x, y: 1, x=(0, 1), y=(0, 1))
        >>> round(uniform.given(y=(lambda x: x, 1)).expect(lambda x, y: 3 * y), 9)
        2.0
        """
        event = densities.region(x, y, self._f.values)
        return self._of(within(self._f, event), f"{self!r}.given({event})")

    def swap(self) -> Self:
        """Return the law of (Y, X), whose conditional laws are those of X given Y: Bayes' rule.

        In every method of the result, ``x`` stands for what was Y, and ``y`` for what was X.

        Examples
        --------
        >>> stick = JointDensity(lambda x, y: 1 / x, x=(0, 1), y=(0, lambda x: x))
        >>> round(stick.swap().conditional_mean(0.5), 6)  # E[X | Y = 0.5] = 0.5 / log(2)
        0.721348
        """
        return self._of(swapped(self._f), f"{self!r}.swap()")

    def __repr__(self) -> str:
        return self._text or f"JointDensity({self._f.region})"

    @classmethod
    def _of(cls, f: Plane, text: str = "") -> Self:
        law = cls.__new__(cls)
        law._f, law._text = f, text
        return law


class JointDensity(JointLaw):
    r"""The law of a pair (X, Y) with a joint density f.

    .. math:: f_X(x) = \int f(x, y)\,dy, \qquad f(y \mid x) = \frac{f(x, y)}{f_X(x)}.

    Parameters
    ----------
    pdf : callable
        The density ``pdf(x, y)``. It is taken as zero outside the limits, and where it gives NaN.
        One that accepts numpy arrays is much faster than one that uses ``if`` or ``math``.
    x : (float, float), optional
        The limits of X. Either may be infinite; the default is the whole line.
    y : (float or callable, float or callable), optional
        The limits of Y. Either may be a function of x.

    Raises
    ------
    ValueError
        If the density is negative somewhere, or its mass is not found to be 1.

    Notes
    -----
    Integrals are numerical, and aim at ten digits. One that diverges, or that cannot be found to
    six digits, raises a ``ValueError``. Use :meth:`from_log` to condition far out in a tail.

    Edges, thin events and separate peaks are read from the formula, if it is written with
    arithmetic, ``if``, numpy, ``math`` or the continuous laws of ``scipy.stats``. Any other density
    can only be sampled. If the peaks that are then missed hold more than a millionth of the mass,
    it is refused; lighter ones may go unnoticed.

    Examples
    --------
    >>> triangle = JointDensity(lambda x, y: 2, x=(0, 1), y=(lambda x: x, 1))
    >>> round(triangle.conditional_mean(0.5), 9)
    0.75
    >>> round(triangle.expect(lambda x, y: x * y), 9)
    0.25
    """

    def __init__(self, pdf: Function, x: Range = WHOLE_LINE, y: Band = WHOLE_LINE) -> None:
        self._f = densities.of_mass_one(densities.density(pdf, "pdf", x, y))

    @classmethod
    def from_log(cls, logpdf: Function, x: Range = WHOLE_LINE, y: Band = WHOLE_LINE) -> Self:
        r"""Make the law from :math:`\log f(x, y)`, which does not underflow far from the mass.

        Examples
        --------
        >>> def logpdf(x, y):
        ...     return -(x**2) / 2 - (y - 1000 - x) ** 2 / 2 - np.log(2 * np.pi)
        >>> round(JointDensity.from_log(logpdf).conditional_mean(45), 6)
        1045.0
        """
        f = densities.density(logpdf, "logpdf", x, y, is_log=True)
        return cls._of(densities.of_mass_one(f))

    @classmethod
    def proportional_to(cls, f: Function, x: Range = WHOLE_LINE, y: Band = WHOLE_LINE) -> Self:
        r"""Make the law whose density is :math:`f(x, y) \big/ \iint f(x, y)\,dy\,dx`.

        Examples
        --------
        >>> law = JointDensity.proportional_to(lambda x, y: x * y, x=(0, 1), y=(0, lambda x: x))
        >>> round(law.pdf(1, 1), 9)
        8.0
        """
        return cls._of(densities.normalised(densities.density(f, "f", x, y)))
