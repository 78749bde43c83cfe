"""Marking one submission: a private copy, a hunt for each algorithm, and the records of them."""

import hashlib
import logging
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from compare.harness.campaign.runner import Runner
from compare.harness.results.model import Exit, Settings
from compare.harness.sources import hashes, neighbours, sources_in
from compare.harness.specs import Outside, parse_spec
from compare.hunt import saved
from compare.hunt.each_solver import Hunts
from compare.hunt.findings import Finding, Validation
from compare.hunt.locate.hints import Level
from compare.hunt.locate.locating import locate
from compare.hunt.record import NEEDS_A_LOOK, Mark, SolverRecord
from compare.hunt.recording import solver_record
from compare.hunt.scores import score_of
from compare.marking import privacy, rules
from compare.marking.archives import CannotUnpack
from compare.marking.assignment import Assignment
from compare.marking.copies import Copy, private_copy
from compare.marking.journal import Journal, Marked
from compare.marking.marks import function_of, in_doubt, mark_of, not_yet
from compare.marking.parts import Sorting
from compare.marking.submissions import Submission
from puzzles.errors import InputError
from puzzles.files import write_atomically

CASE_FILE = "crosscheck-case.txt"

_log = logging.getLogger(__name__)


class Marker:
    """Safe to share between threads."""

    def __init__(
        self,
        hunts: Hunts,
        puzzle: str,
        assignment: Assignment,
        out: Path,
        journal: Journal | None = None,
        resume: bool = False,
        hints: Level | None = None,
    ) -> None:
        """`puzzle` is its name as it was typed. With no `hints`, they are left to the caller."""
        self._hunts = hunts
        self._puzzle = puzzle
        self._assignment = assignment
        self._out = out
        self._journal = journal
        self._resume = resume
        self._hints = hints
        self.hunted: list[Validation] = []
        """The hunts that await their hints."""
        self._rules = rules.as_options(hunts.puzzle, hunts.settings, hunts.plan)

    def pending(self, submission: Submission) -> Marked:
        """What stands for it until its turn comes."""
        if submission.members is None:
            self._hunts.enter(self._settings(Copy(Path.cwd(), submission.solver)))  # Mistyped?
        mark = replace(not_yet(submission.name), rules=self._rules)
        return Marked(mark, submission.title)

    def unmarked(self, submission: Submission, why: str, code: Exit = Exit.UNDECIDED) -> Marked:
        mark = Mark(submission.name, NEEDS_A_LOOK, None, why, code, rules=self._rules)
        return Marked(mark, submission.title)

    def mark(self, submission: Submission, on_case: Callable[[float], None]) -> Marked:
        with ExitStack() as stack:
            copy, out = Copy(Path.cwd(), submission.solver), self._out
            try:
                if submission.members:
                    copy = stack.enter_context(private_copy(submission, self._assignment.starter))
                    out = Path(
                        stack.enter_context(tempfile.TemporaryDirectory(prefix="crosscheck-"))
                    )
            except (CannotUnpack, OSError) as error:
                cause = f"cannot unpack: {getattr(error, 'strerror', error)}"
                return self.unmarked(submission, cause)
            fingerprint = self._fingerprint(submission, copy) if self._journal else ""
            earlier = self._journal.get(submission.key) if self._journal and self._resume else None
            if earlier and earlier.fingerprint == fingerprint:
                return earlier
            marked = replace(self._marked(submission, copy, out, on_case), fingerprint=fingerprint)
        if self._journal:
            try:
                self._journal.put(submission.key, marked)
            except OSError as error:
                _log.warning(f"{submission.name} cannot be kept for --resume: {error.strerror}")
        return marked

    def _settings(self, copy: Copy) -> Settings:
        settings, names = self._hunts.settings, (copy.solver,)
        python = settings.python
        if python and copy.folder != settings.directory and Path(python).exists():
            python = str(Path(python).absolute())
        return replace(
            settings, solvers=names, required=names, directory=copy.folder, python=python
        )

    def _fingerprint(self, submission: Submission, copy: Copy) -> str:
        settings, files = self._hunts.settings, None
        if submission.members:
            files = copy.digest()
        else:
            with suppress(InputError):
                spec = parse_spec(self._hunts.puzzle.name, copy.solver, copy.folder)
                files = spec.digest() if isinstance(spec, Outside) else None
        named = map(Path, [self._puzzle, *map(str, settings.options.values())])
        assignment = self._assignment.algorithms, self._assignment.kinds
        facts = (
            self._rules,
            settings.python,
            settings.certify,
            self._hints,
            assignment,
            files,
            [*hashes(named)],
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def _marked(
        self, submission: Submission, copy: Copy, out: Path, on_case: Callable[[float], None]
    ) -> Marked:
        hunts, settings = self._hunts, self._settings(copy)
        sorting = Sorting(self._assignment, copy.solver)
        found = hunts.hunt(settings, out, on_case, sorting.choose)
        published = [self._published(each, submission, copy, out) for each in found]
        solvers = [self._record(each, self._puzzle, hunts.settings) for each in published]
        if submission.members:
            place = submission.typed and _place(submission, copy)
            solvers = [privacy.moved(it, copy.folder, place or "") for it in solvers]
        algorithms = {
            new.solver: sorting.algorithms[old.solver]
            for old, new in zip(found, published, strict=True)
            if old.solver in sorting.algorithms
        }
        if not (algorithms or self._assignment.algorithms):
            algorithms = {solver.solver: "" for solver in solvers}
        mark = mark_of(submission.name, solvers, algorithms, self._assignment)
        if doubt := _doubt(submission, copy, sorting, mark):
            mark = in_doubt(mark, doubt)
        mark.rules = self._rules
        own = [self._own(validation, submission, settings) for validation in found]
        if self._hints is None:
            self.hunted += found
        else:
            for validation, theirs, ours in zip(found, own, solvers, strict=True):
                _give_hints(validation, theirs, ours, self._hints)
        puzzle_file = [Path(self._puzzle).name] if Path(self._puzzle).is_file() else []
        return Marked(
            mark,
            submission.title,
            solvers,
            [privacy.for_its_author(solver, copy.folder) for solver in own],
            [validation.trials for validation in found],
            self._assignment.kinds,
            rules.as_sentences(hunts.puzzle, hunts.settings, hunts.plan),
            [*puzzle_file, *(path.name for path in self._assignment.starter)],
            copy.wrapping,
            [path.name for path in sources_in(copy.folder)] if submission.members else [],
        )

    def _record(self, validation: Validation, puzzle: str, settings: Settings) -> SolverRecord:
        record = solver_record(validation, self._hunts.puzzle, settings, puzzle)
        return replace(record, score=score_of(record, self._assignment.kinds))

    def _own(
        self, validation: Validation, submission: Submission, settings: Settings
    ) -> SolverRecord:
        """It replays from its author's folder, on their machine."""
        if submission.members is None:
            label = validation.solver.replace(submission.solver, submission.title, 1)
            validation = _relabelled(validation, label)
        findings = [replace(it, saved=Path(CASE_FILE)) for it in validation.findings]
        theirs = replace(settings, python=None)
        record = self._record(
            replace(validation, findings=findings), Path(self._puzzle).name, theirs
        )
        for each, finding in zip(record.findings, findings, strict=True):
            if finding.case and each.replay:  # However long it is, since the page must suffice.
                each.input = saved.as_file(self._hunts.puzzle, [*finding.before, finding.case])
        return record

    def _published(
        self, validation: Validation, submission: Submission, copy: Copy, out: Path
    ) -> Validation:
        """Under the name that the instructor knows, with its cases saved where they will last."""
        if submission.members is None:
            return replace(validation, submission=submission.name)
        function = function_of(validation.solver, copy.solver)
        label = f"{submission.name}:{function}" if function else submission.name
        validation = _relabelled(validation, label)
        findings = [self._kept(it, label, submission, out) for it in validation.findings]
        return replace(validation, submission=submission.name, findings=findings)

    def _kept(self, finding: Finding, label: str, submission: Submission, out: Path) -> Finding:
        if not (finding.case and finding.result):
            return finding
        path = finding.saved and self._out / finding.saved.relative_to(out)
        try:
            if path and finding.saved:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, finding.saved.read_bytes())
                if submission.typed:  # What lies in an archive cannot be run again by `check`.
                    with suppress(InputError):
                        settings = replace(
                            self._hunts.settings, solvers=(label,), required=(label,)
                        )
                        runner = Runner(self._hunts.puzzle, settings, self._hunts.pool)
                        saved.save(runner, path.parent, finding.case, finding.result)
        except OSError as error:
            _log.warning(f"a case could not be saved in {self._out}: {error.strerror}")
            path = None
        return replace(finding, saved=path)


def _relabelled(validation: Validation, label: str) -> Validation:
    def rename(finding: Finding) -> Finding:
        if finding.result is None:
            return finding
        first, *others = finding.result.runs
        runs = [replace(first, solver=label), *others]
        return replace(finding, result=replace(finding.result, runs=runs))

    return replace(validation, solver=label, findings=list(map(rename, validation.findings)))


def _give_hints(hunt: Validation, theirs: SolverRecord, ours: SolverRecord, level: Level) -> None:
    locate(hunt, theirs, level)
    for found, same in zip(theirs.findings, ours.findings, strict=True):
        same.suspects, same.fix, same.hints = found.suspects, found.fix, found.hints


def _place(submission: Submission, copy: Copy) -> str:
    """Where the copy's files really are."""
    path = Path(submission.name)
    folder = path / copy.wrapping if path.is_dir() else path.parent
    return "" if folder == Path() else f"{folder}/"


def _doubt(submission: Submission, copy: Copy, sorting: Sorting, mark: Mark) -> str | None:
    """A reason not to believe its score, which its hunts could not know."""
    file = submission.lone_file
    beside = neighbours(file) if file and mark.code else []
    if hidden := [path.name for path in beside if not (copy.folder / path.name).exists()]:
        remedy = "if that is allowed, give its folder as the SOLVER, or name it with --starter"
        return f"it uses {', '.join(hidden)}, which lies beside it and is not part of it; {remedy}"
    missing = ", ".join(part.algorithm for part in mark.parts if not part.solvers)
    if sorting.unplaced and mark.result != NEEDS_A_LOOK:
        unplaced = ", ".join(sorting.unplaced)
        remedy = "if so, add that to its `names` in the assignment"
        return f"nothing is called {missing}, but {unplaced} may be meant; {remedy}"
    return None
