import datetime
import pickle

import numpy as np
import pandas as pd
import pytest

from wisard4j import WisardClassifier, WisardRegressor


def trips(count, seed=0):
    random = np.random.default_rng(seed)
    for row in range(count):
        town = row // 300 + int(random.integers(3))
        x = {"price": float(random.random()), "town": f"town{town}", "rain": bool(random.integers(2))}
        yield x, 0 if x["price"] < 0.3 else 1 + town % 2


def test_a_classifier_starts_from_no_rows_and_follows_its_stream():
    model = WisardClassifier()
    assert model.predict_one({"price": 1}) is None
    assert model.predict_proba_one({"price": 1}) == {}
    right = 0
    for x, y in trips(900):
        right += model.predict_one(x) == y
        model.learn_one(x, y)
    assert right / 900 > 0.9
    probabilities = model.predict_proba_one({"town": "town2", "price": 0.1})
    assert list(probabilities) == [0, 1, 2] == model.classes_.tolist()
    assert sum(probabilities.values()) == pytest.approx(1)
    assert probabilities[0] > 0.8


def test_dicts_and_frames_give_the_same_model(tmp_path):
    rows, labels = zip(*trips(400), strict=True)
    frame = pd.DataFrame(rows)
    batch = WisardClassifier(window="auto", max_memory="2MB").fit(frame, labels)
    single = WisardClassifier(window="auto", max_memory="2MB")
    for index, (x, y) in enumerate(zip(rows, labels, strict=True)):
        single.learn_one(dict(reversed(x.items())) if index % 2 else x, y)
        if index == 100:
            single = pickle.loads(pickle.dumps(single))
        if index == 200:
            single.save(tmp_path / "model.wisard")
            single = WisardClassifier.load(tmp_path / "model.wisard")
    assert np.array_equal(single.predict_proba(frame), batch.predict_proba(frame))
    assert [batch.predict_one(x) for x in rows] == batch.predict(frame).tolist()


@pytest.mark.parametrize("estimator", [WisardClassifier, WisardRegressor])
@pytest.mark.parametrize("started", [False, True])
def test_a_row_of_a_frame_is_read_as_its_dict(estimator, started):
    rows, labels = zip(*trips(40), strict=True)
    frame = pd.DataFrame(rows)
    from_dicts, from_series = estimator(), estimator()
    if started:
        from_dicts.partial_fit(frame, labels)
        from_series.partial_fit(frame, labels)
    for x, (_, series), y in zip(rows, frame.iterrows(), labels, strict=True):
        assert from_series.predict_one(series) == from_dicts.predict_one(x)
        from_dicts.learn_one(x, y)
        from_series.learn_one(series, y)
    for wrong in ([0.5, "town1", True], frame[:1]):
        with pytest.raises(ValueError, match="must be a dict or a pandas Series"):
            from_series.predict_one(wrong)
    with pytest.raises(ValueError, match="spelt alike"):
        from_series.predict_one(pd.Series([0.1, 0.9], index=["price", "price"]))


def test_a_regressor_follows_its_target_to_another_key():
    random, model, errors = np.random.default_rng(0), WisardRegressor(window="auto"), []
    assert model.predict_one({0: 1.0}) == 0
    for row in range(3000):
        x = dict(enumerate(random.random(4)))
        y = x[row // 1500]
        errors.append(model.predict_one(x) - y)
        model.learn_one(x, y)
    assert np.std(errors[-500:]) < 0.1


def test_a_model_that_was_fitted_on_an_array_takes_positions_as_keys():
    X = np.random.default_rng(0).random((200, 3))
    model = WisardRegressor(rams=20).fit(X, X[:, 1])
    assert model.predict_one(dict(enumerate(X[7]))) == model.predict(X[7:8])[0]


def test_times_and_missing_values():
    model = WisardClassifier()
    start = datetime.datetime(2020, 1, 1)
    for row in range(300):
        when = start + datetime.timedelta(minutes=97 * row)
        model.learn_one({"when": when, "later": None if row < 100 else 1.5}, when.hour < 12)
    assert model.predict_one({"when": datetime.datetime(2020, 2, 1, 6)}) is True
    assert model.predict_one({"when": datetime.datetime(2020, 2, 1, 18), "later": None}) is False


def test_bad_rows_are_named_and_change_nothing():
    model = WisardClassifier()
    model.learn_one({"price": 1.0}, "a")
    with pytest.raises(ValueError, match="'price' holds numbers, not 'dear'"):
        model.learn_one({"price": "dear"}, "b")
    with pytest.raises(ValueError, match="NaN or None"):
        model.learn_one({"price": 2.0}, None)
    with pytest.raises(ValueError, match="none of the model's columns"):
        model.predict_one({"cost": 2.0})
    with pytest.warns(UserWarning, match="no column 'town'"):
        model.predict_one({"price": 2.0, "town": "x"})
    assert model.classes_.tolist() == ["a"]
    assert model.describe()["rows"] == 1
    with pytest.raises(ValueError, match="call fit first"):
        WisardClassifier(window=50).learn_one({"price": 1.0}, "a")
