"""The `main` that makes one call in C or C++, with the helpers in drivers/driver.h."""

import re
from collections.abc import Iterator
from itertools import count

from compare.harness.connect.calls import Call
from compare.harness.connect.outline import Entry, Outline, Variable, shape_of_type
from compare.harness.process.orders import Step
from puzzles.errors import InputError

_ROOM = 256
"""Rows or columns, where a parameter's type leaves that open."""


def main_for(call: Call, outline: Outline) -> str:
    writer = _Writer(outline)
    body = [line for step in call.steps for line in writer.step(step)]
    head = ["#undef int", "int main(int argc, char **argv) {", "cc_begin(argv);"]
    return "\n".join([*head, *body, *writer.reports, "return cc_end();", "}"])


class _Writer:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._numbers = count()
        self._object = self._class = ""
        self.reports: list[str] = []
        """The lines that write what the call has left in its argument and in variables."""

    def step(self, step: Step) -> Iterator[str]:
        if not step.function:
            yield from self._set(step.target)
            return
        entry = self._entry(step)
        names = []
        for word, parameter in zip(step.arguments, entry.parameters, strict=False):
            names.append(self._object if word == "it" else f"cc_{next(self._numbers)}")
            if word != "it":
                yield from self._argument(names[-1], parameter, is_part="{" in word)
        called = f"{self._spelt(step.function)}({', '.join(names)})"
        if step.target:
            self._object, self._class = f"cc_{next(self._numbers)}", entry.name
            yield f"auto &{self._object} = *new {called};"
        else:
            yield from _returning(entry, called)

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

    def _argument(self, name: str, parameter: Variable, is_part: bool) -> Iterator[str]:
        base, bracket, rest = parameter.type.partition("[")
        sizes = (bracket + rest).replace("[]", f"[{_ROOM}]")
        yield f"static {base} {name}{sizes};"
        yield from _filling(name, parameter.type)
        if is_part and not any('"argument"' in line for line in self.reports):
            self.reports += ['cc_key("argument");', _writing(name, parameter.type)]

    def _set(self, target: str) -> Iterator[str]:
        declared = next((it.type for it in self._outline.examples if it.name == target), "")
        yield from _filling(self._spelt(target), declared)
        if not self.reports:
            place = "object" if target.startswith("it.") else "global"
            name = target.rpartition(".")[2]
            self.reports += [f'cc_key("{place}");', f'cc_text("{{\\"{name}\\":");']
            self.reports += [_writing(self._spelt(target), declared), 'cc_text("}");']


def _is_plain(declared: str) -> bool:
    return "<" not in declared and shape_of_type(declared)[1] != "text"


def _label(name: str) -> str:
    return "cc_given_" + re.sub(r"\W", "_", name)


def _filling(name: str, declared: str) -> Iterator[str]:
    given, depth = _label(name), shape_of_type(declared)[0]
    yield f"cc_value {given} = cc_read();"
    if not _is_plain(declared):
        yield f"cc_fill{'_each' if '[' in declared else ''}({name}, {given});"
        return
    pointers = declared.count("*")
    if pointers == depth > 0:
        yield f"CC_ALLOCATE({name}, {given});"
    if pointers and depth == 2:
        yield f"CC_ALLOCATE_ROWS({name}, {given});"
    yield f"CC_FILL_{min(depth, 2)}({name}, {given});"


def _writing(name: str, declared: str) -> str:
    if not _is_plain(declared):
        return (
            f"cc_write_each({name}, {_label(name)}.count);"
            if "[" in declared
            else f"cc_write({name});"
        )
    depth, leaf = shape_of_type(declared)
    return f"CC_WRITE_{min(depth, 2)}({name}, {_label(name)}, {int(leaf == 'char')});"


def _returning(entry: Entry, called: str) -> Iterator[str]:
    """A pointer to a grid is to the argument, which is written anyway."""
    yield "cc_start();"
    returns = entry.returns
    if returns in ("void", "") or (
        _is_plain(returns) and "*" in returns and returns.replace(" ", "") != "char*"
    ):
        yield f'{called}; cc_stop(); cc_key("returned"); cc_text("null");'
        return
    yield f'__typeof__({called}) cc_result = {called}; cc_stop(); cc_key("returned");'
    if re.fullmatch("_?bool(?:ean)?", returns, re.IGNORECASE):
        yield 'cc_text(cc_result ? "true" : "false");'
    elif "*" in returns and _is_plain(returns):
        yield "cc_string(cc_result);"
    elif _is_plain(returns) and shape_of_type(returns) == (0, "number"):
        yield "cc_cell(cc_result, 0);"
    else:
        yield "cc_write(cc_result);"
