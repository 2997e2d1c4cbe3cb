"""Stand-ins that take symbols, for some built-ins, ``math``, numpy, scipy and joint laws."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from scipy import special

from condexp._numerics.integration.refusals import Patched
from condexp._numerics.integration.symbols import Symbol


def _length(*sides: Any) -> Any:
    return reduce(np.hypot, sides, 0)


def _log(a: Any, base: Any = math.e) -> Any:
    return np.log(a) / np.log(base)


def _is_close(a: Any, b: Any, rel_tol: float = 1e-9, abs_tol: float = 0) -> Any:
    return abs(a - b) <= np.maximum(rel_tol * np.maximum(abs(a), abs(b)), abs_tol)


_MATH: dict[str, Any] = {
    name: getattr(np, name) for name in dir(math) if isinstance(vars(np).get(name), np.ufunc)
}
_MATH |= {"erf": special.erf, "erfc": special.erfc, "remainder": math.remainder}
_MATH |= {
    "dist": lambda p, q: _length(*(a - b for a, b in zip(p, q, strict=True))),
    "hypot": _length,
    "log": _log,
    "fsum": sum,
    "isclose": _is_close,
}
_MODULES = ("math", "numpy", "scipy", "scipy.stats")
_OF_A_VALUE = ("pdf", "logpdf", "cdf", "logcdf", "sf", "logsf")
_OF_X = ("conditional_mean", "conditional_variance")


class _Cast:
    """``float`` or ``int``. Its ``dtype`` lets numpy take it for the type, as in ``astype``."""

    def __init__(self, kind: type, operation: np.ufunc) -> None:
        self._kind, self._operation, self.dtype = kind, operation, np.dtype(kind)

    def __call__(self, value: Any) -> Any:
        if isinstance(value, Symbol) and not value.is_truth:
            return self._operation(value)
        return self._kind(value)


def _extreme(builtin: Callable[..., Any], beats: np.ufunc, *values: Any, **options: Any) -> Any:
    """``max`` or ``min`` with no ``if``, whose every branch would bring curves of its own."""
    values = tuple(values[0]) if len(values) == 1 else values
    if options or not any(isinstance(value, Symbol) for value in values):
        return builtin(values, **options)
    return reduce(lambda best, value: np.where(beats(value, best), value, best), values)


_BUILTINS: dict[str, Any] = {
    "float": _Cast(float, np.positive),
    "int": _Cast(int, np.trunc),
    "max": partial(_extreme, max, np.greater),
    "min": partial(_extreme, min, np.less),
}


def _as_array(convert: Callable[..., Any], value: Any, dtype: Any = None, **options: Any) -> Any:
    """``np.asarray`` and its like, which would turn a symbol into NaN."""
    if isinstance(value, Symbol):
        return value if dtype is None else value.astype(dtype)
    has_symbol = isinstance(value, list | tuple) and any(isinstance(v, Symbol) for v in value)
    is_kept = dtype is None or (has_symbol and np.dtype(dtype) == float)
    return convert(value, **options) if is_kept else convert(value, dtype, **options)


def _stack(join: Callable[..., Any], parts: Any, *arguments: Any, **options: Any) -> Any:
    return join([np.asarray(part) for part in parts], *arguments, **options)


def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for holds, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        default = np.where(holds, choice, default)
    return default


_NUMPY: dict[int, Any] = {
    **{id(f): partial(_as_array, f) for f in (np.array, np.asarray, np.atleast_1d)},
    **{id(f): partial(_stack, f) for f in (np.stack, np.dstack, np.column_stack)},
    id(np.float64): _BUILTINS["float"],
    id(np.select): _select,
}


def readable(value: Any, depth: int = 4) -> Any:
    """Return the stand-in for a value. A function's is a copy that finds stand-ins by name."""
    if isinstance(value, FunctionType):
        return _with_stand_ins(value, depth - 1) if depth else value
    if isinstance(value, np.vectorize):
        return readable(value.pyfunc, depth)
    if isinstance(value, ModuleType):
        return _Module(value) if value.__name__ in _MODULES else value
    if isinstance(value, BuiltinFunctionType) and value.__module__ == "math":
        return _MATH.get(value.__name__, value)
    if isinstance(value, MethodType):
        owner = readable(value.__self__, 0)
        return value if owner is value.__self__ else getattr(owner, value.__name__, value)
    kinds = {kind.__name__ for kind in type(value).__mro__}  # scipy.stats is slow to import
    if "rv_continuous_frozen" in kinds:
        return _Law(value.dist, value.args, value.kwds)
    if "rv_continuous" in kinds:
        return _Law(value, (), {})
    if kinds & {"multivariate_normal_gen", "multivariate_normal_frozen"}:
        return _Normal(value)
    if "JointLaw" in kinds:
        return _Joint(value)
    return _NUMPY.get(id(value), value)


def _with_stand_ins(function: FunctionType, depth: int) -> FunctionType:
    scope, cells = function.__globals__, list(function.__closure__ or ())
    names = {n: readable(scope[n], depth) for n in _names_in(function.__code__) if n in scope}
    for i, cell in enumerate(cells):
        with suppress(ValueError):  # a cell may be empty
            cells[i] = CellType(readable(cell.cell_contents, depth))
    defaults = tuple(readable(default, depth) for default in function.__defaults__ or ())
    copy = FunctionType(function.__code__, _BUILTINS | names, None, defaults, tuple(cells))
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


class _Module:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return readable(getattr(self._module, name), depth=0)


class _Law:
    """A continuous distribution, which may jump at the ends of its support and rises mid-way."""

    def __init__(self, family: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> None:
        self._family, self._arguments, self._options = family, arguments, options

    def __call__(self, *arguments: Any, **options: Any) -> "_Law":
        return _Law(self._family, arguments, options)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def method(*arguments: Any, **options: Any) -> Any:
            options |= self._options
            law = self._family, tuple(options), *arguments, *self._arguments, *options.values()
            symbol = next((part for part in law if isinstance(part, Symbol)), None)
            if symbol is None:
                return _call(name, *law)
            result = symbol.note(_call, name, *law)
            if name in _OF_A_VALUE:
                for side in (0, 1):
                    if not np.isinf((edge := symbol.apply(_beyond, side, *law)).sample).all():
                        symbol.run.curves[edge.key] = edge.at
                result.rises(symbol.apply(_beyond, None, *law))
            return result

        return method


class _Normal:
    """``stats.multivariate_normal``, frozen or not, with its density written out."""

    def __init__(self, law: Any) -> None:
        self._law = law

    def __call__(self, *arguments: Any, **options: Any) -> "_Normal":
        return _Normal(self._law(*arguments, **options))

    def logpdf(self, x: Any, *arguments: Any, **options: Any) -> Any:
        law = self._law(*arguments, **options) if callable(self._law) else self._law
        if law.cov_object.rank < law.dim:
            raise TypeError("it has no density")
        z = (np.asarray(x).reshape(law.dim) - law.mean) @ law.cov_object.whiten(np.eye(law.dim))
        return law.logpdf(law.mean) - z @ z / 2

    def pdf(self, x: Any, *arguments: Any, **options: Any) -> Any:
        return np.exp(self.logpdf(x, *arguments, **options))


class _Joint:
    """A joint law, whose conditional mean and variance are functions of x like any other."""

    def __init__(self, law: Any) -> None:
        self._law = law

    def __getattr__(self, name: str) -> Any:
        def method(*arguments: Any, **options: Any) -> Any:
            call = partial(getattr(self._law, name), **options)
            if not (name in _OF_X and arguments and isinstance(x := arguments[0], Symbol)):
                return readable(call(*arguments), depth=0)
            x.run.stairs = x.run.conditions = True  # it may jump wherever the density does
            return x.note(Patched(lambda x: call(x, *arguments[1:]), np.nan), x)

        return method


def _call(name: str, family: Any, keywords: tuple[str, ...], *values: Any) -> Any:
    split = len(values) - len(keywords)
    return getattr(family, name)(
        *values[:split], **dict(zip(keywords, values[split:], strict=True))
    )


def _beyond(side: int | None, family: Any, keywords: tuple[str, ...], at: Any, *rest: Any) -> Any:
    """Return how far a value lies beyond one end of the support, or beyond the median."""
    if side is None:
        return at - _call("median", family, keywords, *rest)
    return (2 * side - 1) * (at - _call("support", family, keywords, *rest)[side])
