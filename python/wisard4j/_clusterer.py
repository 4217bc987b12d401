from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.base import ClusterMixin

from wisard4j._classes import Classes
from wisard4j._fit import Watcher
from wisard4j._jvm import java, java_errors
from wisard4j._labelling import LabellingEstimator


class WisardClusterer(ClusterMixin, LabellingEstimator):
    """An unsupervised ClusWiSARD. It takes the same rows as :class:`WisardClassifier`, which explains most parameters.

    Parameters
    ----------
    n_clusters : int
        How many clusters to find. None picks the clearest number from 2 to 10.
    min_score, threshold : float, int
        Either one grows the clusters row by row instead, by the published rule, up to ``n_clusters``.

    Attributes
    ----------
    labels_ : ndarray
        The cluster of each row that was last given to ``fit`` or ``partial_fit``.
    n_clusters_ : int
        How many clusters there are. They are numbered from 0.
    """

    _task = "CLUSTER"

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        encoder: str | None = None,
        tuple_size: int | None = None,
        rams: int | None = None,
        mapping: str | None = None,
        min_score: float | None = None,
        threshold: int | None = None,
        similarity: str | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.n_clusters = n_clusters
        self.encoder = encoder
        self.tuple_size = tuple_size
        self.rams = rams
        self.mapping = mapping
        self.min_score = min_score
        self.threshold = threshold
        self.similarity = similarity
        self.random_state = random_state
        self.n_jobs = n_jobs

    @java_errors
    def fit(self, X: Any, y: object = None, *, progress: Watcher = False) -> WisardClusterer:
        """Finds the clusters, in place of any found before. ``y`` is ignored."""
        self._train(self._read_to_fit(X), None, progress)
        return self._label(X)

    @java_errors
    def partial_fit(self, X: Any, y: object = None) -> WisardClusterer:
        """Learns more rows. Until there are 1,000, the clusters are found and numbered anew as the rows double."""
        if self.__sklearn_is_fitted__():
            self._learn(self._read(X), None)
        else:
            self._train(self._first_rows(X), None)
        return self._label(X)

    @java_errors
    def unlearn(self, X: Any, y: object = None) -> WisardClusterer:
        """Takes each row out of the most similar cluster that holds it. If none holds some row, nothing changes."""
        self._unlearn(self._read(X), None)
        return self

    @java_errors
    def score(self, X: Any, y: object = None) -> float:
        """The rows' mean similarity to their nearest cluster, from 0 to 1."""
        source = self._source(X)
        pipeline = self._pipeline.java
        return float(java("org.wisard4j.python.Answers").meanSimilarity(pipeline, pipeline.model(), source))

    def _label(self, X: Any) -> WisardClusterer:
        self._loaded()
        self.labels_ = self.predict(X)
        return self

    def _loaded(self) -> None:
        self.n_clusters_ = 1 + max(map(int, self._labels()), default=-1)
        numbers = np.arange(self.n_clusters_, dtype=np.int64)
        self._classes = Classes(numbers, list(map(str, numbers)))
