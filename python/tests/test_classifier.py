import pickle

import numpy as np
import pandas as pd
import pytest
from samples import bars, blobs, model_file
from sklearn.exceptions import NotFittedError

from wisard4j import WisardClassifier


@pytest.mark.parametrize(
    "labels",
    [
        np.array([10, 9, -1], np.int8),
        np.array([2**64 - 1, 2**64 - 2, 0], np.uint64),
        np.array([1.0, 1e20, -3.0], np.float32),
        np.array([True, False, True]),
        np.array(["b", "NA", " é😀 "]),
        np.array(["007", "1.0", "7"], object),
        np.array([3, 20, 100], object),
        np.array([b"x", b"y", b"z"]),
        np.array(["2020-01-02", "2020-01-01", "1999-01-01"], "datetime64[D]"),
    ],
    ids=lambda labels: str(labels.dtype),
)
def test_labels_come_back_as_they_were_given(labels):
    X, codes = blobs()
    y = labels[codes]
    model = pickle.loads(pickle.dumps(WisardClassifier(rams=32).fit(X, y)))
    answers = model.predict(X)
    assert answers.dtype == y.dtype
    assert answers.tolist() == y.tolist()
    assert model.classes_.tolist() == sorted(set(y.tolist()))
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()


@pytest.mark.parametrize("dtype", ["category", "Int64"])
def test_pandas_labels(dtype):
    X, y = blobs()
    assert WisardClassifier().fit(X, pd.Series(y, dtype=dtype)).predict(X).tolist() == y.tolist()


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([0, np.nan, 1], "NaN or None, first at index 1"),
        (["a", "b", None], "NaN or None, first at index 2"),
        (["a", np.nan, "b"], "NaN or None, first at index 1"),
        (pd.array(["a", pd.NA, "b"], "string"), "NaN or None, first at index 1"),
        (["a", " ", "b"], "blank label at index 1"),
        (["1", "1.0", "2"], "'1' and '1.0' would be one class"),
        ([1, "a", 2], "mixes strings and numbers"),
        ([0.5, 1, 2], "use WisardRegressor"),
        ([0, 1], "X has 3 rows, but y has 2"),
    ],
)
def test_bad_labels_are_refused(y, message):
    with pytest.raises(ValueError, match=message):
        WisardClassifier().fit(np.eye(3), y)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"tuple_size": 0}, "tuple_size=0: .*1024"),
        ({"tuple_size": "big"}, "tuple_size='big': .* takes a whole number"),
        ({"tuple_size": 2.5}, "tuple_size=2.5: .* takes a whole number"),
        ({"rams": 2**40}, "rams=.* takes a whole number"),
        ({"encoder": "warm"}, "'warm' is no encoder"),
        ({"mapping": "wild"}, "takes one of random, ordered"),
        ({"balanced": "no"}, "balanced='no': .* takes one of true, false"),
        ({"time": 5}, "`time` steers a search; add `best=true`"),
        ({"best": True, "time": "soon"}, "time='soon': .* such as 90s"),
        ({"max_size": "small"}, "'small' is no size"),
        ({"random_state": 0.5}, "use a whole number"),
    ],
)
def test_bad_settings_are_refused_by_name(setting, message):
    with pytest.raises(ValueError, match=message):
        WisardClassifier(**setting).fit(*blobs())


def test_settings_reach_the_model():
    model = WisardClassifier(
        encoder="thermometer:5:-3:11", tuple_size=np.int64(7), rams=9, decision="best", balanced=True, random_state=4
    )
    facts = model.fit(*blobs()).describe()
    assert [facts[key] for key in ("width", "tupleSize", "rams", "balanced", "seed")] == [20, 7, 9, True, 4]
    assert 0.8 < model.estimates_["accuracy"] <= 1


@pytest.mark.parametrize(
    ("settings", "fact", "value"),
    [
        ({"model": "cluswisard"}, "model", "cluswisard"),
        ({"min_score": 0.3, "threshold": 9, "limit": 2, "similarity": "wisardpkg"}, "minScore", 0.3),
        ({"memory": "bloom:64:2"}, "model", "bloom-wisard"),
        ({"window": 50}, "window", 50),
        ({"window": "auto"}, "task", "classify"),
    ],
)
def test_other_kinds_of_model(settings, fact, value):
    model = pickle.loads(pickle.dumps(WisardClassifier(rams=20, **settings).fit(*blobs())))
    assert model.describe()[fact] == value
    assert model.partial_fit(*blobs(seed=2)).score(*blobs(seed=1)) > 0.9
    assert model.predict_proba(blobs()[0]).shape == (120, 3)


def test_a_search_keeps_to_its_size(tmp_path):
    model = WisardClassifier(best=True, trials=2, time=60, max_size="3KB", metric="macro-f1").fit(*blobs())
    assert len(model_file(model, tmp_path)) <= 3000
    assert model.score(*blobs(seed=1)) > 0.9


def test_a_multi_pass_model_answers_but_cannot_unlearn():
    X, y = blobs(seed=1)
    model = pickle.loads(pickle.dumps(WisardClassifier(method="boost", trials=1).fit(*blobs())))
    assert np.mean(model.predict_proba(X).argmax(axis=1) == y) > 0.9
    with pytest.raises(ValueError, match="cannot untrain"):
        model.unlearn(*blobs())


def test_the_seed_decides_the_model_and_the_threads_do_not(tmp_path):
    one, two, other = (
        model_file(WisardClassifier(rams=64, **settings).fit(*bars(900)), tmp_path)
        for settings in ({"n_jobs": 1}, {"n_jobs": 2}, {"random_state": 5})
    )
    assert one == two != other


def test_unlearn_undoes_partial_fit_exactly(tmp_path):
    X, y = blobs()
    model = WisardClassifier().partial_fit(X[y > 0], y[y > 0], classes=[1, 2, 7])
    before = model_file(model, tmp_path)
    model.partial_fit(X[y == 0], y[y == 0])
    assert model.classes_.tolist() == [0, 1, 2, 7]
    assert model.score(X, y) == 1
    model.unlearn(X[y == 0], y[y == 0])
    assert model_file(model, tmp_path) == before
    assert model.predict_proba(X)[:, [0, 3]].max() == 0


def test_a_refused_call_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("wisard4j._rows.BYTES_PER_SLICE", 100)
    X, y = (bars()[0] > 99).reshape(90, -1).astype(int), bars()[1]
    model = WisardClassifier(encoder="bits").fit(X, y)
    before = model_file(model, tmp_path)
    bad = X.copy()
    bad[80, 2] = 3
    for call in (model.fit, model.partial_fit):
        with pytest.raises(ValueError, match="index 80, column 'column3': 3 is not a bit"):
            call(bad, y + 5)
    with pytest.raises(ValueError, match="index 89"):
        model.unlearn(X, np.r_[y[:-1], 0])
    with pytest.raises(ValueError, match="mix strings and numbers"):
        model.partial_fit(X[:1], ["new"])
    assert model_file(model, tmp_path) == before
    assert model.classes_.tolist() == [0, 1, 2]


def test_one_row_at_a_time():
    model = WisardClassifier(encoder="thermometer:16:-3:11", tuple_size=8)
    for row, label in zip(*blobs(30), strict=True):
        model.partial_fit([row], [label])
    assert model.score(*blobs(seed=1)) > 0.95


def test_an_unfitted_model_refuses(tmp_path):
    with pytest.raises(NotFittedError):
        WisardClassifier().save(tmp_path / "model.wisard")
    with pytest.raises(NotFittedError):
        WisardClassifier().unlearn(*blobs())
