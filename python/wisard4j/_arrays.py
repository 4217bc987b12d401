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
        # JPype converts element by element when it fills an array, but lends a buffer over NumPy's memory as it is.
        buffer = jpype.nio.convertToDirectBuffer(flat if flat.flags.writeable else flat.copy())
        buffer.order(java("java.nio.ByteOrder").nativeOrder())
        _typed(buffer, flat.dtype).get(result)
    return result


def _typed(buffer: Any, dtype: np.dtype[Any]) -> Any:
    if dtype == np.float64:
        return buffer.asDoubleBuffer()
    if dtype == np.int64:
        return buffer.asLongBuffer()
    return buffer.asIntBuffer() if dtype == np.int32 else buffer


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
    if digits.dtype not in (np.uint8, np.bool_):
        with np.errstate(invalid="ignore"):
            narrow = digits.astype(np.uint8)
        if not np.array_equal(narrow, digits):
            row, position = np.argwhere(narrow != digits)[0]
            raise ValueError(
                f"row {row + 1}, position {position + 1}: {digits[row, position]} is no digit in base {base}"
            )
        digits = narrow
    return java("org.wisard4j.bits.BitMatrix").ofFlat(to_java(digits), digits.shape[1], base)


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
