"""Encoders: numbers in, bits out."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wisard4j._arrays import to_java
from wisard4j._jvm import java
from wisard4j.wisardpkg._data import BinInput
from wisard4j.wisardpkg._support import WisardError, errors, seed_or_next, settings


class BinBase:
    @errors()
    def transform(self, values: ArrayLike) -> BinInput:
        """The bits of one row of numbers."""
        row = np.asarray(values, np.float64)
        if row.ndim != 1:
            raise TypeError("transform takes one flat list of numbers")
        return BinInput(bytes(self._encode(java("org.wisard4j.python.Flat"), to_java(row))))

    def _encode(self, flat: Any, values: Any) -> Any:
        raise NotImplementedError


class Thresholding(BinBase):
    """A bit for each value, set when it is at least the threshold."""

    @errors()
    def __init__(self, threshold: float) -> None:
        self._encoder = java("org.wisard4j.encode.Thermometer").threshold(1, float(threshold))

    def _encode(self, flat: Any, values: Any) -> Any:
        return flat.encodeEach(self._encoder, values)


class MeanThresholding(BinBase):
    """A bit for each value, set when it is at least the row's mean."""

    def _encode(self, flat: Any, values: Any) -> Any:
        return flat.encodeRow(java("org.wisard4j.encode.MeanThreshold").of(len(values)), values)


class SimpleThermometer(BinBase):
    """Bit i of each value is set when it is above ``minimum + i * (maximum - minimum) / thermometerSize``."""

    @errors()
    def __init__(self, thermometerSize: int = 2, minimum: float = 0.0, maximum: float = 1.0) -> None:
        size = operator.index(thermometerSize)
        self._encoder = java("org.wisard4j.encode.Thermometer").of(1, size, float(minimum), float(maximum))

    def getSize(self) -> int:
        return int(self._encoder.width())

    def _encode(self, flat: Any, values: Any) -> Any:
        return flat.encodeEach(self._encoder, values)


class DynamicThermometer(BinBase):
    """A thermometer with its own size, minimum (by default 0) and maximum (1) for each value of a row."""

    @errors()
    def __init__(
        self, thermometerSizes: Sequence[int], minimum: Sequence[float] = (), maximum: Sequence[float] = ()
    ) -> None:
        sizes = np.array([operator.index(size) for size in thermometerSizes], np.int32)
        lowest = np.asarray(minimum, np.float64) if len(minimum) else np.zeros(len(sizes))
        highest = np.asarray(maximum, np.float64) if len(maximum) else np.ones(len(sizes))
        self._encoder = java("org.wisard4j.encode.Thermometer").of(to_java(sizes), to_java(lowest), to_java(highest))

    def getSize(self) -> int:
        return int(self._encoder.width())

    def _encode(self, flat: Any, values: Any) -> Any:
        return flat.encodeRow(self._encoder, values)


class KernelCanvas:
    """Turns a sequence of points, of any length, into ``numberOfKernels * bitsByKernel`` bits."""

    @errors()
    def __init__(self, dimension: int, numberOfKernels: int, **keywords: Any) -> None:
        defaults = {"bitsByKernel": 3, "activationDegree": 0.07, "useDirection": False, "seed": None}
        config = settings(self, keywords, defaults)
        motions = java("org.wisard4j.encode.CanvasOptions$Motion")
        options = java("org.wisard4j.encode.KernelCanvas").withKernels(numberOfKernels)
        options = options.bitsPerKernel(config["bitsByKernel"]).activation(float(config["activationDegree"]))
        options = options.motion(motions.DIRECTION if config["useDirection"] else motions.NONE)
        self._canvas = options.seed(seed_or_next(config["seed"])).build(dimension)

    @errors()
    def transform(self, points: ArrayLike) -> list[int]:
        sequence = np.asarray(points, np.float64)
        if sequence.ndim != 2 or sequence.size == 0:
            raise WisardError("transform takes a list of one or more points, each a list of numbers")
        steps = java("org.wisard4j.python.Flat").rows(to_java(sequence), sequence.shape[1])
        return list(bytes(self._canvas.transform(steps)))
