"""Times the same calls on wisard4j and on whichever wisardpkg can be imported, and prints a table.

    PYTHONPATH=python python benchmarks/python_speed.py [SCRIPTS [CALLS]]

Both arguments are regular expressions, which pick by name. The scripts are estimator, models, large, lists and
encoders. Each side of each script has a process of its own, so a first run includes Java's compilation.
Imports are not timed.
"""

import gzip
import importlib
import importlib.util
import itertools
import multiprocessing
import os
import re
import struct
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

DATA = Path(os.environ.get("WISARD_DATA", Path(__file__).resolve().parents[2] / "shared" / "data")) / "mnist"
OURS, PEER = "wisard4j.wisardpkg", "wisardpkg"
MOST_RUNS = 12
# wisardpkg is compiled ahead of time, so its first run is nearly its best.
SECONDS_PER_CALL = {OURS: 1.5, PEER: 0.5}

Calls = Iterator[tuple[str, Callable[[], object]]]


def read(part: str) -> tuple[Any, Any]:
    pixels = np.frombuffer(gzip.decompress((DATA / f"{part}-images-idx3-ubyte.gz").read_bytes()), np.uint8, offset=16)
    labels = np.frombuffer(gzip.decompress((DATA / f"{part}-labels-idx1-ubyte.gz").read_bytes()), np.uint8, offset=8)
    return pixels.reshape(len(labels), -1), labels


def bits(part: str) -> tuple[Any, Any]:
    pixels, labels = read(part)
    return (pixels >= 128).astype(np.uint8), labels


def trained(model: Any, *data: Any) -> Any:
    model.train(*data)
    return model


def estimator(wp: Any) -> Calls:
    """From arrays to an array of labels, with 28 RAMs of 28 bits, bleaching and one thread."""
    (X, y), (new, _) = bits("train"), bits("t10k")
    if wp.__name__ == OURS:
        from wisard4j import WisardClassifier

        model = WisardClassifier(
            encoder="bits", tuple_size=28, rams=28, mapping="random", decision="bleaching", n_jobs=1
        )

    def fit_and_predict() -> Any:
        if wp.__name__ == OURS:
            return model.fit(X, y).predict(new)
        rows, labels = X.tolist(), y.astype(str).tolist()
        if wp.__version__.startswith("1."):
            return np.array(trained(wp.Wisard(28), rows, labels).classify(new.tolist()), y.dtype)
        return np.array(trained(wp.Wisard(28), wp.DataSet(rows, labels)).classify(wp.DataSet(new.tolist())), y.dtype)

    yield "`WisardClassifier`: `fit` and `predict`", fit_and_predict


def models(wp: Any) -> Calls:
    (X, y), (new, _) = bits("train"), bits("t10k")
    rows, labels = X.tolist(), y.astype(str).tolist()
    yield "`Wisard(28)`, which starts Java", lambda: wp.Wisard(28)
    if wp.__version__.startswith("1."):
        return
    yield "`DataSet` from lists", lambda: wp.DataSet(rows, labels)
    yield "floor: Python reads those lists", lambda: sum(map(len, map(bytearray, rows)))
    # Lists are wisardpkg's quickest way to take an array, even with the time to make them.
    yield "`DataSet` from an array", lambda: wp.DataSet(X if wp.__name__ == OURS else X.tolist(), labels)
    data, tests = wp.DataSet(rows, labels), wp.DataSet(new.tolist())
    tests_apart = [tests[index] for index in range(len(tests))]
    singles = tests_apart[:2000]
    yield "`train`", lambda: wp.Wisard(28).train(data)
    model = trained(wp.Wisard(28), data)
    yield "`classify`", lambda: model.classify(tests)
    yield "`rank`", lambda: model.rank(tests)
    yield "`classify`, 2,000 single rows", lambda: [model.classify(row) for row in singles]
    yield "`rank`, 2,000 single rows", lambda: [model.rank(row) for row in singles]
    yield "`getMentalImages`", model.getMentalImages
    yield from files(wp, "", model, data)
    alone = trained(wp.Discriminator(28, 784), data)
    yield "`Discriminator.train`", lambda: wp.Discriminator(28, 784).train(data)
    yield (
        "`Discriminator.classify`, all rows",
        lambda: alone.classify(tests) if wp.__name__ == OURS else [alone.classify(row, 0) for row in tests_apart],
    )
    yield "`ClusWisard.train`", lambda: wp.ClusWisard(28, 0.1, 1000, 5).train(data)
    numbers = wp.DataSet(rows, y.astype(float).tolist())
    yield "`RegressionWisard.train`", lambda: wp.RegressionWisard(28).train(numbers)
    regressor = trained(wp.RegressionWisard(28), numbers)
    yield "`predict`", lambda: regressor.predict(tests)
    yield "regression `json()`", regressor.json
    cells = regressor.json()
    yield "`RegressionWisard(json)`", lambda: wp.RegressionWisard(cells)
    yield "`predict`, 2,000 single rows", lambda: [regressor.predict(row) for row in singles]
    yield "regression `train`, 2,000 single rows", lambda: [regressor.train(row, 1.0) for row in singles]


def files(wp: Any, suffix: str, model: Any, data: Any) -> Calls:
    yield f"`json()`{suffix}", model.json
    text = model.json()
    yield f"`Wisard(json)`{suffix}", lambda: wp.Wisard(text)
    with tempfile.TemporaryDirectory() as folder:
        # wisardpkg would append to a file that exists.
        names = (os.path.join(folder, str(number)) for number in range(MOST_RUNS))
        yield f"`DataSet.save`{suffix}", lambda: data.save(next(names))
        data.save(os.path.join(folder, "saved"))
        yield f"`DataSet(file)`{suffix}", lambda: wp.DataSet(os.path.join(folder, "saved.wpkds"))


def large(wp: Any) -> Calls:
    """A million rows, which repeat 1,000 noisy copies of each of 100 classes, and their model."""
    if wp.__version__.startswith("1."):
        return
    random, data = np.random.default_rng(1), wp.DataSet()
    for label, prototype in enumerate(random.random((100, 784)) < 0.5):
        copies = (prototype ^ (random.random((1000, 784), np.float32) < 0.1)).view(np.uint8)
        for row in [wp.BinInput(row) for row in copies.tolist()] * 10:
            data.add(row, str(label))
    wp.Wisard(28)
    yield "`train`, large", lambda: wp.Wisard(28).train(data)
    yield from files(wp, ", large", trained(wp.Wisard(28), data), data)


def lists(wp: Any) -> Calls:
    """The calls that 1.6.3 has for what `models` times."""
    if wp.__name__ == PEER and not wp.__version__.startswith("1."):
        return
    (X, y), (new, _) = bits("train"), bits("t10k")
    rows, labels, tests = X.tolist(), y.astype(str).tolist(), new.tolist()
    wp.Wisard(28)
    yield "1.6.3's `train` on lists", lambda: wp.Wisard(28).train(rows, labels)
    model = trained(wp.Wisard(28), rows, labels)
    yield "1.6.3's `classify` of lists", lambda: model.classify(tests)
    yield "1.6.3's `classify`, 2,000 single rows", lambda: [model.classify([row]) for row in tests[:2000]]
    yield "1.6.3's `train`, 2,000 single rows", lambda: [model.train([row], ["0"]) for row in tests[:2000]]


def encoders(wp: Any) -> Calls:
    if wp.__version__.startswith("1."):
        return
    pixels, random = read("t10k")[0], np.random.default_rng(1)
    floats, narrow = pixels / 255, random.random((200_000, 16))
    wp.Wisard(28)

    def each(encoder: Any, rows: Any) -> Callable[[], object]:
        return lambda: [encoder.transform(row) for row in rows]

    def whole(encoder: Any, array: Any) -> Callable[[], object]:
        if wp.__name__ == OURS:
            return lambda: encoder.transform(array)

        def row_by_row() -> None:
            data = wp.DataSet()
            for row in array.tolist():
                data.add(encoder.transform(row))

        return row_by_row

    float_lists, pack = floats.tolist(), struct.Struct("784d").pack
    yield "floor: Python reads 10,000 lists of floats", lambda: sum(map(len, itertools.starmap(pack, float_lists)))
    for name, encoder in {
        "Thresholding": wp.Thresholding(0.5),
        "MeanThresholding": wp.MeanThresholding(),
        "SimpleThermometer": wp.SimpleThermometer(4, 0, 1),
        "DynamicThermometer": wp.DynamicThermometer([2, 6] * 392),
    }.items():
        yield f"`{name}`, lists of floats", each(encoder, float_lists)
        yield f"`{name}`, whole array", whole(encoder, floats)
    yield "`Thresholding`, lists of pixels", each(wp.Thresholding(128), pixels.tolist())
    yield "`Thresholding`, an array's rows", each(wp.Thresholding(0.5), floats)
    narrow_lists = narrow.tolist()
    yield "`SimpleThermometer`, 200,000 lists of 16", each(wp.SimpleThermometer(8, 0, 1), narrow_lists)
    if wp.__name__ == OURS:
        nothing = importlib.import_module("jpype").JClass("java.lang.Thread").onSpinWait
        yield "floor: 200,000 empty calls into Java", lambda: [nothing() for _ in narrow_lists]
    yield "`SimpleThermometer`, that whole array", whole(wp.SimpleThermometer(8, 0, 1), narrow)
    walks = random.normal(size=(500, 100, 2)).cumsum(axis=1)
    yield "`KernelCanvas(2, 256)`, 500 lists of 100 points", each(wp.KernelCanvas(2, 256), walks.tolist())
    yield "`KernelCanvas(2, 256)`, that whole array", whole(wp.KernelCanvas(2, 256), walks)


def measure(script: Callable[[Any], Calls], module: str, pattern: str) -> dict[str, list[float]]:
    """The milliseconds of each run of each call."""
    times: dict[str, list[float]] = {}
    for name, call in script(importlib.import_module(module)):
        if not re.search(pattern, name) or (module == PEER and name.startswith("floor")):
            continue
        runs = times[name] = []
        while len(runs) < MOST_RUNS and sum(runs) < 1000 * SECONDS_PER_CALL[module]:
            start = time.perf_counter()
            call()
            runs.append(1000 * (time.perf_counter() - start))
    return times


def measure_apart(*arguments: Any) -> dict[str, list[float]]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def main(script_names: str = "", pattern: str = "") -> None:
    print("| call | wisardpkg, best | wisard4j, first | best | first, times faster | best, times faster |")
    print("|---|---|---|---|---|---|")
    for script in (estimator, models, large, lists, encoders):
        if re.search(script_names, script.__name__):
            theirs = measure_apart(script, PEER, pattern) if importlib.util.find_spec(PEER) else {}
            for name, runs in measure_apart(script, OURS, pattern).items():
                peer = min(theirs.get(name, [np.nan]))
                cells = (peer, runs[0], min(runs), peer / runs[0], peer / min(runs))
                print(
                    "|",
                    name,
                    "|",
                    *("|" if np.isnan(cell) else f"{cell:,.{int(cell < 10)}f} |" for cell in cells),
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
