"""A discriminator on its own, and rows drawn from its mental image."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from wisard4j._arrays import to_java, to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._data import DataSet, is_one_row, matrix
from wisard4j.wisardpkg._json import Config
from wisard4j.wisardpkg._mappings import tuples_of
from wisard4j.wisardpkg._model import Engine, Model
from wisard4j.wisardpkg._packed import PackedRows
from wisard4j.wisardpkg._row import digits
from wisard4j.wisardpkg._support import THREADS, WisardError, errors, seed_or_next, settings
from wisard4j.wisardpkg._tray import holding

_KEYWORDS = {"ignoreZero": False, "completeAddressing": True, "base": 2, "indexes": (), "mapping": (), "seed": None}


class Discriminator(Model):
    """``Discriminator(addressSize, entrySize, **options)``, or ``Discriminator(text)`` with what ``json`` gave."""

    @errors
    def __init__(self, addressSize: int | str, entrySize: int | None = None, **keywords: Any) -> None:
        if isinstance(addressSize, str):
            self._engine = Engine(self._parse(addressSize, "entrySize", keywords))
        elif entrySize is None:
            raise TypeError("Discriminator() needs addressSize and entrySize")
        else:
            config = {**settings(self, keywords, _KEYWORDS), "entrySize": entrySize}
            if len(config["mapping"]) == 0:
                config["mapping"] = _draw(addressSize, config)
            self._engine = Engine(config)
        self._rams = int(self._engine.model.mapping().rams())

    @errors
    def train(self, rows: Any) -> None:
        """Learns one row or many."""
        if is_one_row(rows):
            row = digits(rows)
            holding(row).java.learn(self._engine.model, len(row))
        else:
            self._engine.model.train(matrix(rows, self._engine.base))

    @errors
    def classify(self, row: Any, total: float = 0) -> Any:
        """Each RAM's count for one row, or for many an array of those.

        wisardpkg 2.0.0a7 demands the second argument, which must be 0.
        """
        if total:
            raise WisardError("scaling by a total favours large classes; use Wisard(..., balanced=True)")
        if not is_one_row(row) and len(row):
            return to_numpy(self._engine.model.votes(matrix(row, self._engine.base), THREADS)).T
        bits = digits(row)
        tray = holding(bits, 4 * self._rams)
        return list(tray.ints[: tray.java.votes(self._engine.model, len(bits))].tolist())


class Synthesizer:
    """Draws rows from a mental image: bit i is set with probability ``image[i] / max(image)``."""

    @errors
    def __init__(self, mentalImage: Iterable[int], *, seed: int | None = None) -> None:
        self._synthesizer = java("org.wisard4j.classify.Synthesizer")(_ints(mentalImage), seed_or_next(seed))

    @errors
    def make(self, rows: int | None = None) -> Any:
        """One row as a list, or a DataSet of that many."""
        if rows is None:
            return list(bytes(self._synthesizer.next()))
        return DataSet(PackedRows.of_matrix(self._synthesizer.next(operator.index(rows))))


def _draw(addressSize: int, config: Config) -> list[list[int]]:
    wirings = java("org.wisard4j.mapping.Wiring")
    wiring = wirings.ordered().positions(_ints(config["indexes"])) if len(config["indexes"]) else wirings.random()
    wiring = wiring.tupleSize(addressSize).completeAddressing(config["completeAddressing"])
    return tuples_of(wiring.draw(config["entrySize"], seed_or_next(config["seed"])))


def _ints(values: Iterable[int]) -> Any:
    return to_java(np.array([operator.index(value) for value in values], np.int32))
