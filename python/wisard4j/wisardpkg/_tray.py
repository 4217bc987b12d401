"""The quick way into Java for a single row."""

from __future__ import annotations

import os
import threading
from typing import Any

import numpy as np

from wisard4j._arrays import lend
from wisard4j._jvm import java

_LEAST_BYTES = 1 << 16


class Tray:
    """Memory that is shared with a Java Tray, which says how it is used."""

    __slots__ = ("bytes", "doubles", "ints", "java", "size")

    def __init__(self, size: int) -> None:
        self.size = size
        self.bytes = bytearray(size)
        self.doubles = np.frombuffer(self.bytes, np.float64)
        self.ints = self.doubles.view(np.int32)
        self.java: Any = java("org.wisard4j.python.SharedRowBuffer")(lend(self.doubles)) if size else None


class _OfThread(threading.local):
    tray = Tray(0)


_own = _OfThread()
if hasattr(os, "register_at_fork"):
    # Making a tray tells a forked child that it cannot use Java.
    os.register_at_fork(after_in_child=lambda: _own.__dict__.clear())


def tray_for(size: int) -> Tray:
    """This thread's tray, with more than this many bytes."""
    tray = _own.tray
    if tray.size <= size:
        tray = _own.tray = Tray(max(_LEAST_BYTES, size // 4 * 8))
    return tray


def holding(row: bytes | bytearray, room: int = 0) -> Tray:
    """The same, with a row on it and room for the answer."""
    size = len(row)
    tray = tray_for(size + room)
    tray.bytes[:size] = row
    return tray
