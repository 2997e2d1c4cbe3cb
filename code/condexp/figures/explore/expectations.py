"""Interactive figures about the conditional mean of any pair: chapters 1 to 4."""

import numpy as np
from contourpy import contour_generator
from scipy import stats

from condexp.affine import AffinePredictor
from condexp.density import JointDensity
from condexp.discrete import JointTable
from condexp.figures.colours import DATA, GIVEN, LINE, MEAN, RIVAL, SPREAD, WRONG
from condexp.figures.explore.chart import Explorer
from condexp.figures.explore.controls import Slider
from condexp.figures.explore.frames import Axis, Frame, Pen, show
from condexp.gaussian import Gaussian

MEAN_CURVE = Pen("conditional mean m", MEAN)


def curved_ridge(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A density on the unit square whose crest dips in the middle."""
    a = 2.4 + 28.8 * (x - 0.5) ** 2
    return stats.beta.pdf(x, 2, 2) * stats.beta.pdf(y, a, 12 - a)


def moving_slice() -> Explorer:
    """Move a slice through a joint density, and watch its mean trace m(x).

    The density lives on the unit square and is drawn as contours around a U-shaped ridge. A slider
    sets x from 0.05 to 0.95. The slice, divided by its area, lies sideways against the line X = x,
    with a dot at its mean; the curve m is drawn as far as x. The text gives f_X(x) and m(x).
    Towards the edges f_X is small, yet the conditional density keeps area one.
    """
    density = JointDensity(curved_ridge, x=(0, 1), y=(0, 1))
    slider = Slider("x", 0.05, 0.95, 0.05, start=0.3)
    xs = np.array(slider.values)
    means = density.conditional_mean(xs)
    grid = np.linspace(0, 1, 51)
    contours = contour_generator(grid, grid, curved_ridge(*np.meshgrid(grid, grid)))
    outlines = [
        Pen("joint density", DATA, "thin").through(*np.asarray(outline).T)
        for level in (0.5, 1.5, 2.5, 3.5)
        for outline in contours.lines(level)
    ]

    def draw(x: float) -> Frame:
        so_far = xs <= x
        mean = means[so_far][-1]
        bulge = 0.045 * density.conditional_pdf(grid, x=x)
        return Frame(
            [
                *outlines,
                Pen("density of Y given x", SPREAD, "region").through(x + bulge, grid),
                Pen("the slice X = x", GIVEN, "thin").through(x, [0, 1]),
                MEAN_CURVE.through(xs[so_far], means[so_far]),
                Pen(MEAN_CURVE.label, MEAN, "dot").through(x, mean),
            ],
            [
                f"Area of the slice at x = {show(x)}: {show(density.marginal_x(x), 3)}",
                f"m({show(x)}) = {show(mean, 3)}",
            ],
        )

    return Explorer(
        {"x": slider},
        draw,
        Axis("x", 0, 1.15),
        Axis("y", 0, 1),
        caption="Each slice, rescaled to area one, balances at m(x).",
        alt="Contours of a U-shaped joint density, cut by a vertical line. The conditional density "
        "lies against the line, and its mean traces a U-shaped curve as the line moves.",
    )


def variance_split() -> Explorer:
    """Shift variance between the two terms of the law of total variance.

    X and Z are independent standard normals and Y = aX + sZ, with s^2 = 1 - a^2, so that Var Y is
    always 1. A slider sets a from 0 to 1. The picture shows draws, m(x) = ax, a band of one
    conditional standard deviation, and a bar split into the two terms, which the text also gives.
    The terms are equal near a = 0.7, not at a = 0.5.
    """
    sources = Gaussian([0, 0], np.eye(2))
    draws = sources.sample(120, np.random.default_rng(2))
    ends = np.array([-3.0, 3.0])

    def draw(a: float) -> Frame:
        mixing = np.array([[1, 0], [a, np.sqrt(1 - a**2)]])
        pair = sources.transform(mixing, names=["x", "y"])
        m = pair.regress("y", on="x")
        between = pair.marginal(["x"]).transform([m.coef]).cov.item()
        within = pair.condition({"x": 0.0}).var_of("y")
        total = pair.var_of("y")
        split = -3 + 6 * between / total
        spread = Pen("spread about m", SPREAD, "region")
        return Frame(
            [
                spread.between(ends, m.predict(ends) - within**0.5, m.predict(ends) + within**0.5),
                Pen("draws", DATA, "points").through(*mixing @ draws.T),
                MEAN_CURVE.through(ends, m.predict(ends)),
                Pen(MEAN_CURVE.label, MEAN, "bar").between([-3, split], 3.6, 4),
                Pen(spread.label, SPREAD, "bar").between([split, 3], 3.6, 4),
            ],
            [
                f"Var(E[Y | X]) = {show(between, 3)}, E[Var(Y | X)] = {show(within, 3)}",
                f"Var Y = {show(total, 3)}, split as in the top bar",
            ],
        )

    return Explorer(
        {"a": Slider("slope a", 0, 1, 0.05, start=0.5)},
        draw,
        Axis("x", -3, 3),
        Axis("y", -3.2, 4),
        caption="The variance of Y stays fixed while its two parts trade places.",
        alt="Draws around a line with a band. As the line steepens the band narrows, and a bar "
        "above shows variance moving from the spread about the line to the line itself.",
    )


def beat_the_mean() -> Explorer:
    """Try to beat m with your own predictor, and see the excess loss.

    X is uniform on the nine values -1, -0.75, ..., 1, and Y is 1 + 2X^2 plus -1, 0 or 1 with equal
    chances: 27 equally likely points. Two sliders set a and b in the predictor g(x) = a + bx^2. The
    text gives the mean squared errors of g and of m, and E[(m(X) - g(X))^2], which is always their
    difference. At a = 1, b = 2 the reader ties with m; no setting wins.
    """
    xs = np.linspace(-1, 1, 9)
    outcomes = (1 + 2 * xs**2)[:, None] + [-1, 0, 1]
    ys = np.unique(outcomes)
    table = JointTable([np.isin(ys, row).astype(int) for row in outcomes], xs, ys)
    m = {x: float(table.conditional_mean(x)) for x in xs}
    means = np.array(list(m.values()))
    least_loss = table.expect(lambda x, y: (y - m[x]) ** 2)

    def draw(a: float, b: float) -> Frame:
        loss = table.expect(lambda x, y: (y - a - b * x**2) ** 2)
        excess = table.expect(lambda x, y: (m[x] - a - b * x**2) ** 2)
        return Frame(
            [
                Pen("gap between them", WRONG, "region").between(xs, means, a + b * xs**2),
                Pen("outcomes", DATA, "points").through(xs[:, None], outcomes),
                MEAN_CURVE.through(xs, means),
                Pen("your g(x) = a + bx²", RIVAL, "dashed").through(xs, a + b * xs**2),
            ],
            [
                f"Your loss: {show(loss, 3)}. Loss of m: {show(least_loss, 3)}",
                f"Excess, E[(m(X) − g(X))²] = {show(excess, 3)}",
            ],
        )

    return Explorer(
        {"a": Slider("a", 0, 2, 0.25, start=2), "b": Slider("b", -1, 3, 0.5, start=0)},
        draw,
        Axis("x", -1.05, 1.05),
        Axis("y", -1, 5),
        caption="Your loss is the loss of m plus your mean squared distance from m.",
        alt="Three outcomes above each of nine values of x, the parabola of conditional means, and "
        "an adjustable dashed parabola. The gap between the two curves is shaded.",
    )


def noisy_parabola(low: float, high: float) -> JointDensity:
    """X is uniform from ``low`` to ``high``, and Y is X^2 plus independent U(-1/2, 1/2) noise."""
    return JointDensity(
        lambda x, y: np.full(np.broadcast(x, y).shape, 1 / (high - low)),
        x=(low, high),
        y=(lambda x: x**2 - 0.5, lambda x: x**2 + 0.5),
    )


def best_line(density: JointDensity) -> AffinePredictor:
    """The best affine predictor of Y, which depends only on the first two moments."""
    mean_x, mean_y = density.expect(lambda x, y: x), density.expect(lambda x, y: y)
    var_x = density.expect(lambda x, y: (x - mean_x) ** 2)
    var_y = density.expect(lambda x, y: (y - mean_y) ** 2)
    cov = density.expect(lambda x, y: (x - mean_x) * (y - mean_y))
    return Gaussian([mean_x, mean_y], [[var_x, cov], [cov, var_y]]).regress(1, on=0)


def law_of_x() -> Explorer:
    """Change the law of X, and watch the best line move while m stays.

    Here m(x) = x^2, and X is uniform on an interval. Sliders set its centre, from -1 to 1, and its
    half-width, 0.5 or 1. The text gives the best line. It starts at U(0, 1), where the line is
    x - 1/6; centre 0 and half-width 1 give U(-1, 1) and the constant 1/3.
    """
    xs = np.linspace(-2, 2, 41)
    curve = MEAN_CURVE.through(xs, noisy_parabola(-2.1, 2.1).conditional_mean(xs))

    def draw(centre: float, half_width: float) -> Frame:
        low, high = centre - half_width, centre + half_width
        line = best_line(noisy_parabola(low, high))
        return Frame(
            [
                Pen("where X falls", GIVEN, "region").between([low, high], -1.5, 4),
                curve,
                Pen("best line", LINE).through([-2, 2], line.predict([-2, 2])),
            ],
            [
                f"X is uniform from {show(low)} to {show(high)}",
                f"Best line: intercept {show(line.intercept, 3)}, slope {show(line.coef, 3)}",
            ],
        )

    return Explorer(
        {
            "centre": Slider("centre", -1, 1, 0.25, start=0.5),
            "half_width": Slider("half-width", 0.5, 1, 0.5, start=0.5),
        },
        draw,
        Axis("x", -2, 2),
        Axis("y", -1.5, 4),
        caption="The best line follows the law of X. The conditional mean does not.",
        alt="A fixed parabola, a shaded interval where X falls, and a line that stays close to the "
        "parabola over that interval as the interval moves.",
    )
