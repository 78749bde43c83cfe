"""The wrong name: a row for a column, the old state for the new, one function for its sibling."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from compare.hunt.locate.edits.change import Edit, edit, put, rewrite
from compare.hunt.locate.syntax import Node, Source

_SIBLINGS = {
    "python": "min max, any all, pop popleft, append appendleft, append extend, add remove,"
    " add discard, floor ceil round, union intersection difference, keys values, upper lower,"
    " Queue LifoQueue PriorityQueue, list set tuple, match fullmatch",
    "c": "",
    "cpp": "min max, push_back push_front, pop_back pop_front, front back, insert erase",
    "java": "min max, add remove, addFirst addLast, pollFirst pollLast, removeFirst removeLast,"
    " poll peek",
    "javascript": "min max, some every, pop shift, push unshift, add delete, floor ceil round",
}
_BINDING_ROLES = ("left", "name", "declarator", "parameter", "pattern")
_BINDERS = ("assignment", "declarator", "declaration", "for", "for_in_clause", "named_expression")
_SHELLS = ("sequence", "array_declarator", "pointer_declarator", "reference_declarator")
_SELVES = ("self", "cls", "_", "this")


@dataclass(frozen=True)
class Variable:
    name: str
    binding: Node
    """Where it is first given a value."""
    extent: Node
    """Where it can be seen."""

    @cached_property
    def declared(self) -> str:
        """Its type, where the language says, with a `[]` for each dimension."""
        holder = next((it for it in self.binding.ancestors() if it.child("type")), None)
        if holder is None or not self.binding.source.is_compiled:
            return ""
        type_name = "".join(it.text for it in holder.children if it.role == "type")
        shells = [it for it in self.binding.ancestors() if holder.holds(it)]
        depth = sum(it.type in ("array_declarator", "pointer_declarator") for it in shells)
        if self.binding.parent and (dimensions := self.binding.parent.child("dimensions")):
            depth += dimensions.text.count("[")
        is_whole = re.fullmatch(r"(unsigned|int|long|short|size_t|\s)+", type_name)
        return ("int" if is_whole else type_name.replace(" ", "")) + "[]" * depth


class Names:
    """What a source calls things, and how it uses them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.reads: dict[str, list[Node]] = {}
        variables: dict[tuple[str, Node], Variable] = {}
        for node in source.root.walk("name", "member name"):
            if extent := _extent(node):
                variables.setdefault((node.text, extent), Variable(node.text, node, extent))
            elif node.kind == "name":
                self.reads.setdefault(node.text, []).append(node)
        self.variables = [it for it in variables.values() if it.name not in _SELVES]
        self.functions = {it.title: it for it in source.root.walk("function") if it.title}
        self.mentions = Counter(it.text for it in source.root.walk("name", "member name"))
        """In code, and not in comments. A function that nothing calls has one."""
        self._habits: dict[Variable, frozenset[str]] = {}

    def visible(self, node: Node) -> dict[str, Variable]:
        """Of two with one name, the inner."""
        function = node.within("function")
        seen = [
            it for it in self.variables if it.extent.holds(node) and _is_set_by(it, node, function)
        ]
        return {it.name: it for it in sorted(seen, key=lambda it: it.extent.start - it.extent.end)}

    def uses(self, variable: Variable) -> list[Node]:
        return [it for it in self.reads.get(variable.name, ()) if variable.extent.holds(it)]

    def habits(self, variable: Variable) -> frozenset[str]:
        """Whether it is used as a number, as a collection or as an object."""
        if variable not in self._habits:
            self._habits[variable] = frozenset(filter(None, map(_habit, self.uses(variable))))
        return self._habits[variable]

    def may_be_a_number(self, variable: Variable) -> bool:
        is_declared_so = variable.declared in ("", "int", "char", "auto", "double", "float")
        return is_declared_so and self.habits(variable) <= {"number"}

    def likeness(self, old: Variable, new: Variable) -> float:
        """How easily one is written for the other."""
        if old.declared != new.declared and "auto" not in (old.declared, new.declared):
            return 0
        ours, theirs = self.habits(old), self.habits(new)
        if "auto" in (old.declared, new.declared) and not ours & theirs:
            return 0
        likeness = 0.03 if ours and theirs and not ours & theirs else 0.2 if ours & theirs else 0.12
        if _are_twins(old.binding, new.binding):
            likeness *= 2
        if _sound_alike(old.name, new.name):
            likeness *= 1.7
        if not self.uses(new):
            likeness *= 3
        if (old.extent.kind == "file") != (new.extent.kind == "file"):
            likeness *= 0.5
        return min(likeness, 1)

    @cached_property
    def members(self) -> Counter[str]:
        """The fields of its own objects, each with the times that it is named."""
        every = list(self.source.root.walk("member name"))
        stored = {
            it.text
            for it in every
            if _extent(it) or (it.parent and it.parent.role == "left" and _is_target(it.parent))
        }
        stored |= {
            it.name
            for it in self.variables
            if it.binding.within("class", "function") and it.extent.type == "class_body"
        }
        return Counter(it.text for it in every if it.text in stored)


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "name":
        yield from _other_variables(node, names)
    if node.kind == "number" and node.is_under("index", "binary", "arguments"):
        yield from _idle_variables(node, names)
    if node.kind == "member name" and node.is_under("member"):
        yield from _other_fields(node, names)
    if node.kind in ("name", "member") and not node.source.is_compiled:
        yield from _uncalled(node, names)
    if node.called:
        yield from _other_functions(node, node.called, names)
    if node.kind in ("simple", "return", "declaration") or node.role == "condition":
        yield from _throughout(node, names)


def _other_variables(node: Node, names: Names) -> Iterator[Edit]:
    is_target = node.role == "left" and node.is_under("assignment")
    if _extent(node) and not is_target:
        return
    visible = names.visible(node)
    if (old := visible.get(node.text)) is None:
        return
    # Of two lines or halves that should differ in one name, the copy has often kept it.
    repeated = sum(it.line == node.line for it in names.uses(old)) > 1
    for new in visible.values():
        if new is not old and (likeness := names.likeness(old, new)):
            likeness *= (1.2 if repeated else 1) * (0.5 if is_target else 1)
            is_last_use = names.uses(old) == [node]
            yield rewrite(likeness * (0.5 if is_last_use else 1), node, new.name)


def _idle_variables(number: Node, names: Names) -> Iterator[Edit]:
    """A literal may stand for a variable that nothing reads, and `1` for an `i` that was copied."""
    for variable in names.visible(number).values():
        if (
            number.text == "1"
            and variable.name in ("i", "l")
            and number.is_under("index", "binary")
        ):
            is_step = number.parent is not None and number.parent.operator in ("+", "-")
            yield rewrite(0.1 if is_step else 0.8, number, variable.name)
        if variable.extent.kind != "file" and not names.uses(variable):
            yield rewrite(0.7 if number.is_under("index") else 0.3, number, variable.name)


def _uncalled(node: Node, names: Names) -> Iterator[Edit]:
    """A function that is only named in a condition counts as true."""
    name, parent = node.text.rpartition(".")[2], node.parent
    is_joined = parent is not None and parent.operator in ("and", "or", "not", "&&", "||", "!")
    is_tested = is_joined or node.role == "condition" or node.is_under("simple")
    function = names.functions.get(name)
    if is_tested and function and name not in names.members and name not in names.visible(node):
        is_property = function.is_under("decorated_definition") or function.text.startswith("get ")
        if not is_property:
            yield rewrite(1.3, node, f"{node.text}()")


def _other_fields(node: Node, names: Names) -> Iterator[Edit]:
    if node.text in ("first", "second") and node.source.language == "cpp":
        yield rewrite(0.6, node, "first" if node.text == "second" else "second")
    for other in names.members if node.text in names.members else ():
        if other != node.text:
            yield rewrite(0.5 if _sound_alike(node.text, other) else 0.15, node, other)


def _other_functions(call: Node, called: Node, names: Names) -> Iterator[Edit]:
    for group in map(str.split, _SIBLINGS[call.source.language].split(",")):
        for other in group if called.text in group else ():
            if other != called.text:
                yield rewrite(0.6 if len(group) == 2 else 0.35, called, other)
    own = names.functions.get(called.text)
    for name, function in names.functions.items() if own else ():
        if own and function is not own and _signature(function) == _signature(own):
            is_unused = names.mentions[name] == 1
            likeness = 0.45 if _sound_alike(name, called.text) else 0.12
            yield rewrite(likeness * (2 if is_unused else 1), called, name)


def _throughout(node: Node, names: Names) -> Iterator[Edit]:
    """One name for another all along a line, or two names each for the other."""
    visible = names.visible(node)
    places: dict[str, list[Node]] = {}
    for name in node.walk("name"):
        if name.text in visible and not _extent(name):
            places.setdefault(name.text, []).append(name)
    for one, other in combinations(places, 2):
        splices = [put(it, other) for it in places[one]] + [put(it, one) for it in places[other]]
        if likeness := names.likeness(visible[one], visible[other]):
            yield edit(likeness, places[one][0], *splices)
    for old, found in places.items():
        for new in visible.values() if found[1:] else ():
            if new.name not in places and (likeness := names.likeness(visible[old], new)):
                yield edit(0.8 * likeness, found[0], *(put(it, new.name) for it in found))


def _signature(function: Node) -> tuple[object, ...]:
    parameters = next(function.walk("parameters"), function).children
    types = [it.child("type") for it in [function, *parameters] if function.source.is_compiled]
    return len(parameters), *(it and it.text for it in types)


def _is_target(node: Node) -> bool:
    return node.is_under("assignment")


def _extent(name: Node) -> Node | None:
    """If this name is being bound here, the part of the source that can see it."""
    node = name
    while node.parent and node.parent.kind in _SHELLS and node.role != "size":
        node = node.parent
    parent, source = node.parent, name.source
    if parent is None or (name.kind == "member name" and node.role != "declarator"):
        return None
    is_parameter = parent.kind == "parameters" or node.role == "parameter"
    if parent.is_under("parameters") and node.role not in ("value", "right"):
        is_parameter = True
    if is_parameter:
        return name.within("function")
    if parent.kind not in _BINDERS or node.role not in _BINDING_ROLES:
        return None
    if parent.kind == "assignment" and not (source.is_python and parent.operator in ("=", ":")):
        return None
    if source.is_python:
        inner = ("comprehension",) if parent.kind == "for_in_clause" else ()
        return name.within("function", "class", "file", *inner)
    return name.within("block", "for", "class_body", "field_declaration_list", "file")


def _is_set_by(variable: Variable, node: Node, function: Node | None) -> bool:
    binding = variable.binding
    if variable.extent.kind == "class":
        return function is None
    if variable.extent.kind == "comprehension" or binding.within("function") is not function:
        return True
    whole = binding.within("assignment", "declarator")
    return (whole.end if whole and whole.line == binding.line else binding.end) <= node.start


def _habit(use: Node) -> str | None:
    parent = use.parent
    assert parent
    if parent.kind == "index":
        return "collection" if use is parent.children[0] else "number"
    if parent.kind == "member" or use.role == "object":
        return "object" if parent.role != "function" and use.role != "object" else "collection"
    if parent.kind == "binary" and parent.operator in ("in", "not in"):
        return "collection" if use is parent.children[-1] else None
    if parent.kind in ("for", "for_in_clause"):
        return "collection"
    if parent.kind == "binary" and parent.operator in (
        "-",
        "*",
        "/",
        "//",
        "%",
        "<",
        ">",
        "<=",
        ">=",
    ):
        return "number"
    if parent.kind == "binary" and any(it.kind == "number" for it in parent.children):
        return "number"
    return "number" if parent.parent and parent.parent.verb == "range" else None


def _are_twins(one: Node, other: Node) -> bool:
    """They are bound together, or on lines that follow each other."""
    return abs(one.line - other.line) <= 1


def _sound_alike(one: str, other: str) -> bool:
    """Such as `i` and `j`, `row` and `col`, `x` and `nx`, or `state` and `new_state`."""
    ours, theirs = _words(one), _words(other)
    if ours & theirs or (len(one) == len(other) == 1 and abs(ord(one) - ord(other)) == 1):
        return True
    if one[1:] == other or other[1:] == one:
        return True
    if len(one) == len(other) > 1 and sum(a != b for a, b in zip(one, other, strict=True)) == 1:
        return True
    axes = {"row", "col", "column", "r", "c", "width", "height", "top", "left", "across", "down"}
    return bool(ours & axes and theirs & axes)


def _words(name: str) -> set[str]:
    return {it.lower().removesuffix("s") or it for it in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}
