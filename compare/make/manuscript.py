"""A puzzle as its setter has it, finished or not, and reading one from a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from typing import Any

from puzzles.crossword.instance import BLOCK, EMPTY, Slot, find_slots
from puzzles.crossword.published import FORMATS, Published, read_published
from puzzles.crossword.published.puzzle import Start
from puzzles.crossword.reader import read_crosswords
from puzzles.crossword.styles import FREEFORM, STYLES, broken_rule
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, excerpt, option
from puzzles.reading.formats import TEXT, in_memory, recognised
from puzzles.solving import Cell
from puzzles.source import Source

VARIANTS = ("plain", "diagramless", "codeword")
OUR_FIELD = "crosscheck:puzzle"
"""Where an ipuz file holds what that format has no field for."""
_GAPS = "its hidden squares and the gaps in its outline, which become blocks"


@dataclass(frozen=True, kw_only=True)
class Details:
    """All that a puzzle has besides its grid and its clues."""

    title: str = ""
    author: str = ""
    copyright: str = ""
    intro: str = ""
    about: str = ""
    """Notes for the solver."""
    variant: str = VARIANTS[0]
    circles: frozenset[Cell] = frozenset()
    given: frozenset[Cell] = frozenset()
    """The cells whose letters are printed in the puzzle."""

    def details(self, **changes: object) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Details)} | changes


@dataclass(frozen=True)
class Manuscript(Details):
    rows: tuple[str, ...]
    """Of capitals, `#` and, in a draft, `.`."""
    style: str | None = None
    clues: Mapping[Start, str] = field(default_factory=dict)
    """By first cell and whether the word runs across. An empty one stays blank."""
    lengths: Mapping[Start, str] = field(default_factory=dict)
    """Of the parts of a phrase, such as `3,5`."""
    lost: tuple[str, ...] = ()
    """What its file holds and this does not, each as a noun phrase."""
    why_unfinished: str = field(default="the grid still has empty cells", compare=False)

    @property
    def finished(self) -> bool:
        return EMPTY not in "".join(self.rows)

    def ready_to_fill(self) -> "Manuscript":
        """Without the clues of unwritten answers: the filler cannot read them."""
        whole = {start_of(slot) for slot in find_slots(self.rows) if slot.given}
        idle = [excerpt(clue) for start, clue in self.clues.items() if clue and start not in whole]
        lost = [f"the clues whose answers are not written in: {', '.join(idle)}"] if idle else []
        return replace(
            self,
            clues={start: clue for start, clue in self.clues.items() if start in whole},
            lengths={start: parts for start, parts in self.lengths.items() if start in whole},
            lost=(*self.lost, *lost),
        )


def start_of(slot: Slot) -> Start:
    return slot.cells[0], slot.across


def read_manuscript(
    source: Source, words: WordList | None, language: str | None, keep: bool
) -> tuple[Manuscript, WordList | None]:
    """Without `keep`, a finished ipuz or .puz gives only its empty grid.

    With it comes the list that the letters were checked against, if any.
    """
    found, source = recognised(source, "a crossword", FORMATS)
    if found != TEXT or keep:
        source = in_memory(source)
    published = None if found == TEXT else read_published(source, language)
    if published and keep:
        return _from_published(published), words
    if keep and not (words or language) and _is_latin(source):
        language = "en"
    case, *others = islice(read_crosswords(source, words, language), 2)
    if others:
        raise InputError("a crossword is made from one grid, and here is a second", others[0].name)
    manuscript = _to_fill(published) if published else Manuscript(case.instance.rows)
    return manuscript, case.instance.words


def _is_latin(source: Source) -> bool:
    letters = "".join(filter(str.isalpha, source.text()))
    return bool(letters) and letters.isascii()


def _to_fill(published: Published) -> Manuscript:
    if published.solution in (None, published.rows):
        return _from_published(published)
    rest = "its solution, title, author and clues, as its grid is filled anew ("
    rest += option("keep") + " takes a finished puzzle as it is)"
    lost = (rest, _GAPS) if published.omitted else (rest,)
    return Manuscript(published.rows, circles=published.circles, given=published.given, lost=lost)


def _from_published(published: Published) -> Manuscript:
    ours = published.extensions.get(OUR_FIELD)
    ours = ours if isinstance(ours, dict) else {}
    rows = published.solution or published.rows
    style = _style(published, ours.get("style"))
    variant = "diagramless" if published.diagramless else ours.get("variant")
    blanks = {start_of(slot): "" for slot in find_slots(rows)} if published.solution else {}
    lost = [f"its `{name}`" for name in published.extensions if name != OUR_FIELD]
    if published.omitted and style != FREEFORM.name:
        lost.append(_GAPS)
    return Manuscript(
        rows,
        style,
        {**blanks, **published.clues},
        published.lengths,
        (*published.lost, *lost),
        f"the puzzle cannot be taken as it is: {published.why_no_solution}",
        title="" if published.title == ours.get("untitled") else published.title,
        author=published.author,
        copyright=published.copyright,
        intro="" if published.intro == ours.get("instructions") else published.intro,
        about=published.notes,
        variant=str(variant) if variant in VARIANTS else VARIANTS[0],
        circles=published.circles,
        given=frozenset() if variant == "codeword" else published.given,
    )


def _style(published: Published, named: object) -> str | None:
    """The one that we wrote into the file, unless its blocks have been moved since."""
    if 0 < len(published.omitted) == "".join(published.rows).count(BLOCK):
        named = FREEFORM.name
    style = STYLES.get(str(named))
    return style.name if style and not broken_rule(style, published.rows) else None
