import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import wisard4j.wisardpkg as wp

ROWS = [[1, 0, 1], [0, 0, 1]]


def test_a_bin_input_is_a_list_of_bits():
    row = wp.BinInput(2)
    row[1] = 1
    row.extend([1, 0, 0, 0, 0, 0, 1])
    assert list(row) == row.list() == wp.BinInput(row.data()).list() == [0, 1, 1, 0, 0, 0, 0, 0, 1]
    assert row.data() == "B2CA"


@pytest.mark.parametrize("value", [2, 255, 256, -1, 0.5, np.nan])
def test_a_value_that_is_no_bit_is_refused(value):
    for make in (wp.BinInput, wp.DataSet().add, lambda row: wp.DataSet(np.array([row]))):
        with pytest.raises(RuntimeError, match="position 2"):
            make([0, value])


def test_a_refused_row_leaves_the_data_set_as_it_was():
    data = wp.DataSet(ROWS, ["a", "b"])
    with pytest.raises(RuntimeError, match="2 bits"):
        data.add([1, 0], "c")
    with pytest.raises(RuntimeError, match="not both"):
        data.add([1, 0, 0], 1.5)
    assert (len(data), data.getLabels(), data.getYs()) == (2, {0: "a", 1: "b"}, {})


@pytest.mark.parametrize("labels", [(), [" 1.0", "cão"], {1: "b"}, [0.5, -2], {0: 1.0}])
def test_a_data_set_comes_back_from_its_file(labels, tmp_path):
    data = wp.DataSet(ROWS, labels)
    wp.DataSet([[1]]).save(tmp_path / "rows")
    data.save(tmp_path / "rows")
    back = wp.DataSet(f"{tmp_path}/rows{wp.dataset_sufix}")
    assert [row.list() for row in back] == ROWS
    assert (back.getLabels(), back.getYs()) == (data.getLabels(), data.getYs())


@pytest.mark.parametrize(
    ("make", "bits"),
    [
        (lambda: wp.Thresholding(2), [0, 1, 1]),
        (wp.MeanThresholding, [0, 0, 1]),
        (lambda: wp.SimpleThermometer(2, maximum=4), [1, 0, 1, 0, 1, 1]),
        (lambda: wp.DynamicThermometer([1, 2, 3], maximum=[1, 2, 30]), [1, 1, 1, 1, 0, 0]),
    ],
)
def test_encoders(make, bits):
    assert make().transform([1, 2, 6]).list() == bits
    with pytest.raises(RuntimeError, match="missing"):
        make().transform([1, np.nan, 6])


def test_a_canvas_gives_a_list_of_bits_for_any_length():
    canvas = wp.KernelCanvas(2, 50, bitsByKernel=2, useDirection=True)
    short, long = canvas.transform([[0, 1], [1, 1]]), canvas.transform([[np.sin(t), t] for t in range(40)])
    assert len(short) == len(long) == 100
    assert 0 < sum(short) < sum(long)
    assert canvas.transform(pd.DataFrame({"x": [0, 1], "y": [1, 1]})) == short
    with pytest.warns(UserWarning, match="did you mean 'bitsByKernel'"):
        wp.KernelCanvas(2, 50, bitsBykernel=2)


def test_a_synthesizer_draws_a_new_row_each_time():
    synthesizer = wp.Synthesizer([4, 0, 1], seed=1)
    assert np.mean([synthesizer.make() for _ in range(1000)], axis=0) == pytest.approx([1, 0, 0.25], abs=0.05)


ENCODERS = [
    lambda: wp.Thresholding(100),
    wp.MeanThresholding,
    lambda: wp.SimpleThermometer(5, maximum=256),
    lambda: wp.DynamicThermometer([1, 2, 3] * 23, maximum=[200, 100, 300] * 23),
]


def listed(data):
    return [row.list() for row in data]


@pytest.mark.parametrize("make", ENCODERS)
@pytest.mark.parametrize("most", [256, 300])
def test_rows_get_the_same_bits_in_every_form(make, most, monkeypatch):
    monkeypatch.setattr("wisard4j.wisardpkg._encoders._VALUES_PER_SLICE", 10_000)
    values, encoder = np.random.default_rng(1).integers(0, most, (300, 69)), make()
    expected = [encoder.transform(row).list() for row in values]
    floats = values.astype(float)
    for rows in (values.tolist(), floats.tolist()):
        assert [encoder.transform(row).list() for row in rows] == expected
    for whole in (values, values.tolist(), floats.astype(np.float32), np.asfortranarray(floats), floats[::-1][::-1]):
        assert listed(encoder.transform(whole)) == expected
    assert listed(encoder.transform(floats + 0.5)) == [encoder.transform(row).list() for row in floats + 0.5]
    floats[290, 4] = np.nan
    with pytest.raises(RuntimeError, match="row 291, column 'column5'"):
        encoder.transform(floats)


def test_a_square_list_of_rows_is_not_taken_for_one_row():
    encoder = wp.Thresholding(2)
    assert encoder.transform([1, 2]).list() == [0, 1]
    assert listed(encoder.transform([[1, 2], [3, 0]])) == [[0, 1], [1, 0]]


def test_threads_may_share_an_encoder_and_a_model():
    values = np.random.default_rng(1).random((2000, 30))
    encoder, model = wp.SimpleThermometer(4), wp.Wisard(12)
    data = wp.DataSet(encoder.transform(values), (np.arange(2000) % 50).astype(str))
    model.train(data)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda row: model.classify(encoder.transform(row)), values.tolist()))
    assert answers == model.classify(data)


def test_a_canvas_takes_many_sequences_at_once():
    canvas, random = wp.KernelCanvas(3, 40), np.random.default_rng(1)
    for sequences in (random.random((70, 9, 3)), [random.random((length, 3)).tolist() for length in range(1, 9)]):
        assert listed(canvas.transform(sequences)) == [canvas.transform(each) for each in sequences]


@pytest.mark.parametrize("width", [1, 63, 64, 65, 784])
def test_a_data_set_keeps_its_rows_however_they_come(width, tmp_path):
    rows = np.random.default_rng(width).integers(0, 2, (2500, width))
    added = wp.DataSet(rows[:3])
    for row in rows[3:].tolist():
        added.add(row)
    added.save(tmp_path / "rows")
    made = [wp.DataSet(each) for each in (rows, rows.tolist(), iter(added), added, tmp_path / "rows.wpkds")]
    for data in (*made, pickle.loads(pickle.dumps(added))):
        assert listed(data) == rows.tolist()
    added[-1] = 1 - rows[-1]
    assert (added[2499].list(), made[3][2499].list()) == ((1 - rows[-1]).tolist(), rows[-1].tolist())
    with pytest.raises(RuntimeError, match=f"row 2501 has {width + 1} positions"):
        wp.DataSet([*rows.tolist(), [0] * (width + 1)])


def test_a_synthesizer_draws_many_rows_at_once():
    one_by_one = wp.Synthesizer([4, 0, 1], seed=1)
    assert listed(wp.Synthesizer([4, 0, 1], seed=1).make(70)) == [one_by_one.make() for _ in range(70)]
