"""Choosing, among the wordings that a WordNet offers, those that make fair clues."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import ne

from compare.make.words.clues import SHORT, WORD, gives_away
from puzzles.crossword.letters import fold

LONGEST = 85
_PLAIN = {"THE", "FOR", "AND", "ΑΠΟ", "ΓΙΑ", "ΚΑΙ", "ΠΟΥ", "ΣΤΑ", "ΣΤΗ", "ΣΤΟ", "ΤΟΥ", "ΤΟΝ"}
SHARED_START = 4
"""A word of the clue that starts with this much of the answer is taken for a relative."""

Clue = tuple[str, ...]
"""The clue and, if it is too long for a cell, perhaps a short one."""


def tidy(gloss: str) -> str:
    """Without remarks in brackets, further senses or a final stop. Empty if it is garbled."""
    text = re.sub(r"\([^()]*\)|\[[^\]]*\]", "", gloss)
    text = " ".join(re.split(r"[;:·|]| -+ |--", text)[0].split()).replace(" ,", ",").strip(" ,.")
    return "" if re.search(r"""[^\w ,'’\-]|_|,\S""", text) else text[:1].upper() + text[1:]


def _related(word: str, answer: str) -> bool:
    """As SIS is to SISTER, FARE to AIRFARE, ΙΚΑΝΟΤΗΤΑ to ΙΚΑΝΟΣ and ΔΕΝΔΡΟ to ΔΕΝΤΡΟ."""
    if len(word) < SHARED_START:
        return len(word) == SHARED_START - 1 and word not in _PLAIN and answer.startswith(word)
    if word in answer or word[:SHARED_START] == answer[:SHARED_START]:
        return True
    return len(word) == len(answer) > SHARED_START and sum(map(ne, word, answer)) == 1


@dataclass(frozen=True)
class Judge:
    stem: Callable[[str], str]
    unfit: Callable[[str], bool]
    """Of a word of a clue, as it is spelled there."""

    def fair(self, clue: str, *answers: str) -> bool:
        letters = fold(clue)
        words = WORD.findall(letters)
        return not any(map(self.unfit, WORD.findall(clue))) and not any(
            answer in letters
            or any(_related(word, answer) for word in words)
            or gives_away(answer, clue, self.stem)
            for answer in answers
        )

    def choose(self, wordings: Iterable[str], *answers: str, note: str = "") -> Clue:
        """The first fair one, and the first that is short as well. `note` names an inflection."""
        chosen: list[str] = []
        for clue in self._noted(wordings, note):
            if len(clue) <= (SHORT if chosen else LONGEST) and self.fair(clue, *answers):
                chosen.append(clue)
                if len(clue) <= SHORT:
                    break
        return tuple(chosen)

    @staticmethod
    def _noted(wordings: Iterable[str], note: str) -> Iterator[str]:
        return (f"{text} ({note})" if note else text for text in wordings if len(text) > 2)
