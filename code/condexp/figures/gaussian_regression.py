"""The pictures of chapter 5: Gaussian regression."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from condexp._arguments import Floats
from condexp.affine import AffinePredictor
from condexp.figures import marks
from condexp.figures.colours import DATA, GIVEN, GROUPS, INK, LINE, MEAN, RIVAL
from condexp.figures.style import Picture, canvas, styled
from condexp.gaussian import Gaussian


def _counts(axes: Axes, galton: pd.DataFrame) -> None:
    counts = galton.value_counts(["parent", "child"]).reset_index()
    marks.scatter(axes, counts["parent"], counts["child"], s=4 * counts["count"], alpha=0.35)


def _bell(law: Gaussian) -> tuple[Floats, Floats]:
    """Return points across a one-variable Gaussian, and its density at them."""
    points = law.mean[0] + np.sqrt(law.cov[0, 0]) * np.linspace(-3.3, 3.3, 200)
    return points, np.exp(law.logpdf(points[:, None]))


@styled
def two_slices(galton: pd.DataFrame, parent: float, child: float) -> Picture:
    """Draw Galton's table, with the mean of one vertical slice and of one horizontal slice."""
    picture, axes = canvas(height=3.7)
    _counts(axes, galton)
    axes.axline((68, 68), slope=1, color=INK, linestyle="--", linewidth=1)
    axes.axvspan(parent - 0.3, parent + 0.3, color=GIVEN, alpha=0.2, linewidth=0)
    axes.axhspan(child - 0.4, child + 0.4, color=RIVAL, alpha=0.2, linewidth=0)
    their_children = galton["child"][galton["parent"] == parent].mean()
    their_parents = galton["parent"][galton["child"] == child].mean()
    marks.diamonds(axes, [parent, their_parents], [their_children, child])
    marks.label(axes, parent, 62.5, "tall\nparents", GIVEN, ha="center")
    marks.label(axes, 63.2, child, "tall children", RIVAL)
    marks.label(axes, 63.2, 62.4, "equal heights")
    axes.set(xlabel="parents' height (inches)", ylabel="child's height (inches)")
    axes.set(xlim=(63, 74.5), ylim=(61, 75))
    return picture


@styled
def shadows(pair: Gaussian, draws: Floats) -> Picture:
    """Draw a Gaussian cloud, and the laws of its sum and its difference."""
    picture, (left, right) = canvas(1, 2, height=3.3)
    marks.scatter(left, draws[:, 0], draws[:, 1], s=8)
    for radius in (1, 2):
        marks.ellipse(left, pair, radius, INK)
    left.set(xlabel="$x$", ylabel="$y$")

    for name, weights, colour, side in [
        ("$X - Y$", [1, -1], GROUPS[0], 1.5),
        ("$X + Y$", [1, 1], GROUPS[2], 2.5),
    ]:
        shadow = pair.transform([weights])
        points, density = _bell(shadow)
        right.hist(draws @ weights, bins=30, density=True, color=colour, alpha=0.25)
        right.plot(points, density, color=colour, linewidth=1.8)
        marks.label(right, shadow.mean[0] + side, density.max(), name, colour)
    right.set(xlabel="value", ylabel="density", yticks=[])
    return picture


@styled
def slices(pair: Gaussian, at: Sequence[float]) -> Picture:
    """Draw the contours of a pair, and the conditional density of Y at each given x."""
    x_name, y_name = pair.names
    picture, axes = canvas(height=4.1)
    for radius in (1, 2, 3):
        marks.ellipse(axes, pair, radius, alpha=0.7)
    for x in at:
        given = pair.condition({x_name: x})
        y, density = _bell(given)
        marks.sideways_density(axes, x, y, 3.2 * density)
        axes.plot(x, given.mean[0], "o", color=MEAN, markersize=8)
    line, (low, high) = pair.regress(y_name, on=x_name), axes.get_xlim()
    marks.line(axes, line, (low, high), MEAN)
    marks.label(axes, high + 0.05, float(line.predict(high)), "$m(x)$", MEAN)
    axes.set(xlabel="$x$", ylabel="$y$", xlim=(low, high + 0.7))
    return picture


@styled
def two_lines(galton: pd.DataFrame, heights: Gaussian) -> Picture:
    """Draw Galton's table with an ellipse, both regression lines and the long axis."""
    picture, axes = canvas(height=5.2)
    _counts(axes, galton)
    marks.ellipse(axes, heights, 2, INK)

    outline = marks.ellipse_outline(heights, 2, points=3601)
    for coordinate, colour in [(0, LINE), (1, RIVAL)]:
        ends = outline[[outline[:, coordinate].argmin(), outline[:, coordinate].argmax()]]
        axes.plot(*ends.T, "o", color=colour, markersize=8, zorder=4)

    forward = heights.regress("child", on="parent")
    marks.line(axes, forward, (62.5, 74))
    marks.label(axes, 74.2, float(forward.predict(74)), "child on\nmid-parent", LINE)

    children = np.array([61, 75])
    parents = heights.regress("parent", on="child").predict(children)
    axes.plot(parents, children, color=RIVAL)
    marks.label(axes, parents[1] - 0.3, 75, "mid-parent on child", RIVAL, ha="right")

    across, up = np.linalg.eigh(heights.cov).eigenvectors[:, -1]
    parents = heights.mean[0] + (children - heights.mean[1]) * across / up
    axes.plot(parents, children, "--", color=INK, linewidth=1.4)
    marks.label(axes, parents[1] + 0.3, 75, "long axis")

    axes.set(xlabel="mid-parent (inches)", ylabel="child (inches)", aspect="equal")
    axes.set(xlim=(61, 78), ylim=(60.5, 75.8), xticks=range(62, 78, 2))
    return picture


@styled
def prediction_band(x: Floats, y: Floats, predictor: AffinePredictor) -> Picture:
    """Draw a 95% prediction band, and mark the points that it misses."""
    picture, axes = canvas()
    ends = (x.min() - 0.2, x.max() + 0.2)
    marks.band(axes, ends, *predictor.prediction_interval(np.array(ends)))
    lower, upper = predictor.prediction_interval(x)
    inside = (lower <= y) & (y <= upper)
    marks.scatter(axes, x[inside], y[inside], DATA)
    marks.scatter(axes, x[~inside], y[~inside], INK, marker="x", s=28, linewidths=1.3)
    marks.line(axes, predictor, ends, MEAN)
    marks.label(axes, ends[1] + 0.05, float(predictor.predict(ends[1])), "$m(x)$", MEAN)
    axes.set(xlabel="$x$", ylabel="$y$", xlim=(ends[0], ends[1] + 0.7))
    return picture
