"""Finding the solvers in one file, and the connection of each."""

import re
from dataclasses import replace
from itertools import islice

from compare.harness.connect.calls import parse
from compare.harness.connect.candidates import Candidates, Group, in_each_variant
from compare.harness.connect.fitting import Fit
from compare.harness.connect.naming import is_helper, is_search, stands_alone
from compare.harness.connect.ordering import form_of
from compare.harness.connect.outline import Entry
from compare.harness.connect.trying import Trier
from compare.harness.process.building import CannotBuild
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT

_STRIKES, _MOST_STRIKES = 8, 16
"""For each function, and for the file. A wrong form often sends a search round for ever."""
_WAITING = 6
"""Seconds, over all the ways in which a program is run."""
_TRIES, _MOST_TRIES = 100, 200
_SECOND_TRIES = 24
"""For a file that is imported again, this time whole."""
_THOROUGH = 3
"""So many of the likeliest connections get every probe, in case it fails only on the first."""
_PATIENT_TRIES = 4
_LONG_WAITS = 2
_WORDY = 20
_LACKED = re.compile(r"AttributeError: '(?:list|str|tuple|dict)' object has no attribute '(\w+)'")
_HOLDERS = (list, str, dict)

Solver = tuple[Entry | None, Fit]


class Prober:
    def __init__(self, trier: Trier, candidates: Candidates, base: Connection) -> None:
        """`base` has what all connections share: the file, and how it is loaded."""
        self._trier = trier
        self._spec = trier.source.spec
        self._setup = trier.setup
        self._candidates = candidates
        self._base = base
        self._most_tries = _SECOND_TRIES if base.whole else _MOST_TRIES
        self._tried: list[Solver] = []
        self.unbuilt: CannotBuild | None = None

    def solvers(self, programs: bool = True) -> list[Solver]:
        """Those that give answers, right or wrong."""
        found: list[Solver] = []
        for group in self._candidates.groups():
            entry = group.entry
            if entry is None and found:
                found = self._or_program(found, group) if programs else found
            elif self._is_worth_trying(entry, found) and (entry or programs):
                fit = self._best(group)
                if fit and self._is_solver(entry, fit):
                    found.append((entry, self._under_suspicion(entry, fit)))
        return found

    def slow_solver(self) -> list[Solver]:
        """One that needs longer than is usual even for a probe, as a compiling one does."""
        waits = 0
        slow = [at for at, (_, fit) in enumerate(self._tried) if fit.grades["slow"]]
        for at in slow[:_PATIENT_TRIES]:
            entry, hurried = self._tried[at]
            self._tried[at] = _, fit = entry, self._trier.attempt(hurried.connection, patient=True)
            if self._has_other_convention(fit):
                return [(entry, _as_released(fit))]
            if self._is_solver(entry, fit):
                return [(entry, fit)]
            waits += bool(fit.grades["slow"] or fit.grades["foreign"])
            if waits == _LONG_WAITS or (waits and form_of(fit.connection) == TEXT):
                break
        return []

    def failing_solver(self) -> list[Solver]:
        """One that is never right, but has plainly been called as it expects."""
        for entry, fit in self._tried:
            others = [other for whose, other in self._tried if whose == entry]
            if self._is_named(entry) and self._has_failed(fit, others):
                return [(entry, fit)]
        return []

    @property
    def too_slow(self) -> Connection | None:
        """The likeliest connection under which it was given its full time, and ran out of it.

        A program that ends when it is fed otherwise may only be waiting for something more.
        """
        ends = any(
            not entry and fit.grades.keys() - {"slow", "crash"} for entry, fit in self._tried
        )
        slow = [(entry, fit) for entry, fit in self._tried if fit.grades["slow"] and fit.patient]
        return next((fit.connection for entry, fit in slow if entry or not ends), None)

    def _is_named(self, entry: Entry | None) -> bool:
        """Whether its author or the user has said that it is a solver."""
        return not entry or bool(self._spec.function) or is_search(entry.name)

    def _is_solver(self, entry: Entry | None, fit: Fit) -> bool:
        """The more of a call is our own guess, the better its answers must be to bear it out.

        A heuristic comes near a path's length too, and a parser may be one step of several.
        """
        call = parse(fit.connection.call)
        is_pieced = any("it" in step.arguments for step in call.steps)
        is_pieced |= bool(call.steps) and call.arguments is not None
        if not fit.holds or fit.flawless:
            return fit.holds
        if self._setup.customs.in_place:
            return not is_pieced or fit.grades["right"] > 1
        return self._is_named(entry) and (not is_pieced or fit.grades["right"] > 3)

    def _under_suspicion(self, entry: Entry | None, fit: Fit) -> Fit:
        """Whether a caller that takes the same is broken, or only odd, probes cannot tell."""
        if any(it is None and its.is_astray for it, its in self._tried) and entry:
            doubt = f"as a program it gives wrong answers; to test {entry.name} alone, name it"
            return replace(fit, connection=replace(fit.connection, doubt=doubt))
        callers = (it for it, _ in self._tried if entry and it and it != entry and stands_alone(it))
        for caller in callers:
            assert entry
            is_alike = (
                caller.parameters and caller.parameters == entry.parameters
            ) or not is_search(entry.name)
            if is_alike and entry.short_name in self._candidates.outline.reach(caller):
                doubt = f"{caller.name} fails where {entry.name} answers; name the one to test"
                return replace(fit, connection=replace(fit.connection, doubt=doubt))
        return fit

    def _has_failed(self, fit: Fit, others: list[Fit]) -> bool:
        connection = fit.connection
        is_ours = form_of(connection) == TEXT and not connection.options
        if fit.evidence or fit.grades["foreign"]:
            # A demonstration that ignores its input gives foreign answers, and is not wrong.
            return is_ours and self._spec.is_plain and (bool(fit.evidence) or not _is_wordy(fit))
        if set(fit.grades) != {"no"}:
            return False
        files = {f"{{{name}}}" for name in self._setup.customs.files}
        is_called = parse(connection.call).arguments is None and not connection.options
        if (is_called and fit.finished == "right") or files & set(
            parse(connection.call).arguments or ()
        ):
            return True
        if is_ours and all(text for _, text in fit.outputs()):
            return True  # it has said so in words
        # If it did something else under another form, that may be its form.
        is_talkative = connection.answer != "printed" and any(
            it.reply and it.reply.printed and it.reply.values.get("returned") is None
            for it in fit.replies.values()
        )
        return (
            is_ours
            and not is_talkative
            and not any(it.grades["nothing"] or it.has_shape for it in others)
        )

    def _is_worth_trying(self, entry: Entry | None, found: list[Solver]) -> bool:
        """A second solver is no part or wrapper of the first. A helper never stands in for what
        calls it, which would then be cleared by failing."""
        if entry is None:
            return True
        if not found:
            tried = {caller for caller, _ in self._tried}
            is_called = any(self._are_one(entry, it) for it in tried if it and it != entry)
            is_called |= None in tried and self._trier.source.is_program
            return bool(self._spec.function) or not (is_helper(entry) and is_called)
        if self._spec.function or found[0][0] is None:
            return False
        others = [other for other, _ in found if other]
        return stands_alone(entry) and not any(self._are_one(entry, other) for other in others)

    def _are_one(self, first: Entry, second: Entry) -> bool:
        """Two classes may each have a `solve`. Then it is the class's name that tells."""
        reach = self._candidates.outline.reach
        if first.short_name == second.short_name:
            is_used = first.owner in reach(second) or second.owner in reach(first)
            return is_used or first.name == second.name
        return first.short_name in reach(second) or second.short_name in reach(first)

    def _or_program(self, found: list[Solver], program: Group) -> list[Solver]:
        """A function that fails may only lack what its own file does before calling it."""
        if len(found) > 1 or found[0][1].flawless:
            return found
        fit = self._best(program)
        return (
            [(None, fit)]
            if fit and self._is_solver(None, fit) and fit.score > found[0][1].score
            else found
        )

    def _best(self, group: Group) -> Fit | None:
        trier, best = self._trier, None
        strikes, tries = (
            trier.strikes + min(_WAITING / trier.source.patience, _MOST_STRIKES),
            _TRIES,
        )
        if group.entry:
            strikes = min(trier.strikes + _STRIKES, _MOST_STRIKES)
            tries = max(min(_TRIES, self._most_tries - len(trier.tried)), 0)
        connections = in_each_variant(group, self._base, self._setup, trier.source)
        hopeless: set[str] = set()
        hopeful = (it for it in connections if it.call not in hopeless)
        for number, connection in enumerate(islice(hopeful, tries)):
            if trier.strikes >= strikes or (best and best.holds and best.flawless):
                break
            if best and best.holds and not _may_do_better(connection, best):
                continue
            try:
                fit = trier.attempt(connection, thorough=number < _THOROUGH)
            except CannotBuild as error:
                self.unbuilt = self.unbuilt or error
                break
            self._tried.append((group.entry, fit))
            hopeless |= {connection.call} if self._wants_an_object(fit) else set()
            if self._has_other_convention(fit):
                return _as_released(fit)
            if best is None or (fit.holds, fit.score) > (best.holds, best.score):
                best = fit
        return self._at_usual_size(best) if best and best.holds else best

    def _wants_an_object(self, fit: Fit) -> bool:
        """Whether it asked the instance for something that no form of it has."""
        reply = next(iter(fit.replies.values())).reply
        lacked = _LACKED.search(reply.errors) if reply else None
        has_arrays = "numpy" in self._trier.source.all_text
        return (
            bool(lacked)
            and not has_arrays
            and not any(hasattr(it, lacked[1]) for it in _HOLDERS if lacked)
        )

    def _has_other_convention(self, fit: Fit) -> bool:
        """A function that takes our text has been told the goal and what a move means."""
        if form_of(fit.connection) != TEXT or not self._spec.function or fit.flawless:
            return False
        advice = [
            self._setup.puzzle.other_conventions(probe.instance, text, self._setup.settings.options)
            for probe, text in fit.outputs()
        ]
        return bool(advice) and bool(set.intersection(*advice))

    def _at_usual_size(self, fit: Fit) -> Fit:
        """A solver of any size must not be tried only at one where its bug does not show."""
        options = dict(fit.connection.options)
        if options.pop("size", None) is None or "size" in self._setup.stated:
            return fit
        general = self._trier.attempt(replace(fit.connection, options=options), thorough=True)
        return general if general.is_beyond_luck else fit


def _may_do_better(connection: Connection, best: Fit) -> bool:
    """Once a function answers, only another form for that call can, or that form for another."""
    known = best.connection
    if connection.options != known.options:
        return not best.is_beyond_luck
    is_open = form_of(known) == TEXT or parse(known.call).arguments is not None
    return is_open or connection.call == known.call or form_of(connection) == form_of(known)


def _as_released(fit: Fit) -> Fit:
    """Its answers will be wrong, and the hunt will say which option makes them right."""
    return replace(fit, connection=replace(fit.connection, reading=None), vouched=True)


def _is_wordy(fit: Fit) -> bool:
    return any(sum(map(str.islower, text)) > _WORDY for _, text in fit.outputs())
