"""A connection in one line, and what to tell a user whose solver has none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import indent
from typing import Any

from compare.harness.connect.calls import parse
from compare.harness.connect.fitting import Fit
from compare.harness.connect.languages.source import Source
from compare.harness.connect.ordering import form_of, parts_of
from compare.harness.connect.signs import SAYS
from compare.harness.connect.trying import Setup
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from compare.harness.sources import SUFFIXES
from puzzles.customs import TEXT, Way
from puzzles.layouts import LAYOUTS
from puzzles.record import Puzzle
from puzzles.wording import plural

_PLACES = {
    "returned": "what it returns",
    "argument": "its argument",
    "object": "its object",
    "global": "a global",
    "printed": "what it prints",
}
_TRIES_SHOWN = 3
_MOST_WORDS = 8
_WIDTH = 160


def described(connection: Connection, setup: Setup) -> Connection:
    """With its line, and with what the user has or has not vouched for."""
    customs, stated, options = setup.puzzle.customs, setup.stated, setup.settings.options
    if "no" in stated:
        connection = replace(connection, no=(*connection.no, stated["no"]))
    way = customs.ways(options).get(connection.reading or "") if customs else None
    if way and way.use == "doubtful" and "reading" not in stated:
        advice = f"if that is meant, state its connection as reading={connection.reading}"
        connection = replace(connection, doubt=f"it gives {way.words}; {advice}")
    return replace(connection, line=_line(setup.puzzle, connection, way))


def _line(puzzle: Puzzle[Any], connection: Connection, way: Way | None) -> str:
    customs = puzzle.customs
    root, _, path = connection.answer.partition(".")
    place = _PLACES[root] + (f" ({path})" if path else "")
    clauses = [
        _sending(puzzle, connection),
        f"reads {way.words if way else 'the answer'} from {place}",
    ]
    if connection.no:
        clauses.append(f'for "no" it {" or ".join(map(_quoted, connection.no))}')
    clauses += ["it lists every solution"] * connection.lists_all
    if customs:
        clauses += [customs.assumptions[key].format(it) for key, it in connection.options.items()]
    clauses += ["no probe bore this out"] * connection.guessed
    if connection.python:
        clauses.append(f"runs in {connection.python}")
    return "; ".join(clauses)


def _sending(puzzle: Puzzle[Any], connection: Connection) -> str:
    call = connection.call.replace("**", "")
    if match := re.fullmatch(r"it = ([^;]*); it(\.[^;]*)", call):
        call = match[1] + match[2]
    verb = "calls" if parse(connection.call).arguments is None else "runs"
    where = f" in {connection.file}" if connection.file else ""
    if form_of(connection) == TEXT or not puzzle.customs:
        form = "its value" if "**" in connection.call else "the text form"
    else:
        form = f"{LAYOUTS[connection.layout].words}, {puzzle.customs.meaning(connection.marks)}"
    return f"{verb} `{call}`{where} with {form}"


def _quoted(sign: str) -> str:
    """Without the prompts that ended in no newline before it."""
    words = sign.removeprefix(SAYS).split()
    said = " ".join(["…"] * (len(words) > _MOST_WORDS) + words[-_MOST_WORDS:])
    return f'says "{said}"' if sign.startswith(SAYS) else sign


def what_was_tried(setup: Setup, source: Source, tried: Sequence[Fit]) -> str:
    """What was sent and what came back under the likeliest connections, and a wrapper."""
    lines = [f"{plural(len(tried), 'connection')} tried."] if tried else []
    told: set[str] = set()
    for fit in tried:
        probe, attempt = next(iter(fit.replies.items()))
        back = "\n".join(_came_back(attempt))
        if back not in told and len(told) < _TRIES_SHOWN:
            told.add(back)
            connection = fit.connection
            parts = parts_of(setup.puzzle, probe.instance, connection, setup.options(connection))
            lines += ["", f"Probing {_sending(setup.puzzle, connection)}:"]
            for name in sorted(parse(connection.call).parts):
                lines.append(f"  sent {name}: {_short(repr(parts[name]))}")
            lines.append(indent(back, "  "))
    wrapper = indent(_wrapper(setup, source), "    ")
    return "\n".join(
        [*lines, "", "A wrapper to start from, as wrapper.py:solve:", "", wrapper]
    ).strip()


def _came_back(attempt: Attempt) -> Iterator[str]:
    reply = attempt.reply
    if reply and "returned" in reply.values:
        yield f"it returned: {_short(repr(reply.values['returned']))}"
    if reply and (reply.printed.strip() or not (reply.values or reply.code)):
        yield f"it printed: {_short(repr(reply.printed.strip()))}"
    if reply is None or reply.code:
        yield from map(_short, (attempt.run.message or "it was stopped").splitlines())


def _short(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH // 2]} … {text[-_WIDTH // 2 :]}"


def _wrapper(setup: Setup, source: Source) -> str:
    path, main = source.path, setup.customs.roles[0]
    if path.suffix == ".py":
        head = f"import importlib\n\nmine = importlib.import_module({path.stem!r})"
        call = f"answer = mine.{source.spec.function or 'solve'}({main})  # call it as it expects"
    else:
        runner = {"Java": "java", "JavaScript": "node"}.get(SUFFIXES.get(path.suffix, ""))
        command = [runner, path.name] if runner else [f"./{path.stem}"]
        command = command if source.spec.path else [*source.spec.command]
        head = "import subprocess"
        call = (
            f"typed = str({main})  # write it as the program reads it\n"
            f"answer = subprocess.check_output({command}, input=typed, text=True)"
        )
    body = f"{setup.customs.unpacking}\n{call}\nreturn answer  # or None, if there is no solution"
    return f"{head}\n\ndef solve(text):\n{indent(body, '    ')}"
