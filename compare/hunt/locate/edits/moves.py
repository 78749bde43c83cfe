"""What a search leaves out: one of the four moves, or a start that is the goal already."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    before,
    edit,
    guarded,
    rewrite,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_MIRROR = str.maketrans("+-", "-+")
_MOST_STARTS = 3


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "sequence" and len(node.children) in (3, 4):
        yield from _missing_move(node)
    if node.kind == "if" and node.is_statement and node.source.is_python:
        yield from _starting_at_the_goal(node, names)


def _missing_move(steps: Node) -> Iterator[Edit]:
    """Each step has its opposite. Where one has none, it is left out, or another stands twice."""
    if not all(it.kind == "sequence" and len(it.children) == 2 for it in steps.children):
        return
    texts = ["".join(it.text.split()) for it in steps.children]
    opposites = [_opposite(it) for it in steps.children]
    missing = {it for it in opposites if "".join(it.split()) not in texts}
    is_still = any(it.text == _opposite(it) for it in steps.children)
    if len(missing) != 1 or len(set(texts)) != 3 or is_still:
        return
    [opposite], end = missing, steps.children[-1].end
    if len(texts) == 3:
        yield edit(1.2, steps, Splice(end, end, f", {opposite}"))
    for step, text in zip(steps.children, texts, strict=True):
        if texts.count(text) > 1:
            yield rewrite(1.2, step, opposite)


def _opposite(step: Node) -> str:
    if any(step.walk("name")):
        return step.text.translate(_MIRROR)
    return re.sub(r"(-?)\b1\b", lambda it: "1" if it[1] else "-1", step.text)


def _starting_at_the_goal(node: Node, names: Names) -> Iterator[Edit]:
    """It looks for the goal among the successors alone."""
    test, body, loop = node.child("condition"), node.child("consequence"), node.within("while")
    inner = node.within("for")
    if not (test and body and loop and body.children and body.children[-1].kind == "return"):
        return
    if test.bare.operator != "==" and test.bare.kind != "call":
        return
    outside = names.visible(loop)
    starts = [it.name for it in outside.values() if it.extent.kind == "function"]
    own = [it.text for it in test.walk("name") if it.text in names.visible(node)]
    for successor in [it for it in own if it not in outside][:1]:
        for start in [it for it in starts if it not in own][:_MOST_STARTS]:
            condition = re.sub(rf"\b{successor}\b", start, test.text)
            same = re.sub(rf"\b{successor}\b", start, body.children[-1].text)
            for result in (same, "return []", f"return [{start}]", "return 0", 'return ""'):
                is_among_successors = inner is not None and loop.holds(inner)
                early = before(loop, guarded(loop, condition, result))
                yield edit(0.45 if is_among_successors else 0.1, [node, loop], early)
