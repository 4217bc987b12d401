"""Builds the jar before the package that holds it. Everything else is in pyproject.toml."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
MAVEN = HERE.parent / ("mvnw.cmd" if os.name == "nt" else "mvnw")
IN_CHECKOUT = MAVEN.is_file()


def build_jar() -> None:
    if not IN_CHECKOUT:
        # A source distribution holds the jar already.
        if not (HERE / "wisard4j" / "wisard4j.jar").is_file():
            raise SystemExit("wisard4j: this folder cannot be built without the rest of its repository")
        return
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("javac", path=str(Path(home, "bin")) if home else None):
        raise SystemExit("wisard4j: building from source needs a JDK, 17 or later; install one or set JAVA_HOME")
    goals = ["--batch-mode", "--quiet", "-pl", "python", "-am", "package", "-DskipTests"]
    subprocess.run([MAVEN, *goals], cwd=HERE.parent, check=True)


class BuildWithJar(build_py):
    def run(self) -> None:
        build_jar()
        super().run()
        # The jar's notices also go beside it, where people and scanners find them.
        with zipfile.ZipFile(HERE / "wisard4j" / "wisard4j.jar") as jar:
            notices = [name for name in jar.namelist() if re.match("META-INF/.*(LICENSE|NOTICE|THIRD|sbom)", name)]
            jar.extractall(Path(self.build_lib, "wisard4j"), notices)


class SourcesWithJar(sdist):
    def run(self) -> None:
        build_jar()
        super().run()


if IN_CHECKOUT:
    shutil.copy(HERE.parent / "LICENSE", HERE)
setup(license="MIT", cmdclass={"build_py": BuildWithJar, "sdist": SourcesWithJar})
