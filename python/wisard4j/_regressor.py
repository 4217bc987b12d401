from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import RegressorMixin

from wisard4j import _arrays, _columns, _rows
from wisard4j._dicts import FirstRow, Row
from wisard4j._estimator import WisardEstimator, name_of, one_for_each_row
from wisard4j._fit import Watcher
from wisard4j._jvm import java_errors
from wisard4j._pipeline import Targets


class WisardRegressor(RegressorMixin, WisardEstimator):
    """A Regression WiSARD. It takes the same rows as :class:`WisardClassifier`, which explains the shared parameters.

    Parameters
    ----------
    mean : str
        How the RAMs' answers are joined, such as "simple", "power:2" or "median".
    steps : int
        How many times to correct the cells by the training error. Such a model cannot learn or unlearn more.
    min_zero, min_one : int
        A RAM answers only if its address has at least this many zeros and ones.
    model : {"wisard", "clusregression"}
        ClusRegression grows several discriminators, by ``min_score``, ``threshold``, ``limit`` and ``similarity``.
    metric : {"rmse", "mae"}
        What the search of ``best`` goes by.

    Attributes
    ----------
    settings_ : str
        What ``fit`` chose.
    estimates_ : dict
        The error to expect on new rows, measured by ``fit`` on the training rows.
    """

    _task = "REGRESS"

    def __init__(
        self,
        *,
        encoder: str | None = None,
        tuple_size: int | None = None,
        rams: int | None = None,
        mapping: str | None = None,
        ignore_zero: bool = False,
        mean: str | None = None,
        steps: int | None = None,
        min_zero: int | None = None,
        min_one: int | None = None,
        model: str | None = None,
        min_score: float | None = None,
        threshold: int | None = None,
        limit: int | None = None,
        similarity: str | None = None,
        window: int | str | None = None,
        max_memory: int | str | None = None,
        best: bool = False,
        time: float | None = None,
        trials: int | None = None,
        max_size: int | str | None = None,
        metric: str | None = None,
        method: str | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.encoder = encoder
        self.tuple_size = tuple_size
        self.rams = rams
        self.mapping = mapping
        self.ignore_zero = ignore_zero
        self.mean = mean
        self.steps = steps
        self.min_zero = min_zero
        self.min_one = min_one
        self.model = model
        self.min_score = min_score
        self.threshold = threshold
        self.limit = limit
        self.similarity = similarity
        self.window = window
        self.max_memory = max_memory
        self.best = best
        self.time = time
        self.trials = trials
        self.max_size = max_size
        self.metric = metric
        self.method = method
        self.random_state = random_state
        self.n_jobs = n_jobs

    @java_errors
    def fit(
        self, X: Any, y: ArrayLike, *, like: WisardRegressor | None = None, progress: Watcher = False
    ) -> WisardRegressor:
        """Chooses the settings and learns the rows, as :meth:`WisardClassifier.fit` does."""
        rows = self._read_for(like, X)
        self._train(rows, _targets(y, rows), progress, like)
        return self

    @java_errors
    def partial_fit(self, X: Any, y: ArrayLike) -> WisardRegressor:
        """Learns more rows, as :meth:`WisardClassifier.partial_fit` does."""
        fitted = self.__sklearn_is_fitted__()
        rows = self._read(X) if fitted else self._first_rows(X)
        (self._learn if fitted else self._train)(rows, _targets(y, rows))
        return self

    @java_errors
    def unlearn(self, X: Any, y: ArrayLike) -> WisardRegressor:
        """Takes learned rows out, exactly. If the model does not hold them all, nothing changes."""
        rows = self._read(X)
        self._unlearn(rows, _targets(y, rows))
        return self

    @java_errors
    def predict(self, X: Any) -> NDArray[np.float64]:
        source = self._source(X)
        return _arrays.to_numpy(self._pipeline.java.predict(source))

    @java_errors
    def learn_one(self, x: Row, y: float) -> None:
        """Learns one row, as :meth:`WisardClassifier.learn_one` does."""
        if not self.__sklearn_is_fitted__():
            rows = FirstRow(x)
            self._train(rows, _targets([y], rows))
        elif self._pipeline.kept:
            self._learn_and_keep(x, _targets([y], FirstRow(x)).column)
        else:
            dicts = self._pipeline.dicts
            dicts.java.learnNumber(*dicts.values(x), float(y))

    @java_errors
    def predict_one(self, x: Row) -> float:
        """One row's prediction, or 0 if nothing has been learned yet."""
        if not self.__sklearn_is_fitted__():
            return 0.0
        dicts = self._pipeline.dicts
        return float(dicts.java.predict(*dicts.values(x)))


def _targets(y: ArrayLike, rows: _rows.Rows) -> Targets:
    values = one_for_each_row(y, rows)
    if values.dtype == object:
        values = np.array([np.nan if _columns.is_missing(value) else value for value in values], object)
    values = values.astype(np.float64)
    if not np.isfinite(values).all():
        raise ValueError(f"Input y contains NaN or infinity, first at index {np.argmin(np.isfinite(values))}")
    return Targets(_columns.number_column(values), "NUMBER", name_of(y))
