"""An estimator's parameters as Java's TrainOptions, which reads each from its text."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any

import joblib
import numpy as np

from wisard4j import _columns
from wisard4j._jvm import java, java_errors

_JAVA_NAMES = {"n_clusters": "clusters"}


@java_errors
def train_options(task: str, parameters: dict[str, Any]) -> Any:
    """A parameter that is None is left to be chosen from the data."""
    given = {name: value for name, value in parameters.items() if value is not None}
    options = java("org.wisard4j.train.TrainOptions")().set("task", task)
    options.threads(threads(given.pop("n_jobs", None)))
    if "random_state" in given:
        options.seed(_seed(given.pop("random_state")))
    for name, value in given.items():
        try:
            java_errors(options.set)(_JAVA_NAMES.get(name, name), _text(value))
        except ValueError as error:
            raise ValueError(f"{name}={value!r}: {error}") from None
    return options


def _text(value: Any) -> str:
    """A dict of classes and numbers becomes ``yes=5,maybe=2``."""
    if isinstance(value, Mapping):
        return ",".join(f"{_columns.text_of(label)}={float(number)!r}" for label, number in value.items()) or "none"
    return str(value)


def threads(n_jobs: int | None) -> int:
    return int(joblib.effective_n_jobs(n_jobs))


def _seed(random_state: Any) -> int:
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if isinstance(random_state, numbers.Integral) and -(2**63) <= int(random_state) < 2**63:
        return int(random_state)
    raise ValueError(f"random_state={random_state!r}: use a whole number, a numpy RandomState or None")
