"""A search that overlooks its goal: the start is the goal already, or the goal is another."""

import re
from collections.abc import Iterator
from itertools import product

from compare.hunt.locate.edits.change import (
    Edit,
    before,
    edit,
    guarded,
    indent_step,
    put,
    rewrite,
    sentence,
    shifted,
    stands_alone,
    word,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import addition, renamed, search_loops
from compare.hunt.locate.syntax import Node

_GOAL = re.compile(r"goal|target|final|solved|solution|winning|finish|dest|\bend", re.IGNORECASE)
_ARRIVED = re.compile(rf"{_GOAL.pattern}|complete|full|\b(h|heur\w*)\b.*== ?0", re.IGNORECASE)
_PATH = re.compile("path|sol|res|moves|steps|ans|actions", re.IGNORECASE)
_START = re.compile("start|init|root|src|source|begin", re.IGNORECASE)
_PARITY = re.compile("solvable|parity|inversion", re.IGNORECASE)
_MOST_STARTS = 3
_NEXT_GUESS = 0.93


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if late := _late_goal_test(node):
        yield from (it.remedy_for("solved start") for it in _testing_the_start(*late, names))
    if node.kind == "if" and not node.source.is_compiled:
        yield from (it.remedy_for("solved start") for it in _empty_path(node.children[0].bare))
    if _PARITY.search(node.verb) and len(node.arguments) == 1:
        yield from (it.remedy_for("false no", "no solution") for it in _parity(node, names))


def _late_goal_test(node: Node) -> tuple[Node, Node] | None:
    """Where a search begins, with its test for the goal, which may come only after a step."""
    place, parts = node, []
    if node in search_loops(node.source):
        parts = [node, *search_loops(node.source)[node]]
    elif node.kind == "function" and (body := node.child("body")):
        loops = (it for it in body.children if it.kind == "for")
        parts = [it for it in loops if any(call.verb == node.title for call in it.walk("call"))]
        for statement in body.children[::-1] if parts else ():
            if statement.start < parts[0].start and statement.kind == "if":
                break  # Its own first checks stay first.
            place = statement if statement.bare.kind != "string" else place
    ifs = (it for part in parts for it in part.walk("if"))
    test = next((it for it in ifs if _ARRIVED.search(it.children[0].text)), None)
    return (place, test) if test and stands_alone(place) else None


def _testing_the_start(place: Node, test: Node, names: Names) -> Iterator[Edit]:
    """It looks for the goal among the successors alone."""
    source, outside = place.source, names.visible(place)
    earlier = [it for it in (place.parent or place).children if it.end <= place.start]
    seeds = [it for it in earlier if addition(it) or it.bare.operator == "+="]
    goals = [it for it in outside if _GOAL.search(it)]
    goals.sort(key=lambda it: outside[it].extent.kind == "file")
    starts = [it for it in outside if it not in goals and outside[it].extent.holds(place)]
    seeded = {it.text for seed in seeds for it in seed.walk("name") if not it.is_under("member")}
    starts.sort(
        key=lambda it: (
            outside[it].extent.kind == "file",
            not _START.search(it),
            it not in seeded,
            not outside[it].binding.within("parameters"),
        )
    )
    for rank, start in enumerate(starts[:_MOST_STARTS]):
        asked = [it.text for it in test.children[0].walk("name") if it.text in names.visible(test)]
        successor = next((it for it in asked if it not in outside), start)
        conditions = [renamed(test.children[0].bare.text, successor, start)]
        conditions += [f"{start} {word(source, '==')} {goal}" for goal in goals[:1]]
        endings = [renamed(it, successor, start) for it in _ending(test, place)]
        results = ("[]", f"[{start}]", "0", '""') if not source.is_compiled else ("0",)
        if place.within("function"):
            endings += [sentence(source, f"return {it}") for it in results]
        for guess, (ending, condition) in enumerate(product(endings, dict.fromkeys(conditions))):
            early = before(place, guarded(place, condition, ending))
            yield edit(1.2 * _NEXT_GUESS ** (guess + 2 * rank), [test, place, *seeds[:1]], early)


def _ending(test: Node, place: Node) -> Iterator[str]:
    """What it does at the goal, to stand under an `if` before the loop."""
    source, body = test.source, test.child("consequence")
    if body is None or not body.children:
        return
    steps = body.children if body.kind == "block" else [body]
    depth = source.indent_of(place.line)
    inner = depth + indent_step(source)
    leaving = sentence(source, "return") if place.within("function") else "raise SystemExit"
    kept = [it for it in steps if it.kind != "jump"]
    if place.within("function") is not test.within("function"):
        kept = [it for it in kept if it.kind != "return"]
    lines = [shifted(it, it, inner) if stands_alone(it) else it.text for it in kept]
    if not (kept and kept[-1].kind == "return") and "exit" not in "".join(lines):
        lines.append(leaving)
    text = f"\n{inner}".join(lines)
    yield text if source.is_python or len(lines) == 1 else f"{{ {text}\n{depth}}}"


def _empty_path(test: Node) -> Iterator[Edit]:
    """A path of no moves is taken for no path."""
    is_negated = test.operator in ("not", "!")
    path = test.children[0] if is_negated else test
    if path.kind == "name" and _PATH.search(path.text):
        forms = ("is not None", "is None") if test.source.is_python else ("!= null", "== null")
        yield rewrite(1.3, test, f"{path.text} {forms[is_negated]}")


def _parity(call: Node, names: Names) -> Iterator[Edit]:
    """The start's parity must be that of the goal, which need not be even."""
    function, [start] = names.functions.get(call.verb), call.arguments
    if function is None or _GOAL.search(function.text + start.text) or "% 2" not in function.text:
        return
    verdict = [it for it in function.walk("binary") if it.operator == "%"]
    for goal in [it for it in names.visible(call) if _GOAL.search(it)][:2]:
        if f"{call.callee}({goal})" in call.source.root.text:
            return
        is_negated = call.parent is not None and call.parent.operator in ("not", "!")
        whole = call.parent if is_negated and call.parent else call
        sign = word(call.source, "!=" if is_negated else "==")
        yield edit(1.3, [call, *verdict], put(whole, f"{call.text} {sign} {call.callee}({goal})"))
