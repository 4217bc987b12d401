import numpy as np
import pytest
from samples import bars

from wisard4j import WisardClassifier


def test_they_are_the_counts_and_shares_of_each_class():
    X = np.random.default_rng(0).integers(0, 2, (40, 7))
    y = np.arange(40) % 2 + 9
    model = WisardClassifier(encoder="bits", tuple_size=7, rams=1).partial_fit(X, y, classes=[0, 9, 10])
    counts = np.array([X[y == label].sum(axis=0) for label in (0, 9, 10)])
    assert np.array_equal(model.bit_counts(), counts)
    pixels = model.mental_images().reshape(3, -1)
    assert pixels[1:, :7] == pytest.approx(counts[1:] / 20, abs=1 / 255)
    assert np.isnan(pixels[0]).all()
    assert np.isnan(pixels[:, 7:]).all()


def test_images_come_back_as_images():
    model = WisardClassifier().fit(*bars())
    pictures = model.mental_images()
    assert pictures.shape == (3, 6, 9)
    assert np.nanmean(pictures, axis=2).argmax(axis=1).tolist() == [0, 2, 4]
    assert model.feature_importances_.shape == (6, 9)


def test_colours_are_kept():
    images, y = bars()
    red = np.stack([images, 0 * images, 0 * images], axis=3)
    pictures = WisardClassifier(encoder="threshold:128", tuple_size=9, rams=18).fit(red, y).mental_images()
    assert pictures.shape == (3, 6, 9, 3)
    assert pictures[0, 0, 0].tolist() == [1, 0, 0]
