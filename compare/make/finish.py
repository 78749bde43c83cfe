"""From filled rows to a puzzle: checked, numbered and clued."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from compare.make.manuscript import Manuscript, start_of
from compare.make.puzzle import Entry, MadeCrossword, NoFill, numbered
from compare.make.words.clueing import Clueing
from compare.make.words.clues import CREDITS, shipped_choices
from compare.make.words.pool import WordPool, some
from puzzles.crossword.certificate import refute
from puzzles.crossword.checker import check
from puzzles.crossword.instance import BLOCK, EMPTY, Crossword, find_slots
from puzzles.crossword.styles import FREEFORM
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


def finish_as_given(manuscript: Manuscript, pool: WordPool) -> MadeCrossword:
    """A word may stand twice only where its setter has clued it, and so meant it."""
    rows = manuscript.rows
    if not (twice := refute(Crossword(rows, pool.listed))):
        verify(rows, rows, WordList({}), ())
        return finish(manuscript, pool)
    slots = [slot for slot in find_slots(rows) if set(slot.cells) <= set(twice.marks)]
    if all(start_of(slot) in manuscript.clues for slot in slots):
        return finish(manuscript, pool, [twice.reason])
    advice = ["changing one of the two"]
    raise NoFill(twice.reason, proved=True, rows=rows, slots=slots, advice=advice)


def finish(manuscript: Manuscript, pool: WordPool, notes: Sequence[str] = ()) -> MadeCrossword:
    """An entry for which the manuscript has no clue, not even an empty one, gets the pool's."""
    puzzle = numbered(manuscript)
    words = [entry.word for entry in puzzle.entries]
    wanted = [entry.word for entry in puzzle.entries if entry.start not in manuscript.clues]
    clueing = Clueing(pool, words, wanted, manuscript.clues.values())
    clues = clueing.shipped | clueing.own
    entries = tuple(
        replace(
            entry,
            score=pool.listed.scores.get(entry.word),
            clue=entry.clue or clues.get(entry.word),
            parts=entry.parts or pool.phrases.get(entry.word),
        )
        for entry in puzzle.entries
    )
    lost = ("not kept: " + thing for thing in manuscript.lost)
    alike = _alike(words, pool) if wanted else ()
    return replace(
        puzzle,
        entries=entries,
        language=pool.spelling or pool.language,
        starters=_starters(words, pool.listed),
        credit=puzzle.credit or _credit(entries, pool),
        notes=(*notes, *lost, *alike, *clueing.notes(), *_gaps(puzzle, clueing)),
        left_out=pool.left_out,
        has_own_details=bool(
            manuscript != Manuscript(manuscript.rows, manuscript.style)
            or any(entry.parts for entry in entries)
        ),
    )


def _credit(entries: Sequence[Entry], pool: WordPool) -> str | None:
    """Due if any clue is a shipped one, even if it has come back from an editor."""
    language = pool.language
    borrowed = any(entry.clue in shipped_choices(entry.word, language) for entry in entries)
    return CREDITS[language] if language and borrowed else None


def _alike(words: Sequence[str], pool: WordPool) -> Iterator[str]:
    if pairs := Clashes(pool.relations().of_word).add(words):
        alike = some([" and ".join(pair) for pair in pairs])
        yield f"these look like two forms of one word, or a word and its compound: {alike}"


def _gaps(puzzle: MadeCrossword, clueing: Clueing) -> Iterator[str]:
    if clueing.shipped and clueing.own and puzzle.style == FREEFORM.name:
        yield f"you gave no clue for {some(list(clueing.shipped))}, so a shipped one is used"
    in_words = {cell for entry in puzzle.entries for cell in entry.cells}
    if lone := sum(map(str.isalpha, "".join(puzzle.rows))) - len(in_words):
        yield f"no clue leads to {lone} of the white cells, as they are in no word"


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
