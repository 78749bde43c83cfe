"""Running an edited copy of a solver on one case, and saying how it went."""

import threading
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any, Literal

from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.attempt import Attempt
from compare.harness.specs import CannotStart
from compare.hunt.findings import OTHERS_FAULTS, Label
from compare.hunt.locate import patches, switches
from compare.hunt.locate.clues import Clue
from compare.hunt.locate.edits.change import Edit
from compare.hunt.locate.syntax import Source
from compare.hunt.referee import Referee
from puzzles.record import Case

Edits = tuple[Edit, ...]
"""A copy of the solver, known by how it differs. The solver itself is `()`."""
Line = tuple[Source, int]
Result = Literal["pass", "wrong", "crash", "late", "unknown", "unbuilt"]

_RESULTS: dict[Label, Result] = {
    **dict.fromkeys(("pass", *OTHERS_FAULTS), "pass"),
    **dict.fromkeys(("wrong", "no answer"), "wrong"),
}
_UNFINISHED: dict[str, Result] = {"error": "crash", "timeout": "late", "memory": "late"}
_STARTING_ROOM = 2
_DOUBTED = 10
"""An earlier call in its process may be to blame for a failure. So many are run again in a new
process, and if that ever helps, all are."""
_TO_TRY_A_BUILD = 0.5
_MOST_BUILDS = 5
"""Of the switched text, each without the edits that the last was refused for."""


@dataclass(frozen=True, eq=False)
class Test:
    __test__ = False
    case: Case[Any]
    before: tuple[Case[Any], ...] = ()
    """Cases that are solved first, in the same process."""
    must_end: bool = False
    """The hunt has shown that no search should take as long over it as the solver does."""
    clue: Clue | None = None
    """What the solver's failure on it says of the cause."""


@dataclass(frozen=True)
class Outcome:
    result: Result
    said: tuple[object, ...] = ()
    """Equal for two runs that ended alike."""
    seconds: float = 0.0
    """Of work, so that a busy machine changes nothing."""
    stack: tuple[Line, ...] = ()
    """Where it crashed or was stopped, the innermost first."""
    message: str = ""

    @property
    def sort(self) -> tuple[object, ...]:
        """Equal for two failures that may well have one cause."""
        return self.result, self.said[:1], self.stack[:1]


class Bench:
    """Safe to share between threads. The user's files are only ever read."""

    def __init__(
        self, referee: Referee, sources: Sequence[Source], stopped: Callable[[], bool]
    ) -> None:
        self.referee = referee
        self.sources = sources
        self.board: switches.Switchboard | None = None
        self.unbuildable: set[Edit] = set()
        self.judging = threading.RLock()
        """Held while the hunt's own runner or referee is in use."""
        self.can_repeat = bool(referee.runner.adapter and referee.runner.adapter.reusable)
        self.shares_processes = self.can_repeat
        """A copy that passes a case is given the next in the same process, which is far quicker."""
        self._doubts: float = _DOUBTED
        self._loaded: dict[int, Edits | None] = {}
        self._starting = 0.0 if all(source.is_python for source in sources) else 1.0
        """The least work that a call has taken: Java and Node are slow to start."""
        self._stopped = stopped
        self._board_texts: dict[Source, bytes] = {}
        self._built: set[Edits] = {()}
        self._labels: dict[object, Label] = {}
        self._runners: dict[int, Runner] = {}

    def close(self) -> None:
        for runner in self._runners.values() if self.can_repeat else ():
            runner.pool.close()
        self.referee.runner.dismiss_outsiders()

    def run(self, edits: Edits, test: Test, seconds: float, exact: bool = False) -> Outcome:
        """`seconds` are of work. An `exact` copy has just the text that the edits give."""
        thread, may_share = threading.get_ident(), self.shares_processes and not test.before
        is_warm = may_share and self._loaded.get(thread) == edits
        outcome = self._run(edits, test, seconds, exact, "next" if is_warm else "first")
        if is_warm and outcome.result in ("wrong", "crash") and self._doubts > 0:
            warm, outcome = outcome, self._run(edits, test, seconds, exact, "first")
            self._doubts = self._doubts - 1 if warm.result == outcome.result else inf
        kept = ("pass",) if self._doubts > 0 else ("pass", "wrong")
        self._loaded[thread] = edits if outcome.result in kept else None
        return outcome

    def _run(self, edits: Edits, test: Test, seconds: float, exact: bool, process: str) -> Outcome:
        began = monotonic()
        try:
            attempt = self._attempt(edits, test, seconds, exact, process=process)
        except CannotStart:  # An adapter may choke on the output of a program that we cut short.
            was_cut = edits in self._built and monotonic() - began >= seconds
            return Outcome("late", ("timeout",), seconds) if was_cut else Outcome("unbuilt")
        self._built.add(edits)
        run = attempt.run
        complaint = (run.message or "").strip().rpartition("\n")[2] if run.failed else None
        said = run.status, run.answer, run.cost, run.count, attempt.fault, complaint
        if (result := _UNFINISHED.get(run.status)) is None:
            with self.judging:
                if (key := (test.case.name, said)) not in self._labels:
                    self._labels[key] = self.referee.judge(test.case, attempt).label
            result = _RESULTS.get(self._labels[key], "unknown")
        stack = attempt.reply.stack if attempt.reply else ()
        lines = tuple(self._lines(edits, stack[::-1]))
        cpu = attempt.reply.values.get("cpu", run.seconds) if attempt.reply else run.seconds
        if run.finished:
            self._starting = min(self._starting, cpu)
        taken = seconds if result == "late" else max(cpu - self._starting, 0)
        return Outcome(result, said, taken, lines, run.message or "")

    def needs_a_build(self, edits: Edits) -> bool:
        is_switched = self.board is not None and self.board.holds(edits)
        return not is_switched and any(it.source.is_compiled for it in edits)

    def reached(self, edits: Edits, test: Test, seconds: float) -> set[Line] | None:
        """The lines that it runs, as the solver's own files number them, if that can be told."""
        is_switched = self.board and self.board.holds(edits)
        if not (is_switched or any(source.is_python for source in self.sources)):
            return None
        self._loaded[threading.get_ident()] = None
        try:
            reply = self._attempt(edits, test, seconds, tracing=True).reply
        except CannotStart:
            return None
        if reply and self.board and is_switched:
            marks = switches.MARK.findall(reply.errors)
            lines = {(self.sources[int(file)], int(line)) for file, line in marks}
            return lines | self.board.unmarked_by(edits) if lines else None
        arcs = reply.arcs if reply else {}
        places = {(file, line) for file, pairs in arcs.items() for _, line in pairs}
        return set(self._lines(edits, list(places))) or None

    def switch(self, edits: Sequence[Edit], test: Test) -> None:
        """Build these edits into one program, if the compiler can be brought to take it."""
        board = switches.Switchboard(self.sources, edits)
        for _ in range(_MOST_BUILDS):
            texts = board.texts()
            try:
                self._perform(test.case, _TO_TRY_A_BUILD, texts, environment=board.setting(()))
            except CannotStart as refusal:
                named = board.drop_named_by(refusal.details)
                self.unbuildable.update(named)
                if not named:
                    return
            else:
                self._board_texts, self.board = texts, board
                return

    def _attempt(
        self,
        edits: Edits,
        test: Test,
        seconds: float,
        exact: bool = False,
        tracing: bool = False,
        process: str = "first",
    ) -> Attempt:
        fields: dict[str, Any]
        if self.board and self.board.holds(edits) and not exact:
            seconds *= switches.UNOPTIMISED if self.sources[0].language == "cpp" else 1
            texts, fields = self._board_texts, {"environment": self.board.setting(edits, tracing)}
        else:
            texts, fields = patches.changed(edits), {"trace": tracing}
        for at, case in enumerate(test.before):
            self._perform(case, seconds, texts, process="next" if at else "first", **fields)
        process = "next" if test.before else process if self.can_repeat else "fresh"
        return self._perform(test.case, seconds, texts, process=process, **fields)

    def _perform(
        self, case: Case[Any], seconds: float, texts: dict[Source, bytes], **fields: Any
    ) -> Attempt:
        runner = self._runner()
        edits = {str(it.path): code.decode(errors="replace") for it, code in texts.items()}
        job = runner.jobs.make(case.instance, runner.specs[0])
        job = job.but(edits=edits, cpu=seconds + _STARTING_ROOM * self._starting, **fields)
        return runner.perform(case.instance, job)

    def _runner(self) -> Runner:
        """Where a call may follow another in one process, each thread has a pool of its own."""
        if (thread := threading.get_ident()) not in self._runners:
            runner = self._runners[thread] = copy(self.referee.runner)
            runner.pool = Pool() if self.can_repeat else runner.pool
            runner.cancelled = self._stopped
        return self._runners[thread]

    def _lines(self, edits: Edits, places: Sequence[tuple[str, int]]) -> list[Line]:
        by_path = {str(source.path): source for source in self.sources}
        texts = patches.changed(edits) if places else {}
        moved = {it: patches.old_lines(it.code, code) for it, code in texts.items()}
        found = ((by_path[file], line) for file, line in places if line and file in by_path)
        return [(source, moved.get(source, {}).get(line, line)) for source, line in found]
