"""What Gaussian, AffinePredictor and least_squares accept, refuse, keep and leave alone."""

import copy
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import condexp as ce

COV = np.array([[4.0, 1, 0], [1, 3, 1], [0, 1, 2]])
G = ce.Gaussian([1, 2, 3], COV, names=[*"abc"])
PLANE = ce.AffinePredictor(1, [2, 3], 4, predictors=["u", "v"], responses="w")
LINE = ce.AffinePredictor(1, [2], 4, predictors="u")
FIT = ce.least_squares([1, 3, 2, 6], on=[1, 2, 3, 4])

# Each takes a column of three numbers, and is keyed by the argument that its errors must name.
TAKES_A_COLUMN = [
    ("y", lambda v: ce.least_squares(v, on=[1, 2, 4]).coef),
    ("on", lambda v: ce.least_squares([1, 2, 4], on=v).coef),
    ("on", lambda v: ce.least_squares([1, 2, 4], on=v, missing="drop").coef),
    ("on", lambda v: ce.least_squares([1, 2, 4], on={"u": v}).coef),
    ("on", lambda v: ce.least_squares([1, 2, 4], on=pd.DataFrame({"u": v})).coef),
    ("data", lambda v: ce.Gaussian.fit(v).cov),
    ("mean", lambda v: ce.Gaussian(v, COV).mean),
    ("matrix", lambda v: G.transform(v).mean),
    ("shift", lambda v: G.transform(COV, v).mean),
    ("given", lambda v: G.condition({"a": v[1]}).mean),
    ("coef", lambda v: ce.AffinePredictor(0, v, 1).coef),
    ("x", lambda v: G.marginal("a").logpdf(v)),
    ("x", LINE.predict),
    ("x", LINE.prediction_interval),
    ("x", FIT.mean_interval),
    ("x", FIT.prediction_interval),
    ("x", lambda v: PLANE.predict(pd.DataFrame({"u": v, "v": 1}))),
]
DAYS = pd.Series(pd.date_range("2020-01-01", periods=3))
TWO_LEVELS = pd.Series([1, 2, 4], index=pd.MultiIndex.from_product([[0], [0, 1, 2]]))


@pytest.mark.parametrize(("argument", "function"), TAKES_A_COLUMN)
@pytest.mark.parametrize(
    ("column", "cause"),
    [
        ([1, np.inf, 3], "infinite"),
        ([1, "two", 3], "text, 'two'"),
        (pd.Series(["1", "2", "3"]), "text"),
        ([1 + 1j, 2j, 3], "not a real number"),
        (np.array([1, np.complex64(2j), 3], dtype=object), "not a real number"),
        (DAYS, "dates"),
        (DAYS.dt.tz_localize("UTC"), "dates"),
        (DAYS.to_numpy(), "dates"),
        (list(DAYS.dt.date), "dates"),
        (DAYS - DAYS[0], "dates"),
    ],
)
def test_what_is_not_a_number_is_refused(argument, function, column, cause):
    with pytest.raises(ValueError, match=f"^{argument}.*{cause}"):
        function(column)


@pytest.mark.parametrize(("argument", "function"), TAKES_A_COLUMN)
def test_every_kind_of_number_is_accepted_and_left_unchanged(argument, function):
    expected = function(np.array([1.0, 0, 1]))
    read_only = np.array([1.0, 0, 1])
    read_only.flags.writeable = False
    for column in [
        read_only,
        (1, 0, 1),
        [True, False, True],
        [Fraction(1), Decimal(0), 1],
        np.array([1, 9, 0, 9, 1], dtype=">f4")[::2],
        pd.Series([1.0, 0, 1]),
        pd.Series([1, 0, 1], dtype="Int64"),
        pd.Series([1, 0, 1], dtype="boolean"),
        pd.Series([1, 0, 1], dtype=object),
    ]:
        before = copy.deepcopy(column)
        assert_allclose(function(column), expected, atol=1e-14)
        assert list(column) == list(before)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ce.least_squares([], on=[]), "on is empty"),
        (lambda: ce.least_squares([1], on=[2]), "too few complete rows, 1"),
        (lambda: ce.least_squares(1, on=2), "on has shape"),
        (lambda: ce.least_squares("y", on="x"), "on holds text"),
        (lambda: ce.least_squares([1, 2], on=pd.DataFrame(index=[0, 1])), "no columns"),
        (lambda: ce.least_squares([1, 2, 3], on=[[1, 2, 3], [4, 5, 7]]), "2 and 3 rows"),
        (lambda: ce.least_squares([1, 2], on=[[1, 2], [3]]), "different lengths"),
        (lambda: ce.least_squares([1, 2], on={1, 2}), "on is a set"),
        (lambda: ce.Gaussian.fit(pd.Series([1, 2], dtype="category")), "dummies"),
        (lambda: ce.least_squares([1, 2], on=pd.DataFrame(COV, columns=[*"aab"])), "repeats.*'a'"),
        (lambda: ce.least_squares([1, None], on=[None, 2], missing="drop"), "every row"),
        (lambda: ce.least_squares([1, 2], on=[1, 2], missing="omit"), "missing must be"),
        (lambda: ce.least_squares([1, 2], on=[1, 2], intercept="no"), "True or False"),
        (lambda: ce.least_squares([1, 2, 4], on=[1e300, 0, -1e300]), "too large"),
        (lambda: ce.least_squares([1e200, 0, 4e200], on=[1e-200, 0, 2e-200]), "too large"),
        (lambda: ce.least_squares(np.r_[np.ones(99_999), np.nan], on=np.arange(1e5)), "row 99999"),
        (lambda: ce.least_squares(DAYS.dt.day, on=[DAYS.dt.day] * 3), "list of pandas objects"),
        (lambda: ce.least_squares(DAYS.dt.day, on=TWO_LEVELS), "different row labels"),
        (lambda: PLANE.predict([pd.Series({"v": 1, "u": 2})]), "list of pandas objects"),
        (lambda: PLANE.predict([1e308, 1e308]), "prediction is too large"),
        (lambda: ce.Gaussian([0, 0], np.eye(2)).marginal([True, False]), "not by a mask"),
        (lambda: ce.Gaussian([0, 0], np.eye(2)).condition({np.True_: 1}), "not by a mask"),
        (lambda: ce.Gaussian([], []), "mean.*empty"),
        (lambda: ce.Gaussian([[0], [0]], np.eye(2)), "mean has shape"),
        (lambda: ce.Gaussian([0, 0], [1, 1]), "cov has shape.*np.diag"),
        (lambda: ce.Gaussian([0, 0], [[1, np.nan], [0, 1]]), "cov has a missing.*row 0, column 1"),
        (lambda: ce.Gaussian([0, 0], np.eye(2), names=["a", "a"]), "repeats the name 'a'"),
        (lambda: ce.Gaussian([0, 0], np.eye(2), names="ab"), "1 names for 2"),
        (lambda: ce.Gaussian([0, 0], np.eye(2), names={"a", "b"}), "set"),
        (
            lambda: ce.Gaussian({"a": 0, "z": 0, "c": 0}, pd.DataFrame(COV, [*"abc"], [*"abc"])),
            "'z'",
        ),
        (lambda: ce.Gaussian([0] * 3, pd.DataFrame(COV, [*"abz"], [*"abc"])), "index.*lacks 'c'"),
        (lambda: ce.Gaussian.fit([]), "data is empty"),
        (lambda: ce.Gaussian.fit([[1, 2]]), "at least two rows"),
        (lambda: ce.Gaussian.fit([1e200, -1e200]), "too large"),
        (lambda: ce.Gaussian.fit([1e-200, -1e-200]), "too small"),
        (lambda: ce.Gaussian.fit({"a": [1, 2], "b": [2, 1]}, names=["a", "z"]), "lacks 'z'"),
        (lambda: G.mean_of(0), "unknown name 0; choose from 'a', 'b', 'c'"),
        (lambda: G.var_of("z"), "unknown name 'z'"),
        (lambda: G.marginal(["a", "a"]), "repeats"),
        (lambda: G.marginal([]), "empty"),
        (lambda: G.marginal([["a"]]), "must hold names"),
        (lambda: G.condition({"z": 1}), "given has the unknown name 'z'"),
        (lambda: G.condition([1, 2]), "pass a dictionary"),
        (lambda: G.condition({"b": 1, "a": np.nan}), r"given\['a'\] has a missing value"),
        (lambda: G.condition({"a": [1, 2]}), "must be one number"),
        (lambda: G.condition(pd.Series([1, 2], index=["a", "a"])), "repeats"),
        (lambda: G.condition(dict.fromkeys("abc", 1)), "none is left"),
        (lambda: ce.Gaussian([0, 0], [[1e-300, 0.5], [0.5, 1e300]]).condition({0: 1e99}), "large"),
        (lambda: G.regress("a", on=["b", "a"]), "both name 'a'"),
        (lambda: G.regress("a", on=["b", "b"]), "on repeats"),
        (lambda: G.transform([1, 1]), "matrix has shape"),
        (lambda: G.transform(COV, [1, 2]), "shift must be"),
        (lambda: G.transform({"a": 1, "b": 1, "c": 1, "z": 1}), "unknown name 'z'"),
        (lambda: G.transform([1e200, 0, 0]), "too large"),
        (lambda: G.sample(2.5, 0), "n must be an integer"),
        (lambda: G.sample(2, "seed"), "rng must be"),
        (lambda: G.logpdf([1, 2]), "a point has 3 values"),
        (lambda: PLANE.predict(np.ones((2, 5))), "a point has 2 values"),
        (lambda: PLANE.predict({"u": 1}), "lacks 'v'"),
        (lambda: PLANE.predict(pd.DataFrame(COV, columns=[*"uvv"])), "repeats the name 'v'"),
        (lambda: PLANE.prediction_interval([1, 2], level=95), "level must lie between"),
        (lambda: ce.AffinePredictor(0, [[1], [2]], 1), "one row of coef and one intercept"),
        (lambda: ce.Gaussian({"a": [0, 1]}, 1), "one number for each name"),
        (lambda: ce.least_squares([1, 2], on={"u": np.eye(2)}), "must be one column of numbers"),
        (lambda: FIT.summary(robust="HC1"), "True or False"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_on_is_keyword_only():
    with pytest.raises(TypeError):
        ce.least_squares([1, 2], [1, 2])
    with pytest.raises(TypeError):
        G.regress("a", "b")


def test_labelled_moments_are_matched_by_name():
    mean = pd.Series([1, 2, 3], index=[*"abc"])
    cov = pd.DataFrame(COV, index=[*"abc"], columns=[*"abc"])
    shuffled = cov.loc[[*"cab"], [*"bca"]]
    for g in [
        ce.Gaussian(mean, shuffled),
        ce.Gaussian(mean.to_dict(), COV),
        ce.Gaussian([1, 2, 3], cov[::-1]),
        ce.Gaussian(mean[::-1], shuffled, names=[*"abc"]),
        ce.Gaussian(mean, cov.loc[[*"cab"], [*"cab"]].reset_index(drop=True)),
        ce.Gaussian(pd.Series([1, 2, 3]), pd.DataFrame(COV), names=[*"abc"]),
        ce.Gaussian(
            mean.rename(str.upper), shuffled.rename(str.upper).rename(columns=str.upper), [*"abc"]
        ),
    ]:
        assert g.names == tuple("abc")
        assert_array_equal(g.mean, [1, 2, 3])
        assert_array_equal(g.cov, COV)
    assert_array_equal(ce.Gaussian([0] * 3, pd.DataFrame(COV).loc[[2, 0, 1]]).cov, COV)
    assert_array_equal(
        ce.Gaussian(pd.Series([0] * 3), pd.DataFrame(COV).iloc[:, ::-1], [0, 1, 2]).cov, COV
    )


def test_reordering_a_labelled_argument_beside_a_plain_one_is_refused():
    labels, order = [*"abc"], [*"cab"]
    vector, matrix = pd.Series([1, 2, 3], labels), pd.DataFrame(COV, labels, labels)
    for attempt in [
        lambda: ce.Gaussian(vector, COV, names=order),
        lambda: ce.Gaussian([1, 2, 3], matrix, names=order),
        lambda: G.transform(matrix, [1, 2, 3], names=order),
        lambda: G.transform(COV, vector, names=order),
        lambda: G.transform(np.eye(3), vector[order]),
        lambda: ce.AffinePredictor(vector, matrix, COV, responses=order),
        lambda: ce.AffinePredictor(vector.set_axis([*"pqr"]), COV, matrix, responses=order),
    ]:
        with pytest.raises(ValueError, match="labelled in another order"):
            attempt()


def test_integer_names_choose_among_the_numbers_that_pandas_gives():
    frame = pd.DataFrame([[0, 10, 100], [2, 30, 500]])
    assert_array_equal(ce.Gaussian.fit(frame, names=[2, 0, 1]).mean, [300, 1, 20])
    assert_array_equal(ce.Gaussian.fit(frame, names=[2, 0]).mean, [300, 1])
    assert_array_equal(ce.Gaussian.fit(frame, names=[1, 2, 3]).mean, [1, 20, 300])
    g = ce.Gaussian(pd.Series([1, 2, 3]), pd.DataFrame(COV), names=[2, 0, 1])
    assert (g.mean_of(2), g.var_of(np.array(2))) == (3, 2)


@pytest.mark.parametrize("unit", ["D", "ns"])
def test_dates_may_be_names(unit):
    days = DAYS.to_numpy().astype(f"datetime64[{unit}]")
    assert ce.Gaussian([1, 2, 3], COV, names=days).mean_of(days[1]) == 2


def test_a_row_from_itertuples_is_matched_by_name():
    (row,) = pd.DataFrame({"v": [10], "u": [1]}).itertuples(index=False)
    assert PLANE.predict(row) == 33


def test_rows_from_itertuples_are_never_read_by_position():
    frame = pd.DataFrame({"v": [2, 0], "u": [1, 5]})
    assert_array_equal(PLANE.predict(list(frame.itertuples())), [1 + 2 + 6, 1 + 10])
    spaced = ce.AffinePredictor(0, [1, 10], 0, ["my u", "my v"])
    with pytest.raises(ValueError, match="lacks 'my u'"):  # pandas renames such fields
        spaced.predict(next(frame.add_prefix("my ").itertuples(index=False)))


def test_a_plain_column_is_refused_beside_labelled_ones_in_two_orders():
    frame = pd.DataFrame({"x": [3, 1, 2, 5, 4], "z": [0, 1, 1, 0, 2]}).eval("y = 2 * x + z")
    x, z, y = frame.x.sort_values(), frame.z, frame.y
    assert ce.least_squares(y, on={"x": x, "z": z}).coef == pytest.approx([2, 1])
    for attempt in [
        lambda: ce.least_squares(y.to_numpy(), on={"x": x, "z": z}),
        lambda: ce.least_squares(y, on={"x": x, "z": z.to_numpy()}),
        lambda: ce.least_squares(y[x.index], on={"x": x, "z": z}, weights=[1, 2, 3, 4, 5]),
    ]:
        with pytest.raises(ValueError, match="different orders"):
            attempt()


@pytest.mark.parametrize(
    "groups", [pd.Series([1, 2, None] * 2), pd.Series([*"ab", None] * 2, dtype="string")]
)
def test_a_column_may_be_called_missing(groups):
    dummies = pd.get_dummies(groups, dummy_na=True, drop_first=True)
    fit = ce.least_squares([0, 10, 20, 2, 12, 22], on=dummies)
    assert fit.predict(dummies.iloc[:, ::-1]).tolist() == pytest.approx([1, 11, 21] * 2)


def test_overlapping_intervals_may_label_rows():
    x = pd.Series([1, 2, 4], pd.IntervalIndex.from_tuples([(0, 2), (1, 3), (2, 4)]))
    assert ce.least_squares(3 * x[::-1], on=x).coef == pytest.approx([3])


def test_labels_on_one_axis_of_a_covariance_serve_for_both():
    mean = pd.Series({"b": 2, "a": 1})
    for axis in ("index", "columns"):
        cov = pd.DataFrame([[4, 1], [1, 9]], **{axis: ["a", "b"]})
        assert ce.Gaussian(mean, cov).var_of(["a", "b"]).tolist() == [4, 9]


def test_new_names_rename_labelled_responses():
    cov = pd.DataFrame(np.diag([9, 4]), [*"qp"], [*"qp"])
    line = ce.AffinePredictor({"p": 1, "q": 2}, [[0], [0]], cov, responses=["r", "s"])
    assert (line.intercept.tolist(), line.residual_sd.tolist()) == ([1, 2], [2, 3])


def test_masks_count_wherever_they_are():
    rows = np.ma.array([[1, 0], [2, 999], [3, 1], [4, 0], [0, 2]])
    rows[1, 1] = np.ma.masked
    words = rows.astype(object)
    words.data[1, 1] = "absent"
    for on in [rows, list(rows), words, {"u": rows[:, 0], "v": list(rows[:, 1])}]:
        fit = ce.least_squares([2, 0, 9, 8, 6], on=on, missing="drop")
        assert fit.dropped == 1
        assert_allclose(fit.coef, [2, 3])


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        np.ma.array,
        lambda t: np.array(t, dtype="uint64"),
        lambda t: pd.Series(t),
        lambda t: pd.Series([*t[:-1], None], dtype="Int64"),
        lambda t: [*t[:-1], None],
        lambda t: pd.DataFrame({"t": t, "u": [0.5, 0, 0, 2, 1]}),
        lambda t: list(zip(t, [0.5, 0, 0, 2, 1], strict=True)),
    ],
)
def test_integers_are_never_blurred_by_rounding(form):
    k, origin = range(5), 1_700_000_000 * 10**9
    blurred = form([origin + 1000 * i for i in k])
    with pytest.raises(ValueError, match="^on.*too long for float64.*subtract an origin"):
        ce.least_squares(k, on=blurred, missing="drop")
    with pytest.raises(ValueError, match="^data.*too long for float64"):
        ce.Gaussian.fit(blurred, missing="drop")
    # Whole seconds are held exactly, and integers that differ in their first digit lose nothing.
    for start, step in [(origin, 10**9), (1, 10**18 + 1)]:
        fit = ce.least_squares(k, on=form([start + step * i for i in k]), missing="drop")
        assert_allclose(fit.coef[0] * step, 1, rtol=1e-14)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_copies_remember_everything(clone):
    triplets = ce.Gaussian([0] * 4, np.ones((4, 4)) + np.diag([0, 0, 0, 1]))
    assert clone(triplets.condition({0: 2})).condition({1: 2}).mean_of(3) == pytest.approx(2)
    with pytest.raises(ValueError, match="cannot occur"):
        clone(triplets.regress(3, on=[0, 1])).predict([1, 2])
    assert repr(clone(FIT).summary(robust=True)) == repr(FIT.summary(robust=True))


def test_fit_chooses_or_renames_columns():
    frame = pd.DataFrame({"id": ["s1", "s2"], "u": [0, 2], "v": [10, 30]})
    assert_array_equal(ce.Gaussian.fit(frame, names=["v", "u"]).mean, [20, 1])
    assert ce.Gaussian.fit(frame[["u", "v"]], names=["x", "y"]).mean_of("y") == 20
    assert ce.Gaussian.fit(frame["v"]).names == ("v",)


def test_labelled_maps_are_matched_by_name():
    matrix = pd.DataFrame({"c": [1, 0], "a": [0, 10], "b": [0, 0]}, index=["p", "q"])
    shift = pd.Series({"q": 200, "p": 100})
    g = G.transform(matrix, shift)
    assert (g.names, list(g.mean)) == (("p", "q"), [103, 210])
    assert list(G.transform(matrix, shift, names=["q", "p"]).mean) == [210, 103]
    assert list(G.transform(matrix, shift, names=["r", "s"]).mean) == [103, 210]
    line = ce.AffinePredictor(shift, matrix, np.eye(2))
    assert line.responses == ("p", "q")
    assert_array_equal(line.predict({"a": 1, "b": 2, "c": 3}), [103, 210])


def test_intercepts_in_a_dictionary_give_every_response():
    line = ce.AffinePredictor({"p": 1, "q": 2}, [[10], [20]], np.eye(2))
    assert line.responses == ("p", "q")
    assert_array_equal(line.predict(1), [11, 22])


def test_shapes_of_results():
    one, listed = G.regress("a", on="b"), G.regress(["a"], on=["b", "c"])
    assert (np.shape(one.intercept), one.coef.shape, np.shape(one.residual_cov)) == ((), (1,), ())
    assert (listed.intercept.shape, listed.coef.shape, listed.residual_cov.shape) == (
        (1,),
        (1, 2),
        (1, 1),
    )
    assert LINE.predict(1) == 3 and isinstance(LINE.predict(1), float)
    assert_array_equal(LINE.predict([1, 2]), [3.0, 5], strict=True)
    assert_array_equal(LINE.predict([[1], [2]]), [3.0, 5], strict=True)
    assert PLANE.predict([1, 2]) == 9
    assert listed.predict([1, 2]).shape == (1,) and listed.predict(np.ones((5, 2))).shape == (5, 1)
    assert LINE.predict([]).shape == FIT.mean_interval([], robust=True)[0].shape == (0,)


def test_points_are_matched_by_name_and_keep_their_labels():
    frame = pd.DataFrame({"v": [1, 2], "note": ["p", "q"], "u": [10, np.nan]}, index=["s1", "s2"])
    expected = pd.Series([24, np.nan], index=frame.index, name="w")
    pd.testing.assert_series_equal(PLANE.predict(frame), expected)
    pd.testing.assert_series_equal(PLANE.predict({"v": 1, "u": frame["u"]}), expected)
    lower, upper = PLANE.prediction_interval(frame, level=0.5)
    pd.testing.assert_series_equal(upper, expected + stats.norm(0, 2).ppf(0.75))
    pd.testing.assert_series_equal(lower, expected + stats.norm(0, 2).ppf(0.25))
    assert PLANE.predict(frame.loc["s1"]) == 24 and LINE.predict(frame.loc["s1"]) == 21
    assert LINE.predict(frame["u"])["s1"] == 21
    both = G.regress(["c", "a"], on="b").predict(frame["v"])
    assert (list(both.index), list(both.columns)) == (["s1", "s2"], ["c", "a"])
    density = ce.Gaussian({"u": 10, "v": 1}, np.eye(2)).logpdf(frame)
    assert_allclose(density[["s1", "s2"]], [-np.log(2 * np.pi), np.nan])


def test_objects_are_immutable_and_share_nothing_with_their_arguments():
    mean, cov, coef = np.zeros(3), COV.copy(), np.ones((3, 1))
    g, line = ce.Gaussian(mean, cov), ce.AffinePredictor(mean, coef, cov)
    mean[:] = cov[:] = coef[:] = 7
    assert_array_equal(g.mean, 0)
    assert_array_equal(g.cov, COV)
    assert_array_equal(line.predict(1), [1, 1, 1])
    for thing, attributes in [
        (g, ["mean", "cov"]),
        (pickle.loads(pickle.dumps(g.condition({0: 1}))), ["mean", "cov"]),
        (line, ["intercept", "coef", "residual_cov"]),
        (copy.deepcopy(FIT), ["coef"]),
    ]:
        with pytest.raises(AttributeError):
            thing.misspelt = 0
        for attribute in attributes:
            with pytest.raises(AttributeError):
                setattr(thing, attribute, 0)
            with pytest.raises(ValueError, match="read-only"):
                getattr(thing, attribute)[0] = 0


def test_the_mathematics_loads_neither_pandas_nor_matplotlib():
    source = (
        "import sys, condexp as ce\n"
        "repr(ce.least_squares([1, 2, 4], on=[1, 2, 3]).summary(robust=True))\n"
        "repr(ce.Gaussian.fit([[1, 2], [2, 1], [4, 4]]).condition({0: 1}))\n"
        "print([name for name in ('pandas', 'matplotlib') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == "[]"
