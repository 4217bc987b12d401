import numpy as np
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
    with pytest.raises(TypeError, match="did you mean 'bitsByKernel'"):
        wp.KernelCanvas(2, 50, bitsBykernel=2)


def test_a_synthesizer_draws_a_new_row_each_time():
    synthesizer = wp.Synthesizer([4, 0, 1], seed=1)
    assert np.mean([synthesizer.make() for _ in range(1000)], axis=0) == pytest.approx([1, 0, 0.25], abs=0.05)
