import io

import numpy as np
import pandas as pd
import pytest
from samples import bars, blobs, model_file, orders

from wisard4j import WisardClassifier


def predictions(printed):
    return pd.read_csv(io.StringIO(printed))["prediction"].tolist()


def test_python_and_the_command_write_the_same_file(wisard, tmp_path):
    X, y = orders()
    X.join(y).to_csv(tmp_path / "orders.csv", index=False)
    wisard("train", tmp_path / "orders.csv", "-o", tmp_path / "orders.wisard")
    assert model_file(WisardClassifier().fit(X, y), tmp_path) == (tmp_path / "orders.wisard").read_bytes()


@pytest.mark.parametrize("sample", [blobs, bars])
def test_the_command_predicts_with_a_model_from_python(sample, wisard, tmp_path):
    model = WisardClassifier().fit(*sample())
    model.save(tmp_path / "model.wisard")
    new = sample(seed=1)[0]
    np.save(tmp_path / "new.npy", new)
    printed = wisard("predict", tmp_path / "model.wisard", tmp_path / "new.npy")
    assert predictions(printed) == model.predict(new).tolist()


@pytest.mark.parametrize("header", [True, False])
def test_python_uses_a_model_whose_label_came_first(header, wisard, tmp_path):
    X, y = orders()
    y.to_frame().join(X).to_csv(tmp_path / "orders.csv", index=False, header=header)
    wisard("train", tmp_path / "orders.csv", "--label", 1, "-o", tmp_path / "orders.wisard")
    model = WisardClassifier.load(tmp_path / "orders.wisard")
    printed = wisard("predict", tmp_path / "orders.wisard", tmp_path / "orders.csv")
    assert model.n_features_in_ == 4
    assert model.predict(X).tolist() == model.predict(X.to_numpy()).tolist() == predictions(printed)
    model.partial_fit(X.to_numpy(), y).unlearn(X, y)
    assert model_file(model, tmp_path) == (tmp_path / "orders.wisard").read_bytes()


@pytest.mark.parametrize("labels", [[10, 9, -1], [True, False, True], ["b", "007", "7"], ["01", "2", "3"]])
def test_loaded_labels_are_typed_by_their_spelling(labels, tmp_path, monkeypatch):
    X, codes = blobs()
    y = np.array(labels)[codes]
    model = WisardClassifier().fit(X, y)
    monkeypatch.chdir(tmp_path)
    model.save("é.wisard")
    loaded = WisardClassifier.load(tmp_path / "é.wisard")
    assert repr(loaded.classes_.tolist()) == repr(model.classes_.tolist())
    assert np.array_equal(loaded.predict_proba(X), model.predict_proba(X))


def test_a_file_that_is_no_model_is_refused(tmp_path):
    with pytest.raises((FileNotFoundError, ValueError), match=r"nothing\.wisard"):
        WisardClassifier.load(tmp_path / "nothing.wisard")
    (tmp_path / "text.wisard").write_text("a,b\n1,2\n" * 20)
    with pytest.raises(ValueError, match=r"text\.wisard"):
        WisardClassifier.load(tmp_path / "text.wisard")
