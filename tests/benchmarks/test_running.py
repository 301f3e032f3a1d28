import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks import __main__ as runner
from benchmarks.report import Result

ROOT = Path(__file__).parents[2]


def test_every_benchmark_is_in_the_list():
    with_main = {
        path.stem for path in ROOT.glob("benchmarks/[a-z]*.py") if "def main(" in path.read_text("utf-8")
    }
    assert with_main == set(runner.NAMES)


def test_the_docs_name_only_benchmarks_that_run():
    docs = " ".join(path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    assert set(re.findall(r"python -m benchmarks([ .][a-z_]+)", docs)) <= {
        f" {name}" for name in runner.NAMES
    }


def test_an_unknown_name_gets_the_list():
    with pytest.raises(SystemExit, match="pictures, rules"):
        runner.main(["speed"])


@pytest.mark.parametrize(("ms", "status", "shown"), [("19", 0, "19 ms"), ("21", 1, "21 ms **(missed)**")])
def test_options_reach_the_benchmark_and_a_miss_fails_the_run(monkeypatch, capsys, ms, status, shown):
    def main(ms: int = 0):
        return [Result("Thinking", "under 20 ms", f"{ms} ms", ms < 20)]

    monkeypatch.setattr(runner, "_load", lambda name: SimpleNamespace(main=main))
    with pytest.raises(SystemExit) as stop:
        runner.main(["rules", "--ms", ms])
    assert stop.value.code == status
    assert f"| Thinking | under 20 ms | {shown} |" in capsys.readouterr().out
