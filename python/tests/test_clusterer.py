import io
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from samples import bars, blobs, model_file
from sklearn.metrics import adjusted_rand_score

from wisard4j import WisardClusterer


@pytest.fixture(scope="module")
def model():
    return WisardClusterer().fit(blobs()[0])


def test_it_finds_the_groups_and_their_number(model):
    X, y = blobs(seed=1)
    assert model.n_clusters_ == 3
    assert adjusted_rand_score(model.labels_, blobs()[1]) == adjusted_rand_score(model.predict(X), y) == 1
    assert np.array_equal(model.predict_proba(X).argmax(axis=1), model.predict(X))
    assert 1 == model.score(blobs()[0]) > model.score(X) > model.score(-X)


def test_sparse_rows_give_the_same_clusters(model):
    sparse = scipy.sparse.csr_array(blobs()[0])
    assert np.array_equal(WisardClusterer().fit_predict(sparse), model.labels_)
    assert np.array_equal(model.predict_proba(sparse), model.predict_proba(blobs()[0]))


def test_unlearn_undoes_partial_fit(model, tmp_path):
    X = blobs(30, seed=1)[0]
    copy = pickle.loads(pickle.dumps(model)).partial_fit(X)
    assert np.array_equal(copy.labels_, model.predict(X))
    assert copy.bit_counts().sum() > model.bit_counts().sum()
    assert model_file(copy.unlearn(X), tmp_path) == model_file(model, tmp_path)


def test_over_ten_clusters_keep_their_numbers():
    X = np.repeat(np.kron(np.eye(12), np.ones(4)), 5, axis=0)
    model = WisardClusterer(12, encoder="bits", tuple_size=12, rams=8, mapping="random").fit(X)
    assert sorted(model.labels_[::5]) == list(range(12))
    assert np.array_equal(model.predict_proba(X).argmax(axis=1), model.labels_)
    assert np.array_equal(model.bit_counts()[model.labels_], 5 * X)


def test_it_clusters_images():
    images, y = bars()
    assert adjusted_rand_score(WisardClusterer(3).fit_predict(images), y) == 1


def test_the_command_and_python_share_the_file(model, wisard, tmp_path):
    X, y = blobs()
    model.save(tmp_path / "python.wisard")
    np.save(tmp_path / "rows.npy", X)
    printed = pd.read_csv(io.StringIO(wisard("predict", tmp_path / "python.wisard", tmp_path / "rows.npy")))
    assert printed["prediction"].tolist() == model.labels_.tolist()

    frame = pd.DataFrame(X, columns=list("abcd"))
    frame.assign(kind=y).to_csv(tmp_path / "rows.csv", index=False)
    wisard("train", tmp_path / "rows.csv", "--task", "cluster", "--label", "kind", "-o", tmp_path / "cli.wisard")
    loaded = WisardClusterer.load(tmp_path / "cli.wisard")
    assert adjusted_rand_score(loaded.partial_fit(frame).unlearn(X).predict(X), y) == 1
