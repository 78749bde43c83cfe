"""Solvers whose faulty lines are known."""

import csv
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from scripts.mutation.mutants import mutants_in, source_of
from scripts.mutation.rules import ORIGINALS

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
    solver: Path
    lines: frozenset[tuple[str, int]]
    """Each with its file's name. To name any one of them counts."""
    original: str | None = None

    @property
    def adapter(self) -> str:
        call = next(text for name, text in _CALLS.items() if self.name.startswith(name))
        return f'from adapt import load, shaped\nmine = load("{self.name}")\n{call}\n'


def single_edits(folder: Path) -> Iterator[Bug]:
    """The wrong mutants of the mutation study."""
    for mutant in mutants_in(folder):
        if mutant.truth == "wrong":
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
    """The columns are `name`, `puzzle`, `solver` and `faulty_lines`, such as `a.py:3,a.py:9`."""
    with index.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            places = [it.rpartition(":") for it in row["faulty_lines"].split(",") if it]
            if lines := frozenset((Path(file).name, int(line)) for file, _, line in places):
                yield Bug(row["name"], row["puzzle"], index.parent / row["solver"], lines)
