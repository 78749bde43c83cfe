"""What a solver does beside its answers, and how it says "no"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from compare.harness.adapters.adapt import flag
from compare.harness.adapters.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.probe.fitting import Fit
from compare.harness.probe.sending import UNHURRIED, Sender
from compare.harness.results.attempt import Reply
from puzzles.captions import denies, gives_up, wording
from puzzles.dialect import TEXT, Found, Probe

_MOST_USUAL = 60
_CRASH = re.compile("exception|traceback|fault")
_MAY_RAISE = re.compile(r"\braise\b|\bthrow\b|exit")


class Heard(NamedTuple):
    probe: Probe[Any]
    reply: Reply
    signs: Signs
    found: Found

    @property
    def returned(self) -> Any:
        return self.reply.values.get("returned")


class Habits:
    def __init__(self, sender: Sender, fit: Fit) -> None:
        self._sender, self._fit = sender, fit
        ended = ((probe, it.reply) for probe, it in fit.replies.items() if it.reply in fit.heard)
        heard = (self._hear(fit, probe, reply) for probe, reply in ended if reply)
        self.answers = [it for it in heard if it.found.claims]
        self._usual = self._usual_lines()
        self._refusals = list(self._send_unsolvable())
        learnt = [*map(self._way_of_saying_no, self._refusals), sender.setup.stated.get("no")]
        self.no = [it for it in dict.fromkeys([*learnt, self._unfinished()]) if it]

    @property
    def usual(self) -> list[str]:
        """Those that matter: all, if silence is its "no"; or else those that would mislead."""
        is_silent = self._fit.place == "printed" and {SILENT, UNFINISHED} & {*self.no}
        return [it for it in self._usual if is_silent or self._misleads(it)]

    @property
    def returned_for_no(self) -> list[Any]:
        calls = (it for it in self._refusals if not (it.signs.is_printed or it.signs.crashed))
        return [it.returned for it in calls if it.returned not in self._returned_for_yes]

    @property
    def lists_all(self) -> bool:
        check = self._sender.setup.puzzle.check
        several = (it for it in self.answers if it.probe.role == "several" and it.found.answers[1:])
        return any(
            all(not check(it.probe.instance, each).fault for each in it.found.answers)
            for it in several
        )

    def solved(self, place: str) -> str:
        """Python for its own yes or no, which outweighs whatever it has left elsewhere."""
        yes, no = self._returned_for_yes, self.returned_for_no
        if place in ("printed", "returned") or self._fit.candidate.is_program:
            return ""
        if yes and all(isinstance(it, list | dict) for it in yes):
            return "flag(result)" if all(map(flag, yes)) else ""
        if yes and all(yes) and not any(no):
            return "bool(result)"
        if no and yes and all(it is None for it in yes):
            return "result is None"
        if no and isinstance(no[0], int | str):
            return f"result != {no[0]!r}"
        return "" if yes and all(it is None for it in yes) else "flag(result)"

    @property
    def _returned_for_yes(self) -> list[Any]:
        return [it.returned for it in self.answers]

    def _unfinished(self) -> str | None:
        """A function that works in place, and returns no yes or no, has no other way to say it.
        A grid that one hands back is its answer, unless it has been wiped for the purpose."""
        place, dialect = self._fit.place, self._sender.setup.dialect
        if not dialect.in_place or self._fit.candidate.is_program or place == "printed":
            return None
        if place.startswith("returned") and self.answers:
            shown = (it.found.unfinished for it in self._refusals)
            is_wiped = any(it and not it.strip(". ") for it in shown)
            return UNFINISHED if is_wiped else None
        is_void = self.solved(place) in ("", "flag(result)") and self._fit.candidate.form != TEXT
        return UNFINISHED if is_void else None

    def _hear(self, fit: Fit, probe: Probe[Any], reply: Reply) -> Heard:
        signs = self._sender.fitter.signs(fit, probe, reply)
        found = Found() if signs.crashed else self._sender.fitter.reader.find(probe.instance, signs)
        return Heard(probe, reply, signs, found)

    def _usual_lines(self) -> tuple[str, ...]:
        """A plain denial is never usual, or a solver could answer and deny at once."""
        shown: Counter[str] = Counter()
        for signs in (it.signs for it in self.answers):
            shown.update(
                {SAYS + wording(it) for it in [*signs.lines, *filter(gives_up, signs.spoken)]}
            )
        denials = {SAYS + wording(line) for it in self.answers for line in it.signs.denials}
        usual = sorted(it for it in shown.keys() - denials - {SAYS} if shown[it] > 1)
        return tuple(sorted(sorted(usual, key=lambda sign: -shown[sign])[:_MOST_USUAL]))

    def _misleads(self, sign: str) -> bool:
        """Whether a usual line would pass for a "no", for giving up, or for a crossword's row."""
        lines = (line for it in self.answers for line in it.signs.spoken)
        is_alarming = any(denies(it) or gives_up(it) for it in lines if SAYS + wording(it) == sign)
        has_letters = self._sender.setup.dialect.files and self._fit.place == "printed"
        return is_alarming or bool(has_letters and len(sign.split()) == 2)

    def _send_unsolvable(self) -> Iterator[Heard]:
        """Some solvers take for ever to say "no", and probing must not. Neither None nor a plain
        denial needs learning."""
        sender, constants = self._sender, replace(self._fit.constants, usual=self._usual)
        fit = replace(self._fit, constants=constants)
        text = sender.source.all_text
        is_said = fit.place == "printed" and any(map(denies, sender.source.strings))
        is_plain = (is_said or fit.place.startswith("returned")) and not _MAY_RAISE.search(text)
        seconds = (2 if is_plain else UNHURRIED + 2) * sender.source.patience
        probes = sender.setup.probes(fit.candidate.options) if fit.grades["right"] else []
        for probe in (it for it in probes if it.role == "unsolvable"):
            sent = sender.send(fit.candidate, probe, seconds)
            if sent.reply and sent.run.status != "timeout":
                heard = self._hear(fit, probe, sent.reply)
                if not (heard.signs.surrender or heard.found.claims):
                    yield heard

    def _way_of_saying_no(self, heard: Heard) -> str | None:
        """Giving up, crashing and answering are never learnt. Its last word is the one."""
        signs, found = heard.signs, heard.found
        if signs.crashed:
            return signs.ending
        if said := [line for line in signs.news if wording(line)]:
            line = next(filter(denies, reversed(said)), said[-1])
            is_crash = _CRASH.search(wording(line)) and not denies(line)
            return None if is_crash else SAYS + wording(line)
        if not signs.is_printed:
            known = {"returns True", "returns False", "returns None"}
            known.update(*(it.signs.all for it in self.answers))
            return next((sign for sign in signs.all if sign not in known), None)
        if found.unfinished:
            # The words around a fixed example were written for that example alone.
            is_example = self._fit.candidate.is_program and self._fit.candidate.call.steps
            return None if signs.says_solved and not is_example else UNFINISHED
        return None if found.doubt else SILENT
