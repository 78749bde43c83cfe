"""A queue that is ordered by the estimate alone, without the cost so far."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, rewrite
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import (
    addition,
    costs_so_far,
    is_known_at,
    search_loops,
    taken_names,
)
from compare.hunt.locate.syntax import Node

_ESTIMATE = re.compile(r"h[eu]+ris|manhat|misplace|hamming|(\b|_)h\d?(\b|_)", re.IGNORECASE)
_MOST_GUESSES = 3


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node not in search_loops(node.source):
        return
    sums = (it for it in node.walk("binary") if it.operator == "+")
    if any(_ESTIMATE.search(it.text) and not any(it.walk("sequence")) for it in sums):
        return
    for priority, owners in _priorities(node):
        if priority.kind != "binary" and _ESTIMATE.search(priority.callee or priority.text):
            costs = costs_so_far(node, owners or taken_names(node), names)
            costs = [it for it in costs if owners or is_known_at(it, priority, names)]
            for rank, cost in enumerate(costs[:_MOST_GUESSES]):
                summed = rewrite(1.3 - rank / 20, priority, f"{cost} + {priority.text}")
                yield summed.remedy_for("too long")


def _priorities(loop: Node) -> Iterator[tuple[Node, list[str]]]:
    """The first part of each entry of the queue; and each key, with the name of its entry."""
    for statement in loop.walk("simple"):
        if (added := addition(statement)) and added[1].kind == "sequence" and added[1].children:
            yield added[1].children[0], []
    for key in loop.walk("function"):
        if key.type == "lambda":
            yield key.children[-1], [it.text for it in key.children[0].walk("name")]
