"""Merging, reasons, freezing, export, progress, and columns of texts or vectors."""

import signal

import numpy as np
import pandas as pd
import pytest
from samples import blobs, model_file, orders

from wisard4j import WisardClassifier, WisardRegressor


def test_merged_shards_are_the_model_of_all_rows(tmp_path):
    X, y = blobs()
    north = WisardClassifier(rams=16).fit(X[y > 0], y[y > 0])
    south = WisardClassifier().fit(X[y == 0], y[y == 0], like=north)
    whole = WisardClassifier().fit(X, y, like=north)
    assert south.classes_.tolist() == [0]
    assert model_file(north.merge(south), tmp_path) == model_file(whole, tmp_path)
    assert np.array_equal(north.predict_proba(X), whole.predict_proba(X))
    with pytest.raises(ValueError, match="`like`"):
        north.merge(WisardClassifier(rams=16).fit(X + 5, y + 5))
    assert north.classes_.tolist() == [0, 1, 2]


def test_merged_rows_outlast_a_small_first_call():
    X, _ = blobs()
    first = WisardRegressor(rams=16).partial_fit(X[:10], X[:10, 0])
    first.merge(WisardRegressor().fit(X[10:20], X[10:20, 0], like=first)).partial_fit(X[20:], X[20:, 0])
    assert first.describe()["rows"] == len(X)
    with pytest.raises(TypeError, match="like must be a fitted WisardClassifier"):
        WisardClassifier().fit(*blobs(), like=first)


def test_reasons_name_the_deciding_column():
    X, _ = orders()
    reasons = WisardRegressor().fit(X, 10 * X["weight"]).explain(X[:20], top=2)
    assert {next(iter(row)) for row in reasons} == {"weight"}
    assert [row["weight"] > 0 for row in reasons] == list(X["weight"][:20] > 3)
    assert max(map(len, reasons)) == 2


def test_a_frozen_copy_fits_its_size_and_is_exported(tmp_path):
    X, y = blobs()
    model = WisardClassifier(encoder="thermometer:8", tuple_size=6).fit(X, y)
    with pytest.raises(ValueError, match=r"too large for a chip; export the model that freeze\("):
        model.export(tmp_path / "blobs.h")
    small = model.freeze(X, y, max_size="2KB")
    assert len(model_file(small, tmp_path)) <= 2000
    assert small.score(*blobs(seed=1)) > 0.9
    assert small.export(tmp_path / "blobs.h", test=X, input="float") == [
        tmp_path / "blobs.h",
        tmp_path / "blobs_test.c",
    ]
    assert "const float" in (tmp_path / "blobs.h").read_text()
    with pytest.raises(ValueError, match="max_luts"):
        small.export(tmp_path / "circuit", "verilog")
    assert model.partial_fit(X, y).describe()["rows"] == 2 * len(X)


@pytest.mark.filterwarnings("ignore:the search was interrupted")
def test_ctrl_c_in_a_search_leaves_the_best_model_so_far(monkeypatch):
    monkeypatch.setattr("wisard4j._fit.SECONDS_PER_REPORT", 0)
    reports = []

    def watch(progress):
        reports.append(progress)
        if progress.stage == "searching" and progress.best is not None:
            signal.default_int_handler(signal.SIGINT, None)

    random = np.random.default_rng(0)
    X = random.random((600, 4))
    y = X[:, 0] + 0.2 * random.random(600) > 0.6
    with pytest.warns(UserWarning, match="best model so far"):
        model = WisardClassifier(best=True, time=9999).fit(X, y, progress=watch)
    assert [report.stage for report in reports[-2:]] == ["searching", "done"]
    assert model.score(X, y) > 0.85


def test_progress_is_printed_on_request(capsys):
    WisardClassifier(rams=8).fit(*blobs(), progress=True)
    assert capsys.readouterr().err.endswith(" s: done\n")


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, lambda texts: pd.Series(texts, name="review")])
def test_a_sequence_of_texts_is_one_column(wrap):
    texts = [f"the meal number {row} was really {'good' if row % 2 else 'awful'} today" for row in range(60)]
    model = WisardClassifier(rams=64).fit(wrap(texts), np.arange(60) % 2)
    assert model.describe()["columns"][0]["type"] == "text"
    assert model.predict(wrap(["the meal was really good", "the meal was really awful"])).tolist() == [1, 0]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_column_of_vectors_is_a_column_for_each_place(library, optional):
    X, y = blobs()
    cells = [None, *X[1:].tolist()]
    X[0] = np.nan
    frames = optional(library)
    model = WisardClassifier(rams=16).fit(frames.DataFrame({"v": cells, "shop": ["a", "b"] * 60}), y)
    assert model.feature_names_in_.tolist() == ["v[0]", "v[1]", "v[2]", "v[3]", "shop"]
    flat = pd.DataFrame(X, columns=model.feature_names_in_[:4]).assign(shop=["a", "b"] * 60)
    assert np.array_equal(model.predict_proba(flat), WisardClassifier(rams=16).fit(flat, y).predict_proba(flat))
    assert WisardClassifier(rams=16).fit(frames.Series(cells), y).score(*blobs(seed=1)) > 0.9


def test_vectors_of_two_lengths_are_refused():
    with pytest.raises(ValueError, match=r"column 'v' has the shape \(2,\) at index 0, but \(1,\) at index 1"):
        WisardClassifier().fit(pd.DataFrame({"v": [[1, 2], [3]]}), [0, 1])
