"""The adapters of a run's outside solvers: the user's own, stored ones, or else probed on need."""

import ast
import shutil
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from compare.harness.adapters.adapter import Adapter
from compare.harness.adapters.reading import Reader
from compare.harness.process.job import Job
from compare.harness.process.orders import Order
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings, Stored
from compare.harness.sources import read_code
from compare.harness.specs import CannotStart, Outside, parse_spec
from puzzles.errors import InputError, option
from puzzles.record import Puzzle
from puzzles.solving import Request


class Outsiders:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        perform: Callable[[Job], Attempt],
        given: Mapping[str, Adapter | Stored],
    ) -> None:
        self._puzzle = puzzle
        self._settings = settings
        self._perform = perform
        self._given = given
        self._lock = threading.RLock()
        self.reader = Reader(puzzle, settings.options)
        self.known: dict[str, Adapter] = {}
        """By the solver's label."""

    def solvers_in(self, spec: Outside, or_guess: bool) -> dict[str, Adapter]:
        """By label. With `or_guess`, one that nothing connects is given our text form."""
        with self._lock:
            if spec.label not in self.known:
                found = self._find(spec, or_guess)
                found = {spec.label: found.popitem()[1]} if len(found) == 1 else found
                free = self._settings.any_length_for
                self.known |= {key: replace(it, any_length_for=free) for key, it in found.items()}
                return {label: self.known[label] for label in found}
            return {spec.label: self.known[spec.label]}

    def adapter_of(self, spec: Outside) -> Adapter:
        """Where there is room for one solver only."""
        if spec.label not in self.known:
            self.known[spec.label] = next(iter(self.solvers_in(spec, or_guess=True).values()))
        return self.known[spec.label]

    def job(self, instance: object, spec: Outside) -> Job:
        """It has no order if the solver cannot be given the instance."""
        adapter, settings = self.adapter_of(spec), self._settings
        if lost := adapter.cannot_express(self._puzzle, instance):
            return self.job_of(spec, None, settings.timeout, f"its adapter cannot pass {lost}")
        order = adapter.order(self._puzzle, instance, settings.options)
        if settings.one_process and adapter.reusable:
            order = replace(order, process="next")
        return self.job_of(spec, order, settings.timeout)

    def job_of(self, spec: Outside, order: Order | None, seconds: float, text: str = "") -> Job:
        return Job(spec, text, None, Request(), seconds, self._settings.memory, order=order)

    def _find(self, spec: Outside, or_guess: bool) -> dict[str, Adapter]:
        given, shared = self._given.get(spec.label), self._settings.adapter
        if isinstance(given, Adapter):
            return {spec.label: given}
        own = Adapter("", spec.base, python=self._python(spec), algorithm=spec.variant)
        own = replace(own, submission=str(spec.path.resolve()) if spec.path else "")
        if isinstance(given, str):
            return self._algorithms(spec, replace(own, text=given), confirm=False)
        if given is None and (spec.is_adapter or shared):
            name = spec.command[0] if spec.is_adapter else str(shared)
            if not (file := spec.directory / name).is_file():
                raise InputError(f"no such file: {name}", option("adapter"))
            return self._algorithms(spec, replace(own, text=read_code(file), name=name), True)
        # Imported on need, so that a solver that has its adapter starts without it.
        from compare.harness.probe import stored, submission

        if given is not None:
            return {spec.label: replace(own, text=stored.as_adapter(spec, self._puzzle, given))}
        texts = submission.adapters(self.setup(spec), or_guess)
        specs = {it: parse_spec(self._puzzle.name, it, spec.directory) for it in texts}
        return {
            label: replace(own, text=texts[label], base=it.base, algorithm=it.variant)
            for label, it in specs.items()
            if isinstance(it, Outside)
        }

    def setup(self, spec: Outside) -> Any:
        from compare.harness.probe.sending import Setup

        def perform(order: Order, seconds: float) -> Attempt:
            return self._perform(self.job_of(spec, order, seconds))

        return Setup(spec, self._puzzle, self._settings, perform, self._python(spec))

    def _algorithms(self, spec: Outside, adapter: Adapter, confirm: bool) -> dict[str, Adapter]:
        functions = adapter.functions
        if spec.function and (spec.is_adapter or functions != ["solve"]):
            functions = [it for it in functions if it in (spec.function, f"solve_{spec.function}")]
        if not functions:
            raise CannotStart(f"it has no function {spec.function or 'solve'}", adapter.name)
        if spec.is_adapter:
            adapter = replace(adapter, keywords={key: _value(it) for key, it in spec.keywords})
        found = {}
        for function in functions:
            name = function.removeprefix("solve_")
            each = replace(adapter, function=function)
            found[spec.labelled(name)] = each if name == "solve" else replace(each, algorithm=name)
        if confirm and adapter.is_draft:
            from compare.harness.probe.drafts import confirm_draft

            confirm_draft(self.setup(spec), next(iter(found.values())))
        return found

    def _python(self, spec: Outside) -> str | None:
        python = self._settings.python
        if python is None or spec.path is None:
            return None
        path = spec.directory / Path(python).expanduser()
        path = path / "bin" / "python" if path.is_dir() else path
        if found := shutil.which(str(path) if "/" in python or path.exists() else python):
            return found
        raise InputError(f"no such program: {python}", option("python"))


def _value(typed: str) -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(typed)
    return typed
