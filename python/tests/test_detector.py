import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from wisard4j import WisardDetector


def ring(rows, seed):
    """Each column alone takes every value from -1 to 1, but no row lies in the middle."""
    random = np.random.default_rng(seed)
    angles = random.uniform(0, 2 * np.pi, rows)
    return np.column_stack([np.cos(angles), np.sin(angles)]) + random.normal(0, 0.05, (rows, 2))


def test_flags_the_middle_of_a_ring_and_about_the_wanted_share_of_it():
    model = WisardDetector(false_alarms=0.05).fit(ring(1500, 0))
    middle = np.random.default_rng(1).normal(0, 0.15, (100, 2))
    assert (model.predict(middle) == -1).mean() > 0.95
    assert 0.025 < (model.predict(ring(3000, 2)) == -1).mean() < 0.1


def test_finds_outliers_among_its_own_rows():
    X = np.vstack([ring(1000, 0), [[0, 0], [3, 3], [-4, 0]]])
    model = WisardDetector()
    assert list(model.fit_predict(X)[-3:]) == [-1, -1, -1]
    assert roc_auc_score(np.arange(len(X)) >= 1000, -model.score_samples(X)) > 0.99


def test_updates_and_unlearns_exactly(tmp_path):
    model = WisardDetector().fit(ring(300, 0))
    before = pickle.dumps(model)
    middle = np.random.default_rng(1).normal(0, 0.1, (200, 2))
    assert model.partial_fit(middle).predict([[0, 0]]) == [1]
    assert pickle.dumps(model.unlearn(middle)) == before
    with pytest.raises(ValueError, match="not learned"):
        model.unlearn(middle)
    model.save(tmp_path / "ring.wisard")
    assert WisardDetector.load(tmp_path / "ring.wisard").predict([[0, 0]]) == [-1]


def test_a_new_category_is_an_anomaly():
    frame = pd.DataFrame(ring(400, 0), columns=["x", "y"]).assign(shop=["north", "south"] * 200)
    new = pd.DataFrame({"x": [1, 1], "y": [0, 0], "shop": ["north", "moon"]})
    assert list(WisardDetector().fit(frame).predict(new)) == [1, -1]
