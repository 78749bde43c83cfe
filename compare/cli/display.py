"""Results as a person reads them in a terminal."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from compare.cli import outputs
from compare.cli.terminal import indented, show, table, wrap
from compare.harness.results import resultfile
from compare.harness.results.exhibits import exhibits
from compare.harness.results.model import InstanceResult, Results, Run
from compare.harness.results.summary import Totals, duration, finding, outcome, price, totals
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle
from puzzles.wording import plural

_ALL_IN_FULL = 3
_ALL_LISTED = 20
_TROUBLES_IN_FULL = 3


def write_json(results: Results, name: str | None, command: str | None = None) -> None:
    if name == "-":
        sys.stdout.writelines(resultfile.pieces(results, Path.cwd(), command))
    elif name:
        path = Path(name)
        if not results.interrupted or _is_behind(path, results) or not outputs.keep_earlier(path):
            resultfile.save(results, path, command)


def _is_behind(path: Path, results: Results) -> bool:
    """The file is of a run that was stopped too, and no later than this one."""
    with suppress(InputError):
        earlier = resultfile.load(path) if path.is_file() else results
        return earlier.interrupted and len(earlier.instances) <= len(results.instances)
    return False


def show_results(
    puzzle: Puzzle[Any],
    results: Results,
    verbose: bool,
    reference: str,
    always_total: bool = False,
) -> None:
    """A few instances in full. Of many, the first or those in trouble, and then totals."""
    instances = results.instances
    in_full = verbose or len(instances) <= (1 if always_total else _ALL_IN_FULL)
    troubles = [result for result in instances if result.verdict != "agree"]
    troubles.sort(key=lambda result: result.verdict != "disagree")
    shown = instances if in_full else troubles[:_TROUBLES_IN_FULL] or instances[:1]
    for case, result in zip(resultfile.cases_of(results, shown), shown, strict=True):
        show_instance(puzzle, case, result)
        if in_full or troubles:
            show(_solver_table([result], reference) + "\n")
    if not in_full:
        if len(instances) <= _ALL_LISTED:
            rows = [(each.name, each.verdict, _brief(each)) for each in instances]
            show(table(("instance", "verdict", "finding"), rows, left=3) + "\n")
        elif len(troubles) > _TROUBLES_IN_FULL:
            more = plural(len(troubles) - _TROUBLES_IN_FULL, "more instance")
            show(f"{more} did not agree; --verbose or --json has them all.\n")
        show(f"Totals over {plural(len(instances), 'instance')}:")
        show(_solver_table(instances, reference) + "\n")
    if puzzle.footnote and any(result.solution for result in shown):
        show(wrap(puzzle.footnote))
    prepared = [
        f"{name} {time:.1f} s" for name, time in results.preparation.items() if time >= 0.05
    ]
    if prepared:
        show(wrap(f"One-off preparation, not in the times: {', '.join(prepared)}."))


def show_instance(puzzle: Puzzle[Any], case: Case[Any], result: InstanceResult) -> None:
    show(wrap(f"{result.name}: {finding(result)}"))
    if result.note:
        show(wrap(result.note))
    show()
    show_exhibits(puzzle, case, result)


def show_exhibits(puzzle: Puzzle[Any], case: Case[Any], result: InstanceResult) -> None:
    for caption, picture in exhibits(puzzle, case.instance, result):
        if caption:
            show(wrap(caption))
        if picture:
            show(indented(picture))
        show()


def _brief(result: InstanceResult) -> str:
    if result.cost is not None:
        at = "at" if result.question == "cheapest" else "in"
        return f"{result.truth} {at} {price(result, result.cost)}"
    return plural(result.count, "solution") if result.count else result.truth


def describe(instance: InstanceResult, run: Run) -> str:
    words = outcome(run)
    if not run.wrong and run.cost is not None:
        words += f", {price(instance, run.cost)}"
    if run.stands and run.count:
        words += f", count {run.count:,}"
    return words + (", proved" if run.stands and run.proved else "")


def _result(instances: Sequence[InstanceResult], total: Totals) -> str:
    if len(total.runs) == 1:
        [(index, run)] = total.runs.items()
        return describe(instances[index], run)
    outcomes = total.outcomes
    right = outcomes.pop("solved", 0) + outcomes.pop("unsolvable", 0)
    counts = [("answered", right), *outcomes.items()]
    return ", ".join(f"{times:,} {word}" for word, times in counts if times)


def _speed(ratio: float | None) -> str:
    if ratio is None:
        return "–"
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2g}×"


def _solver_table(instances: Sequence[InstanceResult], reference: str) -> str:
    by_solver = totals(instances)
    if reference not in by_solver:
        reference = next(iter(by_solver))
    has_gaps = any(gap.is_news for total in by_solver.values() for gap in total.gaps)
    rows = [
        (
            solver,
            _result(instances, total),
            *[total.gap_range] * has_gaps,
            duration(total.seconds),
            "–" if total.work is None else f"{total.work:,}",
            _speed(total.speed_over(by_solver[reference])),
        )
        for solver, total in by_solver.items()
    ]
    against = reference if len(reference) <= 12 else "first"
    return table(("solver", "result", *["gap"] * has_gaps, "time", "work", f"vs {against}"), rows)
