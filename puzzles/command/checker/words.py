"""The checker's own division of a sentence into words."""

import re
from typing import NamedTuple

from puzzles.command.lexicon import Lexicon
from puzzles.command.senses import Part, Sense, fold

NONE, COMMA, AND, STOP = range(4)
"""What may stand before a word. Of several in a row, the strongest counts."""

_JOINTS = {",": COMMA, "и": AND} | dict.fromkeys([*".;!?…", "затем", "потом", "а"], STOP)
_PART = r"[^\W_][^\W_]*+(?:[\u0300-\u036f\xad]++[^\W_]*+)*+"
_ITEM = re.compile(rf"-[0-9]+|[0-9]+(?:[.,/][0-9]+)+|{_PART}(?:[-\u2010\u2011]{_PART})*|[,.;!?…]")


class Word(NamedTuple):
    typed: str
    senses: tuple[Sense, ...]
    joint: int
    exclaimed: bool = False
    """The stop before it is an exclamation mark."""

    def of(self, part: Part) -> list[Sense]:
        return [sense for sense in self.senses if sense.part == part]

    def bases(self, part: Part) -> set[str]:
        return {sense.base for sense in self.of(part)}


def words_of(text: str, lexicon: Lexicon) -> list[Word]:
    """With an empty word after a stop to end them."""
    items = _known_runs(_ITEM.findall(text), lexicon)
    stops = [True, *(item in ".;!?…" for item in items), True]
    words, joint, exclaimed = [], STOP, False
    for at, typed in enumerate(items):
        spelling = fold(typed)
        senses = lexicon.senses.get(spelling) or _digits(spelling, lexicon)
        is_abbreviation = senses and stops[at] and stops[at + 2]
        if spelling in _JOINTS and not is_abbreviation:
            if _JOINTS[spelling] > joint:
                joint, exclaimed = _JOINTS[spelling], spelling == "!"
        elif senses or not lexicon.skip_unknown:
            words.append(Word(typed, senses, joint, exclaimed))
            joint, exclaimed = NONE, False
    return [*words, Word("", (), STOP)]


def _known_runs(items: list[str], lexicon: Lexicon) -> list[str]:
    """Several words that the lexicon has as one, such as «с помощью», are one. The longest wins."""
    runs = []
    while items:
        longer = range(min(lexicon.longest_phrase, len(items)), 1, -1)
        length = next((it for it in longer if fold(" ".join(items[:it])) in lexicon.senses), 1)
        runs.append(" ".join(items[:length]))
        items = items[length:]
    return runs


def _digits(spelling: str, lexicon: Lexicon) -> tuple[Sense, ...]:
    """They may be any form of a numeral that counts as they do."""
    if not re.fullmatch("[0-9]{1,9}", spelling):
        return ()
    forms = lexicon.forms["numeral"][str(counts_like(int(spelling)))]
    return tuple(sense._replace(base=str(int(spelling))) for _, sense in forms)


def counts_like(number: int) -> int:
    """The numeral from 1 to 5 that takes the same form of a noun."""
    tens, units = divmod(number % 100, 10)
    return units if tens != 1 and units in (1, 2, 3, 4) else 5
