"""A search that goes on as if it had succeeded, when it has run out of things to try."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import (
    Edit,
    after,
    conjunct,
    edit,
    guarded,
    indent_step,
    put,
    sentence,
    stands_alone,
    word,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import search_loops
from compare.hunt.locate.syntax import Node

_STEP_BACK = re.compile(r"(?:--\s*)?([\w.]+)\s*(--|-=\s*\d|=\s*\1\s*-\s*\d)?")
_FLAG = re.compile(r"return\b.*\b(False|false|None|null)\b")
_NEXT_GUESS = 0.9


def edits(node: Node, names: Names) -> Iterator[Edit]:
    found: list[Edit] = []
    if node.kind == "simple":
        found = [*_backing_out(node), *_heeding_the_result(node, names)]
    elif node in search_loops(node.source) and node.source.is_python:
        found = [*_running_dry(node)]
    return (it.remedy_for("no solution") for it in found)


def ways_to_give_up(node: Node) -> list[tuple[float, str]]:
    """Each with a weight, to stand under an `if` at the node's depth."""
    source, function = node.source, node.within("function")
    if function is None:
        depth = source.indent_of(node.line) + indent_step(source)
        ways = [f'print("No solution")\n{depth}raise SystemExit'] if source.is_python else []
    else:
        returns = [it for it in function.walk("return") if it.within("function") is function]
        ways = [it.text for it in returns if _FLAG.match(it.text) and not any(it.walk("name"))]
        if any(it.children for it in returns) or not source.is_compiled:
            ways += [sentence(source, f"return {word(source, it)}") for it in ("None", "False")]
        else:
            ways.append("return;")
    return [(_NEXT_GUESS**rank, way) for rank, way in enumerate(dict.fromkeys(ways))]


def _backing_out(statement: Node) -> Iterator[Edit]:
    """A loop that steps back from cell to cell must stop before the first."""
    step, source = _STEP_BACK.fullmatch(statement.bare.text), statement.source
    if not (step and "-" in step[0]):
        return
    index = re.escape(step[1])
    loops = [it for it in statement.ancestors() if it.kind in ("while", "for")]
    forward = re.compile(rf"\b{index}\s*(\+\+|\+=|=\s*{index}\s*\+)|\+\+{index}\b")
    loop = next((it for it in loops if forward.search(it.text)), None)
    if loop is None or re.search(rf"\b{index}\s*(<|>=) ?0|\b{index}\s*(==|>) ?-1", loop.text):
        return
    for weight, way in ways_to_give_up(statement):
        stop = guarded(statement, f"{step[1]} < 0", way)
        yield edit(1.3 * weight, [statement, loop], after(statement, stop))
    if test := loop.child("condition"):
        text = f"{conjunct(test.bare)} {word(source, 'and')} {step[1]} >= 0"
        yield edit(1.35, [loop, statement], put(test.bare, text))


def _heeding_the_result(statement: Node, names: Names) -> Iterator[Edit]:
    """The search says whether it has succeeded, and its caller does not listen."""
    action, source = statement.bare, statement.source
    call = action.children[-1] if action.kind == "assignment" else action
    search = names.functions.get(call.verb)
    if search is None or search.holds(statement) or not _FLAG.search(search.text):
        return
    if not any(it.verb == search.title for it in search.walk("call")):
        return
    negation = "not " if source.is_python else "!"
    for weight, way in ways_to_give_up(statement):
        if call is action:
            heeding = guarded(statement, negation + call.text, way)
            yield edit(1.3 * weight, statement, put(statement, heeding))
            continue
        for result in action.children[0].walk("name"):
            is_read = names.mentions[result.text] > 1 and result.text != "_"
            if is_read and action.children[0].kind == "sequence":
                continue
            name = "is_solved" if result.text == "_" else result.text
            stop = after(statement, guarded(statement, negation + name, way))
            yield edit(1.2 * weight, statement, put(result, name), stop)


def _running_dry(loop: Node) -> Iterator[Edit]:
    """What follows the loop takes it that the goal was found."""
    assert loop.parent
    source, following = loop.source, [it for it in loop.parent.children if it.start >= loop.end]
    test = loop.child("condition")
    if not (following and test and stands_alone(loop)) or loop.child("alternative"):
        return
    if test.text == "True" or not any(it.text == "break" for it in loop.walk("jump")):
        return
    for weight, way in ways_to_give_up(loop):
        otherwise = f"else:\n{source.indent_of(loop.line)}{indent_step(source)}{way}"
        yield edit(1.1 * weight, [following[0], loop], after(loop, otherwise))
