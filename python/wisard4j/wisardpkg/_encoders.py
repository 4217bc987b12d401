"""Encoders: numbers in, bits out."""

from __future__ import annotations

import operator
import struct
import threading
from collections.abc import Callable, Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import as_doubles, lend, to_java
from wisard4j._columns import number_columns
from wisard4j._jvm import java, start
from wisard4j.wisardpkg._data import DataSet
from wisard4j.wisardpkg._packed import PackedRows
from wisard4j.wisardpkg._row import wrapped
from wisard4j.wisardpkg._support import THREADS, WisardError, errors, seed_or_next, settings, translated
from wisard4j.wisardpkg._tray import tray_for

_VALUES_PER_SLICE = 1 << 21


class _RowEncoder:
    """A Java encoder for rows of one length, with the memory that a single row passes through."""

    def __init__(self, encoder: Any, columns: int) -> None:
        self.java = encoder
        self.columns = columns
        self.lock = threading.Lock()
        self.bytes, self.bits = bytearray(8 * columns), bytearray(int(encoder.width()))
        self.doubles = np.frombuffer(self.bytes, np.float64)
        self.pack_into = struct.Struct(f"{columns}d").pack_into
        one = java("org.wisard4j.python.RowEncoder")(encoder, lend(self.doubles), lend(np.frombuffer(self.bits, "B")))
        self.encode_doubles, self.encode_bytes = one.encodeDoubles, one.encodeBytes


class BinBase:
    _rows: _RowEncoder | None = None

    def transform(self, values: Any) -> Any:
        """The BinInput of one row of numbers, or the DataSet of an array or list of rows."""
        rows = self._rows
        # Scripts call this for every row, so a list like the last one takes as few steps as it can.
        if type(values) is not list or rows is None or len(values) != rows.columns:
            return self._transform(values)
        start()
        try:
            with rows.lock:
                if type(values[0]) is int and _put_bytes(values, rows.bytes):
                    rows.encode_bytes()
                else:
                    rows.pack_into(rows.bytes, 0, *values)
                    rows.encode_doubles()
                return wrapped(rows.bits.copy())
        except struct.error:
            return self._transform(values)
        except jpype.JException as error:
            raise translated(error) from None

    @errors
    def _transform(self, values: Any) -> Any:
        numbers = values if type(values) is np.ndarray and values.dtype.kind in "buif" else _numbers(values)
        if numbers.ndim not in (1, 2):
            raise TypeError("transform takes one flat list of numbers, or an array or list of such rows")
        rows, count = self._rows, numbers.shape[-1]
        if count == 0:
            raise WisardError("a row needs at least one number")
        if rows is None or count != rows.columns:
            rows = self._rows = _RowEncoder(self._encoder(count), count)
        if numbers.ndim == 2:
            return _encode_all(rows.java, len(numbers), count, lambda part: number_columns(numbers[part], THREADS))
        with rows.lock:
            rows.doubles[:] = numbers
            rows.encode_doubles()
            return wrapped(rows.bits.copy())

    def _encoder(self, columns: int) -> Any:
        """The Java encoder for rows of this many values."""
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
        return java("org.wisard4j.encode.MeanThreshold").of(columns)


class SimpleThermometer(BinBase):
    """Bit i of each value is set when it is above ``minimum + i * (maximum - minimum) / thermometerSize``."""

    @errors
    def __init__(self, thermometerSize: int = 2, minimum: float = 0.0, maximum: float = 1.0) -> None:
        self._scale = (operator.index(thermometerSize), float(minimum), float(maximum))
        self._size = int(self._encoder(1).width())

    def getSize(self) -> int:
        return self._size

    def _encoder(self, columns: int) -> Any:
        return java("org.wisard4j.encode.Thermometer").of(columns, *self._scale)


class DynamicThermometer(BinBase):
    """A thermometer with its own size, minimum (by default 0) and maximum (1) for each value of a row."""

    @errors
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

    @errors
    def __init__(self, dimension: int, numberOfKernels: int, **keywords: Any) -> None:
        defaults = {"bitsByKernel": 3, "activationDegree": 0.07, "useDirection": False, "seed": None}
        config = settings(self, keywords, defaults)
        motions = java("org.wisard4j.encode.CanvasOptions$Motion")
        options = java("org.wisard4j.encode.KernelCanvas").withKernels(numberOfKernels)
        options = options.bitsPerKernel(config["bitsByKernel"]).activation(float(config["activationDegree"]))
        options = options.motion(motions.DIRECTION if config["useDirection"] else motions.NONE)
        self._canvas = options.seed(seed_or_next(config["seed"])).build(dimension)
        self._width = int(self._canvas.width())

    @errors
    def transform(self, points: Any) -> Any:
        """The list of bits of one sequence, or the DataSet of an array or list of sequences."""
        points = points if isinstance(points, list | tuple) else np.asarray(points)
        if len(points) and np.ndim(points[0]) == 2:
            return self._transform_all([_sequence(each) for each in points])
        sequence = _sequence(points)
        tray = tray_for(max(sequence.nbytes, self._width))
        tray.doubles[: sequence.size] = sequence.reshape(-1)
        return list(tray.bytes[: tray.java.paint(self._canvas, *sequence.shape)])

    def _transform_all(self, sequences: list[NDArray[np.float64]]) -> DataSet:
        lengths = np.array(list(map(len, sequences)), np.int32)
        channels = sequences[0].shape[1]
        for index, sequence in enumerate(sequences):
            if sequence.shape[1] != channels:
                raise WisardError(f"sequence {index + 1} has {sequence.shape[1]} dimensions, but the first {channels}")

        def column(part: slice) -> Any:
            points = lend(np.ascontiguousarray(np.concatenate(sequences[part])))
            return java("org.wisard4j.python.Matrices").sequences(points, to_java(lengths[part]), channels)

        return _encode_all(self._canvas, len(sequences), int(lengths.mean()) * channels, column)


def _encode_all(encoder: Any, rows: int, values_per_row: int, columns: Callable[[slice], Any]) -> DataSet:
    packed = PackedRows(rows, int(encoder.width()))
    step = max(1, _VALUES_PER_SLICE // 64 // max(1, values_per_row, packed.width // 64)) * 64
    for first in range(0, rows, step):
        part = slice(first, first + step)
        java("org.wisard4j.python.Matrices").encode(encoder, columns(part), first, lend(packed.array()[part]))
    return DataSet(packed)


def _put_bytes(values: list[Any], memory: bytearray) -> bool:
    """Pixels are read ten times faster as bytes than as doubles."""
    try:
        memory[: len(values)] = bytearray(values)
    except (TypeError, ValueError):
        return False
    return True


def _numbers(values: Any) -> NDArray[np.float64]:
    doubles = as_doubles(values)
    return np.asarray(values, np.float64) if doubles is None else doubles


def _sequence(points: Any) -> NDArray[np.float64]:
    sequence = _numbers(points)
    if sequence.ndim != 2 or sequence.size == 0:
        raise WisardError("transform takes a list of one or more points, each a list of numbers")
    return sequence
