"""A first partial_fit that is too small to choose a recipe."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from samples import bars, blobs, model_file, orders

from wisard4j import WisardClassifier, WisardClusterer, WisardRegressor

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def few_are_enough(monkeypatch):
    for module in ("_kept", "_pipeline"):
        monkeypatch.setattr(f"wisard4j.{module}.ENOUGH_ROWS", 60)


def sparse():
    X, y = blobs()
    return scipy.sparse.csr_array(X * (X > 1)), y


@pytest.mark.parametrize("data", [blobs, bars, orders, sparse])
def test_row_by_row_ends_as_a_fit_on_enough_rows_does(data, tmp_path):
    X, y = data()
    model = WisardClassifier(rams=16)
    for row in range(70):
        model.partial_fit(X[row : row + 1], y[row : row + 1])
    at_once = WisardClassifier(rams=16).fit(X[:60], y[:60]).partial_fit(X[60:70], y[60:70])
    assert model_file(model, tmp_path) == model_file(at_once, tmp_path)
    assert model._pipeline.kept is None


def test_a_regressor_that_starts_on_one_row_learns():
    X = np.random.default_rng(0).random((90, 2))
    model = WisardRegressor().partial_fit(X[:1], X[:1, 0])
    for row in X[1:50]:
        model.learn_one(dict(enumerate(row)), row[0])
    assert model.score(X[50:], X[50:, 0]) > 0.8
    assert model.describe()["rows"] == 50


def test_clusters_are_found_again():
    X, _ = blobs()
    assert WisardClusterer().partial_fit(X[::3][:9]).partial_fit(X).n_clusters_ == 3


def test_the_rows_are_copies(tmp_path):
    X, y = bars()
    X = X.reshape(len(X), -1)
    buffer = X[:10].copy()
    model = WisardClassifier(rams=16).partial_fit(buffer, y[:10])
    buffer[:] = X[10:20]
    model.partial_fit(buffer, y[10:20])
    assert model_file(model, tmp_path) == model_file(WisardClassifier(rams=16).fit(X[:20], y[:20]), tmp_path)


def test_an_unlearned_row_does_not_come_back(tmp_path):
    X, y = orders()
    model = WisardClassifier(rams=16).partial_fit(X[:20], y[:20]).unlearn(X[:5], y[:5])
    with pytest.raises(ValueError, match="index 1: the model has not learned"):
        model.unlearn(X.iloc[[5, 4]], y.iloc[[5, 4]])
    with pytest.raises(ValueError, match="'dear' is not a number"):
        model.partial_fit(X[20:22].assign(price="dear"), y[20:22])
    model.partial_fit(X[20:40][X.columns[::-1]], y[20:40])
    assert model_file(model, tmp_path) == model_file(WisardClassifier(rams=16).fit(X[5:40], y[5:40]), tmp_path)


def test_the_rows_are_never_saved_or_pickled(tmp_path):
    X = pd.DataFrame({"town": ["Timbuktu", "Paris"] * 5})
    model = WisardClassifier().partial_fit(X, [0, 1] * 5)
    assert b"Timbuktu" not in pickle.dumps(model) + model_file(model, tmp_path)
    assert pickle.loads(pickle.dumps(model))._pipeline.kept is None


def test_a_dict_can_be_unlearned_as_a_frame(tmp_path):
    X, y = orders()
    model = WisardClassifier(rams=16).fit(X[1:], y[1:])
    before = model_file(model, tmp_path)
    model.learn_one(X.iloc[0].to_dict(), y[0])
    assert model_file(model.unlearn(X[:1], y[:1]), tmp_path) == before
