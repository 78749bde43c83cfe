"""Slips of a whole line: it is spare, missing, in the wrong place, or at the wrong depth."""

from collections.abc import Iterator
from typing import NamedTuple

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    after,
    before,
    edit,
    guarded,
    put,
    removal,
    rewrite,
    sentence,
    shifted,
    stands_alone,
    unwrapping,
    word,
)
from compare.hunt.locate.edits.expressions import EQUALITIES
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_PLAIN = ("simple", "return", "jump")
_COMPOUND = ("if", "for", "while")
_FURTHEST = 6
"""Places that a statement is moved by."""


class Gap(NamedTuple):
    """A place where a statement could stand."""

    neighbour: Node
    is_after: bool

    @property
    def offset(self) -> int:
        return self.neighbour.end if self.is_after else self.neighbour.start

    def filled(self, text: str) -> Splice:
        return (after if self.is_after else before)(self.neighbour, text)


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "if":
        yield from _branches(node)
    if node.kind == "function":
        yield from _missing_results(node)
    if not node.is_statement or not node.within("function", "for", "while", "if"):
        return
    if (
        node.kind in (*_PLAIN, "if")
        and node.bare.kind != "string"
        and not node.child("alternative")
    ):
        yield edit(0.35 if node.kind != "if" else 0.25, node, removal(node))
    if node.kind in (*_PLAIN, *_COMPOUND) and node.is_under("block") and stands_alone(node):
        yield from _moves(node, names)
        yield from _runs(node, names)
    if node.kind == "pass_statement" and not node.within("except_clause"):
        yield from _placeholders(node, names)
    if node.kind in ("return", "jump"):
        yield from _jumps(node)
    if node.kind == "return" and node.children:
        yield from _results(node, node.children[0], names)
    if node.kind == "simple" and node.within("function"):
        yield from _ignored_results(node, names)
    if node.kind in (*_COMPOUND, "simple"):
        yield from _missing_jumps(node)


def gaps(block: Node) -> Iterator[Gap]:
    """In the order of the text, and none after a jump."""
    for statement in block.children:
        is_free = stands_alone(statement) and statement.kind != "case_clause"
        if is_free and statement is block.children[0]:
            yield Gap(statement, False)
        for inner in statement.walk("block") if statement.kind != "function" else ():
            if inner.within("block") is block:
                yield from gaps(inner)
        if is_free and statement.kind not in ("return", "jump"):
            yield Gap(statement, True)


def _body(node: Node) -> Node:
    """The outermost block that holds it within its function."""
    function = node.within("function")
    blocks = [
        it for it in node.ancestors() if it.kind == "block" and it.within("function") is function
    ]
    return blocks[-1]


def _moves(statement: Node, names: Names) -> Iterator[Edit]:
    """A move that passes no other statement changes only its depth."""
    block, source = statement.parent, statement.source
    if block is None or (source.is_python and len(block.children) == 1):
        return
    places = [it for it in gaps(_body(statement)) if not statement.holds(it.neighbour)]
    earlier = [it for it in reversed(places) if it.offset <= statement.start]
    later = [it for it in places if it.offset >= statement.end]
    if earlier and earlier[0].neighbour.parent is block and statement is not block.children[0]:
        earlier.pop(0)  # It is there already.
    for side in (earlier, later):
        for distance, gap in enumerate(side[:_FURTHEST]):
            low, high = sorted((gap.offset, statement.start if side is earlier else statement.end))
            passed = source.between(low, high).split("\n")
            is_depth = not any(line.strip(" \t{}")[:1] not in ("", "#", "/") for line in passed)
            naturalness = 0.8 if is_depth else 0.35 if statement.kind == "simple" else 0.2
            if statement.kind in ("return", "jump") and not _ends_a_block(gap):
                continue
            if not _can_stand_in(statement, gap, names):
                continue
            text = shifted(statement, statement, source.indent_of(gap.neighbour.line))
            blamed = [statement] if is_depth else [statement, gap.neighbour]
            yield edit(
                naturalness / (1 + distance / 2), blamed, removal(statement), gap.filled(text)
            )


def _can_stand_in(statement: Node, gap: Gap, names: Names) -> bool:
    """Its `break` still has a loop, and its variables are in sight."""
    loops = (it.within("for", "while") for it in statement.walk("jump"))
    needs_a_loop = any(it and not statement.holds(it) for it in loops)
    if needs_a_loop and not gap.neighbour.within("for", "while"):
        return False
    here = names.visible(statement)
    used = (here[it.text] for it in statement.walk("name") if it.text in here)
    is_declared = not statement.source.is_python
    return all(
        it.extent.holds(gap.neighbour) and it.binding.start < gap.offset
        for it in used
        if it.binding.within("function") and (is_declared or not statement.holds(it.binding))
    )


def _ends_a_block(gap: Gap) -> bool:
    block = gap.neighbour.parent
    return gap.is_after and block is not None and block.children[-1] is gap.neighbour


def _runs(first: Node, names: Names) -> Iterator[Edit]:
    """This statement and all after it in its block, one step out or one step in."""
    block, source = first.parent, first.source
    assert block
    at, last = block.children.index(first), block.children[-1]
    if not at or first is last or not stands_alone(last):
        return
    cut = Splice(source.span_of(first.line)[0] - 1, source.span_of(last.last_line)[1], "")
    inner = [it for it in block.children[at - 1].walk("block") if it.within("block") is block]
    anchors = [it.children[-1] for it in inner[-1:] if it.children]
    if (outer := block.parent) and outer.kind in _COMPOUND:
        anchors.append(outer.statement)
    for anchor in anchors:
        is_fit = all(_can_stand_in(it, Gap(anchor, True), names) for it in block.children[at:])
        if is_fit and stands_alone(anchor) and anchor.kind not in ("return", "jump"):
            text = shifted(first, last, source.indent_of(anchor.line))
            yield edit(0.45, first, cut, after(anchor, text))


def _branches(node: Node) -> Iterator[Edit]:
    source, keyword = node.source, node.tokens[0]
    body = node.child("consequence")
    if node.type == "elif_clause":
        yield rewrite(0.5, keyword, "if")
    elif node.role == "alternative" or node.is_under("else_clause"):
        assert node.parent
        otherwise = next(it for it in node.parent.tokens if it.text == "else")
        yield edit(0.5, node, Splice(otherwise.start, node.start, ""))
    elif node.parent and (at := node.parent.children.index(node)):
        earlier = node.parent.children[at - 1]
        if earlier.kind == "if" and not any(it.text == "else" for it in earlier.tokens):
            joined = "elif" if source.is_python else "else if"
            between = source.between(earlier.end - 1, node.start)
            yield edit(0.25, node, Splice(earlier.end - 1, keyword.end, between + joined))
    if body is None or node.child("alternative") or not node.is_statement:
        return
    yield rewrite(0.1, keyword, "while")
    if unconditional := unwrapping(node, body):
        yield edit(0.2, node, unconditional)


def _verdicts(node: Node) -> list[str]:
    """The statements with which its function gives an answer that needs no variable."""
    function = node.within("function")
    returns = function.walk("return") if function else ()
    plain = (it for it in returns if not any(it.walk("name", "member name")))
    return list(dict.fromkeys(it.text for it in plain if it.within("function") is function))


def ways_out(node: Node) -> list[str]:
    source, loop = node.source, node.within("for", "while", "function")
    ways = ["break", "continue"] if loop and loop.kind != "function" else []
    jumps = [sentence(source, it) for it in ways] + _verdicts(node)
    function = node.within("function")
    if function and _verdicts(node) and not source.is_compiled:
        jumps += [sentence(source, f"return {word(source, it)}") for it in ("False", "True")]
    elif function and not any(it.children for it in function.walk("return")):
        jumps.append(sentence(source, "return"))
    return list(dict.fromkeys(jumps))


def _jumps(node: Node) -> Iterator[Edit]:
    for other in ways_out(node):
        is_like = other.startswith("return") == (node.kind == "return")
        yield rewrite(0.7 if is_like and node.kind == "jump" else 0.35, node, other)


def _placeholders(node: Node, names: Names) -> Iterator[Edit]:
    """A `pass` often stands where something is still to be written."""
    function = node.within("function")
    own = (it for it in names.visible(node).values() if it.extent is function)
    yield from (rewrite(1.05, node, jump) for jump in ways_out(node) or ["return"] * bool(function))
    yield from (rewrite(0.5, node, f"return {it.name}") for it in own)


def _results(node: Node, value: Node, names: Names) -> Iterator[Edit]:
    source = node.source
    if value.kind == "call" and node.within("for", "while") and value.verb in names.functions:
        yield from _if_it_succeeds(node, value, 0.8)  # It gives up after the first choice.
    if value.operator in EQUALITIES and node.within("for", "while"):  # Only the first is checked.
        sign = "!" if value.operator[0] == "=" else "="
        negated = value.text.replace(value.operator, sign + value.operator[1:], 1)
        for test, verdict in ((negated, "False"), (value.text, "True")):
            result = sentence(source, f"return {word(source, verdict)}")
            yield rewrite(0.9, node, guarded(node, test, result))
    if source.is_python and value.kind in ("name", "call") and value.verb != "len":
        yield rewrite(0.3, value, f"{value.text}[::-1]")
        yield rewrite(0.12, value, f"{value.text}[1:]")
        yield rewrite(0.12, value, f"{value.text}[:-1]")
    if source.language == "javascript" and value.kind == "name":
        yield rewrite(0.3, value, f"{value.text}.reverse()")
    if value.kind == "constant" and not source.is_compiled:
        for variable in names.visible(node).values():
            if variable.extent.kind != "file" and "number" not in names.habits(variable):
                yield rewrite(0.08, value, variable.name)


def _ignored_results(node: Node, names: Names) -> Iterator[Edit]:
    call = node.bare
    function = names.functions.get(call.verb)
    if function and any(it.children for it in function.walk("return")):
        yield edit(0.85, node, put(call, f"return {call.text}"))
        yield from _if_it_succeeds(node, call, 0.85)
    is_idle = call.kind in ("name", "member", "binary", "index", "constant")
    if is_idle and call.operator not in ("<<", ">>", "&&", "and"):
        yield edit(1.2, node, put(call, f"return {call.text}"))
    if call.kind == "call" and not node.source.is_compiled:
        target = call.receiver or (call.arguments[0].text if call.arguments else "")
        is_pure = call.verb in ("sorted", "replace", "union", "concat", "filter", "difference")
        if target.isidentifier() and (is_pure or (function and not call.receiver)):
            yield rewrite(0.9 if is_pure else 0.15, call, f"{target} = {call.text}")


def _if_it_succeeds(node: Node, call: Node, naturalness: float) -> Iterator[Edit]:
    source = node.source
    success = sentence(source, f"return {word(source, 'True')}")
    yield rewrite(naturalness, node, guarded(node, call.text, success))
    if not source.is_compiled:
        keep = f"result = {call.text}" if source.is_python else f"const result = {call.text};"
        test = "result is not None" if source.is_python else "result"
        passing_on = guarded(node, test, sentence(source, "return result"))
        yield rewrite(0.8 * naturalness, node, f"{keep}\n{source.indent_of(node.line)}{passing_on}")


def _missing_jumps(node: Node) -> Iterator[Edit]:
    block = node.parent
    if block is None or block.kind != "block" or block.children[-1] is not node:
        return
    if not block.is_under("if", "else_clause"):
        return
    for jump in ways_out(node):
        is_dead_end = node.kind == "for" and jump.startswith("return")
        yield edit(0.7 if is_dead_end else 0.2, _around(node), after(node, jump))


def _missing_results(function: Node) -> Iterator[Edit]:
    body, source = function.child("body"), function.source
    if body is None or body.kind != "block" or not body.children or source.language == "java":
        return
    last = body.children[-1]
    if last.kind == "return":
        return
    results = [it.text for it in function.walk("return") if it.children]
    if results:
        results += [sentence(source, f"return {word(source, it)}") for it in ("True", "False")]
    elif source.is_python:
        assigned = [it.children[0] for it in function.walk("assignment")]
        changed = [it.receiver for it in function.walk("call") if it.receiver.isidentifier()]
        named = [it.text for it in assigned if it.kind == "name"] + changed
        results = [f"return {name}" for name in reversed(named)]
    for result in list(dict.fromkeys(results))[:5]:
        yield edit(0.6, _around(last), after(last, result))


def _around(statement: Node) -> list[Node]:
    """What to blame for a line that is missing after a statement: the line before the gap."""
    *_, last = (it for it in statement.walk() if it.is_statement)
    return [last, statement]
