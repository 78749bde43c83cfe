"""The best candidate for one way in, found within a fixed effort."""

import re
from collections.abc import Iterator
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
_MOST_REFUSALS = 3
_PATIENT_TRIES, _LONG_WAITS = 3, 2
_FOUND_NOTHING = re.compile("None|[Nn]ull|undefined|[Ee]mpty|Unbound|Recursion|StackOverflow")
_OF_A_TYPE = re.compile("(?:Type|Attribute|Name)Error|invalid literal")
"""No other size would mend these."""
_LACKED = re.compile(r"AttributeError: '(?:list|str|tuple|dict)' object has no attribute '(\w+)'")


class Chooser:
    def __init__(self, sender: Sender, candidates: Candidates) -> None:
        self._sender = sender
        self._candidates = candidates
        self._liked: Candidate | None = None
        """The last that was right. A file's algorithms tend to be called alike."""
        self.tried: list[tuple[WayIn, Fit]] = []
        self.refusal: CannotStart | None = None
        """Why some candidate could not even start."""

    def fits(self, way: WayIn) -> list[Fit]:
        return [fit for whose, fit in self.tried if whose == way]

    def best(self, way: WayIn) -> Fit | None:
        best = _best(self.fits(way) or list(self._each_fit(way)))
        return self._at_usual_size(best) if best and best.holds else best

    def patiently(self, way: WayIn) -> Iterator[Fit]:
        """Those that ran out of time, with all that a probe may take.

        If it ends under another form, with an answer that we cannot read, that is likelier its
        form; but a function that fills a grid ends at once for any wrong mark.
        """
        fits = self.fits(way)
        ended = (it for it in fits if it.grades["nothing"] + it.grades["foreign"] > 1)
        if any(not it.grades["slow"] for it in ended) and not (
            way.entry and self._sender.setup.dialect.in_place
        ):
            return
        for hurried in [it for it in fits if it.grades["slow"] and not it.patient][:_PATIENT_TRIES]:
            if self._sender.long_waits == _LONG_WAITS:
                return
            fit = self._sender.attempt(hurried.candidate, patient=True)
            self.tried[self.tried.index((way, hurried))] = way, fit
            self._sender.long_waits += bool(fit.grades["slow"])
            yield fit
            if fit.grades["slow"] and not (fit.candidate.form == TEXT and way.entry):
                return

    def _each_fit(self, way: WayIn) -> Iterator[Fit]:
        sender, best, refusals = self._sender, None, 0
        strikes, tries = self._effort(way)
        hopeless: set[object] = set()
        every = islice(self._candidates.in_each_variant(way), 10 * _TRIES)
        likeliest = sorted(every, key=self._is_unlike)
        hopeful = (it for it in likeliest if hopeless.isdisjoint(_kinds(it)))
        for number, candidate in enumerate(islice(hopeful, tries)):
            if sender.strikes >= strikes or refusals == _MOST_REFUSALS:
                return
            if best and best.holds and not _may_do_better(candidate, best):
                continue
            fit = self._attempt(candidate, number < _THOROUGH)
            refusals += fit is None
            call, form, size = _kinds(candidate)
            if fit is None or self._wants_an_object(fit):
                hopeless.add(call)
            if fit and (errors := _breaks_at_once(fit)):
                hopeless.add(form if all(map(_OF_A_TYPE.search, errors)) else size)
            if fit:
                self.tried.append((way, fit))
                yield fit
                best = _best([it for it in (best, fit) if it])
                # A tuple where it wants a list may show only in that no start equals the goal.
                is_sure = sender.setup.dialect.in_place or fit.finished in (None, "right", "log")
                if fit.holds and is_sure and (fit.flawless or fit.is_all("right", "log")):
                    self._liked = candidate
                    return
                if (
                    fit.is_deaf
                    and way.entry is None
                    and len(self.fits(way)) >= _THOROUGH
                    and all(it.is_deaf for it in self.fits(way))
                ):
                    return

    def _attempt(self, candidate: Candidate, thorough: bool) -> Fit | None:
        """None if this call cannot be made. That the source does not compile ends the search."""
        try:
            return self._sender.attempt(candidate, thorough=thorough)
        except InputError as error:
            if "call" in self._sender.setup.stated or error.cause.startswith("it does not compile"):
                raise
            if isinstance(error, CannotStart) and "adapter's main" not in error.cause:
                self.refusal = self.refusal or error
            return None

    def _is_unlike(self, candidate: Candidate) -> bool:
        liked = self._liked
        return liked is None or (candidate.form, candidate.options) != (liked.form, liked.options)

    def _effort(self, way: WayIn) -> tuple[float, int]:
        """The strikes at which to stop, and the most candidates to try."""
        sender = self._sender
        affordable = _WAITING / sender.source.patience
        if sender.strikes >= min(_MOST_STRIKES, 2 * affordable):
            return sender.strikes + 1, _TRIES // 10
        left = max(_MOST_TRIES - len(sender.tried), _TRIES // 10)
        strikes = min(affordable, _STRIKES if way.entry else 2 * _STRIKES)
        return sender.strikes + strikes, min(_TRIES, left)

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


def _kinds(candidate: Candidate) -> tuple[object, object, object]:
    """Its call; that in its form; and that at its size."""
    call, form = candidate.spelt, candidate.form
    return call, (call, form), (call, form, candidate.options.get("size"))


def _breaks_at_once(fit: Fit) -> list[str]:
    """Its errors; but not those of a search that found nothing, which another goal would mend."""
    errors = [it.reply.errors[-300:] if it.reply else "None" for it in fit.replies.values()]
    is_clean = fit.grades.keys() == {"crash"} and not any(map(_FOUND_NOTHING.search, errors))
    return errors if is_clean else []


def _best(fits: list[Fit]) -> Fit | None:
    return max(fits, key=lambda fit: (fit.holds, fit.score), default=None)


def _may_do_better(candidate: Candidate, best: Fit) -> bool:
    """Once a function answers, only another form for that call can, or that form for another."""
    known = best.candidate
    if candidate.options != known.options:
        return not best.is_beyond_luck
    is_open = known.form == TEXT or known.is_program
    return is_open or candidate.spelt == known.spelt or candidate.form == known.form
