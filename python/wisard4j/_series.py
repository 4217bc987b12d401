"""Finds series in the forms that aeon and sktime use."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

_SERIES_ENCODERS = ("series", "shapes", "rhythm", "canvas")
#: Three axes are taken for series if the last is so many times the middle one. Lower would take more images for them.
_STEPS_PER_CHANNEL = 2
_STEPS_PER_CHANNEL_OF_PIXELS = 4


def is_asked_for(encoder: object) -> bool:
    """Whether this ``encoder`` parameter can only be meant for series."""
    return isinstance(encoder, str) and encoder.strip().lower().startswith(_SERIES_ENCODERS)


def looks_like_series(array: NDArray[Any], *, pixels: bool) -> bool:
    """Whether numbers with three axes are (rows, channels, steps). `pixels` says if they could be those of images."""
    _, channels, steps = array.shape
    if pixels:
        return array.dtype not in (np.uint8, np.bool_) and steps >= _STEPS_PER_CHANNEL_OF_PIXELS * channels
    return bool(steps >= _STEPS_PER_CHANNEL * channels)


def in_collection(X: Any, *, wanted: bool) -> list[NDArray[Any]] | None:
    """The series of a list or a frame that no single array could hold, each as (channels, steps); else None.

    Some forms could also be tables, and are read only if series are `wanted`.
    """
    if hasattr(X, "iloc") and X.ndim == 2:
        if X.size and hasattr(X.iloc[0, 0], "iloc"):
            return [_channels(list(row), at) for at, row in enumerate(X.itertuples(index=False, name=None))]
        if wanted and X.index.nlevels == 2:
            return [steps.to_numpy().T for _, steps in X.groupby(level=0, sort=False)]
        return None
    if not isinstance(X, (list, tuple)) and not (isinstance(X, np.ndarray) and X.dtype == object and X.ndim == 1):
        return None
    if len(X) == 0:
        return None
    if hasattr(X[0], "iloc") and X[0].ndim == 2:
        return [np.asarray(steps).T for steps in X]
    # Plain lists of unequal length are more often a table with a cell missing.
    if not (wanted or isinstance(X[0], np.ndarray) or np.ndim(X[0][:1] if isinstance(X[0], list) else 0) == 2):
        return None
    if not wanted and isinstance(X[0], np.ndarray) and X[0].ndim not in (1, 2):
        return None
    series = [_channels(one, at) for at, one in enumerate(X)]
    unequal = len({one.shape[1] for one in series}) > 1
    return series if wanted or (unequal and len({len(one) for one in series}) == 1) else None


def _channels(values: Any, at: int) -> NDArray[Any]:
    try:
        series = np.atleast_2d(np.ma.filled(values, np.nan) if np.ma.isMaskedArray(values) else np.asarray(values))
    except ValueError:
        raise ValueError(f"the channels of the series at index {at} differ in length") from None
    if series.ndim != 2:
        raise ValueError(f"the series at index {at} has the shape {series.shape}, not (channels, steps)")
    return series
