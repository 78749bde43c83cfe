"""The edits that a Python exception calls for. They are made only once it has been raised."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches

from compare.hunt.locate.edits.change import (
    Edit,
    after,
    before,
    edit,
    guarded,
    indent_step,
    put,
    rewrite,
    stands_alone,
)
from compare.hunt.locate.edits.dead_ends import ways_to_give_up
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.statements import ways_out
from compare.hunt.locate.syntax import Node, Source

_EMPTY = re.compile(r"empty|index out of range|StopIteration")
_FIRST_VALUES = ("0", "None", "False", "[]")
_LIKE_METHODS = (
    ("remove", "pop", "discard"),
    ("append", "add", "put"),
    ("extend", "update"),
    ("clock", "perf_counter"),
)
_MOST_GUARDED = 3


def edits(source: Source, line: int, error: str, is_caller: bool = False) -> Iterator[Edit]:
    """`error` is the last line of the traceback. A caller can only keep from making the call."""
    nodes = [it for it in source.root.walk() if it.line == line and it.kind != "block"]
    if not (source.is_python and nodes):
        return
    statement, names = nodes[-1].statement, Names(source)
    if is_caller:  # To test the call's result would be to make the call.
        nodes = [it for it in nodes if not it.verb]
    quoted = re.findall(r"'([\w.]+)'", error)
    if "NoneType" in error:
        yield from _guards(statement, nodes, names, "{} is None")
    elif _EMPTY.search(error):
        yield from _guards(statement, nodes, names, "not {}")
    elif is_caller:
        return
    elif error.startswith(("NameError", "UnboundLocalError")) and quoted:
        yield from _unknown_name(quoted[0], nodes, names)
    elif error.startswith("AttributeError") and quoted[1:]:
        yield from _unknown_member(quoted[1], nodes, names)
    elif "not supported between" in error and quoted:
        yield from _unordered(quoted[-1], nodes)
    elif "during iteration" in error:
        looped = (it for it in nodes if it.role == "right" and it.is_under("for"))
        yield from (rewrite(1.2, it, f"list({it.text})") for it in looped)
    elif "unhashable" in error:
        for it in nodes:
            if it.kind in ("name", "member") and it.is_under("arguments", "binary", "index"):
                yield rewrite(0.6, it, f"tuple({it.text})")
    elif error.startswith("KeyError"):
        yield from _absent_key(nodes)
        yield from _key_guards(statement, nodes)


def _guards(statement: Node, nodes: list[Node], names: Names, test: str) -> Iterator[Edit]:
    """There is nothing left to choose from: the grid is full, or the queue has run out."""
    if not stands_alone(statement):
        return
    visible = names.visible(statement)
    values = [
        it.text
        for it in nodes
        if not it.is_target and it.role != "function"
        if it.text in visible or it.verb in names.functions or it.kind in ("member", "index")
        if all(name.text in visible for name in it.walk("name")) or it.verb or "self" in it.text
    ]
    given = [it.name for it in visible.values() if it.binding.within("parameters")][:1]
    results = [f"return {it}" for it in ("None", "True", "False", "[]", *given)]
    if not statement.within("function"):
        results = [way for _, way in ways_to_give_up(statement)]
    for rank, value in enumerate(list(dict.fromkeys(values))[:_MOST_GUARDED]):
        for way in dict.fromkeys([*ways_out(statement), *results]):
            guard = guarded(statement, test.format(value), way)
            yield edit(0.6 - 0.1 * rank, statement, before(statement, guard))


def _unknown_name(name: str, nodes: list[Node], names: Names) -> Iterator[Edit]:
    if not (uses := [it for it in nodes if it.kind == "name" and it.text == name]):
        return
    use, function = uses[0], uses[0].within("function")
    visible = list(names.visible(use))
    alike = get_close_matches(
        name, [*visible, *names.functions, "True", "False", "None", "range"], 4, 0.5
    )
    others = dict.fromkeys([*visible, "self"], 0.4) | dict.fromkeys(alike, 0.9)
    if name in names.members or name in names.functions:
        others[f"self.{name}"] = 1.0
    for other, naturalness in others.items():
        if other != name:
            yield edit(naturalness, use, *(put(it, other) for it in uses))
    if name in sys.stdlib_module_names and stands_alone(use.statement):
        yield edit(1.0, use, before(use.statement, f"import {name}"))
    if function and (body := function.child("body")) and body.kind == "block" and body.holds(use):
        holder = next(it for it in body.children if it.holds(use))
        earlier = body.children[: body.children.index(holder) + 1]
        place = next((it for it in earlier if re.search(rf"\b{name}\b", it.text)), holder)
        for value in _FIRST_VALUES:
            yield edit(0.25, [use, place], before(place, f"{name} = {value}"))


def _unknown_member(name: str, nodes: list[Node], names: Names) -> Iterator[Edit]:
    others = get_close_matches(name, [*names.members, *names.functions], 3, 0.5)
    others += [it for group in _LIKE_METHODS if name in group for it in group]
    for node in nodes:
        if node.kind == "member name" and node.text == name:
            yield from (rewrite(0.9, node, it) for it in others if it != name)


def _unordered(kind: str, nodes: list[Node]) -> Iterator[Edit]:
    """Two entries tie, and so the objects beside their scores are compared."""
    source = nodes[0].source
    for call in nodes:
        if call.verb in ("sort", "sorted", "min", "max") and "key" not in call.text:
            opening = call.text[:-1] + (", " if call.arguments else "")
            for key in ("entry[0]", "entry[:-1]"):
                yield rewrite(0.9, call, f"{opening}key=lambda entry: {key})")
    for made in source.root.walk("class"):
        if made.title == kind and (body := made.child("body")):
            last = body.children[-1]
            depth = source.indent_of(last.line) + indent_step(source)
            method = f"def __lt__(self, other):\n{depth}return False"
            yield edit(0.9, [nodes[-1], made], after(last, method))


def _key_guards(statement: Node, nodes: list[Node]) -> Iterator[Edit]:
    """A neighbour has no word yet, a length has none at all, or the goal was never reached."""
    ways = [*ways_out(statement), *(way for _, way in ways_to_give_up(statement))]
    for node in nodes if stands_alone(statement) else ():
        if node.kind == "index" and len(node.children) == 2 and not node.is_target:
            owner, key = node.children
            for way in dict.fromkeys(ways):
                guard = guarded(statement, f"{key.text} not in {owner.text}", way)
                yield edit(0.3 if way == "break" else 0.6, statement, before(statement, guard))


def _absent_key(nodes: list[Node]) -> Iterator[Edit]:
    for node in nodes:
        if node.verb == "remove" and node.called:
            yield rewrite(0.3, node.called, "discard")
        elif node.verb == "pop" and len(node.arguments) == 1:
            yield rewrite(0.3, node, f"{node.text[:-1]}, None)")
        elif node.kind == "index" and not node.is_target:
            owner, key = node.children[0].text, node.children[-1].text
            if node.statement.type == "delete_statement":
                yield rewrite(0.3, node.statement, f"{owner}.pop({key}, None)")
            else:
                yield rewrite(0.3, node, f"{owner}.get({key})")
