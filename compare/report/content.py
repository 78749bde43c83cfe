"""What a report says, in plain text that each format then escapes. Its size is bounded."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nsmallest
from math import sqrt
from statistics import median

from compare.harness.results.gaps import gap, gap_range
from compare.harness.results.growth import area
from compare.harness.results.model import InstanceResult, Run
from compare.harness.results.significance import sentences
from compare.harness.results.summary import (
    NOTHING,
    Table,
    amount,
    counter_names,
    duration,
    finding,
    outcome,
)
from compare.report.inputs import Input
from compare.report.merge import Report, Section
from compare.report.names import as_typed, clip
from compare.report.reconcile import GRAVITY
from compare.report.scores import Score
from puzzles.wording import plural

MOST_LISTED = 200
_MOST_BLAMED = 3
_MOST_TICKS = 7

METHOD = (
    "Solved counts solutions that the checker accepted and unrefuted answers of “unsolvable”. "
    "PAR-2 is the mean time, with each instance not solved charged twice the time limit. "
    "The median is of solved instances only."
)
NAMESAKES = (
    "Rows with one name are kept apart where the machine, the limits or the question differ, "
    "or where nothing shows that an outside solver’s files were the same."
)


def summaries(report: Report) -> list[str]:
    """What stands under the verdict: a line for each puzzle and each incomplete file."""
    lines = [
        f"{each.puzzle.name}: {each.closing_line.partition(': ')[2]}" for each in report.sections
    ]
    for each in report.inputs:
        if not each.results.complete:
            lines.append(f"Incomplete: {each.name} was interrupted or cut short, so it is no pass.")
    return lines


def score_table(scores: Sequence[Score]) -> Table:
    columns = {
        "Solver": [score.solver for score in scores],
        "Solved": [f"{score.solved:,} of {score.attempted:,}" for score in scores],
        "Unconfirmed": [f"{score.unconfirmed:,}" for score in scores],
        "Wrong": [f"{score.wrong:,}" for score in scores],
        "Crashed": [f"{score.crashed:,}" for score in scores],
        "Unfinished": [f"{score.unfinished:,}" for score in scores],
        "Stopped": [f"{score.stopped:,}" for score in scores],
        "Gap": [score.gap for score in scores],
        "PAR-2": [NOTHING if score.stopped else duration(score.par2) for score in scores],
        "Median": [duration(median(score.times)) if score.times else NOTHING for score in scores],
        "Peak memory": [
            NOTHING if score.peak_mb is None else f"{score.peak_mb:,} MB" for score in scores
        ],
    }
    for name in ("Unconfirmed", "Crashed", "Unfinished", "Stopped", "Gap"):
        if set(columns[name]) <= {"0", NOTHING}:
            del columns[name]
    counters = counter_names(run for score in scores for run in score.standing)
    counted = [[amount(score.median_of(name)) for score in scores] for name in counters]
    return Table([*columns, *counters], list(zip(*columns.values(), *counted, strict=True)))


def caveats(section: Section, scores: Sequence[Score]) -> Iterator[str]:
    if any(score.attempted < len(section.results.instances) for score in scores):
        yield "The solvers did not all run on the same instances, so compare totals with care."
    if any(score.unconfirmed for score in scores):
        yield "Unconfirmed: said “unsolvable” with no certificate or second family to confirm it."
    if any(score.stopped for score in scores):
        yield "Stopped: cut short once others had settled the instance, so PAR-2 is not known."
    if any(run.counters for score in scores for run in score.standing):
        yield "The solvers’ own counters are medians too."
    if any(score.gap != NOTHING for score in scores):
        yield "Gap: how much more an answer costs, on average, than the optimum or what is named."
    if len({score.timeout for score in scores}) > 1:
        yield "The time limits differ, and PAR-2 charges each solver by its own."
    if len({as_typed(score.solver) for score in scores}) < len(scores):
        yield NAMESAKES


def comparisons(section: Section) -> list[str]:
    limits = {name: files[0].results.settings.timeout for name, files in section.files.items()}
    return list(sentences(section.totals, section.results.settings.required, limits))


def size_places(section: Section) -> dict[str, float]:
    """Where each size lies on an axis: at the side of a square of its area."""
    sizes = dict.fromkeys(at.size for row in section.growth.values() for at in row)
    return {size: sqrt(area(size)) for size in sorted(sizes, key=area)}


def size_ticks(section: Section) -> list[str]:
    """The sizes that there is room to name."""
    places = size_places(section)
    room = (max(places.values()) - min(places.values())) / _MOST_TICKS
    ticks: list[str] = []
    for size, place in places.items():
        if not ticks or place - places[ticks[-1]] >= room:
            ticks.append(size)
    return ticks


def instance_table(section: Section, scores: Sequence[Score]) -> Table:
    """Those in trouble first, and so are the columns of the solvers that failed."""
    scores = sorted(scores, key=lambda score: not (score.wrong or score.crashed))
    instances = section.results.instances
    listed = nsmallest(
        MOST_LISTED, range(len(instances)), key=lambda index: -GRAVITY[instances[index].verdict]
    )
    rows = []
    for index in listed:
        result = instances[index]
        times = (_time(result, section.totals[score.solver].runs.get(index)) for score in scores)
        rows.append((clip(result.name), result.verdict, clip(findings(section, result)), *times))
    headers = (section.labels[score.solver] for score in scores)
    return Table(("Instance", "Verdict", "Finding", *headers), rows, 3)


def findings(section: Section, result: InstanceResult) -> str:
    """Who failed, or else why it is open, and then what is established."""
    failed = {
        run.solver: "is wrong" if run.wrong else "crashed" for run in result.runs if run.failed
    }
    parts = [f"{section.labels[solver]} {fault}" for solver, fault in failed.items()]
    if len(parts) > _MOST_BLAMED + 1:
        parts[_MOST_BLAMED:] = [f"{len(parts) - _MOST_BLAMED:,} more failed"]
    if not failed and result.verdict != "agree" and result.reason:
        parts.append(result.reason)
    return "; ".join([*parts, finding(result)])


def _time(result: InstanceResult, run: Run | None) -> str:
    if run is None:
        return NOTHING
    beyond = f", gap {gap_range([found])}" if (found := gap(result, run)) and found.share else ""
    return (duration(run.seconds) if run.stands else outcome(run)) + beyond


def facts(source: Input) -> list[tuple[str, str]]:
    """How a file's results were measured."""
    results = source.results
    settings, machine = results.settings, results.environment
    questions = {
        "count-solutions": settings.count_solutions,
        "any-length": settings.any_length,
        "certify": settings.certify,
        "size": settings.sizes,
        "repeat": settings.repeat if settings.repeat > 1 else None,
    }
    options = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in [*settings.options.items(), *questions.items()]
        if value
    ]
    libraries = machine.get("libraries")
    versions = {"Crosscheck": machine.get("crosscheck"), "Python": machine.get("python")}
    versions.update(libraries if isinstance(libraries, Mapping) else {})
    cores = machine.get("cores")
    processor = (machine.get("cpu"), isinstance(cores, int) and plural(cores, "core"))
    held = f"{results.puzzle}, {plural(len(results.instances), 'instance')}"
    known = {
        "Holds": held if results.complete else f"{held} of {results.planned or '?'}: incomplete",
        "Seed": str(settings.seed),
        "Limits": f"{settings.timeout:g} s and {settings.memory:,} MB a run",
        "Options": " ".join(options),
        "CPU": ", ".join(str(part) for part in processor if part),
        "Platform": str(machine.get("platform", "")),
        "Versions": ", ".join(f"{name} {number}" for name, number in versions.items() if number),
        "Preparation": ", ".join(
            f"{solver} {duration(seconds)}"
            for solver, seconds in results.preparation.items()
            if seconds
        ),
    }
    return [(name, clip(value)) for name, value in known.items() if value]
