"""A candidate, written out as an adapter."""

import json
import keyword
import os
import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compare.harness.adapters import adapt
from compare.harness.adapters.adapt.shapes import LAYOUTS
from compare.harness.adapters.adapter import FILL_IN
from compare.harness.probe.calls import Candidate, Step
from compare.harness.probe.mains import Main
from compare.harness.probe.source import Source
from puzzles.dialect import TEXT
from puzzles.errors import InputError
from puzzles.record import Puzzle

_TAKEN = {
    *adapt.__all__,
    "grid",
    "board",
    "goal",
    "words",
    "it",
    "given",
    "result",
    "back",
    "solve",
}
_NEEDS_NO_MODULE = re.compile(
    r"it(?:\..*)?|its_\w+|no_estimate|None|True|False|-?[0-9][0-9.e-]*|.*[])]"
)
_WIDTH = 96


@dataclass
class Returning:
    """What an adapter returns, and what it states."""

    places: Sequence[str] = ()
    """Where the answer is, such as `returned.0`. With none, it returns a survey of them all."""
    solved: str = ""
    """Python for the solver's own yes or no, in terms of `result`."""
    numbers: dict[str, str] = field(default_factory=dict)
    """The places of its stated `length`, and of its counters."""
    constants: dict[str, Any] = field(default_factory=dict)
    summary: str = ""


class Writer:
    def __init__(self, source: Source, puzzle: Puzzle[Any], candidate: Candidate) -> None:
        self._source, self._puzzle, self._candidate = source, puzzle, candidate
        self._call, dialect = candidate.call, puzzle.dialect
        self._parameters = (
            dialect.parameters if dialect else ["instance" if puzzle.has_values else "sentence"]
        )
        self._parts = {"instance": "text()"}
        if dialect and candidate.form != TEXT:
            self._parts = dialect.parts(candidate.form)
        if unknown := self._call.parts - self._parts.keys():
            known = ", ".join(f"{{{name}}}" for name in self._parts)
            raise InputError(f"a call has no {{{min(unknown)}}} here; it may have {known}")
        self._main = dialect.main if dialect else ""
        self._name = _identifier(source.path.stem if source.path else "solver")
        self._is_foreign = not (source.is_python or candidate.is_program)

    def text(self, returning: Returning, notes: Sequence[str] = ()) -> str:
        """`notes` are comments for whoever has to finish it."""
        if self._candidate.is_program:
            opening, body = self._running(returning.places)
        else:
            opening, body = self._in_its_language() if self._is_foreign else self._in_python()
            typed = f"type_in({self._typed()})"
            body = [typed, *body] if self._call.lines else body
        body.append(f"return {self._returned(returning)}")
        stated = [f"{name.upper()} = {_literal(it)}" for name, it in returning.constants.items()]
        function = [f"def solve({', '.join(self._parameters)}):", *(f"    {it}" for it in body)]
        code = "\n".join([*(f"# {it}" for it in notes), opening, *stated, "", "", *function])
        bare = re.sub(r'""".*?"""|"(?:\\.|[^"\\\n])*"|#[^\n]*', "", code, flags=re.DOTALL)
        helpers = [it for it in adapt.__all__ if re.search(rf"(?<![\w.]){it}\(", bare)]
        helpers += ["no_estimate"] * ("no_estimate" in self._candidate.spelt)
        helpers += ["filled", "slots"] * any("slots(" in it for it in notes)
        shown = self._source.path.name if self._source.path else "the command"
        said = (
            "\n\n"
            + textwrap.fill(
                f"It {returning.summary}.", _WIDTH, break_long_words=False, break_on_hyphens=False
            )
            + "\n"
        )
        heading = f"How Crosscheck calls {shown}. Change it if it is wrong."
        heading += said if returning.summary else ""
        heading = heading.replace("\\", "\\\\").replace('"""', "'''")
        return f'"""{heading}"""\n\nfrom adapt import {", ".join(sorted(set(helpers)))}\n\n{code}'

    def sending(self) -> str:
        """How it is called, in words."""
        candidate, dialect, source = self._candidate, self._puzzle.dialect, self._source
        call = candidate.spelt.replace("**", "")
        if match := re.fullmatch(r"it = ([^;]*); it(\.[^;]*)", call):
            call = match[1] + match[2]
        is_inside = source.path and source.spec.path and source.spec.path.is_dir()
        where = f" in {self._relative(source.path)}" if source.path and is_inside else ""
        form = "its value" if "**" in candidate.spelt else "the text form"
        if dialect and candidate.form != TEXT:
            form = f"{LAYOUTS[candidate.form.layout][0]}, {dialect.meaning(candidate.form.marks)}"
        return f"{'runs' if candidate.is_program else 'calls'} `{call}`{where} with {form}"

    def _in_python(self) -> tuple[str, list[str]]:
        source, spec, body = self._source, self._source.spec, []
        assert source.path
        file = source.path.parent if source.path.stem == "__init__" else source.path
        given = [_literal(self._relative(file)), *["whole=True"] * self._candidate.whole]
        if spec.function and spec.directory.resolve() != source.path.parent:
            given.append(f"folder={_literal(self._relative(spec.directory.resolve()))}")
        role, dialect = self._main[1:-1], self._puzzle.dialect
        is_passed = role in self._call.parts and not self._parts[role].isidentifier()
        if dialect and dialect.in_place and is_passed:
            body.append(f"given = {self._parts[role]}")
            self._parts = self._parts | {role: "given"}
        unknown = [it[1:] for step in self._call.steps for it in step.arguments if it[0] == "?"]
        guess = f"{self._parameters[0]}  # {FILL_IN}: what it takes as"
        body += [f"{_identifier(name)} = {guess} {name}" for name in unknown]
        body += map(self._statement, self._call.steps)
        return f"{self._name} = load({', '.join(given)})", body

    def _statement(self, step: Step) -> str:
        arguments = [self._word(word) for word in step.arguments]
        if not step.function:
            value = arguments[0]
        elif step.arguments[:1] == ("**{instance}",):
            value = f"spread({', '.join([self._word(step.function), 'instance', *arguments[1:]])})"
        else:
            value = f"{self._word(step.function)}({', '.join(arguments)})"
        return f"{self._word(step.target) if step.target else 'result'} = {value}"

    def _word(self, word: str) -> str:
        if named := re.fullmatch(r"(\w+)=(.+)", word):
            return f"{named[1]}={self._word(named[2])}"
        if word[0] == "@":
            return f"saved(lines({self._word(word[1:])}))"
        if word[0] in "{*?":
            return self._parts.get(word.strip("{*}")) or _identifier(word[1:])
        if word[0] == "'":
            return _literal(word[1:-1])
        return word if _NEEDS_NO_MODULE.fullmatch(word) else f"{self._name}.{word}"

    def _in_its_language(self) -> tuple[str, list[str]]:
        main = Main(self._call, self._source.outline, self._source.row["write"], self._main)
        code = "".join(f"\n    {line}" for line in main.lines)
        self._name = _identifier(self._call.steps[-1].function.rpartition(".")[2] + "_call")
        given = ", ".join(map(self._word, main.takes))
        body = [f"back = {self._name}.call({given})", 'result = back["returned"]']
        return f'{self._name} = program({self._files()}, main="""{code}\n""")', body

    def _running(self, places: Sequence[str]) -> tuple[str, list[str]]:
        source, call, dialect = self._source, self._call, self._puzzle.dialect
        self._name, words = f"{self._name}_main", call.arguments or ()
        as_files = [it for it in (dialect.files if dialect else ()) if f"{{{it}}}" in words]
        given = [self._typed() if call.lines else '""']
        for word in words if source.path else ():
            is_path = word == "{file}" or word[1:-1] in as_files
            given += (
                [] if word[0] == "@" else [_literal(word) if is_path else self._typed_word(word)]
            )
        if as_files:
            files = ", ".join(f'"{it}": lines({self._parts[it]})' for it in as_files)
            given.append(f"files={{{files}}}")
        if reads := [word[1:] for word in words if word[0] == "@"]:
            given[0] = f"reads={{{_literal(reads[0])}: {given[0]}}}"
            given = ['""', *given[1:], given[0]] if given[1:] else given
        others = [
            name for name in source.data_files if name not in reads and _is_written(name, source)
        ]
        if wrote := next((it[5:] for it in places if it.startswith("file:")), others):
            given.append(f"writes={_literal(wrote)}")
        given += [f"{step.target}={self._word(step.arguments[0])}" for step in call.steps]
        body = [f"result = {self._name}.run({', '.join(given)})"]
        return f"{self._name} = {self._program(places)}", body

    def _program(self, places: Sequence[str]) -> str:
        source = self._source
        if source.path is None:
            return f"command({_literal(shlex.join(source.spec.command))})"
        given = [self._files()]
        if not source.is_python:
            start = next((it.owner for it in source.outline.entries if it.short_name == "main"), "")
            given += [f'start="{start.replace(".", "$")}"'] * (start not in ("", source.path.stem))
            names = [step.target for step in self._call.steps]
            given += [f"replacing={_literal(names)}"] * bool(names)
        given += [f'keeps="{it.split(".")[1]}"' for it in places if it.startswith("global.")]
        return f"program({', '.join(given)})"

    def _typed(self) -> str:
        items = [self._typed_word(word) for word in self._call.lines]
        return items[0] if items == ["text()"] else f"lines({', '.join(items)})"

    def _typed_word(self, word: str) -> str:
        return "*" * (word[0] == "*") + self._word(word) if "{" in word[:2] else _literal(word)

    def _files(self) -> str:
        assert self._source.path
        return ", ".join(
            _literal(self._relative(it)) for it in (self._source.path, *self._source.linked)
        )

    def _relative(self, path: Path) -> str:
        return os.path.relpath(path, self._source.base)

    def _returned(self, returning: Returning) -> str:
        if not returning.places:
            return f"survey({', '.join(self._surveyed())})"
        answers = [self._place(place) for place in returning.places]
        answer = f"result and [{', '.join(answers)}]" if answers[1:] else answers[0]
        beside = [f"solved={returning.solved}"] * bool(returning.solved)
        beside += [f"{name}={self._place(place)}" for name, place in returning.numbers.items()]
        return f"claim({', '.join([answer, *beside])})" if beside else answer

    def _surveyed(self) -> Iterator[str]:
        if self._is_foreign or self._candidate.is_program:
            yield "**back" if self._is_foreign else "result"
            return
        yield f"result, {self._name}"
        if self._main[1:-1] in self._call.parts:
            yield f"argument={self._place('argument')}"
        if any(step.target == "it" for step in self._call.steps):
            yield "object=it"

    def _place(self, place: str) -> str:
        root, *steps = place.split(".")
        if self._candidate.is_program:
            value, steps = "result", steps[1:] if root == "global" else []
        elif root == "either":
            value = f"result if isinstance(result, list) else {self._place('argument')}"
        elif root in ("returned", "printed"):
            value = "result" if root == "returned" else "printed()"
        elif self._is_foreign:
            value = f'back["{root}"]'
        elif root == "argument":
            value = self._parts.get(self._main[1:-1], "None")
        else:
            value = f"{'it' if root == 'object' else self._name}.{steps.pop(0)}"
        keys = [step if step.isdecimal() else _literal(step) for step in steps]
        return f"pick({', '.join([value, *keys])})" if keys else value


def _is_written(name: str, source: Source) -> bool:
    """Whether a data file that the source names may be one that it writes."""
    folder = source.path.parent if source.path else source.base
    quoted = re.escape(name)
    writing = rf"""{quoted}["'], *(?:mode *= *)?["'][wa]|(?:ofstream|Writer|writeFile).*{quoted}"""
    is_new = not (folder / name).exists() or name.startswith("out")
    return is_new or re.search(writing, source.all_text) is not None


def _identifier(name: str) -> str:
    word = re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_").lower()
    is_fit = word.isidentifier() and word not in _TAKEN and not keyword.iskeyword(word)
    return word if is_fit else f"my_{word}".rstrip("_")


def _literal(value: Any) -> str:
    if isinstance(value, bool):
        return repr(value)
    text = json.dumps(value, ensure_ascii=False)
    is_long = len(text) > _WIDTH - 16 and isinstance(value, Mapping | list | tuple)
    return json.dumps(value, ensure_ascii=False, indent=4) if is_long else text
