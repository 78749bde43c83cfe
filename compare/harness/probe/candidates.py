"""The ways into one file, each with the candidates that are worth trying for it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from compare.harness.adapters import adapt
from compare.harness.adapters.adapt.literals import cells_of
from compare.harness.probe.calls import PROGRAM, WHOLE, Candidate, parse
from compare.harness.probe.outline import Definition, Outline, Variable, shape_of
from compare.harness.probe.parameters import Plan
from compare.harness.probe.planning import Planner
from compare.harness.probe.sending import Sender
from compare.harness.specs import MAIN
from puzzles.dialect import TEXT, Feed, Form

TEXT_PROGRAM = f"{PROGRAM} < {WHOLE}"
_OPTION = re.compile(r"""["'](--\w*(?:file|input|puzzle|board|initial|start)\w*)["']""")
_AHEAD_OF_TEXT = 2
"""Forms to try first for a parameter that is named as a grid is."""
_OF_ANY_LANGUAGE = ("lists", "list", "line", "strings", "rows")


@dataclass(frozen=True)
class WayIn:
    """One algorithm: a function with one choice of its settings, or one path through a program."""

    entry: Definition | None
    """None for the file as a program, or for a call that the user has stated."""
    candidates: list[Candidate]
    choices: dict[str, str] = field(default_factory=dict)
    """The keywords that tell it from the others of its entry."""
    title: str = ""
    """What a menu calls it."""

    @property
    def variant(self) -> str:
        """What names it after its file, such as `a_star:heuristic=manhattan`."""
        name = self.entry.name if self.entry else "" if self.choices else MAIN
        return ":".join(filter(None, [name, *map("=".join, self.choices.items())]))


class Candidates:
    def __init__(self, sender: Sender, outline: Outline, whole: bool = False) -> None:
        self._sender, self._source, self._outline = sender, sender.source, outline
        self._whole = whole
        self._dialect = dialect = sender.setup.dialect
        self._stated = sender.setup.stated
        forms = dialect.forms(self._source.all_text)
        self._forms = [
            it for it in forms if self._source.is_python or it.layout in _OF_ANY_LANGUAGE
        ]

    def stated(self) -> WayIn:
        forms = [TEXT, *self._forms, *(feed.form for feed in self._dialect.feeds(""))]
        return WayIn(None, [Candidate(self._stated["call"], form) for form in forms])

    def of_entry(
        self, entry: Definition, given: Mapping[str, str], choices: dict[str, str]
    ) -> WayIn:
        """`given` are words for some of its parameters."""
        plans = list(Planner(self._outline, self._dialect, given).plans(entry))
        found = [each for plan in plans for each in self._in_each_form(plan)]
        takers = [
            it for plan in plans[:1] for it, part in plan.takers if part == self._dialect.main
        ]
        is_grid = any(self._dialect.role(it.name.lower()) and it.hint != "str" for it in takers)
        at = _AHEAD_OF_TEXT if is_grid else 0
        found[at:at] = self._in_text_form(plans[:1])
        found += self._in_text_form(plans[1:])
        if self._source.spec.function and not entry.parameters and self._source.reads("stdin"):
            found += [fed(f"{entry.name}()", feed) for feed in self.feeds() if not feed.arguments]
        return WayIn(
            entry, [replace(it, whole=self._whole) for it in dict.fromkeys(found)], choices
        )

    def as_program(self) -> WayIn:
        return WayIn(None, [fed(PROGRAM, feed) for feed in self.feeds()])

    def substituted(self) -> WayIn:
        """The file as a program, with the instance in place of the example that it solves."""
        plans = Planner(self._outline, self._dialect, {}).substitutions()
        plans = (it for it in plans if self._dialect.may_be_an_instance(it.takers[0][0].value))
        return WayIn(None, [each for plan in plans for each in self._in_each_form(plan)])

    def value(self, form: Form, part: str, instance: object = None) -> Any:
        """A part of the instance, or else of the first probe, as an adapter would pass it."""
        values = self._dialect.values(instance or self._sender.setup.probes({})[0].instance)
        names = {**vars(adapt), **dict(zip(self._dialect.parameters, values, strict=True))}
        layout = {"array": "lists", "flat-array": "list"}.get(form.layout, form.layout)
        return eval(self._dialect.parts(form._replace(layout=layout))[part[1:-1]], names)

    def _in_text_form(self, plans: list[Plan]) -> Iterator[Candidate]:
        for plan in plans:
            if len(parse(plan.call).parts) == len(plan.takers) == 1 and "= {" not in plan.call:
                [(taker, part)] = plan.takers
                if taker.takes("text"):
                    yield Candidate(plan.call.replace(part.lstrip("@"), WHOLE))

    def _in_each_form(self, plan: Plan) -> Iterator[Candidate]:
        if "@" in plan.call:
            forms = dict.fromkeys(
                it.form for it in self._dialect.feeds(self._source.all_text) if it.lines
            )
            is_possible = all(it.takes("name") for it, part in plan.takers if part[0] == "@")
            yield from (Candidate(plan.call, form) for form in forms if is_possible)
            return
        for form in self._forms:
            if all(_takes(taker, self.value(form, part)) for taker, part in plan.takers):
                yield Candidate(plan.call, form)

    def feeds(self) -> Iterator[Feed]:
        source = self._source
        feeds = [Feed(TEXT, WHOLE), *self._dialect.feeds(source.all_text)]
        if source.path is None:
            # Its arguments are the user's own, and may name the files that it reads.
            words = " ".join(source.spec.command)
            files = " ".join(f"{{{it}}}" for it in self._dialect.files if f"{{{it}}}" in words)
            if files:
                yield from (Feed(feed.form, "", files) for feed in feeds if feed.arguments == files)
            else:
                yield from dict.fromkeys(it._replace(arguments="") for it in feeds if it.lines)
            return
        feeds.insert(1, Feed(TEXT, WHOLE, "{file}"))
        has_arguments = re.search(r"argv|argparse|\bargs?\s*\[\s*\w|::args|\.Args", source.all_text)
        has_stdin = source.reads("stdin")
        yield from (it for it in feeds if (has_arguments if it.arguments else has_stdin))
        by_file = [it for it in feeds if it.arguments == "{file}"]
        for option in _OPTION.findall(source.all_text)[:1]:
            passed = (it for it in feeds if it.arguments in ("{file}", self._dialect.main))
            yield from (it._replace(arguments=f"{option} {it.arguments}") for it in passed)
        for name in source.data_files[:2]:
            yield from (it._replace(arguments=f"@{name}") for it in by_file)

    def in_each_variant(self, way: WayIn) -> Iterator[Candidate]:
        """Under each goal and size that the solver may take for granted, the likeliest first."""
        setup, stated = self._sender.setup, self._stated
        own = {key: stated[key] for key in self._dialect.assumptions if key in stated}
        examples = {it.name: it.value for it in self._source.examples(self._source.all_text)}
        variants = self._dialect.variants(
            setup.settings.options, self._source.all_text, examples | self._outline.variables
        )
        for variant, each in product([own] if own else variants, self._as_stated(way.candidates)):
            if self._sender.can_express(candidate := replace(each, options=variant)):
                yield candidate

    def _as_stated(self, candidates: list[Candidate]) -> list[Candidate]:
        """What the user has said takes the place of what was to be tried."""
        fields = {key: self._stated[key] for key in Form._fields if key in self._stated}
        changed = dict.fromkeys(replace(it, form=it.form._replace(**fields)) for it in candidates)
        return [
            replace(it, form=TEXT) if is_text else it
            for it in changed
            if (is_text := it.form.layout == TEXT.layout) == ("instance" in it.call.parts)
        ]


def _takes(taker: Variable, value: Any) -> bool:
    """An example shows what its variable holds, as a type would."""
    if taker.value is None:
        return taker.takes(value)
    (depth, leaf), (own_depth, own_leaf) = shape_of(value), shape_of(taker.value)
    is_alike = leaf == own_leaf or own_leaf == "other" or "number" not in (leaf, own_leaf)
    marks = {str(it) for it in cells_of(value)} & {"0", "-1", "None"}
    has_its_marks = own_leaf != "number" or marks <= set(map(str, cells_of(taker.value)))
    has_its_marks |= len(cells_of(value)) == 2  # a row and a column
    return depth == own_depth and is_alike and has_its_marks and not isinstance(value, dict)


def fed(head: str, feed: Feed) -> Candidate:
    call = " ".join(filter(None, [head, feed.arguments, feed.lines and f"< {feed.lines}"]))
    return Candidate(call, feed.form)
