"""The pictures of chapter 8: your own data.

Most take studies from ``condexp.lab``, each under its title.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.stats import norm

from condexp._arguments import Floats
from condexp.figures import marks
from condexp.figures.colours import DATA, INK, LINE, MEAN, SPREAD, WRONG
from condexp.figures.style import Picture, canvas, styled
from condexp.lab import Interval, Study, z_scores
from condexp.regression import least_squares

_NORMAL_SAMPLES = 19
_MOST_RANKS = 600


def _name(axes: Axes, title: str = "", x: str = "", y: str = "") -> None:
    # The reader's column names may hold dollar signs, which are not maths.
    axes.set_title(title, parse_math=False)
    axes.set_xlabel(x, parse_math=False)
    axes.set_ylabel(y, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def _legend(picture: Picture, axes: Axes) -> None:
    picture.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)


@styled
def line_regardless(x: Floats, y: Floats, x_name: str, y_name: str) -> Picture:
    """Draw the least-squares line and its 90% prediction band, whether or not they suit."""
    picture, axes = canvas(height=3.2)
    line, grid = least_squares(y, on=x), np.linspace(x.min(), x.max(), 100)
    marks.band(axes, grid, *line.prediction_interval(grid, level=0.9))
    marks.scatter(axes, x, y)
    marks.line(axes, line, (x.min(), x.max()))
    _name(axes, x=x_name, y=y_name)
    return picture


@styled
def first_look(x: Floats, y: Floats, x_name: str, y_name: str) -> Picture:
    """Plot the rows, and nothing else."""
    picture, axes = canvas(height=3.4)
    marks.scatter(axes, x, y)
    _name(axes, x=x_name, y=y_name)
    return picture


@styled
def means(studies: Mapping[str, Study]) -> Picture:
    """Set each line beside the binned and local means; below, the same with the line subtracted."""
    picture, panels = canvas(2, len(studies), height=4.8, sharex="col", squeeze=False)
    for (title, study), (above, below) in zip(studies.items(), panels.T, strict=True):
        grid = np.linspace(study.x.min(), study.x.max(), 300)
        line, curve = study.line.predict(grid), study.curve(grid)
        residuals, bin_x = study.line_residuals, study.bins(study.x).mean

        marks.scatter(above, study.x, study.y, alpha=0.35)
        above.plot(grid, line, color=LINE, label="line")
        above.plot(grid, curve, color=MEAN, linewidth=1.5, label="local curve")
        bin_means = study.bins(study.y).mean
        above.plot(bin_x, bin_means, "o", color=MEAN, markersize=6, label="bin means")
        _name(above, title, y=study.y_name)

        marks.scatter(below, study.x, residuals, alpha=0.25)
        below.axhline(0, color=LINE)
        below.plot(grid, curve - line, color=MEAN, linewidth=1.2)
        marks.binned_means(below, bin_x, study.bins(residuals))
        _name(below, x=study.x_name, y="residual from line")
    _legend(picture, panels[0, 0])
    return picture


@styled
def spreads(studies: Mapping[str, Study]) -> Picture:
    """Plot the residuals from the curve, with their root mean square in each bin and overall."""
    picture, panels = canvas(1, len(studies), height=3.6, squeeze=False)
    for (title, study), axes in zip(studies.items(), panels[0], strict=True):
        squares = study.bins(study.residuals**2)
        spread, overall = np.sqrt(squares.mean), study.spread
        edges = np.minimum(squares.edges, study.x.max() + np.ptp(study.x) / 50)
        marks.scatter(axes, study.x, study.residuals)
        shading: dict[str, Any] = {"fill": True, "color": SPREAD, "alpha": 0.4, "zorder": 0}
        axes.stairs(spread, edges, baseline=-spread, label="spread in each bin", **shading)
        axes.axhline(overall, color=INK, linestyle="--", linewidth=1.1, label="overall spread")
        axes.axhline(-overall, color=INK, linestyle="--", linewidth=1.1)
        _name(axes, title, study.x_name, "residual from curve" if axes is panels[0, 0] else "")
    _legend(picture, panels[0, 0])
    return picture


@styled
def normal_plots(samples: Mapping[str, Floats]) -> Picture:
    """Plot each sorted sample against normal quantiles, over truly normal samples of its size."""
    picture, panels = canvas(1, len(samples), height=3.6, squeeze=False)
    rng = np.random.default_rng(0)
    for (title, values), axes in zip(samples.items(), panels[0], strict=True):
        n = len(values)
        quantiles = norm.ppf((np.arange(n) + 0.5) / n)
        # A large sample is thinned in the middle, where its dots would only overlap.
        even = np.linspace(quantiles[0], quantiles[-1], _MOST_RANKS)
        shown = np.unique(np.searchsorted(quantiles, even)) if n > _MOST_RANKS else np.arange(n)
        for _ in range(_NORMAL_SAMPLES):
            normal = np.sort(z_scores(rng.standard_normal(n)))[shown]
            (trace,) = axes.plot(quantiles[shown], normal, color=SPREAD, alpha=0.5, linewidth=1)
        trace.set_label("normal samples")
        ordered = np.sort(z_scores(values))[shown]
        axes.plot(quantiles[shown], ordered, "o", color=INK, markersize=2.5, label="this sample")
        _name(axes, title, "normal quantile", "sorted z-score" if axes is panels[0, 0] else "")
    _legend(picture, panels[0, 0])
    return picture


@styled
def intervals(
    cases: Mapping[str, tuple[Interval, Floats, Floats]], x_name: str, y_name: str
) -> Picture:
    """Shade intervals, and mark the rows that they miss. A case is ``(interval, x, y)``."""
    rows, columns = (len(cases) + 1) // 2, min(len(cases), 2)
    picture, panels = canvas(
        rows, columns, height=2 + 1.5 * rows, sharex="row", sharey="row", squeeze=False
    )
    for (title, (interval, x, y)), axes in zip(cases.items(), panels.flat, strict=False):
        lower, upper = interval(x)
        missed = (y < lower) | (y > upper)
        grid = np.linspace(x.min(), x.max(), 300)
        marks.band(axes, grid, *interval(grid), label="interval", alpha=0.35)
        marks.scatter(axes, x[~missed], y[~missed], DATA, label="covered")
        axes.plot(x[missed], y[missed], "x", color=WRONG, markeredgewidth=1.5, label="missed")
        if not np.isfinite(lower).all():
            title += "\n(too few rows: infinite)"
        _name(axes, title, x_name, y_name if axes in panels[:, 0] else "")
    _legend(picture, panels[0, 0])
    return picture
