"""Proofs as files that a user can keep. docs/proofs.md has their formats."""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from puzzles.errors import InputError, option
from puzzles.files import replacing
from puzzles.record import Puzzle
from puzzles.solving import Claim, Proof, Tree

MEANINGS: dict[str, str] = {
    "truth": "no solution",
    "count": "no other solution",
    "cost": "no shorter path",
}
SUFFIXES = (".drat", ".path", ".tree")
_LINES_AT_ONCE = 2**14
_NAME_LETTERS = 40
"""Kept from the end of an instance's name or a solver's, within any system's limit on names."""


@dataclass(frozen=True)
class TreeHeading:
    """The first line of a tree's file."""

    format: Literal["crosscheck tree 1"]
    puzzle: str
    instance: list[str]
    solutions: int
    resource: dict[str, Any]


@dataclass(frozen=True)
class PathClaim:
    """That this path is a shortest one. Its proof is the checker's search, which is made again."""

    format: Literal["crosscheck path 1"]
    puzzle: str
    instance: list[str]
    path: str


class ProofFolder:
    """Gives each run's proofs a name that another instance's or question's will not take."""

    def __init__(self, path: Path) -> None:
        """Refuses a folder that cannot be written, before any work."""
        if path.exists() and not path.is_dir():
            raise InputError(option("proofs") + " names a folder, and this is a file", str(path))
        path.mkdir(parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise InputError("this folder cannot be written", str(path))
        self.path = path.resolve()
        self._stems: set[str] = set()

    def stem(self, instance_name: str, solver: str, question: object) -> Path:
        names = Path(instance_name).name, solver
        words = (re.sub(r"\W+", "-", name)[-_NAME_LETTERS:] for name in names)
        digest = hashlib.sha256(repr((solver, question)).encode()).hexdigest()[:8]
        stem = "-".join([*filter(None, (word.strip("-") for word in words)), digest])
        self._stems.add(stem)
        return self.path / stem

    def saved(self) -> list[Path]:
        """The proofs that have been written under the names given out."""
        proofs = (path for path in self.path.iterdir() if path.suffix in SUFFIXES)
        return sorted(path for path in proofs if path.name.partition(".")[0] in self._stems)


def save(
    stem: Path, puzzle: Puzzle[Any], instance: object, proofs: tuple[Proof | Tree, ...], count: int
) -> None:
    text = puzzle.text(instance).split("\n")
    for number, proof in enumerate(proofs, 1):
        name = f"{stem}.{number:0{len(str(len(proofs)))}}" if len(proofs) > 1 else str(stem)
        if isinstance(proof, Tree):
            resource = puzzle.resource(instance)
            stored = resource.stored() if resource is not None else {}
            heading = TreeHeading("crosscheck tree 1", puzzle.name, text, count, stored)
            _write(f"{name}.tree", chain([_as_line(heading)], proof.steps))
        else:
            _write(f"{name}.cnf", _dimacs(proof.clauses, _about(proof.claim, text)))
            # An engine may stop short of the empty clause once unit propagation will find it.
            _write(
                f"{name}.drat", proof.steps if proof.steps[-1:] == ["0"] else [*proof.steps, "0"]
            )


def save_path(stem: Path, puzzle: Puzzle[Any], instance: object, path: str) -> None:
    claim = PathClaim("crosscheck path 1", puzzle.name, puzzle.text(instance).split("\n"), path)
    _write(f"{stem}.path", [_as_line(claim)])


def _as_line(record: TreeHeading | PathClaim) -> str:
    return json.dumps(vars(record), ensure_ascii=False, separators=(",", ":"))


def _about(claim: Claim, text: list[str]) -> list[str]:
    # drat-trim gives up on a long comment.
    return [f"Unsatisfiable if this has {MEANINGS[claim]}:", *(line[:1000] for line in text)]


def _dimacs(clauses: list[list[int]], comments: list[str]) -> Iterable[str]:
    variables = max(map(abs, chain.from_iterable(clauses)), default=0)
    yield from (f"c {comment}" for comment in comments)
    yield f"p cnf {variables} {len(clauses)}"
    yield from (" ".join(map(str, [*clause, 0])) for clause in clauses)


def _write(name: str, lines: Iterable[str]) -> None:
    rest = iter(lines)
    with replacing(Path(name)) as stream:
        while batch := list(islice(rest, _LINES_AT_ONCE)):
            stream.write("\n".join([*batch, ""]).encode())
