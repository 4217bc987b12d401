"""The WiSARD classifier."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._classifier import ClassificationModel, named_scores
from wisard4j.wisardpkg._data import is_one_row, labels_of
from wisard4j.wisardpkg._json import Config, snapshot
from wisard4j.wisardpkg._mappings import MappingGenerator
from wisard4j.wisardpkg._model import Engine
from wisard4j.wisardpkg._row import digits
from wisard4j.wisardpkg._support import errors, of_type
from wisard4j.wisardpkg._tray import holding

_KEYWORDS: Config = {"balanced": False, "mappingGenerator": None, "indexes": (), "mapping": {}, "monoMapping": False}


class Wisard(ClassificationModel):
    """``Wisard(addressSize, **options)``, or ``Wisard(text)`` with what ``json`` gave."""

    @errors
    def __init__(self, addressSize: int | str, **keywords: Any) -> None:
        loaded = isinstance(addressSize, str)
        config = self._parse(str(addressSize), "classes", keywords) if loaded else self._new(addressSize, keywords)
        self._engine = Engine(config)
        self._keep_options(config)
        self._generator = _generator(config)
        self._indexes_unclear = not loaded and "indexes" in keywords and "mappingGenerator" not in keywords

    def _new(self, addressSize: Any, keywords: Config) -> Config:
        config = self._configure(keywords, _KEYWORDS)
        params = {name: config.pop(name) for name in ("indexes", "mapping", "monoMapping")}
        params |= {"completeAddressing": config["completeAddressing"], "tupleSize": addressSize}
        if config["mappingGenerator"] is not None:
            given = of_type(config["mappingGenerator"], MappingGenerator, "mappingGenerator")._params
            params |= {name: value for name, value in given.items() if name not in keywords}
            params["tupleSize"] = params["tupleSize"] or addressSize
        config["mappingGenerator"] = {"className": "RandomMapping", "params": params}
        return snapshot({**config, "addressSize": params["tupleSize"], "classes": None})

    def _train(self, rows: Any, labels: Any) -> None:
        if self._indexes_unclear and self._engine.is_new and labels is not None:
            # Only 1.6.3 takes labels here, and it gives all classes the indexes in their order. 2.0.0a7 shuffles them.
            config = self._engine.to_config()
            config |= config.pop("mappingGenerator")["params"]
            self._engine, self._generator = Engine(config), _generator(config)
            self._indexes_unclear = False
        super()._train(rows, labels)

    @errors
    def untrain(self, rows: Any, labels: Any = None) -> None:
        """Takes rows out. If one was never learned, the call is refused and nothing changes."""
        bits, names = self._matrix(rows), labels_of(rows, labels)
        self._engine.change(0, lambda model: model.untrain(bits, names))

    leaveOneOut = untrain
    leaveMoreOut = untrain

    @errors
    def getMentalImages(self) -> dict[str, list[int]]:
        return dict(self._images())

    @errors
    def getTupleSizes(self) -> dict[str, list[int]]:
        mappings = {label: view.mapping() for label, view in self._views()}
        return {label: [int(each.tupleSize(ram)) for ram in range(each.rams())] for label, each in mappings.items()}

    def _rank(self, rows: Any) -> Any:
        if not is_one_row(rows):
            return super()._rank(rows)
        labels, row = self._engine.labels(), digits(rows)
        tray = holding(row, 8 * len(labels))
        return named_scores(labels, tray.doubles[np.newaxis, : tray.java.rank(self._engine.model, len(row))])[0]

    def _scores(self, bits: Any) -> tuple[list[str], NDArray[np.float64]]:
        labels = self._engine.labels()
        scores = java("org.wisard4j.python.FlatArrays").scores(self._engine.model.rank(bits))
        return labels, to_numpy(scores).reshape(-1, len(labels))

    def _views(self) -> list[tuple[str, Any]]:
        model = self._engine.model
        return [(label, model.discriminator(label)) for label in self._engine.labels()]

    def _to_config(self) -> Config:
        config = {**self._engine.to_config(), **self._options}
        if "mappingGenerator" in config:
            params = config["mappingGenerator"]["params"]
            mapping = {**self._generator.get("mapping", {}), **params["mapping"]}
            params |= {**self._generator, "mapping": mapping}
        return config


def _generator(config: Config) -> Config:
    """How classes that are still to come get their mappings, in the words of 2.0.0a7."""
    if "mappingGenerator" in config:
        params = config["mappingGenerator"]["params"]
    else:
        params = {**config, "tupleSize": config["addressSize"], "monoMapping": bool(config.get("indexes"))}
    kept = {name: params[name] for name in ("completeAddressing", "monoMapping", "tupleSize") if name in params}
    return kept | {name: params[name] for name in ("indexes", "mapping") if params.get(name)}
