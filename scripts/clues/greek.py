"""Greek clues from the Greek WordNet, for its lemmas and their regular forms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache
from pathlib import Path

from compare.make.words.language import offensive, stemmer
from puzzles.crossword.letters import fold
from puzzles.crossword.wordlist import WordList
from scripts.clues.choosing import Clue, Judge, tidy
from scripts.clues.english import SENSES, WordNet

_GENITIVE, _ACCUSATIVE, _PLURAL = "γεν.", "αιτ.", "πληθ."
_OF_MANY, _TO_MANY = "γεν. πληθ.", "αιτ. πληθ."
_CASES = {"ΟΥ": _GENITIVE, "ΟΙ": _PLURAL, "ΩΝ": _OF_MANY, "ΟΥΣ": _TO_MANY}
_PERSONS = {"ΕΙΣ": "β΄ εν.", "ΕΙ": "γ΄ εν.", "ΟΥΜΕ": "α΄ πληθ.", "ΟΥΝ": "γ΄ πληθ."}
_GENDERS = {"Η": "θηλ.", "Ο": "ουδ.", "ΕΣ": "θηλ. πληθ.", "Α": "ουδ. πληθ.", "ΗΣ": "θηλ. γεν."}

PARADIGMS = (
    ("n", "ος", "οι", {**_CASES, "Ο": _ACCUSATIVE, "Ε": "κλητ."}),
    ("n", "ός", "οί", {**_CASES, "Ο": _ACCUSATIVE, "Ε": "κλητ."}),
    ("n", "ος", "η", {"ΟΥΣ": _GENITIVE, "Η": _PLURAL, "ΩΝ": _OF_MANY}),
    ("n", "ο", "α", {"ΟΥ": _GENITIVE, "Α": _PLURAL, "ΩΝ": _OF_MANY}),
    ("n", "ό", "ά", {"ΟΥ": _GENITIVE, "Α": _PLURAL, "ΩΝ": _OF_MANY}),
    ("n", "ι", "ια", {"ΙΟΥ": _GENITIVE, "ΙΑ": _PLURAL, "ΙΩΝ": _OF_MANY}),
    ("n", "ί", "ιά", {"ΙΟΥ": _GENITIVE, "ΙΑ": _PLURAL, "ΙΩΝ": _OF_MANY}),
    ("n", "α", "ας", {"ΑΣ": _GENITIVE, "ΕΣ": _PLURAL}),
    ("n", "ά", "άς", {"ΑΣ": _GENITIVE, "ΕΣ": _PLURAL}),
    ("n", "μα", "μα", {"ΜΑΤΟΣ": _GENITIVE, "ΜΑΤΑ": _PLURAL, "ΜΑΤΩΝ": _OF_MANY}),
    ("n", "η", "ες", {"ΗΣ": _GENITIVE, "ΕΣ": _PLURAL}),
    ("n", "ή", "ής", {"ΗΣ": _GENITIVE, "ΕΣ": _PLURAL}),
    ("n", "ση", "σης", {"ΣΗΣ": _GENITIVE, "ΣΕΙΣ": _PLURAL, "ΣΕΩΝ": _OF_MANY}),
    ("n", "ης", "ες", {"Η": _ACCUSATIVE, "ΕΣ": _PLURAL}),
    ("n", "ής", "ές", {"Η": _ACCUSATIVE, "ΕΣ": _PLURAL}),
    ("n", "ας", "ες", {"Α": _ACCUSATIVE, "ΕΣ": _PLURAL}),
    ("a", "ος", "οι", {**_CASES, **_GENDERS}),
    ("a", "ός", "οί", {**_CASES, **_GENDERS}),
    ("v", "ω", "ει", {**_PERSONS, "ΕΤΕ": "β΄ πληθ."}),
    ("v", "ώ", "εί", {**_PERSONS, "ΕΙΤΕ": "β΄ πληθ."}),
    ("v", "ώ", "άει", {"ΑΣ": "β΄ εν.", "Α": "γ΄ εν.", "ΑΕΙ": "γ΄ εν.", "ΟΥΝ": "γ΄ πληθ."}),
)
"""A part of speech, a lemma's ending, an ending that must spell a word too, and the forms."""

_DANGLING = re.compile(
    r"\b(ο|η|το|οι|τα|του|της|των|τον|την?|τους|τις|σε|στ\w{1,3}|με|από|για|και|ή|που|να|ως|κάνω"
    r"|οποί\w+|κυρίως|συνήθως|όπως|είναι|έχει|κ|πχ)$",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"(που|\w+ οποί\w+|με|για|σε|όπως|συνήθως|κυρίως|ιδίως|συχνά|δηλαδή|ο|η|το|αυτός|\w+[ωώ])\b"
)
"""What follows a comma when that is not in the middle of a list."""
_RELATIVE = re.compile(r",? (?:που|(?:ο|η|το|οι|τα) οποί\w+) ")
_ADULT = re.compile("ΣΕΞ.*|ΣΥΝΟΥΣ.*|ΣΥΝΕΥΡ.*|ΓΕΝΝΗΤΙΚ.*|ΟΜΟΦΥΛΟΦ.*|ΕΡΩΤΙΚ.*|ΥΒΡΙΣΤΙΚ.*|ΜΕΙΩΤΙΚ.*")


def _wordings(definition: str) -> Iterator[str]:
    """The whole, and then any beginning that reads as a definition by itself."""
    whole = tidy(definition)
    first, _, rest = whole.partition(", ")
    stands_alone = len(first.split()) >= 3 and _AFTERTHOUGHT.match(rest)
    head = _RELATIVE.split(whole)[0]
    describes = sum(len(word) > 4 for word in head.split()) >= 3
    for text in (whole, first if stands_alone else "", head if describes else ""):
        if not _DANGLING.search(text):
            yield text


def _forms(lemma: str, part: str, spellings: Set[str]) -> Iterator[tuple[str, str]]:
    for kind, ending, witness, forms in PARADIGMS:
        stem = lemma.removesuffix(ending)
        # Where there is a form in -ο, one in -α may be a neuter plural.
        doubtful = ending in "αά" and not spellings.isdisjoint((stem + "ο", stem + "ό"))
        neuter = witness == "η" and stem + "οι" in spellings
        if kind == part and stem != lemma and stem + witness in spellings:
            for suffix, note in () if doubtful or neuter else forms.items():
                yield fold(stem) + suffix, note


def greek_clues(
    path: Path, english: WordNet, spellings: Set[str], words: WordList
) -> dict[str, Clue]:
    """`spellings` are the accented forms. A definition with a word that is not there has a typo."""
    definitions: dict[str, str] = {}
    lemmas: dict[str, list[str]] = defaultdict(list)
    for key, kind, *rest in (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]):
        if kind == "ell:def":
            definitions.setdefault(key, rest[-1])
        elif rest[-1] in spellings:
            lemmas[key].append(rest[-1])
    banned = offensive("el")

    @cache
    def unfit(word: str) -> bool:
        known = len(word) == 1 or word in spellings or word.lower() in spellings
        return not known or banned(fold(word)) or bool(_ADULT.fullmatch(fold(word)))

    matched = {key: english.nearest(key) for key in lemmas}

    def weight(sense: tuple[str, str]) -> float:
        """How common the English synset is, and how near the front of its lemmas this one is."""
        lemma, key = sense
        return (english.popularity[matched[key]] + 1) / (lemmas[key].index(lemma) + 2)

    senses: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for key in (key for key in lemmas if english.synsets[matched[key]].printable):
        for lemma in lemmas[key]:
            for word, note in [(fold(lemma), ""), *_forms(lemma, key[-1], spellings)]:
                senses[word, note].append((lemma, key))
    judge, clues = Judge(cache(stemmer("el")), unfit), {}
    for word, note in sorted(senses, key=lambda form: len(form[1])):
        if word in words and word not in clues and not banned(word):
            best = sorted(senses[word, note], key=weight, reverse=True)
            wordings = (
                text
                for _, key in best[:SENSES]
                for text in (*_wordings(definitions.get(key, "")), *map(tidy, lemmas[key]))
            )
            if clue := judge.choose(wordings, word, fold(best[0][0]), note=note):
                clues[word] = clue
    return clues
