"""Each solver in tests/corpus gets exactly the finding that it is filed under.

To add a test, add tests/corpus/FINDING/PUZZLE/NAME, a file or a folder. If it needs options, or
the finding must say something, add it to tests/corpus/commands.toml.
"""

import json
import os
import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests.support import ROOT

CORPUS = ROOT / "tests/corpus"
THOROUGH = bool(os.environ.get("CROSSCHECK_THOROUGH"))
CASES = 12
"""Enough to reach a case with no solution, and a sudoku with several."""
TOOLS = {".c": "cc", ".cpp": "c++", ".java": "javac", ".js": "node", ".rs": "rustc", ".go": "go"}
EXIT_CODES = {
    "pass": 0,
    "wrong": 1,
    "crashed": 1,
    "no answer": 1,
    "keeps state": 1,
    "unchecked givens": 1,
    "cannot start": 2,
    "cannot connect": 2,
    "other convention": 3,
    "hangs": 3,
    "too slow": 3,
    "gave up": 3,
    "unsettled": 3,
    "untested": 3,
}


@dataclass
class Command:
    """commands.toml says what the fields mean."""

    path: Path
    solver: str = "{}"
    options: str = ""
    quick: str = ""
    first: bool = True
    instance: str = ""
    algorithms: int | None = None
    passing: list[str] = field(default_factory=list)
    says: list[str] = field(default_factory=list)
    never_says: list[str] = field(default_factory=list)
    draft: list[str] = field(default_factory=list)
    most_points: int | None = None

    @property
    def finding(self):
        return self.path.parts[0].replace("-", " ")

    @property
    def line(self):
        puzzle, solver = self.path.parts[1], self.solver.replace("{}", self.path.name)
        if self.instance:
            return f"run {puzzle} - -s '{solver}' {self.options}"
        usual = f"-n {CASES} --hints none --out out --json hunt.json"
        first = "--first" if self.first else ""
        quick = "" if THOROUGH else self.quick
        return f"validate {puzzle} '{solver}' {usual} {first} {self.options} {quick}"


def commands():
    listed = tomllib.loads((CORPUS / "commands.toml").read_text("utf-8"))
    filed = {it.relative_to(CORPUS).as_posix() for it in CORPUS.glob("*/*/[!._]*")}
    slow = set(listed.pop("thorough"))
    assert slow | listed.keys() <= filed, "commands.toml names a solver that is not there"
    for name in sorted(filed if THOROUGH else filed - slow):
        for at, fields in enumerate(listed.get(name, [{}])):
            yield pytest.param(Command(Path(name), **fields), id=f"{name}-{at + 1}" if at else name)


def copy_or_skip(command, folder):
    """The solver stands alone there, so that its neighbours in the corpus change nothing."""
    source = CORPUS / command.path
    (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / source.name)
    for tool in {TOOLS[it.suffix] for it in folder.rglob("*") if it.suffix in TOOLS}:
        if shutil.which(tool) is None:
            pytest.skip(f"there is no {tool}")


def findings(hunt):
    """By the name of each algorithm. A solver that cannot start may leave no hunt."""
    if not hunt.exists():
        return {"": "cannot start"}
    solvers = json.loads(hunt.read_bytes())["solvers"]
    return {it["solver"].partition(":")[2]: it["result"] for it in solvers}


@pytest.mark.parametrize("command", list(commands()))
def test_a_solver_gets_the_finding_that_it_is_filed_under(cli, tmp_path, command):
    copy_or_skip(command, tmp_path)
    done = cli(command.line, command.instance)
    output = done.out + done.err
    assert done.code == EXIT_CODES[command.finding], output

    said = " ".join(output.split())
    assert [words for words in command.says if words not in said] == [], output
    assert [words for words in command.never_says if words in said] == [], output
    drafts = "".join(it.read_text("utf-8") for it in tmp_path.glob("out/**/*.adapter.py"))
    assert [words for words in command.draft if words not in drafts] == [], drafts or output
    if command.most_points is not None:
        assert json.loads((tmp_path / "points.json").read_bytes())["score"] <= command.most_points

    if not command.instance:
        found = findings(tmp_path / "hunt.json")
        right = dict.fromkeys(found, command.finding) | dict.fromkeys(command.passing, "pass")
        assert found == right, output
        assert command.algorithms in (None, len(found)), output
