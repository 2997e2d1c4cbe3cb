"""The probability of an event is right to six digits or refused, however thin the event is."""

import math

import numpy as np
import pytest
from numpy import inf
from pytest import approx
from scipy import special, stats

from condexp import JointDensity
from support import events
from support.events import between, hidden

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def normals():
    return events.normal(0, 1, 0, 0, 1)[0]


def ring(inner, outer, x, y):
    return np.diff(stats.ncx2.cdf([inner**2, outer**2], 2, x**2 + y**2))[0]


def test_seeded_windows_strips_wedges_and_discs():
    """`python -m benchmarks._events` runs thousands.

    In 567 round-off splits a corner in two, and in the others an edge runs along a thin ridge.
    """
    for case in [
        *map(events.case, [*range(18), 567, 923, 966]),
        *map(events.quick_case, range(180)),
    ]:
        assert case.ask() == approx(case.exact, rel=1e-7, abs=0), case.name


@pytest.mark.parametrize("seed", range(15))
def test_an_edge_that_crosses_the_mass_between_two_nodes(seed):
    case = events.steep_case(seed)
    assert case.ask() == approx(case.exact, rel=1e-7, abs=0), case.name


def test_a_sum_whose_terms_have_very_different_spreads():
    law = events.normal(50_000, 10_000, 100, 0, 10)[0]
    exact = between(*np.array([9900, 10_000]) / math.hypot(10_000, 10))
    assert law.expect(lambda x, y: 60_000 < x + y < 60_100) == approx(exact, rel=1e-8)
    limits = lambda x: 60_000 - x, lambda x: 60_100 - x
    assert law.probability(y=limits) == approx(exact, rel=1e-8)
    assert law.given(y=limits).pdf(59_950, 100) == approx(law.pdf(59_950, 100) / exact, rel=1e-8)


def test_a_strip_under_heavy_tails():
    """Two independent Cauchy variables add up to one with twice the scale."""
    law = JointDensity(lambda x, y: 1 / (np.pi**2 * (1 + x**2) * (1 + y**2)))
    exact = np.diff(stats.cauchy(scale=2).cdf([0.3, 0.32]))[0]
    assert law.expect(lambda x, y: 0.3 < x + y < 0.32) == approx(exact, rel=1e-7)


@pytest.mark.parametrize(
    ("of", "exact"),
    [
        (lambda x, y: x == y, 0),
        (lambda x, y: x + y == 1, 0),
        (lambda x, y: x != y, 1),
        (lambda x, y: max(x, y) == x, 0.5),
    ],
)
def test_a_line_has_no_mass(of, exact):
    assert events.uniform(1).expect(of) == approx(exact, rel=1e-9, abs=0)


def test_an_event_may_share_an_edge_with_the_support():
    below = JointDensity(lambda x, y: 2 * (y <= x), x=(0, 1), y=(0, 1))
    assert below.probability(y=(lambda x: x, 1)) == 0
    tent = JointDensity(lambda x, y: 1, x=(-1, 1), y=(0, lambda x: 1 - abs(x)))
    assert tent.given(y=(0, lambda x: x + 1)).swap().marginal_x(0.25) == approx(1.5)


def test_a_crest_may_lie_on_an_edge_of_the_density():
    diamond = JointDensity(lambda x, y: 0.5 * (abs(x) + abs(y) < 1))
    assert diamond.expect(lambda x, y: x * x) == approx(1 / 6, rel=1e-8)


# The integral of exp(-x) - exp(-x^2) from 1 to 2.
CUSP = np.exp(-1) - np.exp(-2) - np.sqrt(np.pi) / 2 * (special.erf(2) - special.erf(1))
WIDE_AND_THIN, SPIKE = 0.5 + between(1.3, 1.301), [1, 0, 0, 0, 1, 0]
TEETH = sum(between(k, k + 0.01) for k in range(-9, 9))


@pytest.mark.parametrize(
    ("of", "exact"),
    [
        (lambda x, y: (x > 1) & (x < 1.1), between(1, 1.1)),
        (lambda x, y: 1 < x < 1 + 1e-6, between(1, 1 + 1e-6)),
        (lambda x, y: (x > 0) & (x < y) & (y < 1), between(0, 1) ** 2 / 2),
        (lambda x, y: float(20 < y < 20.01), between(20, 20.01)),
        (lambda x, y: np.where(np.isclose(x, y, 0, 1e-5), 1, 0), special.erf(1e-5 / 2)),
        (lambda x, y: np.logical_and(y > 1, y < 1.01).astype(int), between(1, 1.01)),
        (lambda x, y: ~(y > 1.01) & (y > 1), between(1, 1.01)),
        (lambda x, y: (x > 0) + (y > 0), 1),
        (np.vectorize(lambda x, y: 0.5 if 1 < y < 1.01 else 0), between(1, 1.01) / 2),
        (lambda x, y: np.floor(100 * y) == 130, between(1.3, 1.31)),
        (lambda x, y: round(x, 2) == 1.3, between(1.295, 1.305)),
        (lambda x, y: x % 1 < 0.01, TEETH),
        (lambda x, y: abs(stats.norm.cdf(x) - 0.7) < 0.002, 0.004),
        (lambda x, y: y * (1 < y < 1.01), stats.norm.pdf(1) - stats.norm.pdf(1.01)),
        (
            lambda x, y: (np.hypot(x - 1, y - 1) - 0.045) * (np.hypot(x - 1, y - 1) - 0.055) < 0,
            ring(0.045, 0.055, 1, 1),
        ),
        (
            lambda x, y: np.exp(-((x - 1.3) ** 2 + (y - 0.7) ** 2) / 2e-6),
            1e-6 / (1 + 1e-6) * np.exp(-2.18 / 2 / (1 + 1e-6)),
        ),
        (
            lambda x, y: np.e ** (-((x - 1.3) ** 2) / 2e-8),
            1e-4 / np.sqrt(1 + 1e-8) * np.exp(-1.69 / 2 / (1 + 1e-8)),
        ),
        (lambda x, y: np.linalg.norm([x - 1, y - 1]) < 0.001, ring(0, 0.001, 1, 1)),
        (
            lambda x, y: x < -1 or math.dist((x, y), (1, 1)) < 0.01,
            between(-inf, -1) + ring(0, 0.01, 1, 1),
        ),
        (lambda x, y: float(x) < 0 or int(1000 * x) == 1300, 0.5 + between(1.3, 1.301)),
        (lambda x, y: x * (np.max([x, 1]) < 1.01), -stats.norm.pdf(1.01)),
        (lambda x, y: math.isclose(x, y, abs_tol=1e-3), special.erf(1e-3 / 2)),
        (lambda x, y: abs(x + 1j * y - (1 + 1j)) < 0.01, ring(0, 0.01, 1, 1)),
        (lambda x, y: np.select([x < 0, x < 1.3, x < 1.301], [1, 0, 1]), WIDE_AND_THIN),
        (lambda x, y: np.digitize(x, [0, 1.3, 1.301]) % 2 == 0, WIDE_AND_THIN),
        (lambda x, y: np.interp(x, [-1, 0, 1.2, 1.3, 1.3005, 1.301], SPIKE) > 0, WIDE_AND_THIN),
        (lambda x, y: np.asarray(x, float) < 0 or 1.3 < np.float64(x) < 1.301, WIDE_AND_THIN),
        (
            lambda x, y: x < -1 or np.linalg.norm(np.array([x, y], dtype=float) - 1) < 0.001,
            between(-inf, -1) + ring(0, 0.001, 1, 1),
        ),
        (
            lambda x, y: np.abs(np.stack([x, y], axis=-1) - 1).max(axis=-1) < 0.001,
            between(0.999, 1.001) ** 2,
        ),
        (lambda x, y: 0 < x < 1e-15, 1e-15 * stats.norm.pdf(0)),
        (lambda x, y: (x > 1) & (x < 0), 0),
        (lambda x, y: x == y, 0),
    ],
)
def test_however_the_event_is_written(normals, of, exact):
    assert normals.expect(of) == approx(exact, rel=1e-8, abs=0)


@pytest.mark.parametrize(("side", "gap"), [(60, 1), (1, 0.01)])
def test_two_friends_who_barely_wait(side, gap):
    met = events.uniform(side).expect(lambda x, y: abs(x - y) < gap)
    assert met == approx(1 - (1 - gap / side) ** 2, rel=1e-9)


def test_the_longest_of_three_pieces_of_a_stick():
    def longest(x, y):
        return max(min(x, y), abs(x - y), 1 - max(x, y))

    assert events.uniform(1).expect(lambda x, y: longest(x, y) < 0.5) == approx(1 / 4, rel=1e-8)


def test_the_unit_windows_of_a_wide_slice_add_up_to_one():
    density = JointDensity(lambda x, y: stats.norm.pdf(y, x, 13), x=(0, 1))
    found = [
        density.conditional_mean(0.5, lambda x, y, k=k: (k <= y) & (y < k + 1))
        for k in range(-90, 90)
    ]
    assert found == approx(
        [between((k - 0.5) / 13, (k + 0.5) / 13) for k in range(-90, 90)], rel=1e-9, abs=0
    )
    assert sum(found) == approx(1, abs=1e-10)


def test_a_window_across_a_thin_ridge():
    ridge, sd = events.normal(0, 1, 0, 1, 0.01)[0], math.hypot(1, 0.01)
    exact = between(1.3 / sd, 1.31 / sd)
    assert ridge.expect(lambda x, y: 1.3 < y < 1.31) == approx(exact, rel=1e-8)
    assert ridge.probability(y=(1.3, 1.31)) == approx(exact, rel=1e-8)
    mean = sd * stats.truncnorm.mean(1.3 / sd, 1.31 / sd)
    assert ridge.given(y=(1.3, 1.31)).expect(lambda x, y: x) == approx(mean / sd**2, rel=1e-8)


def test_a_light_and_narrow_peak_of_scipys_normal_law_is_found():
    """It holds too little mass for the total to show that it was missed."""
    wide = stats.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]])

    def mixture(x, y):
        far = stats.multivariate_normal.pdf(np.dstack((x, y)), [0, 1e4], [[1, 0], [0, 1e-2]])
        return (1 - 1e-7) * wide.pdf([x, y]) + 1e-7 * far

    weights = np.array([(1 - 1e-7) * stats.norm.pdf(1), 1e-7 * stats.norm.pdf(1)])
    exact = weights @ [0.5, 1e4] / weights.sum()
    assert JointDensity(mixture).conditional_mean(1) == approx(exact, rel=1e-8)


def test_a_long_table_to_interpolate_leaves_an_events_edges_in_view(normals):
    knots = np.linspace(-50, 50, 5000)
    found = normals.conditional_mean(0, lambda x, y: np.interp(y, knots, knots) * (1 < y < 1.001))
    assert found == approx(stats.norm.pdf(1) - stats.norm.pdf(1.001), rel=1e-8)


def test_an_event_hidden_in_compiled_code_is_searched_for(normals):
    found = normals.conditional_mean(0, lambda x, y: np.trunc(100 * hidden(y)) == 130)
    assert found == approx(between(1.3, 1.31), rel=1e-8)
    assert normals.conditional_mean(1, lambda x, y: hidden(x) / 2) == approx(0.5)


@pytest.mark.parametrize(
    ("of", "cause"),
    [
        (lambda x, y: np.hypot(hidden(x) - 1, hidden(y) - 0.3) < 0.001, "cannot be read"),
        (lambda x, y: 2 + (np.hypot(hidden(x) - 1, hidden(y) - 0.3) > 0.001), "cannot be read"),
        (lambda x, y: (x > 12.5) & (x % 1 < 0.01), "jumps too often"),
        (lambda x, y: (100 * x) % 1 < 0.01, "jumps too often"),
        (lambda x, y: abs(y - 1) < 1e-13, "too thin"),
    ],
)
def test_a_refusal_names_its_cause_and_points_to_limits(normals, of, cause):
    with pytest.raises(ValueError, match=f"{cause}.*explicit limits"):
        normals.expect(of)


def test_teeth_far_out_in_a_tail_are_found_within_limits(normals):
    tail = normals.given(y=(12.5, inf))
    exact = sum(between(k, k + 0.01) for k in range(13, 20)) / between(12.5, inf)
    assert tail.conditional_mean(0, lambda x, y: y % 1 < 0.01) == approx(exact, rel=1e-8)


def test_a_function_that_mixes_its_points_is_called_on_one_at_a_time(normals):
    found = normals.conditional_mean(0, lambda x, y: np.linalg.norm(hidden([x, y - 1])) < 0.5)
    assert found == approx(between(0.5, 1.5), rel=1e-8)


def test_seeded_limits(normals):
    rng = np.random.default_rng(0)
    for _ in range(200):
        (a, c), w, h = rng.uniform(-5, 5, 2), events.width(rng), events.width(rng)
        w, h = (w, h) if rng.random() < 0.7 else (inf, h) if rng.random() < 0.5 else (w, inf)
        box = normals.probability((a, a + w), (c, c + h))
        assert box == approx(between(a, a + w) * between(c, c + h), rel=1e-8, abs=0)
    for _ in range(20):
        a, w = rng.uniform(-3, 3), events.width(rng)
        strip = normals.probability(y=(lambda x, a=a: x + a, lambda x, b=a + w: x + b))
        assert strip == approx(between(a / 2**0.5, (a + w) / 2**0.5), rel=1e-8)


@pytest.mark.parametrize(
    ("limits", "exact"),
    [
        ({}, 1),
        ({"x": (-1e6, 1e6), "y": (-1e3, 1e3)}, 1),
        ({"x": (0, 2), "y": (1, 3)}, 2 / np.e - np.exp(-2) - 2 * np.exp(-3)),
        ({"x": (0, 2), "y": (0, lambda x: x * x)}, CUSP),
        ({"y": (1, 1.001)}, 2 / np.e - 2.001 * np.exp(-1.001)),
        ({"y": (lambda x: 2 * x, inf)}, 1 / 2),
        ({"y": (0, lambda x: inf if 1 < x < 1.001 else 0)}, np.exp(-1) - np.exp(-1.001)),
        ({"x": (2, 3), "y": (0, 2)}, 0),
        ({"x": (-3, -2)}, 0),
        ({"x": (1, 1)}, 0),
    ],
)
def test_limits_that_cross_the_edge_of_the_support(limits, exact):
    wedge = JointDensity(lambda x, y: np.exp(-y), x=(0, inf), y=(lambda x: x, inf))
    unstated = JointDensity(lambda x, y: math.exp(-y) if 0 < x < y else 0)
    for density in (wedge, unstated):
        assert density.probability(**limits) == approx(exact, rel=1e-8, abs=0)


@pytest.mark.parametrize("half_width", [0.001, 0.015, 0.06])
def test_a_limit_that_dips_below_the_other_between_any_nodes(half_width):
    flat = JointDensity(lambda x, y: 1 / 8, x=(0, 2), y=(-2, 2))
    for centre in np.linspace(0.9, 1.1, 11):
        a, b = centre - half_width, centre + half_width
        area = (np.polynomial.Polynomial.fromroots([0, a, b]) / 2).integ()
        found = flat.probability(y=(0, lambda x, a=a, b=b: x * (x - a) * (x - b) / 2))
        assert found == approx((area(2) - area(b) + area(a)) / 8, rel=1e-10)


def test_seeded_boxes_across_creases_and_steps():
    """The densities are products of two Laplace laws, and a step up on a thin band."""
    laplace = JointDensity(lambda x, y: np.exp(-abs(x) - abs(y - 1)) / 4)
    banded = JointDensity(lambda x, y: 0.5 + 500 * (0.3 < y < 0.301), x=(0, 1), y=(0, 1))
    rng = np.random.default_rng(1)
    for x, y in np.sort(rng.uniform(-4, 4, (30, 2, 2))):
        exact = np.diff(stats.laplace.cdf(x))[0] * np.diff(stats.laplace.cdf(y, 1))[0]
        assert laplace.probability(x, y) == approx(exact, rel=1e-9)
    assert laplace.probability(y=(lambda x: x + 1, inf)) == approx(1 / 2, rel=1e-9)
    assert banded.probability(y=(0.1, lambda x: 0.5 + x / 2)) == approx(0.5 * 0.65 + 0.5, rel=1e-9)


def test_a_law_given_an_event_is_a_law_like_any_other(normals):
    half = normals.given(y=(lambda x: x, inf))
    assert repr(half).endswith(".given(-inf < x < inf, lower(x) < y < inf)")
    assert half.pdf([0, 1], 0.5) == approx([2 * normals.pdf(0, 0.5), 0])
    assert half.marginal_x(1) == approx(2 * stats.norm.pdf(1) * stats.norm.sf(1))
    assert half.probability(x=(0, inf)) == approx(1 / 4)
    assert half.swap().conditional_mean(0) == approx(-np.sqrt(2 / np.pi))
    assert half.given(x=(0, inf)).expect(lambda x, y: y < 1) == approx(4 * between(0, 1) ** 2)
    with pytest.raises(ValueError, match="f_X is zero"):
        normals.given(x=(0, 1)).conditional_mean(2)


def test_events_can_be_given_one_after_another(normals):
    """X and Y are independent, so each limit acts on its own variable."""
    corner = normals.given(x=(0, inf)).given(y=(0, 2))
    exact = between(1, 3) / between(0, inf) * between(0, 1) / between(0, 2)
    assert corner.probability(x=(1, 3), y=(-1, 1)) == approx(exact, rel=1e-9)
    assert corner.swap().probability(x=(-1, 1), y=(1, 3)) == approx(exact, rel=1e-9)
    assert corner.expect(lambda x, y: y) == approx(stats.truncnorm.mean(0, 2), rel=1e-9)
    assert corner.probability(x=(-2, -1)) == 0


def test_a_log_density_can_be_given_an_event_far_out_in_its_tail():
    law = JointDensity.from_log(lambda x, y: -(x**2 + y**2) / 2 - np.log(2 * np.pi))
    assert law.given(x=(50, inf)).expect(lambda x, y: x) == approx(stats.truncnorm.mean(50, inf))


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"x": (2, 3)}, "probability zero"),
        ({"y": (0.5, 0.5)}, "probability zero.*conditional_mean"),
        ({"x": (1, 0)}, "lower limit below"),
        ({"x": lambda x, y: x < y}, "pair of limits.*expect"),
    ],
)
def test_what_cannot_be_given_is_refused(limits, message):
    with pytest.raises(ValueError, match=message):
        events.uniform(1).given(**limits)
