"""Seeded windows, strips, wedges and discs, down to a hundredth of a standard deviation wide.

Each is drawn for two independent standard normals (U, V), where its probability has a closed form.
The law under test is that of an affine image of (U, V), or of a uniform pair.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import integrate, special, stats

from condexp import JointDensity


class Case(NamedTuple):
    name: str
    ask: Callable[[], float]
    exact: float


def hidden(value):
    """Return a value by a way that no symbol can follow, as compiled code would."""
    return np.ascontiguousarray(value, float).reshape(np.shape(value))


def between(a, b):
    """P(a < U < b), from the tail in which no digit is lost."""
    a, b = (-b, -a) if a > 0 else (a, b)
    return special.ndtr(b) - special.ndtr(a)


def width(rng):
    return 10 ** rng.uniform(-2, 0.3)


def window(rng):
    (a, c), w, h = rng.uniform(-4, 4, 2), width(rng), width(rng)
    return [
        (lambda u, v: (a < u) & (u < a + w), between(a, a + w)),
        (lambda u, v: c <= v < c + h, between(c, c + h)),
        (
            lambda u, v: (a < u) & (u < a + w) & (c < v) & (v < c + h),
            between(a, a + w) * between(c, c + h),
        ),
        (lambda u, v: (u > a + 3) | (abs(u - a) < w), special.ndtr(-a - 3) + between(a - w, a + w)),
    ][rng.integers(4)]


def strip(rng):
    a, w, angle = rng.uniform(-4, 4), width(rng), rng.uniform(0, math.pi)
    c, s = math.cos(angle), math.sin(angle)
    return lambda u, v: np.abs(c * u + s * v - a) < w / 2, between(a - w / 2, a + w / 2)


def wedge(rng):
    a, w, start = rng.uniform(-3, 3), width(rng), rng.uniform(0, 2 * math.pi)
    (c, c2), (s, s2) = np.cos([start, start + w]), np.sin([start, start + w])
    return [
        (lambda u, v: (a < u) & (u < v) & (v < a + w), between(a, a + w) ** 2 / 2),
        (lambda u, v: (c * v > s * u) & (c2 * v < s2 * u), w / (2 * math.pi)),
    ][rng.integers(2)]


def disc(rng):
    (a, b), r = rng.uniform(-3, 3, 2), width(rng) / 2
    inside = stats.ncx2.cdf(r**2, 2, a**2 + b**2)
    return [
        (lambda u, v: (u - a) ** 2 + (v - b) ** 2 < r**2, inside),
        (lambda u, v: math.hypot(u - a, v - b) <= r, inside),
        # Half of the disc: the line through its centre and the origin is a line of symmetry.
        (lambda u, v: (np.hypot(u - a, v - b) < r) & (a * v > b * u), inside / 2),
    ][rng.integers(3)]


# The mean and sd of X; then the intercept, slope and sd of Y given X.
NORMALS = [(0, 1, 0, 0, 1), (0, 1, 0, 0.8, 0.6), (170, 7, 85, 0.5, 6), (0, 0.001, 3, -900, 0.2)]


@cache
def normal(mean, sd, intercept, slope, spread):
    def standard(x, y):
        return (x - mean) / sd, (y - intercept - slope * x) / spread

    def pdf(x, y):
        u, v = standard(x, y)
        return np.exp(-(u**2 + v**2) / 2) / (2 * np.pi * sd * spread)

    return JointDensity(pdf), standard


@cache
def uniform(side):
    return JointDensity(lambda x, y: side**-2, x=(0, side), y=(0, side))


def on_a_square(rng):
    side = [1.0, 60.0][rng.integers(2)]
    w, (a, b) = min(width(rng) / math.sqrt(12), 0.2), rng.uniform(0.2, 0.8, 2)
    event, exact = [
        (lambda u, v: abs(u - v) < w / 2, 1 - (1 - w / 2) ** 2),
        (lambda u, v: (u - a) ** 2 + (v - b) ** 2 < (w / 2) ** 2, math.pi * w**2 / 4),
        (lambda u, v: u > a and v > b and u + v < a + b + w, w**2 / 2),
        (lambda u, v: max(abs(u - a), abs(v - b)) < w / 2, w**2),
    ][rng.integers(4)]
    return lambda: uniform(side).expect(lambda x, y: event(x / side, y / side)), exact


def in_a_slice(rng):
    mean, sd, intercept, slope, spread = parameters = NORMALS[rng.integers(len(NORMALS))]
    x, a, w = mean + sd * rng.uniform(-3, 3), rng.uniform(-6, 6), width(rng)
    low, high = intercept + slope * x + spread * np.array([a, a + w])
    density = normal(*parameters)[0]
    return lambda: density.conditional_mean(x, lambda x, y: (low <= y) & (y < high)), between(
        a, a + w
    )


def between_limits(rng):
    """A window, a strip or a wedge, asked of ``probability``."""
    mean, sd, intercept, slope, spread = parameters = NORMALS[rng.integers(len(NORMALS))]
    (a, c), w, h = rng.uniform(-4, 4, 2), width(rng), width(rng)

    def level(v):
        return lambda x: intercept + slope * x + spread * v((x - mean) / sd)

    window, top = (mean + sd * a, mean + sd * (a + w)), level(lambda u: c + h)
    x, y, exact = [
        (window, (level(lambda u: c), top), between(a, a + w) * between(c, c + h)),
        ((-np.inf, np.inf), (level(lambda u: c), top), between(c, c + h)),
        (window, (level(lambda u: a), level(lambda u: u)), between(a, a + w) ** 2 / 2),
    ][rng.integers(3)]
    return lambda: normal(*parameters)[0].probability(x, y), exact


def quick_case(seed):
    """An event in one slice, or between explicit limits. Each takes milliseconds."""
    kind = [in_a_slice, between_limits][seed % 2]
    return Case(kind.__name__, *kind(np.random.default_rng(seed)))


def steep_case(seed):
    """An almost upright edge, which sweeps across the mass of every slice between two nodes of x.

    It bounds a strip, or is the parabola v = b + ((u - a) / k)^2, with a thin notch above it.
    """
    rng = np.random.default_rng(seed)
    laws = [*NORMALS, (30, 0.1, -50, 2, 0.01)]  # the last lies between two points of the scan
    mean, sd, intercept, slope, spread = parameters = laws[rng.integers(len(laws))]
    density, standard = normal(*parameters)
    (a, b), w, k = rng.uniform(-2, 2, 2), width(rng) / 10, 10 ** rng.uniform(-4, -1)
    in_strip = between(a / math.hypot(1, k), (a + w) / math.hypot(1, k))
    in_notch = integrate.quad(  # over v = b + r^2
        lambda r: 2 * r * stats.norm.pdf(b + r * r) * between(a - k * r, a + k * r), 0, 4, epsabs=0
    )[0]

    def level(v):
        return lambda x: intercept + slope * x + spread * v((x - mean) / sd)

    def expect(event):
        return lambda: density.expect(lambda x, y: event(*standard(x, y)))

    def parabola(u):
        return b + ((u - a) / k) ** 2

    sides = level(lambda u: (a - u) / k), level(lambda u: (a + w - u) / k)
    return [
        Case("steep strip", expect(lambda u, v: a < u + k * v < a + w), in_strip),
        Case("steep limits", lambda: density.probability(y=sides), in_strip),
        Case("notch", expect(lambda u, v: v > parabola(u)), in_notch),
        Case("all but a notch", expect(lambda u, v: v < parabola(u)), 1 - in_notch),
        Case(
            "notched limit", lambda: density.probability(y=(-np.inf, level(parabola))), 1 - in_notch
        ),
    ][seed % 5]


def case(seed):
    """An event in the plane, written as a function."""
    rng = np.random.default_rng(seed)
    kind = [window, strip, wedge, disc, on_a_square][seed % 5]
    if kind is on_a_square:
        return Case(kind.__name__, *kind(rng))
    density, standard = normal(*NORMALS[rng.integers(len(NORMALS))])
    event, exact = kind(rng)
    return Case(kind.__name__, lambda: density.expect(lambda x, y: event(*standard(x, y))), exact)
