"""Where the mass of a joint law lies, and where along x the curves across it begin and end."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.breaks import shadows
from condexp._numerics.integration.integrals import OnRows, Rows
from condexp._numerics.integration.line import Values, on_values
from condexp._numerics.integration.peaks import axes, summits
from condexp._numerics.integration.region import Region
from condexp._numerics.integration.smooth import Frame
from condexp._numerics.integration.sums import joined
from condexp._numerics.integration.symbols import Curve

#: Gives the row and place of each peak, in the slices at some values of x.
Crests = Callable[[Floats], tuple[Rows, Floats]]


class Scan(NamedTuple):
    """A law, and the spacing of the points at which its slices are looked at."""

    log_f: Curve
    region: Region
    values: tuple[Values, Values]
    step: float

    def summits(self, x: Floats) -> tuple[Rows, Floats, Floats]:
        """Return the peaks of the slice at each x."""

        def log_f(row: Rows, y: Floats) -> Floats:
            return self.log_f(x[row], y)

        scanned = log_f if self.values[1] is None else joined(log_f)
        lower, upper = self.region.y_limits(x)
        row, y, width = summits(scanned, lower, upper, self.step)
        return row, y, width if self.values[1] is None else np.maximum(width, 3)

    def shadows(self, curves: tuple[Curve, ...], crests: Crests | None) -> OnRows:
        """Return curves along x that are zero where a slice's integral may change suddenly."""

        def along_x(row: Rows, x: Floats) -> Floats:
            flat, position = np.unique(x, return_inverse=True)
            found = np.full((2 * len(curves) * (len(curves) + 1), len(flat)), np.nan)
            for rows, axis in axes(*self.region.y_limits(flat)):
                along_y = on_values(along(curves, flat[rows]), self.values[1])
                grid = axis.grid(4 * self.step)
                found[:, rows] = shadows(along_y, grid, crests(flat[rows]) if crests else None)
            return found[:, position]

        return along_x


class Outline(NamedTuple):
    """Where the mass lies; whether in a single hill; and its ``crests``, if it is thin.

    There is no mass further than ``reach`` from x = 0, where round-off would make false crossings.
    The ``landmarks`` are values of x across each peak of X, which a scan may step over.
    """

    frames: list[Frame]
    one_hill: bool = False
    crests: Crests | None = None
    reach: float = np.inf
    landmarks: Floats = np.empty(0)


def outer_step(step: float) -> float:
    """Each point of a scan over x costs an integral over y, so that scan is coarser."""
    return min(1 / 4, 16 * step)


@np.errstate(all="ignore")
def outline(scan: Scan, log_marginal: Callable[[Floats], Floats], log_total: float) -> Outline:
    of_x, (lower, upper) = scan.values[0], np.array(scan.region.x)[:, None]

    def along_x(row: Rows, x: Floats) -> Floats:
        return log_marginal(x)

    scanned = along_x if of_x is None else joined(along_x)
    _, x, x_width = summits(scanned, lower, upper, outer_step(scan.step))

    def inside(probes: Floats) -> Floats:
        probes = probes[(lower < probes) & (probes < upper)]
        return np.round(probes) if of_x is int else probes

    near = inside(x[-2:, None] + x_width[-2:, None] * np.linspace(-1, 1, 13))
    row, y, width = scan.summits(near)
    if not len(y):
        return Outline([])
    middle = np.median(y)
    y_width = max(np.median(width), 2 * np.median(np.abs(y - middle)))
    reach = 1e8 * (np.abs(x) + x_width).max()
    beyond = scanned(np.zeros((1, 1), np.intp), np.array([[-reach, reach]]))
    landmarks = inside(x[:, None] + x_width[:, None] * np.linspace(-4, 4, 14))
    return Outline(
        frames=[(x[-1], x_width[-1]), (middle, y_width)],
        one_hill=len(x) == 1 and len(set(row)) == len(row),
        crests=_crests(scan, y, width.min(), np.append(near, landmarks)),
        reach=np.inf if (beyond > log_total - 1000).any() else reach,
        landmarks=landmarks,
    )


def _crests(scan: Scan, y: Floats, width: float, probes: Floats) -> Crests | None:
    """An edge can cross mass that is thin, beside the room that y has, between two nodes of x.

    ``y`` and ``width`` are of the heaviest slices' peaks, and the ``probes`` reach into the tails.
    A crest is taken a little beside its peak, which may lie on an edge of the density.
    """
    room = np.diff(scan.region.y_limits(probes), axis=0)
    if np.ptp(y) <= 6 * width and not (room > 10 * width).any():
        return None
    row, peak, widths = scan.summits(probes)
    if np.ptp(at := probes[row]):  # A straight crest, as normal laws have, needs no more search.
        slope = np.mean((at - at.mean()) * (peak - peak.mean())) / at.var()
        if (np.abs(peak - peak.mean() - slope * (at - at.mean())) < 2 * widths).all():
            start = peak.mean() + width / 6
            return lambda x: (np.arange(len(x)), start + slope * (x - at.mean()))

    def searched(x: Floats) -> tuple[Rows, Floats]:
        row, peak, widths = scan.summits(x)
        return row, peak + np.minimum(widths, width / 2) / 3

    return searched


def along(curves: tuple[Curve, ...], x: Floats) -> OnRows:
    """Return the curves as one function of a slice and y."""

    def along_y(row: Rows, y: Floats) -> Floats:
        values, at = np.empty((len(curves), *y.shape)), x[row]
        for value, curve in zip(values, curves, strict=True):
            value[:] = curve(at, y)
        return values

    return along_y
