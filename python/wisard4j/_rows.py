"""Whatever a user passes as X, as rows that Java can read in slices."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections import Counter
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wisard4j import _arrays, _columns
from wisard4j._jvm import java

#: Bounds the copies that a slice needs on its way to Java.
BYTES_PER_SLICE = 64 << 20
_WHITE = 255
_MOST_CHANNELS = 4


class Rows(ABC):
    #: The columns' own names, if they have any.
    names: list[str] | None = None

    def __init__(self, count: int, width: int, bytes_per_row: int) -> None:
        self.count = count
        #: How many values a row has, which scikit-learn calls features.
        self.width = width
        self._bytes_per_row = bytes_per_row

    def source(self, schema: Any) -> Any:
        """A SlicedSource that gives its columns the names and types of this Schema."""
        rows_per_slice = max(1, BYTES_PER_SLICE // self._bytes_per_row)
        return java("org.wisard4j.python.SlicedSource")(schema, self.count, rows_per_slice, self._slice)

    @abstractmethod
    def schema(self, *, learning: bool) -> Any:
        """The Schema of these values. Only when `learning` from them is it worked out what their strings are."""

    @abstractmethod
    def _slice(self, start: int, stop: int) -> Any:
        """A List<Column>."""


class Matrix(Rows):
    """Numbers, dense or sparse."""

    def __init__(self, matrix: Any, names: list[str] | None = None) -> None:
        count, width = matrix.shape
        super().__init__(count, width, width * matrix.dtype.itemsize)
        self.names = names
        self._matrix = matrix

    def schema(self, *, learning: bool) -> Any:
        if self.names is None:
            return java("org.wisard4j.table.Schema").numbers(self.width)
        return _schema([_columns.field(name, "NUMBER") for name in self.names], named=True)

    def _slice(self, start: int, stop: int) -> Any:
        part = self._matrix[start:stop]
        return _columns.number_columns(part.toarray() if scipy.sparse.issparse(part) else part, 1)


class Mixed(Rows):
    """Columns that each have their own type."""

    def __init__(self, columns: list[Any], names: list[str] | None = None) -> None:
        super().__init__(len(columns[0]), len(columns), 8 * len(columns))
        self.names = names
        self._columns = [_columns.Values(column) for column in columns]

    def schema(self, *, learning: bool) -> Any:
        names = self.names or [str(java("org.wisard4j.table.Schema").defaultName(i)) for i in range(self.width)]
        fields = [
            _columns.field(name, column.kind or (column.guess(name, self.width == 1) if learning else "CATEGORY"))
            for name, column in zip(names, self._columns, strict=True)
        ]
        return _schema(fields, named=self.names is not None)

    def _slice(self, start: int, stop: int) -> Any:
        return _list([column.slice(start, stop) for column in self._columns])


class Images(Rows):
    """One column of images, from an array of (rows, height, width) with or without channels."""

    def __init__(self, images: NDArray[Any], white: int) -> None:
        super().__init__(len(images), images[0].size, images[0].nbytes)
        if images.ndim == 3:
            images = images[..., np.newaxis]
        elif images.shape[3] > _MOST_CHANNELS >= images.shape[1]:
            images = np.moveaxis(images, 1, 3)
        self._images = images
        #: The value of the brightest pixel there can be: 1 or 255.
        self.white = white

    def schema(self, *, learning: bool) -> Any:
        image = java("org.wisard4j.table.ColumnType").IMAGE
        return _schema([java("org.wisard4j.table.Field")("image", image, self._shape())], named=True)

    def _shape(self) -> Any:
        return java("org.wisard4j.table.Shape")(*self._images.shape[1:])

    def _slice(self, start: int, stop: int) -> Any:
        pixels = self._images[start:stop]
        if pixels.dtype != np.uint8:
            if not (pixels.min() >= 0 and pixels.max() <= self.white):
                raise ValueError(
                    f"the model takes pixels from 0 to {self.white}, but X has {pixels.min()} to {pixels.max()}"
                )
            pixels = (pixels * np.float32(_WHITE / self.white) + np.float32(0.5)).astype(np.uint8)
        return _list([java("org.wisard4j.table.ImageColumn")(self._shape(), _arrays.to_java(pixels))])


def read(X: Any, *, images: bool | None = None, white: int | None = None) -> Rows:
    """Checks X.

    `images` says whether the model reads images, and `white` how bright the floats that it learned from could be.
    With None the values decide.
    """
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(X, pandas.DataFrame):
        X = X.to_pandas() if hasattr(X, "to_pandas") and hasattr(X, "columns") else _array(X)
    _check_shape(X.shape)
    if hasattr(X, "columns"):
        return _frame(X)
    if X.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    if scipy.sparse.issparse(X):
        return Matrix(X.tocsr())
    numeric = X.dtype.kind in "biuf"
    if numeric and X.ndim > 2 and (images or (images is None and _holds_pixels(X))):
        return Images(X, _white(X, white))
    flat = X.reshape(len(X), -1)
    return Matrix(flat) if numeric else Mixed(list(flat.T))


def _array(X: Any) -> Any:
    if scipy.sparse.issparse(X):
        return X
    if isinstance(X, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(X), np.nan if X.dtype.kind in "biuf" else np.array(None), X.data)
    return _arrays.as_array(X)


def _check_shape(shape: tuple[int, ...]) -> None:
    if not 2 <= len(shape) <= 4:
        raise ValueError(
            f"X must have 2 dimensions, or 3 or 4 for images, but its shape is {shape}. Reshape your data with "
            "reshape(-1, 1) if it has a single feature, or with reshape(1, -1) if it is a single sample."
        )
    if 0 in shape:
        what = "sample" if shape[0] == 0 else "feature"
        raise ValueError(f"Found array with 0 {what}(s) (shape={shape}) while a minimum of 1 is required.")


def _frame(frame: Any) -> Rows:
    names = [str(name) for name in frame.columns] if any(isinstance(name, str) for name in frame.columns) else None
    if names and len(set(names)) < len(names):
        raise ValueError(f"several columns are called {Counter(names).most_common(1)[0][0]!r}; rename all but one")
    if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes):
        return Matrix(frame.to_numpy(), names)
    return Mixed([column for _, column in frame.items()], names)


def _holds_pixels(array: NDArray[Any]) -> bool:
    """Whether the values lose next to nothing as bytes. Any others are learned as plain columns of numbers."""
    if array.dtype in (np.uint8, np.bool_):
        return True
    least, most = array.min(), array.max()
    if not 0 <= least <= most <= _WHITE:
        return False
    return bool(array.dtype.kind != "f" or most <= 1 or most > _WHITE / 2 or _arrays.as_bytes(array) is not None)


def _white(images: NDArray[Any], learned: int | None) -> int:
    if images.dtype.kind == "f":
        return learned or (1 if images.max() <= 1 else _WHITE)
    return 1 if images.dtype.kind == "b" else _WHITE


def _schema(fields: list[Any], *, named: bool) -> Any:
    return java("org.wisard4j.table.Schema")(_list(fields), named)


def _list(elements: list[Any]) -> Any:
    return java("java.util.ArrayList")(elements)
