"""The slips that are particular to searches: a missing undo, copy or reset, a state that is marked
as seen too early or never, and a blank that is counted as a tile."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    after,
    atom,
    before,
    edit,
    guarded,
    put,
    removal,
    rewrite,
    sentence,
    word,
)
from compare.hunt.locate.edits.expressions import EQUALITIES
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.statements import Gap, gaps
from compare.hunt.locate.syntax import Node

_UNDOING = {
    "add": ("remove({})", "delete({})"),
    "append": ("pop()",),
    "push": ("pop()",),
    "push_back": ("pop_back()",),
    "insert": ("erase({})",),
    "remove": ("add({})", "append({})"),
    "discard": ("add({})",),
    "delete": ("add({})",),
    "erase": ("insert({})",),
}
_TAKING = re.compile(r"\b(heappop|pop|popleft|poll|shift|get|top|front|dequeue|remove|min)\s*\(")
_MARKING = ("add", "insert", "append")
_ASKING = ("has", "contains", "count", "find", "includes")
_COLLECTIONS = ("list", "dictionary", "set", "array", "object")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "simple":
        yield from _undoing(node, names)
        yield from _clearing(node)
        yield from _marking_later(node)
        yield from _skipping_the_blank(node, names)
    if node.kind == "comprehension":
        yield from _filtering_the_blank(node, names)
    if node.kind == "if":
        yield from _marking(node)
        yield from _further_conditions(node, names)
    if node.kind == "function":
        yield from _resetting(node, names)
    if node.kind in ("name", "member", "index", "call", "binary", "sequence"):
        yield from _copying(node, names)


def _undoing(statement: Node, names: Names) -> Iterator[Edit]:
    """After the search has gone deeper and failed, take back what this statement did."""
    function, block = statement.within("function"), statement.parent
    if function is None or block is None or block.kind != "block":
        return
    later = block.children[block.children.index(statement) + 1 :]
    deeper = [it for it in later if any(call.verb == function.title for call in it.walk("call"))]
    if not deeper:
        return
    rest = [it for it in later[later.index(deeper[0]) :] if it.kind not in ("return", "jump")]
    changed = _changed_by(statement.bare)
    is_there = any(
        it.start > deeper[0].start and _changed_by(it.bare) == changed
        for it in function.walk("simple")
    )
    owner = names.visible(statement).get(re.split(r"\W", changed)[0])
    is_there |= bool(owner and block.holds(owner.binding))  # It is a copy.
    for undo in _inverses(statement.bare, names) if rest else ():
        text = sentence(statement.source, undo)
        *_, last = (it for it in rest[-1].walk() if it.is_statement)
        yield edit(0.2 if is_there else 1.1, [last, rest[0], statement], after(rest[-1], text))


def _changed_by(action: Node) -> str:
    """A call of a plain function may be undone by that of any other."""
    if action.kind == "call":
        return action.receiver
    return action.children[0].text if action.children else ""


def _clearing(statement: Node) -> Iterator[Edit]:
    """A key that is set to None is still there."""
    action = statement.bare
    is_emptying = action.operator == "=" and action.children[-1].text == "None"
    if is_emptying and action.children[0].kind == "index":
        yield rewrite(0.7, action, f"del {action.children[0].text}")


def _inverses(action: Node, names: Names) -> Iterator[str]:
    source = action.source
    if action.kind == "update":
        yield action.text.translate(str.maketrans("+-", "-+"))
    elif action.kind == "assignment":
        target, value = action.children[0], action.children[-1]
        opposite = {"+=": "-=", "-=": "+=", "|=": "^=", "^=": "^="}.get(action.operator)
        if opposite:
            yield f"{target.text} {opposite} {value.text}"
        elif value.text.title() in ("True", "False"):
            yield f"{target.text} = {word(source, str(value.text.title() == 'False'))}"
        elif target.kind == "sequence":
            yield action.text
        elif target.kind in ("index", "member"):
            yield from (f"{target.text} = {blank}" for blank in _blanks(target))
            if source.is_python and target.kind == "index":
                yield f"del {target.text}"
            for variable in names.visible(action).values():
                saving = variable.binding.within("assignment", "declarator")
                if saving and saving.children[-1].text == target.text:
                    yield f"{target.text} = {variable.name}"
    elif action.kind == "call":
        given = ", ".join(it.text for it in action.arguments)
        for undo in _UNDOING.get(action.verb, ()) if action.receiver else ():
            if ("delete" in undo) <= (source.language == "javascript"):
                yield action.callee.removesuffix(action.verb) + undo.format(given)
        if action.verb in names.functions or action.verb == "swap":
            yield action.text
            yield from _opposite_calls(action, names)


def _opposite_calls(call: Node, names: Names) -> Iterator[str]:
    """A function that nothing calls was very likely written for this."""
    text, scope = call.source.root.text, names.visible(call)
    for name, function in names.functions.items():
        if len(re.findall(rf"\b{re.escape(name)}\b", text)) > 1 or name.startswith("__"):
            continue
        declared = next(function.walk("parameters"), function).children
        wanted = [it.text for part in declared for it in list(part.walk("name"))[:1]]
        wanted = [it for it in wanted if it != "self"]
        given = [it.text for it in call.arguments][: len(wanted)]
        for arguments in (wanted if scope.keys() >= set(wanted) else given, given):
            yield f"{call.callee.removesuffix(call.verb)}{name}({', '.join(arguments)})"


def _blanks(near: Node) -> list[str]:
    """The literals that the source compares with, as it must an empty cell. Nearest first."""
    tests = (it for it in near.source.root.walk("binary") if it.operator in EQUALITIES)
    marks = [
        test.children[-1]
        for test in tests
        if test.children[-1].kind in ("number", "string", "constant", "unary")
        or test.children[-1].text.isupper()
        if test.children[0].kind in ("index", "name") and len(test.children[-1].text) < 12
        if test.children[0].text != "__name__"
    ]
    marks.sort(
        key=lambda it: (
            not any(it.parent.walk("index") if it.parent else ()),
            abs(it.start - near.start),
        )
    )
    return list(dict.fromkeys([*(it.text for it in marks), "0"]))[:3]


def _membership(test: Node) -> Iterator[tuple[str, str]]:
    """Each collection that a condition asks about, with the thing that it looks for."""
    for node in test.walk("binary", "call"):
        if node.kind == "binary" and node.operator in ("in", "not in"):
            yield node.children[-1].text, node.children[0].text
        elif node.verb in _ASKING and node.receiver and len(node.arguments) == 1:
            yield node.receiver, node.arguments[0].text


def _adding(node: Node, collection: str, thing: str) -> str:
    verb = "insert" if node.source.language == "cpp" else "add"
    return sentence(node.source, f"{collection}.{verb}({thing})")


def _marking(node: Node) -> Iterator[Edit]:
    """It asks whether a thing has been seen, and never notes that it has."""
    test, body = node.child("condition"), node.child("consequence")
    if test is None or body is None or not node.is_statement:
        return
    first = body.children[0] if body.kind == "block" and body.children else body
    loop = node.within("while", "function") or node
    for collection, thing in _membership(test):
        is_marked = any(
            it.receiver == collection and it.verb in _MARKING for it in loop.walk("call")
        )
        mark = _adding(node, collection, thing)
        place = after(node, mark) if first.kind in ("jump", "return") else before(first, mark)
        yield edit(0.1 if is_marked else 1.0, [node, first], place)


def _marking_later(statement: Node) -> Iterator[Edit]:
    """A* must close a state when it is taken from the queue, not when it is put there."""
    call, source = statement.bare, statement.source
    inner, loop = statement.within("for"), statement.within("while")
    if call.verb not in _MARKING or len(call.arguments) != 1 or not (inner and loop):
        return
    body, guard = loop.child("body"), statement.within("block")
    asked = [it for it in inner.walk("if") if call.receiver in dict(_membership(it.children[0]))]
    if not (body and guard and asked and loop.holds(inner)):
        return
    taking = [it for it in body.children if it.end <= inner.start and _TAKING.search(it.text)]
    expansion = next(it for it in body.children if it.holds(inner))
    for current in _current_states(call.arguments[0], taking, inner):
        mark = sentence(source, f"{call.callee}({current})")
        blamed = [statement, *asked]
        yield edit(0.8, blamed, removal(statement), before(expansion, mark))
        is_seen = {
            "python": f"{current} in {call.receiver}",
            "cpp": f"{call.receiver}.count({current})",
            "java": f"{call.receiver}.contains({current})",
        }.get(source.language, f"{call.receiver}.has({current})")
        skip = guarded(expansion, is_seen, sentence(source, "continue"))
        closing = before(expansion, f"{skip}\n{source.indent_of(expansion.line)}{mark}")
        yield edit(0.9, blamed, removal(statement), closing, *_emptying(call.receiver, loop))


def _current_states(marked: Node, taking: list[Node], inner: Node) -> list[str]:
    """The marked expression, with what was taken from the queue in place of its successor."""
    header = inner.source.between(inner.start, (inner.child("body") or inner).start)
    taken = [
        it.text for statement in taking for it in statement.walk("name") if it.role != "function"
    ]
    taken.sort(key=lambda name: not re.search(rf"\b{re.escape(name)}\b", header))
    successor = [it for it in marked.walk("name") if it.role not in ("function", "name")][-1:]
    source = marked.source
    return [
        source.between(marked.start, it.start) + name + source.between(it.end, marked.end)
        for it in successor
        for name in list(dict.fromkeys(taken))[:3]
    ]


def _emptying(collection: str, loop: Node) -> Iterator[Splice]:
    """So that the start is not taken to have been seen."""
    for statement in (loop.parent or loop).children:
        action = statement.bare
        if statement.end > loop.start:
            break
        if action.receiver == collection and action.verb in _MARKING:
            yield removal(statement)
        for made in statement.walk("assignment", "declarator"):
            value = made.children[-1]
            if made.children[0].text == collection and not loop.source.is_compiled:
                yield put(value, "set()" if loop.source.is_python else "new Set()")


def _tiles(node: Node, names: Names) -> list[str]:
    """What may be the tile that a sum is looking at."""
    loop = node.within("for") if node.kind == "simple" else node
    cells = [it for it in (loop or node).walk("index") if not it.is_under("index")]
    found = [it.text for it in cells if it.role != "left"][:2]
    inside = node.children[0] if node.kind == "comprehension" else node
    for variable in names.visible(inside).values():
        if loop and loop.holds(variable.binding):
            found.append(variable.name)
    return list(dict.fromkeys(found))[:6]


def _skipping_the_blank(statement: Node, names: Names) -> Iterator[Edit]:
    action, source = statement.bare, statement.source
    if action.operator not in ("+=", "++") or not statement.within("for"):
        return
    guard = statement.within("if", "for")
    test = guard.child("condition") if guard and guard.kind == "if" else None
    for tile in _tiles(statement, names):
        for rank, blank in enumerate(_blanks(statement)[:2]):
            condition, naturalness = f"{tile} {word(source, '!=')} {blank}", 0.2 if rank else 0.55
            if test:
                text = f"{_conjunct(test.bare)} {word(source, 'and')} {condition}"
                yield edit(naturalness, [test, statement], put(test.bare, text))
            else:
                loop = [guard] if guard else []
                text = guarded(statement, condition, statement.text)
                yield edit(naturalness, [statement, *loop], put(statement, text))


def _filtering_the_blank(node: Node, names: Names) -> Iterator[Edit]:
    last = node.children[-1]
    is_summed = node.parent is not None and node.parent.verb == "sum"
    for tile in _tiles(node, names):
        joint = "and" if last.type == "if_clause" else "if"
        text = f" {joint} {tile} != {_blanks(node)[0]}"
        yield edit(0.55 if is_summed else 0.3, [last, node], Splice(last.end, last.end, text))


def _conjunct(test: Node) -> str:
    return atom(test) if test.operator in ("or", "||") or test.kind == "choice" else test.text


def _further_conditions(node: Node, names: Names) -> Iterator[Edit]:
    """A collection that is kept up here and never asked, such as the words that are used."""
    test, source = node.child("condition"), node.source
    if test is None:
        return
    function = node.within("function") or node
    asked = {it for each in function.walk("if") for it, _ in _membership(each.children[0])}
    for call in node.walk("call"):
        if call.verb in _MARKING and len(call.arguments) == 1 and call.receiver not in asked:
            thing, collection = call.arguments[0].text, call.receiver
            is_new = {
                "python": f"{thing} not in {collection}",
                "cpp": f"!{collection}.count({thing})",
                "java": f"!{collection}.contains({thing})",
            }.get(source.language, f"!{collection}.has({thing})")
            text = f"{_conjunct(test.bare)} {word(source, 'and')} {is_new}"
            yield rewrite(0.15 if call.verb == "append" else 0.7, test.bare, text)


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
