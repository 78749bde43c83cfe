"""A hunt of a private copy, in the instructor's names and paths, and in its author's."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from compare.harness.campaign.runner import Runner
from compare.harness.results.model import Settings
from compare.hunt import saved
from compare.hunt.each_solver import Hunts
from compare.hunt.findings import Finding, Validation
from compare.hunt.huntfile import SolverRecord
from compare.hunt.locate.hints import Hint
from compare.hunt.locate.locating import save_patch
from compare.hunt.recording import solver_record
from compare.hunt.scores import score_of
from compare.marking import privacy
from compare.marking.assignment import Assignment
from compare.marking.copies import SENT_AGAIN, Copy
from compare.marking.looks import ADAPTER_FILE
from compare.marking.marks import function_of
from compare.marking.submissions import WHOLE_FOLDER, Submission
from puzzles.errors import InputError
from puzzles.files import write_atomically

CASE_FILE = "crosscheck-case.txt"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Views:
    hunts: Hunts
    puzzle: str
    """As it was typed."""
    assignment: Assignment
    submission: Submission
    copy: Copy
    settings: Settings
    """Those that the copy was run under."""
    scratch: Path
    """Where its hunt saved cases."""
    out: Path

    def for_the_instructor(self, validation: Validation, runner: Runner | None) -> SolverRecord:
        """With its cases saved where they will last."""
        validation = replace(validation, submission=self.submission.name)
        settings = replace(self.hunts.settings, adapter=self.settings.adapter)
        if self.submission.members is None:
            return self._record(validation, self.puzzle, settings)
        file, colon, function = validation.solver.partition(":")
        label = f"{self._place / file}{colon}{function}"
        validation = _relabelled(validation, label)
        findings = [self._kept(finding, label, runner) for finding in validation.findings]
        record = self._record(replace(validation, findings=findings), self.puzzle, settings)
        for finding in () if self.submission.typed else record.findings:
            finding.replay = None  # No SOLVER names what is inside an archive.
        return privacy.moved(record, self.copy.folder, f"{self._place}/".removeprefix("./"))

    def for_its_author(self, validation: Validation) -> SolverRecord:
        """It replays from their own folder, on their own machine."""
        validation = _relabelled(validation, self._own_label(validation.solver))
        findings = [replace(finding, saved=Path(CASE_FILE)) for finding in validation.findings]
        adapter = self.settings.adapter and ADAPTER_FILE
        theirs = replace(self.settings, python=None, adapter=adapter)
        puzzle = Path(self.puzzle).name
        record = self._record(replace(validation, findings=findings), puzzle, theirs)
        for each, finding in zip(record.findings, findings, strict=True):
            if finding.case and each.replay:  # However long it is, since the page must suffice.
                each.input = saved.as_file(self.hunts.puzzle, [*finding.before, finding.case])
        return record

    def share_hints(self, theirs: SolverRecord, ours: SolverRecord) -> None:
        """They were found for its author. Only the instructor hears where a patch is saved."""
        fix = next((finding.fix for finding in theirs.findings if finding.fix), None)
        name = f"{self.submission.key}-{function_of(ours.solver, self.submission.name)}"
        path = save_patch(self.out, name, fix.diff.encode()) if fix else None
        for found, same in zip(theirs.findings, ours.findings, strict=True):
            same.suspects, same.fix, same.hints = found.suspects, found.fix, list(found.hints)
            if path and found.fix:
                same.hints.append(Hint("fix", "It is saved as a patch:", f"  {path}"))

    @property
    def _place(self) -> Path:
        """Where the copy's files really are."""
        path = Path(self.submission.name)
        is_folder = self.submission.solver == WHOLE_FOLDER
        return path / self.copy.wrapping if is_folder else path.parent

    def _own_label(self, label: str) -> str:
        submission, (file, colon, function) = self.submission, label.partition(":")
        if submission.members is None:
            return label.replace(submission.solver, submission.title, 1)
        may_be_renamed = submission.typed is None and SENT_AGAIN.fullmatch(Path(file).stem)
        return WHOLE_FOLDER + colon + function if may_be_renamed else label

    def _record(self, validation: Validation, puzzle: str, settings: Settings) -> SolverRecord:
        record = solver_record(validation, self.hunts.puzzle, settings, puzzle)
        return replace(record, score=score_of(record, self.assignment.kinds))

    def _kept(self, finding: Finding, label: str, runner: Runner | None) -> Finding:
        if not finding.saved:
            return finding
        path = self.out / finding.saved.relative_to(self.scratch)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, finding.saved.read_bytes())
            # `check` can run it again only if all that it needs lies where it was typed.
            if runner and self.submission.typed and not self.assignment.starter:
                with suppress(InputError):
                    self._save_failure(finding, label, runner, path.parent)
        except OSError as error:
            _log.warning(f"a case could not be saved in {self.out}: {error.strerror}")
            return replace(finding, saved=None)
        return replace(finding, saved=path)

    def _save_failure(self, finding: Finding, label: str, runner: Runner, folder: Path) -> None:
        assert finding.case
        assert finding.result
        settings = replace(
            self.hunts.settings,
            solvers=(label,),
            required=(label,),
            options=runner.settings.options,
        )
        adapters = dict.fromkeys([label], runner.adapter) if runner.adapter else None
        original = Runner(runner.puzzle, settings, runner.pool, adapters=adapters)
        saved.save(original, folder, finding.case, finding.result, finding.before)


def _relabelled(validation: Validation, label: str) -> Validation:
    def rename(finding: Finding) -> Finding:
        if finding.result is None:
            return finding
        first, *others = finding.result.runs
        runs = [replace(first, solver=label), *others]
        return replace(finding, result=replace(finding.result, runs=runs))

    return replace(validation, solver=label, findings=list(map(rename, validation.findings)))
