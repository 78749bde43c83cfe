"""Results as a person reads them in a terminal."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from compare.cli import outputs
from compare.cli.terminal import WIDTH, indented, show, table, wrap
from compare.harness.results import resultfile
from compare.harness.results.exhibits import exhibits
from compare.harness.results.growth import growth, growth_notes, growth_table
from compare.harness.results.model import InstanceResult, Results, Run
from compare.harness.results.significance import sentences
from compare.harness.results.summary import (
    NOTHING,
    Totals,
    amount,
    counter_names,
    duration,
    finding,
    outcome,
    price,
    totals,
)
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle
from puzzles.wording import plural

_ALL_IN_FULL = 3
_ALL_LISTED = 20
_TROUBLES_IN_FULL = 3
_MOST_LINES = 40
_WIDEST = 160
_KEPT_LINES = 12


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
    instances, settings = results.instances, results.settings
    by_size = growth(instances)
    in_full = verbose or len(instances) <= (1 if always_total or by_size else _ALL_IN_FULL)
    troubles = [result for result in instances if result.verdict != "agree"]
    troubles.sort(key=lambda result: result.verdict != "disagree")
    if in_full:
        shown = instances
    elif by_size:  # Timeouts are among its findings, and its table has them.
        shown = [each for each in troubles[:_TROUBLES_IN_FULL] if each.verdict == "disagree"]
    else:
        shown = troubles[:_TROUBLES_IN_FULL] or instances[:1]
    for case, result in zip(resultfile.cases_of(results, shown), shown, strict=True):
        show_instance(puzzle, case, result, verbose)
        if in_full or troubles:
            show(_solver_table([result], reference) + "\n")
    if by_size:
        sizes = growth_table(by_size)
        show(table([_lower(name) for name in sizes.headers], sizes.rows, sizes.left) + "\n")
        _show_paragraphs(growth_notes(by_size))
    elif not in_full:
        _show_list(instances, len(troubles))
        show(f"Totals over {plural(len(instances), 'instance')}:")
        show(_solver_table(instances, reference) + "\n")
    if len(instances) > 1:
        limits = dict.fromkeys(settings.required, settings.timeout)
        _show_paragraphs(sentences(totals(instances), settings.required, limits))
    _show_footnotes(puzzle, results, shown)


def _lower(header: str) -> str:
    return header[:1].lower() + header[1:]


def _show_paragraphs(paragraphs: Iterable[str]) -> None:
    for paragraph in paragraphs:
        show(wrap(paragraph) + "\n")


def _show_list(instances: Sequence[InstanceResult], troubles: int) -> None:
    """A row for each instance that was more than plainly solved."""
    rows = [(each.name, words) for each in instances if (words := _brief(each)) != "solved"]
    if rows and len(instances) <= _ALL_LISTED:
        if others := len(instances) - len(rows):
            rows.append((f"{others} more", "solved"))
        show(table(("instance", "finding"), rows) + "\n")
    elif troubles > _TROUBLES_IN_FULL:
        more = plural(troubles - _TROUBLES_IN_FULL, "more instance")
        show(f"{more} did not agree; --verbose or --json has them all.\n")


def _show_footnotes(puzzle: Puzzle[Any], results: Results, shown: list[InstanceResult]) -> None:
    # Whoever names solvers or brings a file is after the comparison, not the picture.
    browsing = not results.settings.required and any(each.note for each in shown)
    if puzzle.footnote and browsing and any(each.solution for each in shown):
        show(wrap(puzzle.footnote))
    if any(run.status == "stopped" for each in results.instances for run in each.runs):
        show(
            wrap("Stopped: others had settled it. Name a solver with -s to give it the whole time.")
        )
    prepared = [
        f"{name} {time:.1f} s" for name, time in results.preparation.items() if time >= 0.05
    ]
    if prepared:
        show(wrap(f"One-off preparation, not in the times: {', '.join(prepared)}."))


def show_instance(
    puzzle: Puzzle[Any], case: Case[Any], result: InstanceResult, whole: bool = True
) -> None:
    show(wrap(f"{result.name}: {finding(result)}"))
    if result.note:
        show(wrap(result.note))
    show()
    show_exhibits(puzzle, case, result, whole)


def show_exhibits(
    puzzle: Puzzle[Any], case: Case[Any], result: InstanceResult, whole: bool = True
) -> None:
    for caption, picture in exhibits(puzzle, case.instance, result):
        if caption:
            show(wrap(caption))
        if picture:
            show(indented(picture if whole else _cut_short(picture)))
        show()


def _cut_short(picture: str) -> str:
    lines = picture.splitlines()
    if len(lines) <= _MOST_LINES and max(map(len, lines)) <= _WIDEST:
        return picture
    kept = [
        line if len(line) < WIDTH - 2 else line[: WIDTH - 3] + "…" for line in lines[:_KEPT_LINES]
    ]
    return "\n".join([*kept, f"… cut short ({plural(len(lines), 'line')}); --verbose shows it all"])


def _brief(result: InstanceResult) -> str:
    if result.verdict != "agree":
        return f"{result.verdict}: {finding(result)}"
    if result.cost is not None:
        at = "at" if result.question == "cheapest" else "in"
        return f"{result.truth} {at} {price(result, result.cost)}"
    if result.best is not None:
        known = result.known.cost if result.known and not result.known.wrong else None
        name, least = ("bound", result.bound) if known is None else ("published", known)
        floor = "" if least is None else f", {name} {least:,.10g}"
        return f"best {price(result, result.best)}{floor}"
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
    counters = counter_names(run for total in by_solver.values() for run in total.runs.values())
    has_gaps = any(gap.is_news for total in by_solver.values() for gap in total.gaps)
    rows = [
        (
            solver,
            _result(instances, total),
            *[total.gap_range] * has_gaps,
            duration(total.seconds) if total.seconds else NOTHING,
            *map(amount, [total.work, *map(total.counter, counters)]),
            _speed(total.speed_over(by_solver[reference])),
        )
        for solver, total in by_solver.items()
    ]
    against = reference if len(reference) <= 12 else "first"
    return table(
        ("solver", "result", *["gap"] * has_gaps, "time", "work", *counters, f"vs {against}"), rows
    )
