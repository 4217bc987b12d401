"""Times the default classifier beside LightGBM's on one thread, on a million noisy rows of 20 numbers.

    PYTHONPATH=python python benchmarks/python_boosting.py

It needs the lightgbm package. Both sides first learn a small table, so that starting Java is not timed.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.datasets import make_classification

from wisard4j import WisardClassifier

TRAINING_ROWS, TEST_ROWS, COLUMNS = 1_000_000, 100_000, 20
SINGLE_ROWS = 1000


def generate(kind: str) -> tuple[Any, Any]:
    rows = TRAINING_ROWS + TEST_ROWS
    if kind == "clusters":
        x, y = make_classification(rows, COLUMNS, n_informative=10, flip_y=0.1, random_state=2)
        return x, y
    random = np.random.default_rng(2)
    x = random.normal(size=(rows, COLUMNS))
    if kind == "curves":
        score = np.sin(2 * x[:, 2]) + x[:, 3] - x[:, 4] ** 2 / 2 + x[:, 5] / 2 + 0.5
    else:
        score = x @ random.normal(size=COLUMNS) / 3
    return x, (score + x[:, 0] * x[:, 1] + random.normal(size=rows) > 0).astype(int)


def best_seconds(call: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(model: Any, x: Any, y: Any) -> str:
    test = x[TRAINING_ROWS:]
    model.fit(x[:5000], y[:5000])
    fit = best_seconds(lambda: model.fit(x[:TRAINING_ROWS], y[:TRAINING_ROWS]), 1)
    batch = best_seconds(lambda: model.predict(test), 3) / TEST_ROWS
    single = best_seconds(lambda: [model.predict(test[row : row + 1]) for row in range(SINGLE_ROWS)], 3) / SINGLE_ROWS
    return f"{model.score(test, y[TRAINING_ROWS:]):.4f} | {fit:.2f} | {batch * 1e6:.2f} | {single * 1e6:.0f}"


def main() -> None:
    print("| rows | model | accuracy | fit, s | a batch, µs a row | one row a call, µs |\n|---|---|---|---|---|---|")
    for kind in ("clusters", "curves", "slope"):
        x, y = generate(kind)
        print(f"| {kind} | wisard4j | {measure(WisardClassifier(n_jobs=1), x, y)} |")
        print(f"| | LightGBM | {measure(LGBMClassifier(n_jobs=1, verbose=-1), x, y)} |", flush=True)


if __name__ == "__main__":
    main()
