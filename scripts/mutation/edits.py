"""Single edits of a Python source, each within one line, which leave the rest as it is."""

import ast
from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any, NamedTuple

from scripts.mutate import variants


class Edit(NamedTuple):
    kind: str
    line: int
    text: str
    """The line as it becomes."""

    def applied(self, source: str) -> str:
        lines = source.splitlines()
        lines[self.line - 1] = self.text
        return "\n".join(lines) + "\n"


def chosen(source: str, number: int, random: Random) -> list[Edit]:
    """The kinds of edit take turns, or changes of a name would be nearly all."""
    by_kind: dict[str, list[Edit]] = {}
    for edit in dict.fromkeys(_edits(source)):
        by_kind.setdefault(edit.kind, []).append(edit)
    turns = [
        (turn, edit)
        for edits in by_kind.values()
        for turn, edit in enumerate(random.sample(edits, len(edits)))
    ]
    found: list[Edit] = []
    programs = {_program(source), None}
    for _, edit in sorted(turns):
        if len(found) < number and (program := _program(edit.applied(source))) not in programs:
            programs.add(program)
            found.append(edit)
    return sorted(found, key=lambda edit: edit.line)


def _program(source: str) -> str | None:
    try:
        compile(source, "", "exec")
    except SyntaxError:
        return None
    return ast.dump(ast.parse(source))


def _edits(source: str) -> Iterator[Edit]:
    lines = source.splitlines()
    for top in ast.parse(source).body[1:]:
        for node in ast.walk(top):
            if isinstance(node, ast.expr | ast.stmt) and node.lineno == node.end_lineno:
                line = lines[node.lineno - 1]
                head, tail = line[: node.col_offset], line[node.end_col_offset :]
                for kind, text in _replacements(node, top):
                    yield Edit(kind, node.lineno, head + text + tail)
                if isinstance(node, ast.stmt) and head:
                    yield Edit("indentation", node.lineno, line[4:])
                    yield Edit("indentation", node.lineno, "    " + line)


def _replacements(node: ast.AST, top: ast.stmt) -> Iterator[tuple[str, str]]:
    def written(fields: dict[str, Any]) -> str:
        vars(changed := copy(node)).update(fields)
        return ast.unparse(changed)

    match node:
        case ast.Constant(value=bool(value)):
            yield "constant", str(not value)
        case ast.Constant(value=int(value)):
            yield from (("constant", str(value + step)) for step in (-1, 1))
        case ast.Compare():
            yield from (("comparison", written(fields)) for fields in variants(node))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (("operator", written(fields)) for fields in variants(node))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "operator", ast.unparse(operand)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (("name", other) for other in _bound_beside(name, top))
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Continue):
        yield "deletion", "pass"


def _bound_beside(name: str, top: ast.stmt) -> Iterator[str]:
    """The names that are mixed up with this one: `row, col = ...` or `def f(start, goal)`."""
    for node in ast.walk(top):
        names = []
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            names = [each.id for each in node.elts if isinstance(each, ast.Name)]
        elif isinstance(node, ast.arguments):
            names = [each.arg for each in node.args]
        if name in names:
            yield from (other for other in names if other != name)
