"""A number of moves that is stated one too high or too low."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, Splice, edit, is_talk
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import COST_SO_FAR
from compare.hunt.locate.syntax import Node

_OF_MOVES = re.compile("move|step|cost|length|depth|level|path", re.IGNORECASE)
_LENGTH = re.compile(r"len\(.*\)|.*\.(size\(\)|length)")
_FIELD = re.compile(rb"{([^{}:!]+)[^{}]*}")
_MOST_BLAMED = 3


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if not ((node.kind == "return" or is_talk(node)) and node.is_statement):
        return
    for start, end in _stated(node):
        text = node.source.between(start, end)
        plain = re.sub(r"\s*[-+]\s*1$", "", text)
        is_count = _LENGTH.fullmatch(plain) or COST_SO_FAR.search(plain.rpartition(".")[2])
        makers = _makers(plain, node)
        is_counted = any(it.operator in ("++", "+=") for it in makers)
        if not (is_count or (is_counted and _OF_MOVES.search(node.text))):
            continue
        weight = 1.2 if _OF_MOVES.search(node.text) else 0.9
        blamed = [*makers[:1], node, *makers[1:]][:_MOST_BLAMED]
        for new in [plain] if plain != text else [f"{text} - 1", f"{text} + 1"]:
            is_joined = not node.source.is_python and re.search(r"[\"']\s*\+", node.text)
            splice = Splice(start, end, f"({new})" if is_joined else new)
            yield edit(weight, blamed, splice).remedy_for("miscount")


def _stated(statement: Node) -> Iterator[tuple[int, int]]:
    """Where each value stands that it prints or returns."""
    for node in statement.walk("name", "member", "call", "index", "binary", "string"):
        if node.kind == "string":
            if node.text.startswith("f"):
                code = node.source.code
                yield from (it.span(1) for it in _FIELD.finditer(code, node.start, node.end))
        elif node.kind == "binary" and node.operator not in ("+", "-"):
            continue
        elif node.role != "function" and not node.is_under("member", "index"):
            parent = node.parent
            is_adjusted = parent and parent.kind == "binary" and parent.children[-1].text == "1"
            is_measured = parent and parent.parent and parent.parent.verb == "len"
            if not (is_adjusted or is_measured or '"' in node.text):
                yield node.start, node.end


def _makers(count: str, statement: Node) -> list[Node]:
    """What gives the count its value, the last first."""
    scope = statement.within("function", "file")
    assert scope
    made = scope.walk("assignment", "update", "declarator")
    return [it for it in made if it.children and it.children[0].text == count][::-1]
