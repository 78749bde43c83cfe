"""The parts of a search for a path, as its source shows them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node, Source

COST_SO_FAR = re.compile(
    r"^_?g($|_|n$|val|score)|_g$|cost|depth|level|moves|steps|^dist", re.IGNORECASE
)
_TAKING = re.compile(
    r"\b(heappop|pop\w*|poll\w*|shift|get|top|front|dequeue|remove\w*|min)\s*\(|\[0]"
)
ADDING = ("add", "insert", "append", "put", "push", "push_back", "offer", "emplace", "enqueue")
_ASKING = ("has", "contains", "containsKey", "count", "find", "includes")


@lru_cache(maxsize=8)
def search_loops(source: Source) -> dict[Node, list[Node]]:
    """Each loop that takes states from a queue, with the functions that it calls."""
    functions = {it.title: it for it in source.root.walk("function") if it.title}
    loops = {}
    for loop in source.root.walk("while"):
        if _TAKING.search(loop.text):
            parts = [loop]
            for part in parts:
                called = (functions.get(it.verb) for it in part.walk("call"))
                parts += dict.fromkeys(
                    it for it in called if it and it not in parts and not it.holds(loop)
                )
            loops[loop] = parts[1:]
    return loops


def takings(loop: Node) -> list[Node]:
    """The statements at the top of its body that take a state from the queue."""
    body = loop.child("body")
    found = []
    for statement in body.children if body else ():
        if statement.kind in ("simple", "declaration") and _TAKING.search(statement.text):
            found.append(statement)
        elif statement.kind == "for" and found:
            break
    return found


def taken_names(loop: Node) -> list[str]:
    """What it calls the state that it has taken, and the things that came with it."""
    named = (it for statement in takings(loop) for it in statement.walk("name"))
    bound = (it.text for it in named if it.is_target or it.role in ("name", "declarator"))
    return list(dict.fromkeys(bound))


def addition(statement: Node) -> tuple[str, Node] | None:
    """The collection that a statement adds to, and the thing or the key that it adds."""
    action = statement.bare
    if action.verb == "heappush" and len(action.arguments) == 2:
        return action.arguments[0].text, action.arguments[1]
    if action.verb in ADDING and action.receiver and action.arguments:
        return action.receiver, action.arguments[0]
    if action.kind in ("assignment", "update") and action.children[0].kind == "index":
        collection, *_, key = action.children[0].children
        return collection.text, key
    return None


def lookups(part: Node) -> Iterator[tuple[Node, Node]]:
    """Each test of whether a thing is in a collection, with that thing."""
    for node in part.walk("binary", "call"):
        if node.kind == "binary" and node.operator in ("in", "not in"):
            yield node, node.children[0]
        elif node.verb in _ASKING and node.receiver and len(node.arguments) == 1:
            yield node, node.arguments[0]


def collection_of(lookup: Node) -> str:
    return lookup.receiver if lookup.kind == "call" else lookup.children[-1].text


def costs_so_far(scope: Node, owners: list[str], names: Names) -> list[str]:
    """Expressions that may say how far a state is from the start, the likeliest first."""
    fields = [f"{owner}.{it}" for owner in owners for it in names.members if COST_SO_FAR.search(it)]
    written = [
        it.text
        for it in scope.walk("name", "member", "index")
        if not it.is_under("member", "index") and it.role != "function"
        if COST_SO_FAR.search(it.children[it.kind != "index"].text if it.children[1:] else it.text)
    ]
    paths = [f"len({it.text})" for it in scope.walk("name") if re.search("path|moves", it.text)]
    return sorted(dict.fromkeys(written + fields + paths), key=lambda it: "cost" in it.lower())


def is_known_at(cost: str, place: Node, names: Names) -> bool:
    return re.split(r"\W", cost.removeprefix("len("))[0] in names.visible(place)


def renamed(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w.]){re.escape(old)}\b", new, text)
