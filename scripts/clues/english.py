"""English clues, and the words to keep out, from Princeton WordNet's database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from compare.make.words.language import offensive, stemmer
from puzzles.crossword.wordlist import WordList
from scripts.clues.choosing import Clue, Judge, tidy

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
RUDE_USAGES = {"06717170", "06718862", "07124340"}
"""The synsets of the usage labels disparagement, ethnic slur and obscenity."""
DRIFT = 30
SENSES = 3
"""Later senses of a word are too rare for a fair clue."""

_RUDE_GLOSS = re.compile(
    r"offensive (term|name|slang|word)|ethnic slur|(derogatory|disparaging|vulgar|obscene) "
    r"(term|name|slang|word|reference)"
)
_ADULT = re.compile(
    r"\b(\w*sex(ual|ually|y)?|intercourse|breasts|nudity|(genital|erotic|prostitut|copulat)\w*)\b"
)
_WITH_S = (r"(.*[^s])s", r"(.*(?:[sxzo]|[cs]h))es", r"(.*[^aeiou]i)es")
_ENDINGS = (
    ("n", "pl.", _WITH_S),
    ("v", "3rd person", _WITH_S),
    ("v", "past tense", (r"(.*e)d", r"(.*)ed")),
    ("v", "participle", (r"(.*)ing",)),
)


class Synset(NamedTuple):
    lemmas: list[str]
    gloss: str
    rude: bool

    @property
    def printable(self) -> bool:
        """In a puzzle for a classroom."""
        return not self.rude and not _ADULT.search(self.gloss.partition('"')[0])


class WordNet:
    """A synset's key is its offset and part of speech, such as `00001740-n`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.synsets = {
            f"{line[:8]}-{part}": _synset(line)
            for part, name in PARTS.items()
            for line in self._lines(f"data.{name}")
        }
        self._senses: dict[str, list[str]] = defaultdict(list)
        for part, name in PARTS.items():
            for fields in map(str.split, self._lines(f"index.{name}")):
                offsets = fields[-int(fields[2]) :]
                self._senses[fields[0]] += [f"{offset}-{part}" for offset in offsets]
        self._uses: Counter[tuple[str, str]] = Counter()
        self.popularity: Counter[str] = Counter()
        """How often each synset was met in WordNet's tagged texts."""
        for key, number, count in map(str.split, self._lines("cntlist.rev")):
            lemma, _, kind = key.partition("%")
            senses = [s for s in self._senses.get(lemma, ()) if s[-1] == " nvara"[int(kind[0])]]
            for sense in senses[int(number) - 1 : int(number)]:
                self._uses[lemma, sense] += int(count)
                self.popularity[sense] += int(count)
        self._irregular = {
            (part, fields[0]): fields[1]
            for part in "nv"
            for fields in map(str.split, self._lines(f"{PARTS[part]}.exc"))
        }

    def _lines(self, name: str) -> list[str]:
        lines = (self._folder / name).read_text("latin-1").splitlines()
        return [line for line in lines if not line.startswith(" ")]

    def nearest(self, key: str) -> str:
        """Debian's corrections have moved some synsets a few bytes from Princeton's offsets."""
        shifts = sorted(range(-DRIFT, DRIFT + 1), key=abs)
        near = (f"{int(key[:8]) + shift:08}{key[8:]}" for shift in shifts)
        return next(other for other in near if other in self.synsets)

    def senses(self, lemma: str, parts: str = "nvar") -> list[Synset]:
        """The commonest first, without names and abbreviations."""
        keys = [key for key in self._senses.get(lemma, ()) if key[-1] in parts]
        keys.sort(key=lambda key: -self._uses[lemma, key])
        return [synset for key in keys if lemma in (synset := self.synsets[key]).lemmas]

    def bases(self, word: str) -> Iterator[tuple[str, str, str]]:
        """The lemmas that a word may be a form of, each with its part of speech and the form."""
        if base := self._irregular.get(("n", word)):
            yield base, "n", "pl."
        if base := self._irregular.get(("v", word)):
            form = "past form" if not word.endswith(("ing", "s")) else "participle"
            yield base, "v", "3rd person" if word.endswith("s") else form
        for part, form, endings in _ENDINGS:
            for ending in endings:
                if match := re.fullmatch(ending, word):
                    base = re.sub("(?<=[^aeiou])i$", "y", match[1])
                    for spelling in (base + "e", base) if form == "participle" else (base,):
                        if len(spelling) > 2:
                            yield spelling, part, form

    def irregular_forms(self, words: WordList) -> dict[str, str]:
        """The lemma of each irregular noun or verb, in capitals."""
        pairs = ((form.upper(), lemma.upper()) for (_, form), lemma in self._irregular.items())
        return {form: lemma for form, lemma in pairs if form in words and lemma in words}

    def rude_words(self) -> list[str]:
        """Those that have no polite sense, and their plurals."""
        words = [
            lemma
            for lemma, keys in self._senses.items()
            if lemma.isalpha() and all(self.synsets[key].rude for key in keys)
        ]
        return sorted(word.upper() + ending for word in words for ending in ("", "S"))


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    lemmas = [lemma.partition("(")[0] for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
    labelled = not RUDE_USAGES.isdisjoint(re.findall(r";u (\d{8}) n", head))
    return Synset(lemmas, gloss, labelled or bool(_RUDE_GLOSS.search(gloss)))


def english_clues(wordnet: WordNet, words: WordList) -> dict[str, Clue]:
    banned = offensive("en")
    unfit = cache(lambda word: banned(word.upper()) or bool(_ADULT.fullmatch(word.lower())))
    judge = Judge(cache(stemmer("en")), unfit)

    def wordings(lemma: str, parts: str) -> Iterator[str]:
        for synset in wordnet.senses(lemma, parts)[:SENSES]:
            if synset.printable:
                yield tidy(synset.gloss)
                common = (name for name in synset.lemmas if words.scores.get(name.upper(), 0) >= 50)
                yield from map(tidy, common)

    def clue(word: str) -> Clue:
        for lemma, parts, form in [(word.lower(), "nvar", ""), *wordnet.bases(word.lower())]:
            if found := judge.choose(wordings(lemma, parts), word, lemma.upper(), note=form):
                return found
        return ()

    return {word: found for word in words.scores if not banned(word) and (found := clue(word))}
