import importlib
import os
import random
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# No folder can be made there, so the tests leave no class archive in the user's cache.
os.environ["XDG_CACHE_HOME"] = __file__


@pytest.fixture(autouse=True)
def seeded():
    """wisard4j.wisardpkg draws its seeds from there."""
    random.seed(0)


def required(path):
    """Without the file a test is skipped, but never under CI."""
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is missing")
    return path


@pytest.fixture(scope="session")
def optional():
    """Imports a package. Without it a test is skipped, but never under CI."""
    return importlib.import_module if os.environ.get("CI") else pytest.importorskip


@pytest.fixture(scope="session")
def shared():
    """Finds a file in the folder `shared` beside the checkout."""
    return lambda relative: required(ROOT.parent / "shared" / relative)


@pytest.fixture(scope="session")
def wisard():
    """Runs the wisard command as Maven last built it, and returns what it prints."""
    jar = required(ROOT / "cli" / "target" / "wisard.jar")
    java = Path(os.environ["JAVA_HOME"], "bin", "java") if os.environ.get("JAVA_HOME") else "java"

    def run(*arguments):
        command = [java, "-XX:TieredStopAtLevel=1", "-jar", jar, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
