"""Whatever a user passes as X, as rows that Java can read in slices."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wisard4j import _arrays, _columns, _series, _vectors
from wisard4j._jvm import java

#: Bounds the copies that a slice needs on its way to Java.
BYTES_PER_SLICE = 64 << 20
_BYTES_PER_ENTRY = 12
_PLAIN_KINDS = {"b": "BOOLEAN", **dict.fromkeys("iuf", "NUMBER")}
_WHITE = 255
_MOST_CHANNELS = 4
#: Fractional pixels below this are black once rounded. A higher one would refuse more images that are merely dark.
_BLACK = 2
#: Floats from 0 to 1 are learned as pixels if a typical image spans this many of the 255 levels, and so loses little.
_ENOUGH_LEVELS = 32
#: Rounding errors may lift white this far.
_NEARLY_ONE = 1.001
_SCALES = "the model takes pixels from 0 to 255, or floats from 0 to 1"


class Rows(ABC):
    #: The columns' own names, if they have any.
    names: list[str] | None = None
    #: Whether these are the first rows of ``partial_fit``.
    more_follow = False

    def __init__(self, count: int, width: int, bytes_per_row: int) -> None:
        self.count = count
        #: How many values a row has, which scikit-learn calls features.
        self.width = width
        self._bytes_per_row = bytes_per_row

    def source(self, schema: Any, threads: int) -> Any:
        """A SlicedSource that gives its columns the names and types of this Schema."""
        rows_per_slice = max(1, BYTES_PER_SLICE // self._bytes_per_row)
        sources = java("org.wisard4j.python.SlicedSource")
        if self.count <= rows_per_slice:
            return sources.whole(schema, self._slice(0, self.count, threads))
        return sources.of(schema, self.count, rows_per_slice, lambda start, stop: self._slice(start, stop, threads))

    def schema(self, *, learning: bool) -> Any:
        """The Schema of these values. Only when `learning` from them is it worked out what their strings are."""
        if self.names is None:
            return java("org.wisard4j.table.Schema").numbers(self.width)
        return _schema(self.names, ["NUMBER"] * self.width)

    def form(self) -> object:
        """Equal for rows that have the same Schema when not learning."""
        return self.names, self.width

    def strings(self) -> list[int]:
        """The positions of the columns whose cells decide their type."""
        return []

    @abstractmethod
    def _slice(self, start: int, stop: int, threads: int) -> Any:
        """A List<Column>."""


class Matrix(Rows):
    def __init__(self, matrix: NDArray[Any], names: list[str] | None = None) -> None:
        count, width = matrix.shape
        super().__init__(count, width, width * matrix.dtype.itemsize)
        self.names = names
        self._matrix = matrix

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        return _columns.number_columns(self._matrix[start:stop], threads)


class Sparse(Rows):
    def __init__(self, matrix: Any) -> None:
        self._matrix = matrix.tocsr()
        if not self._matrix.has_canonical_format:
            self._matrix = self._matrix.copy()
            self._matrix.sum_duplicates()
        count, width = matrix.shape
        super().__init__(count, width, _BYTES_PER_ENTRY * (1 + self._matrix.nnz // count))

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        return _columns.sparse_columns(self._matrix if stop - start == self.count else self._matrix[start:stop])


class Mixed(Rows):
    """Columns that each have their own type: of a DataFrame, or of an array of objects."""

    def __init__(self, table: Any, dtypes: list[Any], names: list[str] | None = None) -> None:
        count, width = table.shape
        super().__init__(count, width, 8 * width)
        self.names = names
        self._cells = getattr(table, "iloc", table)
        self._kinds = [_PLAIN_KINDS.get(dtype.kind) if isinstance(dtype, np.dtype) else None for dtype in dtypes]
        #: Plain numbers and booleans cross together, since taking a column from pandas costs as much as 10,000 values.
        self._plain = [position for position, kind in enumerate(self._kinds) if kind]
        self._others = {at: _columns.Values(self._cells[:, at]) for at, kind in enumerate(self._kinds) if not kind}
        for position, column in self._others.items():
            self._kinds[position] = column.kind

    def schema(self, *, learning: bool) -> Any:
        kinds = [kind or (self._guess(at) if learning else "CATEGORY") for at, kind in enumerate(self._kinds)]
        return _schema(self.names or [], kinds)

    def form(self) -> object:
        return self.names, self._kinds

    def strings(self) -> list[int]:
        return [at for at, kind in enumerate(self._kinds) if kind is None]

    def _guess(self, position: int) -> str:
        name = self.names[position] if self.names else str(java("org.wisard4j.table.Schema").defaultName(position))
        return self._others[position].guess(name, self.width == 1)

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        others = [column.slice(start, stop) for column in self._others.values()]
        if not self._plain:
            return _list(others)
        plain = _columns.double_columns(self._cells[start:stop, self._plain].to_numpy(np.float64), threads)
        return java("org.wisard4j.python.SlicedSource").mingle(plain, others, list(self._others))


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
        field = java("org.wisard4j.table.Field")("image", image, self._shape())
        return java("org.wisard4j.table.Schema")(_list([field]), True)

    def form(self) -> object:
        return self._images.shape[1:]

    def _shape(self) -> Any:
        return java("org.wisard4j.table.Shape")(*self._images.shape[1:])

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        pixels = self._images[start:stop]
        if pixels.dtype != np.uint8 or self.white != _WHITE:
            if not (pixels.min() >= 0 and pixels.max() <= self.white * _NEARLY_ONE):
                raise ValueError(f"{_SCALES}, but X has {pixels.min()} to {pixels.max()}")
            pixels = (pixels * np.float32(_WHITE / self.white) + np.float32(0.5)).astype(np.uint8)
        return _list([java("org.wisard4j.table.ImageColumn")(self._shape(), _arrays.to_java(pixels))])


class Series(Rows):
    """One column of series, each an array of (channels, steps). Its channels count as its features."""

    def __init__(self, series: Sequence[NDArray[Any]] | NDArray[Any]) -> None:
        channels = len(series[0])
        for at, one in enumerate(series):
            if len(one) != channels:
                raise ValueError(
                    f"the series at index {at} has {len(one)} channels, but the first has {channels}; "
                    "each must have the shape (channels, steps)"
                )
            if one.dtype.kind not in "biuf":
                raise ValueError(f"the series at index {at} holds {one.dtype} values, not numbers")
        super().__init__(len(series), channels, 8 * (1 + sum(one.size for one in series) // len(series)))
        self._series = series

    def schema(self, *, learning: bool) -> Any:
        kind, shape = java("org.wisard4j.table.ColumnType").SERIES, java("org.wisard4j.table.Shape")(0, 0, self.width)
        return java("org.wisard4j.table.Schema")(_list([java("org.wisard4j.table.Field")("series", kind, shape)]), True)

    def _slice(self, start: int, stop: int, threads: int) -> Any:
        some = self._series[start:stop]
        values = np.concatenate([one.T.ravel() for one in some], dtype=np.float64)
        lengths = np.array([one.shape[1] for one in some], np.int32)
        return java("org.wisard4j.python.Matrices").sequences(
            _arrays.lend(values), _arrays.to_java(lengths), self.width
        )


def read(X: Any, *, images: bool | None = None, series: bool | None = None, white: int | None = None) -> Rows:
    """Checks X.

    `images` and `series` say whether the model reads such, and `white` how bright its images could be.
    With None the values decide.
    """
    collection = None if series is False else _series.in_collection(X, wanted=bool(series))
    if collection is not None:
        return Series(collection)
    if _is_a(X, "Series"):
        X = _one_column(X)
    if not _is_a(X, "DataFrame"):
        X = X.to_pandas() if hasattr(X, "to_pandas") and hasattr(X, "columns") else _array(X)
    if len(X.shape) == 1 and X.dtype.kind in "OU":
        X = _one_column(X)
    _check_shape(X.shape)
    if series and X.ndim <= 3 and not scipy.sparse.issparse(X):
        return Series(np.asarray(X)[:, np.newaxis] if X.ndim == 2 else X)
    if hasattr(X, "columns"):
        try:
            return _frame(X)
        except _columns.NestedCellError:
            return _frame(_vectors.spread(X))
    if X.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    if scipy.sparse.issparse(X):
        return Sparse(X)
    numeric = X.dtype.kind in "biuf"
    pixels = numeric and X.ndim > 2 and (images or (images is None and _holds_pixels(X)))
    if numeric and X.ndim == 3 and series is None and _series.looks_like_series(X, pixels=bool(pixels)):
        return Series(X)
    if pixels:
        return Images(X, _white(X, white))
    flat = X.reshape(len(X), -1)
    return Matrix(flat) if numeric else Mixed(flat, [None] * flat.shape[1])


def _is_a(X: Any, kind: str) -> bool:
    return any(isinstance(X, getattr(sys.modules.get(name), kind, ())) for name in ("pandas", "polars"))


def _one_column(X: Any) -> Any:
    """A sequence of texts as a table, and one of vectors as an array. One of numbers may be a row, and is kept."""
    cells = X.tolist() if isinstance(X, np.ndarray) else X.to_list()
    vectors = _vectors.stacked(cells, "X")
    if vectors is not None:
        return vectors
    texts = {isinstance(cell, str) for cell in cells if not _columns.is_missing(cell)}
    if texts != {True}:
        return X
    if isinstance(X, np.ndarray) or not isinstance(X.name, str) or not X.name:
        return np.array([None if _columns.is_missing(cell) else cell for cell in cells], object)[:, np.newaxis]
    return X.to_frame()


def _array(X: Any) -> Any:
    if scipy.sparse.issparse(X):
        return X
    if isinstance(X, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(X), np.nan if X.dtype.kind in "biuf" else np.array(None), X.data)
    doubles = _arrays.as_doubles(X)
    return _arrays.as_array(X) if doubles is None else doubles


def _check_shape(shape: tuple[int, ...]) -> None:
    if not 2 <= len(shape) <= 4:
        raise ValueError(
            f"X must have 2 dimensions, 3 for series, or 3 or 4 for images, but its shape is {shape}. "
            "Reshape your data with "
            "reshape(-1, 1) if it has a single feature, or with reshape(1, -1) if it is a single sample."
        )
    if 0 in shape:
        what = "sample" if shape[0] == 0 else "feature"
        raise ValueError(f"Found array with 0 {what}(s) (shape={shape}) while a minimum of 1 is required.")


def _frame(frame: Any) -> Rows:
    given, dtypes = list(frame.columns), list(frame.dtypes)
    names = list(map(str, given)) if any(isinstance(name, str) for name in given) else None
    if names and len(set(names)) < len(names):
        raise ValueError(f"several columns are called {Counter(names).most_common(1)[0][0]!r}; rename all but one")
    if all(map(_is_plain_number, set(dtypes))):
        return Matrix(frame.to_numpy(), names)
    return Mixed(frame, dtypes, names)


def _is_plain_number(dtype: Any) -> bool:
    if hasattr(dtype, "is_integer"):
        return bool(dtype.is_integer() or dtype.is_float())
    return isinstance(dtype, np.dtype) and dtype.kind in "iuf"


def _holds_pixels(array: NDArray[Any]) -> bool:
    """Whether the values lose next to nothing as bytes. Any others are learned as plain columns of numbers."""
    if array.dtype in (np.uint8, np.bool_):
        return True
    brightest = array.max(axis=tuple(range(1, array.ndim)))
    most = brightest.max()
    if not 0 <= array.min() <= most <= _WHITE:
        return False
    if most <= _NEARLY_ONE:
        return bool(np.median(brightest) * _WHITE >= _ENOUGH_LEVELS) or _are_levels(array, 1)
    return bool(array.dtype.kind != "f" or most > _WHITE / 2 or _arrays.as_bytes(array) is not None)


def _white(images: NDArray[Any], learned: int | None) -> int:
    """Floats tell their own scale. Whole numbers are from 0 to 255, unless they are 0 and 1 as the model's were."""
    if images.dtype.kind != "f":
        return 1 if images.dtype.kind == "b" or (learned == 1 and images.max() <= 1) else _WHITE
    most = float(images.max())
    white = 1 if most <= _NEARLY_ONE else _WHITE
    if 0 < most * _WHITE / white < _BLACK and not _are_levels(images, white):
        raise ValueError(f"{_SCALES}, but X reaches only {most:.3g} of {white}, so its images would be black")
    return white


def _are_levels(images: NDArray[Any], white: int) -> bool:
    """Whether each value is one of the 256 that a byte has, but for the errors of a division."""
    return all(np.allclose(levels := image * (_WHITE / white), levels.round(), rtol=1e-3, atol=0) for image in images)


def _schema(names: list[str], kinds: list[str]) -> Any:
    return java("org.wisard4j.python.SlicedSource").schemaOf(_arrays.string_array(names), _arrays.strings(kinds))


def _list(elements: list[Any]) -> Any:
    return java("java.util.ArrayList")(elements)
