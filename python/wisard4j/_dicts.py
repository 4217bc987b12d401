"""Rows that come one at a time as dicts, as River's models take them."""

from __future__ import annotations

import datetime
import math
import numbers
import warnings
from array import array
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from wisard4j import _arrays, _columns, _rows
from wisard4j._jvm import java

Row = Mapping[Any, Any]

#: Joins texts on their way to Java and back.
SEPARATOR = "\0"

_ABSENT = object()
_EPOCH = datetime.datetime(1970, 1, 1)


class FirstRow(_rows.Rows):
    """The row that tells a new model its columns."""

    def __init__(self, x: Row) -> None:
        x = _mapping(x)
        if not x:
            raise ValueError("the first row is empty, but its keys are to be the model's columns")
        super().__init__(1, len(x), 8 * len(x))
        self.names = list(_by_name(x))
        self._row = x
        self._kinds = list(map(_kind, x.values()))

    def schema(self, *, learning: bool) -> Any:
        return java("org.wisard4j.python.SlicedSource").schemaOf(
            _arrays.string_array(self.names or []), _arrays.strings(self._kinds)
        )

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        columns = [
            _columns.text_column(_arrays.strings([_text(value)]))
            if kind == "CATEGORY"
            else _columns.number_column(np.array([_number(key, value)]))
            for kind, (key, value) in zip(self._kinds, self._row.items(), strict=True)
        ]
        return java("java.util.ArrayList")(columns)


class DictRows:
    """Finds a pipeline's columns in dicts. A key that a dict lacks is a missing value."""

    def __init__(self, pipeline: Any) -> None:
        #: A Java SingleRows.
        self.java = java("org.wisard4j.python.SingleRows")(pipeline)
        layout = pipeline.layout()
        if layout.inputs().hasImagesOrSeries():
            raise ValueError("this model reads images or series, which a dict cannot hold; give it arrays")
        columns = java("org.wisard4j.python.Answers").columnsOfX(layout)
        self._kinds = {
            str(field.name() if columns.named() else position): field.type()
            for position, field in enumerate(columns.fields())
        }
        inputs = {name: bool(kind.isNumeric()) for name, kind in self._kinds.items() if kind.name() != "ID"}
        self._number_names = [name for name, numeric in inputs.items() if numeric]
        self._text_names = [name for name, numeric in inputs.items() if not numeric]
        self._keys: tuple[Hashable, ...] | None = None
        self._number_keys: list[Hashable] = []
        self._text_keys: list[Hashable] = []

    def values(self, x: Row) -> tuple[bytes, str]:
        """A row as SingleRows takes it."""
        x = _mapping(x)
        if tuple(x) != self._keys:
            self._match(x)
        try:
            values = array("d", [x[key] for key in self._number_keys])
        except (KeyError, TypeError):
            values = array("d", [_number(key, x.get(key)) for key in self._number_keys])
        return values.tobytes(), SEPARATOR.join([_text(x.get(key)) for key in self._text_keys])

    def _match(self, x: Row) -> None:
        keys = _by_name(x)
        unknown = [key for name, key in keys.items() if name not in self._kinds]
        if unknown and len(unknown) == len(keys):
            raise ValueError(f"the row has none of the model's columns, such as {next(iter(self._kinds))!r}")
        if unknown:
            advice = "give every key in the first row, with None for a number or '' for a text that is not known yet"
            warnings.warn(f"the model has no column {unknown[0]!r}, and leaves it out; {advice}", stacklevel=5)
        self._number_keys = [keys.get(name, _ABSENT) for name in self._number_names]
        self._text_keys = [keys.get(name, _ABSENT) for name in self._text_names]
        self._keys = tuple(x)


def _mapping(x: Any) -> Row:
    """A row that iterates over its keys, which a pandas Series does not."""
    if isinstance(x, dict | Mapping):
        return x
    if getattr(x, "ndim", 1) != 1 or not hasattr(x, "items"):
        raise ValueError(f"one row must be a dict or a pandas Series, not a {type(x).__name__}")
    row = dict(x.items())
    if len(row) < len(x):
        raise ValueError("two keys of the row are spelt alike; rename one")
    return row


def _by_name(x: Row) -> dict[str, Hashable]:
    keys = {str(key): key for key in x}
    if len(keys) < len(x):
        raise ValueError("two keys of the row are spelt alike; rename one")
    return keys


def _kind(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "BOOLEAN"
    if isinstance(value, datetime.date | np.datetime64):
        return "TIME"
    return "NUMBER" if value is None or isinstance(value, numbers.Number) else "CATEGORY"


def _number(key: Hashable, value: Any) -> float:
    if _columns.is_missing(value):
        return math.nan
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
    if isinstance(value, datetime.datetime):
        return (value.replace(tzinfo=None) - _EPOCH).total_seconds()
    if isinstance(value, datetime.date):
        return (value - _EPOCH.date()).total_seconds()
    try:
        return float(value)
    except (TypeError, ValueError):
        raise ValueError(f"column {key!r} holds numbers, not {value!r}") from None


def _text(value: object) -> str:
    if not isinstance(value, str):
        if isinstance(value, list | tuple | dict | set | np.ndarray):
            raise TypeError(f"each value of a row must be a string or a number, not a {type(value).__name__}")
        value = "" if _columns.is_missing(value) else _columns.text_of(value)
    return value.replace(SEPARATOR, " ")
