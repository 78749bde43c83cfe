"""From a finished hunt to the suspects and fixes of its findings."""

import logging
import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from compare.harness.process.child import Cancelled
from compare.harness.specs import Outside
from compare.hunt.findings import Finding, Validation
from compare.hunt.hunter import Hunter
from compare.hunt.huntfile import FindingRecord, SolverRecord
from compare.hunt.kinds import kinds_for
from compare.hunt.locate import patches, suspects, topics, wording
from compare.hunt.locate.bench import Bench, Line, Test
from compare.hunt.locate.clues import clue_of
from compare.hunt.locate.edits import edits_of
from compare.hunt.locate.edits.change import Edit
from compare.hunt.locate.hints import Fix, Level, Suspect
from compare.hunt.locate.search import Search
from compare.hunt.locate.suite import Suite
from compare.hunt.locate.syntax import Node, Source
from compare.hunt.locate.trials import Trial
from compare.hunt.referee import Referee
from puzzles.files import write_atomically
from puzzles.record import Kind

SECONDS = 30.0
SECONDS_IN_A_CLASS = 10.0
_BUGS = ("wrong", "crashed", "no answer", "keeps state", "hangs")
_UNCHECKED_SHARE = 0.2
"""Of the time, if the givens go unchecked and that is all: mostly there is no line to find."""
_GATHERING_SHARE = 0.1
_FAILURES_OF_A_SORT = 4
_LONGEST_NAME = 60
_BESIDE_THE_POINT = 0.4
"""For an edit outside a heuristic that is known to overestimate."""
_LARGE = 300
"""In lines."""
_SWITCHED_EDITS = 450
_SURENESS = 4
"""A fix meets this many times the cases that the hunt needed for each failure."""
_FEWEST_CASES = 20
_OVERESTIMATING = 6.0
"""How many times likelier a line is in a heuristic that overestimates."""

_log = logging.getLogger(__name__)


def locate(
    validation: Validation,
    record: SolverRecord,
    level: Level,
    seconds: float = SECONDS_IN_A_CLASS,
    threads: int = 1,
    on_progress: Callable[[float], None] = lambda share: None,
) -> None:
    """Give the record's findings their suspects and, at that level, a fix.

    After Ctrl-C they have what was known by then.
    """
    if level == "none" or validation.hunter is None:
        return
    pairs = list(zip(validation.findings, record.findings, strict=True))
    for finding, written in pairs:
        written.suspects = _in_the_model(validation.hunter, finding)
    if faults := faults_of(validation):
        is_moot = faults[0].label == "unchecked givens" and not _checks_givens(validation.hunter)
        seconds *= _UNCHECKED_SHARE if is_moot else 1
        inquiry = _Inquiry(validation.hunter, faults, seconds, threads)
        try:
            inquiry.conduct(on_progress)
        finally:
            if not is_moot or (inquiry.fix and inquiry.fix.mends_all):
                inquiry.report([it for it in pairs if it[0] in faults], level)


def faults_of(validation: Validation) -> list[Finding]:
    """The findings for which a line of the solver's source can be looked for."""
    subject = validation.hunter and validation.hunter.runner.specs[0]
    if not (isinstance(subject, Outside) and subject.is_source):
        return []
    shown = [it for it in validation.findings if it.case]
    bugs = [it for it in shown if it.label in _BUGS]
    return bugs or [it for it in shown if it.label == "unchecked givens"]


def _checks_givens(hunter: Hunter) -> bool:
    """It sees most clashes, so it has a check with a hole in it."""
    clashes = hunter.runner.puzzle.givens_clash
    seen = sum(clashes(case.instance) for case in hunter.questioning.passed)
    return seen > sum("valid-only" in trial.spared_by for trial in hunter.validation.trials)


def _in_the_model(hunter: Hunter, finding: Finding) -> list[Suspect]:
    runner, case, result = hunter.runner, finding.case, finding.result
    if not (case and result and result.solution is not None):
        return []
    if not any(run.wrong and runner.by_label[run.solver].family == "model" for run in result.runs):
        return []
    lines = runner.puzzle.forbidding(case.instance, result.solution)[: suspects.MOST_SUSPECTS]
    return [Suspect(it.file, it.line, it.text) for it in lines]


class _Inquiry:
    def __init__(self, hunter: Hunter, faults: list[Finding], seconds: float, threads: int) -> None:
        self.hunter, self.seconds, self.threads = hunter, seconds, threads
        self.faults = faults
        self.began = monotonic()
        sorts = hunter.diagnosis.failures.values()
        rulings = [it.ruling for sort in sorts for it in sort if not it.clashing]
        results = [it.result for it in rulings if it.label in _BUGS]
        self.tests = [
            Test(
                replace(it.case, name=f"finding {number}"),
                tuple(it.before),
                must_end=it.label == "hangs",
                clue=clue_of(it.result, results) if it.result else None,
            )
            for number, it in enumerate(faults)
            if it.case
        ]
        self.other_failures = [
            Test(it.ruling.case, clue=clue_of(it.ruling.result, results))
            for sort in sorts
            for it in sort[:_FAILURES_OF_A_SORT]
            if it.ruling.label in _BUGS
        ]
        self.search: Search | None = None
        self.fix: Trial | None = None
        self.is_elusive = False
        """Its failures did not come again, so no edit can be seen to help."""
        self.interrupted = threading.Event()

    def conduct(self, on_progress: Callable[[float], None]) -> None:
        """The work is done in other threads, so that Ctrl-C never lands in the middle of it."""
        with ThreadPoolExecutor(1) as executor:
            work = executor.submit(self._work)
            try:
                while wait([work], 0.2).not_done:
                    on_progress((monotonic() - self.began) / self.seconds)
            except KeyboardInterrupt:
                self.interrupted.set()
                raise
            work.result()

    def _is_over(self) -> bool:
        is_late = monotonic() > self.began + self.seconds
        return is_late or self.interrupted.is_set() or self.hunter.runner.cancelled()

    def _work(self) -> None:
        runner, plan = self.hunter.runner, self.hunter.plan
        spec = runner.specs[0]
        assert isinstance(spec, Outside)
        sources = patches.read_sources(spec.files(), runner.settings.directory)
        if not sources:
            return
        bench = Bench(Referee(runner, plan), sources, self._is_over)
        with closing(bench), ThreadPoolExecutor(self.threads) as threads, suppress(Cancelled):
            edits = self._edits(bench)
            building = None
            if not any(source.is_python for source in sources):
                building = threads.submit(bench.switch, edits[:_SWITCHED_EDITS], self.tests[0])
            suite = Suite(bench, self._fresh_kinds())
            suite.gather(self.tests + self.other_failures, self.seconds * _GATHERING_SHARE)
            if building:
                with suppress(Cancelled):  # Lines can be ranked without it.
                    building.result()
            if not suite.failures:
                self.is_elusive = True
                return
            left = self.began + self.seconds - monotonic()
            search = self.search = Search(suite, edits, self._wanted(), left, self._leads(sources))
            for work in [threads.submit(search.work) for _ in range(self.threads)]:
                work.result()
            self.fix = search.best()

    def _edits(self, bench: Bench) -> list[Edit]:
        """Of a large program, only those in the functions that its failures run, if that shows."""
        is_large = sum(source.root.last_line for source in bench.sources) > _LARGE
        traces = [bench.reached((), test, 1.0) for test in self.tests] if is_large else []
        run = {(it, it.function_at(line)) for trace in traces for it, line in trace or ()}

        def is_wanted(node: Node) -> bool:
            if self._is_over():
                raise Cancelled
            function = node.source.function_at(node.line)
            return not (run and function) or (node.source, function) in run

        clashes = self.hunter.runner.puzzle.givens_clash
        clues = {
            it.clue for it in self.tests + self.other_failures if not clashes(it.case.instance)
        }
        edits = (edit for source in bench.sources for edit in edits_of(source, is_wanted, clues))
        if bad := self.hunter.aim.lines():  # To double each step's cost would hide it too.
            edits = (
                it
                if it.clues or (it.source.name, it.lines[0]) in bad
                else it.scaled(_BESIDE_THE_POINT)
                for it in edits
            )
        return sorted(edits, key=lambda edit: -edit.naturalness)

    def _fresh_kinds(self) -> list[Kind[Any]]:
        runner = self.hunter.runner
        left_out = {*self.hunter.questioning.plan.skipped, *self.hunter.validation.left_out}
        return [it for it in kinds_for(runner, runner.settings.seed + 1) if it.name not in left_out]

    def _wanted(self) -> int:
        trials = self.hunter.validation.trials
        failed = sum(it.label in _BUGS and "valid-only" not in it.spared_by for it in trials)
        return max(_SURENESS * len(trials) // failed if failed else 0, _FEWEST_CASES)

    def report(self, findings: list[tuple[Finding, FindingRecord]], level: Level) -> None:
        search = self.search
        if search is None:
            if self.is_elusive or self._is_over():
                findings[0][1].hints = [wording.nothing(self.is_elusive)]
            return
        fix = self.fix or search.whole_fix()
        lines = suspects.ranked(search, fix)
        is_wanted = level == "fix"
        preface = (
            wording.no_fix(search.tried, self.interrupted.is_set()) if is_wanted and not fix else ""
        )
        hints, found = [wording.of_suspects(lines, preface)] if lines else [], None
        if fix and is_wanted:
            diff = patches.diff(fix.edits)
            found = Fix(diff.decode(errors="replace"), fix.fresh, fix.is_whole)
            plan, solver = self.hunter.plan, self.hunter.validation.solver
            saved = save_patch(plan.out, solver, diff) if plan.out and not plan.common else None
            hints += wording.of_fix(fix, saved)
        for test, (_, written) in zip(self.tests, findings, strict=True):
            written.suspects, written.hints = list(map(wording.suspect, lines)), hints
            written.fix = found if fix and test not in fix.left else None

    def _leads(self, sources: Sequence[Source]) -> dict[Line, float]:
        named = self.hunter.aim.lines()
        overestimating = ((it, line) for it in sources for name, line in named if name == it.name)
        return topics.leads(self.faults, sources) | dict.fromkeys(overestimating, _OVERESTIMATING)


def save_patch(folder: Path, solver: str, diff: bytes) -> Path | None:
    """A folder that cannot be written must not cost the fix."""
    path = folder / (re.sub(r"[^\w.-]+", "-", solver).strip("-.")[-_LONGEST_NAME:] + ".patch")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, diff)
    except OSError as error:
        _log.warning(f"the fix could not be saved in {folder}: {error.strerror}")
        return None
    return path
