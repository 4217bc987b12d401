"""An estimator's parameters as Java's TrainOptions, whose methods have the same names in camel case."""

from __future__ import annotations

import numbers
from typing import Any

import joblib
import numpy as np

from wisard4j._jvm import java, java_errors

_ENUMS = {
    "mapping": "org.wisard4j.train.TrainOptions$MappingKind",
    "model": "org.wisard4j.train.TrainOptions$ModelKind",
    "similarity": "org.wisard4j.model.Similarity",
}
_JAVA_NAMES = {"n_clusters": "clusters", "max_size": "max_bytes"}
_SEARCH_LIMITS = ("time", "trials", "max_size", "metric", "method")


def train_options(task: str, parameters: dict[str, Any]) -> Any:
    """A parameter that is None is left to be chosen from the data."""
    given = {name: value for name, value in parameters.items() if value is not None}
    options = java("org.wisard4j.train.TrainOptions")().task(java("org.wisard4j.model.Task").valueOf(task))
    options.threads(threads(given.pop("n_jobs", None)))
    if "random_state" in given:
        options.seed(_seed(given.pop("random_state")))
    limits = {name: given.pop(name) for name in _SEARCH_LIMITS if name in given}
    if given.pop("best", False) or "max_size" in limits or "method" in limits:
        search = java("org.wisard4j.train.SearchOptions")()
        search.stopWhen(java("org.wisard4j.python.Interrupts").ofThisThread())
        options.search(_set_all(search, limits))
    elif limits:
        raise ValueError(f"{next(iter(limits))} steers a search; add best=True")
    return _set_all(options, given)


def threads(n_jobs: int | None) -> int:
    return int(joblib.effective_n_jobs(n_jobs))


def _set_all(options: Any, settings: dict[str, Any]) -> Any:
    for name, value in settings.items():
        first, *others = _JAVA_NAMES.get(name, name).split("_")
        setter = java_errors(getattr(options, first + "".join(word.title() for word in others)))
        try:
            setter(_java_value(name, value.item() if isinstance(value, np.generic) else value))
        except (TypeError, OverflowError):
            raise ValueError(f"{name}={value!r} is not a valid setting") from None
        except ValueError as error:
            raise ValueError(f"{name}={value!r}: {error}") from None
    return options


@java_errors
def _java_value(name: str, value: Any) -> Any:
    if name in _ENUMS:
        constants = {str(constant.name()).lower(): constant for constant in java(_ENUMS[name]).values()}
        if value not in constants:
            raise ValueError(f"use one of {', '.join(constants)}")
        return constants[value]
    if name == "window" and value == "auto":
        return java("org.wisard4j.train.TrainOptions").BEST_WINDOW
    if name == "time":
        return java("java.time.Duration").ofMillis(round(1000.0 * value))
    if name == "max_size":
        return java("org.wisard4j.internal.util.Sizes").parse(str(value))
    if name == "metric":
        return java("org.wisard4j.train.Metric").parse(value)
    return value


def _seed(random_state: Any) -> int:
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if isinstance(random_state, numbers.Integral) and -(2**63) <= int(random_state) < 2**63:
        return int(random_state)
    raise ValueError(f"random_state={random_state!r}: use a whole number, a numpy RandomState or None")
