"""The ways in which people pass a puzzle to their solvers, and print its answers.

The harness finds out which of them a solver follows by sending it probes: easy instances whose
answers are known.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from puzzles.layouts import as_text

Instance = TypeVar("Instance")


class Form(NamedTuple):
    """How an instance is passed."""

    layout: str
    """One that `adapt.shaped` makes, or `text` for the puzzle's own text form."""
    marks: str = ""
    """What stands for an empty cell, in the puzzle's own terms."""

    def applied_to(self, rows: str, plain_marks: str = "0") -> str:
        """Python that gives these rows this form."""
        marks = "" if self.marks == plain_marks else f', "{self.marks}"'
        return f'shaped({rows}, "{self.layout}"{marks})'


TEXT = Form("text")
ONE_DIGIT = ("line", "rows", "strings", "dict")
"""Layouts with no room for a number above 9."""


class Feed(NamedTuple):
    """How a program is given an instance."""

    form: Form
    lines: str = ""
    """What it reads, such as `{size} {board}`: each word on a line of its own."""
    arguments: str = ""
    """Such as `{file}`, the name of a file that holds those lines."""


@dataclass(frozen=True)
class Probe(Generic[Instance]):
    instance: Instance
    role: Literal["easy", "finished", "several", "unsolvable", "open"] = "easy"
    """A `finished` one is solved as it stands, so a solver gets it right without reading it. An
    `open` one has no givens, so it is the same in any form."""
    cost: int | None = None


class Way(NamedTuple):
    """A way to read an output."""

    words: str
    use: Literal["plain", "doubtful", "fallback", "partial", "stated"] = "plain"
    """A `doubtful` one may as well be a bug. A `fallback` or `partial` one passes over some of an
    output, so it comes last. Only the user can choose a `stated` one."""


@dataclass(frozen=True)
class Reading:
    """What an output is taken to be."""

    name: str | None = None
    marks: str = ""
    is_text_form: bool = True
    printed: bool = True
    """A value that is returned is all answer. What is printed may hold a log of the search too."""
    usual: Collection[str] = ()
    """The wording of lines that this solver prints whatever its answer."""


@dataclass(frozen=True)
class Found:
    """Everything in an output that has the shape of an answer."""

    answers: Sequence[str] = ()
    """Each in the answer's text form. They may be wrong."""
    length: int | None = None
    """That of a path, where it gives no path."""
    unfinished: str | None = None
    """The instance shown again, as it was or partly solved, with no answer after it."""
    fault: str | None = None
    """What is wrong with the answers that their text form cannot show."""
    doubt: str | None = None
    """Why it cannot be told what the output claims."""
    is_log: bool = False
    """It shows the states of a search that reached the goal, and no answer."""

    @property
    def claims(self) -> bool:
        return bool(self.answers) or self.length is not None


class Dialect(ABC, Generic[Instance]):
    names: ClassVar[str]
    """A pattern for words in the names of this puzzle's solvers, beyond those of any search."""
    parameters: ClassVar[Sequence[str]]
    """Those of an adapter's `solve`."""
    answer: ClassVar[str]
    """What that returns, in a few words."""
    roles: ClassVar[Sequence[str]]
    """The parts of an instance that a solver's parameters take, if their names say nothing."""
    files: ClassVar[Collection[str]] = ()
    """The parts that a program's arguments name as files."""
    in_place: ClassVar[bool] = True
    """An answer looks like its instance, so it may be left in the argument."""
    luck: ClassVar[int] = 1
    """How many probes an output that is no answer may come near by chance."""
    grids: ClassVar[Sequence[str]]
    """The parts that are laid out as the form says."""
    synonyms: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Other parts to try for a parameter that takes this one."""
    assumptions: ClassVar[Mapping[str, str]] = {}
    """The options that a solver may take for granted, and how to say that it does."""
    other_sizes: ClassVar[Sequence[str]] = ()
    """Sizes that a solver may take too. One that does not take the first is not sent the rest."""

    @property
    def main(self) -> str:
        """The part that is the instance itself, as a call names it."""
        return f"{{{self.roles[0]}}}"

    def ways(self, options: Mapping[str, Any]) -> Mapping[str, Way]:
        """Each way to read an output, the likeliest first."""
        return {"grid": Way("the grid")}

    def meaning(self, marks: str) -> str:
        return f"{marks if marks.strip() and marks[0].isalnum() else repr(marks)} for an empty cell"

    def as_text(self, instance: Instance, value: Any) -> str:
        """A value that was returned, laid out as a program would print it."""
        return as_text(value)

    def search(
        self, instance: Instance, output: str, reading: Reading, options: Mapping[str, Any]
    ) -> Found:
        """Where the adapter does not say how to read it, the first ordinary way that finds any."""
        if reading.name:
            return self.find(instance, output, reading)
        for name, way in self.ways(options).items():
            if way.use in ("plain", "partial"):
                found = self.find(instance, output, replace(reading, name=name))
                if found.claims or found.doubt:
                    break
        return found

    def variants(
        self, options: Mapping[str, Any], source: str, examples: Mapping[str, Any]
    ) -> list[dict[str, str]]:
        """Options that a solver may take for granted, the likeliest for this source first."""
        return [{}]

    def may_be_an_instance(self, example: Any) -> bool:
        """Whether a value that a source writes out is more than a table."""
        return True

    def limits(self, form: Form, told: Collection[str], options: Mapping[str, str]) -> list[str]:
        """What is lost on a solver that is `told` these parts, for an adapter's CANNOT_TAKE."""
        return []

    @abstractmethod
    def has(self, instance: Instance, limit: str) -> bool:
        """Whether it has what one of the `limits` names."""

    def misfit(self, instance: Instance, options: Mapping[str, str], is_text: bool) -> str | None:
        """How it differs from what a solver takes for granted."""
        return None

    @abstractmethod
    def values(self, instance: Instance) -> tuple[Any, ...]:
        """The arguments of an adapter's `solve`."""

    @abstractmethod
    def parts(self, form: Form) -> dict[str, str]:
        """All that a solver may be given, by role, as Python in terms of the `parameters`."""

    @abstractmethod
    def probes(self, options: Mapping[str, Any]) -> list[Probe[Instance]]:
        """The easiest first."""

    @abstractmethod
    def forms(self, source: str) -> list[Form]:
        """Those that a function in this source code may take, beside the text form."""

    @abstractmethod
    def feeds(self, source: str) -> list[Feed]:
        """Those that a program may read, beside the text form."""

    @abstractmethod
    def role(self, name: str) -> str | None:
        """What a parameter of this name, in lower case, takes: a `{part}` or a number."""

    @abstractmethod
    def find(self, instance: Instance, output: str, reading: Reading) -> Found:
        """In linear time. It never raises."""

    @abstractmethod
    def resembles(self, probe: Probe[Instance], found: Found) -> bool:
        """Whether a wrong answer still shows that the solver took in this very instance."""


def dimensions(rows: str) -> dict[str, str]:
    height, width = f"len({rows})", f"len({rows}[0])"
    return {"size": height, "height": height, "width": width, "widths": f"[{width}] * {height}"}
