"""Slips within a line: a bound, a comparison, a sign, an order, a missing `not`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from compare.hunt.locate.edits.change import (
    Edit,
    as_operand,
    atom,
    edit,
    exchange,
    put,
    rewrite,
    word,
)
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.edits.searches import COST_SO_FAR
from compare.hunt.locate.syntax import Node, Source

_OPERATORS = {
    "<": {"<=": 0.95, ">": 0.5, ">=": 0.3, "!=": 0.15, "==": 0.15},
    "<=": {"<": 1.0, ">=": 0.45, ">": 0.3, "==": 0.2},
    ">": {">=": 0.95, "<": 0.5, "<=": 0.3, "!=": 0.15, "==": 0.15},
    ">=": {">": 1.0, "<=": 0.45, "<": 0.3, "==": 0.2},
    "==": {"!=": 0.6, "<=": 0.25, ">=": 0.25, "<": 0.15, ">": 0.15},
    "!=": {"==": 0.6, "<": 0.2, ">": 0.2, ">=": 0.1, "<=": 0.1},
    "===": {"!==": 0.6, "==": 0.3, "<=": 0.25, ">=": 0.25, "<": 0.15, ">": 0.15},
    "!==": {"===": 0.6, "!=": 0.3, "<": 0.2, ">": 0.2},
    "in": {"not in": 0.6},
    "not in": {"in": 0.6},
    "is": {"is not": 0.5, "==": 0.5},
    "is not": {"is": 0.5, "!=": 0.5},
    "and": {"or": 0.8},
    "or": {"and": 0.8},
    "&&": {"||": 0.8},
    "||": {"&&": 0.8},
    "+": {"-": 0.65, "*": 0.25},
    "-": {"+": 0.65},
    "*": {"+": 0.35, "/": 0.15},
    "/": {"%": 0.6, "*": 0.2},
    "//": {"%": 0.6, "*": 0.2},
    "%": {"/": 0.6},
    "**": {"*": 0.4},
    "|": {"&": 0.6, "^": 0.3},
    "&": {"|": 0.6},
    "^": {"|": 0.4, "&": 0.3},
    "<<": {">>": 0.5},
    ">>": {"<<": 0.5},
    "=": {"+=": 0.15},
    "+=": {"-=": 0.5, "=": 0.5},
    "-=": {"+=": 0.5, "=": 0.2},
    "|=": {"^=": 0.5, "&=": 0.4, "=": 0.4},
    "&=": {"|=": 0.5, "^=": 0.3, "=": 0.3},
    "^=": {"|=": 0.4},
    "++": {"--": 0.4},
    "--": {"++": 0.4},
}
ORDERINGS = ("<", "<=", ">", ">=")
EQUALITIES = ("==", "!=", "===", "!==")
CONNECTIVES = ("and", "or", "&&", "||")
_ARITHMETIC = ("+", "-", "*", "/", "//", "%")
_OPPOSITES = {"True": ["False"], "False": ["True", "None"], "None": ["False", "True"]}
_LONGEST_MARK = 9
"""With its quotes. A longer string is a message, and not a move or a cell's mark."""
_LONGEST_ROW = 4
"""A longer sequence is data, such as an example board, and its order is no slip."""


def edits(node: Node, names: Names) -> Iterator[Edit]:
    if node.kind in ("binary", "assignment", "update"):
        yield from _operators(node)
    if node.kind == "binary" and len(node.children) > 1:
        yield from _operands(node)
        yield from _grouping(node)
    if node.kind == "number" or (node.type == "preproc_arg" and node.text.strip().isdigit()):
        yield from _numbers(node)
    if node.kind == "string":
        yield from _strings(node)
    if node.kind == "constant":
        yield from _constants(node)
    if node.kind == "unary" and node.children:
        yield rewrite(0.6, node, node.children[0].text)
    if node.kind == "call":
        yield from _calls(node)
    yield from _orders(node)
    if node.is_target:
        return
    yield from _bounds(node, names)
    yield from _conditions(node)
    yield from _other_axis(node, names)
    yield from _terms(node, names)


def _operators(node: Node) -> Iterator[Edit]:
    is_python = node.source.is_python
    for token in node.tokens:
        old = " ".join(token.text.split())
        is_stream = old in ("<<", ">>") and node.statement.bare.operator == old
        is_lookup = old in EQUALITIES and node.children[-1].verb == "end"
        if is_lookup:  # Iterators have no order.
            yield rewrite(0.6, token, "!=" if old == "==" else "==")
        if is_stream or is_lookup or (old == "=" and not _can_accumulate(node)):
            continue
        for new, naturalness in _OPERATORS.get(old, {}).items():
            yield rewrite(naturalness, token, "//" if is_python and new == "/" else new)
        if old == "/" and is_python:
            yield rewrite(1.0, token, "//")
        if (
            old == "/"
            and node.source.language == "javascript"
            and "floor" not in node.statement.text
        ):
            yield rewrite(1.0, node, f"Math.floor({node.text})")
        if old in ("&", "|") and node.is_under("binary") and (whole := _bitwise_tests(node)):
            yield whole
        if old == "==" and node.is_under("simple"):
            yield rewrite(1.5, token, "=")
        if old == "=" and node.is_under("brackets", "binary"):
            yield rewrite(1.5, token, word(node.source, "=="))


def _bitwise_tests(node: Node) -> Edit | None:
    """In Python, `a == b & c == d` compares with `b & c`."""
    test = node.parent
    if not (test and test.type == "comparison_operator" and len(test.children) > 2):
        return None
    joints = [it.tokens[0] for it in test.children if it.operator in ("&", "|")]
    return edit(1.5, joints, *(put(it, "and" if it.text == "&" else "or") for it in joints))


def _can_accumulate(assignment: Node) -> bool:
    value = assignment.children[-1]
    is_sum = (
        value.kind in ("binary", "call", "number") and assignment.children[0].kind != "sequence"
    )
    return is_sum and assignment.within("for", "while") is not None


def _operands(node: Node) -> Iterator[Edit]:
    left, right, operator = node.children[0], node.children[-1], node.operator
    if operator in CONNECTIVES:
        for idle, other in ((left, right), (right, left)):
            if idle.kind == "constant" and idle.text.title() in ("True", "False"):
                yield rewrite(1.05, node, other.text)  # Left over from debugging.
        yield rewrite(0.35, node, left.text)
        yield rewrite(0.35, node, right.text)
    elif operator in _ARITHMETIC:
        is_spare = right.kind == "number" and (right.text == "1" or operator == "*")
        yield rewrite(0.9 if is_spare else 0.25, node, left.text)
        yield rewrite(0.9 if left.kind == "number" else 0.2, node, right.text)
    if operator in ("-", "/", "//", "%"):
        yield exchange(0.3, left, right)
    if operator == "-" and not any(it.verb == "abs" for it in node.ancestors()):
        absolute = "Math.abs" if node.source.language in ("java", "javascript") else "abs"
        whole = node.parent if node.parent and node.parent.kind == "brackets" else node
        is_term = whole.is_under("binary", "assignment") and right.kind != "number"
        yield rewrite(0.5 if is_term else 0.05, whole, f"{absolute}({node.text})")
    if operator in ("/", "//") and right.kind in ("number", "name"):
        is_scaled = node.statement.text.count("*") > 0 or node.is_under("index")
        yield rewrite(
            0.1 if is_scaled else 0.6, node, f"{node.text} * {right.text}"
        )  # A box's number, for its corner.
    if operator == "%" and left.kind == "name":
        yield rewrite(0.3, node, as_operand(node, f"{left.text} - {node.text}"))
    if operator in ORDERINGS[:2] and len(node.children) == 2 and left.kind != "number":
        both = f"0 <= {node.text}"
        if not node.source.is_python:
            both = f"{left.text} >= 0 && {node.text}"
        yield rewrite(0.05 if node.is_under("for") else 0.35, node, both)
    if operator in EQUALITIES and node.source.language == "java" and _may_be_objects(left, right):
        negation = "!" if operator == "!=" else ""
        yield rewrite(0.6, node, f"{negation}{atom(left)}.equals({right.text})")
        yield rewrite(
            0.4, node, f"{negation}java.util.Objects.deepEquals({left.text}, {right.text})"
        )


def _may_be_objects(*sides: Node) -> bool:
    return all(it.kind in ("name", "member", "call") or it.text[0] == '"' for it in sides)


def _grouping(node: Node) -> Iterator[Edit]:
    """Brackets that were forgotten."""
    left, right, source = node.children[0], node.children[-1], node.source
    family = CONNECTIVES if node.operator in CONNECTIVES else _ARITHMETIC
    if node.operator not in family:
        return
    if right.kind == "binary" and right.operator in family and right.operator != node.operator:
        cut = right.children[0].end
        head, tail = source.between(node.start, cut), source.between(cut, node.end)
        yield rewrite(0.4, node, f"({head}){tail}")
    if left.kind == "binary" and left.operator in family and left.operator != node.operator:
        cut = left.children[-1].start
        head, tail = source.between(node.start, cut), source.between(cut, node.end)
        yield rewrite(0.3, node, f"{head}({tail})")


@lru_cache(maxsize=8)
def _literals(source: Source, kind: str) -> Counter[str]:
    return Counter(it.text for it in source.root.walk(kind) if not _is_data(it))


def _is_data(node: Node) -> bool:
    return node.parent is not None and node.is_under("sequence") and len(node.parent.children) > 8


def _numbers(node: Node) -> Iterator[Edit]:
    text = node.text.strip()
    if not re.fullmatch(r"-?\d+", text):
        yield rewrite(0.6, node, "1")
        return
    value, known = int(text), _literals(node.source, "number")
    is_divisor = node.role == "right" and node.parent and node.parent.operator == "%"
    least = 2 if is_divisor else 0 if node.is_under("unary") else value - 1
    scale = 0.1 if _is_data(node) else 1.0
    for other in (value + 1, value - 1):
        if other >= least:
            # A number that the author uses elsewhere is likelier to be the one that was meant.
            naturalness = 0.3 if other < 0 else 1.0 if known[str(other)] else 0.85
            sign = node.parent if node.parent and node.parent.text == "-1" and not other else None
            yield rewrite(scale * naturalness, sign or node, str(other))
    if _is_data(node):
        return
    if value and not node.is_under("unary"):
        yield rewrite(0.6 if node.is_under("sequence") else 0.1, node, str(-value))
    for common in dict.fromkeys(["0", *(it for it, _ in known.most_common(5))]):
        if not (is_divisor and common in ("0", "1")):
            yield rewrite(0.2, node, common)
    if value > 9:  # A cap on depth or steps that is too low.
        yield rewrite(0.7, node, str(value * 1000 if value >= 100 else value * 2))
        yield rewrite(0.4, node, str(value * 10))
    if node.is_under("binary") and node.parent and node.parent.operator in EQUALITIES:
        yield rewrite(0.2, node, f"'{value}'")


def _strings(node: Node) -> Iterator[Edit]:
    if len(node.text) > _LONGEST_MARK or _is_data(node):
        return
    if node.text[1:-1].isdigit():
        yield rewrite(0.3, node, node.text[1:-1])
    around = node.within("function", "file")
    assert around
    others = [it for it in around.walk("string") if it.text != node.text and not _is_data(it)]
    others = [it for it in others if len(it.text) <= _LONGEST_MARK]
    others = [it for it in others if it.type == node.type]
    others.sort(key=lambda it: abs(it.start - node.start))
    for other in others[:4]:
        yield rewrite(0.3, node, other.text)
        if other.start > node.start:
            yield exchange(0.55, node, other)
    for text, _ in _literals(node.source, "string").most_common(6):
        if len(text) <= _LONGEST_MARK and text[0] == node.text[0]:
            yield rewrite(0.2, node, text)
    for pair in (("U", "D"), ("L", "R"), ("up", "down"), ("left", "right")):
        for old, new in (pair, pair[::-1]):
            if (inner := node.text[1:-1]).lower() == old.lower():
                cased = new.upper() if inner.isupper() else new.lower()
                yield rewrite(
                    0.5, node, node.text.replace(inner, cased.title() if inner.istitle() else cased)
                )


def _constants(node: Node) -> Iterator[Edit]:
    source = node.source
    for rank, other in enumerate(_OPPOSITES.get(node.text.title(), [])):
        if source.is_python or other != "None":
            is_flip = rank == 0 and node.text != "None"
            yield rewrite(0.75 if is_flip else 0.25, node, word(source, other))


def _calls(node: Node) -> Iterator[Edit]:
    arguments, source = node.arguments, node.source
    if len(arguments) == 1 and not node.is_under("simple"):
        yield rewrite(0.3 if node.verb in ("set", "abs") else 0.12, node, atom(arguments[0]))
    if source.is_python and node.verb == "pop" and node.receiver:
        yield rewrite(0.7, node, f"{node.callee}({'' if arguments else 0})")
        if "heappush" in source.root.text:
            module = "heapq." * ("heapq.heappush" in source.root.text)
            yield rewrite(0.7, node, f"{module}heappop({node.receiver})")
    if node.verb == "append" and arguments and "heappop" in source.root.text:
        module = "heapq." * ("heapq.heappop" in source.root.text)
        yield rewrite(0.3, node, f"{module}heappush({node.receiver}, {arguments[0].text})")
    if node.callee == "range" and len(arguments) == 1:
        end = arguments[0]
        yield rewrite(0.5, end, f"1, {_plus(end, 1)}")
        yield rewrite(0.3, end, f"1, {end.text}")
    elif node.callee == "range" and arguments:
        yield rewrite(0.5, node, f"range({arguments[1].text})")
        if arguments[0].text == "1" and len(arguments) == 2:  # Counted from 1, to index from 0.
            yield rewrite(0.5, node, f"range({_plus(arguments[1], -1)})")
        yield rewrite(0.2, node, f"range({arguments[0].text}, {arguments[1].text})")
    if node.verb == "reversed" and arguments:
        yield rewrite(0.5, node, arguments[0].text)
    if node.verb in ("sort", "sorted") and "reverse" not in node.text and source.is_python:
        yield rewrite(0.2, node, f"{node.text[:-1]}{', ' * bool(arguments)}reverse=True)")


def _orders(node: Node) -> Iterator[Edit]:
    """Two things in each other's places."""
    parts = node.children
    if node.kind == "index" and len(parts) == 2 and parts[0].kind == "index":
        yield exchange(0.7, parts[0].children[-1], parts[1])
    elif node.kind in ("arguments", "sequence", "index") and len(parts) <= _LONGEST_ROW + 1:
        parts = parts[node.kind == "index" :]
        parts = [it for it in parts if it.kind not in ("keyword_argument", "slice")]
        for (at, one), (to, other) in combinations(enumerate(parts), 2):
            alike = one.kind == other.kind or node.type in (
                "tuple",
                "list",
                "expression_list",
                "array",
            )
            yield exchange(
                (0.5 if to == at + 1 else 0.25)
                * (1 if alike else 0.1 if node.source.is_compiled else 0.4),
                one,
                other,
            )
    elif node.kind == "choice" and len(parts) == 3:
        yield exchange(0.5, parts[0 if node.source.is_python else 1], parts[2])
    elif node.operator == "+" and not (node.source.is_compiled or any(node.walk("number"))):
        yield exchange(0.2, parts[0], parts[-1])  # A path that is built from the wrong end.
    if node.type == "slice":
        yield rewrite(0.4, node, ":")
    if node.kind == "index" and node.children[-1].type == "slice":
        yield rewrite(0.5, node, node.children[0].text)


def _plus(node: Node, step: int) -> str:
    if node.text.isdigit():
        return str(int(node.text) + step)
    if node.operator == ("-" if step > 0 else "+") and node.children[-1].text == "1":
        return node.children[0].text
    is_sum = node.kind == "binary" and node.operator in _ARITHMETIC
    return f"{node.text if is_sum else atom(node)} {'+' if step > 0 else '-'} 1"


def _bounds(node: Node, names: Names) -> Iterator[Edit]:
    """A number that is one out, where no literal is there to be changed."""
    parent = node.parent
    if parent is None or node.kind not in ("name", "member", "call", "index", "binary"):
        return
    if node.kind == "binary":
        if node.operator not in _ARITHMETIC:
            return
        if node.operator in "+-" and node.children[-1].kind == "number":
            return
    is_length = node.verb in ("len", "size") or node.text.endswith(".length")
    if parent.kind == "arguments" and parent.parent and parent.parent.callee == "range":
        naturalness = 0.7
    elif parent.type == "slice" or (is_length and parent.kind != "binary"):
        naturalness = 0.5
    elif parent.kind == "binary" and parent.operator in (*ORDERINGS, *EQUALITIES):
        naturalness = 0.4 if is_length else 0.12 if node.kind == "index" else 0.22
    elif parent.kind == "index" and node is not parent.children[0]:
        naturalness = 0.15
    elif parent.kind == "binary" and parent.operator in ("/", "//", "%", "<<", ">>"):
        naturalness = 0.2
    elif parent.kind in ("arguments", "return", "sequence") or node.role in ("right", "value"):
        if parent.kind not in ("arguments", "return", "sequence", "assignment", "declarator"):
            return
        naturalness = 0.1
    else:
        return
    if node.kind == "call" and not (is_length or node.verb in names.functions):
        naturalness /= 4
    variable = names.visible(node).get(node.text)
    if variable and not names.may_be_a_number(variable):
        return
    for step in (1, -1):
        yield rewrite(naturalness, node, as_operand(node, _plus(node, step)))


def _is_a_test(node: Node) -> bool:
    is_logical = node.operator in (*CONNECTIVES, *EQUALITIES, *ORDERINGS, "in", "not in")
    return node.verb in ("any", "all", "some", "every") or (node.kind == "binary" and is_logical)


def _conditions(node: Node) -> Iterator[Edit]:
    parent, source = node.parent, node.source
    is_part = parent and parent.kind == "binary" and parent.operator in CONNECTIVES
    is_returned = node.is_under("return") and _is_a_test(node.bare)
    if not (node.role == "condition" or is_part or node.is_under("if_clause") or is_returned):
        return
    test = node.bare
    if test.kind != "unary" and not (test.kind == "binary" and test.operator not in CONNECTIVES):
        negated = f"not {atom(test)}" if source.is_python else f"!{atom(test)}"
        yield rewrite(0.5 if is_returned or test.kind != "binary" else 0.2, test, negated)
    if source.is_compiled:
        return
    # An empty path, or a first index, is not "nothing".
    values = ("name", "member", "call", "index")
    is_none, is_some = ("is None", "is not None") if source.is_python else ("== null", "!= null")
    if test.kind in values and not is_returned:
        yield rewrite(0.5 if test.kind == "name" else 0.2, test, f"{test.text} {is_some}")
    elif test.operator in ("not", "!") and test.children[0].kind in values:
        yield rewrite(0.5, test, f"{test.children[0].text} {is_none}")
    elif test.kind == "binary" and test.children[-1].text == "None":
        value = test.children[0].text
        yield rewrite(0.3, test, f"not {value}" if test.operator in ("is", "==") else value)


def _other_axis(node: Node, names: Names) -> Iterator[Edit]:
    """The row is kept within bounds, and the column was forgotten."""
    test = node.statement.child("condition")
    if (
        node.operator not in ORDERINGS
        or not (test and test.holds(node))
        or node.statement.kind != "if"
    ):
        return
    visible, asked = names.visible(node), {it.text for it in test.walk("name")}
    for name in (it for it in node.children if it.text in visible):
        for twin in visible.values():
            if (
                twin.name not in asked
                and (likeness := names.likeness(visible[name.text], twin)) > 0.2
            ):
                copied = re.sub(rf"\b{re.escape(name.text)}\b", twin.name, node.text)
                for joint in ("and", "or"):
                    yield rewrite(
                        0.7 * likeness, node, f"{node.text} {word(node.source, joint)} {copied}"
                    )


def _terms(node: Node, names: Names) -> Iterator[Edit]:
    """A term that was left out: the cost so far from a priority, a corner from a box's cell."""
    parent = node.parent
    if parent is None or node.kind not in ("name", "member", "call"):
        return
    is_priority = parent.kind == "sequence" and node is parent.children[0] and node.kind != "name"
    is_priority |= node.kind == "call" and node.verb in names.functions and node.role == "right"
    is_index = parent.kind == "index" and node is not parent.children[0]
    if node.kind == "member" and (
        node.is_under("return", "binary", "sequence") or node.role == "right"
    ):
        owner = node.children[0].text + node.operator
        for member in names.members:
            if member != node.children[-1].text and COST_SO_FAR.search(member):
                yield rewrite(0.3, node, as_operand(node, f"{owner}{member} + {node.text}"))
    for variable in names.visible(node).values() if is_priority or is_index else ():
        if variable.name == node.text or variable.declared not in ("", "int"):
            continue
        habits, is_unused = names.habits(variable), not names.uses(variable)
        if habits <= {"number"} and variable.extent.kind != "file":
            loop = variable.binding.within("for")
            is_idle = is_unused and loop and loop.holds(node) and is_index
            naturalness = 1.1 if is_idle else 0.6 if is_unused else 0.3 if is_priority else 0.04
            yield edit(naturalness, node, put(node, f"{variable.name} + {node.text}"))
