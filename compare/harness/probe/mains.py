"""The `main` that makes a call in a language other than Python, from its row's templates."""

import re
from collections.abc import Iterator
from typing import Any

from compare.harness.probe.calls import Call, Step
from compare.harness.probe.outline import Definition, Outline, shape_of_type
from puzzles.errors import InputError


class Main:
    def __init__(self, call: Call, outline: Outline, templates: dict[str, Any], main: str) -> None:
        """`main` is the part that may hold the answer afterwards."""
        self._outline, self._templates, self._main = outline, templates, main
        self._class = ""
        self._gives: dict[str, str] = {}
        self.takes: list[str] = []
        """The parts that it takes, in turn."""
        self.lines = [line for step in call.steps for line in self._step(step)]
        self.lines += self._gives.values()

    def _step(self, step: Step) -> Iterator[str]:
        if not step.function:
            declared = next(
                (it.type for it in self._outline.declared if it.name == step.target), ""
            )
            self.takes.append(step.arguments[0])
            yield self._write("assign", declared, name=self._spelt(step.target))
            self._give_variable(step.target, declared)
            return
        entry, arguments = self._entry(step), []
        for word, parameter in zip(step.arguments, entry.parameters, strict=False):
            if "{" not in word:
                none = self._templates.get("none", "0")
                arguments.append(none if word == "None" else self._spelt(word).replace("'", '"'))
                continue
            name = f"{word.strip('@{*}')}_{len(self.takes) + 1}"
            self.takes.append(word)
            yield self._write("declare", parameter.type, name=name)
            lent = self._templates.get("lend", {})
            how = next(
                (it for start, it in lent.items() if parameter.type.startswith(start)), "{name}"
            )
            arguments.append(how.format(name=name))
            if word == self._main:
                self._gives.setdefault("argument", self._give("argument", name, parameter.type))
        yield from self._calling(step, entry, ", ".join(arguments))

    def _calling(self, step: Step, entry: Definition, arguments: str) -> Iterator[str]:
        called, whole = (
            f"{self._spelt(step.function)}({arguments})",
            self._templates.get("whole", {}),
        )
        if entry.kind == "class":
            self._class = entry.name
            yield self._write(
                "make", self._spelt(entry.name), name=step.target, arguments=arguments
            )
        elif step.target:
            yield self._write("result", call=called).replace("result", step.target, 1)
        elif entry.returns == "void" or (
            "GIVE" in self._templates["give"] and not _is_plain(entry.returns)
        ):
            yield f"{called};"
        else:
            yield self._write("result", call=called)
            self._gives["returned"] = self._give("returned", "result", entry.returns)
        if self._class and "object" in whole:
            self._gives["object"] = whole["object"]
        if "global" in whole:
            self._gives["global"] = whole["global"].format(type=entry.owner or entry.name)
        used = self._outline.reach(entry) if entry.kind == "method" else ()
        for member in self._outline.declared:
            if member.name.removeprefix("it.") in used and shape_of_type(member.type)[0] == 2:
                self._give_variable(member.name, member.type)

    def _entry(self, step: Step) -> Definition:
        name = re.sub(r"^it\.", f"{self._class}.", step.function)
        for entry in self._outline.entries:
            needed = sum(not parameter.optional for parameter in entry.parameters)
            if entry.name == name and needed <= len(step.arguments) <= len(entry.parameters):
                return entry
        raise InputError(f"there is no {name} that takes these arguments")

    def _give_variable(self, variable: str, declared: str) -> None:
        place = "object" if variable.startswith("it.") else "global"
        if place not in self._templates.get("whole", {}):
            key = f"{place}.{variable.rpartition('.')[2]}"
            self._gives[key] = self._give(key, self._spelt(variable), declared)

    def _give(self, key: str, value: str, declared: str) -> str:
        return self._write("give", declared, key=key, value=value)

    def _spelt(self, name: str) -> str:
        return (
            name if name.startswith("it.") else name.replace(".", self._templates.get("scope", "."))
        )

    def _write(self, statement: str, declared: str = "", **words: str) -> str:
        if statement not in self._templates:
            raise InputError(f"this language's row has no way to {statement}")
        for pattern, new in self._templates.get("owned", ()):
            declared = re.sub(pattern, new, declared).strip()
        base, bracket, rest = declared.partition("[")
        depth = min(shape_of_type(declared)[0], 2)
        template: str = self._templates[statement]
        return template.format(
            type=declared, base=base.strip(), sizes=bracket + rest, depth=depth, **words
        )


def _is_plain(declared: str) -> bool:
    """C can give back nothing but numbers and arrays of them."""
    return shape_of_type(declared)[1] != "other" or "bool" in declared.lower()
