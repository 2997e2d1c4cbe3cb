"""Conditional expectation and Gaussian regression.

Each name is imported on first use, so ``import condexp`` itself loads no other library.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from condexp import datasets as datasets
    from condexp import figures as figures
    from condexp.affine import AffinePredictor as AffinePredictor
    from condexp.density import JointDensity as JointDensity
    from condexp.discrete import JointTable as JointTable
    from condexp.gaussian import Gaussian as Gaussian
    from condexp.regression import least_squares as least_squares
    from condexp.smoothing import binned_mean as binned_mean
    from condexp.smoothing import local_linear as local_linear
    from condexp.tables import read_table as read_table
    from condexp.two_stage import TwoStage as TwoStage

_MODULE_OF = {
    "AffinePredictor": "affine",
    "Gaussian": "gaussian",
    "JointDensity": "density",
    "JointTable": "discrete",
    "TwoStage": "two_stage",
    "binned_mean": "smoothing",
    "least_squares": "regression",
    "local_linear": "smoothing",
    "read_table": "tables",
}

__all__ = [*_MODULE_OF, "datasets", "figures"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'condexp' has no attribute {name!r}")
    module = import_module(f"condexp.{_MODULE_OF.get(name, name)}")
    return globals().setdefault(name, getattr(module, name) if name in _MODULE_OF else module)


def __dir__() -> list[str]:
    return sorted(__all__)
