"""Columns whose cells are vectors, such as embeddings. Each place of a vector is learned as a number of its own."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _columns

_VECTORS = (list, tuple, np.ndarray)


def stacked(cells: list[Any], name: str) -> NDArray[Any] | None:
    """The vectors, one below the other, with NaN for a missing one. None if no cell is a vector."""
    first = next((index for index, cell in enumerate(cells) if isinstance(cell, _VECTORS)), None)
    if first is None:
        return None
    shape = np.shape(cells[first])
    vectors = []
    for index, cell in enumerate(cells):
        missing = not isinstance(cell, _VECTORS) and _columns.is_missing(cell)
        vector = np.full(shape, np.nan) if missing else np.asarray(cell)
        if vector.shape != shape:
            raise ValueError(f"{name} has the shape {shape} at index {first}, but {vector.shape} at index {index}")
        if vector.dtype.kind not in "biuf":
            try:
                vector = vector.astype(np.float64)
            except (TypeError, ValueError):
                raise TypeError(f"{name} must hold vectors of numbers, but has {cell!r:.60} at index {index}") from None
        vectors.append(vector)
    return np.stack(vectors)


def spread(frame: Any) -> Any:
    """A DataFrame with the columns ``v[0]``, ``v[1]`` and so on in place of each column ``v`` of vectors."""
    pandas = sys.modules["pandas"] if hasattr(frame, "iloc") else None
    pieces = []
    for name in frame.columns:
        matrix = stacked(frame[name].to_list(), f"column {name!r}")
        if matrix is None:
            pieces.append(frame[[name]])
            continue
        matrix = matrix.reshape(len(matrix), -1)
        names = [f"{name}[{place}]" for place in range(matrix.shape[1])]
        pieces.append(
            pandas.DataFrame(matrix, frame.index, names) if pandas else type(frame)(matrix, names, orient="row")
        )
    return pandas.concat(pieces, axis=1) if pandas else type(frame)([column for piece in pieces for column in piece])
