"""What the three estimators share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, column_or_1d

from wisard4j import _arrays, _options, _rows, _series
from wisard4j._dicts import FirstRow, Row
from wisard4j._fit import Watcher
from wisard4j._jvm import java, java_errors
from wisard4j._pipeline import Pipeline, Targets

_Self = TypeVar("_Self", bound="WisardEstimator")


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

    @java_errors
    def explain(self, X: Any, top: int = 5) -> list[dict[str, float]]:
        """For each row, the ``top`` columns or pixels that weighed most in its answer, heaviest first.

        A weight above 0 speaks for a classifier's answer, and one below for the runner-up. A regressor's weights are
        in the target's unit, and move the prediction away from the training mean.
        """
        source = self._source(X)
        return self._pipeline.reasons(source, top)

    @java_errors
    def export(
        self,
        path: str | os.PathLike[str],
        format: str = "c",
        *,
        test: Any = None,
        input: str | None = None,
        scale: float | None = None,
        stages: int | None = None,
    ) -> list[Path]:
        """Writes a "c" header, a folder of "verilog" or JSON for "wisardpkg", and returns the files.

        With rows to ``test``, it also writes a program that checks the answers for them. The other settings are those
        of ``wisard export``.
        """
        rows = None if test is None else self._source(test)
        return self._fitted().export(path, format, rows, input=input, scale=scale, stages=stages)

    @java_errors
    def merge(self: _Self, other: _Self) -> _Self:
        """Adds all that another model has learned, exactly. One must have been fitted ``like`` the other."""
        if not isinstance(other, WisardEstimator):
            raise TypeError(f"only another {type(self).__name__} can be merged, not a {type(other).__name__}")
        self._fitted().java.merge(other._fitted().java)
        # The other's rows could not be learned again under a new recipe.
        self._pipeline.kept = None
        return self

    @property
    @java_errors
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's or pixel's share of what the model relies on, as ``wisard explain`` gives it."""
        return self._fitted().importances()

    def _loaded(self) -> None:
        """Sets the attributes that follow from a model that was read from a file."""

    def _read_for(self, like: WisardEstimator | None, X: Any) -> _rows.Rows:
        """The rows of a ``fit``."""
        if like is None:
            return self._read_to_fit(X)
        if not isinstance(like, WisardEstimator) or like._task != self._task:
            raise TypeError(f"like must be a fitted {type(self).__name__}, not a {type(like).__name__}")
        return like._read(X)

    def _train(
        self, rows: _rows.Rows, targets: Targets | None, progress: Watcher = False, like: WisardEstimator | None = None
    ) -> None:
        if like is not None:
            pipeline = like._pipeline.around(like._pipeline.java.emptyCopy())
            pipeline.use(self.n_jobs)
            pipeline.java.train(*pipeline.labelled(rows, targets))
            self._adopt(pipeline)
            self.settings_, self.estimates_ = "those of another model", dict[str, float]()
            return
        parameters = self.get_params(deep=False)
        if isinstance(rows, FirstRow):
            if parameters["window"] not in (None, "auto"):
                raise ValueError("one row is too few to set up a window of a given length; call fit first")
            parameters["window"] = "auto"
        options = _options.train_options(self._task, parameters)
        self._adopt_training(*Pipeline.train(rows, targets, options, _options.threads(self.n_jobs), progress))

    def _adopt_training(self, pipeline: Pipeline, training: Any) -> None:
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

    def _read_to_fit(self, X: Any) -> _rows.Rows:
        return _rows.read(X, series=True if _series.is_asked_for(getattr(self, "encoder", None)) else None)

    def _source(self, X: Any) -> Any:
        rows = self._read(X)
        return self._pipeline.source(rows)

    def _learn(self, rows: _rows.Rows, targets: Targets | None) -> None:
        self._learn_source(*self._pipeline.labelled(rows, targets))

    def _learn_source(self, source: Any, labels: Any) -> None:
        pipeline = self._pipeline
        kept = pipeline.kept.plus(source, labels) if pipeline.kept else None
        if kept and kept.call_for_a_new_recipe():
            options = _options.train_options(self._task, self.get_params(deep=False))
            self._adopt_training(*pipeline.chosen_again(kept, options))
        else:
            pipeline.change(pipeline.java.train, source, labels, kept)

    def _learn_and_keep(self, x: Row, answer: Any) -> None:
        """Learns a dict, with a Column of its answer, while rows are kept."""
        dicts = self._pipeline.dicts
        table = dicts.java.table(*dicts.values(x), answer)
        source = java("org.wisard4j.python.SlicedSource").retyped(table, table.schema())
        self._learn_source(source, self._pipeline.java.layout().labelIn(source))

    def _unlearn(self, rows: _rows.Rows, targets: Targets | None) -> None:
        pipeline = self._pipeline
        source, labels = pipeline.labelled(rows, targets)
        pipeline.require("UNTRAIN")
        kept = pipeline.kept.minus(source, labels) if pipeline.kept else None
        pipeline.change(pipeline.java.untrain, source, labels, kept)

    def _first_rows(self, X: Any) -> _rows.Rows:
        """The rows of a first ``partial_fit``. The model that follows its stream has no recipe to choose again."""
        rows = self._read_to_fit(X)
        rows.more_follow = getattr(self, "window", None) != "auto"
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
