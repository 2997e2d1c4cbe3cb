"""A conditional mean can be integrated in its turn, as the tower law asks."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from condexp import JointDensity, TwoStage


def triangle():
    return JointDensity(lambda x, y: 2, x=(0, 1), y=(lambda x: x, 1))


def wedge():
    return JointDensity(lambda x, y: np.exp(-y), x=(0, np.inf), y=(lambda x: x, np.inf))


@pytest.mark.parametrize(
    ("make", "y_law"),
    [
        (triangle, stats.beta(2, 1)),
        (wedge, stats.gamma(2)),
        (lambda: TwoStage(stats.norm(1), stats.norm), stats.norm(1, 2**0.5)),
        (lambda: TwoStage(stats.poisson(6), lambda n: stats.binom(n, 0.5)), stats.poisson(3)),
        (lambda: TwoStage(stats.beta(2, 3), lambda p: stats.binom(9, p)).swap(), stats.beta(2, 3)),
    ],
)
def test_the_laws_of_total_mean_and_variance(make, y_law):
    law, mean = make(), y_law.mean()
    assert law.expect(lambda x, y: law.conditional_mean(x)) == approx(mean, rel=1e-8)
    total = law.expect(
        lambda x, y: law.conditional_variance(x) + (law.conditional_mean(x) - mean) ** 2
    )
    assert total == approx(y_law.var(), rel=1e-8)


def test_a_thin_event_about_the_conditional_mean():
    """m(x) = (1 + x) / 2, and P(X > x) = (1 - x)^2."""
    law = triangle()
    found = law.expect(lambda x, y: 0.7 < law.conditional_mean(x) < 0.701)
    assert found == approx(0.6**2 - 0.598**2, rel=1e-8)


def test_a_conditional_mean_that_is_zero_by_symmetry():
    law = JointDensity(lambda x, y: np.exp(-(x**2 + y**2) / 2) / (2 * np.pi))
    assert law.expect(lambda x, y: law.conditional_mean(x)) == 0


def test_a_refusal_counts_where_there_is_mass():
    law, other = wedge(), triangle()
    with pytest.raises(ValueError, match="values that have mass"):
        law.expect(lambda x, y: other.conditional_mean(x))


def test_a_refusal_hides_no_divergence():
    """m(x) = x + 1 and f_X(x) = exp(-x), so the integrand is 1 / (1 + x)."""
    law = wedge()
    with pytest.raises(ValueError, match="no mean|values that have mass"):
        law.expect(lambda x, y: law.conditional_mean(x) * np.exp(x) / (1 + x) ** 2)
