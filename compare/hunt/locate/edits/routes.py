"""A search that drops the cheaper route to a state, because it has met the state before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from compare.hunt.locate.edits.change import (
    Edit,
    Splice,
    after,
    before,
    edit,
    guarded,
    is_in,
    put,
    removal,
    sentence,
    unwrapping,
)
from compare.hunt.locate.edits.expressions import CONNECTIVES, EQUALITIES, ORDERINGS
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import (
    COST_SO_FAR,
    addition,
    collection_of,
    costs_so_far,
    is_known_at,
    lookups,
    renamed,
    search_loops,
    taken_names,
)
from compare.hunt.locate.syntax import Node

_BY_PRIORITY = re.compile(r"heap|priority|sort|\bmin\(|heur|manhat", re.IGNORECASE)
_WEIGHED = 0.5
"""For a search that does compare the costs of two routes."""
_MOST_GUESSES = 4


@dataclass(frozen=True)
class _Mark:
    """A statement that adds a successor to a collection, and a test that asks that collection."""

    statement: Node
    collection: str
    thing: Node
    test: Node

    @property
    def blamed(self) -> list[Node]:
        return [self.statement, self.test]


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind == "if":
        yield from (it.remedy_for("too long", "false no") for it in _forgetting(node))
    helpers = search_loops(node.source).get(node)
    if helpers is None or not _BY_PRIORITY.search(node.source.root.text):
        return
    for mark in _early_marks(node, helpers):
        share = _WEIGHED if _compares_costs(mark.test.within("for", "function") or node) else 1
        found = [*_closing_later(mark, node), *_unasked(mark), *_if_cheaper(mark, node, names)]
        yield from (it.scaled(share).remedy_for("too long") for it in found)


def _early_marks(loop: Node, helpers: list[Node]) -> Iterator[_Mark]:
    parts = [loop, *helpers]
    tests = [test for part in parts for test in _tests(part)]
    for statement in (it for part in parts for it in part.walk("simple")):
        if (added := addition(statement)) and _is_for_a_successor(statement, loop):
            collection, thing = added
            for test in tests:
                if _asks(test, collection):
                    yield _Mark(statement, collection, thing, test)


def _is_for_a_successor(statement: Node, loop: Node) -> bool:
    """It is in a loop over them, or beside the statement that queues one."""
    if (inner := statement.within("for")) and loop.holds(inner):
        return True
    block = statement.parent
    if block is None or block.parent is loop or not statement.within("if", "for"):
        return False
    beside = (it for it in block.children if it is not statement and it.kind == "simple")
    return any(addition(it) or it.bare.kind == "call" for it in beside)


def _tests(part: Node) -> Iterator[Node]:
    """The parts of each condition, between its `and`s and `or`s."""
    waiting = [it.children[0] for it in part.walk("if", "if_clause")]
    while waiting:
        test = waiting.pop(0)
        if test.bare.operator in CONNECTIVES:
            waiting += test.bare.children
        else:
            yield test


def _asks(test: Node, collection: str) -> bool:
    asked = [collection_of(it) for it, _ in lookups(test)]
    asked += [it.text for call in test.walk("call") if call.verb != "len" for it in call.arguments]
    return any(re.search(rf"(?<![\w.]){re.escape(collection)}(?![\w[])", it) for it in asked)


def _compares_costs(scope: Node) -> bool:
    compared = (it for it in scope.walk("binary") if it.operator in ORDERINGS)
    named = (it.text for test in compared for it in test.walk("name", "member name"))
    return any(COST_SO_FAR.search(it) or it == "f" for it in named)


def _closing_later(mark: _Mark, loop: Node) -> Iterator[Edit]:
    """A* must close a state when it is taken from the queue, not when it is put there."""
    statement, thing, source, body = mark.statement, mark.thing, loop.source, loop.child("body")
    is_queue = re.search(rf"{re.escape(mark.collection)}(\.(pop|poll|get\(\))|\[0])", loop.text)
    is_table = statement.bare.operator == "=" and any(statement.bare.children[-1].walk("name"))
    if is_queue or is_table or not (body and body.kind == "block" and body.holds(statement)):
        return
    holder = statement.within("for") or statement
    marking = holder if holder.children[-1].children == [statement] else statement
    unmarking = removal(marking)
    closed = (addition(it) for it in body.children if it is not statement)
    if any(it and it[0] == mark.collection for it in closed):  # It is marked at both times.
        yield edit(1.5, mark.blamed, unmarking)
        return
    asking = mark.test if loop.holds(mark.test) else statement
    expansion = next(it for it in body.children if it.holds(statement) or it.holds(asking))
    successors = [it.text for it in thing.walk("name") if it.role not in ("function", "name")]
    heading = expansion.text.partition("\n")[0]
    taken = sorted(taken_names(loop), key=lambda it: not re.search(rf"\b{it}\b", heading))
    for name in taken[:3] if successors and expansion is not marking else ():
        current = renamed(thing.text, successors[-1], name)
        closing = source.between(statement.start, thing.start) + current
        closing += source.between(thing.end, statement.end)
        skip = guarded(
            expansion, is_in(source, current, mark.collection), sentence(source, "continue")
        )
        both = before(expansion, f"{skip}\n{source.indent_of(expansion.line)}{closing}")
        yield edit(1.4, mark.blamed, unmarking, both, *_emptying(mark.collection, loop))
        yield edit(1.25, mark.blamed, unmarking, before(expansion, closing))


def _emptying(collection: str, loop: Node) -> Iterator[Splice]:
    """So that the start is not taken to have been seen."""
    for statement in (loop.parent or loop).children:
        if statement.end > loop.start:
            break
        if (added := addition(statement)) and added[0] == collection:
            yield removal(statement)
        for made in statement.walk("assignment", "declarator"):
            value = made.children[-1]
            if made.children[0].text != collection or loop.source.is_compiled:
                continue
            if value.kind == "sequence" and value.text.startswith("["):
                yield put(value, "[]")
            elif value.type != "dictionary" and value.kind != "object":
                yield put(value, "set()" if loop.source.is_python else "new Set()")


def _unasked(mark: _Mark) -> Iterator[Edit]:
    """A state may stand in the queue twice: the cheaper comes out first."""
    test, holder, blamed = mark.test, mark.test.parent, mark.blamed[::-1]
    while holder and holder.kind == "brackets":
        test, holder = holder, holder.parent
    assert holder
    for joined in (it for it in test.walk("binary") if it.operator == "+"):
        rest = [it for it in joined.children if mark.collection not in it.text]
        yield from (edit(1.2, blamed, put(joined, it.text)) for it in rest)
    if holder.operator in CONNECTIVES:
        [other] = (it for it in holder.children if it is not test)
        yield edit(1.2, blamed, put(holder, other.text))
    elif holder.type == "if_statement" and holder.role != "alternative":
        branches = (it for it in holder.children[1:] if it.holds(mark.statement))
        branch = next(branches, None)
        if branch and branch.kind == "else_clause":
            branch = branch.children[0]
        if splice := unwrapping(holder, branch) if branch else removal(holder):
            yield edit(1.1, blamed, splice)


def _if_cheaper(mark: _Mark, loop: Node, names: Names) -> Iterator[Edit]:
    """Note what each state has cost, and let it through again for less."""
    test, statement = mark.test.bare, mark.statement
    if not (loop.source.is_python and test.operator in ("in", "not in")):
        return
    made = (it for it in loop.source.root.walk("assignment") if it.start < loop.start)
    making = [it.statement for it in made if it.children[0].text == mark.collection]
    if not making or collection_of(test).removesuffix(".keys()") != mark.collection:
        return
    table = "self.cheapest" if mark.collection.startswith("self.") else "cheapest"
    keyed = "str({})" if statement.bare.verb == "append" else "{}"
    asked, noted = keyed.format(test.children[0].text), keyed.format(mark.thing.text)
    owners = [it.text for it in mark.thing.walk("name") if it.is_under("member")]
    scope = loop if loop.holds(test) else test.within("function") or loop
    costs = [
        it
        for it in costs_so_far(scope, owners + taken_names(loop), names)
        if is_known_at(it, test, names) and is_known_at(it, statement, names)
    ]
    for rank, cost in enumerate(costs[:_MOST_GUESSES]):
        text = f"{test.text} and {cost} >= {table}.get({asked}, 0)"
        if test.operator == "not in":
            text = f"{test.text} or {cost} < {table}.get({asked}, 0)"
        yield edit(
            1.15 - rank / 50,
            mark.blamed,
            after(making[-1], f"{table} = {{}}"),
            put(test, f"({text})" if test.is_under("binary", "unary") else text),
            after(statement, f"{table}[{noted}] = {cost}"),
        )


def _forgetting(node: Node) -> Iterator[Edit]:
    """A search to a limited depth may leave out only the states of the path that it is on."""
    function, body, source = node.within("function"), node.child("consequence"), node.source
    if not (function and body and source.is_python and node.within("for")):
        return
    limits = (it for it in function.walk("binary") if it.operator in (*ORDERINGS, *EQUALITIES))
    is_limited = any(re.search("depth|limit|bound", it.text, re.IGNORECASE) for it in limits)
    if not (is_limited and any(it.verb == function.title for it in body.walk("call"))):
        return
    for lookup, thing in lookups(node.children[0]):
        seen = collection_of(lookup)
        calls = {it.verb: it for it in function.walk("call") if it.receiver == seen}
        if "add" in calls and not calls.keys() & {"remove", "discard"}:
            undo = after(body.children[-1], f"{seen}.discard({thing.text})")
            yield edit(1.3, [calls["add"], node], undo)
