import joblib
import numpy as np
import pytest
from samples import blobs, orders
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from wisard4j import WisardClassifier, WisardClusterer, WisardDetector, WisardRegressor

QUICK = {"rams": 32}
FOR_CLASSIFIERS = {"check_estimator_sparse_array", "check_estimator_sparse_matrix", "check_estimator_sparse_data"}


@parametrize_with_checks(
    [WisardClassifier(**QUICK), WisardRegressor(**QUICK), WisardClusterer(**QUICK), WisardDetector()]
)
def test_estimator_checks(estimator, check):
    if isinstance(estimator, WisardClusterer) and check.func.__name__ in FOR_CLASSIFIERS:
        pytest.xfail("the check takes any estimator with predict_proba for a classifier of its own four classes")
    check(estimator)


def test_grid_search_over_a_pipeline_in_two_processes():
    X, y = blobs()
    grid = {"wisardclassifier__encoder": ["threshold:99", "quantile:8"]}
    search = GridSearchCV(make_pipeline(StandardScaler(), WisardClassifier(**QUICK)), grid, cv=2, n_jobs=2).fit(X, y)
    assert search.best_params_ == {"wisardclassifier__encoder": "quantile:8"}
    assert search.score(*blobs(seed=1)) > 0.95


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_parallel_folds_score_as_serial_ones(backend):
    X, y = orders()
    serial = cross_val_score(WisardClassifier(**QUICK), X, y, cv=4, scoring="neg_log_loss", error_score="raise")
    with joblib.parallel_backend(backend):
        parallel = cross_val_score(WisardClassifier(**QUICK), X, y, cv=4, scoring="neg_log_loss", n_jobs=2)
    assert np.array_equal(parallel, serial)
