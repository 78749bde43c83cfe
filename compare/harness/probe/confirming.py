"""Whether a solver that answers no probe rightly has been called as its author meant.

It has if it says yes to the solvable probes and no to the others, or if its source shows the form.
Nobody is convicted through any other candidate.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from compare.harness.adapters.adapt.literals import cells_of
from compare.harness.adapters.signs import SUCCESS
from compare.harness.probe import places
from compare.harness.probe.blaming import is_our_doing, lacks_a_name
from compare.harness.probe.calls import Candidate
from compare.harness.probe.candidates import Candidates, WayIn
from compare.harness.probe.fitting import Fit, Grade
from compare.harness.probe.outline import Definition, Outline
from compare.harness.probe.sending import UNHURRIED, Sender
from compare.harness.probe.showing import Showing, Shown
from puzzles.captions import denies, lines_of
from puzzles.dialect import TEXT

_PUTS_IT_ELSEWHERE = re.compile(r"""["'][wa]["']|ofstream|Writer|plt\.""")
_MOST_ASKED = 4


class Confirmer:
    def __init__(self, sender: Sender, outline: Outline, candidates: Candidates) -> None:
        self._sender, self._source, self._dialect = sender, sender.source, sender.setup.dialect
        self._outline = outline
        self._showing = Showing(sender, outline, candidates)

    def by_yes_and_no(self, fits: list[Fit]) -> Fit | None:
        for fit in [it for it in fits if self._says_yes(it)][:_MOST_ASKED]:
            if self._grade_of(fit, "unsolvable") == "no":
                return replace(fit, vouched=True)
        return None

    def failing(self, way: WayIn, fits: list[Fit], proven: Iterable[Candidate] = ()) -> Fit | None:
        """Under `proven` candidates, another function of the file is right. Only the likeliest
        goal and size count: under any other, a right solver fails too."""
        if fit := self.by_yes_and_no(fits):
            return fit
        for fit in (it for it in fits if it.candidate.options == fits[0].candidate.options):
            shown = self._showing.of(way.entry, fit, list(proven))
            is_stated = shown == Shown.STATED or (
                shown == Shown.TYPED and fit.candidate.form == TEXT
            )
            if (
                shown
                and self._fails_plainly(way.entry, fit, shown)
                and (is_stated or self._is_best(fit, fits))
            ):
                return replace(fit, vouched=True)
        # No form of the instance could define a name that nothing in the source does.
        broken = (
            it
            for it in fits
            if all(lacks_a_name(sent.reply, self._source) for sent in it.replies.values())
        )
        has_ended = any(not reply.code for it in fits for reply in it.heard)
        fit = None if has_ended else next(broken, None)
        return fit and replace(fit, vouched=True)

    def _is_best(self, fit: Fit, fits: list[Fit]) -> bool:
        """Whether no other form gets from it what may be an answer that we cannot read."""
        others = (
            it for it in fits if it is not fit and it.grades["nothing"] + it.grades["foreign"]
        )
        is_shaped = self._dialect.in_place and fit.has_shape
        rivals = (it for it in others if not self._showing.rules_out(it.candidate.form))
        return is_shaped or all(map(self._shows_nothing, rivals))

    def _says_yes(self, fit: Fit) -> bool:
        """With an answer to each probe that is its own, or with True and no word of one."""
        is_silent = fit.grades.keys() == {"yes"} and self._shows_nothing(fit)
        says_yes = is_silent or (fit.has_shape and fit.grades.keys() <= {"foreign", "near"})
        is_simple = len(fit.candidate.call.steps) <= 1
        return self._dialect.in_place and is_simple and says_yes and fit.grades.total() > 1

    def _grade_of(self, fit: Fit, role: str) -> Grade | None:
        sender, candidate = self._sender, fit.candidate
        probe = next((it for it in sender.setup.probes(candidate.options) if it.role == role), None)
        if probe is None:
            return None
        sent = sender.send(candidate, probe, UNHURRIED * self._source.patience)
        best = fit if role == "unsolvable" else sender.fitter.best(candidate, {probe: sent})
        return sender.fitter.grade(best, probe, sent)[0]

    def _fails_plainly(self, entry: Definition | None, fit: Fit, shown: Shown) -> bool:
        """Not for want of time or of what we left out, nor in words that we cannot read."""
        replies = [it.reply for it in fit.replies.values() if it.reply]
        made = self._outline.reach(entry) if entry else ()
        methods = {it.short_name for it in self._outline.entries if it.owner in made}
        if any(is_our_doing(it, fit.candidate, shown, self._source, methods) for it in replies):
            return False
        if not self._dialect.in_place and _gives_no_path(entry, fit):
            return False
        if fit.grades["slow"] and not (fit.patient and self._showing.knows_its_goal(fit)):
            return False
        if fit.grades.keys() <= {"crash", "slow", "gave up"}:
            return True
        is_read = bool(fit.grades["foreign"] or fit.evidence)
        if fit.candidate.form == TEXT:
            return is_read or self._shows_nothing(fit) or "layout" in self._sender.setup.stated
        has_goal = self._showing.knows_its_goal(fit) or self._says_no_whatever_the_goal(fit)
        if not (has_goal and (is_read or self._shows_nothing(fit))):
            return False
        # One that has its own order of cells fills an open grid, and that looks wrong to us.
        is_in_order = shown > Shown.SUGGESTED or fit.candidate.form.layout == "line"
        return is_in_order or self._grade_of(fit, "open") not in ("near", "foreign")

    def _says_no_whatever_the_goal(self, fit: Fit) -> bool:
        """Of a probe and its unsolvable twin, one can reach any goal that the solver may have."""
        return fit.grades.keys() == {"no"} and self._grade_of(fit, "unsolvable") == "no"

    def _shows_nothing(self, fit: Fit) -> bool:
        """Nothing came back that may be an answer in a form that we do not know."""
        for probe, sent in fit.replies.items():
            if (reply := sent.reply) is None or reply not in fit.heard:
                continue
            if probe.role == "finished" and fit.finished != "nothing":
                continue
            returned, unchanged = reply.values.get("returned"), self._sender.fitter.unchanged
            is_echo = cells_of(returned) in ([], cells_of(self._dialect.values(probe.instance)[0]))
            kept = (it for it in places.other_places(reply, False, unchanged) if it != "printed")
            is_bare = (
                not returned or returned in (True, -1) or fit.grades["no"] or fit.is_unfinished
            )
            is_wordy = not all(map(self._is_yes_or_no, lines_of(reply.printed)))
            is_kept = any(places.value_at(reply, it) for it in kept)
            if not (is_bare or is_echo) or is_wordy or is_kept:
                return False
        return not _PUTS_IT_ELSEWHERE.search(self._source.all_text)

    def _is_yes_or_no(self, line: str) -> bool:
        """Or blank. Any other may be a path, or a complaint about the form that it was given."""
        is_yes = self._dialect.in_place and SUCCESS.search(line)
        return bool(is_yes or denies(line)) or not any(map(str.isalnum, line))


def _gives_no_path(entry: Definition | None, fit: Fit) -> bool:
    """A number that is no path's length may be a heuristic's, True a test's of whether there is a
    path, and `void` is not "no"."""
    returned = [it.values.get("returned") for it in fit.heard]
    if returned and all(it is True for it in returned):
        return True
    is_void = bool(entry and entry.returns == "void" and fit.place == "returned" and returned)
    return is_void or ({*map(type, returned)} == {int} and -1 not in returned)
