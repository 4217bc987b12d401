"""What all models share. A model's settings are a dict in the form of wisardpkg's JSON, from which Java builds it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from wisard4j._arrays import from_bytes, from_strings
from wisard4j._jvm import java, java_errors
from wisard4j.wisardpkg._json import Config, build, config_of, dumps, parse, snapshot
from wisard4j.wisardpkg._support import WisardError, errors, settings

config_sufix = ".json"
ramdata_sufix = ".wdpkg"


class Engine:
    """A Java model. wisardpkg's settings do not give the width of a row, so it is built anew for the first rows."""

    def __init__(self, config: Config) -> None:
        self._adopt(build(config, 0))
        self._labels: list[str] | None = None
        self.base = int(self.model.base())
        self._config = snapshot(config) if self.is_new else {}

    def labels(self) -> list[str]:
        """The model's labels, in Java's order."""
        if self._labels is None:
            self._labels = from_strings(self.model.labels())
        return self._labels

    def change(self, width: int, apply: Callable[[Any], object]) -> None:
        """Calls ``apply`` with the Java model that suits rows of this width."""
        model = build(self._config, width) if self.is_new else self.model
        self._labels = None
        apply(model)
        if self.is_new:
            self._adopt(model)

    def amend(self, changes: Config, apply: Callable[[Any], object]) -> None:
        """Changes a setting of the Java model, and of any that is built later."""
        apply(self.model)
        self._config = {**self._config, **changes}

    def to_config(self) -> Config:
        """The settings and the cells."""
        return snapshot(self._config) if self.is_new else config_of(self.model)

    def _adopt(self, model: Any) -> None:
        self.model = model
        self.is_new = bool(model.width() == 0)


class Model:
    _engine: Engine

    @errors
    def json(self, target: bool | str | os.PathLike[str] = False, path: str = "") -> str:
        """The model as JSON, which its constructor takes.

        ``json(name)`` writes the file ``name + ".json"`` and returns that name.
        ``json(True, path)`` puts the RAM data in side files whose names start with ``path``.
        """
        text = dumps({**self._to_config(), "version": "2.0.0a7"})
        if isinstance(target, str | os.PathLike) and target:
            name = os.fspath(target) + config_sufix
            _write(name, text)
            return name
        if not target:
            return text
        config = json.loads(text)
        for discriminator in _discriminators(config):
            data = discriminator["data"]
            discriminator["data"] = path + hashlib.sha256(data.encode()).hexdigest()[:20] + ramdata_sufix
            _write(discriminator["data"], data)
        return dumps(config)

    @errors
    def jsonConfig(self) -> str:
        """The settings and mappings, without what was learned."""
        config = json.loads(self.json())
        for key in ("clusters", "unsupervisedCluster"):
            config.pop(key, None)
        for discriminator in _discriminators(config):
            del discriminator["data"], discriminator["count"]
        return json.dumps(config, indent=2, sort_keys=True)

    def getsizeof(self) -> int:
        """Roughly the bytes of memory that the model takes."""
        return int(self._engine.model.sizeInBytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.json(),)

    def _to_config(self) -> Config:
        return self._engine.to_config()

    def _parse(self, text: str, mark: str, keywords: Config) -> Config:
        """The JSON given to a constructor, in which the key ``mark`` shows the type of model."""
        settings(self, keywords, {})
        try:
            config = java_errors(parse)(text)
        except ValueError as error:
            raise WisardError(f"that is not the text of a model's JSON: {error}") from None
        marks = ("classes", "discriminatorsLimit", "limit", "numberOfTrainings", "entrySize")
        if next((key for key in marks if key in config), None) != mark:
            raise WisardError(f"the JSON does not hold a {type(self).__name__}")
        return config


def _discriminators(node: Any) -> Iterator[Config]:
    if isinstance(node, dict) and isinstance(node.get("data"), str):
        yield node
    elif isinstance(node, dict):
        for value in node.values():
            yield from _discriminators(value)
    elif isinstance(node, list) and node and isinstance(node[0], dict):
        for item in node:
            yield from _discriminators(item)


def _write(name: str, text: str) -> None:
    """A failure leaves an existing file as it was."""
    content = from_bytes(text.encode())
    java("org.wisard4j.internal.file.AtomicFile").write(Path(name).absolute(), lambda out: out.write(content))
