import re
from pathlib import Path

import pytest

import wisard4j

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["python.md", "from-wisardpkg.md"])
def test_the_examples_run_and_print_what_they_say(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    script = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL))
    promised = re.findall(r"^print\(.*\)  # (.*)$", script, re.MULTILINE)
    exec(compile(script, name, "exec"), {"__name__": "__main__"})
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("name", ["WisardClassifier", "WisardRegressor", "WisardClusterer"])
def test_every_parameter_is_on_the_page(name):
    assert [parameter for parameter in getattr(wisard4j, name)().get_params() if f"`{parameter}`" not in PAGE] == []


def test_the_package_has_the_version_of_its_jar():
    assert f"<version>{wisard4j.__version__}</version>" in (ROOT / "python" / "pom.xml").read_text("utf-8")
