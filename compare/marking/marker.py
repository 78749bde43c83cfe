"""Marking one submission: a private copy, a hunt for each algorithm, and the records of them."""

import hashlib
import logging
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from compare.harness.results.model import Exit, Settings
from compare.harness.sources import hashes, neighbours, read_code, sources_in
from compare.harness.specs import Outside, parse_spec
from compare.hunt.each_solver import Hunts
from compare.hunt.findings import Validation
from compare.hunt.huntfile import NEEDS_A_LOOK, Mark, SolverRecord
from compare.hunt.locate.hints import Level
from compare.hunt.locate.locating import locate
from compare.marking import privacy, rules
from compare.marking.archives import CannotUnpack
from compare.marking.assignment import Assignment
from compare.marking.copies import Copy, private_copy
from compare.marking.journal import Journal, Marked
from compare.marking.looks import Look, draft_of
from compare.marking.marks import in_doubt, mark_of, not_yet
from compare.marking.parts import Sorting
from compare.marking.submissions import Submission
from compare.marking.views import Views
from puzzles.errors import InputError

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
            self._hunts.enter(
                self._settings(Copy(Path.cwd(), submission.solver), None)
            )  # Mistyped?
        mark = replace(not_yet(submission.name), rules=self._rules)
        return Marked(mark, submission.title)

    def unmarked(self, submission: Submission, why: str, code: Exit = Exit.UNDECIDED) -> Marked:
        mark = Mark(submission.name, NEEDS_A_LOOK, None, why, code, rules=self._rules)
        return Marked(mark, submission.title)

    def mark(self, submission: Submission, on_case: Callable[[float], None]) -> Marked:
        adapter = self._hunts.settings.adapter
        with ExitStack() as stack:
            copy, scratch = Copy(Path.cwd(), submission.solver), self._out
            if submission.members:
                text = read_code(Path(adapter)) if adapter else ""
                try:
                    copy = stack.enter_context(
                        private_copy(submission, self._assignment.starter, text)
                    )
                except (CannotUnpack, OSError) as error:
                    cause = getattr(error, "strerror", error)
                    return self.unmarked(submission, f"cannot unpack: {cause}")
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory("", "crosscheck-")))
                if (look := self._look(submission)).is_mended(copy):
                    adapter, copy = str(look.adapter), replace(copy, solver=submission.solver)
            settings = self._settings(copy, adapter)
            fingerprint = self._fingerprint(copy, settings) if self._journal else ""
            earlier = self._journal.get(submission.key) if self._journal and self._resume else None
            # What needed a look may have been this machine's fault, and since been put right.
            if earlier and earlier.fingerprint == fingerprint and earlier.mark.score is not None:
                return earlier
            views = Views(
                self._hunts,
                self._puzzle,
                self._assignment,
                submission,
                copy,
                settings,
                scratch,
                self._out,
            )
            marked = replace(self._marked(views, on_case), fingerprint=fingerprint)
        if self._journal:
            try:
                self._journal.put(submission.key, marked)
            except OSError as error:
                _log.warning(f"{submission.name} cannot be kept for --resume: {error.strerror}")
        return marked

    def _look(self, submission: Submission) -> Look:
        return Look(self._out / "look" / submission.key)

    def _settings(self, copy: Copy, adapter: str | None) -> Settings:
        settings, names = self._hunts.settings, (copy.solver,)
        settings = replace(settings, solvers=names, required=names, adapter=adapter)
        if copy.folder == settings.directory:
            return settings

        def from_anywhere(name: str | None) -> str | None:
            return str(Path(name).absolute()) if name and Path(name).exists() else name

        python, adapter = from_anywhere(settings.python), from_anywhere(adapter)
        return replace(settings, directory=copy.folder, python=python, adapter=adapter)

    def _fingerprint(self, copy: Copy, settings: Settings) -> str:
        files = copy.digest or None
        with suppress(InputError):
            spec = parse_spec(self._hunts.puzzle.name, copy.solver, copy.folder)
            files = files or (spec.digest() if isinstance(spec, Outside) else None)
        named = [self._puzzle, settings.adapter, *settings.options.values()]
        contents = list(hashes(Path(str(name)) for name in named))
        asked = self._assignment.algorithms, self._assignment.kinds
        facts = self._rules, settings.python, settings.certify, self._hints, asked, files, contents
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def _marked(self, views: Views, on_case: Callable[[float], None]) -> Marked:
        submission, copy, settings = views.submission, views.copy, views.settings
        sorting = Sorting(self._assignment)
        found = self._hunts.hunt(settings, views.scratch, on_case, sorting.choose)
        for validation in found if self._assignment.algorithms else ():
            # The assignment has named what is to be tested.
            validation.findings = [it for it in validation.findings if it.label != "untested"]
        solvers = [views.for_the_instructor(it, sorting.runners.get(it.solver)) for it in found]
        own = list(map(views.for_its_author, found))
        if self._hints is None:
            self.hunted += found
        else:
            for validation, theirs, ours in zip(found, own, solvers, strict=True):
                locate(validation, theirs, self._hints)
                views.share_hints(theirs, ours)
        puzzle_file = [Path(self._puzzle).name] if Path(self._puzzle).is_file() else []
        return Marked(
            self._mark_of(views, sorting, found, solvers),
            submission.title,
            solvers,
            [privacy.for_its_author(solver, copy.folder) for solver in own],
            [validation.trials for validation in found],
            self._assignment.kinds,
            rules.as_sentences(self._hunts.puzzle, settings, self._hunts.plan),
            [*puzzle_file, *(path.name for path in self._assignment.starter)],
            copy.wrapping,
            [path.name for path in sources_in(copy.folder)] if submission.members else [],
            read_code(Path(settings.adapter)) if settings.adapter else None,
        )

    def _mark_of(
        self, views: Views, sorting: Sorting, found: list[Validation], solvers: list[SolverRecord]
    ) -> Mark:
        submission, copy = views.submission, views.copy
        algorithms = {
            new.solver: sorting.algorithms[old.solver]
            for old, new in zip(found, solvers, strict=True)
            if old.solver in sorting.algorithms
        }
        if not (algorithms or self._assignment.algorithms):
            algorithms = {solver.solver: "" for solver in solvers}
        mark = mark_of(submission.name, solvers, algorithms, self._assignment)
        if doubt := _doubt(submission, copy, sorting, mark):
            mark = in_doubt(mark, doubt)
        mark.rules = self._rules
        adapters = [it.adapter for it in [*sorting.runners.values()] or found if it.adapter]
        if mark.score is None and submission.members and adapters:
            look = self._look(submission)
            try:
                look.lay_out(copy, draft_of(adapters, copy.folder))
                mark.draft = str(look.adapter)
            except OSError as error:
                _log.warning(f"{look.folder} could not be written: {error.strerror}")
        return mark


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
        remedy = "if so, put that right in its adapter, or add to `names` in the assignment"
        return f"{missing} was not found, but {unplaced} may be meant; {remedy}"
    return None
