"""Say why an integral could not be found to six digits."""

import numpy as np

from condexp._numerics.integration.integrals import MASS_DOUBT, Integrals, Quantity

NEAR_UNDERFLOW = -600.0

_LIMITS = "Give explicit limits, with probability(x=..., y=...) or given(x=..., y=...)."
ROUGH = f"swings or jumps too often to be integrated to six digits. {_LIMITS}"
LOST_MASS = f"Some mass lies in a peak too narrow to be found again. {_LIMITS}"
HIDDEN = (
    "of may be different on a region too thin to be found, and its edges cannot be read from its "
    f"formula. Compare x and y using arithmetic and numpy alone. Or: {_LIMITS}"
)


def in_a_slice(found: Integrals, g: Quantity, x: float, underflows: bool) -> str:
    marginal = f"At x = {x:g} the marginal density f_X"
    if underflows and found.log_mass < NEAR_UNDERFLOW:
        return (
            f"{marginal} is zero, or too small for floating point. If x is in the support, pass "
            "the log density to JointDensity.from_log."
        )
    if found.log_mass == -np.inf:
        return f"{marginal} is zero, so there is no conditional law. Choose an x in the support."
    if found.mass_is_settled():
        return f"Given x = {x:g}, {no_mean(found, g)}"
    if underflows and found.moments[MASS_DOUBT] == np.inf:
        return (
            f"{marginal} cannot be found, because part of the density's formula overflows or "
            "underflows. Pass its logarithm, as a sum of terms, to JointDensity.from_log."
        )
    return (
        f"{marginal} is infinite, or cannot be found to six digits. If the slice is very narrow "
        "for its distance from 0, subtract its centre from Y."
    )


def no_mean(found: Integrals, g: Quantity) -> str:
    if found.is_rough():
        return f"of(X, Y) {ROUGH}"
    if g.formula.is_event:
        return (
            "the event is too thin, or too far out in a tail, for floating point to give six "
            f"digits of its probability. Use JointDensity.from_log for a far tail. {_LIMITS}"
        )
    return (
        f"{g.missing}: the integral of its absolute value diverges, is undefined somewhere, or "
        "converges too slowly to be found. Try a bounded function, such as of=lambda x, y: y <= 0."
    )
