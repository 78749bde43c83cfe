"""Solvers whose faulty lines are known."""

import csv
import shutil
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from scripts.mutation.mutants import mutants_in, source_of
from scripts.mutation.rules import ORIGINALS

_ADAPTER = "hand.adapter.py"
_CALLS = {
    "sudoku_in_place": "def solve(grid):\n    return grid if mine.solve(grid) else None",
    "sudoku_propagation": 'def solve(grid):\n    return mine.solve(shaped(grid, "line"))',
    "sliding_bfs": 'GOAL = "any"\ndef solve(board, goal):\n'
    '    return mine.bfs(shaped(board, "tuple"), shaped(goal, "tuple"))',
    "sliding_astar": 'OTHER_SIZES = "4x4"\ndef solve(board, goal):\n    return mine.solve(board)',
    "crossword_slots": "def solve(grid, words):\n    return mine.solve(grid, words)",
}
"""A mutant is called as its original is, so that the study does not depend on probing."""


@dataclass(frozen=True)
class Bug:
    name: str
    puzzle: str
    path: Path
    """A mutant's file, or the folder of a real solver."""
    lines: frozenset[tuple[str, int]]
    """Each with its file's name. To name any one of them counts."""
    original: str | None = None
    solvers: tuple[str, ...] = (_ADAPTER,)
    """The ways to call it, within its copy. The first that connects is taken."""

    def copy_to(self, folder: Path) -> None:
        if self.original is None:
            shutil.copytree(self.path, folder, dirs_exist_ok=True)
            return
        shutil.copy(self.path, folder)
        call = next(text for name, text in _CALLS.items() if self.name.startswith(name))
        loading = f'from adapt import load, shaped\nmine = load("{self.name}", whole=True)'
        (folder / _ADAPTER).write_text(f"{loading}\n{call}\n", "utf-8")


def single_edits(folder: Path) -> Iterator[Bug]:
    """The faulty mutants of the mutation study."""
    for mutant in mutants_in(folder):
        if mutant.truth in ("wrong", "endless"):
            line = frozenset({(mutant.file, mutant.line)})
            original = source_of(mutant.original)
            yield Bug(mutant.file, mutant.puzzle, folder / mutant.file, line, original)


def rewrites(folder: Path) -> Iterator[Bug]:
    """Where lines are left out, those on each side of the gap are the faulty ones."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = tomllib.loads(Path(__file__).with_name("rewrites.toml").read_text("utf-8"))
    for name, changes in listed.items():
        original = source_of(name)
        for number, change in enumerate(changes, 1):
            assert original.count(change["was"]) == 1, change
            file = folder / f"{name}_rewrite_{number}.py"
            file.write_text(text := original.replace(change["was"], change["now"]), "utf-8")
            steps = SequenceMatcher(None, original.split("\n"), text.split("\n")).get_opcodes()
            lines = frozenset(
                (file.name, line)
                for tag, _, _, start, end in steps
                if tag != "equal"
                for line in range(start + 1, end + 1) or (start, start + 1)
            )
            yield Bug(file.name, ORIGINALS[name].puzzle, file, lines, original)


def listed(index: Path) -> Iterator[Bug]:
    """The columns are `name`, `puzzle`, `solver` and `faulty_lines`, such as `a.py:3,a.py:9`.

    `solver` is within a folder of the bug's own, which may also hold a `hand.adapter.py`.
    """
    with index.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            places = [it.rpartition(":") for it in row["faulty_lines"].split(",") if it]
            if lines := frozenset((Path(file).name, int(line)) for file, _, line in places):
                top, _, solver = row["solver"].partition("/")
                folder = index.parent / top
                solvers = [*(it.name for it in folder.glob(_ADAPTER)), solver or "."]
                yield Bug(row["name"], row["puzzle"], folder, lines, solvers=tuple(solvers))
