"""A blank that is counted as a tile."""

import re
from collections.abc import Iterator

from compare.hunt.locate.clues import Clue
from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    conjunct,
    edit,
    guarded,
    put,
    rewrite,
    sentence,
    word,
)
from compare.hunt.locate.edits.expressions import EQUALITIES
from compare.hunt.locate.edits.names import Names, Variable
from compare.hunt.locate.syntax import Node

_SEEKING = re.compile("^(index|find|locate)", re.IGNORECASE)
_MARK = re.compile(r"""0|-1|9|16|None|null|[A-Z_]{2,11}|(['"])([^1-8]?|-1|00|\s+)\1""")
"""What people write for a blank."""
_OF_THE_GOAL = re.compile("goal|target|final|solved", re.IGNORECASE)
_MOST_TILES = 4
_LIKELY = 0.45
"""A guess at the tile and the blank with less weight is no remedy."""
_INVERSIONS = re.compile("inv|solvable|parity", re.IGNORECASE)
_ESTIMATE = re.compile(
    r"abs\b|h[eu]+ris|manhat|misplace|hamming|dist|cost|(\b|_|get)h\d?(\b|_)", re.IGNORECASE
)


def edits(node: Node, names: Names) -> Iterator[Edit]:
    found: list[Edit] = []
    if node.kind == "simple":
        found += _skipping_the_blank(node, names)
    if node.kind == "comprehension":
        found += _filtering_the_blank(node, names)
    if node.verb in ("sum", "count_nonzero"):
        found += _masking_the_blank(node)
    clues = _clues(node) if found else ()
    for it in found:
        yield it.scaled(2).remedy_for(*clues) if clues and it.naturalness >= _LIKELY else it


def _clues(total: Node) -> tuple[Clue, ...]:
    """How it would show if this sum counts the blank. None, if it seems to leave it out."""
    loops = [it for it in total.ancestors() if it.kind == "for"]
    scope = loops[-1] if loops else total
    function = total.within("function")
    about = f"{function.title if function else ''} {total.statement.text}"
    blanks = blanks_near(total)
    tests = [
        it
        for it in scope.walk("binary")
        if it.operator in (*EQUALITIES, ">", "is", "is not") and it.children[-1].text in blanks
    ]
    if tests and not any(_is_for_the_blank(total, it) for it in tests):
        return ()
    if _INVERSIONS.search(about):
        return "false no", "no solution"
    is_from_one = re.search(r"range\(1\b|\(\w* ?\w+ ?= ?1;", scope.text)
    return ("too long",) if _ESTIMATE.search(about) and not is_from_one else ()


def _is_for_the_blank(total: Node, test: Node) -> bool:
    """Each tile has a branch of its own, and this is the blank's."""
    branch = total.parent and total.parent.parent
    return bool(branch and branch.children[0].bare is test and test.operator in ("==", "==="))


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
    marks = [it for it in sought + compared if _MARK.fullmatch(it.text)]

    def remoteness(mark: Node) -> tuple[bool, int]:
        is_a_cell = mark in sought or any((mark.parent or mark).walk("index"))
        return not is_a_cell, abs(mark.start - near.start)

    return list(dict.fromkeys([*(it.text for it in sorted(marks, key=remoteness)), "0"]))[:3]


def _tiles(node: Node, names: Names) -> dict[str, float]:
    """What may be the tile that a sum is looking at, each with a weight. To leave out some other
    tile hides an overestimate just as well, so a place or a goal's tile counts for less."""
    loop = (node.within("for") if node.kind == "simple" else node) or node
    cells = [it for it in loop.walk("index") if not it.is_under("index") and not it.is_target]
    found = {it.text: 0.45 if _OF_THE_GOAL.search(it.text) else 0.55 for it in cells[:3]}
    inside = node.children[0] if node.kind == "comprehension" else node
    for variable in names.visible(inside).values():
        if loop.holds(variable.binding):
            found[variable.name] = _as_a_tile(variable, loop)
    return dict(sorted(found.items(), key=lambda it: -it[1])[:_MOST_TILES])


def _as_a_tile(variable: Variable, loop: Node) -> float:
    binder = variable.binding.within("assignment", "declarator", "for", "for_in_clause")
    value = binder and binder.child("right", "value")
    if not (binder and value):
        return 0.1
    is_first = binder.children[0].children[:1] == [variable.binding]
    if value.verb == "range" or value.kind == "number":  # It counts places, or else tiles.
        sought = (it for call in loop.walk("call") for it in call.arguments if call is not value)
        is_sought = any(it.text == variable.name for it in sought)
        is_nested = any(it.kind == "for" for it in loop.ancestors())
        return 0.1 if is_nested else 0.55 if is_sought else 0.45
    if binder.kind in ("for", "for_in_clause"):
        return 0.1 if value.verb == "enumerate" and is_first else 0.55
    return 0.6 if value.kind == "index" and binder.children[0].kind == "name" else 0.1


def _skipping_the_blank(statement: Node, names: Names) -> Iterator[Edit]:
    action, source = statement.bare, statement.source
    is_added_to = bool(re.match(r"(.+?)\s*=\s*\1\s*\+", action.text))
    if not ((is_added_to or action.operator in ("+=", "++")) and statement.within("for")):
        return
    guard = statement.within("if", "for")
    test = guard.child("condition") if guard and guard.kind == "if" else None
    if test and _is_for_the_blank(statement, test.bare):
        if test.bare.children[-1].text in blanks_near(statement):
            yield edit(0.7, [statement, test], put(statement, sentence(source, "continue")))
        return
    blanks = [it for it in blanks_near(statement) if it != "null"]
    for tile, weight in _tiles(statement, names).items():
        for rank, blank in enumerate(blanks[:2]):
            condition, naturalness = f"{tile} {word(source, '!=')} {blank}", weight * 0.85**rank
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
    for tile, weight in _tiles(node, names).items():
        joint = "and" if last.type == "if_clause" else "if"
        text = f" {joint} {tile} != {blanks_near(node)[0]}"
        yield edit(
            weight if is_summed else weight / 2, [last, node], Splice(last.end, last.end, text)
        )


def _masking_the_blank(call: Node) -> Iterator[Edit]:
    """NumPy counts the cells that differ."""
    for test in call.walk("binary") if not any(call.walk("comprehension")) else ():
        if test.operator == "!=":
            yield rewrite(0.55, test, f"({test.text}) & ({test.children[0].text} != 0)")
