"""One row of bits or digits, at a byte for each."""

from __future__ import annotations

import base64
import builtins
import numbers
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from wisard4j.wisardpkg._support import WisardError


class BinInput:
    """One row of bits, made from its length, from zeros and ones, or from the text that ``data`` gives."""

    __slots__ = ("_bits",)

    def __init__(self, source: Any) -> None:
        is_length = type(source) is not list and isinstance(source, numbers.Integral)
        self._bits = bytearray(source if is_length else bits_of(source))

    def __len__(self) -> int:
        return len(self._bits)

    def __getitem__(self, index: int) -> int:
        return self._bits[operator.index(index)]

    def __setitem__(self, index: int, value: int) -> None:
        self._bits[operator.index(index)] = value if type(value) is int and 0 <= value <= 1 else bits_of([value])[0]

    def __iter__(self) -> Iterator[int]:
        return iter(self._bits)

    def __repr__(self) -> str:
        return f"BinInput({self.list()})"

    size = __len__
    get = __getitem__
    set = __setitem__

    def list(self) -> builtins.list[int]:
        return list(self._bits)

    def data(self) -> str:
        """Base64 of the number of unused bits at the end, then the bits."""
        packed = np.packbits(np.array(self._bits, np.uint8))
        return base64.b64encode(bytes([-len(self) % 8]) + packed.tobytes()).decode()

    def extend(self, more: Any) -> None:
        self._bits += bytes(self._bits) if more is self else bits_of(more)


def wrapped(bits: bytearray) -> BinInput:
    """A BinInput of these very bytes, which are known to be bits."""
    row = object.__new__(BinInput)
    row._bits = bits
    return row


def digits(row: Any) -> bytes | bytearray:
    """The bytes of a row in any form. They may be the row's own."""
    if type(row) is BinInput:
        return row._bits
    if isinstance(row, list | tuple | BinInput):
        try:
            # Far faster than NumPy or bytes() on a list of small whole numbers.
            return bytearray(row)
        except (TypeError, ValueError):
            pass
    if isinstance(row, bytes):
        return row
    values = np.asarray(row)
    if values.ndim != 1 or values.dtype.kind not in "buif":
        raise TypeError("a row must be a BinInput or a flat list of numbers")
    if values.dtype.itemsize == 1 and values.dtype.kind != "i":
        return values.tobytes()
    with np.errstate(invalid="ignore"):
        narrow = values.astype(np.uint8)
    if (narrow != values).any():
        position = np.argmax(narrow != values)
        raise WisardError(f"position {position + 1} of a row holds {values[position]}, which is no digit")
    return narrow.tobytes()


def bits_of(row: Any) -> bytes | bytearray:
    """The same for a row that must hold bits, which may also be the text of ``BinInput.data``."""
    if type(row) is BinInput:
        return row._bits
    bits = _from_text(row) if isinstance(row, str) else digits(row)
    others = bits.translate(None, b"\0\1")
    if others:
        raise WisardError(f"position {bits.index(others[0]) + 1} of a row holds {others[0]}, which is no bit")
    return bits


def _from_text(text: str) -> bytes:
    try:
        packed = base64.b64decode(text, validate=True)
    except ValueError:
        packed = b""
    if not packed or packed[0] > 7:
        raise WisardError("the text is not what BinInput.data() gives")
    return np.unpackbits(np.frombuffer(packed, np.uint8)[1:], count=8 * len(packed) - 8 - packed[0]).tobytes()
