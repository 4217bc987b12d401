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

_RED_GREEN_BLUE = np.array([16, 8, 0])


class LabellingEstimator(WisardEstimator):
    _classes: Classes

    @java_errors
    def predict(self, X: Any) -> NDArray[Any]:
        source = self._source(X)
        names, codes = _arrays.codes_of(self._pipeline.java.classify(source))
        return self._classes.values[self._classes.indexes(names)[codes]]

    @java_errors
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Each row's probability of each class or cluster, in their sorted order."""
        source = self._source(X)
        learned = _arrays.to_numpy(java("org.wisard4j.python.Answers").probabilities(self._pipeline.java, source))
        return self._in_order(self._labels(), learned.reshape(source.rows(), -1).T, 0).T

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
