"""A trained Java Pipeline, and how rows from Python meet its columns."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _arrays, _columns, _export, _fit, _options, _rows
from wisard4j._dicts import DictRows
from wisard4j._jvm import java, java_errors
from wisard4j._kept import ENOUGH_ROWS, KeptRows


@dataclass(frozen=True)
class Targets:
    """What a model is to learn for each row."""

    #: A Java Column, and the name of its ColumnType.
    column: Any
    kind: str
    name: str


class Pipeline:
    """Pickles as the bytes of its model file, and so without its kept rows."""

    def __init__(self, pipeline: Any, white: int | None = None) -> None:
        self.java = pipeline
        self._white = white
        layout = pipeline.layout()
        self._label_position = int(layout.label())
        answers, inputs = java("org.wisard4j.python.Answers"), layout.inputs()
        self._inputs = answers.columnsOfX(layout)
        self._first = first = inputs.field(0)
        self.image_shape: tuple[int, int, int] | None = None
        if first.type().name() == "IMAGE" and inputs.size() == 1:
            shape = first.shape()
            self.image_shape = (int(shape.height()), int(shape.width()), int(shape.channels()))
        self.width = int(first.shape().size() if self.image_shape else self._inputs.size())
        self._reads_series = first.type().name() == "SERIES" and inputs.size() == 1
        if self._reads_series:
            self.width = int(first.shape().channels())
        self.names: list[str] | None = None
        if self._inputs.named() and not self.image_shape and not self._reads_series:
            self.names = _arrays.from_strings(answers.names(self._inputs))
        #: All that it has learned, while those rows are too few to choose its recipe for good.
        self.kept: KeptRows | None = None
        self.threads = 1
        self._n_jobs: object = ()
        #: The form of the last rows, and their Schema.
        self._last: tuple[object, Any] = None, None

    @cached_property
    def dicts(self) -> DictRows:
        return DictRows(self.java)

    def use(self, n_jobs: int | None) -> None:
        # Counting the cores takes longer than answering a row.
        if n_jobs != self._n_jobs:
            self.threads, self._n_jobs = _options.threads(n_jobs), n_jobs
            self.java.threads(self.threads)

    @classmethod
    def train(
        cls, rows: _rows.Rows, targets: Targets | None, options: Any, threads: int, progress: _fit.Watcher
    ) -> tuple[Pipeline, Any]:
        """The pipeline, and Java's Training, which tells about it."""
        source = rows.source(rows.schema(learning=True), threads)
        position = source.schema().size()
        if targets is not None:
            field = _columns.field(_free_name(targets.name, source.schema()), targets.kind)
            source = source.with_(position, field, targets.column)
        options.labelAt(-1 if targets is None else position)
        training = _fit.train(source, options, progress)
        pipeline = cls(training.pipeline(), rows.white if isinstance(rows, _rows.Images) else None)
        if rows.more_follow and rows.count < ENOUGH_ROWS and not options.searches():
            pipeline.kept = KeptRows.first(source, pipeline.java.layout(), rows.strings())
        return pipeline, training

    def chosen_again(self, kept: KeptRows, options: Any) -> tuple[Pipeline, Any]:
        """As ``train``, from the kept rows."""
        training = _fit.train(kept.source(self.width), options.labelAt(self._label_position))
        pipeline = self.around(training.pipeline())
        pipeline.kept = kept.after_choosing()
        return pipeline, training

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Pipeline:
        return cls(java("org.wisard4j.pipeline.Pipeline").load(_java_path(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        self.java.save(_java_path(path))

    def around(self, pipeline: Any) -> Pipeline:
        """For another Java Pipeline that takes the same rows."""
        return Pipeline(pipeline, self._white)

    def export(self, path: str | os.PathLike[str], kind: str, test: Any, **settings: Any) -> list[Path]:
        return _export.write(self.java, _java_path(path), kind, test, **settings)

    def read(self, X: Any, owner: str) -> _rows.Rows:
        rows = _rows.read(X, images=self.image_shape is not None, series=self._reads_series, white=self._white)
        if self._reads_series and (not isinstance(rows, _rows.Series) or rows.width != self.width):
            raise ValueError(
                f"{owner} takes series of {self.width} channel(s): X must have the shape (rows, {self.width}, steps), "
                f"or be a list of arrays of ({self.width}, steps)"
            )
        if self.image_shape and not isinstance(rows, _rows.Images):
            height, width, channels = self.image_shape
            shape = f"{height}, {width}" + (f", {channels}" if channels > 1 else "")
            raise ValueError(f"{owner} takes images: X must be an array of numbers with the shape (rows, {shape})")
        if not self.image_shape and not self._by_name(rows) and rows.width != self.width:
            raise ValueError(f"X has {rows.width} features, but {owner} is expecting {self.width} features as input.")
        return rows

    def source(self, rows: _rows.Rows) -> Any:
        """A TableSource in which Java finds the model's columns: by name where both sides have names, else in order."""
        form, schema = self._last
        if form != rows.form():
            schema = self._schema(rows)
            self._last = rows.form(), schema
        return rows.source(schema, self.threads)

    def _schema(self, rows: _rows.Rows) -> Any:
        schema = rows.schema(learning=False)
        if self.image_shape is None and not self._reads_series:
            return java("org.wisard4j.table.Schema")(schema.fields(), self._by_name(rows))
        field = java("org.wisard4j.table.Field")(self._first.name(), self._first.type(), schema.field(0).shape())
        return java("org.wisard4j.table.Schema")(java("java.util.List").of(field), self._inputs.named())

    def labelled(self, rows: _rows.Rows, targets: Targets | None) -> tuple[Any, Any]:
        """The same with the targets, and the Selection that picks those."""
        source = self.source(rows)
        if targets is None:
            return source, java("org.wisard4j.table.Selection").NONE
        position = source.schema().size() if source.schema().named() else self._label_position
        source = source.with_(position, _columns.field("(y)", targets.kind), targets.column)
        return source, self.java.layout().labelAt(source, position)

    def require(self, capability: str) -> None:
        self.java.model().require(java("org.wisard4j.model.Capability").valueOf(capability))

    def change(self, call: Callable[[Any, Any], object], source: Any, labels: Any, kept: KeptRows | None) -> None:
        """Trains or untrains, after which the kept rows are these. Ctrl-C is heard only once Java has done so."""
        before, self.kept = self.kept, kept
        try:
            call(source, labels)
        except Exception:
            self.kept = before
            raise

    def describe(self) -> dict[str, Any]:
        return dict(json.loads(str(java("org.wisard4j.io.output.Json").write(self.java.describe()))))

    def importances(self) -> NDArray[np.float64]:
        explanation = java("org.wisard4j.explain.Explanations").of(self.java).overall()
        if self.image_shape:
            return _arrays.to_numpy(explanation.images().get(0).weights()).reshape(self.image_shape[:2])
        return _arrays.to_numpy(java("org.wisard4j.python.Answers").weights(explanation, self._inputs))

    def reasons(self, source: Any, top: int) -> list[dict[str, float]]:
        if top < 1:
            raise ValueError(f"top={top!r}: it must be 1 or more")
        reasons = java("org.wisard4j.python.Answers").reasons(self.java, source, top)
        pairs = zip(_arrays.from_strings(reasons.names()), _arrays.to_numpy(reasons.weights()).tolist(), strict=True)
        return [dict(itertools.islice(pairs, count)) for count in _arrays.to_numpy(reasons.counts()).tolist()]

    def _by_name(self, rows: _rows.Rows) -> bool:
        return self.names is not None and rows.names is not None

    @java_errors
    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (bytes(self.java.toBytes()), self._white)


@java_errors
def _unpickle(model_file: bytes, white: int | None) -> Pipeline:
    return Pipeline(java("org.wisard4j.pipeline.Pipeline").fromBytes(_arrays.from_bytes(model_file)), white)


def _free_name(wanted: str, schema: Any) -> str:
    """A name for the label's column that no column of X has."""
    if not schema.named():
        return str(schema.defaultName(schema.size()))
    taken = java("org.wisard4j.table.text.NameIndex")(schema)
    candidates = itertools.chain([wanted], (f"{wanted}{number}" for number in itertools.count(2)))
    return next(name for name in candidates if taken.positionOf(name) < 0)


def _java_path(path: str | os.PathLike[str]) -> Any:
    # Java keeps the working directory that it started in, whatever os.chdir does later.
    return java("java.io.File")(os.path.abspath(path)).toPath()
