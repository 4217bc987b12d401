import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from wisard4j import WisardClassifier


def rare(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(600, 3))
    return X, (X[:, 0] + random.normal(size=600) > 1.5).astype(int)


def test_weights_multiply_the_odds_and_a_threshold_only_moves_the_answers():
    X, y = rare(0)
    new, truth = rare(1)
    plain = WisardClassifier().fit(X, y)
    odds = plain.decision_function(new)
    assert roc_auc_score(truth, odds) == pytest.approx(roc_auc_score(truth, plain.predict_proba(new)[:, 1]))
    for weights, factor in [({1: 5}, 5), ("balanced", (y == 0).sum() / y.sum())]:
        model = WisardClassifier(class_weight=weights).fit(X, y)
        assert model.decision_function(new) == pytest.approx(odds + np.log(factor))
        assert np.array_equal(model.predict(new), model.decision_function(new) > 0)
    model = WisardClassifier(decision_threshold={1: 0.1}).fit(X, y)
    assert np.array_equal(model.decision_function(new), odds)
    assert np.array_equal(model.predict(new), plain.predict_proba(new)[:, 1] >= 0.1)


def test_labels_may_hold_commas_and_a_misspelt_one_is_refused():
    X, y = rare(0)
    labels = np.array(["<=50K", "a, b"])[y]
    weights = {"<=50K": 1e-7, "a, b": 2.5}
    assert WisardClassifier(class_weight=weights).fit(X, labels).describe()["classWeight"] == weights
    with pytest.raises(ValueError, match=r"'a,b'.* is not among"):
        WisardClassifier(class_weight={"a,b": 2}).fit(X, labels)
