"""ClusWiSARD."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._classifier import ClassificationModel, answers, named_scores, shaped
from wisard4j.wisardpkg._json import Config
from wisard4j.wisardpkg._model import Engine
from wisard4j.wisardpkg._support import errors

_POOL = "unsupervisedCluster"


class ClusWisard(ClassificationModel):
    """``ClusWisard(addressSize, minScore, threshold, discriminatorsLimit, **options)``, or ``ClusWisard(text)``.

    It learns classes through ``train`` and, apart from them, clusters through ``trainUnsupervised``.
    """

    @errors
    def __init__(
        self,
        addressSize: int | str,
        minScore: float | None = None,
        threshold: int | None = None,
        discriminatorsLimit: int | None = None,
        **keywords: Any,
    ) -> None:
        growth = {"minScore": minScore, "threshold": threshold, "discriminatorsLimit": discriminatorsLimit}
        if isinstance(addressSize, str):
            given = {name: value for name, value in growth.items() if value is not None}
            config = self._parse(addressSize, "discriminatorsLimit", keywords | given)
        elif None in growth.values():
            raise TypeError("ClusWisard() needs addressSize, minScore, threshold and discriminatorsLimit")
        else:
            config = {**self._configure(keywords, {}), **growth, "addressSize": addressSize}
        self._engine = Engine({**config, _POOL: None})
        self._pool = Engine({**config, "clusters": None, _POOL: config.get(_POOL) or {}})
        self._keep_options(config)

    @errors
    def trainUnsupervised(self, rows: Any) -> None:
        bits = self._matrix(rows)
        self._pool.change(bits.width(), lambda model: model.train(bits))

    @errors
    def classifyUnsupervised(self, rows: Any) -> Any:
        """The number of one row's cluster, as a string, or a list for many."""
        return answers(self._pool, rows)

    @errors
    def rankUnsupervised(self, rows: Any) -> Any:
        return shaped(rows, named_scores(self._pool.labels(), _match(self._pool.model, self._matrix(rows))))

    @errors
    def getAllScores(self, rows: Any) -> Any:
        """A row's similarity to each discriminator, by class and then by number; a list for many rows."""
        places = self._places()
        flat = java("org.wisard4j.python.FlatArrays").numbers(self._engine.model.similarities(self._matrix(rows)))
        results = []
        for similarities in to_numpy(flat).reshape(-1, len(places)).tolist():
            by_class: dict[str, dict[int, float]] = {}
            for (label, number), similarity in zip(places, similarities, strict=True):
                by_class.setdefault(label, {})[number] = similarity
            results.append(by_class)
        return shaped(rows, results)

    @errors
    def getMentalImage(self, label: str) -> list[list[int]]:
        return [to_numpy(view.mentalImage()).tolist() for view in self._engine.model.discriminators(label)]

    @errors
    def getMentalImages(self) -> dict[str, list[list[int]]]:
        images: dict[str, list[list[int]]] = {}
        for label, image in self._images():
            images.setdefault(label, []).append(image)
        return images

    def setMinScore(self, minScore: float) -> None:
        self._grow({"minScore": minScore}, lambda growth: growth.withMinScore(minScore))

    def setThreshold(self, threshold: int) -> None:
        self._grow({"threshold": threshold}, lambda growth: growth.withThreshold(threshold))

    def setDiscriminatorsLimit(self, limit: int) -> None:
        self._grow({"discriminatorsLimit": limit}, lambda growth: growth.withLimit(limit))

    def getsizeof(self) -> int:
        return super().getsizeof() + int(self._pool.model.sizeInBytes())

    @errors
    def _grow(self, changes: Config, change: Callable[[Any], Any]) -> None:
        for engine in (self._engine, self._pool):
            engine.amend(changes, lambda model: model.growth(change(model.growth())))

    def _scores(self, bits: Any) -> tuple[list[str], NDArray[np.float64]]:
        return [f"{label}::{number}" for label, number in self._places()], _match(self._engine.model, bits)

    def _views(self) -> list[tuple[str, Any]]:
        model = self._engine.model
        return [(label, view) for label in self._engine.labels() for view in model.discriminators(label)]

    def _places(self) -> list[tuple[str, int]]:
        model = self._engine.model
        labels = self._engine.labels()
        return [(label, number) for label in labels for number in range(len(model.discriminators(label)))]

    def _to_config(self) -> Config:
        config = {**self._engine.to_config(), **self._options, _POOL: self._pool.to_config()[_POOL]}
        return {key: value for key, value in config.items() if value or key not in ("clusters", _POOL)}


def _match(model: Any, bits: Any) -> NDArray[np.float64]:
    scores = java("org.wisard4j.python.FlatArrays").discriminatorScores(model.match(bits))
    return to_numpy(scores).reshape(-1, len(model.discriminators()))
