"""What the harness asks of a puzzle's file. Instances and answers pass as lines of JSON."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Protocol

from puzzles.own.choices import Chooser, Overrun
from puzzles.own.code import Code, Raised, quoted
from puzzles.own.instance import Instance, Origin, PuzzleFile
from puzzles.own.values import NotJson, identity, load
from puzzles.record import Checked

_OWN_MISTAKES = (NameError, ImportError, SyntaxError)
"""No answer, however ill-formed, is to blame for these."""


class Rules(Protocol):
    def file(self) -> PuzzleFile: ...

    def generate(self, size: int, seed: str) -> Instance: ...

    def replay(self, size: int, script: Sequence[int]) -> Instance | None:
        """What `generate` makes of these choices, if anything."""

    def parse(self, text: str, name: str) -> list[str]:
        """The instances in the text of a benchmark's file of this name."""

    def check(self, instance: str, answer: str) -> Checked: ...

    def write(self, instance: str) -> str: ...

    def read(self, instance: str, output: str) -> str | None:
        """The answer in a program's output. If there is none, text that `check` will reject."""

    def draw(self, instance: str, answer: str | None) -> str | None:
        """None if it cannot draw that."""


class LiveRules:
    """Runs the file in this process."""

    def __init__(self, code: Code) -> None:
        self._code = code

    def file(self) -> PuzzleFile:
        return self._code.file

    def generate(self, size: int, seed: str) -> Instance:
        return self._generate(size, Chooser(seed))

    def replay(self, size: int, script: Sequence[int]) -> Instance | None:
        try:
            return self._generate(size, Chooser(script=script))
        except (Overrun, Raised):  # choices that chance would hardly ever make
            return None

    def _generate(self, size: int, chooser: Chooser) -> Instance:
        value = self._code.call("generate", chooser, size, on=f"size {size}")
        if value is None:
            raise self._code.mistake("generate", f"returned no instance for size {size}")
        text = self._code.text_from("generate", value)
        return Instance(text, origin=Origin(size, chooser.made))

    def parse(self, text: str, name: str) -> list[str]:
        parsed = self._code.call("parse", text, on=name)
        instances = parsed if isinstance(parsed, Iterator) else iter([parsed])
        texts = self._code.texts_from("parse", instances, name)
        if not texts or "null" in texts:
            raise self._code.mistake("parse", f"found no instance in {name}")
        return texts

    def check(self, instance: str, answer: str, well_formed: bool = False) -> Checked:
        """On an answer that is known to be `well_formed`, `check` has no excuse to raise."""
        try:
            fault = self._code.apply("check", instance, load(answer))
        except NotJson:
            return Checked(f"this is not a JSON value: {quoted(answer)}")
        except Raised as raised:
            error = raised.__cause__
            if isinstance(error, AssertionError):
                return Checked(str(error) or f"it fails the assertion at {raised.place}")
            if well_formed or isinstance(error, _OWN_MISTAKES):
                raise
            return Checked(f"it is ill-formed: check raised {error!r:.200} at {raised.place}")
        if fault is None:
            cost = self._cost(instance, answer) if "cost" in self._code else None
            return Checked(cost=cost, identity=identity(load(answer)))
        if not (isinstance(fault, str) and fault):
            advice = "return None for a valid answer, or else the broken rule as text"
            raise self._code.mistake("check", f"returned {fault!r:.40}", advice)
        return Checked(fault)

    def _cost(self, instance: str, answer: str) -> float:
        cost = self._code.apply("cost", instance, load(answer))
        cost = cost.item() if hasattr(cost, "item") else cost
        if not isinstance(cost, int | float) or not isfinite(cost):
            raise self._code.mistake("cost", f"must return a number, not {cost!r:.40}")
        return int(cost) if cost == int(cost) else cost

    def write(self, instance: str) -> str:
        return self._text("write", self._code.apply("write", instance))

    def read(self, instance: str, output: str) -> str | None:
        try:
            answer = self._code.apply("read", instance, output)
        except Raised as raised:
            if isinstance(raised.__cause__, _OWN_MISTAKES):
                raise
            return f"{output.strip()} ({raised.place}: read raised {raised.__cause__!r})"
        return None if answer is None else self._code.text_from("read", answer)

    def draw(self, instance: str, answer: str | None) -> str | None:
        """`draw` need only cope with valid answers."""
        try:
            value = None if answer is None else load(answer)
            return self._text("draw", self._code.apply("draw", instance, value))
        except (Raised, NotJson):
            if answer is not None and self.check(instance, answer).fault is None:
                raise
            return None

    def _text(self, name: str, text: object) -> str:
        if not isinstance(text, str):
            raise self._code.mistake(name, f"must return text, not {text!r:.40}")
        return text.rstrip("\n")
