"""The mechanical rules of the model-written Greek clues. Whether one is true takes a reader."""

import re
import unicodedata
from collections import Counter
from functools import cache

import pytest

from compare.make.words.clues import BRIEF, WORD
from compare.make.words.language import offensive, stemmer
from compare.make.words.related import wording
from puzzles.crossword.letters import fold
from puzzles.crossword.shipped import shipped_list
from puzzles.files import shipped
from scripts.clues.choosing import Judge

ROWS = [
    line.split("\t") for line in shipped("clues", "el-written.tsv").read_text("utf-8").splitlines()
]
JUDGE = Judge(cache(stemmer("el")), lambda word: offensive("el")(fold(word)))
SYLLABLE = re.compile("[αεηιουω]+")


def accented_well(word):
    """A word of two syllables or more has an accent. An acronym has none."""
    accented = "\u0301" in unicodedata.normalize("NFD", word)
    return accented or word.isupper() or len(SYLLABLE.findall(fold(word).lower())) < 2


RULES = {
    "the word is listed": lambda word, lemma, clue: word in shipped_list("el"),
    "the lemma is in plain capitals": lambda word, lemma, clue: re.fullmatch("[Α-Ω]+", lemma),
    "the clue is brief": lambda word, lemma, clue: 0 < len(clue) <= BRIEF,
    "the clue is Greek, with no tag": lambda word, lemma, clue: re.fullmatch(
        r"[«Ά-Ω\d][Ά-ώ\d «»…,.:;!'΄%/-]+", clue
    ),
    "quotation marks pair up": lambda word, lemma, clue: clue.count("«") == clue.count("»"),
    "the clue has accents": lambda word, lemma, clue: all(map(accented_well, WORD.findall(clue))),
    "the clue is no answer": lambda word, lemma, clue: (
        "…" in clue or wording(clue) not in shipped_list("el")
    ),
    "the clue is fair": lambda word, lemma, clue: JUDGE.fair(clue, word),
}


@pytest.mark.parametrize("rule", RULES)
def test_every_line_keeps_the_rule_that(rule):
    assert [row for row in ROWS if not RULES[rule](*row)] == []


def test_the_words_are_sorted_and_each_comes_once():
    words = [word for word, _, _ in ROWS]
    assert words == sorted(set(words))


def test_no_two_words_share_a_clue():
    times = Counter(fold(clue) for _, _, clue in ROWS)
    assert [clue for clue, count in times.items() if count > 1] == []
