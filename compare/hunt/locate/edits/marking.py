"""A state or a word that is never marked as seen, or never looked up."""

from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    after,
    before,
    conjunct,
    edit,
    guarded,
    is_in,
    rewrite,
    sentence,
    word,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import collection_of, lookups
from compare.hunt.locate.syntax import Node

_MARKING = ("add", "insert", "append")


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "if":
        yield from _marking(node)
        yield from _further_conditions(node)
    if node.kind == "function" and node.source.is_python:
        yield from _all_different(node, names)


def _membership(test: Node) -> Iterator[tuple[str, str]]:
    """Each collection that a condition asks about, with the thing that it looks for."""
    return ((collection_of(lookup), thing.text) for lookup, thing in lookups(test))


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
            is_old = is_in(source, thing, collection)
            is_new = f"{thing} not in {collection}" if source.is_python else f"!{is_old}"
            text = f"{conjunct(test.bare)} {word(source, 'and')} {is_new}"
            yield rewrite(0.15 if call.verb == "append" else 0.7, test.bare, text)


def _all_different(function: Node, names: Names) -> Iterator[Edit]:
    """A test of an assignment that lets two variables have one value."""
    body, results = function.child("body"), {it.text for it in function.walk("return")}
    if not (body and "return False" in results and len(results) > 1):
        return
    first = next(it for it in body.children if it.bare.kind != "string")
    guards = (it.children[0] for it in function.source.root.walk("if") if it.within("for"))
    is_a_guard = any(it.verb == function.title for test in guards for it in test.walk("call"))
    for variable in names.visible(first).values():
        if variable.extent is function and "collection" in names.habits(variable):
            name, step = variable.name, "\n" + function.source.indent_of(first.line)
            repeats = guarded(first, f"len(set({name}.values())) < len({name})", "return False")
            filled = f"words = [word for word in {name}.values() if word]{step}"
            filled += guarded(first, "len(set(words)) < len(words)", "return False")
            for naturalness, check in ((1.4, repeats), (1.0, filled)):
                checking = edit(naturalness, [first, function], before(first, check))
                yield checking.scaled(1 if is_a_guard else 0.5).remedy_for("repeated word")
