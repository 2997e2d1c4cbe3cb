"""Categories, weights and tests in least squares, against statsmodels and exact arithmetic."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import condexp as ce
from support import exact


def survey(n=80, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "town": rng.choice(["Leeds", "Bath", "York"], n),
            "x": rng.normal(20, 3, n),
            "size": pd.Categorical(rng.choice(["S", "M", "L"], n), ["S", "M", "L"]),
            "w": rng.uniform(0.2, 5, n),
        },
        index=rng.permutation(n) + 100,
    )
    noise = rng.standard_normal(n) / np.sqrt(frame["w"])
    return frame.assign(y=0.2 * frame["x"] + 0.5 * (frame["town"] == "York") + noise)


DATA = survey()
ON = ["town", "x", "size"]


def our_name(term):
    return term.replace("[T.", "=").replace("[", "=").rstrip("]").replace("Intercept", "intercept")


@pytest.mark.parametrize("n", [80, 30_000])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("robust", [False, True])
def test_agrees_with_statsmodels_formulas(n, weighted, intercept, robust):
    data = survey(n)
    weights = data["w"] if weighted else None
    formula = "y ~ town + x + size" + " - 1" * (not intercept)
    model = smf.wls(formula, data, weights=data["w"] if weighted else 1.0)
    peer = model.fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    fit = ce.least_squares(data["y"], on=data[ON], weights=weights, intercept=intercept)

    table = fit.summary(robust).to_frame()
    columns = [peer.params, peer.bse, peer.conf_int(), peer.tvalues, peer.pvalues]
    expected = pd.concat(columns, axis=1).rename(our_name)
    assert sorted(table.index) == sorted(expected.index)
    assert_allclose(table, expected.loc[table.index], rtol=1e-6)
    assert_allclose([fit.t_values(robust), fit.p_values(robust)], table[["t", "p"]].T)
    assert_allclose([fit.residual_cov, fit.degrees_of_freedom], [peer.scale, peer.df_resid])

    new = survey(5, seed=1)
    w = new["w"] if weighted else None
    predicted = peer.get_prediction(new, weights=w)
    assert_allclose(fit.predict(new), predicted.predicted_mean)
    assert_allclose(fit.mean_interval(new, robust=robust), predicted.conf_int().T)
    if not robust:
        found = fit.prediction_interval(new, weights=w[::-1] if weighted else None)
        assert_allclose(found, predicted.conf_int(obs=True).T)
    if intercept and not robust:
        overall = fit.f_test()
        assert_allclose(fit.r_squared, peer.rsquared)
        assert_allclose([overall.statistic, overall.p_value], [peer.fvalue, peer.f_pvalue])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("larger", "smaller", "on"),
    [
        ("town + x + size", "x", lambda d: d["x"]),
        ("town + x + size", "size + x", lambda d: d[["size", "x"]]),
        ("town + x + size", "x - 1", lambda d: d["x"]),
        ("town + x - 1", "x", lambda d: d["x"]),
        ("x + w", "I(x + 2 * w)", lambda d: d["x"] + 2 * d["w"]),
        ("town", "I(town == 'York')", lambda d: d["town"] == "York"),
    ],
)
def test_the_f_test_agrees_with_statsmodels(larger, smaller, on, weighted):
    weights = DATA["w"] if weighted else None
    big, small = (
        smf.wls(f"y ~ {terms}", DATA, weights=DATA["w"] if weighted else 1.0).fit()
        for terms in (larger, smaller)
    )
    fits = [
        ce.least_squares(DATA["y"], on=x, weights=weights, intercept="- 1" not in terms)
        for terms, x in [(larger, DATA[larger.strip(" -1").split(" + ")]), (smaller, on(DATA))]
    ]
    statistic, df, p_value = fits[0].f_test(fits[1])
    assert_allclose([statistic, p_value, df[0]], big.compare_f_test(small))
    assert df[1] == big.df_resid


def test_species_matter_for_penguins():
    birds = ce.datasets.penguins()
    mass, flipper = birds["body_mass_g"], birds["flipper_length_mm"]
    fit = ce.least_squares(mass, on=birds[["flipper_length_mm", "species"]], missing="drop")
    assert fit.predictors == ("flipper_length_mm", "species=Chinstrap", "species=Gentoo")
    assert "baseline species=Adelie" in repr(fit)
    assert fit.coef[0] == pytest.approx(40.705401, abs=1e-6)
    test = fit.f_test(ce.least_squares(mass, on=flipper, missing="drop"))
    assert repr(test).startswith("F = 18.393 on 2 and 338 degrees of freedom; p = 2.6")


def test_several_responses_are_tested_each_by_itself():
    fit, smaller = (ce.least_squares(DATA[["y", "w"]], on=DATA[on]) for on in (ON, ["x"]))
    for j, name in enumerate("yw"):
        big, small = (smf.ols(f"{name} ~ {on}", DATA).fit() for on in ("town + x + size", "x"))
        assert_allclose(fit.f_test(smaller).statistic[j], big.compare_f_test(small)[0])
        assert_allclose(fit.p_values()[j, 3], big.pvalues["x"])


def test_an_f_test_on_large_data_with_a_distant_origin():
    data = survey(400_000).assign(x=lambda d: d["x"].round())
    big, small = (smf.ols(f"y ~ {on}", data).fit() for on in ("x + w", "x"))
    fit = ce.least_squares(data["y"], on=data[["x", "w"]] + [1e12, 0])
    found = fit.f_test(ce.least_squares(data["y"], on=data["x"]))
    assert_allclose(found.statistic, big.compare_f_test(small)[0], rtol=1e-6)


@pytest.mark.parametrize(
    ("smaller", "message"),
    [
        (lambda d: ce.least_squares(d["y"], on=d["w"]), "not nested.*'w'"),
        (lambda d: ce.least_squares(d["y"], on=d["x"] + 1e-6 * d["w"]), "not nested"),
        (lambda d: ce.least_squares(d["y"], on={"x": d["x"] ** 2}), "not nested.*'x'"),
        (lambda d: ce.least_squares(d["y"][1:], on=d["x"][1:]), "79 rows.*dropna"),
        (lambda d: ce.least_squares(d["w"], on=d["x"]), "another y"),
        (lambda d: ce.least_squares(d["y"], on=d["x"], weights=d["w"]), "other weights"),
        (lambda d: ce.least_squares(d["y"], on=d[ON]), "the fit that has more"),
        (lambda d: ["x"], "pass a fit"),
    ],
)
def test_fits_that_are_not_nested_are_refused(smaller, message):
    with pytest.raises(ValueError, match=f"^smaller.*{message}"):
        ce.least_squares(DATA["y"], on=DATA[["town", "x"]]).f_test(smaller(DATA))


def test_round_off_in_an_exact_fit_is_never_significant():
    x = np.array([0.1, 0.2, 0.3, 0.7, 1.3])
    fit = ce.least_squares(x / 3, on={"x": x, "square": x**2})
    assert_allclose(fit.p_values(), [np.nan, 0, np.nan])
    assert np.isnan(fit.f_test(ce.least_squares(x / 3, on=x)).p_value)


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_whole_weights_fit_as_repeated_rows_do_in_exact_arithmetic(unit):
    rng = np.random.default_rng(0)
    t, y, w = np.arange(2000.0, 2012), rng.standard_normal(12), rng.integers(1, 5, 12)
    x = np.c_[t, t**2, t**3]
    expected, _ = exact.least_squares(y.repeat(w), x.repeat(w, axis=0))
    fit = ce.least_squares(y, on=x, weights=w * unit)
    assert_allclose([fit.intercept, *fit.coef], expected, rtol=1e-12)


def test_rows_with_no_weight_or_a_gap_do_not_count():
    data = DATA.copy()
    data.loc[data["town"] == "Bath", "w"] = 0
    data.loc[data.index[data["town"] == "York"][:2], "w"] = np.nan
    fit = ce.least_squares(data["y"], on=data[ON], weights=data["w"][::-1], missing="drop")
    rest = data[data["w"] > 0]
    peer = smf.wls("y ~ town + x + size", rest, weights=rest["w"]).fit()
    assert (fit.n, fit.dropped, fit.predictors[0]) == (len(rest), 2, "town=York")
    assert_allclose(fit.p_values()[1], peer.pvalues["town[T.York]"])
    assert_allclose(fit.standard_errors(robust=True)[1], peer.HC3_se["town[T.York]"])


def test_weights_without_an_intercept():
    peer = sm.WLS(DATA["y"], DATA["x"], weights=DATA["w"]).fit()
    fit = ce.least_squares(DATA["y"], on=DATA["x"], weights=list(DATA["w"]), intercept=False)
    assert_allclose([fit.r_squared, fit.f_test().statistic], [peer.rsquared, peer.fvalue])


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        pd.Series,
        pd.Categorical,
        lambda c: np.array(c, dtype=object),
        lambda c: np.array([cell or "" for cell in c]),
        lambda c: np.ma.masked_equal([cell or "?" for cell in c], "?"),
        lambda c: [cell or np.nan for cell in c],
        lambda c: pd.Series(c, dtype="string"),
        lambda c: pd.Series(c, dtype=object),
        lambda c: pd.Series(pd.Categorical(c, ["unused", "a", "b"])),
        lambda c: {"x": c},
    ],
)
def test_every_form_of_category_gives_the_group_means(form):
    on, y = form([None, "b", "a", "b", "a"]), [99, 10, 1, 20, 3]
    with pytest.raises(ValueError, match="on has a missing value in row 0"):
        ce.least_squares(y, on=on)
    fit = pickle.loads(pickle.dumps(ce.least_squares(y, on=on, missing="drop")))
    assert fit.predictors == ("x=b",)
    assert_allclose(fit.predict(on), [np.nan, 15, 2, 15, 2])
    assert fit.predict("b") == pytest.approx(15)


def test_every_form_of_point_takes_categories():
    fit = ce.least_squares(DATA["y"], on=DATA[ON])
    expected, row = smf.ols("y ~ town + x + size", DATA).fit().fittedvalues, DATA.iloc[0]
    for point in (row, dict(row), list(row[ON]), next(DATA.itertuples())):
        assert fit.predict(point) == pytest.approx(expected.iloc[0])
    assert_allclose(fit.predict(DATA[ON].to_numpy()), expected)
    assert fit.predict(DATA).index.equals(DATA.index)
    along = fit.predict({"town": row["town"], "size": row["size"], "x": row["x"] + np.arange(2)})
    assert_allclose(along, expected.iloc[0] + np.arange(2) * fit.coef[2])


def test_numbers_are_categories_only_when_declared():
    fit = ce.least_squares([1, 3, 10, 20], on=pd.Series([8, 8, 4, 4], dtype="category", name="cyl"))
    assert (fit.predictors, fit.predict(8)) == (("cyl=8",), pytest.approx(2))
    assert ce.least_squares([1, 2, 4], on=["18-25", "65+", "65+"]).predictors == ("x=65+",)


def fitted(on=(1, 2, 4, 8), **options):
    return ce.least_squares([1, 3, 2, 6], on=on, **options)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: fitted(["1.5", "2", "n/a", "4"]), "looks like numbers.*beside 'n/a'"),
        (lambda: fitted(["1,5", "2,5", "1,5", "2,5"]), "looks like numbers"),
        (lambda: fitted(["$1,200", "$900"] * 2), "looks like numbers"),
        (lambda: fitted(["2020-01-05", "2020-02-05"] * 2), "looks like numbers or dates"),
        (lambda: fitted(["a", 1, 2, 3]), "holds text, 'a'"),
        (lambda: fitted(["a"] * 4), "'x' is constant at 'a'"),
        (lambda: fitted({"g": [*"aabb"], "h": [*"ccdd"]}), "'h=d' is a linear comb.*'g=b'"),
        (lambda: fitted({"id": [*"abcd"], "x": [1, 2, 4, 8]}), "too few complete rows"),
        (lambda: fitted([f"s{i}" for i in range(30_000)]), "30,000 categories"),
        (lambda: fitted([*"aabb"]).predict(["a", "c"]), "category 'c'.*choose from 'a', 'b'"),
        (lambda: fitted({"g": [*"aabb"], "x": [1, 2, 4, 8]}).predict([1]), "'g', 'x'"),
        (lambda: ce.least_squares([*"abab"], on=[1, 2, 3, 4]), "y holds text"),
        (lambda: fitted(weights=[1, -1, 1, 1]), "weights is negative in row 1"),
        (lambda: fitted(weights=[0] * 4), "weights is 0 in every"),
        (lambda: fitted(weights=[1, np.nan, 1, 1]), "weights has a missing value in row 1"),
        (lambda: fitted(weights=[1, np.inf, 1, 1]), "weights has an infinite value"),
        (lambda: fitted(weights=[1, 1]), "different lengths"),
        (lambda: fitted(weights=np.eye(4)), "weights has 4 columns"),
        (lambda: fitted(weights=[1, 2, 3, 4]).prediction_interval(1), "weights is needed"),
        (lambda: fitted().prediction_interval([1, 2], weights=[1, 0]), "positive"),
        (lambda: fitted([*"abcd"]).f_test(), "no residuals"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_summary_lists_its_columns():
    summary = ce.least_squares([2, 3, 5, 6], on=[1, 2, 3, 4]).summary()
    assert "t" in summary and list(summary) == list(summary.to_frame())


def test_dates_may_be_categories_in_any_unit():
    days = np.array(["2024-01-01", "2024-01-02"] * 2, dtype="datetime64[ns]")
    fit = ce.least_squares([0, 10, 2, 12], on={"day": pd.Categorical(days)})
    assert fit.predict(days[:2]) == pytest.approx([1, 11])


@pytest.mark.parametrize("value", [{"a", "b"}, {"g": {0: "a"}}, [{"g": "a"}], [["a"], ["a", "b"]]])
def test_what_is_no_column_of_categories_is_refused(value):
    with pytest.raises(ValueError, match="must be a category"):
        ce.least_squares([0, 10, 2, 12], on={"g": [*"abab"]}).predict(value)


def test_too_few_rows_may_be_the_fault_of_the_weights():
    with pytest.raises(ValueError, match="too few complete rows with a positive weight, 1"):
        ce.least_squares([2, 3, 5], on=[1, 2, 3], weights=[1, 0, 0])
