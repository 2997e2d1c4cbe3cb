"""The mean of a function that is itself a conditional mean, as the tower law asks for."""

from condexp._numerics.integration.integrals import SIZE, Quantity
from condexp._numerics.integration.plane import Plane
from condexp._numerics.integration.refusals import Patched


def integrate_plane(f: Plane, g: Quantity) -> float:
    """Integrate g f. At the ends of a law g may be refused, if no likely value would matter."""
    if not g.formula.conditions:
        return f.integrate_dy_dx(g)
    patched = Patched(g.at, 0.0)
    found = f.whole(g._replace(at=patched))
    if patched.refusal:
        other = f.whole(g._replace(at=Patched(g.at, patched.largest or 1.0)))
        gap = abs(found.of_gf / found.of_f - other.of_gf / other.of_f)
        # A g that is zero wherever it is known has no size of its own.
        if not gap <= 1e-7 * (found.moments[SIZE] / found.of_f or 1.0):
            raise ValueError(
                "of asks for a conditional mean or variance at values that have mass, but at which "
                "it does not exist or cannot be found."
            ) from patched.refusal
    return f.mean(found, g)
