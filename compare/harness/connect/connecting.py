"""From a SOLVER to its connection: probe it, learn its habits, and fix them."""

import re
import shutil
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from compare.harness.connect.calls import WHOLE
from compare.harness.connect.candidates import TEXT_PROGRAM, named
from compare.harness.connect.choosing import Solver
from compare.harness.connect.describing import described, what_was_tried
from compare.harness.connect.folders import likely_files
from compare.harness.connect.languages import source_of
from compare.harness.connect.languages.python import PythonSource
from compare.harness.connect.languages.source import Source
from compare.harness.connect.learning import learn
from compare.harness.connect.outline import Outline
from compare.harness.connect.probing import Prober
from compare.harness.connect.trying import Setup, Trier
from compare.harness.connect.unprobed import as_usual, takes_text, unprobed
from compare.harness.results.connection import Connection
from compare.harness.specs import CannotConnect, CannotStart, Outside
from puzzles.errors import InputError, option

_LACKS = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)'")


class _Lacking(Exception):
    """Python lacks this module."""


def connect(spec: Outside, setup: Setup, or_guess: bool) -> dict[str, Connection]:
    """The connection of each solver that it holds, by the function's name if there are several."""
    base = Connection(python=_interpreter(setup.settings.python, spec))
    files = [""]
    if spec.path and spec.path.is_dir():
        stated = setup.stated.get("file")
        files = [stated] if stated else likely_files(spec, setup.puzzle.customs)
    failures: list[CannotStart] = []
    slow = []
    for file in files:
        try:
            found = _in_file(source_of(spec, file), setup, replace(base, file=file), or_guess)
        except CannotStart as failure:
            failures.append(failure)
            continue
        if not any(connection.guessed for connection in found.values()):
            return found
        slow.append(found)
    if slow:
        return slow[0]
    nothing = CannotConnect("no file in it looks like a solver", spec.label)
    raise failures[0] if failures else nothing


def _interpreter(python: str | None, spec: Outside) -> str | None:
    """A path relative to the solver's directory stays so, for other checkouts."""
    if python is None or spec.path is None:
        return None
    path = spec.directory / Path(python).expanduser()
    if path.is_dir():
        python, path = str(Path(python, "bin", "python")), path / "bin" / "python"
    found = shutil.which(str(path) if "/" in python else python)
    if not found:
        raise InputError(f"no such program: {python}", option("python"))
    return python if "/" in python and "~" not in python else found


def _in_file(
    source: Source, setup: Setup, base: Connection, or_guess: bool
) -> dict[str, Connection]:
    base = base if isinstance(source, PythonSource) else replace(base, python=None)
    try:
        found = _Search(source, setup, base).connections(or_guess)
    except _Lacking as lack:
        if not base.python and isinstance(source, PythonSource) and (own := source.own_python()):
            return _in_file(source, setup, replace(base, python=own), or_guess)
        advice = "name a Python that has it with " + option("python")
        cause = f"it imports {lack}, which is not installed"
        raise CannotStart(cause, source.spec.label, advice) from None
    return {name: described(connection, setup) for name, connection in found.items()}


class _Search:
    def __init__(self, source: Source, setup: Setup, base: Connection) -> None:
        self._source = source
        self._spec = source.spec
        self._setup = setup
        self._base = base

    @cached_property
    def _outline(self) -> Outline:
        return self._outline_of(self._base)

    def connections(self, or_guess: bool) -> dict[str, Connection]:
        name, setup = self._spec.function, self._setup
        if name and not self._outline.error and not named(self._outline, name):
            raise CannotStart(f"{self._source.path.name} has no function {name}", self._spec.label)
        has_probes = setup.puzzle.customs and setup.probes(self._base)[0].role == "easy"
        try:
            if self._outline.error and (name or not has_probes):
                raise self._unloadable()
            return self._probed() if has_probes else {"": self._fixed()}
        except CannotConnect:
            if not or_guess or not (self._outline.error or takes_text(self._source, self._outline)):
                raise
        return {"": replace(self._fixed(), guessed=not self._spec.is_plain)}

    def _probed(self) -> dict[str, Connection]:
        trier = Trier(self._setup, self._source)
        prober = Prober(trier, self._outline, self._base)
        solvers = self._or_whole(prober.solvers())
        solvers = solvers or prober.slow_solver() or prober.failing_solver()
        if not solvers:
            return {"": self._too_slow(trier, prober)}
        if self._base.file:  # a folder is one submission, and is held to its weakest solver
            solvers = [min(solvers, key=lambda solver: solver[1].flawless)]
        return {
            entry.name if entry and len(solvers) > 1 else "": learn(trier, fit)
            for entry, fit in solvers
        }

    def _or_whole(self, solvers: list[Solver]) -> list[Solver]:
        """What looked like a demonstration may have filled a table, or compiled the solver."""
        if not self._outline.left_out or any(set(fit.grades) == {"right"} for _, fit in solvers):
            return solvers
        base = replace(self._base, whole=True)
        prober = Prober(Trier(self._setup, self._source), self._outline_of(base), base)
        again = prober.solvers(programs=False)
        is_better = again and (not solvers or again[0][1].score > solvers[0][1].score)
        return again if is_better else solvers

    def _outline_of(self, base: Connection) -> Outline:
        setup = self._setup
        seconds = self._source.patience if base.whole and not self._spec.function else setup.seconds
        outline = self._source.outline(base, lambda order: setup.perform(order, seconds))
        if lack := _LACKS.search(outline.error or ""):
            raise _Lacking(lack[1])
        return outline

    def _too_slow(self, trier: Trier, prober: Prober) -> Connection:
        """The connection under which it ran out of time. If there is none, why nothing worked."""
        if not (trier.tried or prober.chooser.unbuilt) and self._source.has_main:
            trier.attempt(replace(self._base, call=TEXT_PROGRAM))  # it may not even compile
        attempts = [it for fit in trier.tried for it in fit.replies.values()]
        lacks = (_LACKS.search(it.reply.errors) for it in attempts if it.reply)
        if self._spec.path and (lack := next(filter(None, lacks), None)):
            raise _Lacking(lack[1])
        if prober.chooser.unbuilt and not attempts:
            raise prober.chooser.unbuilt
        if slow := prober.too_slow:
            is_plain = self._spec.is_plain and WHOLE in slow.call
            return replace(as_usual(slow), guessed=not is_plain)
        if self._outline.error and (not attempts or "SyntaxError" in self._outline.error):
            raise self._unloadable()
        cause = 'no way of calling it gave an answer, or a plain "no"'
        cause = cause if attempts else "nothing in it looks like a solver that takes an instance"
        advice = "write a wrapper, or state its " + option("connection")
        error = CannotConnect(cause, self._spec.label, advice)
        error.details = what_was_tried(self._setup, self._source, trier.tried)
        raise error

    def _unloadable(self) -> CannotConnect:
        trace = (self._outline.error or "").strip()
        error = CannotConnect(f"importing it failed: {trace.splitlines()[-1]}", self._spec.label)
        error.details = trace
        return error

    def _fixed(self) -> Connection:
        """A named function's file is imported whole if it can be, since nothing shows otherwise."""
        whole = replace(self._base, whole=True)
        is_whole = self._spec.is_plain and self._outline.left_out
        base = whole if is_whole and not self._outline_of(whole).error else self._base
        return unprobed(self._source, self._outline, self._setup, base)
