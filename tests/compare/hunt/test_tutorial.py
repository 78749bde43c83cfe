"""The `console` blocks of the tutorial and the README: each command prints what they show."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from compare.hunt.locate import locating, trials
from tests.support import ROOT

THOROUGH = os.environ.get("CROSSCHECK_THOROUGH") == "1"
MACHINE = re.compile(r"\b[\d.,]*\d (?:s|ms|µs|MB|others)\b")
"""Times, memory, and the cases that a fix had time for."""


@pytest.fixture(autouse=True)
def _time_enough_on_a_busy_machine(monkeypatch):
    monkeypatch.setattr(locating, "SECONDS", 150.0)
    monkeypatch.setattr(trials, "FRESH_CASES", 25)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def comparable(text):
    """A longer figure moves the ends of lines."""
    return MACHINE.sub("#", " ".join(text.split()))


def follow(cli, block):
    """Run the block's commands, compare their output, and give the last exit code."""
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, shown = step.split("\n", 1)
        if command.startswith("compare "):
            done = cli(command.removeprefix("compare "), hints="Most likely" in shown)
            code, printed = done.code, done.out
        else:
            done = subprocess.run(shlex.split(command), capture_output=True, text=True, check=True)
            code, printed = done.returncode, done.stdout
        parts = (re.escape(part.strip()) for part in comparable(shown).split("…"))
        assert re.fullmatch(".*?".join(parts), comparable(printed)), printed
    return code


@pytest.mark.thorough
def test_the_tutorial(cli, write):
    page = "docs/tutorial.md"
    [solver], [job] = blocks(page, "python"), blocks(page, "yaml")
    failing, fixing, advising, passing = blocks(page, "console")
    assert (ROOT / "examples/buggy_sudoku.py").read_text().endswith(solver)
    write("mine.py", solver)
    assert follow(cli, failing) == 1
    assert follow(cli, fixing) == 0
    if THOROUGH:  # It waits for a timeout, which a quick machine reaches only with a lower limit.
        assert follow(cli, advising.replace("-n 300", "-n 300 --timeout 1.5")) == 1
    assert follow(cli, passing) == 0
    assert passing.splitlines()[0].replace("$ compare", "run: crosscheck") in job


@pytest.mark.parametrize("page", ["README.md", *["docs/locating.md"] * THOROUGH])
def test_a_page_of_examples(cli, tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    assert blocks(page, "console")
    for block in blocks(page, "console"):
        follow(cli, block)
