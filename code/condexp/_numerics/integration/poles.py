"""Integrals up to an end at which the integrand is infinite, as a beta density can be."""

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.integration.integrals import (
    MASS,
    MASS_DOUBT,
    SIZE,
    Integrals,
    Integrand,
    Rows,
    total,
)
from condexp._numerics.integration.quadrature import quadrature


def up_to_poles(integrand: Integrand, lower: Floats, upper: Floats) -> Integrals:
    """Integrate each row between its limits, either of which may be a pole."""
    length = upper - lower
    lower, first = _pole(integrand, lower, length)
    upper, last = _pole(integrand, upper, -length)
    found, poles = quadrature(integrand, lower, upper), [*first, *last]
    return total(len(lower), (np.arange(len(lower)), found), *poles) if poles else found


def _pole(
    integrand: Integrand, end: Floats, inwards: Floats
) -> tuple[Floats, list[tuple[Rows, Integrals]]]:
    """Move each end at which the integrand is infinite, and integrate the stretch left out.

    Floats come no nearer to 1 than 1e-16, and (1 - y)^-0.7 has mass nearer than that. So close to
    its pole an integrand is a power of the distance, whose integral is known.
    """
    gap = np.maximum(2.0**-33 * np.abs(end), 1e-80 * np.fmin(np.abs(inwards), 1))
    row = np.flatnonzero(np.isfinite(end) & (gap < 1e-3 * np.abs(inwards)))[:, None]
    if not len(row):
        return end, []
    y = end[row] + np.copysign(gap, inwards)[row] * [1, 2.0**-6, 2.0**-12]
    log_distance = np.log(np.abs(y - end[row]))
    terms = integrand.sample(row, y).times(log_distance)
    logs = terms.log_unit + np.log(terms.moments[[MASS, SIZE]])
    # The integral up to a distance d is a power of d. Here are two estimates of that power.
    far, power = np.moveaxis(np.diff(logs) / np.diff(log_distance), -1, 0)
    slip = np.abs(far - power) + 1e-13
    pole = ((power < 0.9) & (slip < 0.01)).any(axis=0) & np.isfinite(logs[0]).all(axis=1)
    if not pole.any():
        return end, []

    moments = terms.moments[:, pole, 0]
    power, slip = np.fmax(power[:, pole], 1e-13), np.nan_to_num(slip[:, pole])
    moments /= power[[0, 1, 1, 0, 1, 1]]
    moments[MASS_DOUBT:-1] += moments[[MASS, SIZE]] * slip / power
    end = end.copy()
    end[row[pole, 0]] = y[pole, 0]
    return end, [(row[pole, 0], Integrals(terms.log_unit[pole, 0], moments))]
