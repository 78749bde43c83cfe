"""The outline of a file in a language with braces, read just deeply enough to call into it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from compare.harness.connect.outline import Entry, Outline, Variable, shape_of_type

_NOT_CODE = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|^[ \t]*#.*""", re.M
)
_SCOPE = re.compile(r"\b(?:class|struct|enum|interface|record) +([\w$]+)[^()=]*$")
_MODIFIER = re.compile(
    r"\b(?:public|private|protected)\b ?:?|@\w+|&"
    r"|\b(?:const|final(?= +\w)|static|inline|extern|struct)\b"
)
_DECLARATION = re.compile(r"(.*?[\s*>\].])\(?(\*?)\s*([\w$]+)\)?\s*((?:\[[^\]]*\]\s*)*)")
_LONGEST_HEAD = 600


class Piece(NamedTuple):
    """A statement outside any function."""

    owner: str
    """The class that it is in."""
    head: str
    body: str | None
    """What is between its braces, if it has any."""
    span: tuple[int, int]


def pieces(source: str) -> Iterator[Piece]:
    code = _NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)
    scopes: list[str] = []
    start = opened = depth = 0
    for mark in re.finditer("[{};]", code):
        owner = ".".join(filter(None, scopes))
        if depth:
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if not depth:
                head = code[start:opened][-_LONGEST_HEAD:]
                begins = opened - len(head.lstrip())
                yield Piece(owner, head, code[opened : mark.end()], (begins, mark.end()))
                start = mark.end()
            continue
        head = code[start : mark.start()][-_LONGEST_HEAD:]
        if mark[0] == ";":
            yield Piece(owner, head, None, (start, mark.end()))
        elif mark[0] == "}":
            del scopes[-1:]
        elif scope := _SCOPE.search(" ".join(head.split())):
            scopes.append(scope[1])
            yield Piece(owner, f"class {scope[1]}", None, (start, mark.end()))
        else:
            opened, depth = mark.start(), 1
            continue
        start = mark.end()


def names_in(body: str) -> frozenset[str]:
    return frozenset(re.findall(r"[A-Za-z_$][\w$]*", body))


def typed_outline(source: str) -> Outline:
    """For Java, C and C++. A class with no constructor gets the one that takes nothing."""
    outline, classes = Outline(), []
    for piece in pieces(source):
        head = " ".join(piece.head.split())
        prefix = f"{piece.owner}." if piece.owner else ""
        if head.startswith("class "):
            classes.append(prefix + head.removeprefix("class "))
        elif piece.body and "(" in head and "=" not in head.partition("(")[0]:
            outline.entries += _function(piece, head)
        elif (held := _variable(_split(head.partition("=")[0])[0])) and is_grid(held.type):
            owner = "it." if prefix and "static" not in head else prefix
            outline.examples.append(Variable(owner + held.name, held.type))
    made = {entry.name for entry in outline.entries if entry.kind == "class"}
    outline.entries += [Entry(name, "class") for name in classes if name not in made]
    return outline


def is_grid(declared: str) -> bool:
    depth, leaf = shape_of_type(declared)
    return depth > 0 and leaf != "other"


def _function(piece: Piece, head: str) -> Iterator[Entry]:
    before, _, after = head.partition("(")
    named = re.search(r"(?:(\w+)::)?([\w$]+) ?$", before)
    if not named:
        return
    listed = _split(after, until=")")
    parameters = tuple(
        _variable(it) or Variable(it, "?") for it in listed if it not in ("", "void")
    )
    owner, uses = named[1] or piece.owner, names_in(piece.body or "")
    if named[2] == owner.rpartition(".")[2]:
        yield Entry(owner, "class", parameters, uses)
        return
    is_method = bool(owner) and "static" not in before
    name = f"{owner}.{named[2]}".lstrip(".")
    returns = _MODIFIER.sub("", before[: named.start()]).strip()
    yield Entry(name, "method" if is_method else "function", parameters, uses, returns=returns)


def _variable(declaration: str) -> Variable | None:
    """`int (*grid)[9]` and `int grid[][9]` are one type."""
    text, default, _ = _MODIFIER.sub(" ", declaration).partition("=")
    match = _DECLARATION.fullmatch(text.strip())
    if not match:
        return None
    declared = match[1].strip() + (("[]" if "(" in text else "*") if match[2] else "")
    return Variable(match[3], declared + match[4].replace(" ", ""), optional=bool(default))


def _split(text: str, until: str = "") -> list[str]:
    """At the commas that are in no brackets."""
    items, depth = [""], 0
    for letter in text:
        if letter == until and not depth:
            break
        depth += (letter in "(<[") - (letter in ")>]")
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items]
