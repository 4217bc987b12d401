"""Data sets, and the way into Java for rows and labels in every form."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import coded_strings, codes_of, lend, numbered, to_java, to_numpy
from wisard4j._jvm import java
from wisard4j.wisardpkg._labels import NONE, Labels
from wisard4j.wisardpkg._packed import PackedRows, blocks
from wisard4j.wisardpkg._row import BinInput, bits_of, digits, wrapped
from wisard4j.wisardpkg._support import WisardError, errors
from wisard4j.wisardpkg._tray import holding

dataset_sufix = ".wpkds"


class DataSet:
    """Rows of one width. Each may have a label (a string) or a target (a number)."""

    def __init__(self, rows: Any = (), labels: Any = ()) -> None:
        if isinstance(rows, str | os.PathLike):
            self._rows, self._labels = _load(os.fspath(rows))
            return
        if isinstance(rows, DataSet | PackedRows):
            self._rows = rows._rows.copy() if isinstance(rows, DataSet) else rows
        else:
            self._rows = PackedRows.of(_sequence(rows))
        self._labels = Labels.of(labels, self._rows.count)

    def add(self, row: Any, label: str | float | None = None) -> None:
        bits, rows, labels = bits_of(row), self._rows, self._labels
        if len(bits) != rows.width:
            rows.check(bits)
        labels.values.append(NONE if label is None else labels.value_of(label))
        rows.append(bits)

    def __len__(self) -> int:
        return self._rows.count

    def __getitem__(self, index: int) -> BinInput:
        return wrapped(self._rows.get(operator.index(index)))

    def __setitem__(self, index: int, row: Any) -> None:
        self._rows.set(operator.index(index), bits_of(row))

    size = __len__
    get = __getitem__
    set = __setitem__

    def getLabel(self, index: int) -> str:
        return str(self._labels.get(index, target=False))

    def getLabels(self) -> dict[int, str]:
        return self._labels.by_index(target=False)

    def getY(self, index: int) -> float:
        return float(self._labels.get(index, target=True))

    def getYs(self) -> dict[int, float]:
        return self._labels.by_index(target=True)

    @errors
    def save(self, prefix: str | os.PathLike[str]) -> None:
        """Writes ``prefix + ".wpkds"``, in place of any such file."""
        column = None
        if self._labels.names:
            column = java("org.wisard4j.table.TextColumn").of(self._labels.strings())
        elif self._labels.has_targets:
            column = java("org.wisard4j.table.NumberColumn")(to_java(self._labels.targets()))
        path = os.path.abspath(prefix) + dataset_sufix
        java("org.wisard4j.python.DataSetFile").write(path, self._rows.to_java(), column)


def is_one_row(rows: Any) -> bool:
    if type(rows) is BinInput:
        return True
    if isinstance(rows, DataSet | BinInput):
        return isinstance(rows, BinInput)
    if hasattr(rows, "ndim"):
        return bool(rows.ndim == 1 and rows.dtype != object)
    return len(rows) > 0 and type(rows[0]) is not list and isinstance(rows[0], int | numbers.Number | np.bool_)


def only_row(rows: Any) -> bytes | bytearray | None:
    """The digits of one row, which in 1.6.3 comes in a list of its own. None for any other rows."""
    if is_one_row(rows):
        return digits(rows)
    return digits(rows[0]) if type(rows) is list and len(rows) == 1 and not isinstance(rows[0], str) else None


def matrix(rows: Any, base: int = 2) -> Any:
    """A BitMatrix of a DataSet, of an array or list of rows, or of one row."""
    row = only_row(rows)
    if row is not None:
        return holding(row).java.matrix(1, len(row), base)
    if len(rows) == 0:
        return java("org.wisard4j.bits.BitMatrix").of()
    if isinstance(rows, DataSet) or base == 2:
        return (rows._rows if isinstance(rows, DataSet) else PackedRows.of(_sequence(rows))).to_java().toMatrix()
    whole = np.concatenate([block for _, block in blocks(_sequence(rows), base, digits)])
    return java("org.wisard4j.bits.BitMatrix").ofFlat(lend(whole), whole.shape[1], base)


def labels_of(rows: Any, labels: Any = None) -> Any:
    """A Java list of each row's label, empty where it has none: from a list, a dict by index, or else the DataSet."""
    if labels is None:
        if not isinstance(rows, DataSet):
            raise TypeError("give a DataSet, or the rows and their labels")
        return rows._labels.strings()
    if isinstance(labels, Mapping):
        if any(index not in range(len(rows)) for index in labels):
            raise WisardError(f"the labels' keys must be row indexes, from 0 to {len(rows) - 1}")
        labels = [labels.get(index, "") for index in range(len(rows))]
    names, codes = numbered([labels] if isinstance(labels, str) else labels)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("labels must be strings")
    return coded_strings(names, codes)


def targets_of(rows: DataSet) -> NDArray[np.float64]:
    """Each row's target, NaN where it has none."""
    return rows._labels.targets()


def _sequence(rows: Any) -> Any:
    if hasattr(rows, "__array__"):
        return np.asarray(rows)
    return rows if isinstance(rows, list | tuple) else list(rows)


@errors
def _load(path: str) -> tuple[PackedRows, Labels]:
    file = java("org.wisard4j.python.DataSetFile").read(os.path.abspath(path))
    rows = PackedRows(int(file.rows().rows()), int(file.rows().width()))
    file.copyRowsTo(lend(rows.array()))
    if len(file.targets()):
        return rows, Labels.of(to_numpy(file.targets()), rows.count)
    return rows, Labels.coded(*codes_of(file.labels()))
