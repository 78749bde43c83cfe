"""From filled rows to a puzzle: checked, numbered and clued."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from compare.make.puzzle import Entry, MadeCrossword
from compare.make.words.clues import CREDITS, GAP, hide_answer, shipped_clues
from compare.make.words.language import stemmer
from compare.make.words.pool import WordPool, some
from puzzles.crossword.checker import check
from puzzles.crossword.instance import BLOCK, EMPTY, Crossword, find_slots
from puzzles.crossword.wordlist import WordList
from solvers.crossword.construct.clashes import Clashes

STARTERS = 3


def blank(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("".join(cell if cell == BLOCK else EMPTY for cell in row) for row in rows)


def verify(
    grid: tuple[str, ...], rows: tuple[str, ...], words: WordList, theme: Iterable[str]
) -> None:
    """That `rows` fill `grid` with these words, and hold every theme word."""
    extra = dict.fromkeys(theme, 0)
    allowed = WordList(ChainMap(extra, dict(words.scores)))
    fault = check(Crossword(grid, allowed), "\n".join(rows)).fault
    if lost := extra.keys() - {slot.pattern for slot in find_slots(rows)}:
        fault = f"it lacks {some(sorted(lost))}"
    if fault:
        raise RuntimeError(f"the checker refused the fill: {fault}")


def finish(
    rows: tuple[str, ...],
    pool: WordPool,
    style: str | None,
    notes: Sequence[str] = (),
    unplaced: Sequence[str] = (),
) -> MadeCrossword:
    slots = sorted(find_slots(rows), key=lambda slot: (not slot.across, slot.cells[0]))
    numbers = {cell: at for at, cell in enumerate(sorted({slot.cells[0] for slot in slots}), 1)}
    words = [slot.pattern for slot in slots]
    stem = stemmer(pool.language)
    typed = {word: pool.own_clues[word] for word in words if word in pool.own_clues}
    own = {word: hide_answer(word, clue, stem) for word, clue in typed.items()}
    defaults = shipped_clues(pool.language, pool.limits.short_clues)
    entries = tuple(
        Entry(
            numbers[slot.cells[0]],
            slot.across,
            slot.cells,
            word,
            pool.listed.scores.get(word),
            own.get(word) or defaults.get(word),
        )
        for slot, word in zip(slots, words, strict=True)
    )
    told = list(notes)
    if pairs := Clashes(pool.relations().of_word).add(words):
        alike = some([" and ".join(pair) for pair in pairs])
        told.append(f"these look like two forms of one word, or a word and its compound: {alike}")
    if hidden := [word for word in own if own[word].count(GAP) > typed[word].count(GAP)]:
        told.append(f"a gap ({GAP}) hides the answer in your clue for {some(hidden)}")
    borrowed = [word for word in words if word not in own and word in defaults]
    if borrowed and own and style == "freeform":
        told.append(f"you gave no clue for {some(borrowed)}, so a shipped one is used")
    if lone := sum(map(str.isalpha, "".join(rows))) - len({c for s in slots for c in s.cells}):
        told.append(f"no clue leads to {lone} of the white cells, as they are in no word")
    return MadeCrossword(
        rows,
        entries,
        style,
        pool.language,
        _starters(words, pool.listed),
        CREDITS[pool.language] if borrowed and pool.language else None,
        tuple(unplaced),
        tuple(told),
    )


def _starters(words: Sequence[str], listed: WordList) -> str:
    """Three letters that occur often, and any other that the words would not pin down."""
    counts = Counter("".join(words))
    ranked = [letter for letter, _ in counts.most_common()]
    given = ranked[2::3][:STARTERS] or ranked[:1]
    known = {*words}
    holding = {letter: [word for word in words if letter in word] for letter in ranked}
    unused = [letter for letter in listed.alphabet if letter not in counts]
    for first, second in combinations([*ranked, *unused][:100], 2):
        if first in counts and first not in given and second not in given:
            swap = str.maketrans(first + second, second + first)
            changed = (word.translate(swap) for word in holding[first] + holding.get(second, []))
            if all(word in known or word in listed.scores for word in changed):
                given.append(first)
    return "".join(sorted(given))
