"""What is shared by mistake: a missing copy, or a missing reset between calls."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    atom,
    edit,
    guarded,
    put,
    rewrite,
    sentence,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.statements import Gap, gaps
from compare.hunt.locate.syntax import Node

_COLLECTIONS = ("list", "dictionary", "set", "array", "object")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "function":
        yield from _resetting(node, names)
    if node.kind in ("name", "member", "index", "call", "binary", "sequence"):
        yield from _copying(node, names)


def _resetting(function: Node, names: Names) -> Iterator[Edit]:
    """What one call leaves behind for the next."""
    body, source = function.child("body"), function.source
    first = next(gaps(body), None) if body and body.kind == "block" else None
    if first is None:
        return
    start = first.neighbour
    fill = Gap(start, start.bare.kind == "string" or start.type == "global_statement").filled
    used = {it.text for it in function.walk("name")}
    for variable in names.visible(start).values():
        made = variable.binding.parent
        value = made.child("right", "value") if made else None
        is_collection = value is not None and (value.type in _COLLECTIONS or value.kind == "call")
        if variable.name not in used or not (is_collection or "<" in variable.declared):
            continue
        if variable.extent is function and value and source.is_python:
            fresh = guarded(start, f"{variable.name} is None", f"{variable.name} = {value.text}")
            yield edit(1.0, value, put(value, "None"), fill(fresh))
        elif not function.holds(variable.extent) and not variable.name.isupper():
            clearing = sentence(source, f"{variable.name}.clear()")
            yield edit(0.5, [variable.binding, start], fill(clearing))
    outer = {it.name for it in names.variables if it.extent.kind == "file"}
    for variable in names.variables if source.is_python else ():
        is_shadow = variable.extent is function and variable.name in outer
        if is_shadow and variable.binding.is_under("assignment"):
            yield edit(0.4, variable.binding, fill(f"global {variable.name}"))


def _copying(node: Node, names: Names) -> Iterator[Edit]:
    source, parent = node.source, node.parent
    if parent is None:
        return
    if source.is_python and node.operator == "*" and node.children[0].type == "list":
        row, times = node.children[0].children, node.children[-1].text
        if len(row) == 1 and row[0].kind not in ("number", "string", "constant", "name", "unary"):
            yield rewrite(1.5, node, f"[{row[0].text} for _ in range({times})]")
    if source.is_python and node.type == "list" and not node.children:
        yield rewrite(0.05, node, "set()")
    if shallow := _shallowly_copied(node):
        yield from (rewrite(0.8, node, it) for it in _deep_copies(shallow))
        yield rewrite(0.2, node, shallow.text)
    if node.kind not in ("name", "member", "index"):
        return
    is_kept = node.role in ("right", "value") and parent.kind in ("assignment", "declarator")
    if not (is_kept or parent.kind in ("arguments", "return", "sequence")) or node.is_target:
        return
    variable = names.visible(node).get(node.text)
    if variable and (names.habits(variable) == {"number"} or variable.declared == "int"):
        return
    if source.is_compiled and not (
        source.language == "java" and variable and "[" in variable.declared
    ):
        return
    naturalness = 0.6 if is_kept else 0.2
    naturalness *= 1 if variable and "collection" in names.habits(variable) else 0.4
    for text in [*_shallow_copies(node), *_deep_copies(node)]:
        yield rewrite(naturalness, node, text)
        naturalness *= 0.9


def _shallowly_copied(node: Node) -> Node | None:
    if node.kind == "index" and node.children[-1].text == ":":
        return node.children[0]
    if (
        node.callee in ("list", "dict", "copy", "copy.copy", "Array.from")
        and len(node.arguments) == 1
    ):
        return node.arguments[0]
    if node.verb in ("copy", "slice", "clone") and node.receiver and not node.arguments:
        return node.child("object") or node.children[0].children[0]
    if node.type == "array" and [it.type for it in node.children] == ["spread_element"]:
        return node.children[0].children[0]
    return None


def _shallow_copies(node: Node) -> list[str]:
    if node.source.is_python:
        return [f"list({node.text})", f"{node.text}.copy()"]
    return [f"{node.text}.clone()" if node.source.language == "java" else f"[...{node.text}]"]


def _deep_copies(node: Node) -> list[str]:
    source, text = node.source, atom(node)
    if source.language == "javascript":
        return [f"{text}.map(row => [...row])", f"structuredClone({text})"]
    if source.language == "java":
        streamed = f"java.util.Arrays.stream({text})"
        return [f"{streamed}.map({it}[]::clone).toArray({it}[][]::new)" for it in ("int", "char")]
    copies = [f"[row[:] for row in {text}]"]
    if re.search(rb"^import copy\b", source.code, re.MULTILINE):
        return [f"copy.deepcopy({text})", *copies]
    if re.search(rb"^from copy import .*deepcopy", source.code, re.MULTILINE):
        return [f"deepcopy({text})", *copies]
    return [*copies, f"{{key: value.copy() for key, value in {text}.items()}}"]
