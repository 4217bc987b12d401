"""Waits for Java to train, tells how far it is, and hears Ctrl-C meanwhile."""

from __future__ import annotations

import math
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wisard4j._jvm import java

#: A shorter time would fill a log with lines that say the same.
SECONDS_PER_REPORT = 1.0


@dataclass(frozen=True)
class Progress:
    """How far a fit has come."""

    seconds: float
    #: "reading", "training", "searching" or "done". Rows that are too many to copy are read again to be learned.
    stage: str
    #: The share of the reading or the search that is done, or None.
    done: float | None = None
    #: How many models the search has tried, and the best one's figure.
    trials: int = 0
    metric: str | None = None
    best: float | None = None

    def __str__(self) -> str:
        done = "" if self.done is None else f" {self.done:.0%}"
        best = "" if self.best is None else f", best {self.metric} {self.best:.4f}, trials {self.trials}"
        return f"{self.seconds:.0f} s: {self.stage}{done}{best}"


#: True prints a line a second, and a function is called with each Progress.
Watcher = bool | Callable[[Progress], object]


def train(source: Any, options: Any, progress: Watcher = False) -> Any:
    """Java's Training. Signal handlers run meanwhile, and the fit is given up if one raises, as that of Ctrl-C does."""
    start = time.monotonic()
    tell = progress if callable(progress) else _print if progress else None
    fit = java("org.wisard4j.python.Fit")(source, options)
    try:
        fit.start()
        due = start + SECONDS_PER_REPORT
        while fit.stillRuns():
            if tell and time.monotonic() >= due:
                tell(_progress(fit.status(), float(source.progress()), time.monotonic() - start))
                due = time.monotonic() + SECONDS_PER_REPORT
    except KeyboardInterrupt:
        if not _ends_with_a_model(fit):
            raise
        warnings.warn("the search was interrupted, and leaves the best model so far", stacklevel=2)
    finally:
        # Java must be done with the memory of X before Python goes on.
        fit.cancel()
        while fit.stillRuns():
            pass
    training = fit.result()
    if tell:
        tell(Progress(time.monotonic() - start, "done"))
    return training


def _ends_with_a_model(fit: Any) -> bool:
    """Stops a search that has a model to give. A second Ctrl-C gives that up too."""
    if fit.status() is None:
        return False
    fit.stopSearch()
    while fit.stillRuns():
        pass
    return bool(fit.succeeded())


def _progress(search: Any, read: float, seconds: float) -> Progress:
    if search is None:
        return Progress(seconds, "training") if math.isnan(read) else Progress(seconds, "reading", read)
    best = None if math.isnan(search.best()) else float(search.best())
    return Progress(seconds, "searching", float(search.done()), int(search.trials()), str(search.metric()), best)


def _print(progress: Progress) -> None:
    print(f"wisard4j: {progress}", file=sys.stderr, flush=True)
