"""A source file as a tree whose nodes have the same kinds in every language."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Literal

import tree_sitter

Language = Literal["python", "c", "cpp", "java", "javascript"]

LANGUAGES: dict[str, Language] = {
    ".py": "python",
    ".ipynb": "python",
    ".c": "c",
    ".java": "java",
    ".cpp": "cpp",
    ".cc": "cpp",
    ".cxx": "cpp",
    ".h": "cpp",
    ".hpp": "cpp",
    ".js": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
}

_TYPES = {
    "name": "identifier",
    "member name": "field_identifier property_identifier",
    "number": "integer float number number_literal decimal_integer_literal"
    " decimal_floating_point_literal",
    "string": "string string_literal char_literal character_literal",
    "constant": "true false none null null_literal",
    "binary": "binary_operator boolean_operator comparison_operator binary_expression",
    "unary": "not_operator unary_operator unary_expression",
    "update": "update_expression",
    "choice": "conditional_expression ternary_expression",
    "brackets": "parenthesized_expression condition_clause",
    "index": "subscript subscript_expression array_access",
    "member": "attribute field_expression field_access member_expression",
    "call": "call call_expression method_invocation object_creation_expression new_expression",
    "arguments": "argument_list arguments",
    "sequence": "tuple list set expression_list pattern_list tuple_pattern array array_pattern"
    " initializer_list array_initializer structured_binding_declarator",
    "comprehension": "list_comprehension set_comprehension dictionary_comprehension"
    " generator_expression",
    "assignment": "assignment augmented_assignment assignment_expression"
    " augmented_assignment_expression",
    "declarator": "init_declarator variable_declarator",
    "declaration": "declaration local_variable_declaration lexical_declaration"
    " variable_declaration field_declaration",
    "simple": "expression_statement delete_statement",
    "return": "return_statement",
    "jump": "break_statement continue_statement",
    "if": "if_statement elif_clause",
    "for": "for_statement for_in_statement enhanced_for_statement for_range_loop",
    "while": "while_statement do_statement",
    "block": "block compound_statement statement_block constructor_body",
    "parameters": "parameters lambda_parameters parameter_list formal_parameters",
    "function": "function_definition function_declaration function_expression method_definition"
    " method_declaration constructor_declaration generator_function_declaration arrow_function"
    " lambda lambda_expression",
    "class": "class_definition class_declaration class_specifier struct_specifier",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_NOT_CODE = {"comment", "line_comment", "block_comment", "type", "decorator", "annotation"}
_WRAPPERS = {"subscript_argument_list"}
_DEEPEST = 150
"""Anything nested further is left as one lump, so that no source overflows our stack."""


@dataclass(eq=False)
class Node:
    source: "Source" = field(repr=False)
    type: str
    """The grammar's own word for it."""
    kind: str
    role: str | None
    """What it is to its parent, such as `condition`."""
    start: int
    end: int
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    tokens: list["Node"] = field(default_factory=list, repr=False)
    """Its operators, keywords and punctuation."""

    @cached_property
    def text(self) -> str:
        return self.source.between(self.start, self.end)

    @property
    def line(self) -> int:
        return self.source.line_at(self.start)

    @property
    def last_line(self) -> int:
        return self.source.line_at(max(self.end - 1, self.start))

    @property
    def operator(self) -> str:
        return " ".join(self.tokens[0].text.split()) if self.tokens else ""

    def child(self, *roles: str) -> "Node | None":
        return next((it for it in self.children if it.role in roles), None)

    def walk(self, *kinds: str) -> Iterator["Node"]:
        """It and all within it, in the order of the text; or only those of these kinds."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if not kinds or node.kind in kinds:
                yield node
            waiting += reversed(node.children)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def within(self, *kinds: str) -> "Node | None":
        return next((it for it in self.ancestors() if it.kind in kinds), None)

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def is_under(self, *kinds: str) -> bool:
        return self.parent is not None and self.parent.kind in kinds

    @property
    def bare(self) -> "Node":
        """Without brackets, or the statement round a lone expression."""
        is_shell = self.kind == "brackets" or self.type == "expression_statement"
        return self.children[0].bare if is_shell and len(self.children) == 1 else self

    @property
    def arguments(self) -> list["Node"]:
        listed = self.child("arguments")
        if listed is None:
            return []
        return listed.children if listed.kind == "arguments" else [listed]

    @property
    def callee(self) -> str:
        """Of a call, all before its arguments."""
        listed = self.child("arguments")
        return self.source.between(self.start, listed.start).strip() if listed else ""

    @property
    def called(self) -> "Node | None":
        """Of a call, the last name before its arguments."""
        node = self.child("function", "name", "constructor", "type")
        while node and node.children:
            node = node.children[-1]
        return node if self.kind == "call" else None

    @property
    def verb(self) -> str:
        return self.called.text if self.called else ""

    @property
    def receiver(self) -> str:
        """Of `seen.add(state)`, `seen`."""
        return self.callee.removesuffix(self.verb).rstrip(".->? \n")

    @property
    def title(self) -> str:
        """Of a function or a class, its name."""
        node = self.child("name", "declarator")
        if node is None and self.parent and self.is_under("declarator", "assignment"):
            node = self.parent.children[0]
        while node and node.children:
            node = node.child("declarator", "name") or node.children[-1]
        return node.text if node else ""

    @property
    def statement(self) -> "Node":
        """The smallest whole statement that holds it."""
        node = self
        while node.parent and node.parent.parent and not node.is_statement:
            node = node.parent
        return node

    @property
    def is_target(self) -> bool:
        """It is given a value, alone or among several."""
        if self.parent and self.parent.kind == "sequence":
            return self.parent.is_target
        return self.role == "left" and not self.is_under("binary")

    @property
    def is_statement(self) -> bool:
        is_listed = self.is_under("block") and self.kind != "block"
        return is_listed or self.type.endswith("_statement")


@dataclass(eq=False)
class Source:
    path: Path
    name: str
    """As its user would type it."""
    code: bytes = field(repr=False)
    """With plain line ends, and no byte-order mark. Of a notebook, its code cells."""

    @property
    def language(self) -> Language:
        return LANGUAGES[self.path.suffix]

    @property
    def is_python(self) -> bool:
        return self.language == "python"

    @property
    def is_compiled(self) -> bool:
        return self.language in ("c", "cpp", "java")

    @cached_property
    def root(self) -> Node:
        grammar = tree_sitter.Language(import_module(f"tree_sitter_{self.language}").language())
        tree = tree_sitter.Parser(grammar).parse(self.code)
        root = Node(self, "file", "file", None, 0, len(self.code))
        self._adopt(root, tree.root_node, 0)
        return root

    def _adopt(self, parent: Node, parsed: tree_sitter.Node, depth: int) -> None:
        for index, child in enumerate(parsed.children):
            if child.type in _WRAPPERS:
                self._adopt(parent, child, depth + 1)
                continue
            role = parsed.field_name_for_child(index)
            kind = _KINDS.get(child.type, child.type) if child.is_named else "token"
            if depth == _DEEPEST or any(it.is_error or it.is_missing for it in child.children):
                kind = "lump" if depth == _DEEPEST else "unreadable"
            if kind == "name" and role != "object" and _names_a_member(parent, role):
                kind = "member name"
            node = Node(self, child.type, kind, role, child.start_byte, child.end_byte, parent)
            if not child.is_named:
                parent.tokens.append(node)
            elif child.type not in _NOT_CODE:
                parent.children.append(node)
                if kind not in ("string", "constant", "lump"):
                    self._adopt(node, child, depth + 1)
        # Python's grammar takes the comments after a block for a part of it.
        if (self.is_python and parent.children and parent.children[-1].kind in _OPEN_ENDED) or (
            self.is_python and parent.kind == "block" and parent.children
        ):
            parent.end = parent.children[-1].end

    @cached_property
    def _starts(self) -> list[int]:
        starts = [0]
        for line in self.code.split(b"\n"):
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def between(self, start: int, end: int) -> str:
        return self.code[start:end].decode(errors="surrogateescape")

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def span_of(self, line: int) -> tuple[int, int]:
        """Without the line's end."""
        return self._starts[line - 1], self._starts[line] - 1

    def text_of(self, line: int) -> str:
        return self.between(*self.span_of(line)) if 0 < line < len(self._starts) else ""

    def indent_of(self, line: int) -> str:
        text = self.text_of(line)
        return text[: len(text) - len(text.lstrip())]

    @cached_property
    def statement_lines(self) -> dict[int, int]:
        """For each line that has code, the line on which its statement begins."""
        return {line: _marked(it.statement).line for line, it in self._first_on.items()}

    @cached_property
    def _function_names(self) -> dict[int, str]:
        named = ((it, it.title) for it in self.root.walk("function") if it.title)
        return {line: name for it, name in named for line in range(it.line, it.last_line + 1)}

    def guard_of(self, line: int) -> int | None:
        """The line of the `if` or the loop that decides whether this one runs."""
        node = self._first_on.get(line)
        guard = node and node.statement.within("if", "for", "while", "function")
        return guard.line if guard and guard.kind != "function" and guard.line != line else None

    def feeders_of(self, line: int) -> set[int]:
        """The earlier lines, of its function or of none, that set a name that it uses."""
        used = {it.text for it in self._names if it.line == line}
        return {
            it.line
            for it in self._names
            if it.text in used and it.line < line and (it.is_target or it.is_under("declarator"))
            if it.role != "value" and self.function_at(it.line) in ("", self.function_at(line))
        }

    def origins_of(self, line: int) -> set[int]:
        """Its feeders; and in the functions that they call, the lines that make the result."""
        feeders = self.feeders_of(line)
        called = {it for feeder in feeders for it in self.called_from(feeder)}
        results = {it.line for it in self.root.walk("return") if it.line in called}
        return feeders.union(results, *map(self.feeders_of, results))

    def steerers_of(self, line: int) -> set[int]:
        """The lines of the `while` loop around it that set the names in the loop's condition."""
        node = self._first_on.get(line)
        loop = node and node.within("while")
        if not (loop and (test := loop.child("condition"))):
            return set()
        asked = {it.text for it in test.walk("name")}
        steps = (it for it in loop.walk("assignment", "update") if it.children)
        return {it.line for it in steps if it.children[0].text in asked}

    def callers_of(self, line: int) -> set[int]:
        """The lines that call its function."""
        function = self.function_at(line)
        return {it.line for it in self._calls if function and it.verb == function}

    def called_from(self, line: int) -> set[int]:
        """The lines of the other functions that it calls."""
        verbs = {it.verb for it in self._calls if it.line == line} - {self.function_at(line), ""}
        return {it for it in self.statement_lines if self.function_at(it) in verbs}

    @cached_property
    def _calls(self) -> list[Node]:
        return list(self.root.walk("call"))

    @cached_property
    def _names(self) -> list[Node]:
        return list(self.root.walk("name"))

    @cached_property
    def _first_on(self) -> dict[int, Node]:
        return {it.line: it for it in reversed(list(self.root.walk())) if not it.children}

    def function_at(self, line: int) -> str:
        return self._function_names.get(line, "")


_OPEN_ENDED = ("block", "else_clause", "if", "except_clause", "finally_clause")


def _marked(statement: Node) -> Node:
    """No trace shows a C declaration or a `def`, so it goes by a statement beside it."""
    if statement.kind == "function" and (body := statement.child("body")) and body.children:
        return body.children[-1 if statement.source.is_python else 0]
    if statement.kind == "declaration" and statement.parent and statement.is_under("block"):
        others = (it for it in statement.parent.children if it.kind != "declaration")
        return min(others, key=lambda it: abs(it.start - statement.start), default=statement)
    return statement


def _names_a_member(parent: Node, role: str | None) -> bool:
    if parent.type == "keyword_argument":
        return role == "name"
    return parent.kind == "member" and role in ("attribute", "field")
