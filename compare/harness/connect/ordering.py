"""From an instance and a connection to the order that the solver's process is given."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from compare.harness.connect import calls
from compare.harness.connect.languages.source import Source
from compare.harness.process.orders import Order, Stage
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT, Form
from puzzles.errors import InputError
from puzzles.record import Options, Puzzle


def form_of(connection: Connection) -> Form:
    return Form(connection.layout, connection.marks)


def parts_of(
    puzzle: Puzzle[Any], instance: object, connection: Connection, options: Options
) -> dict[str, Any]:
    if form_of(connection) != TEXT and puzzle.customs:
        return puzzle.customs.parts(instance, form_of(connection))
    if "**" in connection.call:
        return {"instance": puzzle.as_value(instance)}
    return {"instance": puzzle.for_program(instance, options)}


def order_for(
    puzzle: Puzzle[Any], source: Source, connection: Connection, parts: Mapping[str, Any]
) -> Order:
    call = calls.parse(connection.call)
    if unknown := call.parts - parts.keys():
        known = ", ".join(f"{{{name}}}" for name in parts)
        raise InputError(f"a call has no {{{min(unknown)}}} here; it may have {known}")
    as_files = call.parts & set(puzzle.customs.files if puzzle.customs else ())
    words = call.arguments or ()
    files = {name: _as_lines(parts[name]) for name in as_files if f"{{{name}}}" in words}
    if call.lines:
        files["file"] = "".join(_as_lines(_filled(word, parts)) for word in call.lines)
    arguments = [it if it[1:-1] in files else str(_filled(it, parts)) for it in words]
    grids = puzzle.customs.grids if puzzle.customs and "array" in connection.layout else ()
    given = Order(
        Stage(source.folder),
        "program",
        tuple(word for word in arguments if not word.startswith("@")),
        files,
        call.steps,
        {name: parts[name] for name in call.parts} if call.steps else {},
        puzzle.customs.main if puzzle.customs else "",
        tuple(grids),
        local_file=next((word[1:] for word in words if word.startswith("@")), ""),
    )
    return source.order(connection, call, given)


def frozen(order: Order, connection: Connection) -> Order:
    """Once the connection is known, only its answer is brought back."""
    is_printed = connection.answer == "printed"
    is_quiet = connection.reading is not None and not is_printed
    return replace(order, wanted=connection.answer, mute=is_quiet, first_only=connection.lists_all)


def _filled(word: str, parts: Mapping[str, Any]) -> Any:
    return parts.get(word[1:-1], word) if word.startswith("{") else word


def _as_lines(value: Any) -> str:
    lines = value if isinstance(value, list) else [str(value).removesuffix("\n")]
    return "".join(f"{line}\n" for line in lines)
