import pickle

import numpy as np
import pandas as pd
import pytest
from samples import model_file

from wisard4j import WisardClassifier, WisardRegressor


def tones(rows, seed, steps=48):
    """Two channels, whose classes differ only in rate."""
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % 3
    angles = (0.5 + 0.4 * y)[:, None, None] * np.arange(steps) + rng.uniform(0, 7, (rows, 2, 1))
    return np.sin(angles) + rng.normal(0, 0.3, angles.shape), y


def nested(X):
    return pd.DataFrame({f"var_{c}": pd.Series([pd.Series(one[c]) for one in X], dtype=object) for c in range(2)})


def test_an_array_of_three_axes_is_series_of_any_later_length():
    model = pickle.loads(pickle.dumps(WisardClassifier().fit(*tones(30, 1))))
    assert model.n_features_in_ == 2
    assert model.score(*tones(30, 2, steps=70)) > 0.95
    with pytest.raises(ValueError, match=r"takes series of 2 channel\(s\)"):
        model.predict(tones(3, 2)[0][:, :1])


def test_series_from_0_to_1_are_no_images():
    X, y = tones(30, 1)
    assert "local shapes" in WisardClassifier().fit((X - X.min()) / np.ptp(X), y).settings_


@pytest.mark.parametrize(
    "form", [nested, lambda X: [one.tolist() for one in X], lambda X: [pd.DataFrame(one.T) for one in X]]
)
def test_each_form_of_unequal_series_gives_the_same_model(form, tmp_path):
    X, y = tones(24, 1)
    unequal = [one[:, : 30 + at % 7] for at, one in enumerate(X)]
    model = WisardClassifier().fit(unequal, y)
    assert model.score(*tones(30, 2)) > 0.9
    assert model_file(WisardClassifier().fit(form(unequal), y), tmp_path) == model_file(model, tmp_path)


def test_the_encoder_says_that_a_table_or_a_long_frame_holds_series(tmp_path):
    X, y = tones(24, 1)
    X = X[:, :1]
    expected = model_file(WisardClassifier().fit(X, y), tmp_path)
    long = pd.DataFrame({"x": X.ravel()}, pd.MultiIndex.from_product([range(24), range(48)]))
    for form in (X[:, 0], pd.DataFrame(X[:, 0]), long):
        assert model_file(WisardClassifier(encoder="series").fit(form, y), tmp_path) == expected


def test_series_are_learned_unlearned_and_regressed(tmp_path):
    model = WisardClassifier().fit(*tones(30, 1))
    before = model_file(model, tmp_path)
    assert model_file(model.partial_fit(*tones(9, 2)), tmp_path) != before
    assert model_file(model.unlearn(*tones(9, 2)), tmp_path) == before
    assert WisardRegressor().fit(*tones(45, 1)).score(*tones(30, 2)) > 0.9


def test_series_of_other_channels_are_refused_by_index():
    with pytest.raises(ValueError, match="index 1 has 3 channels, but the first has 2"):
        WisardClassifier(encoder="series").fit([np.ones((2, 9)), np.ones((3, 9))], [0, 1])
