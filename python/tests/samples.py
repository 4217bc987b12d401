"""Small generated data sets."""

import numpy as np
import pandas as pd


def blobs(rows=120, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 3
    return random.normal(size=(rows, 4)) + 8 * np.eye(4)[y], y


def bars(rows=90, seed=0):
    """Images of 6 by 9 noisy pixels, with a bright line whose height is the label."""
    images = np.random.default_rng(seed).integers(0, 60, (rows, 6, 9), np.uint8)
    y = np.arange(rows) % 3
    images[np.arange(rows), 2 * y] = 255
    return images, y


def orders(rows=200, seed=0):
    """A table of several types, with gaps. The label needs both the shop and the weight."""
    random = np.random.default_rng(seed)
    weight = np.round(random.choice([1, 5], rows) + random.random(rows), 2)
    shop = random.choice(["north", "south", "süd-öst"], rows)
    frame = pd.DataFrame(
        {
            "weight": weight,
            "shop": shop,
            "gift": random.random(rows) < 0.5,
            "price": np.where(random.random(rows) < 0.2, np.nan, random.integers(1, 99, rows)),
        }
    )
    return frame, pd.Series(np.where((weight > 3) ^ (shop == "north"), "late", "on time"), name="delivery")


def model_file(estimator, folder):
    estimator.save(folder / "bytes.wisard")
    return (folder / "bytes.wisard").read_bytes()
