"""Joint densities: right to many digits, or refused with the cause."""

import math

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx
from scipy import special, stats

from condexp import JointDensity
from support.events import hidden

seeded = settings(max_examples=8)
INF = np.inf
X, Y = sympy.symbols("x y", positive=True)


def log_normal(z, sd=1.0):
    return -((z / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))


def normal(z, sd=1.0):
    return np.exp(log_normal(z, sd))


def square():
    return JointDensity(lambda x, y: x + y, x=(0, 1), y=(0, 1))


def bivariate_normal():
    return JointDensity.from_log(lambda x, y: log_normal(x) + log_normal(y - 0.8 * x, 0.6))


def with_slices(pdf, y=(-INF, INF)):
    """X is U(0, 1), and Y has this conditional density."""
    return JointDensity(pdf, x=(0, 1), y=y)


@pytest.mark.parametrize(
    ("pdf", "right", "lower", "upper", "mean"),
    [
        (X + Y, 1, 0, 1, (3 * X + 2) / (6 * X + 3)),
        (2, 1, X, 1, (1 + X) / 2),
        (1 / X, 1, 0, X, X / 2),
        (sympy.Rational(2, 27), 9, 0, 3 - X / 3, (9 - X) / 6),
        (sympy.exp(-Y), INF, X, sympy.oo, X + 1),
    ],
)
def test_textbook_densities_agree_with_sympy(pdf, right, lower, upper, mean):
    mass, first, second = (sympy.integrate(Y**k * pdf, (Y, lower, upper)) for k in range(3))
    assert sympy.simplify(first / mass - mean) == 0
    limits = (sympy.lambdify(X, lower), sympy.lambdify(X, upper))
    density = JointDensity(sympy.lambdify((X, Y), pdf), x=(0, right), y=limits)
    at = np.linspace(0.01, 0.99, 7) * min(right, 9)
    for found, exact in [
        (density.marginal_x, mass),
        (density.conditional_mean, mean),
        (density.conditional_variance, second / mass - mean**2),
    ]:
        assert_allclose(found(at), [float(exact.subs(X, x)) for x in at], rtol=1e-9)


def test_the_broken_stick_splits_its_variance_into_the_known_parts():
    stick = JointDensity(lambda x, y: 1 / x, x=(0, 1), y=(0, lambda x: x))
    assert stick.expect(lambda x, y: y) == approx(1 / 4, rel=1e-10)
    assert stick.expect(lambda x, y: (y - x / 2) ** 2) == approx(1 / 36, rel=1e-10)
    assert stick.expect(lambda x, y: (y - 1 / 4) ** 2) == approx(7 / 144, rel=1e-10)


def test_borels_paradox():
    difference = JointDensity(lambda d, x: np.exp(-2 * x - d), y=(lambda d: max(0, -d), INF))
    ratio = JointDensity(lambda r, x: x * np.exp(-x * (1 + r)), x=(0, INF), y=(0, INF))
    assert difference.conditional_mean(0) == approx(1 / 2, rel=1e-10)
    assert ratio.conditional_mean(1) == approx(1, rel=1e-10)


@pytest.mark.parametrize("x", [40, -1, 9, [5, 40]])
def test_there_is_no_conditional_law_outside_the_support(x):
    triangle = JointDensity(lambda x, y: 2 / 27, x=(0, 9), y=(0, lambda x: 3 - x / 3))
    assert triangle.conditional_mean(5) == approx(2 / 3, rel=1e-12)
    assert np.min(triangle.marginal_x(x)) == 0
    for ask in (
        triangle.conditional_mean,
        triangle.conditional_variance,
        lambda x: triangle.conditional_pdf(1, x=x),
    ):
        with pytest.raises(ValueError, match="f_X is zero"):
            ask(x)


def test_a_gap_in_the_support_is_refused():
    gapped = JointDensity(lambda x, y: 1.0 * (np.abs(x) > 0.5), x=(-1, 1), y=(0, 1))
    with pytest.raises(ValueError, match="f_X is zero"):
        gapped.conditional_mean(0)


@pytest.mark.parametrize(
    ("centre", "sd", "y"),
    [
        (centre, sd, y)
        for centre, sd in [(1000, 1e-2), (-1e6, 1), (3, 1e4)]
        for y in [(-INF, INF), (-2e6, INF) if sd == 1 else (-INF, 2e6), (-2e6, 2e6)]
    ],
)
def test_distant_and_narrow_slices_between_any_limits(centre, sd, y):
    density = JointDensity.from_log(
        lambda x, y: log_normal(x) + log_normal(y - centre - x, sd), y=y
    )
    at = np.array([-3, 0.1, 2])
    assert_allclose(density.conditional_mean(at), centre + at, rtol=0, atol=1e-8)
    assert_allclose(density.conditional_variance(at), sd**2, rtol=1e-7)


@pytest.mark.parametrize("centre", [0, 1000])
def test_a_slice_with_sd_one_thousandth(centre):
    density = JointDensity.from_log(lambda x, y: log_normal(x) + log_normal(y - centre - x, 1e-3))
    at = np.linspace(-4, 4, 200)
    assert_allclose(density.conditional_mean(at), centre + at, rtol=0, atol=1e-10)
    assert_allclose(density.conditional_variance(at), 1e-6, rtol=1e-8)
    assert_allclose(density.marginal_x(at), normal(at), rtol=1e-8)
    assert density.conditional_pdf(centre + 1, x=1) == approx(normal(0, 1e-3), rel=1e-8)
    assert density.expect(lambda x, y: y) == approx(centre, abs=1e-8)


@pytest.mark.parametrize("x", [45, -45, 1000])
def test_far_in_the_tail(x):
    density = bivariate_normal()
    assert density.conditional_mean(x) == approx(0.8 * x, abs=1e-8)
    assert density.conditional_variance(x) == approx(0.36, abs=1e-8)
    assert density.conditional_pdf(0.8 * x, x=x) == approx(normal(0, 0.6), rel=1e-8)


def test_a_plain_pdf_is_right_until_it_underflows_and_then_asks_for_its_log():
    density = JointDensity(lambda x, y: np.exp(-y), x=(0, INF), y=(lambda x: x, INF))
    refused = []
    for x in range(600, 760, 5):
        try:
            assert density.conditional_mean(x) == approx(x + 1, abs=1e-8)
        except ValueError as error:
            assert "from_log" in str(error)
            refused.append(x)
    assert 600 not in refused and 750 in refused


@pytest.mark.parametrize(
    ("pdf", "limits"),
    [
        (lambda x, y: stats.cauchy.pdf(y, x), (-INF, INF)),
        (lambda x, y: stats.cauchy.pdf(y, 1000 * x, 1e-6), (-INF, INF)),
        (lambda x, y: (1 - 1e-12) * normal(y) + 1e-12 * stats.cauchy.pdf(y), (-INF, INF)),
        (lambda x, y: 1 / y**2, (1, INF)),
        (lambda x, y: 1 / y**2, (-INF, -1)),
        (lambda x, y: 0.5 / y**1.5, (1, INF)),
    ],
)
def test_heavy_tails_have_no_mean(pdf, limits):
    density = with_slices(pdf, limits)
    for x in (0, 0.5):
        with pytest.raises(ValueError, match="Y has no mean"):
            density.conditional_mean(x)
    with pytest.raises(ValueError, match="no mean"):
        density.conditional_variance(0.5)
    with pytest.raises(ValueError, match="no mean"):
        density.expect(lambda x, y: y)
    assert density.conditional_mean(0.5, of=lambda x, y: 7) == approx(7)


@pytest.mark.parametrize("freedom", [2, 3, 4, 10, 30])
def test_students_law_has_moments_only_below_its_degrees_of_freedom(freedom):
    density = with_slices(lambda x, y: stats.t.pdf(y, freedom))
    if freedom <= 10:
        found = density.conditional_mean(0.5, of=lambda x, y: np.abs(y) ** (freedom - 1))
        # E|T|^k = v^(k/2) Gamma((k+1)/2) Gamma((v-k)/2) / (sqrt(pi) Gamma(v/2)), with k = v - 1.
        assert found == approx(freedom ** ((freedom - 1) / 2), rel=1e-8)
    with pytest.raises(ValueError, match="no mean"):
        density.conditional_mean(0.5, of=lambda x, y: y**freedom)


@pytest.mark.parametrize(
    "of",
    [
        lambda x, y: 1 / y,
        lambda x, y: 1 / (y - 0.3),
        lambda x, y: 1 / (y - 1) ** 2,
        lambda x, y: np.exp(y**2),
        lambda x, y: math.exp(y**2),
        lambda x, y: np.log(y),
    ],
)
def test_poles_growth_and_undefined_values_are_refused(of):
    with pytest.raises(ValueError, match="no mean"):
        with_slices(lambda x, y: normal(y)).conditional_mean(0.5, of=of)


def test_a_conditional_mean_does_not_make_a_mean():
    ratio = JointDensity(lambda x, y: normal(x) * np.abs(x) * normal(x * y))  # Y = Z / X
    assert_allclose(ratio.conditional_mean([-2, 0.01, 1]), 0, atol=1e-10)
    with pytest.raises(ValueError, match="no mean"):
        ratio.expect(lambda x, y: y)


@pytest.mark.parametrize(("gap", "share"), [(30, 1e-3), (1000, 0.5), (-5000, 1e-3), (1e6, 0.5)])
def test_two_bumps_are_both_found_or_refused(gap, share):
    def logpdf(x, y):
        return np.logaddexp(np.log(1 - share) + log_normal(y), np.log(share) + log_normal(y - gap))

    logged = JointDensity.from_log(logpdf, x=(0, 1))
    assert logged.conditional_mean(0.5) == approx(share * gap, rel=1e-8)
    readable = with_slices(lambda x, y: np.exp(logpdf(x, y)))
    assert readable.conditional_mean(0.5) == approx(share * gap, rel=1e-8)

    def compiled(x, y):
        return np.exp(logpdf(x, hidden(y)))

    if gap == 1e6:
        with pytest.raises(ValueError, match="not 1.*from_log"):
            with_slices(compiled)
    else:
        assert with_slices(compiled).conditional_mean(0.5) == approx(share * gap, rel=1e-8)


@pytest.mark.parametrize("bump", [normal, stats.norm.pdf, lambda z: math.exp(log_normal(z))])
def test_a_peak_too_light_to_show_in_the_mass_still_moves_the_mean(bump):
    density = with_slices(lambda x, y: (1 - 1e-9) * bump(y) + 1e-9 * bump(y - 1e6))
    assert density.conditional_mean(0.5) == approx(1e-3, rel=1e-7)


def test_a_bump_that_moves_away_with_x_is_followed():
    density = JointDensity(lambda x, y: normal(x) * (normal(y) + normal(y - 100 * x)) / 2)
    at = np.linspace(-30, 30, 61)
    assert_allclose(density.conditional_mean(at), 50 * at, atol=1e-8)


@pytest.mark.parametrize(
    ("pdf", "limits", "message"),
    [
        (lambda x, y: 1, {"x": (0, 1), "y": (lambda x: x, 1)}, "is 0.5, not 1"),
        (lambda x, y: 1.0001, {"x": (0, 1), "y": (0, 1)}, "is 1.0001, not 1"),
        (lambda x, y: 1, {}, "not 1"),
        (lambda x, y: normal(y - 1e7), {"x": (0, 1)}, "is 0, not 1.*limits.*from_log"),
        (lambda x, y: 4 * y - 1, {"x": (0, 1), "y": (0, 1)}, "pdf is negative"),
        (lambda x, y: "one", {}, "one real number"),
        (2, {}, "pdf must be a function"),
        (lambda x, y: 1, {"x": (1, 0)}, "lower limit below"),
        (lambda x, y: 1, {"x": (0, np.nan)}, "lower limit below"),
        (lambda x, y: 1, {"x": (0, lambda y: y)}, "x must be a pair"),
        (lambda x, y: 1, {"y": 1}, "y must be a pair"),
    ],
)
def test_what_is_not_a_density_is_refused(pdf, limits, message):
    with pytest.raises(ValueError, match=message):
        JointDensity(pdf, **limits)


@pytest.mark.parametrize(
    "law",
    [
        stats.gamma(0.2),
        stats.beta(0.3, 2),
        stats.beta(0.5, 0.5),
        stats.lognorm(2),
        stats.laplace(0.3),
        stats.triang(0.7),
        stats.pareto(2.5),
        stats.gumbel_l(),
    ],
    ids=lambda law: f"{law.dist.name}{law.args}",
)
def test_singular_kinked_and_skewed_slices(law):
    density = with_slices(lambda x, y: law.pdf(y), law.support())
    assert density.conditional_mean(0.5) == approx(law.mean(), rel=1e-8)
    assert density.conditional_variance(0.5) == approx(law.var(), rel=1e-8)


def test_jumps_need_not_be_declared():
    triangle = JointDensity(lambda x, y: 2.0 * (x < y), x=(0, 1), y=(0, 1))
    at = np.linspace(0, 0.999, 300)
    assert_allclose(triangle.conditional_mean(at), (1 + at) / 2, rtol=1e-9)
    tails = bivariate_normal().conditional_mean(at, of=lambda x, y: y > 1)
    assert_allclose(tails, stats.norm.sf(1, 0.8 * at, 0.6), rtol=1e-9)


@pytest.mark.parametrize(
    "pdf",
    [
        lambda x, y: 2 * math.exp(-x - y) if x < y else 0,
        lambda x, y: 2 * np.exp(-np.sum([x, y])) * (np.max([x, y]) == y),
    ],
)
def test_functions_written_for_single_numbers(pdf):
    density = JointDensity(pdf, x=(0, INF), y=(lambda x: x, INF))
    assert_allclose(density.conditional_mean([1, 2]), [2, 3], rtol=1e-9)
    assert density.conditional_mean(1, of=lambda x, y: np.max([x, y])) == approx(2)


def test_mistakes_in_the_users_function_surface():
    with pytest.raises(TypeError, match="argument"):
        square().conditional_mean(0.5, of=lambda y: y)


@pytest.mark.parametrize(
    ("pdf", "limits", "mean"),
    [
        (lambda x, y: 2 if 0 < x < y < 1 else 0, {}, 2 / 3),
        (lambda x, y: np.where((x > 0) & (x < y), np.exp(-y), 0), {}, 2),
        (lambda x, y: (math.hypot(x - 500, y - 3) < 0.1) * 100 / math.pi, {}, 3),
        (lambda x, y: stats.uniform.pdf(x) * stats.uniform.pdf(y, loc=x, scale=1 - x), {}, 3 / 4),
        (lambda x, y: stats.beta.pdf(y, 2, 0.3), {"x": (0, 1), "y": (0, 1)}, 2 / 2.3),
        (lambda x, y: stats.beta(2, 0.3).pdf(y), {"x": (0, 1)}, 2 / 2.3),
        (
            lambda x, y: 0.11 * x * (1 - x) ** -0.9 * stats.beta.pdf(y, 0.05, 0.15),
            {"x": (0, 1), "y": (0, 1)},
            1 / 4,
        ),
        (
            lambda x, y: np.exp(-x) * x * y ** (x - 1),
            {"x": (0, INF), "y": (0, 1)},
            1 - np.e * special.exp1(1),
        ),
        (
            lambda x, y: np.exp(-x) * x * (1 - y) ** (x - 1),
            {"x": (0, INF), "y": (0, 1)},
            np.e * special.exp1(1),
        ),
    ],
)
def test_undeclared_edges_and_strong_poles_are_accepted(pdf, limits, mean):
    assert JointDensity(pdf, **limits).expect(lambda x, y: y) == approx(mean, rel=1e-8)


@pytest.mark.parametrize("of", [lambda x, y: np.cos(y), lambda x, y: np.sin(y) > 0.5])
def test_a_bounded_function_of_a_cauchy_variable_is_not_said_to_have_no_mean(of):
    density = with_slices(lambda x, y: 1 / (np.pi * (1 + y**2)))
    with pytest.raises(ValueError, match="swings or jumps too often.*explicit limits"):
        density.conditional_mean(0.5, of)


@pytest.mark.parametrize(
    ("pdf", "limits"),
    [
        (lambda x, y: stats.binom.pmf(y, 10, x), {"x": (0, 1), "y": (0, 10)}),
        (lambda x, y: np.exp(-x) * stats.poisson.pmf(y, x), {"x": (0, INF), "y": (0, INF)}),
        (lambda x, y: math.comb(10, y) * x**y * (1 - x) ** (10 - y), {"x": (0, 1), "y": (0, 10)}),
        (lambda x, y: special.comb(9, y) * x**y * (1 - x) ** (9 - y), {"x": (0, 1), "y": (0, 9)}),
        (lambda x, y: np.exp(-2 * x) * x**y / math.factorial(y), {"x": (0, INF), "y": (0, INF)}),
        (lambda x, y: stats.poisson.pmf(x, 3) * normal(y - x), {}),
    ],
)
def test_a_mass_function_is_pointed_to_two_stage(pdf, limits):
    with pytest.raises(ValueError, match="integers.*TwoStage") as refusal:
        JointDensity(pdf, **limits)
    assert "constant factor" not in str(refusal.value)


@pytest.mark.parametrize(
    ("f", "limits", "message"),
    [
        (lambda x, y: 1 / (x * y), {"x": (0, 1), "y": (0, 1)}, "infinite"),
        (lambda x, y: 1, {}, "infinite"),
        (lambda x, y: 0, {"x": (0, 1), "y": (0, 1)}, "No mass"),
        (lambda x, y: x - y, {"x": (0, 1), "y": (0, 1)}, "f is negative"),
    ],
)
def test_no_constant_makes_these_densities(f, limits, message):
    with pytest.raises(ValueError, match=message):
        JointDensity.proportional_to(f, **limits)


@pytest.mark.parametrize("constant", [1e-200, 7, 1e200])
def test_the_unknown_constant_changes_nothing(constant):
    law = JointDensity.proportional_to(lambda x, y: constant * (x + y), (0, 1), (0, 1))
    assert law.pdf(0.5, 0.25) == approx(0.75, rel=1e-10)
    assert law.marginal_x(0.25) == approx(0.75, rel=1e-10)
    assert law.probability(x=(0, 0.5)) == approx(3 / 8, rel=1e-10)
    assert law.swap().given(x=(0, 0.5)).marginal_x(0.25) == approx(2, rel=1e-10)


def test_many_points_at_once_are_as_careful_as_one():
    at = np.linspace(0.05, 0.95, 30)
    for pdf in (stats.cauchy.pdf, lambda y: (1 - 1e-12) * normal(y) + 1e-12 / np.pi / (1 + y**2)):
        with pytest.raises(ValueError, match="Y has no mean"):
            with_slices(lambda x, y, pdf=pdf: pdf(y)).conditional_mean(at)
    with pytest.raises(ValueError, match="no variance"):
        with_slices(lambda x, y: (2 + y**2) ** -1.5).conditional_variance(at)
    spiked = with_slices(lambda x, y: 0.999 * normal(y) + 0.001 * normal(y - 1.37, 1e-4))
    assert_allclose(spiked.conditional_mean(at), 0.00137, rtol=1e-8)
    assert spiked.probability(y=(1, 2)) == approx(
        0.999 * (stats.norm.cdf(2) - stats.norm.cdf(1)) + 0.001
    )


@st.composite
def polynomial_densities(draw):
    """Weights c[i, j] on the densities (i + 1)(j + 1) x^i y^j of the unit square."""
    weights = np.reshape(draw(st.lists(st.floats(0.01, 1), min_size=9, max_size=9)), (3, 3))
    coefficients = weights / weights.sum() * np.outer([1, 2, 3], [1, 2, 3])
    return lambda x, y: np.polynomial.polynomial.polyval2d(x, y, coefficients)


@seeded
@given(polynomial_densities())
def test_tower_law_total_variance_and_orthogonality(pdf):
    density = JointDensity(pdf, x=(0, 1), y=(0, 1))
    x, weights = np.polynomial.legendre.leggauss(60)
    x = (x + 1) / 2
    weights = weights / 2 * density.marginal_x(x)
    m, mean = density.conditional_mean(x), density.expect(lambda x, y: y)
    assert weights @ m == approx(mean, rel=1e-9)
    variance = density.expect(lambda x, y: (y - mean) ** 2)
    assert weights @ (density.conditional_variance(x) + (m - mean) ** 2) == approx(variance)
    assert weights @ (m * np.cos(5 * x)) == approx(density.expect(lambda x, y: y * np.cos(5 * x)))


@seeded
@given(st.integers(-12, 12), st.integers(-12, 12), st.floats(-1000, 1000))
def test_changes_of_units(x_power, y_power, shift):
    a, b = 10.0**x_power, 10.0**y_power
    density = JointDensity.from_log(
        lambda x, y: (
            log_normal(x / a - shift) + log_normal(y / b - 0.8 * x / a, 0.6) - np.log(a * b)
        )
    )
    assert density.conditional_mean(a * (shift + 1)) / b == approx(0.8 * (shift + 1), abs=1e-9)
    assert density.conditional_variance(a * shift) / b**2 == approx(0.36, rel=1e-8)


def test_results_take_the_form_of_their_input():
    density = square()
    assert type(density.conditional_mean(np.float32(0.5))) is float
    assert density.conditional_mean([]).shape == (0,)
    assert density.marginal_x(np.zeros((2, 3))).shape == (2, 3)
    x = pd.Series([1, 0], index=["b", "a"], dtype="Int64")
    assert density.conditional_mean(x).to_dict() == approx({"b": 5 / 9, "a": 2 / 3})
    y = pd.Series({"a": 0.25, "b": 1})
    assert density.pdf(x, y).to_dict() == approx({"b": 2, "a": 0.25})
    assert density.conditional_pdf(y, x=x).to_dict() == approx({"b": 4 / 3, "a": 0.5})
    assert_allclose(density.conditional_pdf([-1, 0.5, 2], x=0.5), [0, 1, 0])


def test_even_a_careless_function_cannot_change_an_argument():
    def careless(x, y):
        x += y
        return x

    at = np.array([0.0, 1.0])
    assert_allclose(JointDensity(careless, (0, 1), (0, 1)).conditional_mean(at), [2 / 3, 5 / 9])
    assert at.tolist() == [0, 1]


def test_a_function_that_fails_on_arrays_midway_is_retried_on_clean_ones():
    def careless(x, y):
        x += y
        return x if x > 0 else 0

    assert JointDensity(careless, (0, 1), (0, 1)).conditional_mean(0) == approx(2 / 3)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (np.nan, "missing"),
        (pd.Series([0.5, None], dtype="Float64"), "missing"),
        (INF, "infinite"),
        ("half", "text"),
        (np.datetime64("2024-01-01"), "dates"),
    ],
)
def test_odd_points_are_refused(x, message):
    density = square()
    for ask in (density.conditional_mean, density.conditional_variance, density.marginal_x):
        with pytest.raises(ValueError, match=message):
            ask(x)


def test_a_region_given_by_an_indicator_has_thin_slices_at_its_ends():
    disc = JointDensity(lambda x, y: (x**2 + y**2 < 1) / np.pi, x=(-1, 1), y=(-1, 1))
    assert disc.expect(lambda x, y: y**2) == approx(1 / 4, rel=1e-9)
    assert disc.marginal_x(1 - 1e-6) == approx(2 * np.sqrt(2e-6 - 1e-12) / np.pi, rel=1e-8)


def test_an_integrable_pole_at_the_peak():
    mean = with_slices(lambda x, y: normal(y)).conditional_mean(0, lambda x, y: np.log(np.abs(y)))
    assert mean == approx(-(np.euler_gamma + np.log(2)) / 2, rel=1e-9)


@pytest.mark.parametrize(
    ("pdf", "y", "mean", "at"),
    [
        (lambda x, y: y**x * np.exp(-y) / special.gamma(x + 1), (0, INF), 1, range(120, 150, 3)),
        (lambda x, y: y**x * math.exp(-y) / math.gamma(x + 1), (0, INF), 1, range(120, 150, 9)),
        (lambda x, y: normal(y) * np.exp(x * y - x * x / 2), (-INF, INF), 0, range(30, 40)),
    ],
)
def test_a_formula_that_overflows_inside_a_slice_is_right_or_refused(pdf, y, mean, at):
    density = JointDensity(lambda x, y: np.exp(-x) * pdf(x, y), x=(0, INF), y=y)
    refused = []
    for x in at:
        try:
            assert density.conditional_mean(x) == approx(x + mean, rel=1e-8)
        except ValueError as error:
            assert "overflows or underflows" in str(error)
            refused.append(x)
    assert at[0] not in refused and at[-1] in refused


@pytest.mark.parametrize("rho", [0.8, 0.3, -0.9, 0.99])
def test_a_quadratic_form_that_is_noisy_far_out_still_has_mass_one(rho):
    def logpdf(x, y):
        form = (x**2 - 2 * rho * x * y + y**2) / (1 - rho**2)
        return -form / 2 - np.log(2 * np.pi * np.sqrt(1 - rho**2))

    density = JointDensity.from_log(logpdf)
    assert density.conditional_mean(45) == approx(45 * rho, abs=1e-8)
    with pytest.raises(ValueError, match="cannot be found to six digits"):
        density.conditional_mean(1e12)


def test_a_likelihood_that_underflows_is_named():
    with pytest.raises(ValueError, match="too little for floating point"):
        JointDensity.proportional_to(lambda p, q: (p * q) ** 600 * (1 - p) ** 900, (0, 1), (0, 1))


def test_a_value_outside_the_given_event_is_not_blamed_on_underflow():
    square = JointDensity(lambda x, y: 1, x=(0, 1), y=(0, 1))
    with pytest.raises(ValueError, match="no conditional law"):
        square.given(x=(0, 0.5)).conditional_mean(0.7)
