"""Checks saved proofs again."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from compare.harness.judging.saving import TreeHeading
from compare.harness.registry import PUZZLES, puzzle_named
from puzzles.errors import InputError, excerpt
from puzzles.source import Source
from puzzles.wording import plural

SUFFIXES = (".drat", ".tree")
_LONGEST_HEADING = 2**30
_PROBLEM_LINE = re.compile(r"^p\s+cnf\s+[0-9]+\s+([0-9]{1,18})", re.MULTILINE)


class Verified(NamedTuple):
    claim: str
    """What the proof is meant to show."""
    fault: str | None


def proofs_at(path: Path) -> Iterator[Path]:
    """A proof, a formula's proof, or the proofs in a folder."""
    if path.is_dir():
        proofs = sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES)
        if not proofs:
            raise InputError("there is no .drat or .tree file in this folder", str(path))
        yield from proofs
    elif path.suffix.lower() == ".cnf":
        yield path.with_suffix(".drat")
    elif path.suffix.lower() in SUFFIXES:
        yield path
    else:
        raise InputError("a proof is a .drat file beside its .cnf, or a .tree file", str(path))


def verify_file(path: Path, encoding: str | None = None) -> Verified:
    """Raises InputError if it cannot be read as a proof of anything."""
    source = Source.from_path(path, encoding)
    if source.suffix == ".tree":
        return _verify_tree(source)
    return _verify_drat(source, Source.from_path(path.with_suffix(".cnf"), encoding))


def _verify_drat(proof: Source, cnf: Source) -> Verified:
    from compare.harness.judging.drat.check import check_drat, read_clauses

    steps, text = proof.text(), cnf.text()
    if not (problem := _PROBLEM_LINE.search(text)):
        raise InputError("it has no line `p cnf VARIABLES CLAUSES`", cnf.name)
    try:
        formula = read_clauses(text.replace(problem[0], "", 1))
    except ValueError as error:
        raise InputError(str(error), cnf.name) from None
    # Other checkers stop at the declared number, so any more could refute another formula.
    if (clauses := int((formula == 0).sum())) > int(problem[1]):
        raise InputError(f"it declares {problem[1]} clauses, and has {clauses}", cnf.name)
    return Verified(f"{Path(cnf.name).name} is unsatisfiable", check_drat(formula, steps))


def _verify_tree(source: Source) -> Verified:
    lines = (line.text for line in source.lines(_LONGEST_HEADING) if line.text.strip())
    try:
        heading = msgspec.json.decode(next(lines, ""), type=TreeHeading)
    except msgspec.DecodeError as error:
        raise InputError(f"its first line is not a tree's heading: {error}", source.name) from None
    # A name that ends in .py would run that file.
    if heading.puzzle not in PUZZLES:
        raise InputError(f"it is about no known puzzle: {excerpt(heading.puzzle)}", source.name)
    puzzle = puzzle_named(heading.puzzle)
    try:
        instance = puzzle.restore(
            "\n".join(heading.instance), puzzle.load_resource(heading.resource)
        )
    except InputError as error:
        raise error.within(source.name) from None
    count = (
        f"exactly {plural(heading.solutions, 'solution')}" if heading.solutions else "no solution"
    )
    claim = f"its {puzzle.name} has {count} from {excerpt(str(heading.resource.get('name')))}"
    return Verified(claim, puzzle.check_tree(instance, lines, heading.solutions))
