"""A blank that is counted as a tile."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    conjunct,
    edit,
    guarded,
    put,
    rewrite,
    word,
)
from compare.hunt.locate.edits.expressions import EQUALITIES
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_SEEKING = re.compile("^(index|find|locate)", re.IGNORECASE)


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "simple":
        yield from _skipping_the_blank(node, names)
    if node.kind == "comprehension":
        yield from _filtering_the_blank(node, names)
    if node.verb in ("sum", "count_nonzero"):
        yield from _masking_the_blank(node)


def blanks_near(near: Node) -> list[str]:
    """The literals that the source compares with or looks for, as it must an empty cell."""
    root = near.source.root
    sought = [
        it for call in root.walk("call") if _SEEKING.search(call.verb) for it in call.arguments
    ]
    compared = [
        test.children[-1]
        for test in root.walk("binary")
        if test.operator in EQUALITIES and test.children[0].kind in ("index", "name")
        if test.children[0].text != "__name__"
    ]
    marks = [
        it
        for it in sought + compared
        if it.kind in ("number", "string", "constant", "unary") or it.text.isupper()
        if len(it.text) < 12
    ]

    def remoteness(mark: Node) -> tuple[bool, int]:
        is_a_cell = mark in sought or any((mark.parent or mark).walk("index"))
        return not is_a_cell, abs(mark.start - near.start)

    return list(dict.fromkeys([*(it.text for it in sorted(marks, key=remoteness)), "0"]))[:3]


def _tiles(node: Node, names: Names) -> list[str]:
    """What may be the tile that a sum is looking at."""
    loop = node.within("for") if node.kind == "simple" else node
    cells = [it for it in (loop or node).walk("index") if not it.is_under("index")]
    found = [it.text for it in cells if it.role != "left"][:2]
    inside = node.children[0] if node.kind == "comprehension" else node
    for variable in names.visible(inside).values():
        if loop and loop.holds(variable.binding):
            found.append(variable.name)
    return list(dict.fromkeys(found))[:6]


def _skipping_the_blank(statement: Node, names: Names) -> Iterator[Edit]:
    action, source = statement.bare, statement.source
    is_added_to = bool(re.match(r"(.+?)\s*=\s*\1\s*\+", action.text))
    if not ((is_added_to or action.operator in ("+=", "++")) and statement.within("for")):
        return
    guard = statement.within("if", "for")
    test = guard.child("condition") if guard and guard.kind == "if" else None
    for tile in _tiles(statement, names):
        for rank, blank in enumerate(blanks_near(statement)[:2]):
            condition, naturalness = f"{tile} {word(source, '!=')} {blank}", 0.2 if rank else 0.55
            if test:
                text = f"{conjunct(test.bare)} {word(source, 'and')} {condition}"
                yield edit(naturalness, [test, statement], put(test.bare, text))
            else:
                loop = [guard] if guard else []
                text = guarded(statement, condition, statement.text)
                yield edit(naturalness, [statement, *loop], put(statement, text))


def _filtering_the_blank(node: Node, names: Names) -> Iterator[Edit]:
    last = node.children[-1]
    is_summed = node.parent is not None and node.parent.verb == "sum"
    for tile in _tiles(node, names):
        joint = "and" if last.type == "if_clause" else "if"
        text = f" {joint} {tile} != {blanks_near(node)[0]}"
        yield edit(0.55 if is_summed else 0.3, [last, node], Splice(last.end, last.end, text))


def _masking_the_blank(call: Node) -> Iterator[Edit]:
    """NumPy counts the cells that differ."""
    for test in call.walk("binary") if not any(call.walk("comprehension")) else ():
        if test.operator == "!=":
            yield rewrite(0.55, test, f"({test.text}) & ({test.children[0].text} != 0)")
