"""The record that each puzzle exports. It is all that the harness knows about a puzzle.

Importing a record is cheap: it pulls in no NumPy, Numba or data file until a method needs one.
"""

import json
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from puzzles.dialect import Dialect
from puzzles.errors import InputError, excerpt
from puzzles.solving import Cell, Outcome, Request, Solver
from puzzles.source import Source

Instance = TypeVar("Instance")

Options = Mapping[str, Any]
"""Only what the user gave, as typed: a string, or True for a flag. The keys are the names of the
puzzle's own options with `_` for `-`, and `size` and `encoding`."""

Oracle = Callable[[Instance, Request], Outcome]
"""The puzzle's quickest built-in solver, for generators that need one."""

Shrinker = Callable[[Instance, str | None], Iterator[Instance]]
"""From an instance and one of its solutions, if known: simpler variants, boldest first. Taking
variants of variants must come to an end."""

Question = Literal["any", "shortest", "cheapest", "all"]
"""Which solution is asked for. With `all`, an answer is a line per solution, and `check` sees one
line at a time."""

MOST_YIELDS = 1000
"""Of a solver that yields its solutions, no more are taken."""

Stage = Literal["read", "generate", "hunt", "dialect"]
"""`dialect` is how outside solvers are spoken to."""


@dataclass(frozen=True)
class Option:
    """A command-line option that belongs to a puzzle."""

    name: str
    help: str
    stages: tuple[Stage, ...]
    metavar: str | None = None
    """None for a flag."""


@dataclass(frozen=True)
class Known:
    """What has been published of an instance. It is a claim like any other."""

    source: str
    """Such as `optima.csv:3`."""
    cost: int | float | None = None
    count: int | None = None
    wrong: str | None = None
    """What refutes it."""


@dataclass(frozen=True)
class CodeLine:
    """A line of a user's code."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Case(Generic[Instance]):
    """An instance and where it came from."""

    name: str
    """Such as `boards.txt:3`."""
    instance: Instance
    note: str | None = None
    """How it was chosen."""
    witness: str | None = None
    """A solution that the generator knows. It is checked like any other."""
    refutation: "Certificate | None" = None
    """A proof that there is none, beyond what the puzzle's own `certificate` finds."""
    known: Known | None = None


@dataclass(frozen=True)
class Checked:
    """What the checker made of one solution."""

    fault: str | None = None
    """The rule that is broken, and where. None if the solution is valid."""
    marks: tuple[Cell, ...] = ()
    cost: float | None = None
    """The length of a path, or whatever else is to be least."""
    identity: str | None = None
    """Equal for solutions that count as one. None if the text itself will do."""


@dataclass(frozen=True)
class Certificate:
    """What can be proved about an instance without any solver."""

    solvable: bool
    reason: str
    marks: tuple[Cell, ...] = ()
    cost: float | None = None
    """The exact length of a shortest path."""
    witness: str | None = None
    count: int | None = None
    """The exact number of solutions."""


OTHER_GOALS = "other goals"


@dataclass(frozen=True)
class Kind(Generic[Instance]):
    """A family of hunt cases aimed at one way in which solvers break."""

    name: str
    """A few words, such as `clash in a box`."""
    cases: Iterator[Instance]
    """Lazy. Small and cheap ones first, then growing; it may end."""
    weight: int = 1
    """Cases taken in each round of the hunt."""
    slow: bool = False
    """Simple correct solvers may take long over these, so they come after the others."""
    trait: Callable[[Instance], bool] | None = None
    """Whether an instance has what this kind is about. Faults are told apart by such traits."""
    grows: bool = False
    """It is the kind before it at a larger size, and is tried only while that one is quick."""
    rule: str | None = None
    """What these cases turn on and an author may not know, as a sentence to go with a fault."""
    beyond: str | None = None
    """The kind that these go beyond, which makes them extras: a wrong answer to one counts, but
    a solver may be too slow for them. They are left out whenever that kind is."""
    needs: str | None = None
    """What a solver must be known to take: OTHER_GOALS, or a size such as `4x4`."""
    covers: str | None = None
    """What passing them shows that the solver can do, as words to follow "Covered:"."""
    vary: Callable[[Instance, random.Random], Instance] | None = None
    """One of its cases with a small change, which leaves it fair to any solver that takes them."""


class Resource(Protocol):
    """Something large that instances share: a word list, a lexicon."""

    @property
    def key(self) -> str:
        """Equal exactly when the contents are."""

    def stored(self) -> dict[str, Any]:
        """As JSON: a shipped one by name and hash, any other in full."""


class Puzzle(ABC, Generic[Instance]):
    name: str
    question: Question
    options: ClassVar[tuple[Option, ...]] = ()
    default_count: ClassVar[int]
    """Instances in a run, unless `-n` says otherwise."""
    one_line: ClassVar[bool] = False
    """Instances and answers each take one line, so files need no `---` between them."""
    draws_over_instance: ClassVar[bool] = True
    """The picture of an answer shows the instance too."""
    footnote: ClassVar[str] = ""
    """What to tell someone who has been shown answers."""
    dialect: Dialect[Instance] | None = None
    """How outside solvers may take it. Without any, there is only the text form."""
    has_values: ClassVar[bool] = False
    """Outside functions take and return JSON values, in place of text."""
    under_test: ClassVar[bool] = False
    """Its built-in solvers are the user's work too, so each is tried on every case."""

    @property
    def address(self) -> str:
        """Its name for a process in another folder."""
        return self.name

    def offers(self, solver: Solver) -> bool:
        return True

    def audit(self, oracle: Oracle[Instance]) -> None:
        """Before solvers are judged: raise InputError if the rules themselves are unfit."""

    def doubt(self, solver: str) -> str | None:
        """What the audit has shown against a built-in solver, so that its word settles nothing."""
        return None

    def remarks(self) -> Sequence[str]:
        """What a hunt has noticed about the rules, that proves no fault."""
        return ()

    def other_solutions(self, instance: Instance, best: str | None, every: bool) -> Sequence[str]:
        """Solutions that no solver gave: better than `best`, or with `every` as many as can be
        found. This is for a puzzle `under_test`, whose solvers may all share one mistake."""
        return ()

    def forbidding(self, instance: Instance, solution: str) -> Sequence[CodeLine]:
        """The lines of a model `under_test` that rule out a valid solution, the likeliest first."""
        return ()

    def gap(self, options: Options) -> float:
        """The share by which a solver's cost may exceed the least."""
        return 0.0

    def drawings(self, instance: Instance, answers: Iterable[str]) -> dict[str, str] | None:
        """Pictures for results to keep, if no reader of them could draw these. "" is no answer."""
        return None

    @abstractmethod
    def read(self, source: Source, options: Options) -> Iterator[Case[Instance]]:
        """Instances as people save them, lazily. Raises InputError with the place."""

    @abstractmethod
    def text(self, instance: Instance) -> str:
        """The text form, without the resource and without a final newline."""

    @abstractmethod
    def restore(self, text: str, resource: Any) -> Instance:
        """The quick inverse of `text`. Raises InputError if the text is damaged."""

    def resource(self, instance: Instance) -> Resource | None:
        return None

    def load_resource(self, stored: Mapping[str, Any]) -> Resource:
        """The inverse of `Resource.stored`. Raises InputError if it is damaged or unknown."""
        raise InputError(f"a {self.name} instance has no resource")

    def write(self, instance: Instance, options: Options) -> str:
        """What an outside solver is given. With no options, `read` takes it back."""
        return self.text(instance)

    def for_program(self, instance: Instance, options: Options) -> str:
        """The whole of what an outside solver reads."""
        return self.write(instance, options) + "\n"

    def as_value(self, instance: Instance) -> Any:
        """What an outside function is given, if the puzzle `has_values`."""
        return self.text(instance)

    def from_value(self, value: Any) -> str:
        """The answer that such a function returned, in its text form."""
        return json.dumps(value, ensure_ascii=False)

    def answer_in(self, instance: Instance, output: str) -> str | None:
        """Where there is no `dialect`: an output's answer in its text form, or None for "no".

        It never raises: output that it cannot make sense of goes on to `check`, which says why.
        """
        return output

    @abstractmethod
    def check(self, instance: Instance, answer: str) -> Checked:
        """Judge any text by the rules alone. It never raises."""

    def certificate(self, instance: Instance, exhaustive: bool) -> Certificate | None:
        """With `exhaustive`, it may spend a second on a table that later calls reuse."""
        return None

    def check_tree(self, instance: Instance, steps: Iterable[str], solutions: int) -> str | None:
        """None if a search tree shows that there are exactly so many; otherwise, why not."""
        return f"a {self.name} has no search trees"

    def checks_paths(self, instance: Instance) -> bool:
        """Whether `shortest_path` takes this instance."""
        return False

    def shortest_path(self, instance: Instance, below: int) -> str | None:
        """By a checker's exhaustive search, which may take long. None if none has fewer moves."""
        raise NotImplementedError

    @abstractmethod
    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Instance]
    ) -> Iterator[Case[Instance]]:
        """The first instances are the same whatever the count."""

    @abstractmethod
    def hunt(self, options: Options, seed: int, oracle: Oracle[Instance]) -> list[Kind[Instance]]:
        """The cheapest and most telling kinds first."""

    def givens_clash(self, instance: Instance) -> bool:
        """Whether it breaks the rules as it is given, which many solvers take to be impossible."""
        return False

    def is_easy(self, instance: Instance, steps: int) -> bool:
        """Whether the plainest search settles it within so many steps."""
        return False

    def refutation(self, instance: Instance) -> Certificate | None:
        """That the plainest search soon runs out of ways. It spares a hunt a second opinion."""
        return None

    @abstractmethod
    def shrinkers(self, options: Options) -> Sequence[Shrinker[Instance]]:
        """Directions to shrink in. Each starts from the failure; the least `measure` wins."""

    @abstractmethod
    def measure(self, instance: Instance) -> int:
        """How much there is for a person to look at."""

    @abstractmethod
    def draw(
        self, instance: Instance, answer: str | None = None, marks: Sequence[Cell] = ()
    ) -> str:
        """A plain-text picture. The answer may be wrong, or no answer at all."""

    def score(self, instance: Instance, answer: str) -> float:
        """Of valid answers, the highest is the one to draw. No verdict depends on it."""
        return 0

    def steps(self, instance: Instance, answer: str) -> Iterator[str]:
        """A picture of each stage of a valid answer."""
        yield self.draw(instance, answer)


def stream(seed: int, *purpose: object) -> random.Random:
    """Random numbers for one purpose, independent of those for any other."""
    return random.Random(repr((seed, *purpose)))


def parse_size(text: str) -> tuple[int, int]:
    """ROWSxCOLUMNS, or one number for a square."""
    match = re.fullmatch(r"([0-9]{1,9})(?:\s*[xX×хХχΧ*]\s*([0-9]{1,9}))?", text.strip())
    if not match or 0 in (size := (int(match[1]), int(match[2] or match[1]))):
        raise InputError(f"a size is ROWSxCOLUMNS, such as 12x12, not {excerpt(text)}")
    return size
