"""The ways in which people pass a puzzle to their solvers, and print its answers.

The harness finds out which of them a solver follows by sending it probes: easy instances whose
answers are known.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

Instance = TypeVar("Instance")


class Form(NamedTuple):
    """How an instance is passed."""

    layout: str
    """A key of `layouts.LAYOUTS`, or `text` for the puzzle's own text form."""
    marks: str = ""
    """What stands for an empty cell, in the puzzle's own terms."""


TEXT = Form("text")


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
    role: Literal["easy", "finished", "several", "unsolvable"] = "easy"
    """A `finished` one is solved as it stands, so a solver gets it right without reading it."""
    cost: int | None = None


class Way(NamedTuple):
    """A way to read an output."""

    words: str
    use: Literal["plain", "foreign", "doubtful", "partial", "stated"] = "plain"
    """Our text form rules out a `foreign` one. A `doubtful` one may as well be a bug. A `partial`
    one passes over some of an answer, so it comes last. Only the user can choose a `stated` one."""


@dataclass(frozen=True)
class Reading:
    """What an output is taken to be."""

    name: str | None = None
    form: Form = TEXT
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

    @property
    def claims(self) -> bool:
        return bool(self.answers) or self.length is not None


class Customs(ABC, Generic[Instance]):
    names: ClassVar[str]
    """A pattern for words in the names of this puzzle's solvers, beyond those of any search."""
    roles: ClassVar[Sequence[str]]
    """The parts of an instance that parameters take, in order, if their names say nothing."""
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
    unpacking: ClassVar[str]
    """Python that turns `text` into the usual parts, to start a wrapper with."""

    @property
    def main(self) -> str:
        """The part that is the instance itself, as a call names it."""
        return f"{{{self.roles[0]}}}"

    def ways(self, options: Mapping[str, Any]) -> Mapping[str, Way]:
        """Each way to read an output, the likeliest first."""
        return {"grid": Way("the grid")}

    def meaning(self, marks: str) -> str:
        return f"{marks if marks.strip() and marks[0].isalnum() else repr(marks)} for an empty cell"

    def search(
        self, instance: Instance, output: str, reading: Reading, options: Mapping[str, Any]
    ) -> Found:
        """Where no probe has told how to read it, the first ordinary way that finds an answer."""
        if reading.name:
            return self.find(instance, output, reading)
        names = [
            name for name, way in self.ways(options).items() if way.use in ("plain", "partial")
        ]
        for name in names:
            found = self.find(instance, output, replace(reading, name=name))
            if found.claims or found.doubt:
                break
        return found

    def variants(self, options: Mapping[str, Any], source: str) -> list[dict[str, str]]:
        """Options that a solver may take for granted, the likeliest for this source code first."""
        return [{}]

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
    def parts(self, instance: Instance, form: Form) -> dict[str, Any]:
        """All that a solver may be given, by role."""

    def cannot_express(
        self, instance: Instance, form: Form, told: Collection[str], options: Mapping[str, Any]
    ) -> str | None:
        """What is lost on a solver that is `told` these parts, and assumes these options."""
        return None

    @abstractmethod
    def find(self, instance: Instance, output: str, reading: Reading) -> Found:
        """In linear time. It never raises."""

    @abstractmethod
    def resembles(self, probe: Probe[Instance], found: Found) -> bool:
        """Whether a wrong answer still shows that the solver took in this very instance."""
