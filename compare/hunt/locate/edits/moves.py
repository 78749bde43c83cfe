"""A move that is left out, or one that runs off the end of a row into the next."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, Splice, conjunct, edit, put, rewrite
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_MIRROR = str.maketrans("+-", "-+")
_LEFT = re.compile(r"\(?(\w+)\s*(-\s*1\)?\s*(>=\s*0|>\s*-1)|>\s*0|>=\s*1|!=\s*0)")
_RIGHT = re.compile(r"\(?(\w+)\s*(\+\s*1\)?\s*(<\s*9|<=\s*8|<\s*len.*)|<\s*8|<=\s*7|!=\s*8)")
_ON_THE_BOARD = re.compile(r".*\b0\b.*(\b[89]\b|len\().*")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "sequence" and len(node.children) in (3, 4):
        yield from _missing_move(node)
    if node.kind == "function" and not re.search("%|divmod", node.text):
        yield from _keeping_to_the_row(node)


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


def _keeping_to_the_row(function: Node) -> Iterator[Edit]:
    """On a flat board, a step of one must stay in its row, and not only on the board."""
    source = function.source
    tests = [it.children[0].bare for it in function.walk("if")]
    sideways = {
        test: f"{found[1]} % 3 {bound}"
        for test in tests
        for pattern, bound in ((_LEFT, "> 0"), (_RIGHT, "< 2"))
        if (found := pattern.fullmatch(test.text))
        if re.search(rf"\b{found[1]}\s*[-+]\s*3", function.text)
    }
    if sideways:
        yield edit(1.3, list(sideways), *(put(*it) for it in sideways.items()))
    if not (source.is_python and re.search(r"-3\b", source.root.text)):
        return
    for step in (it for it in function.walk("assignment") if it.children[-1].operator == "+"):
        new, old = step.children[0].text, step.children[-1].children[0].text
        for test in (it for it in tests if new in it.text and _ON_THE_BOARD.fullmatch(it.text)):
            in_line = f"({new} // 3 == {old} // 3 or {new} % 3 == {old} % 3)"
            yield rewrite(1.1, test, f"{conjunct(test)} and {in_line}")
