import io
import pickle

import numpy as np
import pandas as pd
import pytest
from samples import bars, model_file, orders

from wisard4j import WisardClassifier, WisardRegressor


def costs(seed=0):
    X, _ = orders(seed=seed)
    return X, (3 * X["weight"] + 10 * (X["shop"] == "north")).round(2).rename("cost")


@pytest.fixture(scope="module")
def model():
    return WisardRegressor().fit(*costs())


def test_it_learns_a_table_and_tells_what_mattered(model):
    assert model.score(*costs(seed=1)) > 0.95
    assert set(model.feature_names_in_[np.argsort(model.feature_importances_)[-2:]]) == {"weight", "shop"}
    assert model.feature_importances_.sum() == pytest.approx(1)


def test_settings_reach_the_model():
    facts = WisardRegressor(mean="simple", steps=2, min_zero=1, min_one=3, tuple_size=9).fit(*costs()).describe()
    assert [facts[key] for key in ("mean", "steps", "minZero", "minOne")] == ["simple", 2, 1, 3]
    assert WisardRegressor(model="clusregression", limit=2, tuple_size=9).fit(*costs()).describe()["limit"] == 2


def test_it_learns_images():
    assert WisardRegressor().fit(*bars()).score(*bars(seed=1)) > 0.9


def test_unlearn_undoes_partial_fit(model, tmp_path):
    X, y = costs(seed=1)
    copy = pickle.loads(pickle.dumps(model)).partial_fit(X, y + 100)
    assert np.mean(copy.predict(X) - model.predict(X)) > 30
    assert model_file(copy.unlearn(X, y + 100), tmp_path) == model_file(model, tmp_path)


@pytest.mark.parametrize("bad", [np.nan, np.inf, None, pd.NA])
def test_a_target_that_is_no_number_is_refused(bad):
    with pytest.raises(ValueError, match="NaN or infinity, first at index 1"):
        WisardRegressor().fit(np.eye(3), [1.5, bad, 2])


def test_the_command_writes_and_reads_the_same_file(model, wisard, tmp_path):
    X, y = costs()
    X.join(y).to_csv(tmp_path / "costs.csv", index=False)
    wisard("train", tmp_path / "costs.csv", "-o", tmp_path / "costs.wisard")
    assert model_file(model, tmp_path) == (tmp_path / "costs.wisard").read_bytes()
    printed = pd.read_csv(io.StringIO(wisard("predict", tmp_path / "costs.wisard", tmp_path / "costs.csv")))
    assert WisardRegressor.load(tmp_path / "costs.wisard").predict(X) == pytest.approx(printed["prediction"])
    with pytest.raises(ValueError, match="holds a model to regress, which is no WisardClassifier"):
        WisardClassifier.load(tmp_path / "costs.wisard")
