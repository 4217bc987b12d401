"""What the three estimators share."""

from __future__ import annotations

import os
import warnings
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, column_or_1d

from wisard4j import _arrays, _options, _rows
from wisard4j._dicts import FirstRow
from wisard4j._jvm import java_errors
from wisard4j._pipeline import Pipeline, Targets

_Self = TypeVar("_Self", bound="WisardEstimator")
_ROWS_FOR_A_RECIPE = 30


class WisardEstimator(BaseEstimator):
    #: The name of a Java Task.
    _task: ClassVar[str]
    _pipeline: Pipeline
    n_jobs: int | None

    @java_errors
    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file, which the ``wisard`` command and the Java library read too."""
        self._fitted().save(path)

    @classmethod
    @java_errors
    def load(cls: type[_Self], path: str | os.PathLike[str]) -> _Self:
        """Reads a model file. The estimator's parameters, which only ``fit`` uses, are the defaults."""
        pipeline = Pipeline.load(path)
        task = pipeline.java.task()
        if task.name() != cls._task:
            raise ValueError(f"{os.fspath(path)} holds a model to {task}, which is no {cls.__name__}")
        estimator = cls()
        estimator._adopt(pipeline)
        estimator._loaded()
        return estimator

    @java_errors
    def describe(self) -> dict[str, Any]:
        """The model's columns, settings and sizes, as ``wisard inspect --json`` gives them."""
        return self._fitted().describe()

    @property
    @java_errors
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's or pixel's share of what the model relies on, as ``wisard explain`` gives it."""
        return self._fitted().importances()

    def _loaded(self) -> None:
        """Sets the attributes that follow from a model that was read from a file."""

    def _train(self, rows: _rows.Rows, targets: Targets | None) -> None:
        parameters = self.get_params(deep=False)
        if isinstance(rows, FirstRow):
            if parameters["window"] not in (None, "auto"):
                raise ValueError("one row is too few to set up a window of a given length; call fit first")
            parameters["window"] = "auto"
        options = _options.train_options(self._task, parameters)
        pipeline, training = Pipeline.train(rows, targets, options, _options.threads(self.n_jobs))
        self._adopt(pipeline)
        self.settings_ = str(training.settings())
        self.estimates_ = {str(estimate.metric()): float(estimate.value()) for estimate in training.estimates()}

    def _adopt(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self.n_features_in_ = pipeline.width
        if pipeline.names is not None:
            self.feature_names_in_ = np.array(pipeline.names, object)
        else:
            self.__dict__.pop("feature_names_in_", None)

    def _fitted(self) -> Pipeline:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        self._pipeline.use(self.n_jobs)
        return self._pipeline

    def _read(self, X: Any) -> _rows.Rows:
        return self._fitted().read(X, type(self).__name__)

    def _source(self, X: Any) -> Any:
        rows = self._read(X)
        return self._pipeline.source(rows)

    def _learn(self, rows: _rows.Rows, targets: Targets | None) -> None:
        self._pipeline.java.train(*self._pipeline.labelled(rows, targets))

    def _unlearn(self, rows: _rows.Rows, targets: Targets | None) -> None:
        self._pipeline.java.untrain(*self._pipeline.labelled(rows, targets))

    def _first_rows(self, X: Any) -> _rows.Rows:
        """The rows of a first ``partial_fit``, which fix the encoder for good."""
        rows = _rows.read(X)
        chosen = getattr(self, "window", None) != "auto" and (self.encoder is None or self.tuple_size is None)
        if rows.count < _ROWS_FOR_A_RECIPE and chosen:
            warnings.warn(
                f"the encoder and tuple size are chosen for good from the first call's {rows.count} row(s); "
                "start with more rows, use window='auto', or set both, as in "
                "encoder='thermometer:16:0:1', tuple_size=16",
                stacklevel=4,
            )
        return rows

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_pipeline")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.three_d_array = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same for scikit-learn before 1.6."""
        return {"allow_nan": True, "X_types": ["2darray", "3darray", "sparse"]}


def one_for_each_row(y: Any, rows: _rows.Rows) -> NDArray[Any]:
    if y is None:
        raise ValueError("this estimator requires y to be passed, but the target y is None")
    values = _arrays.as_array(y)
    if values.ndim != 1 or values.dtype.kind == "c":
        values = column_or_1d(values, warn=True)
    if len(values) != rows.count:
        raise ValueError(f"Found inconsistent numbers of samples: X has {rows.count} rows, but y has {len(values)}")
    return values


def name_of(y: Any) -> str:
    """What a model file calls the label's column."""
    name = getattr(y, "name", None)
    return name if isinstance(name, str) and name.strip() else "label"
