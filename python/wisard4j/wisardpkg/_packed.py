"""Many rows, and the packed form in which bits are kept and cross to Java."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import as_bytes, lend
from wisard4j._jvm import java
from wisard4j.wisardpkg._row import bits_of
from wisard4j.wisardpkg._support import WisardError

#: Rows are checked and packed in blocks that stay in the second-level cache.
_VALUES_PER_BLOCK = 1 << 17
_packing = threading.Lock()

Bytes = NDArray[np.uint8]


class PackedRows:
    """Rows of bits of one width, laid out as in Java's PackedRows."""

    def __init__(self, count: int = 0, width: int = 0) -> None:
        self.count = count
        self.width = width
        #: It may have spare rows at its end.
        self._array: Bytes = np.zeros((count, max(1, -(-width // 64)) * 8), np.uint8)
        #: The last rows, at a byte a bit, until there are enough to be worth a call of NumPy.
        self._loose = bytearray()

    @classmethod
    def of(cls, rows: Any) -> PackedRows:
        """From an array of two dimensions, or a sequence of rows in any form."""
        packed = cls()
        for first, block in blocks(rows, 2, bits_of):
            if first == 0:
                packed = cls(len(rows), block.shape[1])
            packed._put(first, block)
        return packed

    @classmethod
    def of_matrix(cls, bits: Any) -> PackedRows:
        """From a BitMatrix."""
        packed = cls(int(bits.rows()), int(bits.width()))
        packed.to_java().fill(bits)
        return packed

    def copy(self) -> PackedRows:
        other = PackedRows(self.count, self.width)
        other._array[:] = self.array()
        return other

    def append(self, bits: bytes | bytearray) -> None:
        """The caller has checked the row."""
        self._loose += bits
        self.count += 1
        if len(self._loose) > _VALUES_PER_BLOCK:
            self._pack()

    def check(self, bits: bytes | bytearray) -> None:
        """Refuses a row of another width. The first row sets it."""
        if self.count == 0:
            PackedRows.__init__(self, 0, len(bits))
        elif len(bits) != self.width:
            raise WisardError(f"the row has {len(bits)} bits, but the data set's rows have {self.width}")

    def get(self, index: int) -> bytearray:
        return bytearray(np.unpackbits(self.array()[index], count=self.width).data)

    def set(self, index: int, bits: bytes | bytearray) -> None:
        row = self.array()[index]
        self.check(bits)
        row[: -(-self.width // 8)] = np.packbits(np.frombuffer(bits, np.uint8))

    def array(self) -> Bytes:
        """The bytes of all rows, not a copy."""
        if self._loose or len(self._array) < self.count:
            self._pack()
        return self._array[: self.count]

    def to_java(self) -> Any:
        """A Java PackedRows over the same memory."""
        return java("org.wisard4j.io.PackedRows")(lend(self.array()), self.width)

    def _pack(self) -> None:
        # Reading packs too, and any number of threads may read.
        with _packing:
            if len(self._array) < self.count:
                spare = np.zeros((max(self.count, len(self._array)), self._array.shape[1]), np.uint8)
                self._array = np.concatenate([self._array, spare])
            if self._loose:
                block = np.frombuffer(self._loose, np.uint8).reshape(-1, self.width)
                self._put(self.count - len(block), block)
                self._loose = bytearray()

    def _put(self, first: int, block: Bytes) -> None:
        # NumPy packs one long line far faster than many short ones.
        padded = np.zeros((len(block), 8 * self._array.shape[1]), np.uint8)
        padded[:, : self.width] = block
        self._array[first : first + len(block)] = np.packbits(padded).reshape(len(block), -1)


def blocks(rows: Any, base: int, read: Callable[[Any], bytes | bytearray]) -> Iterator[tuple[int, Bytes]]:
    """Rows of digits as arrays, each with the index of its first. `read` gives the bytes of a row in any form."""
    if len(rows) == 0:
        return
    is_matrix = getattr(rows, "ndim", 0) == 2 and rows.dtype.kind in "buif"
    width = rows.shape[1] if is_matrix else len(_read(read, rows[0], 0))
    step = max(1, _VALUES_PER_BLOCK // max(64, width))
    for first in range(0, len(rows), step):
        values = rows[first : first + step]
        if not is_matrix:
            values = _joined(values, first, width, read)
        block = as_bytes(values)
        if block is None or block.max(initial=0) >= base:
            row, position = np.argwhere(~np.isin(values, np.arange(base)))[0]
            fault = f"{values[row, position]} is no " + ("bit" if base == 2 else f"digit in base {base}")
            raise WisardError(f"row {first + row + 1}, position {position + 1}: {fault}")
        yield first, block


def _joined(rows: Any, first: int, width: int, read: Callable[[Any], bytes | bytearray]) -> Bytes:
    each: list[bytes | bytearray] | None
    try:
        each = list(map(bytearray, rows)) if set(map(type, rows)) == {list} else None
    except (TypeError, ValueError):
        each = None
    each = each or [_read(read, row, index) for index, row in enumerate(rows, first)]
    if set(map(len, each)) != {width}:
        index = next(index for index, row in enumerate(each) if len(row) != width)
        raise WisardError(f"row {first + index + 1} has {len(each[index])} positions, but row 1 has {width}")
    return np.frombuffer(b"".join(each), np.uint8).reshape(len(each), width)


def _read(read: Callable[[Any], bytes | bytearray], row: Any, index: int) -> bytes | bytearray:
    try:
        return read(row)
    except WisardError as error:
        raise WisardError(f"row {index + 1}: {error}") from None
