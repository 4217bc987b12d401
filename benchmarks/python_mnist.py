"""Times fit plus predict on MNIST, from NumPy arrays to an array of labels, beside wisardpkg if it can be imported.

    PYTHONPATH=python python benchmarks/python_mnist.py

Both sides get the same bits, 28 RAMs of 28 bits, bleaching and one thread.
"""

import gzip
import importlib.util
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from wisard4j import WisardClassifier

DATA = Path(os.environ.get("WISARD_DATA", Path(__file__).resolve().parents[2] / "shared" / "data")) / "mnist"


def read(part: str) -> tuple[Any, Any]:
    pixels = np.frombuffer(gzip.decompress((DATA / f"{part}-images-idx3-ubyte.gz").read_bytes()), np.uint8, offset=16)
    labels = np.frombuffer(gzip.decompress((DATA / f"{part}-labels-idx1-ubyte.gz").read_bytes()), np.uint8, offset=8)
    return (pixels.reshape(len(labels), -1) >= 128).astype(np.uint8), labels


def with_wisard4j(X: Any, y: Any, new: Any) -> Any:
    model = WisardClassifier(encoder="bits", tuple_size=28, rams=28, mapping="random", decision="bleaching", n_jobs=1)
    return model.fit(X, y).predict(new)


def with_wisardpkg(X: Any, y: Any, new: Any) -> Any:
    wp = importlib.import_module("wisardpkg")
    model = wp.Wisard(28)
    if wp.__version__.startswith("1."):
        model.train(X.tolist(), y.astype(str).tolist())
        return np.array(model.classify(new.tolist()), y.dtype)
    model.train(wp.DataSet(X.tolist(), y.astype(str).tolist()))
    return np.array(model.classify(wp.DataSet(new.tolist())), y.dtype)


def main() -> None:
    (X, y), (new, truth) = read("train"), read("t10k")

    def measure(name: str, job: Callable[[Any, Any, Any], Any], runs: int) -> list[float]:
        seconds = []
        for _ in range(runs):
            start = time.perf_counter()
            answers = job(X, y, new)
            seconds.append(time.perf_counter() - start)
        print(f"{name:10} accuracy {np.mean(answers == truth):.4f}, seconds:", *(f"{each:.3f}" for each in seconds))
        return seconds

    first, *later = measure("wisard4j", with_wisard4j, 8)
    if importlib.util.find_spec("wisardpkg"):
        best = min(measure("wisardpkg", with_wisardpkg, 2))
        print(f"against its best: {best / first:.1f}x at first (Java starts), then {best / np.median(later):.1f}x")


if __name__ == "__main__":
    main()
