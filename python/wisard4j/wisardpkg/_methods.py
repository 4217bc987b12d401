"""The ways to decide, for the keyword ``classificationMethod``."""

from __future__ import annotations

import copy
import json
import operator
from collections.abc import Mapping, Sequence
from typing import Any


class ClassificationBase:
    _params: dict[str, Any]

    def clone(self) -> ClassificationBase:
        return copy.deepcopy(self)

    def className(self) -> str:
        return type(self).__name__

    def json(self) -> str:
        return json.dumps(self._params, separators=(",", ":"))


class Bleaching(ClassificationBase):
    """Raises the level until one class leads by ``confidence``."""

    def __init__(self, bleachingActivated: bool = True, confidence: int = 1) -> None:
        self._params = {"bleachingActivated": bool(bleachingActivated), "confidence": operator.index(confidence)}


class BestBleaching(ClassificationBase):
    """Takes the level with the largest lead."""

    def __init__(self) -> None:
        self._params = {}


class Weighted(ClassificationBase):
    """Bleaching in which each RAM of each class adds its own weight."""

    def __init__(self, weights: Mapping[str, Sequence[float]]) -> None:
        self._params = {"bleachingActivated": True, "confidence": 1}
        self.setWeights(weights)

    def setWeights(self, weights: Mapping[str, Sequence[float]]) -> None:
        self._params["weights"] = {label: [float(weight) for weight in each] for label, each in weights.items()}

    def getWeights(self) -> dict[str, list[float]]:
        return {label: list(each) for label, each in self._params["weights"].items()}
