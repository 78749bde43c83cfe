"""Sending probes to one source file under one connection after another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from compare.harness.connect.calls import parse
from compare.harness.connect.fitting import Fit, Fitter
from compare.harness.connect.languages.source import Source
from compare.harness.connect.ordering import form_of, order_for, parts_of
from compare.harness.process.orders import Order
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from compare.harness.results.model import Settings
from puzzles.customs import TEXT, Customs, Probe
from puzzles.record import Options, Puzzle

LONGEST_PROBE = 10.0
"""Seconds, however long a case may take."""
_COSTS = {"error": 3, "memory": 8}
"""In strikes. A flood or a hoard takes far longer to stop than a loop."""
_UNHURRIED = 6
"""How many times as patient to be with a solver that has begun to answer, or in our text form."""


@dataclass
class Setup:
    """All that probing needs of a run."""

    puzzle: Puzzle[Any]
    settings: Settings
    perform: Callable[[Order, float], Attempt]
    stated: Mapping[str, str] = field(default_factory=dict)
    _probes: dict[str, list[Probe[Any]]] = field(default_factory=dict)

    @property
    def customs(self) -> Customs[Any]:
        assert self.puzzle.customs
        return self.puzzle.customs

    @property
    def seconds(self) -> float:
        return min(self.settings.timeout, LONGEST_PROBE)

    def options(self, connection: Connection) -> Options:
        return {**self.settings.options, **connection.options}

    def probes(self, connection: Connection) -> list[Probe[Any]]:
        key = repr(connection.options)
        if key not in self._probes:
            self._probes[key] = self.customs.probes(self.options(connection))
        return self._probes[key]

    def can_express(self, connection: Connection) -> bool:
        instance = self.probes(connection)[0].instance
        return not cannot_express(self.puzzle, instance, connection, self.settings.options)


def cannot_express(
    puzzle: Puzzle[Any], instance: object, connection: Connection, options: Options
) -> str | None:
    form, told = form_of(connection), parse(connection.call).parts
    if puzzle.customs is None or form == TEXT:
        return None
    assumed = {key: it for key, it in options.items() if key != "size"} | connection.options
    return puzzle.customs.cannot_express(instance, form, told, assumed)


class Trier:
    def __init__(self, setup: Setup, source: Source) -> None:
        self.setup = setup
        self.source = source
        self.fitter = Fitter(
            setup.puzzle, setup.settings.options, setup.stated, source.spec.is_plain
        )
        self.tried: list[Fit] = []
        self.strikes = 0
        """Tries that were dear: they ran into a limit, or cost the solver its process."""
        self._started: set[object] = set()

    def attempt(self, connection: Connection, patient: bool = False, thorough: bool = False) -> Fit:
        """A crash, or two probes that show nothing, is enough, unless `thorough`."""
        probes = [it for it in self.setup.probes(connection) if it.role != "unsolvable"]
        seconds = self.setup.seconds if patient else self.source.patience
        if self.source.spec.function and form_of(connection) == TEXT and not connection.whole:
            seconds = max(seconds, _UNHURRIED * self.source.patience)
        replies: dict[Probe[Any], Attempt] = {}
        before, is_promising = self.strikes, False
        for probe in probes:
            unhurried = max(seconds, _UNHURRIED * self.source.patience)
            replies[probe] = self.send(connection, probe, unhurried if is_promising else seconds)
            if not is_promising:
                is_promising = self.fitter.best(connection, replies).evidence > 0
            is_enough = not thorough and (len(replies) > 1 or replies[probe].run.status == "error")
            if not is_promising and (is_enough or self.strikes > before):
                break
        self.strikes = before + self._cost(replies) * (self.strikes > before)
        is_patient = seconds >= self.setup.seconds
        self.tried.append(replace(self.fitter.best(connection, replies), patient=is_patient))
        return self.tried[-1]

    def send(self, connection: Connection, probe: Probe[Any], seconds: float) -> Attempt:
        setup = self.setup
        parts = parts_of(setup.puzzle, probe.instance, connection, setup.options(connection))
        order = order_for(setup.puzzle, self.source, connection, parts)
        seconds = min(seconds, setup.seconds)
        if order.task != "program" and seconds < setup.seconds:
            # Ending a call by its own timer is cheaper than starting its host again.
            order, seconds = replace(order, cpu=seconds), min(2 * seconds + 0.2, setup.seconds)
        attempt = setup.perform(order, seconds)
        is_restart = attempt.started_afresh and order.stage in self._started
        self._started.add(order.stage)
        self.strikes += attempt.reply is None or is_restart
        return attempt

    @staticmethod
    def _cost(replies: Mapping[Probe[Any], Attempt]) -> int:
        statuses = {it.run.status for it in replies.values() if it.reply is None}
        return max((_COSTS.get(status, 1) for status in statuses), default=1)
