"""How people pass a crossword to their solvers.

A form's marks are those of an open cell and of a block, as in `_#`. The first may be missing.
"""

import re
from collections.abc import Collection
from typing import Any, ClassVar

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword, find_slots
from puzzles.crossword.outside import answers
from puzzles.crossword.outside.answers import PADDED_MARKS, PADDED_SIDE, STRAY_LINE
from puzzles.crossword.traits import has_lone_cell
from puzzles.crossword.wordlist import WordList
from puzzles.dialect import Dialect, Feed, Form, Found, Probe, Reading, dimensions
from puzzles.layouts import quoted_in
from puzzles.record import Options

_FILLS = (
    "CAT/###/###",
    "DOG/I##/P##",
    "#S##/TWIN/#A##/#N##",
    "BRAVE/O#N#A/L#T#S/T###Y/#####",
)
"""Square, which every solver can take, and with blocks, so that a wrong mark for them shows."""
_SPARE_WORDS = ("ELK", "FROG", "MUSIC")
_SEVERAL = "CAT/###/DOG"
_NO_LETTERS = ("_#", PADDED_MARKS)
"""CS50 and HackerRank have no given letters."""
_EXACT = "exact"
"""HackerRank promises a list of just the words of the fill, and its solvers rely on that."""
_LETTERS, _SPARE = "given letters", "more or fewer words than slots"
_LARGE = f"more than {PADDED_SIDE} rows or columns"


class CrosswordDialect(Dialect[Crossword]):
    names = "crossword|solution"
    roles = parameters = ("grid", "words")
    answer = "the filled rows"
    files = roles
    grids = ("grid",)
    synonyms: ClassVar[dict[str, list[str]]] = {"{words}": ["{joined}"]}
    assumptions: ClassVar[dict[str, str]] = {"lists": "it needs {} lists, with no word to spare"}

    def meaning(self, marks: str) -> str:
        return f"{marks[:-1]!r} for an open cell and {marks[-1:]!r} for a block"

    def variants(self, options: Options, source: str, examples: Options) -> list[dict[str, str]]:
        is_hackerrank = len(quoted_in(source, "-+")) == 2 or re.search("""["'];["']""", source)
        return [{}, {"lists": _EXACT}] if is_hackerrank else [{}]

    def probes(self, options: Options) -> list[Probe[Crossword]]:
        spare = () if options.get("lists") == _EXACT else _SPARE_WORDS
        crossing = _planted(_FILLS[1], ()).rows
        return [
            *(Probe(_planted(fill, spare)) for fill in _FILLS),
            Probe(_planted(_SEVERAL, spare), "several"),
            Probe(Crossword(crossing, WordList.of(["DOG", "CAT"])), "unsolvable"),
            Probe(Crossword(crossing, WordList.of(["DOG", "FROG"])), "unsolvable"),
        ]

    def forms(self, source: str) -> list[Form]:
        layouts = ["lists", "strings", "rows", *(["array"] if "numpy" in source else [])]
        return [Form(layout, marks) for layout in layouts for marks in _marks_in(source)]

    def feeds(self, source: str) -> list[Feed]:
        forms = [Form("rows", marks) for marks in _marks_in(source)]
        lines = (
            "{grid} {joined}",
            "{grid} {count} {words}",
            "{grid} {words}",
            "{size} {grid} {count} {words}",
            "{height} {width} {grid} {count} {words}",
        )
        return [
            *(Feed(form, "", "{grid} {words}") for form in forms),
            *(Feed(form, each) for each in lines for form in forms),
            *(Feed(form, "", "{words} {grid}") for form in forms),
        ]

    def role(self, name: str) -> str | None:
        if re.search("grid|board|puzzle|cross|structure|matrix", name):
            return "{grid}"
        if re.fullmatch(r"[ijxyrck]|\w*(?:row|col|idx|indx|index|pos|depth)", name):
            return "0"
        return "{words}" if re.search("word|dict|vocab", name) else None

    def values(self, instance: Crossword) -> tuple[Any, ...]:
        listed = instance.words
        words = [word for length in listed.lengths for word in listed.of_length(length)]
        return list(instance.rows), words

    def parts(self, form: Form) -> dict[str, str]:
        rows = f"padded(grid, {PADDED_SIDE})" if form.marks == PADDED_MARKS else "grid"
        grid = "grid" if form == ("strings", ".#") else form.applied_to(rows, ".#")
        words = {"words": "words", "joined": '";".join(words)', "count": "len(words)"}
        return {"grid": grid, **words, **dimensions(rows)}

    def limits(self, form: Form, told: Collection[str], options: Options) -> list[str]:
        limits = {
            _LETTERS: form.marks in _NO_LETTERS,
            _LARGE: form.marks == PADDED_MARKS,
            f"the letter {form.marks[-1:]}": form.marks[-1:].isalpha(),
            _SPARE: options.get("lists") == _EXACT,
        }
        return [limit for limit, holds in limits.items() if holds]

    def has(self, instance: Crossword, limit: str) -> bool:
        cells = "".join(instance.rows)
        if limit.startswith("the letter "):
            return limit[-1] in instance.words.alphabet + cells
        return {
            _LETTERS: bool(cells.strip(BLOCK + EMPTY)),
            _LARGE: max(answers.shown_size(instance, "")) > PADDED_SIDE,
            _SPARE: len(instance.words) != len(instance.slots),
            "a cell in no slot": has_lone_cell(instance),
        }.get(limit, False)

    def as_text(self, instance: Crossword, value: Any) -> str:
        """Single letters are the cells of one row, unless the grid is one column."""
        is_column = len(instance.rows[0]) == 1 and isinstance(value, list)
        rows = [[it] if isinstance(it, str) else it for it in value] if is_column else value
        return super().as_text(instance, rows)

    def find(self, instance: Crossword, output: str, reading: Reading) -> Found:
        return answers.find(instance, output, reading)

    def resembles(self, probe: Probe[Crossword], found: Found) -> bool:
        """It has the probe's blocks and no others."""
        shape = "\n".join(probe.instance.rows)
        return any(
            re.sub(r"\w", EMPTY, answer.replace(STRAY_LINE, "")) == shape
            for answer in found.answers
        )


def _planted(fill: str, spare: Collection[str]) -> Crossword:
    words = [slot.pattern for slot in find_slots(tuple(fill.split("/")))]
    return Crossword(tuple(re.sub(r"\w", EMPTY, fill).split("/")), WordList.of([*words, *spare]))


def _marks_in(source: str) -> list[str]:
    """The pairs that source code names, and then the well-known ones."""
    opens = quoted_in(source, (".", "_", "-", " ", "", "?", "0", "*"))
    blocks = quoted_in(source, ("#", "+", "*", "X", "█", "1", "@"))
    named = [each + block for block in blocks or "#" for each in opens if each != block]
    known = [".#", "_#", PADDED_MARKS]
    first = [marks for marks in known if marks in named or marks[0] in opens]
    return list(dict.fromkeys([*first, *named, *known]))
