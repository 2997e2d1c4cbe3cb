"""Binned means and local lines: against other libraries, in any units, and on odd input."""

from fractions import Fraction
from functools import partial

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy.stats import binned_statistic
from statsmodels.nonparametric.kernel_regression import KernelReg

from condexp import binned_mean, datasets, local_linear

seeded = settings(max_examples=40)
seeds = st.integers(0, 2**32 - 1)
AT = np.linspace(0, 10, 21)


def rows(seed=0, n=200):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, n)
    return x, np.sin(x) + rng.standard_normal(n)


def by_bins(y, on, **options):
    return binned_mean(y, on=on, bins=[0, 2.5, 10], **options).predict([1, 3])


def by_lines(y, on, **options):
    return local_linear(y, on=on, at=[1, 3], bandwidth=1, **options)


each_smoother = pytest.mark.parametrize("smooth", [by_bins, by_lines])


@pytest.mark.parametrize("bins", [1, 7, [1, 2, 4.5, 9], [2, 4, 6]])
def test_bins_agree_with_scipy(bins):
    x, y = rows()
    found = binned_mean(y, on=x, bins=bins)
    for ours, statistic in [
        (found.count, "count"),
        (found.mean, "mean"),
        (found.sd, partial(np.std, ddof=1)),
        (found.standard_error, lambda v: np.std(v, ddof=1) / np.sqrt(len(v))),
    ]:
        assert_allclose(ours, binned_statistic(x, y, statistic, bins).statistic)
    assert found.count.sum() + found.outside == len(x)


@pytest.mark.parametrize("bandwidth", [1, 3, 50])
def test_local_lines_agree_with_statsmodels(bandwidth):
    x, y = datasets.motorcycle().to_numpy().T
    at = np.linspace(0, 60, 50)
    peer = KernelReg(y, x, "c", bw=[bandwidth], rng=0).fit(at)[0]
    assert_allclose(local_linear(y, on=x, at=at, bandwidth=bandwidth), peer, atol=1e-7)


@pytest.mark.parametrize("at", [0, 0.3, -1, 4, 8.5, 10])
def test_local_lines_are_right_when_one_row_has_nearly_all_the_weight(at):
    x, y = np.array([0, 0, 8, 8.5]), np.array([1.0, 2, -5, 40])
    w, d, v = (
        np.array([Fraction(value) for value in values])
        for values in (np.exp(-((x - at) ** 2) / 2), x - at, y)
    )
    s0, s1, s2, t0, t1 = sum(w), w @ d, w @ d**2, w @ v, w @ (d * v)
    exact = (s2 * t0 - s1 * t1) / (s0 * s2 - s1**2)
    assert local_linear(y, on=x, at=at, bandwidth=1) == approx(float(exact), rel=1e-9)


@seeded
@given(seeds, st.sampled_from([1e-150, 1e-9, 0.1, 3, 1e9, 1e150]), st.floats(-1e3, 1e3))
def test_changes_of_units_and_of_order(seed, scale, shift):
    x, y = rows(seed)
    x = x.round(1)  # many rows lie exactly on an edge
    x[:2] = 0, 10
    order = np.random.default_rng(seed).permutation(len(x))
    new_x, new_y, new_at = scale * (x[order] + shift), 5 - 2 * y[order], scale * (AT + shift)

    before, after = binned_mean(y, on=x), binned_mean(new_y, on=new_x)
    assert_array_equal(after.count, before.count)
    assert_allclose(after.predict(new_at), 5 - 2 * before.predict(AT))
    assert_allclose(after.sd, 2 * before.sd)
    assert_allclose(
        local_linear(new_y, on=new_x, at=new_at, bandwidth=scale / 2),
        5 - 2 * local_linear(y, on=x, at=AT, bandwidth=1 / 2),
        atol=1e-8,
    )


@seeded
@given(seeds, st.integers(1, 12))
def test_bins_obey_the_tower_law_total_variance_and_orthogonality(seed, count):
    x, y = rows(seed)
    bins = binned_mean(y, on=x, bins=count)
    fitted = bins.predict(x)
    assert fitted.mean() == approx(y.mean())
    within = np.nansum((bins.count - 1) * bins.sd**2) / len(y)
    assert within + fitted.var() == approx(y.var())
    assert (y - fitted) @ np.cos(fitted) == approx(0, abs=1e-10)


@seeded
@given(seeds, st.floats(0.2, 1e9))
def test_a_local_line_reproduces_a_line(seed, bandwidth):
    x, _ = rows(seed)
    assert_allclose(
        local_linear(3 - 2 * x, on=x, at=AT, bandwidth=bandwidth), 3 - 2 * AT, atol=1e-9
    )


def test_time_stamps_and_large_means():
    k = np.arange(60)
    x, y = 1_700_000_000 + 60 * k, 1e9 + 3 * k
    assert local_linear(y, on=x, at=x[10] + 30, bandwidth=90) == approx(1e9 + 31.5, abs=1e-5)
    assert_allclose(binned_mean(y, on=x, bins=2).sd, np.std(3 * k[:30], ddof=1), rtol=1e-12)


@pytest.mark.parametrize("edges", [10, np.linspace(0, 1, 11), [*np.linspace(0, 1, 11), 5]])
def test_a_value_on_an_edge_goes_to_its_right(edges):
    tenths = np.arange(10) / 10
    bins = binned_mean(np.arange(11), on=[*tenths, 1], bins=edges)
    assert_array_equal(bins.predict(tenths[:9]), np.arange(9))


def test_no_data_means_nan_and_never_zero():
    x, y = [0, 1, 2, 100], [5, 6, 7, 8]
    bins = binned_mean(y, on=x, bins=4)
    assert_array_equal(bins.mean, [6, np.nan, np.nan, 8])
    assert_array_equal(bins.sd, [1, np.nan, np.nan, np.nan])
    assert np.isnan(bins.predict([-1, 50, 101, 1e308, -1e308, np.nan])).all()
    lines = local_linear(y, on=x, at=[1, 100, 50, 99, -6, 1e308, np.nan], bandwidth=1)
    assert_allclose(lines, [6, 8, *[np.nan] * 5])


def test_one_row_or_one_value_of_x():
    assert local_linear([3], on=[1], at=1, bandwidth=1) == 3
    assert local_linear([3, 5], on=[1, 1], at=1, bandwidth=1) == 4
    assert binned_mean([3], on=[1], bins=[0, 2]).predict(0.5) == 3
    with pytest.raises(ValueError, match="constant"):
        binned_mean([3, 5], on=[1, 1])


@each_smoother
@pytest.mark.parametrize("dtype", ["int8", "uint8", "float32", "Int64", "Float64", object])
def test_any_numeric_type_gives_the_same(smooth, dtype):
    x, y = [0, 1, 2, 3, 4, 5], [100, 120, 90, 127, 110, 0]
    assert_allclose(smooth(pd.Series(y, dtype=dtype), pd.Series(x, dtype=dtype)), smooth(y, x))


@each_smoother
def test_series_are_paired_by_label_and_left_unchanged(smooth):
    x, y = rows()
    x.flags.writeable = y.flags.writeable = False
    assert_allclose(smooth(pd.Series(y)[::-1], pd.Series(x)), smooth(y, x))
    with pytest.raises(ValueError, match="different row labels"):
        smooth(pd.Series(y)[1:], pd.Series(x)[:-1])


@each_smoother
def test_missing_values_are_refused_or_dropped(smooth):
    x, y = [1, 2, 3, 4, 5], pd.Series([3, 5, None, 9, 11], dtype="Int64")
    with pytest.raises(ValueError, match='row 2.*missing="drop"'):
        smooth(y, x)
    assert_allclose(smooth(y, x, missing="drop"), smooth([3, 5, 9, 11], [1, 2, 4, 5]))


def test_labels_and_left_out_rows_are_shown():
    data = pd.DataFrame({"day": [1, 2, 3, 9], "cm": [1, None, 3, 4]}, index=list("abcd"))
    edges = np.array([0.0, 5.0])
    bins = binned_mean(data["cm"], on=data["day"], bins=edges, missing="drop")
    assert edges.flags.writeable
    assert "Mean of cm in bins of day" in repr(bins)
    assert "1 with a missing value, 1 outside the edges" in repr(bins)
    assert bins.predict(data)[:3].to_dict() == {"a": 2, "b": 2, "c": 2}
    lines = local_linear(data["cm"], on=data["day"], at=data["day"], bandwidth=9, missing="drop")
    assert (lines.name, list(lines.index)) == ("cm", list("abcd"))


@each_smoother
@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        ([], [], "empty"),
        ([1, 2], [1, 2, 3], "different lengths"),
        ([1, np.inf], [1, 2], "infinite"),
        ([1, 2], ["a", "b"], "text"),
        ([1, 2], pd.Series(pd.to_datetime(["2024-01-01", "2024-01-02"])), "dates"),
        ([1, 2], [[1, 2], [3, 4]], "exactly one"),
    ],
)
def test_bad_data_are_refused(smooth, y, x, message):
    with pytest.raises(ValueError, match=message):
        smooth(y, x)


@pytest.mark.parametrize("bins", [0, 2.5, True, "ten", [1], [2, 1], [0, 0, 1], [0, np.inf], 10**12])
def test_bad_bins_are_refused(bins):
    with pytest.raises(ValueError, match="bins"):
        binned_mean([1, 2], on=[1, 2], bins=bins)


@pytest.mark.parametrize("bandwidth", [0, -1, np.nan, np.inf, "wide", [1, 2]])
def test_bad_bandwidths_are_refused(bandwidth):
    with pytest.raises(ValueError, match="bandwidth"):
        local_linear([1, 2], on=[1, 2], at=1, bandwidth=bandwidth)


@pytest.mark.parametrize("bandwidth", [0.05, 0.1, 0.2, 0.5, 1e6, 1e200])
def test_local_lines_on_tied_rows_agree_with_many_digits(bandwidth):
    x = np.repeat(np.arange(5.0), 3)
    y, at = x**2 + rows(n=15)[1], [0.9, 1, 1.02, 1.2, 3.9]
    found = local_linear(y, on=x, at=at, bandwidth=bandwidth)
    with mpmath.workdps(400):
        for target, height in zip(at, found, strict=True):
            d = np.array([mpmath.mpf(value) - target for value in x])
            w = np.array([mpmath.exp(-((value / bandwidth) ** 2) / 2) for value in d])
            s0, s1, s2, t0, t1 = sum(w), w @ d, w @ d**2, w @ y, w @ (d * y)
            assert height == approx(float((s2 * t0 - s1 * t1) / (s0 * s2 - s1**2)), rel=1e-10)


def test_round_off_between_tied_rows_makes_no_slope():
    # The line through the means at the only two values of x, whatever their weights.
    found = local_linear([1, 3, 12], on=[0.3, 0.1 + 0.2, 1.3], at=[0.3, 0.4], bandwidth=0.1)
    assert_allclose(found, [2, 3])


def test_a_huge_last_edge_does_not_blur_the_others():
    assert binned_mean([1, 2], on=[0.9995, 1], bins=[0, 1, 2, 1e18]).count.tolist() == [1, 1, 0]


@pytest.mark.parametrize("far", [1e15, 2**63 - 1, 1e99])
def test_outer_edges_may_stand_for_infinity(far):
    x = [10, 17, 18, 50]
    for edges in ([-far, 18, far], [18, far], [-far, 0, far], [-far, 17, 18, far]):
        bins = binned_mean([1, 2, 3, 4], on=x, bins=edges)
        assert bins.count.tolist() == np.histogram(x, np.array(edges, dtype=float))[0].tolist()
    assert "[18, " in repr(binned_mean([1, 2, 3, 4], on=x, bins=[18, far]))


@pytest.mark.parametrize("edges", [10, [k / 10 for k in range(11)]])
def test_a_float32_on_an_edge_goes_to_its_right(edges):
    tenths = (np.arange(11) / 10).astype(np.float32)
    bins = binned_mean(np.arange(11), on=tenths, bins=edges)
    assert bins.count.tolist() == [1] * 9 + [2]
    assert bins.predict(tenths).tolist() == [*range(9), 9.5, 9.5]


def test_a_slight_spread_far_from_zero_is_shown():
    """Two values 2^-8 apart have the sd 2^-8 / sqrt(2), and the standard error 2^-9."""
    bins = binned_mean([1.7e9, 1.7e9 + 2**-8], on=[0, 1], bins=1)
    assert repr(bins).split()[-2:] == ["0.00276214", "0.00195312"]


def test_bins_at_the_limits_of_their_types():
    assert len(binned_mean([1, 2], on=[0, 1], bins=np.uint8(255)).count) == 255
    with pytest.raises(ValueError, match="too large for float64"):
        binned_mean([1e200, 3e200], on=[0, 1], bins=1)
