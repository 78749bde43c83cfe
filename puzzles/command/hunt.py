"""Sentences aimed at where parsers break, and smaller variants of a sentence."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise

from puzzles.command.certificate import obstacle
from puzzles.command.generator import Author
from puzzles.command.instance import Sentence
from puzzles.command.lexicon import Lexicon
from puzzles.command.senses import CASES
from puzzles.command.tokens import word_spans
from puzzles.record import Kind, stream


def hunt(lexicon: Lexicon, seed: int) -> list[Kind[Sentence]]:
    def kind(name: str, write: Callable[[Lexicon, random.Random], str]) -> Kind[Sentence]:
        texts = (write(lexicon, stream(seed, name, number)) for number in count())
        return Kind(name, (Sentence(text, lexicon) for text in texts))

    return [
        Kind("a form that fits two roles", _two_roles(lexicon, stream(seed, "two roles")), 2),
        kind("any word order", _random),
        kind("a noun too many", _noun_too_many),
        kind("an unknown word", _misspelt),
        kind("modifiers and several objects", partial(_random, extras=0.5)),
        kind("several commands and pronouns", partial(_random, extras=0.1, commands=2)),
        kind("a word left out", _word_left_out),
    ]


def _random(lexicon: Lexicon, chance: random.Random, extras: float = 0, commands: int = 1) -> str:
    return Author(lexicon, chance, extras).sentence(commands)[0]


def _two_roles(lexicon: Lexicon, chance: random.Random) -> Iterator[Sentence]:
    """A form with the cases of two roles, and one with only the first, which settles it."""
    cases_of = {
        spelling: cases
        for spelling, senses in lexicon.senses.items()
        if (cases := {sense.case for sense in senses if sense.part == "noun"})
    }
    texts = []
    for verb, table in lexicon.tables.items():
        bare = [
            case for frames in table.values() for preposition, case in frames if not preposition
        ]
        for one, other in pairwise(bare):
            both = [word for word, cases in cases_of.items() if {one, other} <= cases]
            first = [word for word, cases in cases_of.items() if cases & {one, other} == {one}]
            for word in chance.sample(both, min(len(both), 8) if first else 0):
                spelling = chance.choice(lexicon.forms["verb"][verb])[0]
                texts.append(f"{spelling} {word} {chance.choice(first)}")
    chance.shuffle(texts)
    yield from (Sentence(text, lexicon) for text in texts)


def _noun_too_many(lexicon: Lexicon, chance: random.Random) -> str:
    author = Author(lexicon, chance)
    extra = author.noun_phrase(chance.choice(CASES))
    return author.sentence()[0] + (f" {extra.words}" if extra else "")


def _misspelt(lexicon: Lexicon, chance: random.Random) -> str:
    words = _random(lexicon, chance).split()
    words[chance.randrange(len(words))] += "щ"
    return " ".join(words)


def _word_left_out(lexicon: Lexicon, chance: random.Random) -> str:
    words = _random(lexicon, chance, 0.3, chance.randint(1, 2)).split()
    if len(words) > 1:
        del words[chance.randrange(len(words))]
    return " ".join(words)


def fewer_words(sentence: Sentence, reading: str | None) -> Iterator[Sentence]:
    """A sentence that has a reading shrinks only to others that may, so it stays natural."""
    words = sentence.text.split()
    for length in dict.fromkeys((len(words) // 2, len(words) // 4, 3, 2, 1)):
        for start in range(len(words) - length + 1 if 0 < length < len(words) else 0):
            smaller = Sentence(" ".join(words[:start] + words[start + length :]), sentence.lexicon)
            if measure(smaller) and not (reading and obstacle(smaller)):
                yield smaller


def measure(sentence: Sentence) -> int:
    return sum(1 for _ in word_spans(sentence.text))
