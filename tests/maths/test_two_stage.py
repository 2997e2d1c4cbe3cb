"""Two-stage laws: long sums, every way of writing a stage, and what is refused."""

import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import special, stats

from condexp import TwoStage


@pytest.fixture(scope="module")
def coin():
    return TwoStage(stats.beta(2, 3), lambda p: stats.binom(10, p))


def test_every_method_of_the_beta_binomial_pair(coin):
    heads, posterior = np.arange(11), coin.swap()
    assert repr(posterior) == "TwoStage(beta, then binom).swap()"
    assert coin.marginal_x(0.4) == approx(stats.beta.pdf(0.4, 2, 3))
    assert coin.conditional_variance(0.4) == approx(2.4)
    assert_allclose(coin.conditional_pdf(heads, x=0.4), stats.binom.pmf(heads, 10, 0.4))
    assert_allclose(posterior.marginal_x(heads), stats.betabinom.pmf(heads, 10, 2, 3))
    assert_allclose(posterior.conditional_variance(heads), stats.beta.var(2 + heads, 13 - heads))
    assert posterior.conditional_pdf(0.5, x=7) == approx(stats.beta.pdf(0.5, 9, 6))
    assert posterior.expect(lambda heads, p: heads) == approx(4)
    assert posterior.probability(x=(0, 3)) == approx(stats.betabinom.cdf(3, 10, 2, 3))
    assert posterior.swap().conditional_mean(0.4) == approx(4)
    assert coin.given(y=(7, 7)).expect(lambda p, heads: p) == approx(0.6)
    assert posterior.conditional_mean(pd.Series({"a": 7})).to_dict() == approx({"a": 0.6})


@pytest.mark.parametrize("heads", [7.5, 11, -1])
def test_there_is_no_posterior_given_what_cannot_happen(coin, heads):
    assert coin.swap().marginal_x(heads) == 0
    with pytest.raises(ValueError, match="f_X is zero"):
        coin.swap().conditional_mean(heads)


@pytest.mark.parametrize(
    "law",
    [
        stats.poisson(1e-9),
        stats.poisson(1e6),
        stats.binom(10**6, 0.3),
        stats.geom(1e-3),
        stats.geom(1e-7),
        stats.nbinom(3, 0.01, loc=-50),
        stats.dlaplace(0.1, loc=5),
        stats.randint(0, 10**5),
        stats.zipf(4.5),
    ],
    ids=lambda law: f"{law.dist.name}{law.args}",
)
def test_long_and_endless_sums_in_either_stage(law):
    second = TwoStage({0: 1}, lambda _: law)
    assert second.conditional_mean(0) == approx(law.mean(), rel=1e-7)
    assert second.conditional_variance(0) == approx(law.var(), rel=1e-6)
    first = TwoStage(law, lambda _: stats.bernoulli(0.5))
    assert first.expect(lambda x, y: x) == approx(law.mean(), rel=1e-7)


@pytest.mark.parametrize("event", [lambda x, y: y == 60, lambda x, y: y in {60}])
def test_one_far_value_is_found(event):
    counts = TwoStage(stats.expon(), stats.poisson)
    assert counts.conditional_mean(3, event) == approx(stats.poisson.pmf(60, 3), rel=1e-9, abs=0)


def test_a_sum_that_diverges_is_refused():
    with pytest.raises(ValueError, match="Y has no mean"):
        TwoStage({0: 1}, lambda _: stats.zipf(2)).conditional_mean(0)
    with pytest.raises(ValueError, match="no mean"):
        TwoStage(stats.uniform(), stats.geom).expect(lambda p, tosses: tosses)
    with pytest.raises(ValueError, match="no mean"):  # the St Petersburg game
        TwoStage(stats.geom(0.5), lambda _: stats.bernoulli(1)).expect(lambda n, y: 2.0**n)


@pytest.mark.parametrize(
    "second",
    [
        lambda k: stats.norm(3 * k, 1 + k),
        lambda k: stats.norm(3, 2) if k else stats.norm(),
        lambda k: [stats.norm(), stats.norm(3, 2)][k],
        lambda k: stats.norm(np.array([0, 3])[k], math.sqrt(1 + 3 * k)),
        lambda k: stats.norm(3 * np.mean(k), 1 + k),
        lambda k: stats.Normal(mu=3 * k, sigma=1 + k),
    ],
)
@pytest.mark.parametrize("first", [stats.bernoulli(0.7), {1: 0.7, 0: 0.3}])
def test_every_way_to_write_a_mixture(first, second):
    mixture = TwoStage(first, second)
    assert mixture.expect(lambda k, y: [1, 2][k] * y) == approx(4.2)
    odds = 0.7 * stats.norm.pdf(1, 3, 2) / (0.3 * stats.norm.pdf(1))
    assert mixture.swap().conditional_mean(1) == approx(odds / (1 + odds))


def test_a_second_stage_that_jumps_with_x():
    model = TwoStage(stats.norm(), lambda x: stats.bernoulli(1 if 1 < x < 1.01 else 0))
    assert model.expect(lambda x, y: y) == approx(special.ndtr(1.01) - special.ndtr(1), rel=1e-8)


def test_a_posterior_that_is_narrow_far_out_or_pressed_against_an_edge():
    precise = TwoStage(stats.norm(), lambda x: stats.norm(x, 1e-3))
    assert precise.swap().conditional_mean(50) == approx(50 / (1 + 1e-6), rel=1e-10)
    stick = TwoStage(stats.uniform(), lambda x: stats.uniform(0, x))
    assert stick.swap().conditional_mean(0.9999) == approx(1e-4 / -math.log(0.9999), rel=1e-10)
    noisy = TwoStage(stats.norm(), lambda x: stats.uniform(x, 0.001))
    assert noisy.swap().conditional_mean(1.3) == approx(stats.truncnorm.mean(1.299, 1.3))


def test_a_posterior_with_several_narrow_peaks():
    square = TwoStage(stats.norm(100), lambda x: stats.norm((x - 100) ** 2, 0.01))
    assert square.swap().conditional_mean(1) == approx(100, rel=1e-9)
    gap = TwoStage(stats.poisson(1000), lambda n: stats.norm(abs(n - 1000), 0.1))
    exact = np.average([950, 1050], weights=stats.poisson.pmf([950, 1050], 1000))
    assert gap.swap().conditional_mean(50) == approx(exact, rel=1e-9)
    wave, x = TwoStage(stats.norm(), lambda x: stats.norm(np.sin(3 * x), 0.001)), np.r_[-9:9:1e-4]
    exact = np.average(x**2, weights=stats.norm.pdf(x) * stats.norm.pdf(0.9, np.sin(3 * x), 0.001))
    assert wave.swap().conditional_mean(0.9, lambda y, x: x**2) == approx(exact, rel=1e-8)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (stats.beta, stats.geom, "first must be a scipy.stats distribution.*parameters"),
        (0.5, stats.geom, "first must be a scipy.stats distribution"),
        (stats.beta(-1, 2), stats.geom, "first has parameters"),
        (stats.norm([0, 1]), stats.norm, "first has parameters.*several"),
        (stats.poisson(2, loc=0.5), stats.norm, "must be integers"),
        ({0: 0.5, 1: 0.4}, stats.norm, "add up to 1"),
        ({"heads": 0.5, "tails": 0.5}, stats.norm, "text"),
        (stats.uniform(), stats.binom(10, 0.5), "second must be a function"),
        (stats.uniform(), lambda p: 10 * p, "second must return a scipy.stats distribution"),
        (stats.norm(), lambda x: stats.norm(0, x), "parameters that norm does not allow"),
        (stats.poisson(2), lambda n: stats.gamma(n), r"second\(0\) has parameters"),
        (stats.uniform(), lambda x: stats.poisson(1, loc=x), "must be integers"),
        (stats.bernoulli(0.5), lambda k: [stats.poisson(1), stats.norm()][k], "for every x"),
    ],
)
def test_what_is_not_a_model_is_refused(first, second, message):
    with pytest.raises(ValueError, match=message):
        TwoStage(first, second)


def test_an_unlikely_value_of_x_needs_a_law_of_y_too():
    with pytest.raises(ValueError, match=r"second\(0\) has parameters that gamma does not allow"):
        TwoStage(stats.poisson(15), stats.gamma).probability(x=(0, 0))
    assert TwoStage(stats.poisson(60), stats.gamma).expect(lambda n, y: y) == approx(60)
    assert TwoStage(stats.uniform(), lambda x: stats.uniform(0, x)).marginal_x(0) == 1


def test_math_may_overflow_far_out():
    coin = TwoStage(stats.norm(), lambda x: stats.bernoulli(1 / (1 + math.exp(-x))))
    assert coin.expect(lambda x, y: y) == approx(0.5)


def test_a_limit_gets_integers_from_a_discrete_x():
    tosses = TwoStage(stats.randint(1, 7), lambda n: stats.binom(n, 0.5))
    assert tosses.probability(y=(lambda n: range(7)[n], np.inf)) == approx(63 / 384)


@pytest.mark.parametrize("rate", [stats.lognorm(0.5), stats.pareto(3)])
def test_a_poisson_rate_may_have_a_heavy_tail(rate):
    assert TwoStage(rate, stats.poisson).expect(lambda x, y: y) == approx(rate.mean(), rel=1e-8)


def test_a_posterior_given_a_box():
    first, n = stats.geom(0.3), np.arange(2, 200)
    exact = first.pmf(n) @ (stats.poisson.cdf(8, n) - stats.poisson.cdf(4, n)) / first.sf(1)
    law = TwoStage(first, stats.poisson).swap().given(y=(2, np.inf))
    assert law.probability(x=(5, 8)) == approx(exact, rel=1e-8)
    weights = first.pmf(n) * stats.poisson.pmf(3, n)
    assert law.conditional_mean(3) == approx(n @ weights / weights.sum(), rel=1e-8)
    assert law.marginal_x(3) == approx(weights.sum() / first.sf(1), rel=1e-8)


@pytest.mark.parametrize(
    ("x_law", "y_law", "start", "width"),
    [
        (stats.norm(), stats.binom(4, 0.5), 2, 0.01),
        (stats.expon(), stats.randint(1, 7), 4.68, 0.011),
        (stats.norm(), stats.geom(0.1), 5.3, 0.02),
        (stats.norm(0, 20), stats.poisson(400), 406.5, 0.2),
    ],
)
def test_a_thin_strip_has_a_window_for_each_value_of_y(x_law, y_law, start, width):
    y = np.arange(1000)
    terms = y_law.pmf(y) * (x_law.cdf(start + width - y) - x_law.cdf(start - y))
    law, sides = (
        TwoStage(x_law, lambda x: y_law),
        (lambda x: start - x, lambda x: start + width - x),
    )
    assert law.expect(lambda x, y: start < x + y < start + width) == approx(terms.sum(), rel=1e-8)
    assert law.probability(y=sides) == approx(terms.sum(), rel=1e-8)
    assert law.given(y=sides).expect(lambda x, y: y) == approx(y @ terms / terms.sum(), rel=1e-8)


def test_a_count_just_above_its_rate():
    """Y is negative binomial, and X given Y = y is Gamma(3 + y) with rate 2."""
    y = np.arange(200)
    posterior = stats.gamma(3 + y, scale=0.5)
    exact = stats.nbinom.pmf(y, 3, 0.5) @ (posterior.cdf(y - 0.5) - posterior.cdf(y - 0.55))
    law = TwoStage(stats.gamma(3), stats.poisson)
    assert law.expect(lambda x, y: 0.5 < y - x < 0.55) == approx(exact, rel=1e-8)
    with pytest.raises(ValueError, match="no mean"):
        law.expect(lambda x, y: np.exp(y) * (y > x))
    with pytest.raises(ValueError, match="too far out in a tail"):
        law.expect(lambda x, y: y > x + 300)


def test_a_slanting_edge_across_too_many_counts_is_refused():
    law = TwoStage(stats.norm(0, 1000), lambda x: stats.poisson(1e6))
    with pytest.raises(ValueError, match="jumps too often"):
        law.expect(lambda x, y: x + y > 1e6)


def test_a_table_of_prizes_is_looked_up_only_at_values_of_y():
    prizes, law = [0, 5, 20], TwoStage(stats.uniform(), lambda p: stats.binom(2, p))
    # The integrals of 2p(1 - p) and of p^2, from 1/2 to 1.
    assert law.expect(lambda p, y: prizes[y] * (p > 0.5)) == approx(5 / 6 + 20 * 7 / 24, rel=1e-8)
