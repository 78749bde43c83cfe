"""An adapter as the harness sees it: a text, and the constants that it states. This runs none."""

import ast
import hashlib
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from compare.harness.process.orders import Order, Stage
from compare.harness.specs import CannotStart
from puzzles.record import MOST_YIELDS, Options, Puzzle

FILL_IN = "FILL IN"
"""Marks the lines of a draft that are still a guess."""
_SEAL = "# As probed: "
_UNINFORMED = re.compile(
    r"(?<!id)(?<!id )(?<!\bi)dfs|dls\b|depth (?:first|limited)|greedy|gbfs|best first|hill|anneal"
    r"|beam|weighted|genetic|random"
)
_INFORMED = re.compile(r"iterative deep|deepening|\bida|\ba ?star|a\*")


@dataclass(frozen=True)
class Constants:
    """Each stands in capitals in the adapter. docs/connecting.md says what they mean."""

    goal: str | None = None
    size: str | None = None
    other_sizes: tuple[str, ...] = ()
    cannot_take: tuple[str, ...] = ()
    shortest: bool | None = None
    once: bool = False
    reading: str | None = None
    marks: str = ""
    no: tuple[str, ...] = ()
    usual: tuple[str, ...] = ()
    skip_lines: int = 0
    lists_all: bool = False
    python: str | None = None
    confirmed: bool = True
    doubt: str | None = None
    untested: dict[str, str] = field(default_factory=dict, hash=False)
    left_out: dict[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Adapter:
    """One algorithm of an adapter."""

    text: str
    base: Path
    """The folder that its paths are relative to."""
    name: str = "the adapter"
    function: str = "solve"
    keywords: Mapping[str, Any] = field(default_factory=dict, hash=False)
    submission: str = ""
    python: str | None = None
    """The user's choice, which outranks the adapter's own."""
    any_length_for: tuple[str, ...] = ()
    algorithm: str = ""
    """Its name in its file, if that has several."""

    @cached_property
    def _tree(self) -> ast.Module:
        try:
            return ast.parse(self.text)
        except (SyntaxError, ValueError) as error:
            place = f"{self.name}:{getattr(error, 'lineno', 1)}"
            raise CannotStart(f"it does not compile: {error.args[0]}", place) from None

    @cached_property
    def functions(self) -> list[str]:
        """`solve`, or one `solve_NAME` for each algorithm."""
        names = [it.name for it in self._tree.body if isinstance(it, ast.FunctionDef)]
        return ["solve"] if "solve" in names else [it for it in names if it.startswith("solve_")]

    @cached_property
    def _code(self) -> str:
        """The text without the other algorithms."""
        others = (it for it in self._tree.body if getattr(it, "name", "") in self.functions)
        lines = self.text.splitlines()
        for node in reversed([it for it in others if getattr(it, "name", "") != self.function]):
            del lines[node.lineno - 1 : node.end_lineno]
        return "\n".join(lines)

    @cached_property
    def constants(self) -> Constants:
        """One that differs between algorithms is a dict by their names."""
        known = {it.name.upper() for it in fields(Constants)}
        stated: dict[str, Any] = {}
        for statement in self._tree.body:
            name = getattr(getattr(statement, "targets", [None])[0], "id", "")
            if name in known and isinstance(statement, ast.Assign):
                try:
                    value = self._own(name, ast.literal_eval(statement.value))
                    msgspec.convert(value, Constants)
                except (ValueError, TypeError, msgspec.ValidationError) as error:
                    why = error if isinstance(error, msgspec.ValidationError) else "no plain value"
                    cause = f"{name} cannot be read: {str(why).partition(' - at')[0]}"
                    raise CannotStart(cause, f"{self.name}:{statement.lineno}") from None
                stated |= value
        return msgspec.convert(stated, Constants)

    def _own(self, name: str, value: Any) -> dict[str, Any]:
        key, algorithm = name.lower(), self.function.removeprefix("solve_")
        if isinstance(value, dict) and key not in ("untested", "left_out"):
            return {key: value[algorithm]} if algorithm in value else {}
        is_one = isinstance(value, str) and isinstance(getattr(Constants, key, None), tuple)
        return {key: [value] if is_one else value}

    @property
    def summary(self) -> str:
        """The paragraph that probing puts under the docstring's first line."""
        said = (ast.get_docstring(self._tree) or "").partition("\n\nIt ")[2]
        is_true = said and not is_changed(self.text)
        return " ".join(said.split()).removesuffix(".") if is_true else f"runs {self.name}"

    @property
    def called(self) -> str:
        """The name of the algorithm, or else of the solver's function that it calls."""
        last = re.search(
            r"result = (?:await |spread\()?(?:[\w$]+(?:\.|::))*([\w$]+)[(,]", self.text
        )
        return self.algorithm or (last[1] if last and last[1] != "run" else "")

    @property
    def is_draft(self) -> bool:
        return f"# {FILL_IN}" in self.text

    @property
    def confirmed(self) -> bool:
        return self.constants.confirmed

    @property
    def doubt(self) -> str | None:
        return self.constants.doubt

    @property
    def untested(self) -> dict[str, str]:
        return self.constants.untested | self.constants.left_out

    @property
    def is_whole(self) -> bool:
        return not self.constants.untested

    @property
    def shortest(self) -> bool:
        names = {self.called, *re.split("[:.=]", self.called)}
        if {it.casefold() for it in self.any_length_for} & {it.casefold() for it in names}:
            return False
        stated = self.constants.shortest
        return promises_shortest(self.function) if stated is None else stated

    @property
    def any_goal(self) -> bool:
        return self.constants.goal == "any"

    @property
    def other_sizes(self) -> tuple[str, ...]:
        return self.constants.other_sizes

    @cached_property
    def reusable(self) -> bool:
        is_program = re.search(r"_(?:main|call)\w*\.\w+\(|\.run\((?:lines|text)", self._code)
        is_mixed = "program(" in self.text and (is_program or len(self.functions) == 1)
        return "load(" in self.text and not (is_mixed or self.constants.once)

    @property
    def form(self) -> tuple[str, str] | None:
        """The layout and the marks in which it hands over the instance."""
        if found := re.search(r'shaped\([^"]*"([\w-]+)"(?:, "(.*?)")?\)', self._code):
            return found[1], found[2] or "0"
        return None if self.takes_text else ("lists", "0")

    @property
    def options(self) -> dict[str, str]:
        """The puzzle's options that the solver takes for granted."""
        stated = {"goal": self.constants.goal, "size": self.constants.size}
        return {key: value for key, value in stated.items() if value not in (None, "any") and value}

    @cached_property
    def takes_text(self) -> bool:
        return re.search(r"(?<![\w])text\(\)", self._code) is not None

    @cached_property
    def reads_prints(self) -> bool:
        return "printed()" in self._code or "survey(" in self._code

    @cached_property
    def stage(self) -> Stage:
        own = self.constants.python
        python = self.python or (own and (str(self.base / own) if "/" in own else own))
        loads = re.findall(r"""\bload\(.*|\bprogram\(.*\.(?:py|ipynb)["']""", self.text)
        return Stage(self.base, python, self.submission, tuple(loads))

    def cannot_express(self, puzzle: Puzzle[Any], instance: object) -> str | None:
        """What the instance has that the solver cannot be given."""
        if puzzle.dialect is None:
            return None
        limits = self.constants.cannot_take
        lack = next((it for it in limits if puzzle.dialect.has(instance, it)), None)
        return lack or puzzle.dialect.misfit(instance, self.options, self.takes_text)

    def order(self, puzzle: Puzzle[Any], instance: object, options: Options) -> Order:
        return Order(
            self.stage,
            self.text,
            self.name,
            self.function,
            puzzle.dialect.values(instance) if puzzle.dialect else (puzzle.as_value(instance),),
            dict(self.keywords),
            puzzle.for_program(instance, options) if self.takes_text else None,
            seed=zlib.crc32(puzzle.text(instance).encode()),
            mute=not self.reads_prints,
            first_only=self.constants.lists_all,
            most_yields=MOST_YIELDS if puzzle.has_values else None,
        )


def promises_shortest(name: str) -> bool:
    """Depth-first, greedy and local searches never did. Any other name does."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name).lower()
    return not _UNINFORMED.search(words) or (
        "weighted" not in words and bool(_INFORMED.search(words))
    )


def sealed(text: str) -> str:
    """With a last line that shows whether it has been edited since probing wrote it."""
    return f"{text}\n\n{_SEAL}{hashlib.sha256(text.encode()).hexdigest()[:12]}\n"


def unsealed(text: str) -> str:
    return text.partition(f"\n\n{_SEAL}")[0].rstrip("\n") + "\n"


def is_changed(text: str) -> bool:
    return sealed(text.partition(f"\n\n{_SEAL}")[0]) != text
