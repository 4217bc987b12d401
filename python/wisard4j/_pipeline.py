"""A trained Java Pipeline, and how rows from Python meet its columns."""

from __future__ import annotations

import itertools
import json
import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wisard4j import _arrays, _columns, _options, _rows
from wisard4j._dicts import DictRows
from wisard4j._jvm import java, java_errors


@dataclass(frozen=True)
class Targets:
    """What a model is to learn for each row."""

    #: A Java Column, and the name of its ColumnType.
    column: Any
    kind: str
    name: str


class Pipeline:
    """Pickles as the bytes of its model file."""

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
        self.names: list[str] | None = None
        if self._inputs.named() and not self.image_shape:
            self.names = _arrays.from_strings(answers.names(self._inputs))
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
    def train(cls, rows: _rows.Rows, targets: Targets | None, options: Any, threads: int) -> tuple[Pipeline, Any]:
        """The pipeline, and Java's Training, which tells about it."""
        source = rows.source(rows.schema(learning=True), threads)
        position = source.schema().size()
        if targets is not None:
            field = _columns.field(_free_name(targets.name, source.schema()), targets.kind)
            source = source.with_(position, field, targets.column)
        options.labelAt(-1 if targets is None else position)
        training = _train(source, options)
        return cls(training.pipeline(), rows.white if isinstance(rows, _rows.Images) else None), training

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Pipeline:
        return cls(java("org.wisard4j.pipeline.Pipeline").load(_java_path(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        self.java.save(_java_path(path))

    def read(self, X: Any, owner: str) -> _rows.Rows:
        rows = _rows.read(X, images=self.image_shape is not None, white=self._white)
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
        if self.image_shape is None:
            return java("org.wisard4j.table.Schema")(schema.fields(), self._by_name(rows))
        image = java("org.wisard4j.table.Field")(self._first.name(), self._first.type(), schema.field(0).shape())
        return java("org.wisard4j.table.Schema")(java("java.util.List").of(image), self._inputs.named())

    def labelled(self, rows: _rows.Rows, targets: Targets | None) -> tuple[Any, Any]:
        """The same with the targets, and the Selection that picks those."""
        source = self.source(rows)
        if targets is None:
            return source, java("org.wisard4j.table.Selection").NONE
        position = source.schema().size() if source.schema().named() else self._label_position
        source = source.with_(position, _columns.field("(y)", targets.kind), targets.column)
        return source, self.java.layout().labelAt(source, position)

    def describe(self) -> dict[str, Any]:
        return dict(json.loads(str(java("org.wisard4j.io.output.Json").write(self.java.describe()))))

    def importances(self) -> NDArray[np.float64]:
        explanation = java("org.wisard4j.explain.Explanations").of(self.java).overall()
        if self.image_shape:
            return _arrays.to_numpy(explanation.images().get(0).weights()).reshape(self.image_shape[:2])
        return _arrays.to_numpy(java("org.wisard4j.python.Answers").weights(explanation, self._inputs))

    def _by_name(self, rows: _rows.Rows) -> bool:
        return self.names is not None and rows.names is not None

    @java_errors
    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (bytes(self.java.toBytes()), self._white)


@java_errors
def _unpickle(model_file: bytes, white: int | None) -> Pipeline:
    return Pipeline(java("org.wisard4j.pipeline.Pipeline").fromBytes(_arrays.from_bytes(model_file)), white)


def _train(source: Any, options: Any) -> Any:
    """Lets signal handlers run meanwhile, and stops if one raises, as that of Ctrl-C does."""
    fit = java("org.wisard4j.python.Fit")(source, options)
    try:
        fit.start()
        while fit.stillRuns():
            pass
    finally:
        # Java must be done with the memory of X before Python goes on.
        fit.cancel()
        while fit.stillRuns():
            pass
    return fit.result()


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
