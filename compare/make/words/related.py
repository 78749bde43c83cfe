"""When two answers are too close for one puzzle, and when a clue gives an answer away."""

import re
from collections.abc import Iterator, Mapping

from compare.make.words.clues import WORD, written_lemmas
from compare.make.words.language import stemmer
from puzzles.crossword.letters import fold
from puzzles.crossword.wordlist import WordList
from solvers.crossword.construct.clashes import Traits

PART = 3
"""The fewest letters of a word that is felt inside another, as SUN is in SUNSET."""
_CASE_ENDINGS = ("Σ", "Ν")
"""The Greek stemmer leaves these on a short word, such as ΓΗΣ or ΤΗΝ."""
_LITTLE_WORDS = frozenset(
    {"ΑΠΟ", "ΓΙΑ", "ΔΕΝ", "ΕΝΑ", "ΚΑΙ", "ΜΑΣ", "ΜΙΑ", "ΠΟΥ", "ΣΤΑ", "ΣΤΗ", "ΣΤΟ", "ΤΗΝ", "ΤΗΣ"}
    | {"ΤΙΣ", "ΤΟΝ", "ΤΟΥ", "ΤΩΝ", "ΑΝ", "ΘΑ", "ΚΙ", "ΜΕ", "ΝΑ", "ΟΙ", "ΣΕ", "ΤΑ", "ΤΗ", "ΤΟ", "ΩΣ"}
    | {"AND", "ANY", "ARE", "FOR", "HAS", "ITS", "NOT", "THE", "WHO"}
    | {"AN", "AS", "AT", "BE", "BY", "IN", "IS", "IT", "OF", "ON", "OR", "TO"}
)
"""Most clues have one. Nobody takes it for a hint, unless it stands alone in quotes."""
_QUOTED = re.compile(r'[«“"](\w+)[»”"]')


def telling_words(clue: str) -> set[str]:
    """The words of a clue, in capitals, that would give away an answer spelled like them."""
    text = fold(clue)
    words = {word for word in WORD.findall(text) if len(word) > 1}
    return (words - _LITTLE_WORDS).union(_QUOTED.findall(text))


def wording(clue: str) -> str:
    """What two clues share if they differ only in case, accents and signs."""
    return " ".join(WORD.findall(fold(clue))) or clue


class Relations:
    """Among the words of one language. Each thread needs its own, for the stemmer's sake."""

    def __init__(self, language: str | None, words: WordList) -> None:
        self._language, self._words = language, words
        self._stem, self._lemmas = stemmer(language), written_lemmas(language)

    def root(self, word: str) -> str:
        """What the forms of a word share."""
        return self._stem(self._lemmas.get(word, word))

    def _roots(self, word: str) -> set[tuple[str, str]]:
        """A lemma is known for some forms only, so the others are met by their stems."""
        roots = {self.root(word), self._stem(word)}
        if self._language == "el":
            roots.add(word[:-1] if len(word) > 2 and word.endswith(_CASE_ENDINGS) else word)
        return {("root", root) for root in roots}

    def _parts(self, word: str) -> Iterator[str]:
        """The words that it may be made from. TRAIN has nothing to do with RAIN."""
        for cut in range(PART, len(word)):
            yield word[:cut]
        for cut in range(2, len(word) - PART + 1):
            if len(word) - cut > PART or (cut >= PART and word[:cut] in self._words):
                yield word[cut:]

    def of_word(self, word: str) -> Traits:
        """It bars its other forms, and the words of which it is a compound."""
        roots = self._roots(word)
        # In a Greek compound the first word loses its ending, as ΗΛΙΟΣ does in ΗΛΙΟΦΩΣ.
        joining = word.removesuffix("Σ") if len(word) > PART + 1 else word
        parts = self._parts(word) if self._language else ()
        return Traits(
            frozenset({word, *roots, ("part", word), ("part", joining)}),
            frozenset({*roots, *(("part", part) for part in parts)}),
        )

    def of_clue(self, clue: str) -> Traits:
        """It bars itself, and every word that it names, in any form."""
        named = telling_words(clue)
        forms = (root for word in named if len(word) > PART for root in self._roots(word))
        itself = ("clue", wording(clue))
        return Traits(frozenset([itself]), frozenset({itself, *named, *forms}))

    def of_entry(self, clues: Mapping[str, str], word: str) -> Traits:
        own = self.of_word(word)
        if word not in clues:
            return own
        clued = self.of_clue(clues[word])
        return Traits(own.has | clued.has, own.bars | clued.bars)
