"""The connections of a run's outside solvers, each found when it is first needed."""

import threading
from collections.abc import Callable
from typing import Any

from compare.harness.connect.connecting import connect
from compare.harness.connect.languages import source_of
from compare.harness.connect.languages.source import Source
from compare.harness.connect.ordering import frozen, order_for, parts_of
from compare.harness.connect.reading import Reader
from compare.harness.connect.statement import parse_statement
from compare.harness.connect.trying import Setup, cannot_express
from compare.harness.process.job import Job
from compare.harness.process.orders import Order
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from compare.harness.results.model import Settings
from compare.harness.specs import Outside
from puzzles.record import Puzzle
from puzzles.solving import Request


class Connector:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        perform: Callable[[Job], Attempt],
        known: dict[str, Connection],
    ) -> None:
        self._puzzle = puzzle
        self._settings = settings
        self._perform = perform
        self._stated = parse_statement(settings.connection, puzzle)
        self.reader = Reader(puzzle, settings.options)
        self._sources: dict[str, Source] = {}
        self._lock = threading.Lock()
        self.known = known
        """By the solver's label."""

    def solvers_in(self, spec: Outside, or_guess: bool) -> dict[str, Connection]:
        """By label. With `or_guess`, one that fits no connection is given our text form."""
        with self._lock:
            if spec.label in self.known:
                return {spec.label: self.known[spec.label]}

            def perform(order: Order, seconds: float) -> Attempt:
                return self._perform(self._job(spec, order, seconds))

            setup = Setup(self._puzzle, self._settings, perform, self._stated)
            found = connect(spec, setup, or_guess)
            labelled = {spec.labelled(name): connection for name, connection in found.items()}
            self.known.update(labelled)
            return labelled

    def job(self, instance: object, spec: Outside) -> Job:
        """It has no order if the connection cannot express the instance."""
        connection = self.known.get(spec.label) or self._first_in(spec)
        options, timeout = self._settings.options, self._settings.timeout
        if lost := self.cannot_express(instance, connection):
            return self._job(spec, None, timeout, f"its connection cannot express {lost}")
        if spec.label not in self._sources:
            self._sources[spec.label] = source_of(spec, connection.file)
        parts = parts_of(self._puzzle, instance, connection, options)
        order = order_for(self._puzzle, self._sources[spec.label], connection, parts)
        return self._job(spec, frozen(order, connection), timeout)

    def cannot_express(self, instance: object, connection: Connection) -> str | None:
        return cannot_express(self._puzzle, instance, connection, self._settings.options)

    def _first_in(self, spec: Outside) -> Connection:
        """Where there is room for one solver only."""
        first = next(iter(self.solvers_in(spec, or_guess=True).values()))
        return self.known.setdefault(spec.label, first)

    def _job(self, spec: Outside, order: Order | None, seconds: float, text: str = "") -> Job:
        return Job(spec, text, None, Request(), seconds, self._settings.memory, order=order)
