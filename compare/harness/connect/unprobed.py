"""The connection of a solver that probes have not placed, or of a puzzle that has no probes."""

from dataclasses import replace

from compare.harness.connect.calls import WHOLE, parse
from compare.harness.connect.candidates import TEXT_PROGRAM, named
from compare.harness.connect.languages.python import PythonSource
from compare.harness.connect.languages.source import Source
from compare.harness.connect.naming import is_search
from compare.harness.connect.outline import Entry, Outline
from compare.harness.connect.trying import Setup
from compare.harness.results.connection import Connection


def unprobed(source: Source, outline: Outline, setup: Setup, base: Connection) -> Connection:
    """Our own text form, or a value where the puzzle has one, read with nothing learnt."""
    function = _function(source, outline)
    name = function.name if function else source.spec.function
    given = f"**{WHOLE}" if setup.puzzle.has_values else WHOLE
    call = f"{name}({given})" if name else TEXT_PROGRAM
    if function and function.kind == "method":
        call = f"it = {function.owner}(); it.{function.short_name}({given})"
    return as_usual(replace(base, call=setup.stated.get("call", call)))


def as_usual(connection: Connection) -> Connection:
    """A function returns its answer, and a program prints it."""
    place = "returned" if parse(connection.call).arguments is None else "printed"
    return replace(connection, answer=place, reading=None)


def takes_text(source: Source, outline: Outline) -> bool:
    if (function := _function(source, outline)) is None:
        return source.is_program
    needed = [it for it in function.parameters if not it.optional]
    fits = len(needed) <= 1 <= len(function.parameters) and function.parameters[0].takes("text")
    return function.kind != "method" and fits


def _function(source: Source, outline: Outline) -> Entry | None:
    """Outside Python, a program comes first."""
    if source.spec.function:
        return next(iter(named(outline, source.spec.function)), None)
    if source.is_program and not isinstance(source, PythonSource):
        return None
    own = [it for it in outline.entries if it.kind == "function" and not it.imported]
    likely = [it for it in own if it.parameters and is_search(it.name)]
    return min(likely, key=lambda entry: entry.short_name != "solve", default=None)
