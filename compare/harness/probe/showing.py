"""Whether a source itself shows the form that it takes: by a type, its own example, another
function that works with it, or the way that it looks into its argument."""

import re
from enum import IntEnum
from typing import Any

from compare.harness.adapters.adapt.literals import cells_of
from compare.harness.probe.calls import WHOLE, Candidate
from compare.harness.probe.candidates import Candidates
from compare.harness.probe.fitting import Fit
from compare.harness.probe.outline import Definition, Outline, Variable, is_square, shape_of
from compare.harness.probe.parameters import is_guessed
from compare.harness.probe.sending import Sender
from puzzles.dialect import TEXT, Form

_LOOKED_INTO = (
    re.compile(r"(\w+)\.(?:strip|replace)\("),
    re.compile(r"(\w+)(?:\[|\.index\()"),
    re.compile(r"(\w+)\[[^\]]*\]\[|\bfor row in (\w+)"),
)
"""How a source treats one line, a flat list, and a list of rows."""
_UNPACKED = re.compile(r"\w, *\w+\)? +(?:=|in) +(?:\w+\.|enumerate\()?(\w+)\b(?![(.])")
_TAKES_TEXT_APART = re.compile(r"\.split|\bopen\(|\bre\.")


class Shown(IntEnum):
    NOT = 0
    SUGGESTED = 1
    TYPED = 2
    STATED = 3
    """By the user."""


class Showing:
    def __init__(self, sender: Sender, outline: Outline, candidates: Candidates) -> None:
        self._setup, self._outline, self._candidates = sender.setup, outline, candidates
        self._source, self._dialect = sender.source, sender.setup.dialect

    def of(self, entry: Definition | None, fit: Fit, proven: list[Candidate]) -> Shown:
        candidate, stated = fit.candidate, self._setup.stated
        if "layout" in stated and (candidate.form == TEXT or "marks" in stated):
            return Shown.STATED
        if entry is None:
            is_ours = self._source.path is None and candidate.form == TEXT
            has_files = any(f"{{{it}}}" in candidate.spelt for it in self._dialect.files)
            return Shown((is_ours or has_files) and fit.grades.keys() <= {"no", "gave up", "slow"})
        taker = self._taker(entry, candidate)
        if taker is None or self._needs_its_main(entry, candidate) or self._takes_records(fit):
            return Shown.NOT
        if candidate.form == TEXT:
            return Shown.TYPED if taker.name == "text" else Shown(taker.name == "instance")
        is_named = self._dialect.role(taker.name.lower()) == self._dialect.main
        if any((it.form, it.options) == (candidate.form, candidate.options) for it in proven):
            return Shown(is_named or bool(taker.hint))
        value = self._candidates.value(candidate.form, self._dialect.main)
        if not self._has_marks(candidate.form) or "array" in candidate.form.layout:
            return Shown.NOT
        if taker.type or taker.hint:
            is_typed = not isinstance(value, str) and (taker.type or _fits_hint(taker.hint, value))
            return Shown.TYPED if is_typed else Shown.NOT
        return Shown(is_named and self._is_like_its_own(value))

    def rules_out(self, form: Form) -> bool:
        """Whether the source names its marks, and these are not they."""
        names_them = self._dialect.files or self._source.marks
        return bool(names_them) and form != TEXT and not self._has_marks(form)

    def knows_its_goal(self, fit: Fit) -> bool:
        options = fit.candidate.options
        if "goal" not in options or "goal" in fit.candidate.call.parts:
            return True
        if self._source.is_for_any_size:  # It works out one of the named goals, and all are tried.
            return True
        goal = cells_of(self._dialect.values(self._setup.probes(options)[0].instance)[1])
        examples = self._source.examples(self._source.all_text)
        return any(cells_of(it.value) == goal for it in examples) or fit.finished == "right"

    def _taker(self, entry: Definition, candidate: Candidate) -> Variable | None:
        """What gets the instance, if nothing else gets a part that its name does not ask for."""
        found, dialect = None, self._dialect
        for step in candidate.call.steps:
            called = self._outline.named(re.sub(r"^it\.", f"{entry.owner}.", step.function))
            takers = called[0].parameters if called and step.function else [Variable(step.target)]
            for word, taker in zip(step.arguments, takers, strict=False):
                if word in (dialect.main, WHOLE):
                    found = taker
                elif word.startswith("it") or is_guessed(
                    word, taker, dialect, self._source.all_text
                ):
                    return None
        return found

    def _needs_its_main(self, entry: Definition, candidate: Candidate) -> bool:
        """Whether something else in the file may fill tables that the solver reads."""
        outline, reach = self._outline, {entry.short_name, *self._outline.reach(entry)}
        tables = {it.name.rpartition(".")[2] for it in outline.declared if _is_a_table(it)}
        tables |= outline.needs(entry)
        others = [it for it in outline.entries if it.short_name not in reach]
        filled = {name for it in others for name in (it.uses & tables) | it.sets}
        return bool((filled & reach) - {step.target for step in candidate.call.steps})

    def _takes_records(self, fit: Fit) -> bool:
        """Whether it fails to unpack a part of the instance, as in `for word, clue in words`."""
        if not any(it.reply and "unpack" in it.reply.errors for it in fit.replies.values()):
            return False
        roles, names = set(self._dialect.roles), _UNPACKED.findall(self._source.all_text)
        unpacked = {(self._dialect.role(it.lower()) or "").strip("{}") for it in names}
        return bool(unpacked & roles or fit.candidate.call.parts - roles)

    def _has_marks(self, form: Form) -> bool:
        """Whether these are the marks that the source compares a cell with."""
        if self._dialect.files:
            text = self._source.all_text.replace('"', "'")
            has_open_mark = bool(form.marks[1:]) or "= ''" in text  # or an open cell is ""
            is_a_block = not form.marks[-1:].isalnum()  # A digit may as well number a slot.
            return has_open_mark and is_a_block and all(f"'{it}'" in text for it in form.marks)
        return form.marks in (self._source.marks or {"0"})

    def _is_like_its_own(self, value: Any) -> bool:
        """Its example has this shape; or it has none, and looks this deep into its instance."""
        examples = [it.value for it in self._outline.examples if it.value and is_square(it.value)]
        if grids := [it for it in examples if _size(it) >= _size(value)]:
            return any((shape_of(it), _size(it)) == (shape_of(value), _size(value)) for it in grids)
        role, main, text = self._dialect.role, self._dialect.main, self._source.all_text
        depths = [
            depth
            for depth, pattern in enumerate(_LOOKED_INTO)
            if any(role((it[1] or it[2]).lower()) == main for it in pattern.finditer(text))
        ]
        if depths == [0] and (_TAKES_TEXT_APART.search(text) or not str(value).isalnum()):
            return False
        return bool(depths) and depths[-1] == shape_of(value)[0]


def _is_a_table(variable: Variable) -> bool:
    return "[" in variable.type or "<" in variable.type


def _fits_hint(hint: str, value: Any) -> bool:
    hint, (depth, leaf) = hint.lower(), shape_of(value)
    is_kind = type(value).__name__ in hint.partition("[")[0] or "sequence" in hint
    is_deep = len(re.findall("list|tuple|sequence", hint)) == depth
    return is_kind and is_deep and ("int" if leaf == "number" else "str") in hint


def _size(value: Any) -> int:
    return sum(len(it) if isinstance(it, str) else 1 for it in cells_of(value))
