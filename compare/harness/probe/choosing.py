"""The best candidate for one way in, found within a fixed effort."""

import re
from dataclasses import replace
from itertools import islice

from compare.harness.probe.calls import Candidate
from compare.harness.probe.candidates import Candidates, WayIn
from compare.harness.probe.fitting import Fit
from compare.harness.probe.sending import Sender
from compare.harness.specs import CannotStart
from puzzles.dialect import TEXT
from puzzles.errors import InputError

_STRIKES, _MOST_STRIKES = 8, 24
"""For each function, and for the file. A wrong form often sends a search round for ever."""
_TRIES, _MOST_TRIES = 120, 400
_WAITING = 6
"""Seconds, over all the ways in which a program is run."""
_THOROUGH = 3
"""So many of the likeliest candidates get every probe, in case it fails only on the first."""
_MOST_BUILDS = 3
"""That fail, for one way in."""
_LACKED = re.compile(r"AttributeError: '(?:list|str|tuple|dict)' object has no attribute '(\w+)'")


class Chooser:
    def __init__(self, sender: Sender, candidates: Candidates) -> None:
        self._sender = sender
        self._candidates = candidates
        self._liked: Candidate | None = None
        """The last that was flawless. A file's algorithms tend to be called alike."""
        self.tried: list[tuple[WayIn, Fit]] = []
        self.refusal: CannotStart | None = None

    def best(self, way: WayIn) -> Fit | None:
        sender, best, refusals = self._sender, None, 0
        strikes, tries = self._effort(way)
        hopeless: set[str] = set()
        candidates = sorted(
            islice(self._candidates.in_each_variant(way), 10 * _TRIES), key=self._is_unlike
        )
        hopeful = (it for it in candidates if it.spelt not in hopeless)
        for number, candidate in enumerate(islice(hopeful, tries)):
            if sender.strikes >= strikes or refusals == _MOST_BUILDS:
                break
            if best and best.holds and not _may_do_better(candidate, best):
                continue
            try:
                fit = sender.attempt(candidate, thorough=number < _THOROUGH)
            except InputError as error:
                if "call" in sender.setup.stated:
                    raise
                self.refusal = self.refusal or (error if isinstance(error, CannotStart) else None)
                hopeless.add(candidate.spelt)
                refusals += 1
                continue
            self.tried.append((way, fit))
            if self._wants_an_object(fit):
                hopeless.add(candidate.spelt)
            if best is None or (fit.holds, fit.score) > (best.holds, best.score):
                best = fit
            if fit.holds and (fit.flawless or (fit.use == "doubtful" and fit.grades["right"] > 4)):
                self._liked = candidate
                break
        return self._at_usual_size(best) if best and best.holds else best

    def _is_unlike(self, candidate: Candidate) -> bool:
        liked = self._liked
        return liked is None or (candidate.form, candidate.options) != (liked.form, liked.options)

    def _effort(self, way: WayIn) -> tuple[float, int]:
        """The strikes at which to stop, and the most candidates to try."""
        sender = self._sender
        if way.entry is None:
            return sender.strikes + min(_WAITING / sender.source.patience, 2 * _STRIKES), _TRIES
        left = max(_MOST_TRIES - len(sender.tried), _THOROUGH)
        is_spent = sender.strikes >= _MOST_STRIKES
        return sender.strikes + (1 if is_spent else _STRIKES), min(_TRIES, left)

    def _wants_an_object(self, fit: Fit) -> bool:
        """Whether it asked the instance for something that no form of it has."""
        reply = next(iter(fit.replies.values())).reply
        lacked = _LACKED.search(reply.errors) if reply else None
        if lacked is None or "numpy" in self._sender.source.all_text:
            return False
        return not any(hasattr(kind, lacked[1]) for kind in (list, str, dict))

    def _at_usual_size(self, fit: Fit) -> Fit:
        """A solver of any size must not be tried only at one where its bug does not show."""
        options = dict(fit.candidate.options)
        is_own = "size" in self._sender.setup.stated or "/" in options.get("goal", "")
        if options.pop("size", None) is None or is_own:
            return fit
        general = self._sender.attempt(replace(fit.candidate, options=options), thorough=True)
        return general if general.is_beyond_luck else fit


def _may_do_better(candidate: Candidate, best: Fit) -> bool:
    """Once a function answers, only another form for that call can, or that form for another."""
    known = best.candidate
    if candidate.options != known.options:
        return not best.is_beyond_luck
    is_open = known.form == TEXT or known.is_program
    return is_open or candidate.spelt == known.spelt or candidate.form == known.form
