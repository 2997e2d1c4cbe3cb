"""A pair drawn in two stages: X from its own law, and then Y from a law that depends on X."""

from collections.abc import Callable
from typing import Any

import numpy as np

from condexp._arguments import Floats
from condexp._joint.stages import FirstStage, SecondStage
from condexp._numerics.integration.derived import Staged
from condexp._numerics.integration.region import Region
from condexp.density import JointLaw


class TwoStage(JointLaw):
    r"""The law of a pair (X, Y), from the law of X and the law of Y given X.

    .. math:: f(x, y) = f_X(x)\,f(y \mid x).

    Each stage may be discrete or continuous. For a discrete one, read "probability" for "density"
    and "sum" for "integral". The methods are those of :class:`JointDensity`, and ``swap()`` gives
    the posterior laws, of X given Y.

    Parameters
    ----------
    first : scipy.stats distribution, or dict
        The law of X, such as ``stats.beta(2, 3)``, or ``{0.5: 0.9, 1: 0.1}`` for a few values and
        their probabilities.
    second : callable
        ``second(x)`` is the law of Y given X = x, such as ``lambda p: stats.binom(10, p)``. If it
        is discrete, its values are integers. A function that accepts an array of x is much faster
        than one that uses ``if`` or ``math``.

    Examples
    --------
    >>> from scipy import stats
    >>> coin = TwoStage(stats.beta(2, 3), lambda p: stats.binom(10, p))
    >>> round(coin.conditional_mean(0.4), 9)
    4.0
    >>> round(coin.swap().conditional_mean(7), 9)  # the posterior mean, after 7 heads
    0.6
    >>> eggs = TwoStage(stats.poisson(6), lambda n: stats.binom(n, 0.5))
    >>> round(eggs.expect(lambda n, hatched: hatched), 9)
    3.0
    """

    def __init__(self, first: Any, second: Callable[[Any], Any]) -> None:
        x_law = FirstStage(first)
        y_law = SecondStage(second, x_law)

        def log_f(x: Floats, y: Floats) -> Floats:
            log_joint = x_law.log_pdf(x) + y_law.log_pdf(y, given=x)
            return np.where(log_joint < np.inf, log_joint, -np.inf)

        region = Region(x_law.limits, y_law.limits)
        values = x_law.values, y_law.values
        self._f = Staged(
            log_f, region, y_law.formula, values, log_first=x_law.log_pdf, crest=y_law.off_centre
        )
        self._text = f"TwoStage({x_law.name}, then {y_law.name})"
