"""Solvers whose faulty lines are known."""

import csv
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from scripts.mutation.mutants import mutants_in, source_of
from scripts.mutation.rules import ORIGINALS


@dataclass(frozen=True)
class Bug:
    name: str
    puzzle: str
    solver: Path
    lines: frozenset[tuple[str, int]]
    """Each with its file's name. To name any one of them counts."""
    original: str | None = None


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
