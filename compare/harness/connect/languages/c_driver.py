"""The `main` that makes one call in C or C++, with the helpers in drivers/driver.h."""

import re
from collections.abc import Iterator
from itertools import count

from compare.harness.connect.calls import Call
from compare.harness.connect.outline import Entry, Outline, shape_of_type
from compare.harness.process.orders import Step
from puzzles.errors import InputError

_ROOM = 256
"""Rows or columns, where a parameter's type leaves that open."""
_MAIN = "cc_main"
"""The instance's main part as it was read. Plain arrays are written out in its shape."""


def main_for(call: Call, outline: Outline, main: str) -> str:
    writer = _Writer(outline, main)
    head = ["#undef int", "int main(int argc, char **argv) {", "cc_begin(argv);"]
    body = [line for step in call.steps for line in writer.step(step)]
    given = f"cc_value cc_given, {_MAIN} = {{0, 0, NULL}};"
    return "\n".join([*head, given, *body, *writer.reports.values(), "return cc_end();", "}"])


class _Writer:
    def __init__(self, outline: Outline, main: str) -> None:
        self._outline = outline
        self._main = main
        self._names = (f"cc_{number}" for number in count())
        self._object = self._class = ""
        self.reports: dict[str, str] = {}
        """For each place that may hold the answer afterwards, the code that writes it."""

    def step(self, step: Step) -> Iterator[str]:
        if not step.function:
            declared = next(
                (it.type for it in self._outline.examples if it.name == step.target), ""
            )
            yield from self._filling(self._spelt(step.target), declared, step.arguments[0])
            self._report(step.target, declared)
            return
        entry, names = self._entry(step), []
        for word, parameter in zip(step.arguments, entry.parameters, strict=False):
            names.append(self._object if word == "it" else next(self._names))
            if word != "it":
                yield from self._argument(names[-1], parameter.type, word)
        called = f"{self._spelt(step.function)}({', '.join(names)})"
        if step.target:
            self._object, self._class = next(self._names), entry.name
            yield f"auto &{self._object} = *new {called};"
            return
        yield f"cc_start(); {_returning(entry.returns, called)}"
        used = self._outline.reach(entry)
        for member in self._outline.examples if entry.kind == "method" else ():
            if member.name.removeprefix("it.") in used and shape_of_type(member.type)[0] == 2:
                self._report(member.name, member.type)

    def _entry(self, step: Step) -> Entry:
        name = re.sub(r"^it\.", f"{self._class}.", step.function)
        for entry in self._outline.entries:
            needed = sum(not parameter.optional for parameter in entry.parameters)
            if entry.name == name and needed <= len(step.arguments) <= len(entry.parameters):
                return entry
        raise InputError(f"there is no {name} that takes these arguments")

    def _spelt(self, name: str) -> str:
        is_member = name.startswith("it.")
        return self._object + name.removeprefix("it") if is_member else name.replace(".", "::")

    def _argument(self, name: str, declared: str, word: str) -> Iterator[str]:
        base, bracket, rest = declared.partition("[")
        yield f"static {base} {name}{(bracket + rest).replace('[]', f'[{_ROOM}]')};"
        yield from self._filling(name, declared, word)
        if word == self._main:
            self.reports.setdefault("argument", f'cc_key("argument"); {_writing(name, declared)}')

    def _filling(self, name: str, declared: str, word: str) -> Iterator[str]:
        yield f"cc_given = {f'{_MAIN} = ' * (word == self._main)}cc_read();"
        if not _is_plain(declared):
            yield f"cc_fill{'_each' * ('[' in declared)}({name}, cc_given);"
            return
        depth, pointers = shape_of_type(declared)[0], declared.count("*")
        if pointers == depth > 0:
            yield f"CC_ALLOCATE({name}, cc_given);"
        if pointers and depth == 2:
            yield f"CC_ALLOCATE_ROWS({name}, cc_given);"
        yield f"CC_FILL_{min(depth, 2)}({name}, cc_given);"

    def _report(self, variable: str, declared: str) -> None:
        """Only the first of an object's grids, and of the globals."""
        place = "object" if variable.startswith("it.") else "global"
        opening = f'cc_key("{place}"); cc_text("{{\\"{variable.rpartition(".")[2]}\\":");'
        writing = _writing(self._spelt(variable), declared)
        self.reports.setdefault(place, f'{opening} {writing} cc_text("}}");')


def _is_plain(declared: str) -> bool:
    """Whether C has the type too."""
    return "<" not in declared and shape_of_type(declared)[1] != "text"


def _writing(name: str, declared: str) -> str:
    if _is_plain(declared):
        depth, leaf = shape_of_type(declared)
        return f"CC_WRITE_{min(depth, 2)}({name}, {_MAIN}, {int(leaf == 'char')});"
    return f"cc_write_each({name}, {_MAIN}.count);" if "[" in declared else f"cc_write({name});"


def _returning(returns: str, called: str) -> str:
    """A pointer to a grid is to the argument, which is written anyway."""
    shape, is_plain = shape_of_type(returns), _is_plain(returns)
    if returns in ("void", "") or (is_plain and shape[0] and shape != (1, "char")):
        return f'{called}; cc_stop(); cc_key("returned"); cc_text("null");'
    if re.fullmatch("_?bool(?:ean)?", returns, re.IGNORECASE):
        writing = 'cc_text(cc_result ? "true" : "false");'
    elif is_plain and shape in ((1, "char"), (0, "number")):
        writing = "cc_string(cc_result);" if shape[0] else "cc_cell(cc_result, 0);"
    else:
        writing = "cc_write(cc_result);"
    return f'__typeof__({called}) cc_result = {called}; cc_stop(); cc_key("returned"); {writing}'
