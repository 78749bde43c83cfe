"""Whether a solver that answers no probe rightly has been called as its author meant.

It has if it says yes to the solvable probes and no to the others; or if its source shows the form,
by a type, its own example, a helper that works with it, or the way that it looks into its argument.
Nobody is convicted through any other candidate.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from compare.harness.probe import places
from compare.harness.probe.calls import Candidate
from compare.harness.probe.candidates import Candidates, WayIn
from compare.harness.probe.fitting import Fit, Grade
from compare.harness.probe.outline import Entry, Outline, Variable, is_square, shape_of
from compare.harness.probe.sending import UNHURRIED, Sender
from puzzles.dialect import TEXT, Form

_MISMATCH = re.compile(r"(?:Type|Attribute|Value|Key|FileNotFound|OS|EOF|NotImplemented)Error")
"""What a right solver raises when it is given the wrong kind of value."""
_TEXT_NAMES = ("instance", "line", "string")
_MOST_ASKED = 4


class Confirmer:
    def __init__(self, sender: Sender, outline: Outline, candidates: Candidates) -> None:
        self._sender, self._outline, self._candidates = sender, outline, candidates
        self._source, self._dialect = sender.source, sender.setup.dialect

    def failing(self, way: WayIn, fits: list[Fit], helped: Iterable[Candidate] = ()) -> Fit | None:
        """`helped` are candidates under which something that it calls is right."""
        for fit in [it for it in fits if self._says_yes(it)][:_MOST_ASKED]:
            if self._grade_of(fit, "unsolvable") == "no":
                return replace(fit, vouched=True)
        proven = [(it.form, it.options) for it in helped]
        for fit in fits:
            strength = self._shown(way.entry, fit, proven)
            if strength and self._fails_plainly(way.entry, fit, strength):
                return replace(fit, vouched=True)
        return None

    def _says_yes(self, fit: Fit) -> bool:
        """With an answer to each probe that is its own, or with True and no word of one."""
        is_silent = fit.grades.keys() == {"yes"} and self._shows_nothing(fit)
        is_simple = len(fit.candidate.call.steps) <= 1
        says_yes = is_silent or fit.grades.keys() <= {"foreign", "near"}
        return self._dialect.in_place and is_simple and says_yes and fit.grades.total() > 1

    def _grade_of(self, fit: Fit, role: str) -> Grade | None:
        sender, candidate = self._sender, fit.candidate
        probe = next((it for it in sender.setup.probes(candidate.options) if it.role == role), None)
        if probe is None:
            return None
        sent = sender.send(candidate, probe, UNHURRIED * self._source.patience)
        best = fit if role == "unsolvable" else sender.fitter.best(candidate, {probe: sent})
        return sender.fitter.grade(best, probe, sent)[0]

    def _shown(self, entry: Entry | None, fit: Fit, proven: list[tuple[Form, Any]]) -> int:
        """2 if the source or the user states the form, 1 if the source suggests it, or else 0."""
        candidate, stated, main = fit.candidate, self._sender.setup.stated, self._dialect.main
        if "layout" in stated and (candidate.form == TEXT or "marks" in stated):
            return 2
        steps = candidate.call.steps
        if entry is None or any(not it.function or "it" in it.arguments for it in steps):
            is_ours = self._source.path is None and candidate.form == TEXT
            has_files = any(f"{{{it}}}" in candidate.spelt for it in self._dialect.files)
            return int((is_ours or has_files) and fit.grades.keys() <= {"no", "gave up", "slow"})
        if not (taker := self._taker(entry, candidate)) or self._needs_its_main(entry):
            return 0
        if candidate.form == TEXT:
            return (
                2 if taker.name == "text" else int(taker.hint == "str" or taker.name in _TEXT_NAMES)
            )
        is_named = self._dialect.role(taker.name.lower()) == main
        if (candidate.form, candidate.options) in proven:
            return int(is_named or bool(taker.hint))
        value = self._candidates.value(candidate.form, main)
        if not self._has_marks(candidate.form) or "array" in candidate.form.layout:
            return 0
        if taker.type or taker.hint:
            return 2 * (bool(taker.type) or _fits_hint(taker.hint, value))
        grids = [it.value for it in self._outline.examples if it.value and is_square(it.value)]
        if grids := [it for it in grids if _cells(it) >= _cells(value) > 0]:
            return int(is_named and any(_is_like(it, value) for it in grids))
        return int(is_named and shape_of(value)[0] == self._depth_looked_into())

    def _fails_plainly(self, entry: Entry | None, fit: Fit, strength: int) -> bool:
        """Not for want of something that we left out, nor in words that we cannot read."""
        replies = [it.reply for it in fit.replies.values() if it.reply]
        errors = " ".join(str(reply.values.get("error", "")) for reply in replies)
        missed = re.findall(r"name '(\w+)' is not defined", errors)
        if any(re.search(rf"\b{name}\b[^=\n(]*=[^=]", self._source.all_text) for name in missed):
            return False
        is_ours = any(reply.values.get("adapter_line") for reply in replies)
        if is_ours or (
            strength < 2
            and (_MISMATCH.search(errors) or any(it.values.get("raised") for it in replies))
        ):
            return False
        if fit.grades["slow"] and not fit.patient:
            return False
        if (
            fit.grades.keys() <= {"crash", "slow", "gave up"}
            or "layout" in self._sender.setup.stated
        ):
            return True
        if fit.candidate.form == TEXT:
            return not fit.grades["nothing"] or self._shows_nothing(fit) or fit.has_shape
        if not self._knows_its_goal(fit) or not (fit.grades["foreign"] or self._shows_nothing(fit)):
            return False
        # One that has its own order of cells fills an open grid, and that looks wrong to us.
        return strength > 1 or self._grade_of(fit, "open") not in ("near", "foreign")

    def _shows_nothing(self, fit: Fit) -> bool:
        """Nothing came back that may be an answer in a form that we do not know."""
        if re.search(r"""["'][wa]["']|ofstream|Writer|plt\.""", self._source.all_text):
            return False
        for reply in fit.heard:
            returned = reply.values.get("returned")
            kept = [
                it
                for it in places.other_places(reply, False, self._sender.fitter.unchanged)
                if it != "printed"
            ]
            is_bare = not returned or returned in (True, -1) or fit.grades["no"]
            if (
                not is_bare
                or sum(map(str.isalnum, reply.printed)) > 40
                or any(places.value_at(reply, it) for it in kept)
            ):
                return False
        return True

    def _knows_its_goal(self, fit: Fit) -> bool:
        candidate = fit.candidate
        if "goal" not in candidate.options or "goal" in candidate.call.parts:
            return True
        written = {it.name: it.value for it in self._source.examples(self._source.all_text)}
        goal = self._dialect.values(self._sender.setup.probes(candidate.options)[0].instance)[1]
        is_written = any(_flat(it) == _flat(goal) for it in written.values())
        return is_written or fit.finished == "right"

    def _taker(self, entry: Entry, candidate: Candidate) -> Variable | None:
        """The parameter that gets the instance, if every other one gets what its name asks for."""
        found = None
        for step in candidate.call.steps:
            name = step.function.replace("it.", f"{entry.owner}.", step.function.startswith("it."))
            called = next((it for it in self._outline.entries if it.name == name), None)
            for word, parameter in zip(
                step.arguments, called.parameters if called else (), strict=False
            ):
                if word in (self._dialect.main, "{instance}"):
                    found = parameter
                elif word[1:-1] in self._dialect.roles and not self._dialect.role(
                    parameter.name.lower()
                ):
                    return None
        return found

    def _needs_its_main(self, entry: Entry) -> bool:
        """Whether the file's own `main` fills variables that the solver reads."""
        outline = self._outline
        tables = {
            it.name.rpartition(".")[2]
            for it in outline.declared
            if "[" in it.type or "<" in it.type
        }
        others = (
            it
            for it in outline.entries
            if it.short_name not in {entry.short_name, *outline.reach(entry)}
        )
        return any(it.uses & tables & outline.reach(entry) for it in others)

    def _has_marks(self, form: Form) -> bool:
        """Whether these are the marks that the source compares a cell with."""
        tested = set(
            re.findall(
                r"""\] *[=!]==? *(?:["']([^\w"']?|0)["']|(0|-1|None)\b)""", self._source.all_text
            )
        )
        marks = {number or (f"{text} as text" if text == "0" else text) for text, number in tested}
        if len(self._dialect.roles) > 1 and self._dialect.in_place:
            return all(
                it in marks or f"'{it}'" in self._source.all_text.replace('"', "'")
                for it in form.marks
            )
        return form.marks in marks if marks else form.marks == "0"

    def _depth_looked_into(self) -> int:
        names = re.findall(r"(\w+)(\[[^\]]*\]\[|\[|\.index\()", self._source.all_text)
        main = self._dialect.main
        return max(
            (1 + ("][" in how) for name, how in names if self._dialect.role(name.lower()) == main),
            default=-1,
        )


def _fits_hint(hint: str, value: Any) -> bool:
    hint = hint.lower()
    depth = len(re.findall("list|tuple|sequence", hint))
    is_kind = type(value).__name__ in hint.partition("[")[0] or "sequence" in hint
    is_leaf = ("str" in hint) == (shape_of(value)[1] != "number")
    return depth == shape_of(value)[0] and is_kind and is_leaf and ("int" in hint or "str" in hint)


def _is_like(example: Any, value: Any) -> bool:
    return shape_of(example) == shape_of(value) and _cells(example) == _cells(value)


def _flat(value: Any) -> list[Any]:
    return (
        [cell for it in value for cell in _flat(it)] if isinstance(value, list | tuple) else [value]
    )


def _cells(value: Any) -> int:
    return sum(len(it) if isinstance(it, str) else 1 for it in _flat(value))
