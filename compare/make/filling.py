"""Filling a grid as well as the effort allows, and designing grids until one fills."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from compare.make.puzzle import NoFill
from compare.make.stock import Stock, some
from compare.make.watch import OutOfTime, Watch
from puzzles.crossword.draft import Draft
from puzzles.crossword.instance import Crossword, find_slots
from puzzles.crossword.styles import Style
from puzzles.record import stream
from solvers.crossword.fast.optimise import Filling, better_fills
from solvers.crossword.fast.vocabulary import Vocabulary

POLISH = 100
"""Decisions spent on improving a fill, for each slot and each unit of effort."""
PATIENCE = 60
"""Decisions for each slot, after which a new grid is changed rather than searched further."""
MARGIN = 0.85
"""The estimate that a new grid climbs to. Each one that fails asks `MARGIN_STEP` more."""
MARGIN_STEP = 0.05
NEAR_ENOUGH = 0.15
RIVALS = 3
"""Where the estimate falls short, the best of this many drafts is taken, unless they are large."""
LARGE = 300
MORE_BLOCKS = Fraction(1, 120)
MOST_BLOCKS_ADDED = Fraction(1, 8)
SPLITS = 5
"""Changes to one draft before the next is begun."""
DRAFTS = 14
"""With `DRAFTS_PER_EFFORT`, how many are tried before giving up."""
DRAFTS_PER_EFFORT = 1


@dataclass(frozen=True)
class Job:
    stock: Stock
    theme: tuple[str, ...]
    seed: int
    effort: int
    watch: Watch
    notes: list[str] = field(default_factory=list)


def fill(job: Job, rows: tuple[str, ...], vocabulary: Vocabulary, patience: int) -> Filling:
    """The best fill, if the first takes no more work than `patience`."""
    crossword = Crossword(rows, job.stock.usable)
    polish = POLISH * job.effort * len(crossword.slots)
    steps = better_fills(
        crossword,
        vocabulary,
        seed=job.seed,
        budget=patience + polish,
        patience=patience,
        pulse=job.watch.pulse,
    )
    first = best = next(steps)
    try:
        for best in steps:
            job.watch.report("improving the fill", (best.work - first.work) / polish)
            if best.work - first.work >= polish:
                break
    except OutOfTime:
        job.notes.append(
            "time ran out while the fill was being improved, so this seed may give another fill "
            "next time; raise --timeout or lower --effort"
        )
    return best


def filled_rows(job: Job, rows: tuple[str, ...], filling: Filling) -> tuple[str, ...]:
    return tuple(Crossword(rows, job.stock.usable).answer(list(filling.entries)).splitlines())


def spells_only_words(job: Job, rows: tuple[str, ...], given: Sequence[str] = ()) -> bool:
    """Theme words that lie side by side can complete a slot, which no search would then check."""
    allowed = {*job.theme, *given}
    usable = job.stock.usable
    whole = (slot.pattern for slot in find_slots(rows) if slot.given)
    return all(word in allowed or word in usable for word in whole)


def drafts(
    job: Job, style: Style, size: tuple[int, int], share: Fraction | None
) -> Iterator[Draft | str]:
    """Ever easier ones. In place of one that has no room for a theme word comes that word."""
    random = stream(job.seed, "drafts")
    longest_first = sorted(job.theme, key=len, reverse=True)
    for number in count():
        margin = MARGIN + number * MARGIN_STEP
        rivals, homeless = [], ""
        for _ in range(RIVALS if size[0] * size[1] <= LARGE else 1):
            draft = Draft(style, size, job.stock.usable, random, job.watch.pulse)
            if not (
                homeless := next((word for word in longest_first if not draft.place(word)), "")
            ):
                draft.scatter(share, min(number * MORE_BLOCKS, MOST_BLOCKS_ADDED))
                draft.climb(margin)
                rivals.append(draft)
                if draft.margin >= margin - NEAR_ENOUGH:
                    break
        yield max(rivals, key=lambda draft: draft.margin) if rivals else homeless


def fill_new_grid(
    job: Job, style: Style, size: tuple[int, int], share: Fraction | None
) -> tuple[str, ...]:
    vocabulary = job.stock.vocabulary
    most = DRAFTS + DRAFTS_PER_EFFORT * job.effort
    homeless: list[str] = []
    for number, draft in zip(range(most), drafts(job, style, size, share), strict=False):
        if isinstance(draft, str):
            homeless.append(draft)
            continue
        for _ in range(SPLITS):
            job.watch.report("finding a grid that fills", number / most)
            rows = draft.rows
            if not spells_only_words(job, rows):
                break
            filling = fill(job, rows, vocabulary, PATIENCE * len(find_slots(rows)))
            if filling.status == "solved":
                return filled_rows(job, rows, filling)
            if not draft.split(filling.troubled):
                break
    if len(homeless) == most:
        raise NoFill(
            f"none of {most} grids had room for {some(sorted(set(homeless)))}",
            proved=False,
            advice=["a larger size, fewer --include words, or --style freeform"],
        )
    raise NoFill(
        f"none of {most} {style.name} grids was filled, though another might be",
        proved=False,
        advice=list(_easier(job, share)),
    )


def _easier(job: Job, share: Fraction | None) -> Iterator[str]:
    stock, limits = job.stock, job.stock.limits
    if len(stock.usable) < 2000:
        yield (
            f"{len(stock.usable):,} words are few for a dense grid: try --style freeform, or "
            "--include your words and fill around them from a shipped list"
        )
    if job.theme:
        yield "a larger size, fewer --include words, or --style freeform for those words alone"
    if limits.min_score is not None:
        yield f"a --min-score below {limits.min_score}"
    if limits.clued_only:
        yield "leaving out --clued-only, or --style british, which needs the fewest words"
    if share is not None:
        yield "more --blocks, or leaving that option out"
    yield "more --effort, or another --seed"
