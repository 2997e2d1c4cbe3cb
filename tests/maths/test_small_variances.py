"""Real variances survive however small they are, and no informative predictor is lost silently."""

import warnings
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import condexp as ce
from support import exact

YEARS = np.arange(2000.0, 2021)


def test_a_small_noise_beside_a_vague_prior():
    cov = [[1e10, 1e10], [1e10, 1e10 + 1e-4]]
    posterior = ce.Gaussian([0, 0], cov).condition({1: 3})
    assert posterior.var_of(0) == pytest.approx(9.918e-5, rel=1e-4)
    assert_allclose(posterior.cov, exact.regress(np.flip(cov), 1)[1], rtol=1e-9)


def linear_model(design, prior, noise):
    """The covariance of the observations and then the coefficients, as a student would type it."""
    n, k = design.shape
    observations = prior * (design @ design.T) + noise * np.eye(n)
    return np.block([[observations, prior * design], [prior * design.T, prior * np.eye(k)]])


@pytest.mark.parametrize("prior", [1e5, 1e6])
def test_a_line_on_years(prior):
    cov = linear_model(np.c_[YEARS**0, YEARS], prior, 0.01)
    posterior = ce.Gaussian(np.zeros(23), cov).condition(dict(enumerate(0.3 * (YEARS - 2000))))
    assert posterior.sd_of(22) == pytest.approx(0.0036, rel=0.02)
    assert_allclose(posterior.cov, exact.regress(cov, 21)[1], rtol=1e-6)


def designs(rng):
    yield np.ones((1, 1))
    yield np.ones((2, 1))
    yield np.ones((9, 1))
    yield np.c_[np.ones(7), np.linspace(-1, 1, 7)]
    yield rng.standard_normal((3, 3)) / 2
    yield rng.standard_normal((8, 3)) / 2
    yield np.tril(np.ones((4, 4))) / 2


@pytest.mark.parametrize("noise", [1, 0.3, 1e-7])
@pytest.mark.parametrize("digits", range(17))
def test_conditioning_is_never_less_accurate_than_the_plain_formula(digits, noise):
    rng = np.random.default_rng(digits)
    for design in designs(rng):
        cov, n = linear_model(design, noise * 10.0**digits, noise), len(design)
        x = design @ rng.normal(5, 1, design.shape[1]) + np.sqrt(noise) * rng.standard_normal(n)
        try:
            coef, schur = exact.regress(cov, n)
            b = np.linalg.solve(cov[:n, :n], cov[:n, n:]).T
        except (ZeroDivisionError, np.linalg.LinAlgError):
            assert digits == 16  # float64 has no room left for the noise
            continue
        plain, variance = (cov[n:, n:] - b @ cov[:n, n:]).diagonal(), schur.diagonal()
        for order in (np.arange(len(cov)), rng.permutation(len(cov))):
            g = ce.Gaussian(np.zeros(len(cov)), cov[np.ix_(order, order)], names=order)
            found = g.condition(dict(enumerate(x))).marginal(range(n, len(cov)))
            if digits == 16 and not found.cov.diagonal().all():
                continue  # the noise is at most one rounding of the entries
            error, allowed = np.abs(found.cov.diagonal() - variance), np.abs(plain - variance)
            assert (error <= np.maximum(allowed, 1e-9 * np.abs(variance))).all()
            allowed = np.maximum(np.abs((b - coef) @ x), 1e-9 * np.abs(coef) @ np.abs(x))
            assert (np.abs(found.mean - coef @ x) <= allowed).all()


@pytest.mark.parametrize("unit", [1, 0.3, 1e-7])
@pytest.mark.parametrize("prior", [1.2e15, 2e15, 3e15, 5e15, 8e15])
@pytest.mark.parametrize("noises", [[1], [1, 1], [1, 3, 2]])
def test_a_noise_of_a_few_roundings_on_a_direct_observation_is_kept(prior, noises, unit):
    n = len(noises)
    cov = prior * unit + np.diag([*noises, 0]) * unit
    precision = 1 / cov[n, n] + (1 / (cov.diagonal()[:n] - cov[n, n])).sum()
    posterior = ce.Gaussian(np.zeros(n + 1), cov).condition(dict.fromkeys(range(n), 0))
    assert posterior.var_of(n) == pytest.approx(1 / precision, rel=1e-6)


@pytest.mark.parametrize("digits", [0, 8, 16, 20, 24])
@pytest.mark.parametrize("twins", [False, True])
def test_a_model_built_by_transform_takes_far_vaguer_priors(digits, twins):
    shocks = np.diag([10.0**digits] * 2 + [1] * 4)
    shocks[0, 1] = shocks[1, 0] = twins * shocks[0, 0]
    m = np.eye(6)
    m[2:, 0] = 1
    posterior = ce.Gaussian(np.zeros(6), shocks).transform(m).condition({2: 1, 3: 2, 4: 3, 5: 6})
    variance = float(1 / (4 + Fraction(1, 10**digits)))
    found = [posterior.var_of(0), posterior.mean_of(0)]
    assert_allclose(found, [variance, 12 * variance], rtol=1e-14 * 10 ** (digits / 2))


def test_an_exact_relation_does_not_erase_a_small_variance_beside_it():
    m = np.array([[1, 0, 0], [1, 1, 0], [1, 0, 1], [2, 0, 0]])
    g = ce.Gaussian(np.zeros(4), m @ np.diag([1e15, 1, 1]) @ m.T)
    assert_allclose(g.condition({1: 1, 2: 2}).var_of([0, 3]), [0.5, 2], rtol=1e-6)
    assert g.condition({0: 1}).var_of(3) == 0


def powers(degree):
    t = np.arange(2010.0, 2021)
    return np.c_[t[:, None] ** np.arange(1, degree + 1), (t - 2015) ** degree]


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_a_fit_to_powers_of_years_keeps_every_predictor(degree):
    data = powers(degree)
    g, last = ce.Gaussian.fit(data), data[-1, :-1]
    assert g.regress(degree, on=range(degree)).predict(last) == pytest.approx(5**degree, rel=1e-5)
    assert g.condition(dict(enumerate(last))).mean == pytest.approx(5**degree, rel=1e-5)


@pytest.mark.parametrize("order", range(6))
def test_a_typed_covariance_that_has_lost_a_predictor_says_so(order):
    data = np.random.default_rng(order).permutation(powers(4)) * (1 + order / 7)
    g = ce.Gaussian(data.mean(axis=0), np.cov(data.T))
    with pytest.raises(ValueError, match="^on is so nearly collinear.*Gaussian.fit"):
        g.regress(4, on=range(4))
    with pytest.warns(RuntimeWarning, match="^given is so nearly collinear"):
        g.condition(dict(enumerate(data[0, :-1])))


@pytest.mark.parametrize("seed", range(5))
def test_a_predictor_that_is_truly_redundant_raises_no_alarm(seed):
    rng = np.random.default_rng(seed)
    u, v, y = rng.standard_normal((3, 500))
    data = np.c_[u, v, 0.1 * u + 0.7 * v + 1e4, y + u]
    expected = ce.least_squares(y + u, on=data[:, :2]).predict(data[0, :2])
    for g in (ce.Gaussian.fit(data), ce.Gaussian(data.mean(axis=0), np.cov(data.T))):
        with warnings.catch_warnings(action="error"):
            assert g.condition(dict(enumerate(data[0, :3]))).mean == pytest.approx(expected)
        assert g.regress(3, on=[0, 1, 2]).predict(data[0, :3]) == pytest.approx(expected)


@pytest.mark.parametrize("n", [3, 30, 30_000])
@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_a_table_on_its_side_is_refused(form, n):
    rows = form([np.arange(n), np.arange(n) ** 2])
    for attempt in (
        lambda: ce.Gaussian.fit(rows),
        lambda: ce.Gaussian.fit(rows, names=["x", "y"]),
        lambda: ce.least_squares([1, 2], on=rows),
    ):
        with pytest.raises(ValueError, match="rows are points|lacks 'x'"):
            attempt()


def test_more_variables_than_points_are_fitted_if_named():
    data = np.random.default_rng(0).standard_normal((3, 5))
    assert_allclose(ce.Gaussian.fit(data, names=range(5)).cov, np.cov(data.T))
    with pytest.raises(ValueError, match="y has 3 rows and 30,000 columns"):
        ce.least_squares(np.ones((3, 30_000)), on=[1, 2, 4])
