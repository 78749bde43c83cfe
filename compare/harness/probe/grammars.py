"""Outlines from tree-sitter. The grammars name their nodes so alike that one walk serves all."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from tree_sitter import Language, Node, Parser

from compare.harness.probe.outline import Definition, Outline, Variable
from compare.harness.sources import LANGUAGES, SUFFIXES

_FUNCTIONS = re.compile(
    r"(?:generator_)?(?:function|method|constructor)(?:_(?:definition|declaration|item|expression))?|arrow_function"
)
_CLASSES = re.compile(r"(?:class|struct)(?:_(?:declaration|specifier))?|impl_item")
_SCOPES = ("namespace_definition", "mod_item", "object")
_VARIABLES = ("declaration", "field_declaration", "lexical_declaration", "variable_declaration")
_ALIASES = ("type_definition", "alias_declaration", "type_item", "type_spec")
_STATEMENTS = (
    "expression_statement",
    "if_statement",
    "lexical_declaration",
    "variable_declaration",
)
_CALLS = ("call_expression", "new_expression")
_SETTING = re.compile(r"-?[0-9]{1,7}|true|false|null|NULL|nullptr|'[A-Za-z][\w *-]{0,24}'")
_CONSTRUCTORS = ("constructor", "new")


@cache
def _language(name: str) -> Language:
    return Language(import_module(LANGUAGES[name]["grammar"]).language())


def parse(path: Path, text: str, language: str | None = None) -> Node:
    return Parser(_language(language or SUFFIXES[path.suffix])).parse(text.encode()).root_node


def outline_of(path: Path, text: str, language: str | None = None) -> Outline:
    """The calls at the top level of a script are its `main`."""
    outline, root = Outline(), parse(path, text, language)
    _walk(root, "", outline, set())
    script = (
        it
        for it in root.named_children
        if it.type in _STATEMENTS and "export" not in _text(it)[:20]
    )
    calls = (
        it for statement in script for it in _below(statement, _FUNCTIONS) if it.type in _CALLS
    )
    if uses := frozenset(
        _text(it) for call in calls for it in _below(call) if it.type.endswith("identifier")
    ):
        outline.entries.append(Definition("main", "function", uses=uses))
    outline.calls = list(_calls(root))
    # Before JavaScript had classes, a function with methods on its prototype was one.
    owners = {entry.owner for entry in outline.entries if entry.kind == "method"}
    outline.entries = [
        replace(it, kind="class") if it.name in owners else it for it in outline.entries
    ]
    made = {entry.name for entry in outline.entries}
    outline.entries += [Definition(owner, "class") for owner in sorted(owners - made)]
    return outline


def _calls(root: Node) -> Iterator[tuple[str, list[str]]]:
    for call in _below(root):
        if arguments := call.child_by_field_name("arguments"):
            head = _text(call)[: arguments.start_byte - call.start_byte]
            name = re.split(r"\W", head.strip())[-1]
            words = (_text(it).replace('"', "'") for it in arguments.named_children)
            if name != _enclosing(call):
                yield name, [it if _SETTING.fullmatch(it) else "" for it in words]


def _is_a_function(node: Node) -> bool:
    return bool(_FUNCTIONS.fullmatch(node.type) and node.child_by_field_name("body"))


def _enclosing(node: Node | None) -> str:
    while node and not _is_a_function(node):
        node = node.parent
    return _name(node).rpartition(".")[2] if node else ""


def _walk(node: Node, owner: str, outline: Outline, classes: set[str]) -> None:
    for child in node.named_children:
        if _is_a_function(child):
            if call := _call_of(child):
                outline.entries += _revealed(child, _name(call))
            elif _name(child):
                outline.entries.append(_entry(child, owner, classes))
        elif _CLASSES.fullmatch(child.type) or child.type in _SCOPES:
            name = _dotted(owner, _name(child) or _field(child, "type"))
            classes |= set() if child.type in _SCOPES else {name}
            _walk(child, name, outline, classes)
        elif child.type in _ALIASES:
            alias = _declared(child.child_by_field_name("name") or child)
            outline.aliases[_text(alias)] = _type(child, alias, "declarator")
        elif child.type not in ("statement_block", "block"):
            if child.type in _VARIABLES:
                is_member = owner in classes and "static" not in _text(child).partition("=")[0]
                outline.examples += _variables(child, "it" if is_member else owner)
            _walk(child, owner, outline, classes)


def _call_of(function: Node) -> Node | None:
    """Where a script calls a function as it defines it, to keep its names private."""
    bracket = function.parent
    call = bracket.parent if bracket and bracket.type == "parenthesized_expression" else None
    return call if call and call.child_by_field_name("function") == bracket else None


def _revealed(function: Node, holder: str) -> Iterator[Definition]:
    """The functions in the object that it returns."""
    inner, body = Outline(), function.child_by_field_name("body")
    assert body
    _walk(body, "", inner, set())
    returns = (it for it in body.named_children if it.type == "return_statement")
    shown = {_text(it) for each in returns for it in _below(each, _FUNCTIONS)}
    owner = "" if holder.endswith("exports") else holder
    for entry in inner.entries:
        is_shown = bool(holder) and entry.name in shown
        yield replace(entry, name=_dotted(owner, entry.name), imported=not is_shown)


def _entry(node: Node, owner: str, classes: set[str]) -> Definition:
    name = _dotted(owner, _name(node).replace("::", "."))
    home, _, short = name.replace(".prototype.", ".").rpartition(".")
    body, listed = node.child_by_field_name("body"), _parameter_list(node)
    assert body
    head = _text(node)[: body.start_byte - node.start_byte]
    items = (
        [] if listed is None else listed.named_children or [listed] * (listed.type == "identifier")
    )
    parameters = tuple(it for item in items for it in _parameters(item))
    uses = frozenset(_text(it) for it in _below(body) if it.type.endswith("identifier"))
    if home in classes and (short in _CONSTRUCTORS or short == home.rpartition(".")[2]):
        return Definition(home, "class", parameters, uses)
    is_static = "static" in head.split() or (node.type == "function_item" and "self" not in head)
    is_method = (home in classes and not is_static) or ".prototype." in name
    typed = (_field(node, it) for it in ("type", "return_type", "result"))
    is_typed = any(it.type for it in parameters) or node.type in (
        "function_item",
        "function_definition",
    )
    returns = next(filter(None, typed), "void" if is_typed else "")
    returns += "*" * _field(node, "declarator").partition("(")[0].count("*")
    return Definition(
        _dotted(home, short),
        "method" if is_method else "function",
        parameters,
        uses,
        returns=returns,
    )


def _parameter_list(node: Node | None) -> Node | None:
    while node:
        if found := node.child_by_field_name("parameters") or node.child_by_field_name("parameter"):
            return found
        node = _inner(node)
    return None


def _parameters(node: Node) -> Iterator[Variable]:
    if node.type in ("comment", "self_parameter") or _text(node) == "void":
        return
    is_optional = node.type.startswith(("optional", "assignment", "rest", "variadic"))
    names = node.children_by_field_name("name") or [node]
    for name in map(_declared, names):
        yield Variable(_text(name), _type(node, name, "declarator"), is_optional)


def _variables(node: Node, owner: str) -> Iterator[Variable]:
    listed = node.children_by_field_name("declarator") or node.named_children
    for each in (it for it in listed if _parameter_list(it) is None):
        name = _declared(each)
        if name.type.endswith("identifier") and "function" not in _field(each, "value")[:20]:
            own = _text(each).partition("=")[0].replace(_text(name), "", 1).strip()
            yield Variable(_dotted(owner, _text(name)), _field(node, "type") + own)


def _type(node: Node, name: Node, field: str) -> str:
    """Its type field, and whatever C writes around the name."""
    around = _field(node, field) + _field(node, "dimensions")
    around = around.replace(_text(name), "", 1).replace("(*)[", "[][")  # a pointer to rows
    return f"{_field(node, 'type')} {around}".strip()


def _name(node: Node) -> str:
    """A function or an object that has none takes that of whatever holds it."""
    holder = node.parent
    assert holder
    if holder.type in ("variable_declarator", "assignment_expression", "pair", "field_definition"):
        return next(
            filter(None, (_field(holder, it) for it in ("name", "left", "key", "property")))
        )
    if _text(node.child_by_field_name("name")) or node.child_by_field_name("declarator"):
        return _text(node.child_by_field_name("name") or _declared(node))
    return "exported" if holder.type == "export_statement" else ""


def _inner(node: Node) -> Node | None:
    if node.type in ("reference_declarator", "parenthesized_declarator", "mut_pattern"):
        return node.named_children[-1]
    fields = (node.child_by_field_name(it) for it in ("declarator", "name", "pattern", "left"))
    return None if node.type == "qualified_identifier" else next(filter(None, fields), None)


def _declared(node: Node) -> Node:
    while inner := _inner(node):
        node = inner
    return node


def _below(node: Node, but_in: re.Pattern[str] | None = None) -> Iterator[Node]:
    nodes = [node]
    for each in nodes:
        nodes += () if but_in and but_in.fullmatch(each.type) else each.named_children
    return iter(nodes)


def _field(node: Node, name: str) -> str:
    return _text(node.child_by_field_name(name))


def _text(node: Node | None) -> str:
    return " ".join((node.text or b"").decode(errors="replace").split(" ")) if node else ""


def _dotted(owner: str, name: str) -> str:
    return f"{owner}.{name}".strip(".")
