"""The results file: JSON with a line for each run, so that a changed run is a one-line diff."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import msgspec

from compare.harness.registry import is_file, puzzle_named
from compare.harness.results.model import InstanceResult, Results
from puzzles.errors import InputError
from puzzles.files import replacing, shown_path
from puzzles.record import Case
from puzzles.source import Source

FORMAT = 1
_SELDOM = ("question", "best", "known", "size", "drawings", "unread", "counters", "bound", "seed")
"""Fields that are written only where they say something."""


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


def _line(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def _without_absent(record: dict[str, Any]) -> dict[str, Any]:
    return {key: it for key, it in record.items() if it is not None or key not in _SELDOM}


def _instance(instance: InstanceResult) -> str:
    head = _without_absent(_plain(instance))
    runs = ",\n".join(f"    {_line(_without_absent(run))}" for run in head.pop("runs"))
    return f'  {_line(head)[:-1]},\n   "runs": [\n{runs}\n   ]}}'


def pieces(results: Results, folder: Path, command: str | None = None) -> Iterator[str]:
    """The text of a results file that will stand in `folder`.

    `command` names a command other than `run` that wrote it, which may then replace it.
    """
    directory = Path(os.path.relpath(results.settings.directory.resolve(), folder.resolve()))
    stored = replace(results, settings=replace(results.settings, directory=directory))
    if is_file(results.puzzle):
        stored.puzzle = os.path.relpath(Path(results.puzzle).resolve(), folder.resolve())
    yield f'{{"format": {FORMAT},\n "verdict": "{results.verdict}",\n'
    if command:
        yield f' "command": "{command}",\n'
    for name in (field.name for field in fields(Results) if field.name != "instances"):
        if name != "connection" or results.connection:
            yield f' "{name}": {_line(getattr(stored, name))},\n'
    yield ' "instances": ['
    for index, instance in enumerate(results.instances):
        yield (",\n" if index else "\n") + _instance(instance)
    yield "\n ]}\n"


def save(results: Results, path: Path, command: str | None = None) -> None:
    with replacing(path) as stream:
        for piece in pieces(results, path.resolve().parent, command):
            stream.write(piece.encode(errors="replace"))


def load(path: Path, encoding: str | None = None) -> Results:
    """Read a results file. It runs nothing, and ignores fields that it does not know."""
    text = Source.from_path(path, encoding).text()
    if not text.strip():
        raise InputError("the file is empty", str(path))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not a whole results file; it may be cut short ({error.msg})"
        raise InputError(cause, f"{path}:{error.lineno}") from None
    except (RecursionError, ValueError):
        raise InputError(
            "not a results file: its JSON is too deep or too large", str(path)
        ) from None
    if not isinstance(data, dict) or "format" not in data:
        raise InputError('not a results file: it has no "format"', str(path))
    if data["format"] != FORMAT:
        cause = f"results format {data['format']!r} is not one that this version reads ({FORMAT})"
        raise InputError(cause, str(path))
    if "settings" not in data and ("solvers" in data or "seed" in data):
        cause = "this is the JSON of validate or generate; record results with `compare run --json`"
        raise InputError(cause, str(path))
    try:
        results = msgspec.convert(data, Results, dec_hook=lambda kind, value: kind(value))
        if is_file(results.puzzle):
            results.puzzle = shown_path(path.resolve().parent / results.puzzle)
        puzzle_named(results.puzzle)
    except (msgspec.ValidationError, InputError, RecursionError) as error:
        raise InputError(f"damaged results file: {error}", str(path)) from None
    directory = path.resolve().parent / results.settings.directory
    results.settings = replace(results.settings, directory=directory.resolve())
    return results


def cases_of(results: Results, chosen: Sequence[InstanceResult] | None = None) -> list[Case[Any]]:
    """The instances that the results hold, or some of them."""
    puzzle = puzzle_named(results.puzzle)
    resources: dict[str | None, object] = {None: None}
    cases = []
    for each in results.instances if chosen is None else chosen:
        if each.resource not in resources:
            if each.resource not in results.resources:
                raise InputError(f"its resource {each.resource!r} is missing", each.name)
            resources[each.resource] = puzzle.load_resource(results.resources[each.resource])
        instance = puzzle.restore(each.text, resources[each.resource])
        cases.append(Case(each.name, instance, each.note, known=each.known))
    return cases
