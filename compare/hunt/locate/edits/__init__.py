"""The small edits that may mend a source, each with how natural it is."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial

from compare.hunt.locate.clues import Clue
from compare.hunt.locate.edits import (
    blanks,
    counts,
    dead_ends,
    domains,
    expressions,
    extremes,
    goals,
    marking,
    moves,
    names,
    priorities,
    routes,
    sharing,
    statements,
    undoing,
)
from compare.hunt.locate.edits.change import Edit, Splice, is_talk, spliced
from compare.hunt.locate.syntax import Node, Source

_FAMILIES = (
    *(expressions, names, statements, undoing, marking, sharing, moves),
    *(blanks, routes, priorities, goals, dead_ends, domains, counts, extremes),
)
_UNCALLED_FOR: dict[Clue, float] = dict.fromkeys(
    ("too long", "false no", "repeated word", "bad answer", "no solution"), 0.5
)
_SELDOM_HIDDEN = 0.2
"""The weight that a remedy keeps without its clue, which another bug may be hiding."""
_TALK = 0.15
"""A line that prints is seldom the faulty one."""
_UNTOUCHED = ("import_statement", "import_from_statement", "preproc_include", "import_declaration")
_MOST_REPEATS = 6


def edits_of(
    source: Source,
    is_wanted: Callable[[Node], bool] = lambda node: True,
    clues: Collection[Clue | None] = (),
) -> list[Edit]:
    """The most natural first, and no two that give one text. `clues` are those of the failures."""
    known = names.Names(source)
    found = [
        _weighed(edit, node, clues)
        for node in source.root.walk()
        if node.statement.type not in _UNTOUCHED and is_wanted(node)
        for family in _FAMILIES
        for edit in family.edits(node, known)
    ]
    found += [*_repeated(source, found), *_mirrored(source, found)]
    found.sort(key=lambda edit: -edit.naturalness)
    distinct = {hash(source.code): found[0]} if found else {}
    for edit in found:
        distinct.setdefault(hash(edit.applied()), edit)
    return list(distinct.values())[1:]


def _weighed(edit: Edit, node: Node, clues: Collection[Clue | None]) -> Edit:
    """A remedy stays one only for the clues that there are."""
    if not edit.clues:
        return edit.scaled(_TALK) if is_talk(node.statement) else edit
    if given := [it for it in edit.clues if it in clues]:
        return edit.remedy_for(*given)
    return edit.scaled(max(_UNCALLED_FOR.get(it, _SELDOM_HIDDEN) for it in edit.clues)).remedy_for()


def _repeated(source: Source, found: list[Edit]) -> Iterator[Edit]:
    """A slip is often made twice: for the rows and the columns, or wherever a line was copied."""
    alike: dict[tuple[str, str, str], dict[Splice, Edit]] = {}
    functions = {line: source.function_at(line) for line in {it.lines[0] for it in found}}
    for edit in found:
        if len(edit.splices) == 1 and edit.naturalness >= 0.3 and not edit.clues:
            [splice] = edit.splices
            old, new = _difference(source.between(splice.start, splice.end), splice.text)
            for scope in (f"line {edit.lines[0]}", f"in {functions[edit.lines[0]]}", ""):
                alike.setdefault((scope, old, new), {})[splice] = edit
    for (scope, _, _), group in alike.items():
        splices = sorted(group)
        is_apart = all(one.end <= other.start for one, other in itertools.pairwise(splices))
        if 1 < len(group) <= _MOST_REPEATS and is_apart:
            naturalness = min(it.naturalness for it in group.values()) * (0.5 if scope else 0.25)
            lines = tuple(dict.fromkeys(group[it].lines[0] for it in splices))
            yield Edit(source, tuple(splices), naturalness, lines)


def _mirrored(source: Source, found: list[Edit]) -> Iterator[Edit]:
    """`self.h < other.h` must be changed on both sides."""
    for node in source.root.walk("binary"):
        left, right = node.children[0], node.children[-1]
        ours, theirs = (re.match(r"\W*(\w+)(?:\.|->)", it.text) for it in (left, right))
        if not (ours and theirs and ours[1] != theirs[1]):
            continue
        mirror = partial(re.compile(rf"\b{ours[1]}\b").sub, theirs[1])
        for edit in found if mirror(left.text) == right.text else ():
            if all(left.start <= it.start and it.end <= left.end for it in edit.splices):
                new = spliced(source.code[left.start : left.end], edit.splices, left.start)
                text = mirror(new.decode(errors="surrogateescape"))
                both = (*edit.splices, Splice(right.start, right.end, text))
                yield Edit(source, both, min(2 * edit.naturalness, 1), edit.lines)


def _difference(old: str, new: str) -> tuple[str, str]:
    """An edit that keeps the old text is known by what it adds, and likewise in reverse."""
    if old in new and old[:1].isalpha() and not new.isidentifier():
        return "", new.replace(old, "…", 1)
    if new and new in old and not old.isidentifier() and len(old) > 3:
        return old.replace(new, "…", 1), ""
    return old, new
