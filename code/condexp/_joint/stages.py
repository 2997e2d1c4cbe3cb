"""The two stages of a ``TwoStage``: scipy's distributions, checked and made to take arrays."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import stats

from condexp import _arguments as check
from condexp._arguments import Floats
from condexp._numerics.integration.line import Values
from condexp._numerics.integration.tracing import Formula, trace

_PROBES = np.array([1e-6, 0.01, 0.2, 0.4, 0.6, 0.8, 0.99, 1 - 1e-6])
_LOG_NEGLIGIBLE = -35.0  # a value of X that is less likely needs no law of Y


class FirstStage:
    """The law of X: its limits, the values that it takes, and some typical ones."""

    def __init__(self, law: Any) -> None:
        law = _from_mapping(law) if isinstance(law, Mapping) else law
        self._law, self.name = law, _name(law, "first must be")
        self.limits = lower, upper = tuple(np.asarray(law.support(), dtype=float).tolist())
        if np.ndim(lower) or not lower <= upper:
            raise ValueError(f"first has parameters that {self.name} does not allow, or several")
        self.probes = np.unique(_quantile(law, _PROBES))
        self.values: Values = int if _is_discrete(law) else None
        if hasattr(table := getattr(law, "dist", law), "xk"):
            self.values = self.probes = (table.xk + (lower - table.xk[0]))[table.pk > 0]
        elif self.values:
            _require_integers(self.probes, "first")

    def log_pdf(self, x: Floats) -> Floats:
        log_pdf = _log_pdf(self._law, x)
        return np.where(log_pdf < np.inf, log_pdf, -np.inf)


class SecondStage:
    """The law of Y given X, made for a whole array of x at once if the function allows that."""

    def __init__(self, function: Any, first: FirstStage) -> None:
        check.function(function, "second", "lambda p: stats.binom(10, p)")
        self._function, self._first = function, first
        self._latest: tuple[Floats, Any] = np.empty(0), None
        self._at = lru_cache(4096)(self._law_at)
        laws = {x: self._at(x) for x in first.probes.tolist()}
        self.name = " or ".join(
            dict.fromkeys(_name(law, "second must return") for law in laws.values())
        )
        if len({_is_discrete(law) for law in laws.values()}) > 1:
            raise ValueError("second must be discrete for every x, or continuous for every x")
        self.values: Values = int if _is_discrete(laws[first.probes[0]]) else None

        quantiles = [_quantile(law, _PROBES) for law in laws.values()]
        for x, found in zip(laws, quantiles, strict=True):
            if found.shape != _PROBES.shape or np.isnan(found).any():
                raise self._no_law(x)
            if self.values:
                _require_integers(found, "second")
        try:
            together = _quantile(function(np.tile(first.probes, 2)[:, None]), _PROBES)
            self._takes_arrays = np.allclose(together, quantiles * 2, rtol=1e-9, atol=0)
        except (TypeError, ValueError, LookupError, AttributeError):
            self._takes_arrays = False
        # A median of counts is slow to find, and moves in steps.
        with np.errstate(all="ignore"):
            self._by_mean = bool(self.values) and all(
                np.isfinite(law.mean()) for law in laws.values()
            )
        self.limits = self._limit(0), self._limit(1)
        # Only a comparison of x, as in `if x < 1`, can make the law jump.
        curves = trace(function, arity=1).curves if first.values is None else ()
        self.formula = Formula(curves, complete=False)

    def log_pdf(self, y: Floats, given: Floats) -> Floats:
        return self._ask(_log_pdf, given, y)

    def off_centre(self, x: Floats, y: Floats) -> Floats:
        """Return how far y is from the centre of its law. A posterior may peak where this is 0."""
        return self._ask(lambda law, y: y - (law.mean() if self._by_mean else law.median()), x, y)

    def _limit(self, side: int) -> Callable[[Floats], Floats]:
        def limit(x: Floats) -> Floats:
            found = self._ask(lambda law, y: law.support()[side] + y, x, np.zeros(x.shape))
            if self._first.values is not None and len(lawless := x[np.isnan(found)]):
                for value in lawless[self._first.log_pdf(lawless) > _LOG_NEGLIGIBLE]:
                    raise self._no_law(value)
            return found

        return limit

    def _no_law(self, x: float) -> ValueError:
        return ValueError(
            f"second({x:g}) has parameters that {self.name} does not allow, and X can be {x:g}. "
            "It must be one law for every value of X."
        )

    def _law_at(self, x: float) -> Any:
        return self._function(int(x) if self._first.values is not None and x % 1 == 0 else x)

    def _ask(self, question: Callable[[Any, Floats], Floats], x: Floats, y: Floats) -> Floats:
        """Put a question about y to the law at each x."""
        if self._takes_arrays:
            with np.errstate(all="ignore"):
                latest = self._latest  # scipy is slow to make a law, and each is asked thrice
                if latest[1] is None or not np.array_equal(x, latest[0]):
                    self._latest = latest = x.copy(), self._function(x.copy())
                return question(latest[1], y) + np.zeros(x.shape)
        x, y = np.broadcast_arrays(x, y)
        answers, flat = np.full(x.size, np.nan), y.ravel()
        order = np.argsort(x, axis=None, kind="stable")
        distinct, starts = np.unique(x.ravel()[order], return_index=True)
        possible = self._first.log_pdf(distinct) > -np.inf
        for value, at, asked in zip(
            distinct.tolist(), np.split(order, starts[1:]), possible, strict=False
        ):
            if asked:
                with np.errstate(all="ignore"), suppress(ArithmeticError):  # numpy would give NaN
                    answers[at] = question(self._at(value), flat[at])
        return answers.reshape(x.shape)


def _from_mapping(law: Mapping[Any, Any]) -> Any:
    values = check.numbers(list(law), "first's values")
    weights = check.numbers(list(law.values()), "first's probabilities")
    if (weights < 0).any() or not abs(weights.sum() - 1) < 1e-9:
        raise ValueError("first's probabilities must add up to 1, and none may be negative")
    return stats.rv_discrete(name="table", values=(values, weights))


def _name(law: Any, demand: str) -> str:
    needs_parameters = getattr(law, "numargs", 0) or isinstance(law, type)
    if not (hasattr(law, "support") and hasattr(law, "cdf")) or needs_parameters:
        raise ValueError(
            f"{demand} a scipy.stats distribution of one variable with its parameters, such as "
            f"stats.poisson(3), not {law!r:.60}"
        )
    return getattr(getattr(law, "dist", law), "name", type(law).__name__)


def _is_discrete(law: Any) -> bool:
    kinds = {kind.__name__ for kind in type(getattr(law, "dist", law)).__mro__}
    return bool(kinds & {"rv_discrete", "DiscreteDistribution"})


def _log_pdf(law: Any, at: Floats) -> Floats:
    # Round-off can make scipy's log probability positive, as it does for a Poisson mean of 1e22.
    return np.minimum(law.logpmf(at), 0) if _is_discrete(law) else law.logpdf(at)


def _quantile(law: Any, share: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray(law.ppf(share) if hasattr(law, "ppf") else law.icdf(share), dtype=float)


def _require_integers(values: Floats, argument: str) -> None:
    if (values % 1 > 0).any():
        raise ValueError(
            f"{argument} is discrete, so its values must be integers; count in other units, and "
            "convert in of="
        )
