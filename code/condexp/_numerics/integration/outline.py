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
        return summits(scanned, lower, upper, self.step)

    def shadows(self, curves: tuple[Curve, ...], ridge: "Scan | None") -> OnRows:
        """Return curves along x that are zero where a slice's integral may change suddenly."""

        def along_x(row: Rows, x: Floats) -> Floats:
            flat, position = np.unique(x, return_inverse=True)
            found = np.full((2 * len(curves) * (len(curves) + 1), len(flat)), np.nan)
            for rows, axis in axes(*self.region.y_limits(flat)):
                along_y = on_values(along(curves, flat[rows]), self.values[1])
                crests = ridge.summits(flat[rows])[:2] if ridge else None
                found[:, rows] = shadows(along_y, axis.grid(4 * self.step), crests)
            return found[:, position]

        return along_x


class Outline(NamedTuple):
    """Where the mass lies; whether in a single hill; and the scan of a thin, slanting ridge.

    There is no mass further than ``reach`` from x = 0, where round-off would make false crossings.
    """

    frames: list[Frame]
    one_hill: bool = False
    ridge: Scan | None = None
    reach: float = np.inf


def outer_step(step: float) -> float:
    """Each point of a scan over x costs an integral over y, so that scan is coarser."""
    return min(1 / 4, 16 * step)


@np.errstate(all="ignore")
def outline(scan: Scan, log_marginal: Callable[[Floats], Floats], log_total: float) -> Outline:
    (of_x, of_y), (lower, upper) = scan.values, np.array(scan.region.x)[:, None]

    def along_x(row: Rows, x: Floats) -> Floats:
        return log_marginal(x)

    scanned = along_x if of_x is None else joined(along_x)
    _, x, x_width = summits(scanned, lower, upper, outer_step(scan.step))
    probes = (x[-2:, None] + x_width[-2:, None] * np.linspace(-1, 1, 13)).ravel()
    probes = probes[(lower < probes) & (probes < upper)]
    row, y, width = scan.summits(np.round(probes) if of_x is int else probes)
    if not len(y):
        return Outline([])
    width = width if of_y is None else np.maximum(width, 3)
    middle = np.median(y)
    y_width = max(np.median(width), 2 * np.median(np.abs(y - middle)))
    reach = 1e8 * (np.abs(x) + x_width).max()
    beyond = scanned(np.zeros((1, 1), np.intp), np.array([[-reach, reach]]))
    return Outline(
        frames=[(x[-1], x_width[-1]), (middle, y_width)],
        one_hill=len(x) == 1 and len(set(row)) == len(row),
        ridge=scan if np.ptp(y) > 6 * width.min() else None,
        reach=np.inf if (beyond > log_total - 1000).any() else reach,
    )


def along(curves: tuple[Curve, ...], x: Floats) -> OnRows:
    """Return the curves as one function of a slice and y."""

    def along_y(row: Rows, y: Floats) -> Floats:
        values, at = np.empty((len(curves), *y.shape)), x[row]
        for value, curve in zip(values, curves, strict=True):
            value[:] = curve(at, y)
        return values

    return along_y
