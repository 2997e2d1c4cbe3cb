"""Sums over the integers between two limits, either of which may be infinite."""

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.integrals import (
    MASS,
    SIZE,
    Integrals,
    Integrand,
    OnRows,
    Rows,
    total,
)
from condexp._numerics.integration.peaks import summits
from condexp._numerics.integration.quadrature import quadrature

#: A range of up to this many integers is added in full.
SHORT = 256
_FIRST_RADIUS, _LAST_RADIUS = 32, 4096


def sums(integrand: Integrand, lower: Floats, upper: Floats) -> Integrals:
    """Add each row's terms outwards from its highest, until they die away."""
    lower, upper, every = np.ceil(lower), np.floor(upper), np.arange(len(lower))
    centre, radius = lower.copy(), upper - lower
    long = np.flatnonzero(radius > SHORT)
    row, y, _ = summits(joined(integrand.on(long).log_density), lower[long], upper[long], 1 / 4)
    centre[long], radius[long] = np.clip(0, lower[long], upper[long]), _FIRST_RADIUS
    centre[long[row]] = np.round(y)
    np.maximum.at(radius, long[row], np.fmin(np.abs(y - centre[long[row]]) + 1, _LAST_RADIUS))

    found, going = Integrals.zeros(len(lower)), np.flatnonzero(lower <= upper)
    done = -1.0
    while len(going) and done < _LAST_RADIUS:
        reach = max(np.ceil(radius[going].max()), 2 * done)
        steps = np.arange(done + 1, reach + 1)
        points = centre[going, None] + np.union1d(-steps, steps)
        inside = (lower[going, None] <= points) & (points <= upper[going, None])
        row = going[inside.nonzero()[0], None]
        ring = total(len(lower), (row, integrand.sample(row, points[inside][:, None])))
        found, done = total(len(lower), (every, found), (every, ring)), reach
        share = np.exp(ring.log_unit - found.log_unit)
        added, so_far = ring.moments[[MASS, SIZE]] * share, found.moments[[MASS, SIZE]]
        alive = (added > 1e-17 * so_far).any(axis=0)
        alive |= (so_far[1] == 0) & (added[0] > 0)  # While g is zero, go on to the end of the mass.
        left = (lower < centre - done) | (centre + done < upper)
        going = going[(alive & left)[going]]

    # What is left changes slowly, and its sum is the area under the line through its terms.
    parts = [(every, found)]
    for start, end in ((centre + done + 1, upper), (lower, centre - done - 1)):
        row = going[start[going] <= end[going]]
        parts.append((row, quadrature(_between(integrand.on(row)), start[row], end[row])))
        for edge in (start, end):
            if len(at := row[np.isfinite(edge[row])][:, None]):
                parts.append((at, integrand.sample(at, edge[at]).times(np.log(0.5))))
    return total(len(lower), *parts)


def joined(log_density: OnRows) -> OnRows:
    """Join a log density's values at neighbouring integers, so that its peaks can be found."""

    def between(row: Rows, y: Floats) -> Floats:
        below, above = log_density(row, np.floor(y)), log_density(row, np.ceil(y))
        line = below + y % 1 * (above - below)
        return np.where(np.isfinite(line), line, np.maximum(below, above))

    return between


def _between(integrand: Integrand) -> Integrand:
    """Join the terms at neighbouring integers by straight lines."""

    def sample(row: Rows, y: Floats) -> Integrals:
        each = np.arange(y.size).reshape(y.shape)
        below = integrand.sample(row, np.floor(y)).times(np.log1p(-(y % 1)))
        above = integrand.sample(row, np.ceil(y)).times(np.log(y % 1))
        return total(y.size, (each, below), (each, above)).as_points(y.shape)

    return integrand._replace(
        log_density=joined(integrand.log_density),
        sample=sample,
        false_zero=lambda row, y: False,
        scan_step=1 / 4,
        tolerance=tuple(np.maximum(integrand.tolerance, 1e-8)),
    )
