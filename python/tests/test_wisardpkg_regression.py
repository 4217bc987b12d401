import json

import pytest

import wisard4j.wisardpkg as wp

ROWS = [[1, 1, 0, 0], [1, 1, 1, 1]]
DATA = wp.DataSet(ROWS, [2.0, 6.0])


@pytest.mark.parametrize(
    ("mean", "expected"),
    [
        (wp.SimpleMean(), 10 / 3),
        (wp.PowerMean(2), 10**0.5),
        (wp.Median(), 3),
        (wp.HarmonicMean(), 8 / 3),
        (wp.HarmonicPowerMean(2), 6.4**0.5),
        (wp.GeometricMean(), 8**0.5),
        (wp.ExponentialMean(), 3.4337808304830273),
        (wp.LogisticMean(1, -2, -1), 0.5),
    ],
)
def test_each_mean(mean, expected):
    """The first row's cells have the means 4 (of two rows) and 2."""
    given = wp.RegressionWisard(2, orderedMapping=True, mean=mean)
    changed = wp.RegressionWisard(2, mapping=[0, 1, 2, 3])
    given.train(DATA)
    changed.train(DATA[0], 2)
    changed.train(DATA[1], 6)
    changed.setMeanFunc(mean)
    for model in (given, changed, wp.RegressionWisard(changed.json())):
        assert model.predict(DATA[0]) == model.predict(DATA)[0] == pytest.approx(expected)


def test_ignore_zero_skips_the_address_of_zeros():
    model = wp.RegressionWisard(2, orderedMapping=True, ignoreZero=True)
    model.train(DATA)
    assert model.predict(DATA) == pytest.approx([4, 14 / 3])


def test_a_pool_takes_steps_and_survives_json():
    model = wp.ClusRegressionWisard(addressSize=2, minScore=0, threshold=100, orderedMapping=True, steps=40)
    model.train(ROWS, [2, 6])
    rows = [*ROWS, [0, 1, 0, 1]]
    assert model.predict(rows) == pytest.approx([2, 6, 4], abs=1e-3)
    assert wp.ClusRegressionWisard(model.json()).predict(rows) == model.predict(rows)
    assert json.loads(model.json())["limit"] == 5


def test_json_keeps_the_answer_for_unseen_rows_when_a_row_went_to_two_discriminators():
    model = wp.ClusRegressionWisard(2, 0.1, 1000, orderedMapping=True)
    model.train([[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]], [0, 0, 9])
    assert wp.ClusRegressionWisard(model.json()).predict([0, 1, 0, 1]) == 3


def test_bad_input_is_refused():
    with pytest.warns(UserWarning, match="did you mean 'steps'"):
        wp.RegressionWisard(2, step=3)
    with pytest.raises(RuntimeError, match="row 2: the target is missing"):
        wp.RegressionWisard(2).train(wp.DataSet(ROWS, {0: 1.0}))


def test_the_handle_edits_cells():
    handle = wp.RegressionRAMDataHandle([{3: [2, 8, 0]}, {}])
    handle.set(1, 5, [1, 0.5, 0])
    copy = wp.RegressionRAMDataHandle(handle.data())
    assert (copy.get(0), copy.get(1, 5), copy.get(1, 6)) == ({3: [2, 8, 0]}, [1, 0.5, 0], [])
