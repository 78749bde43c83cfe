"""JavaScript files, run by Node. The driver calls a function whether or not it is exported."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from compare.harness.connect.calls import Call
from compare.harness.connect.languages.braces import Piece, names_in, pieces
from compare.harness.connect.languages.source import Perform, Source
from compare.harness.connect.outline import Entry, Outline, Variable
from compare.harness.process.orders import Order, Recipe, Stage
from compare.harness.results.connection import Connection

_DRIVER = Path(__file__).with_name("drivers") / "driver.cjs"
_LIST = r"\((?P<list>[^()]*)\)"
_ASSIGNED = r"(?P<name>[\w$]+)\s*=\s*(?:async\s*)?"
_FUNCTIONS = [
    re.compile(rf"\bfunction\s*\*?\s*(?P<name>[\w$]+)\s*{_LIST}\s*$"),
    re.compile(rf"{_ASSIGNED}function\s*\*?\s*[\w$]*\s*{_LIST}\s*$"),
    re.compile(rf"{_ASSIGNED}{_LIST}\s*=>"),
    re.compile(rf"{_ASSIGNED}(?P<list>[\w$]+)\s*=>"),
]
_METHOD = re.compile(rf"(?P<name>[\w$]+)\s*{_LIST}\s*$")
_GRID = re.compile(r"\b(?:var|let|const)\s+([\w$]+)\s*=\s*\[\s*\[")


class JavaScriptSource(Source):
    input_words = r"stdin|readline|readFileSync|process\.argv"

    def outline(self, connection: Connection, perform: Perform) -> Outline:
        found = list(pieces(self.text))
        entries = [entry for piece in found for entry in _entries(piece)]
        made = {entry.name for entry in entries if entry.kind == "class"}
        owners = dict.fromkeys(entry.owner for entry in entries if entry.kind == "method")
        entries += [Entry(owner, "class") for owner in owners if owner not in made]
        grids = [name for piece in found for name in _GRID.findall(piece.head)]
        return Outline(entries, list(map(Variable, grids)))

    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        node = self.tool("node", "nodejs")
        if call.arguments is not None:
            stage = Stage(self.folder, recipe=Recipe((), ((node, "--check", str(self.path)),)))
            return replace(given, stage=stage, command=(node, str(self.path), *given.command))
        order = json.dumps({"steps": call.steps, "parts": given.parts, "main": given.main})
        command = (node, str(_DRIVER), str(self.path), "{order}", "{values}")
        files = {**given.files, "order": order}
        return replace(given, stage=Stage(self.folder), command=command, files=files)


def _entries(piece: Piece) -> Iterator[Entry]:
    patterns = [*_FUNCTIONS, _METHOD] if piece.owner and piece.body else _FUNCTIONS
    matches = {it["name"]: it for pattern in patterns for it in pattern.finditer(piece.head)}
    if len(matches) > 1:
        matches.pop("exports", None)  # it has a name of its own
    for name, match in matches.items():
        words = [word.partition("=") for word in match["list"].split(",") if word.strip()]
        parameters = tuple(Variable(word[0].strip(), optional=bool(word[1])) for word in words)
        uses = names_in(piece.head[match.end() :] + (piece.body or ""))
        if name == "constructor":
            yield Entry(piece.owner, "class", parameters, uses)
        elif piece.owner:
            is_static = "static" in piece.head
            yield Entry(
                f"{piece.owner}.{name}", "function" if is_static else "method", parameters, uses
            )
        else:
            yield Entry(name, "function", parameters, uses)
