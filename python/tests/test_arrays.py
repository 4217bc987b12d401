import numpy as np
import pytest

from wisard4j import _arrays
from wisard4j.wisardpkg._data import matrix


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.float64])
@pytest.mark.parametrize("size", [0, 1, 100])
def test_arrays_come_back_unchanged(dtype, size):
    array = (np.arange(2 * size) - 50).astype(dtype)[::2]
    array.flags.writeable = False
    back = _arrays.to_numpy(_arrays.to_java(array))
    assert back.dtype == dtype
    assert back.tolist() == array.tolist()


def test_strings_come_back_unchanged():
    values = ["b", "", "é😀\0", "b", " 1.0"]
    assert _arrays.from_strings(_arrays.strings(values)) == values
    assert _arrays.from_strings(_arrays.strings([])) == []


@pytest.mark.parametrize("dtype", [bool, np.uint8, int, float])
def test_rows_of_any_type_become_bits(dtype):
    bits = matrix(np.array([[1, 0, 1], [0, 0, 1]], dtype, order="F"))
    assert [list(bits.row(row)) for row in range(2)] == [[1, 0, 1], [0, 0, 1]]


@pytest.mark.parametrize("value", [2, 256, -1, 0.5, np.nan])
def test_a_value_that_is_no_digit_is_refused(value):
    with pytest.raises(ValueError, match="row 2"):
        matrix([[0, 1], [1, value]])
