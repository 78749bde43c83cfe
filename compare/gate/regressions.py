"""Comparing a new run with its baseline. Work counts are gated; wall time is not."""

from dataclasses import dataclass, field, replace
from typing import Any

from compare.harness.registry import is_file
from compare.harness.results.exhibits import complaint
from compare.harness.results.model import Exit, InstanceResult, Results, Run, worst
from compare.harness.results.summary import duration, typical
from compare.harness.specs import Builtin, Spec

AMPLE_TIME = 0.25
AMPLE_MEMORY = 0.5
"""A run that used less than these shares of its limits had ample room."""


@dataclass(frozen=True)
class Tolerance:
    growth: float = 0.10
    floor: float = 30
    """Work up to this much is never a regression."""


@dataclass(frozen=True)
class Problem:
    instance: int | None
    """Its index; None for the run as a whole."""
    solver: str | None
    code: Exit
    text: str


@dataclass
class Comparison:
    name: str
    results: Results
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def exit_code(self) -> Exit:
        return worst(problem.code for problem in self.problems)

    def place(self, problem: Problem) -> str:
        index = problem.instance
        return self.name if index is None else self.results.instances[index].name


def of_cases(name: str, results: Results) -> Comparison:
    """With no baseline to excuse it, each case that the solver leaves unanswered is open."""
    comparison = _on_its_own(name, results)
    subjects = set(results.settings.required).difference(results.idle)
    comparison.problems += [
        Problem(index, run.solver, Exit.UNDECIDED, complaint(run))
        for index, result in enumerate(results.instances)
        for run in result.runs
        if run.solver in subjects and not (run.finished or run.failed)
    ]
    return comparison


def _on_its_own(name: str, results: Results) -> Comparison:
    """What is wrong or open whatever the baseline says."""
    problems = []
    for index, result in enumerate(results.instances):
        failures = {run.solver: complaint(run) for run in result.runs if run.failed}
        for solver, text in failures.items():
            problems.append(Problem(index, solver, Exit.WRONG, text))
        if result.verdict != "agree" and not failures:
            code = Exit.WRONG if result.verdict == "disagree" else Exit.UNDECIDED
            problems.append(Problem(index, None, code, result.reason or result.verdict))
    failed = {problem.solver for problem in problems}
    for solver in (solver for solver in results.idle if solver not in failed):
        problems.append(Problem(None, solver, Exit.UNDECIDED, f"{solver} finished nothing"))
    return Comparison(name, results, problems)


def against(
    name: str, old: Results, new: Results, specs: list[Spec], tolerance: Tolerance
) -> Comparison:
    comparison = _on_its_own(name, new)
    if is_file(new.puzzle) and old.resources.keys() != new.resources.keys():
        comparison.notes.append(f"{new.puzzle}, or what it imports, has changed since the baseline")
    for index, (before, after) in enumerate(zip(old.instances, new.instances, strict=True)):
        comparison.problems += [Problem(index, None, *change) for change in _changes(before, after)]
    for spec in specs:
        _compare_solver(comparison, old, spec, tolerance)
    return comparison


def _changes(before: InstanceResult, after: InstanceResult) -> list[tuple[Exit, str]]:
    found = []
    for claim in ("truth", "cost", "count"):
        was, now = getattr(before, claim), getattr(after, claim)
        if was in (None, "unknown") or was == now:
            continue
        if now == "unknown" or (now is None and before.truth == after.truth):
            found.append((Exit.UNDECIDED, f"the {claim} was {was}, and is no longer settled"))
        elif now is not None:
            found.append((Exit.WRONG, f"the {claim} changed from {was} to {now}"))
    return found


def drift(before: dict[str, Any], after: dict[str, Any], spec: Spec) -> list[str]:
    """The changes of platform and version that can alter this solver's work."""

    def versions(environment: dict[str, Any]) -> dict[str, object]:
        found = {"the platform": environment.get("platform")}
        if isinstance(spec, Builtin):
            found["Crosscheck"] = environment.get("crosscheck")
            libraries = environment.get("libraries") or {}
            found |= {library: libraries.get(library) for library in spec.solver.libraries}
        if isinstance(spec, Builtin) or spec.function:
            found["Python"] = str(environment.get("python")).rpartition(".")[0]
        return found

    old, new = versions(before), versions(after)
    return [f"{key} changed from {old[key]} to {new[key]}" for key in new if old[key] != new[key]]


def _compare_solver(comparison: Comparison, old: Results, spec: Spec, tolerance: Tolerance) -> None:
    new, solver = comparison.results, spec.label
    changes = drift(old.environment, new.environment, spec)
    ungated = unfinished = spared = 0
    for index, pair in enumerate(zip(old.instances, new.instances, strict=True)):
        was, now = (typical([run for run in each.runs if run.solver == solver]) for each in pair)
        problem = None
        if was.stands and not now.finished and not now.failed:
            problem = _lost(was, now, new, bool(changes))
        elif was.failed and not now.finished and not now.failed:
            problem = Exit.UNDECIDED, f"{complaint(now)}; in the baseline it failed"
        elif now.spared:
            spared += 1
        elif not now.finished:
            unfinished += not now.failed
        elif was.stands and now.stands and was.work is None:
            ungated += 1
        elif was.stands and now.stands and now.work is None:
            problem = _uncounted(was, now)
        elif was.stands and now.stands and not changes:
            problem = _grown(was, now, tolerance)
        if problem:
            comparison.problems.append(Problem(index, solver, *problem))
    notes = comparison.notes
    if changes:
        notes.append(f"{solver}: {' and '.join(changes)}, so its work is not gated until --update")
    if ungated:
        notes.append(
            f"the baseline has no work for {solver} on {ungated:,}, so its speed is not gated"
        )
    if unfinished:
        notes.append(f"{solver} did not finish {unfinished:,}, as in the baseline")
    if spared:
        notes.append(f"{solver} was not run on {spared:,} where the baseline stopped or skipped it")
    if any(problem.solver == solver for problem in comparison.problems):
        notes += _identity(old, new, solver)


def _identity(old: Results, new: Results, solver: str) -> list[str]:
    """Where to look for the cause of an outside solver's regression."""
    was, now = old.digests.get(solver), new.digests.get(solver)
    if was and was == now:
        return [f"{solver} is unchanged since the baseline, so look to chance or the machine"]
    if was and now and not old.connection:  # Version 1.1 hashed fewer files.
        return [f"{solver}, or a file that it loads, has changed since the baseline"]
    return []


def has_room(run: Run, results: Results, status: str) -> bool:
    if status == "memory":
        return (run.peak_mb or 0) < AMPLE_MEMORY * results.settings.memory
    return status != "timeout" or run.seconds < AMPLE_TIME * results.settings.timeout


def _lost(was: Run, now: Run, new: Results, drifted: bool) -> tuple[Exit, str]:
    used = f"{was.peak_mb} MB" if now.status == "memory" else duration(was.seconds)
    text = f"{complaint(now)}; in the baseline it took {used}"
    if not has_room(was, new, now.status):
        return Exit.UNDECIDED, f"{text}, already near the limit"
    if drifted:
        return Exit.UNDECIDED, f"{text}, on another platform or version"
    return Exit.WRONG, text


def _uncounted(was: Run, now: Run) -> tuple[Exit, str]:
    """Or else deleting one line of a solver would switch the gate off."""
    text = f"{now.solver} gives no count of its work; in the baseline it was {was.work:,}"
    return Exit.UNDECIDED, text + (f" ({now.message})" if now.message else "")


def _grown(was: Run, now: Run, tolerance: Tolerance) -> tuple[Exit, str] | None:
    before, after = was.work or 0, now.work or 0
    if after <= tolerance.floor or after - before <= before * tolerance.growth:
        return None
    share = f" (+{after / before - 1:.0%})" if before else ""
    return Exit.WRONG, f"the work of {now.solver} grew from {before:,} to {after:,}{share}"


def updated(old: Results, new: Results) -> Results:
    """The new results, keeping each old line that differs only in noise or in which solution."""

    def gated(run: Run) -> tuple[object, ...]:
        room = [has_room(run, new, limit) for limit in ("timeout", "memory")]
        return run.status, run.cost, run.count, run.optimal, run.wrong, run.work, run.proved, room

    instances = []
    for before, after in zip(old.instances, new.instances, strict=True):
        earlier = {(run.solver, run.repeat): run for run in before.runs}
        pairs = [(earlier.get((run.solver, run.repeat), run), run) for run in after.runs]
        runs = [was if gated(was) == gated(now) else now for was, now in pairs]
        same = (before.truth, before.cost, before.count) == (after.truth, after.cost, after.count)
        instances.append(replace(after, runs=runs, solution=(before if same else after).solution))
    unchanged = instances == old.instances and new.digests == old.digests
    fingerprint = old.fingerprint if unchanged else None
    return replace(new, instances=instances, preparation=old.preparation, fingerprint=fingerprint)
