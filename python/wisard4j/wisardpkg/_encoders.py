"""Encoders: numbers in, bits out."""

from __future__ import annotations

import contextlib
import operator
import struct
from collections.abc import Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import ArrayLike, NDArray

from wisard4j._arrays import to_java
from wisard4j._jvm import java
from wisard4j.wisardpkg._data import BinInput
from wisard4j.wisardpkg._support import WisardError, errors, seed_or_next, settings


class BinBase:
    _rows: Any = None
    _columns = 0

    @errors()
    def transform(self, values: ArrayLike) -> BinInput:
        """The bits of one row of numbers."""
        row = _numbers(values)
        if self._rows is None or len(row) != self._columns:
            self._rows, self._columns = self._encoder(len(row)), len(row)
        # For one row, JPype's own conversion is quicker than to_java.
        return BinInput(bytes(self._rows.transform(jpype.JArray(jpype.JDouble)(row))))

    def _encoder(self, columns: int) -> Any:
        """The Java object that transforms rows of this many values."""
        raise NotImplementedError


class Thresholding(BinBase):
    """A bit for each value, set when it is at least the threshold."""

    def __init__(self, threshold: float) -> None:
        self._threshold = float(threshold)

    def _encoder(self, columns: int) -> Any:
        return java("org.wisard4j.encode.Thermometer").threshold(columns, self._threshold)


class MeanThresholding(BinBase):
    """A bit for each value, set when it is at least the row's mean."""

    def _encoder(self, columns: int) -> Any:
        return java("org.wisard4j.python.RowEncoder")(java("org.wisard4j.encode.MeanThreshold").of(columns))


class SimpleThermometer(BinBase):
    """Bit i of each value is set when it is above ``minimum + i * (maximum - minimum) / thermometerSize``."""

    @errors()
    def __init__(self, thermometerSize: int = 2, minimum: float = 0.0, maximum: float = 1.0) -> None:
        self._scale = (operator.index(thermometerSize), float(minimum), float(maximum))
        self._size = int(self._encoder(1).width())

    def getSize(self) -> int:
        return self._size

    def _encoder(self, columns: int) -> Any:
        return java("org.wisard4j.encode.Thermometer").of(columns, *self._scale)


class DynamicThermometer(BinBase):
    """A thermometer with its own size, minimum (by default 0) and maximum (1) for each value of a row."""

    @errors()
    def __init__(
        self, thermometerSizes: Sequence[int], minimum: Sequence[float] = (), maximum: Sequence[float] = ()
    ) -> None:
        sizes = np.array([operator.index(size) for size in thermometerSizes], np.int32)
        lowest = np.asarray(minimum, np.float64) if len(minimum) else np.zeros(len(sizes))
        highest = np.asarray(maximum, np.float64) if len(maximum) else np.ones(len(sizes))
        self._fixed = java("org.wisard4j.encode.Thermometer").of(to_java(sizes), to_java(lowest), to_java(highest))

    def getSize(self) -> int:
        return int(self._fixed.width())

    def _encoder(self, columns: int) -> Any:
        return self._fixed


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


def _numbers(values: ArrayLike) -> NDArray[np.float64]:
    if isinstance(values, list):
        # Three times faster than NumPy on a list.
        with contextlib.suppress(struct.error):
            return np.frombuffer(struct.pack(f"{len(values)}d", *values))
    row = np.ascontiguousarray(values, np.float64)
    if row.ndim != 1:
        raise TypeError("transform takes one flat list of numbers")
    return row
