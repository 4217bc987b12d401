"""Class labels of any dtype, and the strings by which Java and a model file know them."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _arrays, _columns
from wisard4j._jvm import java


class Classes:
    """Immutable."""

    def __init__(self, values: NDArray[Any], names: list[str]) -> None:
        #: Sorted, in the dtype that they were given in.
        self.values = values
        self.names = names
        self._indexes: dict[str, int] = {}
        self._order: Any = None
        for index, name in enumerate(names):
            first = self._indexes.setdefault(name, index)
            if first != index:
                both = " and ".join(map(repr, values[[first, index]].tolist()))
                raise ValueError(f"the labels {both} would be one class in a model file; spell them alike or apart")

    @classmethod
    def of(cls, labels: NDArray[Any]) -> tuple[Classes, Any]:
        """The classes among these labels, and the labels as a Java Column."""
        values, codes = _distinct(labels)
        if values.dtype.kind in "fc" and not (np.isfinite(values).all() and (values.real.round() == values).all()):
            raise ValueError("Unknown label type: continuous or infinite. To predict numbers, use WisardRegressor.")
        spelling = java("org.wisard4j.table.text.Values").category
        names = [str(spelling(_columns.text_of(value))) for value in values]
        if "" in names:
            raise ValueError(f"y has a blank label at index {np.argmax(codes == names.index(''))}")
        return cls(values, names), _columns.text_column(_arrays.coded_strings(names, codes))

    @classmethod
    def named(cls, names: list[str]) -> Classes:
        """The classes of a model file, which holds no dtype: numbers or booleans if all look like them."""
        values = _typed(names)
        order = np.argsort(values, kind="stable")
        return cls(values[order], [names[index] for index in order])

    def union(self, others: Classes) -> Classes:
        new = [index for index, name in enumerate(others.names) if name not in self._indexes]
        if not new:
            return self
        if isinstance(self.values[0], str) != isinstance(others.values[0], str):
            raise ValueError(f"the new label {others.names[new[0]]} and the model's labels mix strings and numbers")
        values = np.concatenate([self.values, others.values[new]])
        names = self.names + [others.names[index] for index in new]
        order = np.argsort(values, kind="stable")
        return Classes(values[order], [names[index] for index in order])

    @cached_property
    def by_name(self) -> dict[str, Any]:
        """Each name's label, as a plain Python value."""
        return dict(zip(self.names, self.values.tolist(), strict=True))

    @cached_property
    def by_label(self) -> dict[Any, str]:
        return {label: name for name, label in self.by_name.items()}

    def order(self) -> Any:
        """A Java ClassOrder."""
        if self._order is None:
            self._order = java("org.wisard4j.python.ClassOrder")(_arrays.string_array(self.names))
        return self._order

    def __reduce__(self) -> tuple[Any, ...]:
        return Classes, (self.values, self.names)

    def indexes(self, names: list[str]) -> NDArray[np.intp]:
        return np.array([self._indexes[name] for name in names], np.intp)


def _distinct(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The sorted values, and each label's index among them. Sorting all labels would take longer than learning."""
    if labels.dtype.kind not in "OUS":
        values = np.unique(labels)
        _refuse_missing(values[-1:], labels)
        return values, np.searchsorted(values, labels)
    distinct, codes = _arrays.numbered(labels)
    _refuse_missing(distinct, labels)
    try:
        order = sorted(range(len(distinct)), key=distinct.__getitem__)
    except TypeError:
        raise ValueError("Unknown label type: y mixes strings and numbers") from None
    return np.fromiter(distinct, labels.dtype, len(distinct))[order], np.argsort(order)[codes]


def _refuse_missing(suspects: Any, labels: NDArray[Any]) -> None:
    if any(map(_columns.is_missing, suspects)):
        index = next(index for index, label in enumerate(labels) if _columns.is_missing(label))
        raise ValueError(f"Input y contains NaN or None, first at index {index}")


def _typed(names: list[str]) -> NDArray[Any]:
    if set(names) <= {"False", "True"}:
        return np.array([name == "True" for name in names], bool)
    for dtype, spell in ((np.int64, str), (np.float64, lambda value: np.format_float_positional(value, trim="-"))):
        try:
            values = np.array(names).astype(dtype)
        except (ValueError, OverflowError):
            continue
        if np.isfinite(values).all() and [spell(value) for value in values] == names:
            return values
    return np.array(names, object)
