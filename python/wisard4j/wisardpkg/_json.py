"""A model's JSON as a dict of its settings, in which the cells and mappings are parts that stay in Java."""

from __future__ import annotations

import json
from typing import Any

import jpype
import numpy as np

from wisard4j._arrays import from_bytes, lend
from wisard4j._jvm import java

Config = dict[str, Any]
_PART = "$part"


def parse(text: str) -> Config:
    return _config(java("org.wisard4j.python.JsonTree").parse(from_bytes(text.encode())))


def config_of(model: Any) -> Config:
    return _config(java("org.wisard4j.python.JsonTree").of(model))


def build(config: Config, width: int) -> Any:
    """The Java model. `width` is that of the rows to come, or 0."""
    return _tree(config).build(width)


def dumps(config: Config) -> str:
    text = _tree(config).write()
    memory = np.empty(text.size(), np.uint8)
    text.copyTo(lend(memory))
    return str(memory.data, "utf-8")


def snapshot(config: Config) -> Config:
    """A copy in plain values, which shares no list with the caller."""
    return _joined(*_split(config))


def _config(tree: Any) -> Config:
    return _joined(str(tree.outline()), tree.parts())


def _tree(config: Config) -> Any:
    outline, parts = _split(config)
    return java("org.wisard4j.python.JsonTree")(outline, java("org.wisard4j.python.JsonTree$Part")[:](parts))


def _joined(outline: str, parts: Any) -> Config:
    def resolve(members: Config) -> Any:
        return parts[members[_PART]] if type(members.get(_PART)) is int else members

    return dict(json.loads(outline, object_hook=resolve))


def _split(config: Config) -> tuple[str, list[Any]]:
    parts: list[Any] = []

    def plain(value: Any) -> Any:
        """Parts, NumPy's arrays and numbers, and ranges, as JSON has them."""
        if isinstance(value, jpype.JObject):
            parts.append(value)
            return {_PART: len(parts) - 1}
        return value.tolist() if hasattr(value, "tolist") else list(value)

    return json.dumps(config, separators=(",", ":"), default=plain), parts
