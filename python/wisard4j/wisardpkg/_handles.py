"""Editors for the RAM data inside a model's JSON."""

from __future__ import annotations

import base64
import struct
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from wisard4j.wisardpkg._support import WisardError


class _Handle:
    _RECORD: ClassVar[struct.Struct]

    def __init__(self, data: str) -> None:
        self._rams = [self._decode(text) for text in data.split(".")] if data else []

    def data(self, ram: int | None = None) -> str:
        """The text of one RAM, or of all."""
        return ".".join(map(self._encode, self._rams if ram is None else [self._rams[ram]]))

    def _decode(self, text: str) -> dict[int, list[Any]]:
        try:
            return {address: cell for address, *cell in self._RECORD.iter_unpack(base64.b64decode(text, validate=True))}
        except (ValueError, struct.error):
            raise WisardError("the RAM data is damaged or truncated") from None

    def _encode(self, cells: Mapping[int, list[Any]]) -> str:
        return base64.b64encode(b"".join(self._RECORD.pack(address, *cells[address]) for address in cells)).decode()

    def _put(self, ram: int, cells: Mapping[int, Sequence[Any]], keep: bool) -> None:
        try:
            checked = self._decode(self._encode({address: list(cell) for address, cell in cells.items()}))
        except struct.error as error:
            raise WisardError(f"that is no address and cell of a RAM: {error}") from None
        if ram == len(self._rams):
            self._rams.append({})
        if not keep:
            self._rams[ram].clear()
        self._rams[ram].update(checked)


class RAMDataHandle(_Handle):
    """The ``data`` of a discriminator: a count at each address."""

    _RECORD = struct.Struct("<Qi")

    def get(self, ram: int, address: int | None = None) -> Any:
        """One count, or a RAM's counts by address."""
        if address is None:
            return {address: cell[0] for address, cell in self._rams[ram].items()}
        return self._rams[ram].get(address, [0])[0]

    def set(self, ram: int, address: int, count: int) -> None:
        self._put(ram, {address: [count]}, keep=True)

    def compare(self, other: RAMDataHandle) -> bool:
        return self._rams == other._rams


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
            return {address: list(cell) for address, cell in self._rams[ram].items()}
        return list(self._rams[ram].get(address, []))

    def set(self, ram: int, where: Any, cell: Sequence[float] | None = None) -> None:
        """``set(ram, address, cell)``, or ``set(ram, cells)`` for a whole RAM."""
        self._put(ram, where if cell is None else {where: cell}, keep=cell is not None)
