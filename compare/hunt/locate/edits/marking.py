"""A state or a word that is marked as seen too early, or never."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    after,
    before,
    conjunct,
    edit,
    guarded,
    put,
    removal,
    rewrite,
    sentence,
    word,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node, Source

_TAKING = re.compile(
    r"\b(heappop|pop|popleft|poll|shift|get|top|front|dequeue|remove|min)\s*\(|\[0]"
)
_MARKING = ("add", "insert", "append")
_ASKING = ("has", "contains", "count", "find", "includes")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "simple":
        yield from _marking_later(node)
    if node.kind == "if":
        yield from _marking(node)
        yield from _further_conditions(node)
    if node.kind == "function" and node.source.is_python:
        yield from _all_different(node, names)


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


def early_marks(source: Source) -> Iterator[Node]:
    """Where a search notes the successors that it has met, or leaves such ones out."""
    for node in source.root.walk("simple", "if"):
        if _expansion_around(node):
            is_asking = node.kind == "if" and any(_membership(node.children[0]))
            if is_asking or _marked_by(node):
                yield node


def _expansion_around(node: Node) -> tuple[Node, Node] | None:
    """The loop that takes states from a queue, and the one within it over their successors."""
    inner, loop = node.within("for"), node.within("while")
    return (loop, inner) if inner and loop and loop.holds(inner) else None


def _marked_by(statement: Node) -> tuple[str, Node] | None:
    """A collection that is asked about, and what this statement puts in it."""
    action, function = statement.bare, statement.within("function", "file")
    if action.verb in _MARKING and len(action.arguments) == 1:
        collection, thing = action.receiver, action.arguments[0]
    elif action.operator == "=" and action.children[-1].text in ("True", "true", "1"):
        if action.children[0].kind != "index":
            return None
        collection, thing = action.children[0].children[0].text, action.children[0].children[-1]
    else:
        return None
    assert function
    is_asked = collection in dict(_membership(statement.source.root))
    is_handed_on = any(it.text == collection for at in function.walk("call") for it in at.arguments)
    is_taken_from = re.search(rf"{re.escape(collection)}(\.pop|\[0])", function.text)
    return (collection, thing) if (is_asked or is_handed_on) and not is_taken_from else None


def _marking_later(statement: Node) -> Iterator[Edit]:
    """A* must close a state when it is taken from the queue, not when it is put there."""
    if not ((loops := _expansion_around(statement)) and (marked := _marked_by(statement))):
        return
    (loop, inner), (collection, thing), source = loops, marked, statement.source
    if (body := loop.child("body")) is None or body.kind != "block" or not body.holds(inner):
        return
    asked = [it for it in inner.walk("if") if collection in dict(_membership(it.children[0]))]
    blamed = [statement, *asked]
    others = (_marked_by(it) for it in loop.walk("simple") if not inner.holds(it))
    if any(it and it[0] == collection for it in others):  # It is marked at both times.
        yield edit(1.0, blamed, removal(statement))
        return
    taking = [it for it in body.children if it.end <= inner.start and _TAKING.search(it.text)]
    expansion = next(it for it in body.children if it.holds(inner))
    for current in _current_states(thing, taking, inner):
        mark = source.between(statement.start, thing.start) + current
        mark += source.between(thing.end, statement.end)
        yield edit(0.8, blamed, removal(statement), before(expansion, mark))
        skip = guarded(expansion, _is_in(source, current, collection), sentence(source, "continue"))
        closing = before(expansion, f"{skip}\n{source.indent_of(expansion.line)}{mark}")
        yield edit(0.9, blamed, removal(statement), closing, *_emptying(collection, loop))


def _is_in(source: Source, thing: str, collection: str) -> str:
    verb = {"cpp": "count", "java": "contains"}.get(source.language, "has")
    return f"{thing} in {collection}" if source.is_python else f"{collection}.{verb}({thing})"


def _current_states(marked: Node, taking: list[Node], inner: Node) -> list[str]:
    """The marked expression, with what was taken from the queue in place of its successor."""
    header = inner.source.between(inner.start, (inner.child("body") or inner).start)
    taken = [
        it.text
        for statement in taking
        for it in statement.walk("name")
        if it.is_target or it.role in ("name", "declarator")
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


def _further_conditions(node: Node) -> Iterator[Edit]:
    """A collection that is kept up here and never asked, such as the words that are used."""
    test, source = node.child("condition"), node.source
    if test is None:
        return
    function = node.within("function") or node
    asked = {it for each in function.walk("if") for it, _ in _membership(each.children[0])}
    for call in node.walk("call"):
        if call.verb in _MARKING and len(call.arguments) == 1 and call.receiver not in asked:
            thing, collection = call.arguments[0].text, call.receiver
            is_in = _is_in(source, thing, collection)
            is_new = f"{thing} not in {collection}" if source.is_python else f"!{is_in}"
            text = f"{conjunct(test.bare)} {word(source, 'and')} {is_new}"
            yield rewrite(0.15 if call.verb == "append" else 0.7, test.bare, text)


def _all_different(function: Node, names: Names) -> Iterator[Edit]:
    """A test of an assignment that lets two variables have one value."""
    body, results = function.child("body"), {it.text for it in function.walk("return")}
    if not (body and results == {"return True", "return False"}):
        return
    first = next(it for it in body.children if it.bare.kind != "string")
    for variable in names.visible(first).values():
        if variable.extent is function and "collection" in names.habits(variable):
            repeats = f"len(set({variable.name}.values())) < len({variable.name})"
            yield edit(
                0.7, [first, function], before(first, guarded(first, repeats, "return False"))
            )
