import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def shared():
    """Finds a file in the folder `shared` beside the checkout. Without it a test is skipped, but never under CI."""

    def find(relative):
        path = ROOT.parent / "shared" / relative
        if not path.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is missing")
        return path

    return find
