"""Moves arrays between NumPy and Java, each in one copy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import jpype
import numpy as np
from numpy.typing import ArrayLike, NDArray

from wisard4j._jvm import java, java_errors

_ELEMENTS = {
    np.dtype(np.int8): jpype.JByte,
    np.dtype(np.int32): jpype.JInt,
    np.dtype(np.int64): jpype.JLong,
    np.dtype(np.float64): jpype.JDouble,
}


@java_errors()
def to_java(array: NDArray[Any]) -> Any:
    """A flat byte[], int[], long[] or double[] of the elements in row order. Unsigned bytes keep their bits."""
    flat = np.ascontiguousarray(array).reshape(-1)
    if flat.dtype in (np.uint8, np.bool_):
        flat = flat.view(np.int8)
    result = jpype.JArray(_ELEMENTS[flat.dtype])(flat.size)
    if flat.size:
        # JPype would fill the array element by element.
        lend(flat).get(result)
    return result


def lend(array: NDArray[Any]) -> Any:
    """A Java buffer of the array's own type over its memory, which must be contiguous and not empty."""
    order = java("java.nio.ByteOrder").nativeOrder()
    buffer = jpype.nio.convertToDirectBuffer(array.reshape(-1) if array.flags.writeable else array.flatten())
    buffer.order(order)
    if array.dtype == np.float64:
        return buffer.asDoubleBuffer()
    if array.dtype == np.int64:
        return buffer.asLongBuffer()
    return buffer.asIntBuffer() if array.dtype == np.int32 else buffer


def as_array(values: Any) -> NDArray[Any]:
    """As ``np.asarray``, except that the numbers and NaN in a list with strings do not become strings too."""
    array = np.asarray(values)
    return np.asarray(values, object) if array.dtype.kind in "US" and not isinstance(values, np.ndarray) else array


def as_bytes(array: NDArray[Any]) -> NDArray[Any] | None:
    """The same numbers at one byte each, or None unless all are whole and from 0 to 255."""
    if array.dtype in (np.uint8, np.bool_):
        return array
    with np.errstate(invalid="ignore"):
        narrow = array.astype(np.uint8)
    return narrow if np.array_equal(narrow, array) else None


def to_numpy(array: Any) -> NDArray[Any]:
    """A copy of a Java array of primitives, which may have several dimensions if it is rectangular."""
    return np.array(memoryview(array))


def from_bytes(data: bytes) -> Any:
    """A byte[]. The way back is ``bytes(array)``."""
    return to_java(np.frombuffer(data, np.uint8))


@java_errors()
def bit_matrix(rows: ArrayLike, base: int = 2) -> Any:
    """A BitMatrix of rows of digits. A value that is no digit is refused by its place."""
    digits = np.asarray(rows)
    if digits.ndim != 2 or digits.dtype.kind not in "buif":
        raise ValueError("the rows must be lists of numbers, all of one length")
    narrow = as_bytes(digits)
    if narrow is None:
        row, position = np.argwhere(~np.isin(digits, np.arange(base)))[0]
        raise ValueError(f"row {row + 1}, position {position + 1}: {digits[row, position]} is no digit in base {base}")
    return java("org.wisard4j.bits.BitMatrix").ofFlat(to_java(narrow), digits.shape[1], base)


@java_errors()
def coded_strings(names: Sequence[str], codes: NDArray[Any]) -> Any:
    """The List<String> of ``names[code]`` for each code; the empty string for a code below 0."""
    coded = java("org.wisard4j.python.Coded")
    return coded(jpype.JArray(jpype.JString)(names), to_java(codes.astype(np.int32))).strings()


def strings(values: Iterable[str]) -> Any:
    """A List<String>. Each distinct value crosses once."""
    known: dict[str, int] = {}
    codes = np.array([known.setdefault(value, len(known)) for value in values], np.int32)
    return coded_strings(list(known), codes)


def codes_of(values: Any) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct values of a List<String>, and for each row the index of its own."""
    coded = java("org.wisard4j.python.Coded").of(values)
    return [str(name) for name in coded.names()], to_numpy(coded.codes())


def from_strings(values: Any) -> list[str]:
    """A List<String> as a Python list."""
    names, codes = codes_of(values)
    return [names[code] for code in codes.tolist()]
