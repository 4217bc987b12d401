"""Editors for the RAM data inside a model's JSON."""

from __future__ import annotations

import base64
import contextlib
import struct
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from wisard4j.wisardpkg._support import WisardError

Cells = dict[int, Sequence[Any]]


class _Handle:
    _RECORD: ClassVar[struct.Struct]

    def __init__(self, data: str) -> None:
        #: A RAM keeps its records until its cells are asked for.
        self._rams: list[bytes | Cells] = [self._decode(text) for text in data.split(".")] if data else []

    def data(self, ram: int | None = None) -> str:
        """The text of one RAM, or of all."""
        rams = self._rams if ram is None else [self._rams[ram]]
        return ".".join(base64.b64encode(self._records(each)).decode() for each in rams)

    def _decode(self, text: str) -> bytes:
        with contextlib.suppress(ValueError):
            records = base64.b64decode(text, validate=True)
            if len(records) % self._RECORD.size == 0:
                return records
        raise WisardError("the RAM data is damaged or truncated")

    def _records(self, ram: bytes | Mapping[int, Sequence[Any]]) -> bytes:
        return ram if isinstance(ram, bytes) else b"".join(self._RECORD.pack(at, *cell) for at, cell in ram.items())

    def _unpack(self, records: bytes) -> Cells:
        return {record[0]: record[1:] for record in self._RECORD.iter_unpack(records)}

    def _cells(self, ram: int) -> Cells:
        cells = self._rams[ram]
        if isinstance(cells, bytes):
            cells = self._rams[ram] = self._unpack(cells)
        return cells

    def _put(self, ram: int, cells: Mapping[int, Sequence[Any]], keep: bool) -> None:
        try:
            checked = self._unpack(self._records(cells))
        except struct.error as error:
            raise WisardError(f"that is no address and cell of a RAM: {error}") from None
        if ram == len(self._rams):
            self._rams.append({})
        if not keep:
            self._rams[ram] = {}
        self._cells(ram).update(checked)


class RAMDataHandle(_Handle):
    """The ``data`` of a discriminator: a count at each address."""

    _RECORD = struct.Struct("<Qi")

    def get(self, ram: int, address: int | None = None) -> Any:
        """One count, or a RAM's counts by address."""
        if address is None:
            return {address: cell[0] for address, cell in self._cells(ram).items()}
        return self._cells(ram).get(address, [0])[0]

    def set(self, ram: int, address: int, count: int) -> None:
        self._put(ram, {address: [count]}, keep=True)

    def compare(self, other: RAMDataHandle) -> bool:
        rams = range(len(self._rams))
        return self._rams == other._rams or (
            len(rams) == len(other._rams) and all(self._cells(ram) == other._cells(ram) for ram in rams)
        )


class RegressionRAMDataHandle(_Handle):
    """The ``memory`` of regression RAMs: at each address a count, a sum and an unused number."""

    _RECORD = struct.Struct("<Qddd")

    def __init__(self, data: Any = "") -> None:
        super().__init__(data if isinstance(data, str) else "")
        if not isinstance(data, str):
            for ram, cells in enumerate([data] if isinstance(data, Mapping) else data):
                self.set(ram, cells)

    def get(self, ram: int, address: int | None = None) -> Any:
        """One cell, or a RAM's cells by address."""
        if address is None:
            return {address: list(cell) for address, cell in self._cells(ram).items()}
        return list(self._cells(ram).get(address, []))

    def set(self, ram: int, where: Any, cell: Sequence[float] | None = None) -> None:
        """``set(ram, address, cell)``, or ``set(ram, cells)`` for a whole RAM."""
        self._put(ram, where if cell is None else {where: cell}, keep=cell is not None)
