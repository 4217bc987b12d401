"""What the classifier and the clusterer share: both answer with one of several labels."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _arrays
from wisard4j._classes import Classes
from wisard4j._estimator import WisardEstimator
from wisard4j._jvm import java, java_errors
from wisard4j._pipeline import Pipeline

#: A Java buffer holds less than 2 GB.
BYTES_PER_BUFFER = 1 << 30
_RED_GREEN_BLUE = np.array([16, 8, 0])


class LabellingEstimator(WisardEstimator):
    _classes: Classes

    @java_errors
    def predict(self, X: Any) -> NDArray[Any]:
        rows = self._read(X)
        indexes = np.empty(rows.count, np.int32)
        self._classes.order().classify(self._pipeline.java, self._pipeline.source(rows), _arrays.lend(indexes))
        return self._classes.values[indexes]

    @java_errors
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Each row's probability of each class or cluster, in their sorted order."""
        rows = self._read(X)
        pipeline = self._trained() if not self._classes.names else self._pipeline
        result = np.zeros((rows.count, len(self._classes.names)))
        step = max(1, BYTES_PER_BUFFER // result[0].nbytes)
        pieces = [_arrays.lend(result[first : first + step]) for first in range(0, rows.count, step)]
        self._classes.order().probabilities(pipeline.java, pipeline.source(rows), pieces, pipeline.threads)
        return result

    @java_errors
    def mental_images(self) -> NDArray[np.float64]:
        """What each class or cluster has learned, as ``wisard images`` draws it.

        The shape is (classes, height, width), and 3 more for images in colour. Values are from 0 to 1, or NaN where no
        RAM reads. A table gets a pixel for each column if those make a square, else a line for each column.
        """
        pictures = java("org.wisard4j.picture.Painter").classesOf(self._trained().java)
        pixels = java("org.wisard4j.python.Answers").pixels
        argb = np.array([_arrays.to_numpy(pixels(picture)) for picture in pictures.values()])[..., np.newaxis]
        colours = np.where(argb != 0, (argb >> _RED_GREEN_BLUE & 0xFF) / 0xFF, np.nan)
        shape = self._pipeline.image_shape
        coloured = shape is not None and shape[2] >= len(_RED_GREEN_BLUE)
        return self._in_order(list(map(str, pictures.keySet())), colours if coloured else colours[..., 0], np.nan)

    @java_errors
    def bit_counts(self) -> NDArray[np.int64]:
        """The numbers behind ``mental_images``: for each class or cluster, how many of its rows had each bit set."""
        images = java("org.wisard4j.picture.Painter").imagesOf(self._trained().java)
        counts = [np.sum([_arrays.to_numpy(one.counts()) for one in own], axis=0) for own in images.values()]
        return self._in_order(list(map(str, images.keySet())), np.array(counts, np.int64), 0)

    def _in_order(self, labels: list[str], values: NDArray[Any], absent: float) -> NDArray[Any]:
        """From Java's order to ours, which also has a place for a class with no rows."""
        ordered = np.full((len(self._classes.names), *values.shape[1:]), absent, values.dtype)
        ordered[self._classes.indexes(labels)] = values
        return ordered

    def _trained(self) -> Pipeline:
        pipeline = self._fitted()
        if not self._labels():
            raise ValueError("the model has unlearned all of its rows")
        return pipeline

    def _labels(self) -> list[str]:
        """The classes that have rows now, in Java's order."""
        return _arrays.from_strings(self._pipeline.java.classifier().labels())
