"""A user's file as a puzzle. Making one runs nothing; its `rules` decide where the code runs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from puzzles.errors import InputError, excerpt, option
from puzzles.own import audit, benchmarks, hunt, shrink
from puzzles.own.answers import answer_in
from puzzles.own.challenge import Challenger
from puzzles.own.instance import Instance, PuzzleFile
from puzzles.own.rules import Rules
from puzzles.own.scrutiny import Scrutiny
from puzzles.own.values import NotJson, dump, load, picture, values_in
from puzzles.record import (
    Case,
    Checked,
    CodeLine,
    Kind,
    Option,
    Options,
    Oracle,
    Puzzle,
    Question,
    Shrinker,
)
from puzzles.solving import Cell, Solver
from puzzles.source import Source

DEFAULT_SIZE = 5
LARGEST_SIZE = 1_000_000


class OwnPuzzle(Puzzle[Instance]):
    default_count = 10
    one_line = True
    draws_over_instance = False
    under_test = has_values = True
    options = (
        Option(
            "gap", "accept costs within this share of the least, such as 5%", ("dialect",), "SHARE"
        ),
    )

    def __init__(self, name: str, rules: Rules, challenger: Challenger | None = None) -> None:
        """`name` is the file's path. With no `challenger`, only the solvers' answers count."""
        self.name = name
        self.path = Path(name).resolve()
        self.rules = rules
        self._scrutiny = challenger and Scrutiny(rules, challenger)
        self._audited = False

    @property
    def question(self) -> Question:  # type: ignore[override]
        return "cheapest" if self.has("cost") else "any"

    @property
    def address(self) -> str:
        return str(self.path)

    def has(self, function: str) -> bool:
        return function in self.rules.file().functions

    def offers(self, solver: Solver) -> bool:
        return solver.needs is None or self.has(solver.needs)

    def gap(self, options: Options) -> float:
        if "gap" not in options:
            return 0.0
        if not self.has("cost"):
            raise InputError(option("gap") + " needs a function cost(instance, answer)", self.name)
        return parse_gap(options["gap"])

    def read(self, source: Source, options: Options) -> Iterator[Case[Instance]]:
        if self.has("parse"):
            return benchmarks.read(self.rules, source)
        return (Case(place, Instance(dump(value))) for place, value in values_in(source))

    def text(self, instance: Instance) -> str:
        return instance.text

    def restore(self, text: str, resource: PuzzleFile | None) -> Instance:
        try:
            return Instance(dump(load(text)), resource)
        except NotJson as error:
            raise InputError(f"an instance is not JSON: {error}") from None

    def resource(self, instance: Instance) -> PuzzleFile:
        return self.rules.file()

    def load_resource(self, stored: Mapping[str, Any]) -> PuzzleFile:
        return PuzzleFile.restore(self.path, stored)

    def for_program(self, instance: Instance, options: Options) -> str:
        text = self.rules.write(instance.text) if self.has("write") else instance.text
        return text.removesuffix("\n") + "\n"

    def as_value(self, instance: Instance) -> Any:
        return load(instance.text)

    def answer_in(self, instance: Instance, output: str) -> str | None:
        if self.has("read"):
            return self.rules.read(instance.text, output)
        return answer_in(instance.text, output)

    def check(self, instance: Instance, answer: str) -> Checked:
        return self.rules.check(instance.text, answer)

    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Instance]
    ) -> Iterator[Case[Instance]]:
        size = _size(options, DEFAULT_SIZE)
        audit.audit_generate(self.rules, self.name)
        for number in range(1, count + 1):
            instance = self.rules.generate(size, f"{seed} {size} {number}")
            yield Case(f"{size}-{seed}-{number}", instance)

    def hunt(self, options: Options, seed: int, oracle: Oracle[Instance]) -> list[Kind[Instance]]:
        largest = _size(options, hunt.LARGEST)
        audit.audit_generate(self.rules, self.name)
        self._audit(oracle)
        aim = self._scrutiny.aim if self._scrutiny else lambda instance: None
        return hunt.kinds(self.rules, seed, largest, aim)

    def audit(self, oracle: Oracle[Instance]) -> None:
        if self.has("generate"):
            self._audit(oracle)
            if self._scrutiny:  # A hunt has no need to: it shows the small case itself.
                self._scrutiny.extends_doubt = True

    def _audit(self, oracle: Oracle[Instance]) -> None:
        if not self._audited:
            trials = audit.try_small(self.rules, oracle)
            audit.audit_check(self.rules, self.name, trials)
            self._audited = True
            if self._scrutiny:
                self._scrutiny.trials = trials

    def doubt(self, solver: str) -> str | None:
        return self._scrutiny.doubt(solver) if self._scrutiny else None

    def remarks(self) -> Sequence[str]:
        return self._scrutiny.remarks() if self._scrutiny else ()

    def other_solutions(self, instance: Instance, best: str | None, every: bool) -> Sequence[str]:
        return self._scrutiny.other_solutions(instance, best, every) if self._scrutiny else ()

    def forbidding(self, instance: Instance, solution: str) -> Sequence[CodeLine]:
        return self._scrutiny.forbidding(instance.text, solution) if self._scrutiny else ()

    def shrinkers(self, options: Options) -> Sequence[Shrinker[Instance]]:
        return [shrink.Variants(self.rules)]

    def measure(self, instance: Instance) -> int:
        return shrink.bulk(instance)[0]

    def draw(
        self, instance: Instance, answer: str | None = None, marks: Sequence[Cell] = ()
    ) -> str:
        if self.has("draw") and (drawn := self.rules.draw(instance.text, answer)) is not None:
            return drawn
        text = instance.text if answer is None else answer
        try:
            return picture(load(text))
        except NotJson:
            return text

    def drawings(self, instance: Instance, answers: Iterable[str]) -> dict[str, str] | None:
        if not self.has("draw"):
            return None
        drawn = {each: self.rules.draw(instance.text, each or None) for each in {"", *answers}}
        return {answer: text for answer, text in sorted(drawn.items()) if text is not None}


def parse_gap(typed: object) -> float:
    """`5%` or `0.05`. A bare 5 is refused rather than read as 500%."""
    match = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,18}) ?(%?)", str(typed).strip())
    if not match or (not match[2] and float(match[1]) >= 1):
        raise InputError(option("gap") + f" is a share such as 5%, not {excerpt(str(typed))}")
    return float(match[1]) / (100 if match[2] else 1)


def _size(options: Options, default: int) -> int:
    text = str(options.get("size", default)).strip()
    if not re.fullmatch("[0-9]{1,7}", text) or not 1 <= int(text) <= LARGEST_SIZE:
        raise InputError(f"a size is a number from 1 to {LARGEST_SIZE:,}, not {excerpt(text)}")
    return int(text)
