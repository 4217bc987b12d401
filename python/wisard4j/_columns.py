"""Makes the Java library's columns out of the values of NumPy, pandas and polars."""

from __future__ import annotations

import numbers
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _arrays
from wisard4j._jvm import java

_CELLS_THAT_SHOW_A_TYPE = 2000


class NestedCellError(TypeError):
    """A cell holds several values."""

    def __init__(self, kind: object) -> None:
        super().__init__(f"each cell of the argument must be a string or a number, not a {kind}")


def field(name: str, kind: str) -> Any:
    """A Field whose kind is the name of a ColumnType."""
    return java("org.wisard4j.table.Field")(name, java("org.wisard4j.table.ColumnType").valueOf(kind))


def number_column(values: NDArray[Any]) -> Any:
    return java("org.wisard4j.table.NumberColumn")(_arrays.to_java(values.astype(np.float64, copy=False)))


def text_column(strings: Any) -> Any:
    return java("org.wisard4j.table.TextColumn").of(strings)


def number_columns(matrix: NDArray[Any], threads: int) -> Any:
    """A List<Column> of a matrix of numbers. Bits and pixels cross as bytes, which Java encodes far faster."""
    worth_a_look = len(matrix) > 1 and _arrays.as_bytes(matrix[:1]) is not None
    narrow = _arrays.as_bytes(matrix) if worth_a_look else None
    if narrow is None:
        return double_columns(matrix, threads)
    return java("org.wisard4j.table.ByteRows")(_arrays.lend(np.ascontiguousarray(narrow)), matrix.shape[1]).columns()


def sparse_columns(csr: Any) -> Any:
    """The same of a CSR matrix that repeats no position."""
    starts, positions = (_arrays.to_java(each.astype(np.int32, copy=False)) for each in (csr.indptr, csr.indices))
    values = _arrays.to_java(csr.data.astype(np.float64, copy=False))
    return java("org.wisard4j.table.SparseRows")(csr.shape[1], starts, positions, values).columns()


def double_columns(matrix: NDArray[Any], threads: int) -> Any:
    """The same, with an array for each column."""
    matrices = java("org.wisard4j.python.Matrices")
    if matrix.strides[0] < matrix.strides[1]:
        return matrices.columnsOfColumns(_arrays.lend(np.ascontiguousarray(matrix.T, np.float64)), len(matrix))
    return matrices.columnsOfRows(_arrays.lend(np.ascontiguousarray(matrix, np.float64)), matrix.shape[1], threads)


class Values:
    """One column of a DataFrame, or of an array of objects: numbers with NaN, or strings with the empty one."""

    def __init__(self, column: Any) -> None:
        #: The name of a ColumnType, or None for strings, whose cells decide it.
        self.kind: str | None = None
        self._values: NDArray[Any]
        #: For strings and categories, whose values are indexes into these.
        self._categories: Any = None
        if not hasattr(column.dtype, "kind"):
            self._read_polars(column)
        elif column.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        elif isinstance(column, np.ndarray):
            self._read_array(column)
        else:
            self._read_series(column)

    def _read_array(self, values: NDArray[Any]) -> None:
        kind = values.dtype.kind
        if kind in "biuf":
            self.kind, self._values = "BOOLEAN" if kind == "b" else "NUMBER", values.astype(np.float64, copy=False)
        elif kind == "M":
            self.kind, self._values = "TIME", _seconds(values.astype("datetime64[us]") - np.datetime64(0, "us"))
        elif kind == "m":
            self.kind, self._values = "NUMBER", _seconds(values.astype("timedelta64[us]"))
        else:
            self._read_objects(values.astype(object), lambda: np.fromiter(map(is_missing, values), bool, len(values)))

    def _read_polars(self, series: Any) -> None:
        """Through NumPy, since the way through pandas needs pyarrow."""
        if series.dtype.is_nested():
            raise NestedCellError(series.dtype)
        zoned = getattr(series.dtype, "time_zone", None)
        self._read_array((series.dt.replace_time_zone(None) if zoned else series).to_numpy())
        if type(series.dtype).__name__ in ("Categorical", "Enum"):
            self.kind = "CATEGORY"

    def _read_series(self, series: Any) -> None:
        if series.dtype.name == "category" and series.dtype.categories.inferred_type == "boolean":
            series = series.astype("boolean")
        if series.dtype.name.startswith("period"):
            series = series.dt.start_time
        kind = series.dtype.kind
        if series.dtype.name == "category":
            self.kind, self._values, self._categories = "CATEGORY", series.array.codes, series.dtype.categories
        elif kind in "biuf":
            self.kind = "BOOLEAN" if kind == "b" else "NUMBER"
            self._values = series.to_numpy(np.float64, na_value=np.nan)
        elif kind == "M":
            # As for a file, the time on the local clock counts, whatever the zone.
            zoned = getattr(getattr(series.dtype, "pyarrow_dtype", series.dtype), "tz", None)
            local = series.dt.tz_localize(None) if zoned else series
            self._read_array(local.astype("datetime64[us]").to_numpy())
        elif kind == "m":
            self._read_array(series.to_numpy("timedelta64[us]"))
        else:
            self._read_objects(series.to_numpy(object), lambda: series.isna().to_numpy())

    def _read_objects(self, values: NDArray[Any], find_missing: Callable[[], NDArray[Any]]) -> None:
        cells = values.tolist()
        if set(map(type, cells)) == {str}:
            self._categories, self._values = _arrays.numbered(cells)
            return
        missing = find_missing()
        types = set(map(type, values[~missing]))
        if types and all(issubclass(each, numbers.Real | np.bool_) for each in types):
            self.kind = "BOOLEAN" if types <= {bool, np.bool_} else "NUMBER"
            self._values = np.where(missing, np.nan, values).astype(np.float64)
            return
        odd = [each for each in types if issubclass(each, list | tuple | dict | set | np.ndarray)]
        if odd:
            raise NestedCellError(odd[0].__name__)
        cells = np.where(missing, "", values).tolist()
        self._categories, self._values = _arrays.numbered(cells if types <= {str} else map(text_of, cells))

    def guess(self, name: str, alone: bool) -> str:
        """The kind of a column of strings: categories, free text, ids and so on, by the rules for a CSV file."""
        cells = self._strings(self._values[:: 1 + len(self._values) // _CELLS_THAT_SHOW_A_TYPE])
        return guess(name, cells, alone)

    def slice(self, start: int, stop: int) -> Any:
        values = self._values[start:stop]
        return number_column(values) if self._categories is None else text_column(self._strings(values))

    def _strings(self, codes: NDArray[Any]) -> Any:
        """Only the categories that are used need cross."""
        if len(self._categories) <= len(codes):
            return _arrays.coded_strings(list(map(str, self._categories)), codes)
        used, codes = np.unique(codes, return_inverse=True)
        return _arrays.coded_strings(
            [str(self._categories[code]) if code >= 0 else "" for code in used.tolist()], codes
        )


def guess(name: str, cells: Any, alone: bool) -> str:
    """The name of the ColumnType of a List<String>. A column that is `alone` never just names the rows."""
    kind = str(java("org.wisard4j.io.infer.TextTypes").guess(name, cells, alone).name())
    if kind == "ID":
        advice = "give it the dtype 'category' to learn from it"
        warnings.warn(f"column {name!r} names the rows, and is left out of the model; {advice}", stacklevel=3)
    return kind


def text_of(value: object) -> str:
    return value.decode() if isinstance(value, bytes) else str(value)


def is_missing(value: Any) -> bool:
    """Whether this is None, NaN, NaT or pandas' NA, which is the one that no comparison gives an answer for."""
    if value is None:
        return True
    differs = value != value
    return bool(differs) if isinstance(differs, bool | np.bool_) else differs is value


def _seconds(durations: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(durations / np.timedelta64(1, "s"))
