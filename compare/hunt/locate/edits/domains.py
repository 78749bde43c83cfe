"""Values that a search strikes out for one choice, and does not give back for the next."""

import re
from collections.abc import Iterator

from compare.hunt.locate.edits.change import Edit, before, edit, rewrite
from compare.hunt.locate.edits.names import Names
from compare.hunt.locate.syntax import Node

_NARROWING = re.compile(
    r"(self\.\w*(?:domain|candidat|possib|option)\w*)\[[^]]*]\s*(\.(remove|discard)\(|-?=(?!=))"
)
_COPY = "{{key: values.copy() for key, values in {}.items()}}"


def edits(node: Node, names: Names) -> Iterator[Edit]:
    search = node.within("function") if node.kind == "for" and node.source.is_python else None
    if search and any(it.verb == search.title for it in node.walk("call")):
        yield from (it.remedy_for("false no") for it in _restoring(node, search, names))


def _restoring(loop: Node, search: Node, names: Names) -> Iterator[Edit]:
    narrowing = {
        it: table
        for it in search.walk("call", "assignment")
        if (table := _narrowed_by(it, names, {search.title}))
    }
    if not narrowing:
        return
    table = next(iter(narrowing.values()))
    made = list(search.walk("assignment"))
    shallow = (table, f"{table}.copy()", f"dict({table})", f"copy.copy({table})")
    for saving in (it.children[-1] for it in made if it.children[-1].text in shallow):
        yield rewrite(1.3, saving, _COPY.format(table))
    is_restored = any(it.children[0].text == table for it in made)
    yield edit(
        0.6 if is_restored else 1.2,
        list(narrowing)[:3],
        before(loop, f"saved = {table}"),
        before(loop.children[-1].children[0], f"{table} = {_COPY.format('saved')}"),
    )


def _narrowed_by(step: Node, names: Names, seen: set[str]) -> str | None:
    """The table of values that it strikes from, itself or through what it calls."""
    if found := _NARROWING.match(step.text):
        return found[1]
    if step.verb in seen or step.verb not in names.functions:
        return None
    seen.add(step.verb)
    steps = names.functions[step.verb].walk("call", "assignment")
    return next(filter(None, (_narrowed_by(it, names, seen) for it in steps)), None)
