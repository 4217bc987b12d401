"""Regression WiSARD and ClusRegression WiSARD."""

from __future__ import annotations

from typing import Any

import numpy as np

from wisard4j._arrays import to_java, to_numpy
from wisard4j.wisardpkg._data import DataSet, is_one_row, matrix, targets_of
from wisard4j.wisardpkg._json import Config, snapshot
from wisard4j.wisardpkg._means import Mean, SimpleMean
from wisard4j.wisardpkg._model import Engine, Model
from wisard4j.wisardpkg._row import digits
from wisard4j.wisardpkg._support import errors, of_type, seed_or_next, settings
from wisard4j.wisardpkg._tray import holding

_KEYWORDS = {
    "completeAddressing": True,
    "orderedMapping": False,
    "mapping": (),
    "mean": SimpleMean(),
    "minZero": 0,
    "minOne": 0,
    "ignoreZero": False,
    "steps": 0,
    "seed": None,
}


class RegressionModel(Model):
    @errors
    def train(self, rows: Any, targets: Any = None) -> None:
        """Learns a DataSet, one row and its target, or rows and their targets."""
        if targets is None:
            targets = targets_of(of_type(rows, DataSet, "without targets, the rows"))
        if is_one_row(rows):
            row = digits(rows)
            self._engine.change(0, lambda model: holding(row).java.learnTarget(model, len(row), float(targets)))
        else:
            self._engine.change(0, lambda model: model.train(matrix(rows), to_java(np.asarray(targets, np.float64))))

    @errors
    def predict(self, rows: Any) -> Any:
        """The number for one row, or a list for many."""
        if is_one_row(rows):
            row = digits(rows)
            return float(holding(row).java.predict(self._engine.model, len(row)))
        return to_numpy(self._engine.model.predict(matrix(rows))).tolist()

    @errors
    def setMeanFunc(self, mean: Mean) -> None:
        changes = {"mean": of_type(mean, Mean, "mean")._config}
        # An empty model is the shortest way from JSON to the Java mean.
        java_mean = Engine({"numberOfTrainings": 0, "addressSize": 1, **changes}).model.mean()
        self._engine.amend(changes, lambda model: model.mean(java_mean))

    def _start(self, addressSize: int | str, mark: str, keywords: Config, more: Config) -> None:
        if isinstance(addressSize, str):
            config = self._parse(addressSize, mark, keywords)
        else:
            config = {**settings(self, keywords, _KEYWORDS), **more, "addressSize": addressSize, "data": []}
            config["mean"] = of_type(config["mean"], Mean, "mean")._config
            config["seed"] = seed_or_next(config["seed"])
            if config.pop("ignoreZero"):
                config["minOne"] = max(config["minOne"], 1)
        self._engine = Engine(config)
        kept = ("completeAddressing", "orderedMapping", *(["mapping"] if mark == "limit" else []))
        self._options = snapshot({name: config[name] for name in kept if name in config})

    def _to_config(self) -> Config:
        return {**self._engine.to_config(), **self._options}


class RegressionWisard(RegressionModel):
    """``RegressionWisard(addressSize, **options)``, or ``RegressionWisard(text)`` with what ``json`` gave."""

    @errors
    def __init__(self, addressSize: int | str, **keywords: Any) -> None:
        self._start(addressSize, "numberOfTrainings", keywords, {"numberOfTrainings": 0})


class ClusRegressionWisard(RegressionModel):
    """A pool of regression discriminators, made as a RegressionWisard is. The most similar one predicts."""

    @errors
    def __init__(
        self, addressSize: int | str, minScore: float = 0.1, threshold: int = 10, limit: int = 5, **keywords: Any
    ) -> None:
        self._start(addressSize, "limit", keywords, {"minScore": minScore, "threshold": threshold, "limit": limit})
