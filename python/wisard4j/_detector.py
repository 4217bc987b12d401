from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import OutlierMixin

from wisard4j import _arrays
from wisard4j._estimator import WisardEstimator
from wisard4j._jvm import java_errors


class WisardDetector(OutlierMixin, WisardEstimator):
    """A detector of anomalies. It takes the same rows as :class:`WisardClassifier`, which explains most parameters.

    A learned row is scored as if it had been left out, so ``fit_predict`` flags about ``false_alarms`` of the rows.

    Parameters
    ----------
    false_alarms : float
        The share of new normal rows that are to be flagged, above 0 and at most 0.5.
    window : int
        Know only this many of the latest rows, for data that drifts.

    Attributes
    ----------
    offset_ : float
        The lowest ``score_samples`` that is still normal. It follows the number of learned rows.
    """

    _task = "DETECT"

    def __init__(
        self,
        *,
        false_alarms: float = 0.01,
        encoder: str | None = None,
        rams: int | None = None,
        window: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.false_alarms = false_alarms
        self.encoder = encoder
        self.rams = rams
        self.window = window
        self.random_state = random_state
        self.n_jobs = n_jobs

    @java_errors
    def fit(self, X: Any, y: object = None) -> WisardDetector:
        """Learns the rows as normal, in place of anything learned before. ``y`` is ignored."""
        self._train(self._read_to_fit(X), None)
        return self

    @java_errors
    def partial_fit(self, X: Any, y: object = None) -> WisardDetector:
        """Learns more rows as normal. The first call chooses the settings and measures the threshold."""
        if self.__sklearn_is_fitted__():
            self._learn(self._read(X), None)
        else:
            self._train(self._first_rows(X), None)
        return self

    @java_errors
    def unlearn(self, X: Any, y: object = None) -> WisardDetector:
        """Takes learned rows out, exactly. If the model cannot have learned them all, nothing changes."""
        self._unlearn(self._read(X), None)
        return self

    @property
    @java_errors
    def offset_(self) -> float:
        return -float(self._fitted().java.detector().threshold())

    @java_errors
    def score_samples(self, X: Any) -> NDArray[np.float64]:
        """Minus each row's anomaly score, so that lower is stranger."""
        source = self._source(X)
        return -_arrays.to_numpy(self._pipeline.java.anomalyScores(source))

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """``score_samples`` less ``offset_``: below 0 for an anomaly."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> NDArray[np.int64]:
        """1 for a normal row and -1 for an anomaly."""
        return np.where(self.decision_function(X) < 0, -1, 1)
