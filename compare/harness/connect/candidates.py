"""The connections worth trying on one file, in groups that each stand for one solver."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from compare.harness.connect.calls import PROGRAM, WHOLE, parse
from compare.harness.connect.languages.source import Command, Source
from compare.harness.connect.naming import likely_solvers
from compare.harness.connect.outline import Entry, Outline, Variable, shape_of
from compare.harness.connect.parameters import Plan
from compare.harness.connect.planning import Planner
from compare.harness.connect.trying import Setup
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT, Feed, Form

TEXT_PROGRAM = f"{PROGRAM} < {WHOLE}"
_DATA_FILE = re.compile(r"""["']([\w-]+\.(?:txt|in|csv|dat))["']""")


@dataclass(frozen=True)
class Group:
    entry: Entry | None
    """None for the file as a program, or for a call that the user has stated."""
    connections: list[Connection]


class Candidates:
    def __init__(self, source: Source, outline: Outline, setup: Setup) -> None:
        self._source = source
        self._customs = customs = setup.customs
        self._stated = setup.stated
        self._sample = setup.probes(Connection())[0].instance
        """An instance, to hold against the types of parameters."""
        self._outline = outline
        self._planner = Planner(outline, customs)
        layouts = source.layouts
        forms = customs.forms(source.all_text)
        self._forms = [form for form in forms if layouts is None or form.layout in layouts]

    def groups(self) -> list[Group]:
        """A Python file is first a module. Any other that has a `main` is first a program."""
        if call := self._stated.get("call"):
            forms = [TEXT, *self._forms, *(feed.form for feed in self._customs.feeds(""))]
            return [Group(None, [Connection(call, *form) for form in forms])]
        name = self._source.spec.function
        if name:
            return [self._of_entry(entry) for entry in named(self._outline, name)]
        outer, inner = (
            map(self._of_entry, entries) for entries in likely_solvers(self._outline, self._customs)
        )
        program = Group(None, [*self._as_program(), *self._substitutions()])
        is_python = self._source.layouts is None
        groups = [*outer, program, *inner] if is_python else [program, *outer, *inner]
        return [group for group in groups if group.connections]

    def _of_entry(self, entry: Entry) -> Group:
        plans = list(self._planner.plans(entry))
        connections = [*self._in_text_form(plans[:1])]
        connections += [each for plan in plans for each in self._in_each_form(plan)]
        connections += self._in_text_form(plans[1:])
        if self._source.spec.function and not entry.parameters and self._source.is_program:
            feeds = (feed for feed in self._feeds() if not feed.arguments)
            connections += [_fed(f"{entry.name}()", feed) for feed in feeds]
        return Group(entry, list(dict.fromkeys(connections)))

    def _in_text_form(self, plans: list[Plan]) -> Iterator[Connection]:
        for plan in plans:
            if len(parse(plan.call).parts) == len(plan.takers) == 1 and "= {" not in plan.call:
                [(taker, part)] = plan.takers
                yield from [Connection(plan.call.replace(part, WHOLE))] * taker.takes("text")

    def _in_each_form(self, plan: Plan) -> Iterator[Connection]:
        for form in self._forms:
            parts = self._customs.parts(self._sample, form)
            if all(_takes(taker, parts[role[1:-1]]) for taker, role in plan.takers):
                yield Connection(plan.call, *form)

    def _substitutions(self) -> Iterator[Connection]:
        for plan in self._planner.substitutions():
            yield from self._in_each_form(plan)

    def _as_program(self) -> Iterator[Connection]:
        if self._source.is_program:
            yield from (_fed(PROGRAM, feed) for feed in self._feeds())

    def _feeds(self) -> Iterator[Feed]:
        source = self._source
        feeds = [Feed(TEXT, WHOLE), *self._customs.feeds(source.all_text)]
        if isinstance(source, Command):
            # Its arguments are the user's own, and may name the files that it reads.
            words = " ".join(source.spec.command)
            files = " ".join(f"{{{it}}}" for it in self._customs.files if f"{{{it}}}" in words)
            if files:
                yield from (Feed(feed.form, "", files) for feed in feeds if feed.arguments == files)
            else:
                yield from dict.fromkeys(
                    feed._replace(arguments="") for feed in feeds if feed.lines
                )
            return
        feeds.insert(1, Feed(TEXT, WHOLE, "{file}"))
        has_arguments = re.search(r"argv|argparse|\bargs?\s*\[\s*\w", source.all_text)
        has_stdin = re.search(source.stdin_words, source.all_text)
        yield from (it for it in feeds if (has_arguments if it.arguments else has_stdin))
        for name in dict.fromkeys(_DATA_FILE.findall(source.all_text)[:2]):
            yield from (
                it._replace(arguments=f"@{name}") for it in feeds if it.arguments == "{file}"
            )


def named(outline: Outline, name: str) -> list[Entry]:
    """A method may be named without its class."""
    exact = [entry for entry in outline.entries if entry.name == name]
    return exact or [entry for entry in outline.entries if entry.short_name == name]


def in_each_variant(
    group: Group, base: Connection, setup: Setup, source: Source
) -> Iterator[Connection]:
    """The text form first. A solver assumes nothing that it is told, and the text form tells all,
    though a program may stop reading before the goal."""
    connections = _as_stated(group.connections, setup.stated)
    own = {key: setup.stated[key] for key in setup.customs.assumptions if key in setup.stated}
    variants = [own] if own else setup.customs.variants(setup.settings.options, source.all_text)
    pairs: list[tuple[dict[str, str], Connection]]
    pairs = [({}, it) for it in connections[:1] if it.layout == TEXT.layout and not own]
    seen = set()
    for variant, each in [*pairs, *product(variants, connections)]:
        told = set(parse(each.call).parts) - {"size"}
        if each.layout == TEXT.layout:
            told = set(variant) - ({"size"} if group.entry is None else set())
        options = {key: value for key, value in variant.items() if own or key not in told}
        connection = replace(
            base, call=each.call, layout=each.layout, marks=each.marks, options=options
        )
        if connection not in seen and setup.can_express(connection):
            seen.add(connection)
            yield connection


def _as_stated(connections: list[Connection], stated: Mapping[str, str]) -> list[Connection]:
    """What the user has said takes the place of what was to be tried."""
    fields: dict[str, Any] = {key: stated[key] for key in ("layout", "marks") if key in stated}
    changed = dict.fromkeys(replace(connection, **fields) for connection in connections)
    return [
        it for it in changed if (it.layout == TEXT.layout) == ("instance" in parse(it.call).parts)
    ]


def _takes(taker: Variable, value: Any) -> bool:
    """An example shows what its variable holds, as a type would."""
    if taker.value is None:
        return taker.takes(value)
    return shape_of(taker.value)[0] == shape_of(value)[0] and not isinstance(value, dict)


def _fed(head: str, feed: Feed) -> Connection:
    call = " ".join(filter(None, [head, feed.arguments, feed.lines and f"< {feed.lines}"]))
    return Connection(call, *Form(*feed.form))
