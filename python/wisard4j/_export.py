"""Writes a model for a chip, or for wisardpkg."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any

from wisard4j._jvm import java

_ALL_ROWS = 2**31 - 1


def write(pipeline: Any, path: Any, kind: str, test: Any, **settings: Any) -> list[Path]:
    """The files that were written. The pipeline, the path and any rows to test are Java's."""
    given = {name: value for name, value in settings.items() if value is not None}
    if kind == "wisardpkg":
        if given or test is not None:
            raise ValueError("test, input, scale and stages are for the formats 'c' and 'verilog'")
        java("org.wisard4j.io.wisardpkg.Wisardpkg").write(pipeline.model(), path)
        return [Path(str(path))]
    if kind not in ("c", "verilog"):
        raise ValueError(f"format={kind!r}: use 'c', 'verilog' or 'wisardpkg'")
    exporter = java("org.wisard4j.export.Exporter")(pipeline)
    if "input" in given:
        given["input"] = java("org.wisard4j.export.InputType").parse(given["input"])
    for name, value in given.items():
        getattr(exporter, name)(value)
    if test is not None:
        exporter.test(test, _ALL_ROWS)
    try:
        result = exporter.writeC(path) if kind == "c" else exporter.writeVerilog(path)
    except java("org.wisard4j.export.ExportRefusal") as refusal:
        raise ValueError(f"{refusal.getMessage()}{_way_out(refusal, pipeline, kind)}") from None
    for note in result.notes():
        warnings.warn(str(note), stacklevel=4)
    return [Path(str(file)) for file in result.files()]


def _way_out(refusal: Any, pipeline: Any, kind: str) -> str:
    task = str(pipeline.task().name())
    if kind == "verilog" and task == "REGRESS":
        return "; a circuit gives classes only, so use format='c'"
    method = "method='boost:slants=0'"
    if pipeline.layout().inputs().field(0).type().name() == "IMAGE":
        method = "method='votes'" if task == "CLASSIFY" else "method='boost', encoder='quantile:4'"
    settings = "max_luts=1000" if kind == "verilog" else f"{method}, max_size='32KB'"
    return {
        "FREEZE": "; export the model that freeze(X, y, max_size='32KB') returns",
        "RETRAIN": f"; fit a model with {settings}",
        "LEAVE_OUT": f"; fit a model with {settings}, and without the column {str(refusal.column())!r}",
    }.get(str(refusal.remedy().name()), "")
