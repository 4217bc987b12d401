"""Rows of bits, alone and in data sets, and their way into Java."""

from __future__ import annotations

import base64
import builtins
import numbers
import operator
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import bit_matrix, from_strings, strings, to_java, to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._support import WisardError, errors

dataset_sufix = ".wpkds"


class BinInput:
    """One row of bits, made from its length, from zeros and ones, or from the text that ``data`` gives."""

    __slots__ = ("_bits",)

    def __init__(self, source: Any) -> None:
        self._bits = bytearray(source if isinstance(source, numbers.Integral) else _bits(source))

    def __len__(self) -> int:
        return len(self._bits)

    def __getitem__(self, index: int) -> int:
        return self._bits[operator.index(index)]

    def __setitem__(self, index: int, value: int) -> None:
        self._bits[operator.index(index)] = _bits([value])[0]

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
        self._bits += _bits(more)


class DataSet:
    """Rows of one width. Each may have a label (a string) or a target (a number)."""

    def __init__(self, rows: Any = (), labels: Any = ()) -> None:
        self._rows: list[bytes] = []
        self._labels: dict[int, str] = {}
        self._targets: dict[int, float] = {}
        if isinstance(rows, str | os.PathLike):
            rows, labels = _load(os.fspath(rows))
        self._rows = [_bits(row) for row in (np.asarray(rows) if hasattr(rows, "__array__") else rows)]
        _check_widths(self._rows)
        if not isinstance(labels, Mapping) and len(labels) not in (0, len(self)):
            raise WisardError(f"there are {len(self)} rows, but {len(labels)} labels")
        for index, label in labels.items() if isinstance(labels, Mapping) else enumerate(labels):
            if not 0 <= operator.index(index) < len(self):
                raise WisardError(f"there is a label for index {index}, but there are {len(self)} rows")
            self._label(int(index), label)

    def add(self, row: Any, label: str | float | None = None) -> None:
        bits = self._fitting(row)
        if label is not None:
            self._label(len(self), label)
        self._rows.append(bits)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> BinInput:
        return BinInput(self._rows[operator.index(index)])

    def __setitem__(self, index: int, row: Any) -> None:
        self._rows[operator.index(index)] = self._fitting(row)

    size = __len__
    get = __getitem__
    set = __setitem__

    def getLabel(self, index: int) -> str:
        if index not in self._labels:
            raise IndexError(f"there is no label at index {index}")
        return self._labels[index]

    def getLabels(self) -> dict[int, str]:
        return dict(self._labels)

    def getY(self, index: int) -> float:
        if index not in self._targets:
            raise IndexError(f"there is no target at index {index}")
        return self._targets[index]

    def getYs(self) -> dict[int, float]:
        return dict(self._targets)

    @errors()
    def save(self, prefix: str | os.PathLike[str]) -> None:
        """Writes ``prefix + ".wpkds"``, in place of any such file."""
        column = None
        if self._labels:
            column = java("org.wisard4j.table.TextColumn").of(strings(labels_of(self)))
        elif self._targets:
            column = java("org.wisard4j.table.NumberColumn")(to_java(targets_of(self)))
        java("org.wisard4j.python.DataSetFile").write(os.path.abspath(prefix) + dataset_sufix, matrix(self), column)

    def _fitting(self, row: Any) -> bytes:
        bits = _bits(row)
        if self._rows and len(bits) != len(self._rows[0]):
            raise WisardError(f"the row has {len(bits)} bits, but the data set's rows have {len(self._rows[0])}")
        return bits

    def _label(self, index: int, label: Any) -> None:
        if not isinstance(label, str | numbers.Real | np.bool_):
            raise TypeError(f"a label must be a string or a number, not {type(label).__name__}")
        if self._targets if isinstance(label, str) else self._labels:
            raise WisardError("a data set holds labels or numeric targets, not both")
        if isinstance(label, str):
            self._labels[index] = str(label)
        else:
            self._targets[index] = float(label)


def is_one_row(rows: Any) -> bool:
    if isinstance(rows, DataSet | BinInput):
        return isinstance(rows, BinInput)
    if hasattr(rows, "ndim"):
        return bool(rows.ndim == 1 and rows.dtype != object)
    return len(rows) > 0 and isinstance(rows[0], numbers.Number | np.bool_)


def matrix(rows: Any, base: int = 2) -> Any:
    """A BitMatrix of a DataSet, of an array or list of rows, or of one row."""
    if is_one_row(rows):
        rows = [rows]
    if len(rows) == 0:
        return java("org.wisard4j.bits.BitMatrix").of()
    if getattr(rows, "ndim", 0) == 2:
        return bit_matrix(rows, base)
    each = rows._rows if isinstance(rows, DataSet) else [digits(row) for row in rows]
    _check_widths(each)
    return bit_matrix(np.frombuffer(bytearray().join(each), np.uint8).reshape(len(each), -1), base)


def labels_of(rows: Any, labels: Any = None) -> list[str]:
    """Each row's label, empty where it has none: from a list, from a dict by index, or else from the DataSet."""
    if labels is None:
        if not isinstance(rows, DataSet):
            raise TypeError("give a DataSet, or the rows and their labels")
        if rows._targets:
            raise WisardError("the data set holds numeric targets; to use them as classes, give them as strings")
        labels = rows._labels
    if isinstance(labels, Mapping):
        if any(index not in range(len(rows)) for index in labels):
            raise WisardError(f"the labels' keys must be row indexes, from 0 to {len(rows) - 1}")
        labels = [labels.get(index, "") for index in range(len(rows))]
    listed = [labels] if isinstance(labels, str) else list(labels)
    if not all(isinstance(label, str) for label in listed):
        raise TypeError("labels must be strings")
    return listed


def targets_of(rows: DataSet) -> NDArray[np.float64]:
    """Each row's target, NaN where it has none."""
    targets = np.full(len(rows), np.nan)
    targets[list(rows._targets)] = list(rows._targets.values())
    return targets


def digits(row: Any) -> bytes:
    """One row, with a byte for each digit."""
    if isinstance(row, BinInput | bytes):
        return bytes(row._bits) if isinstance(row, BinInput) else row
    if isinstance(row, list | tuple):
        try:
            # Several times faster than NumPy on a list of small whole numbers.
            return bytes(row)
        except (TypeError, ValueError):
            pass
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


def _bits(row: Any) -> bytes:
    bits = _unpack(row) if isinstance(row, str) else digits(row)
    others = bits.translate(None, b"\0\1")
    if others:
        raise WisardError(f"position {bits.index(others[0]) + 1} of a row holds {others[0]}, which is no bit")
    return bits


def _unpack(text: str) -> bytes:
    try:
        packed = base64.b64decode(text, validate=True)
    except ValueError:
        packed = b""
    if not packed or packed[0] > 7:
        raise WisardError("the text is not what BinInput.data() gives")
    return np.unpackbits(np.frombuffer(packed, np.uint8)[1:], count=8 * len(packed) - 8 - packed[0]).tobytes()


def _check_widths(rows: Sequence[bytes]) -> None:
    if len(set(map(len, rows))) > 1:
        index = next(index for index, row in enumerate(rows) if len(row) != len(rows[0]))
        raise WisardError(f"row {index + 1} has {len(rows[index])} positions, but row 1 has {len(rows[0])}")


@errors()
def _load(path: str) -> tuple[NDArray[np.uint8], Mapping[int, str | float]]:
    file = java("org.wisard4j.python.DataSetFile").read(os.path.abspath(path))
    labels: dict[int, str | float] = {index: label for index, label in enumerate(from_strings(file.labels())) if label}
    if len(file.targets()):
        labels = {index: y for index, y in enumerate(to_numpy(file.targets()).tolist()) if not np.isnan(y)}
    return to_numpy(file.bits()).view(np.uint8).reshape(-1, file.width()), labels
