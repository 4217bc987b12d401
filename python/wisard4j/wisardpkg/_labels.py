"""What a data set knows about each row: a label, a target or nothing."""

from __future__ import annotations

import array
import numbers
import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j._arrays import coded_strings, numbered
from wisard4j.wisardpkg._support import WisardError

NONE = float("nan")


class Labels:
    def __init__(self, count: int = 0) -> None:
        #: Each row's target, or the index of its label, or NaN.
        self.values = array.array("d", [NONE]) * count
        self.names: list[str] = []
        self.has_targets = False
        self._indexes: dict[str, int] = {}

    @classmethod
    def of(cls, labels: Any, count: int) -> Labels:
        """From a label or target for each of `count` rows, or for none, or from a dict by index."""
        result = cls(count)
        if isinstance(labels, Mapping):
            for index, label in labels.items():
                if not 0 <= operator.index(index) < count:
                    raise WisardError(f"there is a label for index {index}, but there are {count} rows")
                result.values[index] = result.value_of(label)
        elif len(labels) not in (0, count):
            raise WisardError(f"there are {count} rows, but {len(labels)} labels")
        elif len(labels):
            result._set_all(labels)
        return result

    @classmethod
    def coded(cls, names: list[str], codes: NDArray[Any]) -> Labels:
        """From a file, in which the empty label is none."""
        result = cls()
        result._take(np.array([result.value_of(name) if name else NONE for name in names])[codes])
        return result

    def value_of(self, label: Any) -> float:
        """What stands for this label in `values`."""
        if isinstance(label, str):
            if label in self._indexes:
                return self._indexes[label]
        elif not isinstance(label, float | int) and not isinstance(label, numbers.Real | np.bool_):
            raise TypeError(f"a label must be a string or a number, not {type(label).__name__}")
        elif not self.names:
            self.has_targets = True
            return float(label)
        if self.has_targets or not isinstance(label, str):
            raise WisardError("a data set holds labels or numeric targets, not both")
        self.names.append(str(label))
        return self._indexes.setdefault(self.names[-1], len(self._indexes))

    def get(self, index: int, *, target: bool) -> Any:
        value = self.values[index] if target == self.has_targets and 0 <= index < len(self.values) else NONE
        if value != value:
            raise IndexError(f"there is no {'target' if target else 'label'} at index {index}")
        return value if target else self.names[int(value)]

    def by_index(self, *, target: bool) -> dict[int, Any]:
        values = np.array(self.values if target == self.has_targets else [])
        indexes = np.flatnonzero(~np.isnan(values))
        known = values[indexes] if target else np.array(self.names, object)[values[indexes].astype(np.intp)]
        return dict(zip(indexes.tolist(), known.tolist(), strict=True))

    def targets(self) -> NDArray[np.float64]:
        return np.array(self.values) if self.has_targets else np.full(len(self.values), NONE)

    def strings(self) -> Any:
        """A Java list with each row's label, empty where it has none."""
        if self.has_targets:
            raise WisardError("the data set holds numeric targets; to use them as classes, give them as strings")
        return coded_strings(self.names, np.fmax(np.array(self.values), -1))

    def _set_all(self, labels: Any) -> None:
        if hasattr(labels, "dtype") and labels.dtype.kind in "buif" and labels.ndim == 1:
            self.has_targets = True
            self._take(np.asarray(labels))
            return
        labels = labels.tolist() if hasattr(labels, "tolist") else labels
        if isinstance(next(iter(labels)), str):
            distinct, codes = numbered(labels)
            self._take(np.array([self.value_of(label) for label in distinct])[codes])
        else:
            self.has_targets = set(map(type, labels)) <= {float, int}
            self.values = array.array("d", labels if self.has_targets else map(self.value_of, labels))

    def _take(self, values: NDArray[Any]) -> None:
        self.values = array.array("d", values.astype(np.float64, copy=False).tobytes())
