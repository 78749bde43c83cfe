"""One of the four moves that is left out."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, Splice, edit, rewrite
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_MIRROR = str.maketrans("+-", "-+")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "sequence" and len(node.children) in (3, 4):
        yield from _missing_move(node)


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
