"""Errors, seeds and keyword options, as every class of the package has them."""

from __future__ import annotations

import difflib
import itertools
import operator
import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import jpype

from wisard4j import _jvm

_P = ParamSpec("_P")
_R = TypeVar("_R")
THREADS = os.cpu_count() or 1


class WisardError(RuntimeError, ValueError):
    """Bad data or a bad setting. wisardpkg raises RuntimeError for these, and the rest of wisard4j ValueError."""


def errors(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Makes a function start Java, and raise WisardError for bad data and settings."""

    @wraps(function)
    def call(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
        _jvm.start()
        try:
            return function(*arguments, **keywords)
        except (ValueError, jpype.JException) as error:
            raise translated(error) from None

    return call


def translated(error: BaseException) -> BaseException:
    plain = _jvm.translated(error) if isinstance(error, jpype.JException) else error
    return WisardError(str(plain)) if isinstance(plain, ValueError) else plain


def seed_or_next(seed: int | None) -> int:
    """As in wisardpkg, objects differ from run to run and between processes, unless ``random.seed`` was called."""
    return random.getrandbits(31) if seed is None else operator.index(seed)


def settings(owner: object, given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults, overridden by keywords. One that is not known is dropped as wisardpkg drops it, with a warning."""
    for name in given:
        if name not in defaults:
            close = difflib.get_close_matches(name, defaults, 1)
            hint = f"did you mean '{close[0]}'?" if close else f"it takes {', '.join(defaults) or 'none here'}"
            _warn(f"{type(owner).__name__}() ignores the unknown keyword '{name}'; {hint}")
    merged = {name: given.get(name, default) for name, default in defaults.items()}
    return {name: bool(value) if isinstance(defaults[name], bool) else value for name, value in merged.items()}


def _warn(message: str) -> None:
    """Points at the user's line, however deep inside the package this is called."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe()))
    inside = list(itertools.takewhile(lambda module: module.startswith("wisard4j."), modules))
    warnings.warn(message, stacklevel=len(inside) + 1)


def of_type(value: Any, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value
