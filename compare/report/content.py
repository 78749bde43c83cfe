"""What a report says, in plain text that each format then escapes. Its size is bounded."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, zip_longest
from statistics import median

from compare.harness.results.exhibits import Exhibit, exhibits
from compare.harness.results.model import InstanceResult, Run
from compare.harness.results.summary import duration, finding, gap, outcome, price
from compare.report.merge import Input, Report, Section
from compare.report.reconcile import GRAVITY
from compare.report.scores import Score
from puzzles.wording import plural

MOST_DRAWN = 100
MOST_LISTED = 200
_MOST_DRAWN_CHARACTERS = 500_000
_LONGEST_PICTURE = 50_000
_LONGEST_TEXT = 1_000
NOTHING = "–"

METHOD = (
    "Solved counts solutions that the checker accepted and unrefuted answers of “unsolvable”. "
    "PAR-2 is the mean time, with each instance not solved charged twice the time limit. "
    "The median is of solved instances only."
)


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 1
    """The first columns are text, and the others numbers."""


@dataclass(frozen=True)
class Dispute:
    name: str
    finding: str
    exhibits: list[Exhibit]
    claims: Table


def clip(text: str, longest: int = _LONGEST_TEXT) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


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
        "Gap": [score.gap for score in scores],
        "PAR-2": [duration(score.par2) for score in scores],
        "Median": [duration(median(score.times)) if score.times else NOTHING for score in scores],
        "Peak memory": [
            NOTHING if score.peak_mb is None else f"{score.peak_mb:,} MB" for score in scores
        ],
    }
    for name in ("Unconfirmed", "Crashed", "Unfinished", "Gap"):
        if set(columns[name]) <= {"0", NOTHING}:
            del columns[name]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def caveats(section: Section, scores: Sequence[Score]) -> Iterator[str]:
    if any(score.attempted < len(section.results.instances) for score in scores):
        yield "The solvers did not all run on the same instances, so compare totals with care."
    if any(score.unconfirmed for score in scores):
        yield "Unconfirmed: said “unsolvable” with no certificate or second family to confirm it."
    if any(score.gap != NOTHING for score in scores):
        yield "Gap: how much more an answer costs than the cheapest checked one, on average."
    if len(set(section.timeouts.values())) > 1:
        yield "The time limits differ, and PAR-2 charges each solver by its own."


def instance_table(section: Section, scores: Sequence[Score]) -> Table:
    """Those in trouble first."""
    instances = section.results.instances
    listed = nsmallest(
        MOST_LISTED, range(len(instances)), key=lambda index: -GRAVITY[instances[index].verdict]
    )
    rows = []
    for index in listed:
        result = instances[index]
        why = result.reason if result.verdict == "undecided" else None
        found = f"{finding(result)}: {why}" if why else finding(result)
        times = (_time(result, section.totals[score.solver].runs.get(index)) for score in scores)
        rows.append((clip(result.name), result.verdict, clip(found), *times))
    return Table(("Instance", "Verdict", "Finding", *(score.solver for score in scores)), rows, 3)


def _time(result: InstanceResult, run: Run | None) -> str:
    if run is None:
        return NOTHING
    beyond = f", gap {100 * share:.3g}%" if (share := gap(result, run)) else ""
    return (duration(run.seconds) if run.stands else outcome(run)) + beyond


def disputes(section: Section) -> tuple[list[Dispute], str | None]:
    """Those that are drawn, and a sentence on any that are not."""
    by_culprits: dict[frozenset[str], list[int]] = {}
    for index, result in enumerate(section.results.instances):
        if result.verdict == "disagree":
            culprits = frozenset(run.solver for run in result.runs if run.failed)
            by_culprits.setdefault(culprits, []).append(index)
    # In turns, so that a solver which is always wrong does not crowd out one that is wrong once.
    turns = chain.from_iterable(zip_longest(*by_culprits.values()))
    order = [index for index in turns if index is not None]
    drawn, room = [], _MOST_DRAWN_CHARACTERS
    for index in order[:MOST_DRAWN]:
        drawn.append(_dispute(section, index))
        room -= sum(len(caption) + len(picture) for caption, picture in drawn[-1].exhibits)
        if room < 0:
            break
    left_out = len(order) - len(drawn)
    more = f"Not drawn: {plural(left_out, 'more disagreement')}. A CSV report lists every run."
    return drawn, more if left_out else None


def _dispute(section: Section, index: int) -> Dispute:
    result = section.results.instances[index]
    shown = [
        (clip(caption), clip(picture, _LONGEST_PICTURE))
        for caption, picture in exhibits(section.puzzle, section.case(result).instance, result)
    ]
    claims = _claims(result, section.origins[index])
    return Dispute(clip(result.name), finding(result), shown, claims)


def _claims(result: InstanceResult, origins: Sequence[Input]) -> Table:
    rows: dict[tuple[str, ...], None] = {}
    for run, origin in zip(result.runs, origins, strict=True):
        claim = [run.status if run.finished else NOTHING]
        if run.cost is not None:
            claim.append(price(result, run.cost))
        if run.count:
            claim.append(f"count {run.count:,}")
        standing = "not refuted" if run.stands else outcome(run)
        rows[run.solver, ", ".join(claim), standing, origin.name] = None
    return Table(("Solver", "Claim", "Outcome", "File"), list(rows), 4)


def facts(source: Input) -> list[tuple[str, str]]:
    """How a file's results were measured."""
    results = source.results
    settings, machine = results.settings, results.environment
    questions = {
        "count-solutions": settings.count_solutions,
        "any-length": settings.any_length,
        "certify": settings.certify,
        "repeat": settings.repeat if settings.repeat > 1 else None,
    }
    options = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in {**settings.options, **questions}.items()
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
            f"{solver} {duration(seconds)}" for solver, seconds in results.preparation.items()
        ),
    }
    return [(name, clip(value)) for name, value in known.items() if value]
