"""A Python function that answers at once, by looking up what `fast` answered in an earlier hunt.

A hunt's cases depend a little on the solver's speed. For a new one, the function asks this process,
which has `fast` loaded.
"""

import json
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from socketserver import StreamRequestHandler, UnixStreamServer

from compare.harness.registry import lookup
from puzzles.solving import Request
from puzzles.source import Source

_FUNCTION = """
import json, socket
answers = json.load(open({answers!r}))
def _ask(text):
    with socket.socket(socket.AF_UNIX) as line:
        line.connect({address!r})
        line.sendall(text.encode())
        line.shutdown(socket.SHUT_WR)
        return line.makefile(encoding="utf-8").read()
def solve(text: str):
    return answers.get(text) or _ask(text)
"""
_FIRST = {"sudoku": "." * 81, "sliding": "1 2 3 4 5 6 7 0 8", "crossword": "..\n\nAB"}
"""These load the kernels, which no case should wait for."""


@contextmanager
def instant_solver(puzzle: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """The SOLVER, and a call that lets it look up all that has been asked so far."""
    entry, answers = lookup(puzzle), {}
    solve = import_module(entry.solvers[entry.reference].module).solve

    def answer(text: str) -> str:
        [case] = entry.puzzle.read(Source.from_text(text), {})
        answers[text] = found = str(solve(case.instance, Request()).answer or "unsolvable")
        return found

    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            found = answer(self.rfile.read().decode())
            with suppress(ConnectionError):  # The first of a size waits for tables, and may be cut.
                self.wfile.write(found.encode())

    answer(_FIRST[puzzle])
    with tempfile.TemporaryDirectory() as folder:
        file, table, address = (Path(folder, name) for name in ("instant.py", "answers", "socket"))
        file.write_text(_FUNCTION.format(answers=str(table), address=str(address)))
        table.write_text("{}")
        with UnixStreamServer(str(address), Handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"{file}:solve", lambda: table.write_text(json.dumps(answers))
            finally:
                server.shutdown()
