"""Sending probes to one source file, under one candidate after another."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import msgspec

from compare.harness.adapters.adapter import Adapter
from compare.harness.adapters.reading import Reader
from compare.harness.probe.calls import Candidate
from compare.harness.probe.fitting import Fit, Fitter
from compare.harness.probe.outline import Outline
from compare.harness.probe.source import Source
from compare.harness.probe.statement import parse_statement
from compare.harness.probe.writing import Returning, Writer
from compare.harness.process.orders import Order
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings
from compare.harness.specs import CannotStart, Outside
from puzzles.dialect import TEXT, Dialect, Probe
from puzzles.errors import InputError
from puzzles.record import Options, Puzzle

LONGEST_PROBE = 10.0
"""Seconds, however long a case may take."""
_COSTS = {"error": 3, "memory": 8}
"""In strikes. A crash of its host or a hoard takes far longer to stop than a loop."""
UNHURRIED = 6
"""How many times as patient to be with a solver that has begun to answer, or in our text form."""
_LACKS = re.compile(r"(?:ModuleNotFoundError: No module named|Cannot find module) '([\w@][^']*)'")


class Lacking(Exception):
    """Python lacks this module."""


@dataclass
class Setup:
    """All that probing needs of a run."""

    spec: Outside
    puzzle: Puzzle[Any]
    settings: Settings
    perform: Callable[[Order, float], Attempt]
    python: str | None = None
    _probes: dict[str, list[Probe[Any]]] = field(default_factory=dict)

    @cached_property
    def stated(self) -> dict[str, str]:
        return parse_statement(self.settings.connection, self.puzzle)

    @property
    def dialect(self) -> Dialect[Any]:
        assert self.puzzle.dialect
        return self.puzzle.dialect

    @property
    def seconds(self) -> float:
        return min(self.settings.timeout, LONGEST_PROBE)

    def options(self, own: Options) -> Options:
        return {**self.settings.options, **own}

    def probes(self, own: Options) -> list[Probe[Any]]:
        if (key := repr(own)) not in self._probes:
            self._probes[key] = self.dialect.probes(self.options(own))
        return self._probes[key]

    def send(self, adapter: Adapter, probe: Probe[Any], seconds: float, **fields: Any) -> Attempt:
        order = replace(adapter.order(self.puzzle, probe.instance, self.settings.options), **fields)
        if seconds >= self.seconds:
            return self.perform(order, self.seconds)
        # Ending a call by its own timer is cheaper than starting its host again.
        return self.perform(replace(order, cpu=seconds), min(2 * seconds + 0.3, self.seconds))

    def is_answered(self, adapter: Adapter, probe: Probe[Any], attempt: Attempt) -> bool:
        """Whether a run would take this reply for a right answer."""
        attempt = replace(attempt, run=copy(attempt.run))
        try:
            Reader(self.puzzle, self.settings.options).interpret(probe.instance, attempt, adapter)
        except InputError:
            return False
        run = attempt.run
        is_valid = run.answer and not self.puzzle.check(probe.instance, run.answer).fault
        is_right = is_valid or (run.length_only and run.cost == probe.cost)
        return run.status == "solved" and bool(is_right)


class Sender:
    def __init__(self, setup: Setup, source: Source) -> None:
        self.setup = setup
        self.source = source
        self.fitter = Fitter(setup.puzzle, setup.settings.options, setup.stated)
        self.tried: list[Fit] = []
        self.strikes = 0
        """Tries that were dear: they ran into a limit."""
        self.long_waits = 0
        """Those that ran out of all the time that a probe may take."""
        self._surveys: dict[Candidate, Adapter] = {}

    def adapter(self, text: str) -> Adapter:
        return Adapter(text, self.source.base, python=self.source.python or self.setup.python)

    def writer(self, candidate: Candidate) -> Writer:
        return Writer(self.source, self.setup.puzzle, candidate)

    def outline(self, whole: bool) -> Outline:
        """A Python file's comes from importing it, in a process of its own."""
        source, setup = self.source, self.setup
        if not source.is_python:
            return source.outline
        text = self.writer(Candidate("solve()", whole=whole)).text(Returning())
        text = text.partition("def solve")[0] + "from adapt.outlining import outline\n"
        module = re.findall(r"^(\w+) = load", text, re.MULTILINE)[0]
        text += f"def solve(): return outline({module}, {source.spec.function or ''!r})"
        seconds = source.patience if whole and not source.spec.function else setup.seconds
        attempt = setup.perform(Order(self.adapter(text).stage, text), max(seconds, 1))
        if lack := _LACKS.search(attempt.run.message or ""):
            raise Lacking(lack[1])
        if attempt.reply is None or "returned" not in attempt.reply.values:
            return Outline(error=attempt.run.message or "importing it ends the program")
        outline = msgspec.convert(attempt.reply.values["returned"], Outline).completed()
        self.fitter.unchanged = outline.variables
        return outline

    def attempt(self, candidate: Candidate, patient: bool = False, thorough: bool = False) -> Fit:
        """A crash, or two probes that show nothing, is enough, unless `thorough`."""
        probes = self.setup.probes(candidate.options)
        seconds = self.setup.seconds if patient else self.source.patience
        unhurried = max(seconds, UNHURRIED * self.source.patience)
        replies: dict[Probe[Any], Attempt] = {}
        is_promising, is_dear = False, False
        for probe in (it for it in probes if it.role not in ("unsolvable", "open")):
            sent = replies[probe] = self.send(
                candidate, probe, unhurried if is_promising else seconds
            )
            is_dear |= sent.reply is None or sent.run.status == "timeout"
            is_promising = is_promising or self.fitter.best(candidate, replies).score[1] > 0
            is_enough = not thorough and (len(replies) > 1 or sent.run.status == "error")
            if (is_enough or is_dear) and not is_promising:
                break
            if sum(it.run.status == "timeout" for it in replies.values()) > 1:
                break
        statuses = {it.run.status for it in replies.values() if it.reply is None}
        self.strikes += is_dear * max((_COSTS.get(it, 1) for it in statuses), default=1)
        fit = replace(self.fitter.best(candidate, replies), patient=seconds >= self.setup.seconds)
        if is_promising and not fit.holds:
            self.strikes += UNHURRIED * fit.grades["slow"] // 2
        self.tried.append(fit)
        return fit

    def send(
        self, candidate: Candidate, probe: Probe[Any], seconds: float, **fields: Any
    ) -> Attempt:
        if candidate not in self._surveys:
            self._surveys[candidate] = self.adapter(self.writer(candidate).text(Returning()))
        attempt = self.setup.send(self._surveys[candidate], probe, seconds, **fields)
        if self.source.path and attempt.reply and (lack := _LACKS.search(attempt.reply.errors)):
            raise CannotStart(
                f"it imports {lack[1]}, which is not installed", self.source.spec.label
            )
        return attempt

    def can_express(self, candidate: Candidate) -> bool:
        dialect, instance = self.setup.dialect, self.setup.probes(candidate.options)[0].instance
        limits = dialect.limits(candidate.form, candidate.call.parts, candidate.options)
        lost = any(dialect.has(instance, limit) for limit in limits)
        return not (lost or dialect.misfit(instance, {}, candidate.form == TEXT))
