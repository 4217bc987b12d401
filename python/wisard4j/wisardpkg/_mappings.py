"""Mappings, for the keyword ``mappingGenerator``."""

from __future__ import annotations

import copy
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wisard4j._arrays import to_java, to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._support import WisardError, errors, seed_or_next


def tuples_of(mapping: Any) -> list[list[int]]:
    """A Java Mapping as lists."""
    return [to_numpy(mapping.tuple(ram)).tolist() for ram in range(mapping.rams())]


class MappingGenerator:
    """Each class's tuples: the ones that were set, or else drawn on first use."""

    def __init__(self, monoMapping: bool, completeAddressing: bool, seed: int | None) -> None:
        self._seed = seed_or_next(seed)
        self._params: dict[str, Any] = {
            "completeAddressing": bool(completeAddressing),
            "indexes": [],
            "mapping": {},
            "monoMapping": bool(monoMapping),
            "tupleSize": 0,
        }

    @errors
    def getMapping(self, label: str) -> list[list[int]]:
        known, indexes = self._params["mapping"], self._params["indexes"]
        if label not in known and known and self._params["monoMapping"]:
            label = next(iter(known))
        if label not in known:
            if not indexes:
                raise WisardError("call setEntrySize or setIndexes first")
            wiring = java("org.wisard4j.mapping.Wiring").random().positions(to_java(np.array(indexes, np.int32)))
            wiring = wiring.tupleSize(self._params["tupleSize"]).completeAddressing(self._params["completeAddressing"])
            drawn = wiring.draw(max(indexes) + 1, java("org.wisard4j.internal.util.Hashes").combine(self._seed, label))
            known[label] = tuples_of(drawn)
        return [list(positions) for positions in known[label]]

    def getMappings(self) -> dict[str, list[list[int]]]:
        return copy.deepcopy(dict(self._params["mapping"]))

    def setMapping(self, label: str, tuples: Iterable[Iterable[int]]) -> None:
        self._params["mapping"][label] = [list(positions) for positions in tuples]

    def setMappings(self, mappings: Mapping[str, Iterable[Iterable[int]]]) -> None:
        self._params["mapping"] = {}
        for label, tuples in mappings.items():
            self.setMapping(label, tuples)

    def setIndexes(self, indexes: Iterable[int]) -> None:
        self._params["indexes"] = list(indexes)

    def setEntrySize(self, entrySize: int) -> None:
        self.setIndexes(range(entrySize))

    def setTupleSize(self, tupleSize: int) -> None:
        self._params["tupleSize"] = tupleSize


class RandomMapping(MappingGenerator):
    """``RandomMapping([entrySize or indexes, tupleSize,] monoMapping=False, completeAddressing=True)``."""

    def __init__(self, *args: Any, **keywords: Any) -> None:
        if args and isinstance(args[0], bool | np.bool_):
            args = (None, 0, *args)
        self._set_up(*args, **keywords)

    def _set_up(
        self,
        entrySize: Any = None,
        tupleSize: int = 0,
        monoMapping: bool = False,
        completeAddressing: bool = True,
        *,
        indexes: Iterable[int] = (),
        seed: int | None = None,
    ) -> None:
        super().__init__(monoMapping, completeAddressing, seed)
        self.setTupleSize(tupleSize)
        if isinstance(entrySize, numbers.Integral):
            self.setEntrySize(int(entrySize))
        else:
            self.setIndexes(indexes if entrySize is None else entrySize)
