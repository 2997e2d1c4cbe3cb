"""Chapter 8: its numbers by other routes, and the whole lab on files that readers might bring."""

import re
from contextlib import redirect_stdout
from fractions import Fraction
from io import BytesIO, StringIO

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from pytest import approx
from scipy import stats

from condexp import datasets
from support.chapters import cells_of, printed, quick_answer, run_chapter, says, worked_texts

CHAPTER = "08-your-own-data"
PRINTED = printed(CHAPTER)


@pytest.fixture(scope="module")
def lab():
    """Everything that the lab defines, on the penguins."""
    return vars(run_chapter(CHAPTER))


def run_on(lab, file, x, y):
    """Rerun the cells that depend on the reader's file, and draw their pictures."""
    yours = re.compile(r"\b(read_pair|whole|yours|for_yours|shapes)\b|\*fitting|= deal")
    names = lab | {"FILE": file, "X": x, "Y": y}
    with redirect_stdout(StringIO()) as output:
        for cell in cells_of(CHAPTER):
            if cell.cell_type != "code" or not yours.search(cell.source):
                continue
            if cell.source.startswith("draw."):
                eval(cell.source, names).savefig(BytesIO(), dpi=20)
            else:
                exec(cell.source, names)
    return output.getvalue(), names


def readers_files():
    rng = np.random.default_rng(1)
    x, noise = rng.uniform(0, 10, 400), rng.standard_normal(400)
    return {
        "bent": datasets.motorcycle().to_numpy().T,
        "eleven rows": datasets.anscombe()[["x1", "y1"]].to_numpy().T,
        "rounded": datasets.galton().to_numpy().T,
        "two values of x": (x > 7, x + noise),
        "two values of y": (x, x + noise > 7),
        "an exact line": (x, 2 * x),
        "time stamps and tiny values": (1.7e9 + 60 * x, 1e-12 * (x + noise)),
        "pressures": (x, 101325 + 0.1 * (x + noise)),
        "far outliers": (np.exp(3 * noise), x + rng.standard_cauchy(400)),
    }


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", readers_files())
def test_the_lab_runs_on_a_readers_file(lab, tmp_path, kind):
    x, y = np.array(readers_files()[kind], dtype=float)
    file = tmp_path / "mine.csv"
    frame = pd.DataFrame({"Cost $ in_$": x, "Size": y})
    frame.to_csv(file, sep=";", decimal=",", index=False, encoding="utf-16")
    output, names = run_on(lab, file, "cost $ in_$", "SIZE")
    assert "nan" not in output
    assert ("inf" in output) == (len(x) < 36)
    if kind not in ("eleven rows", "an exact line", "two values of y"):
        ends = re.findall(r"(\S+) to (\S+)", output[output.index("  line  ") :])
        assert ends and all(float(lower) < float(upper) for lower, upper in ends)
    assert names["whole"].coef[0] == approx(stats.linregress(x, y).slope)
    for calibrated in ("calibrated", "adaptive"):
        assert lab["covers"](names["for_yours"][calibrated], *names["test"]).mean() > 0.75


def test_the_reported_intercept_has_digits_enough_for_its_interval(lab, tmp_path):
    x, y = readers_files()["pressures"]
    pd.DataFrame({"x": x, "y": y}).to_csv(tmp_path / "mine.csv", index=False)
    _, names = run_on(lab, tmp_path / "mine.csv", "x", "y")
    row = re.search("intercept(.*)", repr(names["whole"].summary(robust=True)))[1]
    estimate, error, lower, upper, *_ = map(float, row.split())
    fit = sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC3", use_t=True)
    assert [estimate, lower, upper] == approx([fit.params[0], *fit.conf_int()[0]], abs=error / 10)


def test_the_three_parts_share_no_row(lab):
    parts = lab["deal"](np.arange(101), np.arange(101))
    assert sorted(np.concatenate([x for x, _ in parts])) == list(range(101))


def test_the_penguins_gaussian_interval_agrees_with_statsmodels(lab):
    (x, y), (new_x, new_y) = lab["fitting"], lab["test"]
    prediction = sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(new_x))
    lower, upper = prediction.conf_int(obs=True, alpha=0.1).T
    covered = np.mean((lower <= new_y) & (new_y <= upper))
    assert re.search(rf"Gaussian +{covered:.2f} .* {np.mean(upper - lower):.4g}\n", PRINTED)


def test_exercises_in_closed_form():
    within = sympy.erf(sympy.sqrt(2))
    assert f"within {float(within):.4f}\nsome bin beyond {float(1 - within**10):.3f}" in PRINTED
    # The k-th smallest of n uniform scores has the law Beta(k, n + 1 - k).
    assert f"variance {stats.beta(90, 10).var():.6f}" in PRINTED
    assert f"by integration {stats.lognorm(0.8).mean():.3f}" in PRINTED


def test_exercise_nineteen_scores():
    # A new score is as likely to fall in any one of the twenty gaps as in another.
    q = min(score for score in range(1, 20) if Fraction(score, 20) >= Fraction(3, 4))
    assert f"from {100 - 2 * q} to {100 + 2 * q}" in PRINTED


def test_exercise_normal_only_when_pooled():
    exercise = next(cell.source for cell in cells_of(CHAPTER) if ": ex-lab-pooled" in cell.source)
    assert says(exercise, "e^{-c^2/2} = 1/2. Put X = 1 if Z > c or -c < Z < 0,")
    c = np.sqrt(2 * np.log(2))
    for pieces in ([(-c, 0), (c, np.inf)], [(-np.inf, -c), (0, c)]):
        chance, first, second = (
            sum(stats.norm.expect(lambda z, k=k: z**k, lb=low, ub=high) for low, high in pieces)
            for k in range(3)
        )
        assert chance == approx(1 / 2)
        moments = f"mean {round(first / chance, 6):zg} and variance {round(second / chance, 6):g}."
        assert says(worked_texts(CHAPTER)["ex-lab-pooled"], moments)


def test_the_nile_in_time_order():
    flow = datasets.nile()["flow"].to_numpy()
    errors = np.abs(flow - flow[:14].mean())
    assert f"in time order {np.mean(errors[28:] <= sorted(errors[14:28])[11]):.2f}" in PRINTED


def test_quick_checks():
    residuals = 3 + 10 * stats.zscore(np.arange(25), ddof=1)
    t = stats.ttest_1samp(residuals, 0).statistic
    assert quick_answer("bin-in-standard-errors") == approx(t)
    root = np.sqrt(stats.norm(3, 4).moment(2))
    assert quick_answer("mean-square-about-a-wrong-line") == approx(root)
    rank = min(k for k in range(25) if Fraction(k, 25) >= Fraction(3, 4))
    assert quick_answer("rank-of-the-calibrating-score") == rank
    assert "from the same law" in quick_answer("what-calibration-promises")
