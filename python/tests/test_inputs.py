import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from samples import bars, blobs, model_file, orders

from wisard4j import WisardClassifier


def learned(X, y, folder):
    return model_file(WisardClassifier(tuple_size=8, rams=20).fit(X, y), folder)


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        scipy.sparse.csc_matrix,
        scipy.sparse.coo_array,
        lambda X: X.astype(np.float32),
        lambda X: X.astype(">i2"),
        lambda X: X.astype(object),
        lambda X: X.astype(str),
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: pd.DataFrame(X).astype("Int64"),
    ],
)
@pytest.mark.parametrize("lowest", [0, -9], ids=["bytes", "numbers"])
def test_every_form_of_a_matrix_gives_the_same_model(form, lowest, tmp_path):
    X, y = blobs()
    X = np.maximum(lowest, (10 * X).astype(int))
    assert learned(form(X), y, tmp_path) == learned(X, y, tmp_path)


@pytest.mark.parametrize("sample", [blobs, bars, orders])
def test_slices_do_not_show(sample, tmp_path, monkeypatch):
    X, y = sample()
    whole = WisardClassifier(rams=32).fit(X, y)
    answers = whole.predict_proba(X)
    monkeypatch.setattr("wisard4j._rows.BYTES_PER_SLICE", 500)
    sliced = WisardClassifier(rams=32).fit(X, y)
    assert model_file(sliced, tmp_path) == model_file(whole, tmp_path)
    assert np.array_equal(sliced.predict_proba(X), answers)


def test_masked_values_are_missing(tmp_path):
    X, y = blobs()
    assert learned(np.ma.masked_less(X, -1), y, tmp_path) == learned(np.where(X < -1, np.nan, X), y, tmp_path)


@pytest.mark.parametrize("missing", [np.nan, None])
def test_a_list_of_mixed_rows(missing):
    X = [[missing, "a"], [0, "a"], [0, missing], [9, "b"]] * 10
    model = WisardClassifier().fit(X, [0, 1, 2, 3] * 10)
    assert [column["type"] for column in model.describe()["columns"]] == ["number", "category"]
    assert [model.predict([row])[0] for row in X[:4]] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (pd.Categorical([7, 3, None]), "category"),
        (pd.Categorical([True, False, None]), "boolean"),
        (pd.array(["x", "y", None], "string"), "category"),
        (np.array(["x", "y", None], object), "category"),
        (pd.array([0, 5, None], "Int64"), "number"),
        (pd.array([True, False, None], "boolean"), "boolean"),
        (np.array([True, False, np.nan], object), "boolean"),
        (pd.to_datetime(["2020-01-01", "2021-06-05", None]), "time"),
        (pd.to_datetime(["2020-01-01", "2021-06-05", None]).tz_localize("Asia/Tokyo"), "time"),
        (pd.PeriodIndex(["2020-01", "2021-06", None], freq="M"), "time"),
        (["2020-01-01", "2021-06-05", None], "time"),
        (["1/2/2020", "25/6/2021", None], "category"),
        (pd.to_timedelta(["1s", "2h", None]), "number"),
    ],
)
def test_each_dtype_keeps_its_values_and_its_gaps_apart(values, kind):
    rows = pd.DataFrame({"value": values})
    model = WisardClassifier(rams=32).fit(pd.concat([rows] * 10), [0, 1, 2] * 10)
    assert model.describe()["columns"] == [{"name": "value", "type": kind}]
    assert [model.predict(rows[i : i + 1])[0] for i in range(3)] == [0, 1, 2]


@pytest.mark.parametrize("dtype", ["date32", "date64", "timestamp[s]", "timestamp[ns, tz=Asia/Tokyo]"])
def test_arrow_s_times_are_times(dtype, optional, tmp_path):
    optional("pyarrow")
    days = pd.Series(pd.to_datetime(["2020-01-01", "2021-06-05", None] * 10), name="day")
    # A copy, because pandas overwrites the gaps of a series that it converts.
    arrow = (days.dt.tz_localize("Asia/Tokyo") if "tz" in dtype else days).copy().astype(f"{dtype}[pyarrow]")
    assert learned(arrow.to_frame(), [0, 1, 2] * 10, tmp_path) == learned(days.to_frame(), [0, 1, 2] * 10, tmp_path)


def test_a_polars_frame_gives_the_model_of_pandas_without_pyarrow(optional, tmp_path, monkeypatch):
    polars = optional("polars")
    optional("pyarrow")
    X, y = orders()
    gaps = np.arange(len(X)) % 7 == 0
    times = pd.Series(pd.date_range("2020-01-01", periods=len(X), freq="5h")).mask(gaps)
    X = X.assign(
        sent=times.dt.tz_localize("Asia/Tokyo"),
        day=times.copy().astype("date32[pyarrow]"),
        wait=times - times[1],
        count=pd.array(np.arange(len(X)) % 5, "Int64"),
        fragile=X["gift"].astype("boolean").mask(gaps),
        code=pd.Categorical(np.where(gaps, None, X["weight"].round().astype(str))),
    )
    frames = [(frame, polars.from_pandas(frame)) for frame in (X, X[["weight", "price"]])]
    monkeypatch.delattr(polars.DataFrame, "to_pandas")
    monkeypatch.delattr(polars.Series, "to_arrow")
    for frame, same in frames:
        assert learned(same, polars.Series(y.name, y.tolist()), tmp_path) == learned(frame, y, tmp_path)


def test_categories_are_matched_by_value_and_not_by_code():
    model = WisardClassifier().fit(pd.DataFrame({"c": pd.Categorical([1, 2] * 10)}), ["one", "two"] * 10)
    for column in (pd.Categorical([2, 1], categories=[9, 2, 1]), [2.0, 1.0], ["2", "1"]):
        assert model.predict(pd.DataFrame({"c": column})).tolist() == ["two", "one"]


def test_columns_are_matched_by_name_or_else_in_order():
    X, y = orders()
    model = WisardClassifier().fit(X, y)
    new, truth = orders(seed=1)
    expected = model.predict_proba(new)
    assert model.score(new, truth) > 0.9
    assert model.feature_names_in_.tolist() == list(X.columns)
    assert np.array_equal(model.predict_proba(new.assign(delivery=truth).iloc[:, ::-1]), expected)
    assert np.array_equal(model.predict_proba(new.to_numpy()), expected)
    model.partial_fit(new.assign(delivery="unused"), truth).unlearn(new.to_numpy(), truth)
    assert np.array_equal(model.predict_proba(new), expected)
    with pytest.raises(ValueError, match="needs the column 'shop'"):
        model.predict(new.drop(columns="shop"))
    with pytest.raises(ValueError, match="index 0, column 'weight': 'heavy' is not a number"):
        model.predict(new.assign(weight="heavy"))
    assert not hasattr(model.fit(*blobs()), "feature_names_in_")


def test_strings_are_typed_as_in_a_file():
    X, y = orders()
    X["order"] = [f"A{i}" for i in range(len(X))]
    X["remark"] = [f"the parcel number {i} was {label}" for i, label in enumerate(y)]
    X["Delivery"] = 1
    with pytest.warns(UserWarning, match="column 'order' names the rows"):
        facts = WisardClassifier().fit(X, y).describe()
    assert [column["type"] for column in facts["columns"]] == [
        "number",
        "category",
        "boolean",
        "number",
        "text",
        "number",
    ]
    assert facts["label"] == "delivery2"


def test_columns_of_one_name_are_refused():
    with pytest.raises(ValueError, match="several columns are called 'a'"):
        WisardClassifier().fit(pd.DataFrame(np.eye(2), columns=["a", "a"]), [0, 1])


@pytest.mark.parametrize(
    "form",
    [
        lambda images: images / 255,
        lambda images: images.astype(np.float32),
        lambda images: images.astype(int),
        lambda images: images[..., np.newaxis],
        lambda images: images[:, np.newaxis],
    ],
)
def test_every_form_of_images_gives_the_same_model(form, tmp_path):
    images, y = bars()
    assert learned(form(images), y, tmp_path) == learned(images, y, tmp_path)


def test_channels_may_come_first_or_last():
    images, y = bars()
    coloured = np.stack([images, 255 - images, images // 2], axis=3)
    model = WisardClassifier().fit(coloured, y)
    assert model.describe()["columns"][0]["shape"] == "9x6x3"
    assert np.array_equal(model.predict_proba(coloured.transpose(0, 3, 1, 2)), model.predict_proba(coloured))


@pytest.mark.parametrize("trained", [np.asarray, np.float32, lambda images: images / 255])
def test_either_scale_of_images_is_answered_alike(trained):
    images, y = bars()
    model = WisardClassifier(rams=32).fit(trained(images), y)
    expected = model.predict_proba(images)
    for form in (images / 255, np.float32(images) / 255 * 1.0000002, images.astype(float)):
        assert np.array_equal(model.predict_proba(form), expected)


@pytest.mark.parametrize("trained", [bool, np.uint8, float])
def test_images_of_zeros_and_ones_are_answered_alike_in_any_dtype(trained):
    images, y = bars()
    bits = images > 50
    model = WisardClassifier().fit(bits.astype(trained), y)
    for dtype in (np.uint8, int, float):
        assert np.array_equal(model.predict_proba(bits.astype(dtype)), model.predict_proba(bits))


def test_dark_images_are_images_on_either_scale(tmp_path):
    images, y = bars()
    assert learned(np.float32(images // 16) / 255, y, tmp_path) == learned(images // 16, y, tmp_path)


def test_images_of_another_size_or_scale_are_refused():
    images, y = bars()
    model = WisardClassifier().fit(images / 255, y)
    assert model.score(*bars(seed=1)) == 1
    with pytest.raises(ValueError, match="or floats from 0 to 1, but X has"):
        model.predict(images * 2.0)
    for black in (images / 200, images / 255 / 255):
        with pytest.raises(ValueError, match="would be black"):
            model.predict(black)
    with pytest.raises(ValueError, match=r"the shape \(rows, 6, 9\)"):
        model.predict(images.reshape(len(images), -1))
    with pytest.raises(ValueError, match=r"6x9 image.*takes 9x6 image"):
        model.predict(images.transpose(0, 2, 1))


@pytest.mark.parametrize(("scale", "shift"), [(1, -100), (0.01, 0), (1e-6, 0)])
def test_values_that_are_no_pixels_are_plain_numbers(scale, shift, tmp_path):
    images, y = bars()
    X = images * float(scale) + shift
    assert learned(X, y, tmp_path) == learned(X.reshape(len(X), -1), y, tmp_path)


def test_a_sparse_matrix_is_never_made_dense():
    rows, width = 3000, 400_000
    y = np.arange(rows) % 2
    words = np.random.default_rng(1).integers(2, width, rows)
    X = scipy.sparse.coo_matrix((np.ones(2 * rows), (np.tile(np.arange(rows), 2), np.r_[words, y])), (rows, width))
    tracemalloc.start()
    try:
        model = WisardClassifier(tuple_size=16).fit(X, y)
        assert (model.predict(X) == y).mean() > 0.99
        assert tracemalloc.get_traced_memory()[1] < 10 * width
    finally:
        tracemalloc.stop()
    assert model.feature_importances_.shape == (model.n_features_in_,) == (width,)


def test_repeated_sparse_entries_add_up_and_stay_as_they_were():
    X = scipy.sparse.csr_matrix((np.ones(60), np.zeros(60, int), np.cumsum([0] + [1, 2] * 20)), (40, 2))
    y = np.arange(40) % 2
    assert WisardClassifier().fit(X, y).predict(X.toarray()).tolist() == y.tolist()
    assert X.nnz == 60


def test_a_frame_s_form_may_change_between_calls():
    frame = pd.DataFrame({"a": [0.0, 1.0] * 20, "b": ["x"] * 40, "c": [True, False] * 20, "d": [5, 5] * 20})
    model = WisardClassifier().fit(frame, [0, 1] * 20)
    for other in (frame, frame[["d", "c", "b", "a"]], frame.astype({"a": str}), frame.to_numpy(), frame):
        assert model.predict(other[:2]).tolist() == [0, 1]


def test_probabilities_come_the_same_in_pieces(monkeypatch):
    random = np.random.default_rng(1)
    X, y = random.random((9000, 3)), random.integers(0, 600, 9000)
    model = WisardClassifier(tuple_size=24, rams=4).fit(X[:1500], y[:1500])
    expected = np.vstack([model.predict_proba(part) for part in np.split(X, 3)])
    monkeypatch.setattr("wisard4j._labelling.BYTES_PER_BUFFER", 1_000_000)
    assert np.array_equal(model.predict_proba(X), expected)
