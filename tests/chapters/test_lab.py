"""The lab's routine work: honest spreads, digits that differ, and calibration."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from condexp import datasets, lab

PREDICTORS = {
    "uniform": lambda rng, n: rng.uniform(0, 10, n),
    "far apart beside the noise": lambda rng, n: rng.normal(0, 100, n),
    "a few far out": lambda rng, n: rng.lognormal(0, 2, n),
}


def covers(interval, x, y):
    lower, upper = interval(x)
    return (lower <= y) & (y <= upper)


@pytest.mark.slow
@pytest.mark.parametrize("kind", PREDICTORS)
def test_fifteen_rows_of_a_line_show_their_true_spread(kind):
    rng, ratios = np.random.default_rng(0), []
    for _ in range(40):
        x, noise = PREDICTORS[kind](rng, 15), rng.standard_normal(15)
        # Against the estimate of someone who knows that the mean is a line.
        line = stats.linregress(x, noise)
        ratios.append(lab.Study(x, 2 * x + noise).spread / (line.stderr * x.std() * 15**0.5))
    assert np.median(ratios) == approx(1, abs=0.05)
    assert min(ratios) > 0.7 and max(ratios) < 1.5


def test_a_curve_through_every_row_does_not_hide_the_noise():
    x, y = np.arange(200) / 5, np.random.default_rng(0).normal(size=200)
    assert np.std(y - lab.smooth(x, y, 0.05)(x)) < 0.1
    assert np.std(lab.held_out_residuals(x, y, 0.05)) > 0.9


def test_a_real_bend_still_gets_a_narrow_bandwidth_and_its_true_spread():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 400)
    assert lab.Study(x, 5 * np.sin(2 * x) + rng.standard_normal(400)).spread == approx(1, abs=0.15)
    assert lab.best_bandwidth(*datasets.motorcycle().to_numpy().T) < 3


def test_an_exact_line_has_no_residuals():
    x = np.random.default_rng(0).uniform(0, 10, 60)
    found = lab.Study(1.7e9 + x, 0.1 * (1.7e9 + x))
    assert found.spread == 0 and not found.line_residuals.any()
    assert (found.scale(found.x) > 0).all()


def test_a_pile_of_equal_values_has_its_own_bin_and_stragglers_share_one():
    x = np.concatenate([np.zeros(94), np.arange(1, 7)])
    assert lab.Study(x, np.sin(np.arange(100))).bins(x).count.tolist() == [94, 6]


def test_one_row_apart_from_a_pile_can_be_held_out():
    x = np.r_[np.zeros(19), 1]
    assert np.isfinite(lab.Study(x, np.sin(np.arange(20))).residuals).all()


@pytest.mark.parametrize(
    ("centre", "sd"),
    [(101325, 0.5), (0, 1), (1.7e12, 30), (3e-12, 1e-16), (6e23, 1e18)],
)
def test_written_ends_read_back_to_a_hundredth_of_the_spread(centre, sd):
    rng = np.random.default_rng(0)
    found = lab.Study(np.arange(40.0), rng.normal(centre, sd, 40))
    ends = found.line.prediction_interval(20)
    text = found.written(*ends)
    assert np.abs(np.array(text.split(" to "), float) - ends).max() < found.spread / 100
    assert len(text) < 36


def test_an_infinite_interval_is_written_as_one():
    assert lab.Study(range(9), np.sin(range(9))).written(-np.inf, np.inf) == "-inf to inf"


@pytest.mark.parametrize(
    ("n", "level", "k"), [(9, 0.9, 9), (24, 0.75, 19), (99, 0.55, 55), (3, 0.9, 4)]
)
def test_exactly_k_of_the_ranks_of_a_new_score_are_covered(n, level, k):
    interval = lab.calibrate(np.zeros_like, np.zeros(n), np.arange(n) + 1, level=level)
    assert covers(interval, np.zeros(n + 1), np.arange(n + 1) + 0.5).sum() == k


def test_ties_can_only_raise_the_coverage():
    hits = [
        covers(lab.calibrate(np.sin, np.zeros(4), old, level=0.6), 0.0, new)
        for *old, new in product([0, 1, 2], repeat=5)
    ]
    assert 3 / 5 < np.mean(hits) < 1


def test_round_off_does_not_shut_out_a_tie():
    x, y = np.zeros(20), np.full(20, 0.9)
    assert 0.2 + (0.9 - 0.2) < 0.9
    assert covers(lab.calibrate(lambda at: at + 0.2, x, y), x, y).all()


@pytest.mark.parametrize(
    ("options", "message"), [({"level": 90}, "level must lie"), ({"scale": np.sin}, "positive")]
)
def test_calibrating_says_what_is_wrong(options, message):
    with pytest.raises(ValueError, match=message):
        lab.calibrate(np.sin, [0, 1], [1, 2], **options)


def test_a_pair_is_read_in_the_order_asked_for_and_counts_what_it_drops(tmp_path):
    rows = "".join(f"{k};1,{k}00;a\n" for k in range(10))
    (tmp_path / "mine.csv").write_text(f"B;A;C\n{rows}7;;a\n")
    x, y, dropped = lab.read_pair(tmp_path / "mine.csv", "a", "b", decimal=",")
    assert (x[3], y[3], len(x), dropped) == (1.3, 3, 10, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n2,3\n3,5\n", "at least 10 complete rows"),
        ("x,y\n" + "a,1\nb,2\n" * 9, "'x' holds text"),
        ("x,y\n" + "1,1\n1,2\n" * 9, "'x' is constant"),
        ("x,y\n" + "1,1\n2,1\n" * 9, "'y' is constant"),
    ],
)
def test_reading_says_why_a_file_will_not_do(tmp_path, content, message):
    (tmp_path / "mine.csv").write_text(content)
    with pytest.raises(ValueError, match=message):
        lab.read_pair(tmp_path / "mine.csv", "x", "y")
