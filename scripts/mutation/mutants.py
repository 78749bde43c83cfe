"""Writing the mutants into a folder, with `index.json`, which says what is true of each."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from scripts.mutation import edits
from scripts.mutation.rules import ORIGINALS
from scripts.mutation.truth import Examination, Truth

SOURCES = Path(__file__).parents[2] / "tests" / "specimens" / "originals"
EDITS_OF_EACH = 50


@dataclass
class Mutant:
    file: str
    original: str
    puzzle: str
    line: int
    kind: str
    was: str
    now: str
    truth: Truth


def mutants_in(folder: Path) -> list[Mutant]:
    """They are written first, unless the folder has them."""
    index = folder / "index.json"
    if not index.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        written = [asdict(mutant) for name in ORIGINALS for mutant in _written(name, folder)]
        index.write_text(json.dumps(written, indent=1), "utf-8")
    return [Mutant(**fields) for fields in json.loads(index.read_bytes())]


def source_of(original: str) -> str:
    return (SOURCES / f"{original}.py").read_text("utf-8")


def _written(name: str, folder: Path) -> Iterator[Mutant]:
    original, source = ORIGINALS[name], source_of(name)
    examination = Examination(original, source, original.instances(Random(name)))
    for number, edit in enumerate(edits.chosen(source, EDITS_OF_EACH, Random(name)), 1):
        file, text = f"{name}_{number:02}.py", edit.applied(source)
        (folder / file).write_text(text, "utf-8")
        was, truth = source.splitlines()[edit.line - 1], examination.truth_of(text)
        yield Mutant(file, name, original.puzzle, edit.line, edit.kind, was, edit.text, truth)
