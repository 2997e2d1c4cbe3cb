"""Integration of many one-dimensional densities at once, with an honest error.

A general routine such as ``scipy.integrate.quad`` returns 0 for a narrow bump far from the origin,
and a number for an integral that diverges. This module takes four steps to do neither.

1. Work with the logarithm of the density and subtract its maximum, so that nothing underflows.
2. Stretch the interval over the whole line (``Axis``). A singular end becomes a tail.
3. Find every peak and its width, and integrate outwards from it in ``t``, where
   ``u = peak + width * sinh(t)``. Even the heaviest tail is short in ``t``.
4. Halve each panel until a polynomial fits it. Whatever floating point cannot settle, such as a
   tail that has not died away at 1e90, is added to the result's doubt.
"""

from functools import cache

import numpy as np

from condexp._arguments import Floats
from condexp._numerics.arithmetic import EPS
from condexp._numerics.integration.integrals import (
    MASS,
    MASS_DOUBT,
    SIZE,
    VALUE,
    VALUE_DOUBT,
    Integrals,
    Integrand,
    Rows,
    sum_by_row,
)
from condexp._numerics.integration.peaks import REACH, Axis, Peaks, axes, find_peaks

_FIRST_EDGES = np.array([-np.inf, -6, -2.5, -1, 0, 1, 2.5, 6, np.inf])
_MAX_HALVINGS = 48
_MAX_PANELS_A_ROW = 400
# Floating point ends near exp(-745) and exp(709); these leave room to see a tail being cut off.
_LOG_RANGE, _LOG_UNDERFLOW, _LOG_NOTHING = 600.0, -690.0, -700.0
_LOG_SLIGHT = -25.0
_LAST_STRETCH = 20.0
_TAIL_CAUTION = 1e9


@cache
def clenshaw_curtis(degree: int, margin: float = 0.0) -> tuple[Floats, Floats]:
    """Return nodes on [0, 1], and a matrix that takes values there to an integral and its error.

    The first column integrates the polynomial through the values. The others give its highest
    Chebyshev coefficients, which are small only if it fits. The nodes include both ends, so a
    jump cannot hide between two panels.
    """
    nodes = np.polynomial.chebyshev.chebpts2(degree + 1) * (1 - 2 * margin)
    to_coefficients = np.linalg.inv(np.polynomial.chebyshev.chebvander(nodes, degree))
    means = [0 if k % 2 else 1 / (1 - k**2) for k in range(degree + 1)]
    return (nodes + 1) / 2, np.column_stack([means @ to_coefficients, *to_coefficients[-4:]])


def by_rule(terms: Floats, weight: Floats, rule: Floats) -> tuple[Floats, Floats]:
    """Weight ``terms`` in place; return each panel's moments, and the misfit of the first three."""
    terms *= weight
    np.copyto(terms, 0, where=weight == 0)
    fitted = terms @ rule
    return fitted[..., 0], np.abs(fitted[:MASS_DOUBT, :, 1:]) @ np.ones(4)


def quadrature(integrand: Integrand, lower: Floats, upper: Floats) -> Integrals:
    """Integrate each row between its limits."""
    found = Integrals.zeros(len(lower))
    for rows, axis in axes(lower, upper):
        found.put(rows, _by_halving(integrand.on(rows), axis))
    return found


def _by_halving(integrand: Integrand, axis: Axis) -> Integrals:
    peaks = find_peaks(integrand.log_density, axis, integrand.scan_step)
    peak, left, right = _first_panels(peaks, axis.stretch(REACH))
    rows, tolerance = len(peaks.top), np.array(integrand.tolerance)[:, None]
    found, size_misfit = np.zeros((6, rows)), np.zeros(rows)
    for halvings in range(_MAX_HALVINGS + 1):
        if not len(peak):
            break
        row = peaks.row[peak]
        moments, misfit, brink = _panels(integrand, axis, peaks, peak, left, right)
        so_far = (found + sum_by_row(moments, row, rows))[:, row]
        # Halving cannot cure noise, and gains nothing beside a row's far greater doubt.
        noise = np.fmax(moments, so_far / 1000)[[MASS_DOUBT, VALUE_DOUBT, VALUE_DOUBT]]
        crowded = np.bincount(row)[row] >= _MAX_PANELS_A_ROW
        halve = (misfit > np.maximum(tolerance * so_far[[MASS, SIZE, SIZE]], noise)).any(axis=0)
        halve &= ~crowded & (halvings < _MAX_HALVINGS)

        moments[MASS_DOUBT:] += misfit[MASS], misfit[VALUE], crowded * misfit[VALUE]
        for i in np.flatnonzero(~halve & ~np.isnan(brink)):
            moments[MASS_DOUBT, i] += np.inf if integrand.false_zero(row[i], brink[i]) else 0
        found += sum_by_row(moments[:, ~halve], row[~halve], rows)
        size_misfit += np.bincount(row[~halve], misfit[SIZE, ~halve], rows)
        peak, left, right = np.tile(peak[halve], 2), left[halve], right[halve]
        middle = (left + right) / 2
        left, right = np.concatenate([left, middle]), np.concatenate([middle, right])

    # Positive and negative parts can cancel in the mean, but not in the mean of |g|.
    found[VALUE_DOUBT] += size_misfit * (size_misfit > 100 * tolerance[SIZE] * found[SIZE])
    # A log density of -1e20 is blurred by thousands, enough to overflow the sum. Such a row is
    # wholly in doubt, but must stay negligible beside the others.
    found[:, ~np.isfinite(found[MASS])] = np.c_[[1, 0, 0, np.inf, np.inf, 0]]
    return Integrals(peaks.top, found)


def _first_panels(peaks: Peaks, end: float) -> tuple[Rows, Floats, Floats]:
    """Return each panel's peak and its ends in t. Neighbouring peaks meet half-way."""
    row, centre = peaks.row, peaks.centre
    territory = np.outer([-end, end], np.ones(len(row)))
    shared = np.flatnonzero(row[1:] == row[:-1])
    territory[1, shared] = territory[0, shared + 1] = (centre[shared] + centre[shared + 1]) / 2
    edges = np.clip(_FIRST_EDGES, *np.arcsinh((territory - centre) / peaks.width)[..., None])
    peak, column = np.nonzero(edges[:, :-1] < edges[:, 1:])
    return peak, edges[peak, column], edges[peak, column + 1]


def _panels(
    integrand: Integrand, axis: Axis, peaks: Peaks, peak: Rows, left: Floats, right: Floats
) -> tuple[Floats, Floats, Floats]:
    """Return each panel's moments, its misfit, and a node where f has jumped to zero, or NaN."""
    nodes, rule = clenshaw_curtis(32)
    row, width, length = peaks.row[peak, None], peaks.width[peak, None], (right - left)[:, None]
    t = left[:, None] + length * nodes
    u = peaks.centre[peak, None] + width * np.sinh(t)
    y, log_slope = axis.place(row, u)
    log_f, terms = integrand.sample(row, y)

    log_weight = log_f + log_slope - peaks.top[row]
    weight = np.exp(np.clip(log_weight, _LOG_NOTHING, _LOG_RANGE)) * (log_weight > _LOG_NOTHING)
    moments, misfit = by_rule(terms, weight * np.cosh(t) * (width * length), rule)

    # Whatever lies at the edge of what floats can hold is in doubt as a whole.
    at_edge = (np.abs(u) > axis.stretch(REACH - _LAST_STRETCH)) | (np.abs(log_weight) >= _LOG_RANGE)
    at_edge |= integrand.underflows & (log_f < _LOG_UNDERFLOW)
    # The mass is known to be finite, but a trace of g f out here may be a divergent tail.
    doubt = (terms[[MASS, SIZE]] * at_edge) @ rule[:, 0] * [[1], [_TAIL_CAUTION]]
    # Rounding moves the nodes of a narrow panel, and blurs a large log density.
    blur = np.abs(y[:, 0] / (y[:, -1] - y[:, 0])) + np.abs(peaks.top[row[:, 0]])
    moments[[MASS_DOUBT, VALUE_DOUBT]] += doubt + np.fmin(2 * EPS * blur, 1) * moments[[MASS, SIZE]]

    zero, solid, brink = log_weight == -np.inf, log_weight > _LOG_SLIGHT, np.full(len(y), np.nan)
    for here, beside in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[:, :-1], np.s_[:, 1:])):
        if (jump := zero[here] & solid[beside]).any():
            brink[jump.nonzero()[0]] = y[here][jump]
    return moments, misfit, brink
