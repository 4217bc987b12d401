"""Moves arrays between NumPy and Java, each in one copy."""

from __future__ import annotations

import itertools
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from wisard4j._jvm import java, java_errors, start

_KINDS = {np.dtype(np.int32): "ints", np.dtype(np.float64): "doubles"}
_LARGEST_BYTE = 255
_MOST_BYTES = 2**31 - 1


@java_errors
def to_java(array: NDArray[Any]) -> Any:
    """A flat byte[], int[] or double[] of the elements in row order. Unsigned bytes keep their bits."""
    memory = java("org.wisard4j.python.BufferCopy")
    kind = "bytes" if array.dtype.itemsize == 1 else _KINDS[array.dtype]
    return getattr(memory, kind)(lend(np.ascontiguousarray(array)))


def lend(array: NDArray[Any]) -> Any:
    """A Java ByteBuffer over the memory of an array that lies in row order."""
    start()
    if array.nbytes > _MOST_BYTES:
        raise ValueError(f"{array.nbytes} bytes of rows are too many for one call; the limit is 2 GB, so split them")
    if array.size == 0:
        return java("java.nio.ByteBuffer").allocate(0)
    return jpype.nio.convertToDirectBuffer(array.reshape(-1) if array.flags.writeable else array.flatten())


def as_array(values: Any) -> NDArray[Any]:
    """As ``np.asarray``, except that the numbers and NaN in a list with strings do not become strings too."""
    array = np.asarray(values)
    return np.asarray(values, object) if array.dtype.kind in "US" and not isinstance(values, np.ndarray) else array


def as_doubles(rows: Any) -> NDArray[np.float64] | None:
    """Lists of numbers, all of one length, three times faster than NumPy reads them. None for anything else."""
    if type(rows) is not list or not rows or type(rows[0]) is not list or not rows[0]:
        return None
    if type(rows[0][0]) not in (int, float) or set(map(type, rows)) != {list}:
        return None
    try:
        doubles = bytearray().join(itertools.starmap(struct.Struct(f"{len(rows[0])}d").pack, rows))
    except (struct.error, TypeError, OverflowError):
        return None
    return np.frombuffer(doubles).reshape(len(rows), -1)


def as_bytes(array: NDArray[Any]) -> NDArray[Any] | None:
    """The same numbers at one byte each, or None unless all are whole and from 0 to 255."""
    if array.dtype in (np.uint8, np.bool_):
        return array
    if array.dtype.kind in "iu":
        return array.astype(np.uint8) if 0 <= np.bitwise_or.reduce(array, axis=None) <= _LARGEST_BYTE else None
    with np.errstate(invalid="ignore"):
        narrow = array.astype(np.uint8)
    return narrow if np.array_equal(narrow, array) else None


def to_numpy(array: Any) -> NDArray[Any]:
    """A copy of a Java array of primitives, which may have several dimensions if it is rectangular."""
    return np.array(memoryview(array))


def from_bytes(data: bytes) -> Any:
    """A byte[]. The way back is ``bytes(array)``."""
    return to_java(np.frombuffer(data, np.uint8))


def string_array(values: Sequence[str]) -> Any:
    return java("java.lang.String")[:](values)


@java_errors
def coded_strings(names: Sequence[str], codes: NDArray[Any]) -> Any:
    """The List<String> of ``names[code]`` for each code; the empty string for a code below 0."""
    coded = java("org.wisard4j.python.DictionaryEncoded")
    return coded(string_array(names), to_java(codes.astype(np.int32))).strings()


def numbered(values: Iterable[Any]) -> tuple[list[Any], NDArray[np.int32]]:
    """The distinct values in the order that they come, and for each value the index of its own."""
    known: dict[Any, int] = defaultdict(itertools.count().__next__)
    listed = values.tolist() if hasattr(values, "tolist") else values
    codes = np.fromiter(map(known.__getitem__, listed), np.int32)
    return list(known), codes


def strings(values: Iterable[str]) -> Any:
    """A List<String>. Each distinct value crosses once."""
    return coded_strings(*numbered(values))


def codes_of(values: Any) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct values of a List<String>, and for each row the index of its own."""
    coded = java("org.wisard4j.python.DictionaryEncoded").of(values)
    return [str(name) for name in coded.names()], to_numpy(coded.codes())


def from_strings(values: Any) -> list[str]:
    """A List<String> as a Python list."""
    names, codes = codes_of(values)
    return list(np.array(names, object)[codes].tolist())
