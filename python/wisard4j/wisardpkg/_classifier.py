"""What Wisard and ClusWisard share: their ways to decide and the shapes of their answers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import from_strings, to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._data import is_one_row, labels_of, matrix, only_row
from wisard4j.wisardpkg._json import Config
from wisard4j.wisardpkg._methods import BestBleaching, Bleaching, ClassificationBase
from wisard4j.wisardpkg._model import Engine, Model
from wisard4j.wisardpkg._support import errors, of_type, seed_or_next, settings
from wisard4j.wisardpkg._tray import holding

_DETAILS = ("returnActivationDegree", "returnConfidence", "returnClassesDegrees")
_KEYWORDS = {
    "classificationMethod": None,
    "bleachingActivated": True,
    "confidence": 1,
    "searchBestConfidence": False,
    "ignoreZero": False,
    "completeAddressing": True,
    "base": 2,
    "verbose": False,
    "seed": None,
    **dict.fromkeys(_DETAILS, False),
}


class ClassificationModel(Model):
    _options: Config
    """The settings that the Java model does not give back."""

    @errors
    def train(self, rows: Any, labels: Any = None) -> None:
        """Learns a DataSet, or rows and their labels."""
        self._train(rows, labels)

    def _train(self, rows: Any, labels: Any) -> None:
        label = labels[0] if type(labels) is list and len(labels) == 1 else labels
        row = only_row(rows) if isinstance(label, str) else None
        if row is not None:
            self._engine.change(len(row), lambda model: holding(row).java.learnLabel(model, len(row), label))
        else:
            bits, names = self._matrix(rows), labels_of(rows, labels)
            self._engine.change(bits.width(), lambda model: model.train(bits, names))

    @errors
    def classify(self, rows: Any) -> Any:
        """The label of one row, or a list for many. With a ``return...`` option, dicts in place of labels."""
        if self._detailed:
            return shaped(rows, self._details(self._matrix(rows)))
        return answers(self._engine, rows)

    @errors
    def score(self, rows: Any, labels: Any = None) -> float:
        """The share of the rows that get their label."""
        return float(self._engine.model.score(self._matrix(rows), labels_of(rows, labels)))

    @errors
    def rank(self, rows: Any) -> Any:
        """A dict of scores for one row, or a list of them for many."""
        return self._rank(rows)

    def _rank(self, rows: Any) -> Any:
        return shaped(rows, named_scores(*self._scores(self._matrix(rows))))

    def _scores(self, bits: Any) -> tuple[list[str], NDArray[np.float64]]:
        """The names of the discriminators, and their scores for each row."""
        raise NotImplementedError

    def _views(self) -> list[tuple[str, Any]]:
        """Each discriminator's class and Java view, in the order of ``_scores``."""
        raise NotImplementedError

    def _images(self) -> list[tuple[str, list[int]]]:
        """Each discriminator's class and mental image."""
        return [(str(each.label()), to_numpy(each.counts()).tolist()) for each in self._engine.model.mentalImages()]

    def _matrix(self, rows: Any) -> Any:
        return matrix(rows, self._engine.base)

    def _configure(self, keywords: Config, more: Config) -> Config:
        """The settings for the keywords of either version."""
        config = settings(self, keywords, {**_KEYWORDS, **more})
        method = config["classificationMethod"]
        if method is None:
            best = config["searchBestConfidence"]
            method = BestBleaching() if best else Bleaching(config["bleachingActivated"], config["confidence"])
        elif keywords.keys() & {"bleachingActivated", "confidence", "searchBestConfidence"}:
            raise TypeError("give classificationMethod or the bleaching keywords of 1.6.3, not both")
        method = of_type(method, ClassificationBase, "classificationMethod").clone()
        config["classificationMethod"] = {"className": method.className(), "params": method._params}
        config["seed"] = seed_or_next(config["seed"])
        return config

    def _keep_options(self, config: Config) -> None:
        kept = (*_DETAILS, "verbose", "addressSize", "completeAddressing", "bleachingActivated", "confidence")
        self._options = {name: config[name] for name in kept if name in config}
        params = (config.get("classificationMethod") or {}).get("params") or {}
        self._options.update({name: params[name] for name in kept if name in params})
        self._detailed = any(self._options.get(name) for name in _DETAILS)

    def _details(self, bits: Any) -> list[dict[str, Any]]:
        flat = java("org.wisard4j.python.FlatArrays")
        rankings = self._engine.model.rank(bits)
        details: list[dict[str, Any]] = [{"class": label} for label in from_strings(flat.labels(rankings))]
        scores, views = self._scores(bits)[1], self._views()
        columns = {}
        if self._options.get("returnActivationDegree"):
            rams = {label: view.mapping().rams() for label, view in views}
            columns["activationDegree"] = (scores.max(axis=1) / [rams[each["class"]] for each in details]).tolist()
        if self._options.get("returnConfidence"):
            columns["confidence"] = to_numpy(flat.confidences(rankings)).tolist()
        if self._options.get("returnClassesDegrees"):
            totals = scores.sum(axis=1, keepdims=True)
            columns["classesDegrees"] = [
                [{"class": label, "degree": degree} for (label, _), degree in zip(views, degrees, strict=True)]
                for degrees in (scores / np.where(totals > 0, totals, 1)).tolist()
            ]
        for name, values in columns.items():
            for each, value in zip(details, values, strict=True):
                each[name] = value
        return details


def answers(engine: Engine, rows: Any) -> Any:
    row = only_row(rows)
    if row is None:
        return from_strings(engine.model.classify(matrix(rows, engine.base)))
    return shaped(rows, [str(holding(row).java.classify(engine.model, len(row)))])


def named_scores(names: list[str], scores: NDArray[np.float64]) -> list[dict[str, Any]]:
    """Scores are ints, unless weights or balancing gave them fractions."""
    whole = scores.astype(int)
    return [dict(zip(names, row, strict=True)) for row in (whole if (whole == scores).all() else scores).tolist()]


def shaped(rows: Any, results: list[Any]) -> Any:
    """The one result for one row, and else the list."""
    return results[0] if is_one_row(rows) else results
