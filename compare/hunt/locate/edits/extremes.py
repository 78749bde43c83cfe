"""A limit that an extreme case reaches: the best so far at its first value, or a cap on depth."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, edit, put
from compare.hunt.locate.edits.expressions import ORDERINGS
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_CAP = re.compile("depth|limit|max|iter|steps|tries|attempts", re.IGNORECASE)
_MOST_CANDIDATES = 9
_LOWEST_CAP = 5
_DEEP_ENOUGH = 32
"""The hardest 8-puzzle takes 31 moves."""


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "binary" and node.operator in ("<", ">"):
        yield from _beating_the_first_value(node, names)
    if node.kind == "number" and node.text.isdigit() and int(node.text) >= _LOWEST_CAP:
        yield from _raising_the_cap(node)


def _beating_the_first_value(test: Node, names: Names) -> Iterator[Edit]:
    """If no candidate is strictly better than the first value, none is chosen."""
    choosing, visible = test.statement, names.visible(test)
    if choosing.kind != "if" or not choosing.within("for", "while"):
        return
    kept = {it.children[0].text for it in choosing.walk("assignment")}
    for best in (it for it in test.children if it.text in kept and it.text in visible):
        made = visible[best.text].binding.parent
        first = made.children[-1] if made else best
        if first.text.isdigit() and int(first.text) <= _MOST_CANDIDATES and len(kept) > 1:
            is_least = (test.operator == "<") == (best is test.children[-1])
            beaten = str(int(first.text) + (1 if is_least else -1))
            yield edit(1.2, [first, test], put(first, beaten)).remedy_for("crash", "false no")


def _raising_the_cap(number: Node) -> Iterator[Edit]:
    parent, value = number.parent, int(number.text)
    assert parent
    if parent.kind == "arguments" and parent.parent and parent.parent.verb == "range":
        named = number.statement.children[0].text
    elif parent.operator in (*ORDERINGS, "=", "=="):
        named = parent.text
    else:
        return
    if _CAP.search(named) and value != _MOST_CANDIDATES:
        raised = _DEEP_ENOUGH if value < _DEEP_ENOUGH else value * 1000
        yield edit(1.1, number, put(number, str(raised))).remedy_for("false no")
