"""A choice that is not taken back, or not checked once it is made."""

import re
from collections.abc import Iterator

from compare.hunt.locate.clues import Clue
from compare.hunt.locate.edits.blanks import blanks_near
from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    after,
    before,
    edit,
    removal,
    rewrite,
    sentence,
    stands_alone,
    word,
)
from compare.hunt.locate.edits.names import Names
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
_UNCHECKED: tuple[Clue, ...] = ("bad answer", "repeated word", "no solution")
_SAVING = {
    "python": ("saved = [line[:] for line in {0}]", "{0}[:] = saved"),
    "cpp": ("auto saved = {0};", "{0} = saved;"),
    "javascript": ("var saved = structuredClone({0});", "Object.assign({0}, saved);"),
}
"""How a grid is copied, and put back."""


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "simple":
        yield from _undoing(node, names)
        yield from _clearing(node)
    if node.kind == "if":
        yield from (it.remedy_for(*_UNCHECKED) for it in _choosing_first(node, names))
    if node.kind == "function" and node.source.language in _SAVING:
        yield from _keeping_crossings(node, names)
    if node.kind == "call" and node.source.is_python:
        yield from (it.remedy_for(*_UNCHECKED) for it in _checking_at_all(node, names))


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


def _keeping_crossings(search: Node, names: Names) -> Iterator[Edit]:
    """To take a word out by blanking its cells also erases letters of the words that cross it."""
    saving, restoring = _SAVING[search.source.language]
    blamed: list[Node] = []
    splices: list[Splice] = []
    for deeper in (it for it in search.walk("call") if it.verb == search.title):
        block = deeper.statement.parent
        steps = [it for it in block.children if it.kind == "simple"] if block else []
        placing = [it for it in steps if it.end <= deeper.start and _writes(it, names)]
        for undo in (it for it in steps if it.start >= deeper.end and placing):
            writes = _writes(undo, names)
            if writes and all(_is_blanking(it) for it in writes):
                grid = re.split(r"\[", writes[0].text)[0]
                if grid.isidentifier() and grid not in names.visible(undo) and undo.bare.arguments:
                    grid = undo.bare.arguments[0].text
                blamed += [*writes, undo]
                splices += (
                    before(placing[0], saving.format(grid)),
                    after(undo, restoring.format(grid)),
                )
    if splices:
        yield edit(1.2, blamed, *dict.fromkeys(splices)).remedy_for("bad answer", "false no")


def _writes(statement: Node, names: Names) -> list[Node]:
    """Where the function that it calls writes to a run of cells."""
    function = names.functions.get(statement.bare.verb)
    written = function.walk("assignment") if function else ()
    return [it for it in written if it.children[0].kind == "index" and it.within("for", "while")]


def _is_blanking(write: Node) -> bool:
    guard = write.within("if", "for", "while")
    is_chosen = guard is not None and guard.kind == "if" and "[" in guard.children[0].text
    return write.children[-1].kind == "string" and not is_chosen


def _choosing_first(node: Node, names: Names) -> Iterator[Edit]:
    """The test is asked about the state, but knows nothing of the choice that follows it."""
    test, body, source = node.child("condition"), node.child("consequence"), node.source
    if not (test and body and body.kind == "block" and body.children[1:] and node.within("for")):
        return
    choice, *_ = body.children
    action, asked = choice.bare, {it.text for it in test.walk("name")}
    if not (action.kind == "assignment" and action.children[0].kind == "index"):
        return
    owner = re.split(r"\W", action.text)[0]
    chosen = {it.text for it in action.children[-1].walk("name")}
    if owner not in asked or not chosen or chosen & asked:
        return
    is_own_test = any(it.verb in names.functions for it in test.walk("call"))
    if not (is_own_test and node.is_statement and stands_alone(node)):
        return
    blamed, splices = [node, choice], (before(node, choice.text), removal(choice))
    yield edit(0.6, blamed, *splices)
    for undo in () if node.child("alternative") else _inverses(action, names):
        depth = source.indent_of(choice.line)
        otherwise = f"else:\n{depth}{undo}" if source.is_python else f"else {undo};"
        yield edit(1.1, blamed, *splices, after(node, otherwise))


def _checking_at_all(call: Node, names: Names) -> Iterator[Edit]:
    """A test that nothing calls was very likely written to stand before the next step."""
    function = call.within("function")
    if not (function and call.verb == function.title and call.within("for")):
        return
    for name, asking in _idle_calls(call, names):
        results = {it.text for it in names.functions[name].walk("return")}
        if {"return True", "return False"} <= results:
            text = f"{call.text} if {asking} else None"
            is_alone = call.is_under("assignment", "return")
            yield rewrite(1.1, call, text if is_alone else f"{asking} and {call.text}")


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
        owner, *_, key = action.children[0].children
        yield rewrite(1.05, action, f"del {action.children[0].text}")
        yield rewrite(1.0, action, f"{owner.text}.pop({key.text}, None)")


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
            yield from (f"{target.text} = {blank}" for blank in blanks_near(target))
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
            yield from (text for _, text in _idle_calls(action, names))


def _idle_calls(call: Node, names: Names) -> Iterator[tuple[str, str]]:
    """Each function that nothing calls, with a call of it that is modelled on this one."""
    scope = names.visible(call)
    for name, function in names.functions.items():
        if names.mentions[name] > 1 or name.startswith("__"):
            continue
        declared = next(function.walk("parameters"), function).children
        wanted = [it.text for part in declared for it in list(part.walk("name"))[:1]]
        wanted = [it for it in wanted if it != "self"]
        given = [it.text for it in call.arguments][: len(wanted)]
        for arguments in (wanted if scope.keys() >= set(wanted) else given, given):
            yield name, f"{call.callee.removesuffix(call.verb)}{name}({', '.join(arguments)})"
