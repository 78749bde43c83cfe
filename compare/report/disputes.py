"""The disagreements that a report draws, with their evidence. Their size is bounded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from compare.harness.results.exhibits import Exhibit, exhibits
from compare.harness.results.model import InstanceResult
from compare.harness.results.summary import NOTHING, Table, outcome, price
from compare.report.content import findings
from compare.report.inputs import Input
from compare.report.merge import Section
from compare.report.names import clip
from puzzles.wording import plural

MOST_DRAWN = 100
_MOST_DRAWN_CHARACTERS = 500_000
_LONGEST_PICTURE = 50_000


@dataclass(frozen=True)
class Dispute:
    name: str
    finding: str
    exhibits: list[Exhibit]
    answers: list[Exhibit]
    """The wrong ones, as text."""
    claims: Table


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
        room -= sum(map(len, chain(*drawn[-1].exhibits, *drawn[-1].answers)))
        if room < 0:
            break
    left_out = len(order) - len(drawn)
    more = f"Not drawn: {plural(left_out, 'more disagreement')}. A CSV report lists every run."
    return drawn, more if left_out else None


def _dispute(section: Section, index: int) -> Dispute:
    result = section.results.instances[index]
    drawn = exhibits(section.puzzle, section.case(result).instance, result)
    shown = [(clip(caption), clip(picture, _LONGEST_PICTURE)) for caption, picture in drawn]
    # A picture cannot show an answer that is malformed, and a caption quotes only its start.
    answers = {
        clip(f"What {run.solver} answered:"): clip(run.answer, _LONGEST_PICTURE)
        for run in result.runs
        if run.wrong and run.answer
    }
    claims = _claims(result, section.origins[index])
    return Dispute(
        clip(result.name), clip(findings(section, result)), shown, list(answers.items()), claims
    )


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
