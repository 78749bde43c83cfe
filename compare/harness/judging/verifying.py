"""Checks saved proofs again."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from compare.harness.judging.saving import SUFFIXES, PathClaim, TreeHeading
from compare.harness.registry import PUZZLES, puzzle_named
from puzzles.errors import InputError, excerpt
from puzzles.record import Puzzle
from puzzles.source import Source
from puzzles.wording import plural

_LONGEST_HEADING = 2**30
_PROBLEM_LINE = re.compile(r"^p\s+cnf\s+[0-9]+\s+([0-9]{1,18})", re.MULTILINE)
_BINARY_STEP = re.compile(rb"a|d[^\0]+\0")
"""Text has no `a` step and no zero byte, unless it is UTF-16, where one follows the `d` at once."""


class Verified(NamedTuple):
    claim: str
    """What the proof is meant to show."""
    fault: str | None
    instance: str = ""
    """What the claim is about, as the checker read it."""


def proofs_at(path: Path) -> Iterator[Path]:
    """A proof, a formula's proof, or the proofs in a folder."""
    if path.is_dir():
        proofs = sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES)
        if not proofs:
            raise InputError("there is no .drat, .path or .tree file in this folder", str(path))
        yield from proofs
    elif path.suffix.lower() == ".cnf":
        yield path.with_suffix(".drat")
    elif path.suffix.lower() in SUFFIXES:
        yield path
    else:
        cause = "a proof is a .drat file beside its .cnf, a .path file or a .tree file"
        raise InputError(cause, str(path))


def verify_file(path: Path, encoding: str | None = None) -> Verified:
    """Raises InputError if it cannot be read as a proof of anything."""
    source = Source.from_path(path, encoding)
    if source.suffix == ".tree":
        return _verify_tree(source)
    if source.suffix == ".path":
        return _verify_path(source)
    return _verify_drat(source, Source.from_path(path.with_suffix(".cnf"), encoding))


def _verify_drat(proof: Source, cnf: Source) -> Verified:
    from compare.harness.judging.drat.check import NotSupported, check_drat, read_clauses

    with proof.open() as stream:
        if _BINARY_STEP.match(stream.read(2**16)):
            advice = "have the solver write text, as `cadical --no-binary` does"
            raise InputError("binary DRAT is not supported", proof.name, advice)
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
    try:
        fault = check_drat(formula, steps)
    except NotSupported as error:
        advice = "the proof may be right: drat-trim checks such steps"
        raise InputError(str(error), proof.name, advice) from None
    claim = f"{Path(cnf.name).name} is unsatisfiable; what its clauses stand for is not checked"
    return Verified(claim, fault)


def _verify_tree(source: Source) -> Verified:
    lines = (line.text for line in source.lines(_LONGEST_HEADING) if line.text.strip())
    try:
        heading = msgspec.json.decode(next(lines, ""), type=TreeHeading)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"its first line is not a tree's heading: {error}", source.name) from None
    if heading.solutions < 0:
        raise InputError("its heading claims fewer than no solutions", source.name)
    puzzle, instance = _restore(source, heading.puzzle, heading.instance, heading.resource)
    count = (
        f"exactly {plural(heading.solutions, 'solution')}" if heading.solutions else "no solution"
    )
    claim = f"this {puzzle.name} has {count} from {_word_list(heading.resource)}"
    fault = puzzle.check_tree(instance, lines, heading.solutions)
    return Verified(claim, fault, puzzle.text(instance))


def _word_list(stored: dict[str, Any]) -> str:
    """A name proves nothing, unless it comes with the hash of the shipped list."""
    if "words" in stored:
        return f"a list of {plural(len(stored['words']), 'word')} given in the file"
    return f"the shipped list {excerpt(stored['name'])}"


def _verify_path(source: Source) -> Verified:
    try:
        saved = msgspec.json.decode(source.text(), type=PathClaim)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"it is not a claim of a shortest path: {error}", source.name) from None
    puzzle, instance = _restore(source, saved.puzzle, saved.instance)
    if not puzzle.checks_paths(instance):
        raise InputError("shortest paths cannot be checked for such an instance", source.name)
    checked = puzzle.check(instance, saved.path)
    moves, fault = int(checked.cost or 0), checked.fault
    if not fault and (shorter := puzzle.shortest_path(instance, moves)):
        least = puzzle.check(instance, shorter).cost
        fault = f"its path has {plural(moves, 'move')}, but this one has {least}: {shorter}"
    claim = f"a shortest path from the first board to the second has {plural(moves, 'move')}"
    return Verified(claim, fault, puzzle.text(instance))


def _restore(
    source: Source, name: str, lines: list[str], stored: dict[str, Any] | None = None
) -> tuple[Puzzle[Any], object]:
    # A name that ends in .py would run that file.
    if name not in PUZZLES:
        raise InputError(f"it is about no known puzzle: {excerpt(name)}", source.name)
    puzzle = puzzle_named(name)
    try:
        resource = None if stored is None else puzzle.load_resource(stored)
        return puzzle, puzzle.restore("\n".join(lines), resource)
    except InputError as error:
        raise error.within(source.name) from None
