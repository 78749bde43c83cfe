"""A change to a source's text. Whatever it does not touch stays as the author wrote it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from compare.hunt.locate.clues import Clue
from compare.hunt.locate.syntax import Node, Source

_ATOMS = ("name", "number", "string", "constant", "index", "member", "call", "brackets")
_TALKING = re.compile(
    r"\s*(print|puts|f?printf|console\.|System\.(out|err)|(std::)?c(out|err)|log)"
)


class Splice(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True, eq=False)
class Edit:
    source: Source
    splices: tuple[Splice, ...]
    naturalness: float
    """How likely it is to undo a slip, and to be what the author meant. About 1 at best."""
    lines: tuple[int, ...]
    """Where the fault is if it helps, the likeliest first."""
    clues: frozenset[Clue] = frozenset()
    """It is a remedy for the failures that give one of these."""

    def remedy_for(self, *clues: Clue) -> "Edit":
        return replace(self, clues=frozenset(clues))

    def scaled(self, factor: float) -> "Edit":
        return replace(self, naturalness=self.naturalness * factor)

    @property
    def place(self) -> tuple[Source, int]:
        return self.source, self.lines[0]

    def applied(self) -> bytes:
        return spliced(self.source.code, self.splices)

    def is_apart_from(self, other: "Edit") -> bool:
        """Whether both can be made."""
        return self.source is not other.source or all(
            ours.end < theirs.start or theirs.end < ours.start
            for ours in self.splices
            for theirs in other.splices
        )


def spliced(code: bytes, splices: Iterable[Splice], offset: int = 0) -> bytes:
    """`offset` is where `code` stands in its file."""
    for start, end, text in sorted(splices, reverse=True):
        new = text.encode(errors="surrogateescape")
        code = code[: start - offset] + new + code[end - offset :]
    return code


def edit(naturalness: float, blamed: Node | list[Node], *splices: Splice) -> Edit:
    nodes = blamed if isinstance(blamed, list) else [blamed]
    lines = tuple(dict.fromkeys(node.line for node in nodes))
    return Edit(nodes[0].source, splices, naturalness, lines)


def rewrite(naturalness: float, node: Node, text: str) -> Edit:
    return edit(naturalness, node, put(node, text))


def exchange(naturalness: float, first: Node, second: Node) -> Edit:
    return edit(naturalness, [first, second], put(first, second.text), put(second, first.text))


def put(node: Node, text: str) -> Splice:
    return Splice(node.start, node.end, text)


def atom(node: Node) -> str:
    """Its text, safe to put beside any operator."""
    return node.text if node.kind in _ATOMS or node.type == "list" else f"({node.text})"


def conjunct(test: Node) -> str:
    """Its text, safe to put before `and`."""
    return atom(test) if test.operator in ("or", "||") or test.kind == "choice" else test.text


def as_operand(node: Node, text: str) -> str:
    """A sum to stand in the node's place, in brackets if its neighbours bind more tightly."""
    parent = node.parent
    assert parent
    is_looser = parent.kind == "binary" and parent.operator not in ("*", "/", "//", "%", "-", "**")
    is_tight = parent.kind in ("binary", "unary", "member") and not is_looser
    return f"({text})" if is_tight else text


def word(source: Source, python: str) -> str:
    """One of Python's words as this language has it."""
    if source.is_python:
        return python
    if source.language == "c" and b"stdbool" not in source.code and python in ("True", "False"):
        return str(int(python == "True"))
    if source.language == "javascript" and python in ("==", "!="):
        return python + "=" * (b"===" in source.code or b"!==" in source.code)
    others = {"True": "true", "False": "false", "None": "null", "and": "&&", "or": "||"}
    return others.get(python, python)


def is_talk(statement: Node) -> bool:
    return statement.kind == "simple" and bool(_TALKING.match(statement.text))


def is_in(source: Source, thing: str, collection: str) -> str:
    verb = {"cpp": "count", "java": "contains"}.get(source.language, "has")
    return f"{thing} in {collection}" if source.is_python else f"{collection}.{verb}({thing})"


def sentence(source: Source, text: str) -> str:
    return text if source.is_python else text + ";"


def guarded(node: Node, condition: str, statement: str) -> str:
    """An `if` of two lines, to stand at the node's depth."""
    source = node.source
    head = f"if {condition}:" if source.is_python else f"if ({condition})"
    return f"{head}\n{source.indent_of(node.line)}{indent_step(source)}{statement}"


@lru_cache(maxsize=8)
def indent_step(source: Source) -> str:
    blocks = (it for it in source.root.walk("block", "class_body") if it.children)
    depths = (source.indent_of(it.children[0].line) for it in blocks)
    return min(filter(None, depths), key=len, default="    ")


def stands_alone(node: Node) -> bool:
    """It has its lines to itself, but for a comment."""
    source = node.source
    before = source.between(source.span_of(node.line)[0], node.start)
    after = source.between(node.end, source.span_of(node.last_line)[1]).lstrip(" \t;")
    return not before.strip() and (not after or after.startswith(("#", "//", "/*")))


def removal(statement: Node) -> Splice:
    source, parent = statement.source, statement.parent
    assert parent
    is_needed = len(parent.children) == 1 if source.is_python else parent.kind != "block"
    if is_needed or not stands_alone(statement):
        return put(statement, "pass" if source.is_python else "{}" if is_needed else "")
    start, end = source.span_of(statement.line)[0], source.span_of(statement.last_line)[1]
    return Splice(max(start - 1, 0), end, "")


def after(statement: Node, text: str) -> Splice:
    source = statement.source
    if not (source.is_python or statement.is_under("block", "file")):
        return put(statement, f"{{ {statement.text} {text} }}")
    if not stands_alone(statement):
        return Splice(statement.end, statement.end, ("; " if source.is_python else " ") + text)
    end = source.span_of(statement.last_line)[1]
    return Splice(end, end, f"\n{source.indent_of(statement.line)}{text}")


def before(statement: Node, text: str) -> Splice:
    source = statement.source
    if not (source.is_python or statement.is_under("block", "file")):
        return put(statement, f"{{ {text} {statement.text} }}")
    gap = "; " if source.is_python else " "
    if stands_alone(statement):
        gap = "\n" + source.indent_of(statement.line)
    return Splice(statement.start, statement.start, text + gap)


def unwrapping(statement: Node, block: Node) -> Splice | None:
    """One of its blocks in place of the whole statement."""
    source = statement.source
    if not (block.kind == "block" and block.children and stands_alone(block.children[-1])):
        return None
    inside = shifted(block.children[0], block.children[-1], source.indent_of(statement.line))
    return Splice(statement.start, source.span_of(statement.last_line)[1], inside)


def shifted(first: Node, last: Node, indent: str) -> str:
    """The lines from one statement to another, comments and all, to begin at another depth."""
    source = first.source
    old = source.indent_of(first.line)
    head, *rest = source.between(first.start, source.span_of(last.last_line)[1]).split("\n")
    return "\n".join([head, *(indent + it[len(old) :] if it.strip() else it for it in rest)])
