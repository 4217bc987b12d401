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


def train_options(task: str, parameters: dict[str, Any]) -> Any:
    """A parameter that is None is left to be chosen from the data."""
    given = {name: value for name, value in parameters.items() if value is not None}
    options = java("org.wisard4j.train.TrainOptions")().task(java("org.wisard4j.model.Task").valueOf(task))
    options.threads(threads(given.pop("n_jobs", None)))
    if "random_state" in given:
        options.seed(_seed(given.pop("random_state")))
    for name, value in given.items():
        try:
            with java_errors():
                _set(options, name, value.item() if isinstance(value, np.generic) else value)
        except (TypeError, OverflowError):
            raise ValueError(f"{name}={value!r} is not a valid setting") from None
        except ValueError as error:
            raise ValueError(f"{name}={value!r}: {error}") from None
    return options


def threads(n_jobs: int | None) -> int:
    return int(joblib.effective_n_jobs(n_jobs))


def _set(options: Any, name: str, value: Any) -> None:
    if name in _ENUMS:
        constants = {str(constant.name()).lower(): constant for constant in java(_ENUMS[name]).values()}
        if value not in constants:
            raise ValueError(f"use one of {', '.join(constants)}")
        value = constants[value]
    elif name == "window" and value == "auto":
        value = options.BEST_WINDOW
    first, *others = name.removeprefix("n_").split("_")
    getattr(options, first + "".join(word.title() for word in others))(value)


def _seed(random_state: Any) -> int:
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if isinstance(random_state, numbers.Integral) and -(2**63) <= int(random_state) < 2**63:
        return int(random_state)
    raise ValueError(f"random_state={random_state!r}: use a whole number, a numpy RandomState or None")
