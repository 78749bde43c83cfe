"""The best connection of one function or program, found within a fixed effort."""

import re
from dataclasses import replace
from itertools import islice

from compare.harness.connect.calls import parse
from compare.harness.connect.candidates import Group, in_each_variant
from compare.harness.connect.fitting import Fit
from compare.harness.connect.ordering import form_of
from compare.harness.connect.outline import Entry
from compare.harness.connect.trying import Trier
from compare.harness.process.building import CannotBuild
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT

_STRIKES, _MOST_STRIKES = 8, 16
"""For each function, and for the file. A wrong form often sends a search round for ever."""
_TRIES, _MOST_TRIES = 100, 200
_SECOND_TRIES = 24
"""For a file that is imported again, this time whole."""
_WAITING = 6
"""Seconds, over all the ways in which a program is run."""
_THOROUGH = 3
"""So many of the likeliest connections get every probe, in case it fails only on the first."""
_LACKED = re.compile(r"AttributeError: '(?:list|str|tuple|dict)' object has no attribute '(\w+)'")

Solver = tuple[Entry | None, Fit]
"""The entry is None for the file as a program."""


class Chooser:
    def __init__(self, trier: Trier, base: Connection) -> None:
        """`base` has what all connections share: the file, and how it is loaded."""
        self._trier = trier
        self._setup = trier.setup
        self._base = base
        self.tried: list[Solver] = []
        self.unbuilt: CannotBuild | None = None

    def best(self, group: Group) -> Fit | None:
        trier, best = self._trier, None
        strikes, tries = self._effort(group)
        hopeless: set[str] = set()
        connections = in_each_variant(group, self._base, self._setup, trier.source)
        hopeful = (it for it in connections if it.call not in hopeless)
        for number, connection in enumerate(islice(hopeful, tries)):
            if trier.strikes >= strikes or (best and best.holds and best.flawless):
                break
            if best and best.holds and not _may_do_better(connection, best):
                continue
            try:
                fit = self._or_by_convention(trier.attempt(connection, thorough=number < _THOROUGH))
            except CannotBuild as error:
                self.unbuilt = self.unbuilt or error
                break
            self.tried.append((group.entry, fit))
            if fit.vouched and fit.connection.reading is None:
                return fit
            if self._wants_an_object(fit):
                hopeless.add(connection.call)
            if best is None or (fit.holds, fit.score) > (best.holds, best.score):
                best = fit
        return self._at_usual_size(best) if best and best.holds else best

    def again(self, at: int) -> Solver:
        """One that was tried, this time with all the time that a probe may take."""
        entry, hurried = self.tried[at]
        fit = self._trier.attempt(hurried.connection, patient=True)
        self.tried[at] = entry, self._or_by_convention(fit)
        return self.tried[at]

    def _effort(self, group: Group) -> tuple[float, int]:
        """The strikes at which to stop, and the most connections to try."""
        trier = self._trier
        if group.entry is None:
            return trier.strikes + min(_WAITING / trier.source.patience, _MOST_STRIKES), _TRIES
        left = (_SECOND_TRIES if self._base.whole else _MOST_TRIES) - len(trier.tried)
        return min(trier.strikes + _STRIKES, _MOST_STRIKES), max(min(_TRIES, left), 0)

    def _wants_an_object(self, fit: Fit) -> bool:
        """Whether it asked the instance for something that no form of it has."""
        reply = next(iter(fit.replies.values())).reply
        lacked = _LACKED.search(reply.errors) if reply else None
        if lacked is None or "numpy" in self._trier.source.all_text:
            return False
        return not any(hasattr(kind, lacked[1]) for kind in (list, str, dict))

    def _or_by_convention(self, fit: Fit) -> Fit:
        """A named function that takes our text has been told the goal and what a move means.

        If it is right by another convention, the hunt will say which option makes it so.
        """
        setup, connection = self._setup, fit.connection
        if form_of(connection) != TEXT or not self._trier.source.spec.function or fit.flawless:
            return fit
        advice = [
            setup.puzzle.other_conventions(probe.instance, text, setup.settings.options)
            for probe, text in fit.outputs()
        ]
        if not advice or not set.intersection(*advice):
            return fit
        return replace(fit, connection=replace(connection, reading=None), vouched=True)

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
