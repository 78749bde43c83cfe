import os
from itertools import permutations

import pytest

from compare.make.api import clues_for, finish_crossword, make_crossword
from compare.make.words.clues import BRIEF, WORD, shipped_clues, written_lemmas
from compare.make.words.related import Relations, telling_words
from puzzles.crossword.letters import fold
from puzzles.crossword.shipped import shipped_list
from puzzles.source import Source
from solvers.crossword.construct.clashes import Clashes

SEEDS = range(20 if os.environ.get("CROSSCHECK_THOROUGH") else 1)


def listed(text):
    return Source.from_text(text, "words.csv")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("style", ["classic", "scandinavian"])
def test_the_default_puzzle_is_ready_to_hand_out(style, seed):
    puzzle = make_crossword(style=style, seed=seed, polish=1)
    clues = {entry.word: entry.clue for entry in puzzle.entries}
    assert (puzzle.unclued, puzzle.notes) == ((), ())
    assert len(set(clues.values())) == len(clues)
    assert sum(len(clue) <= BRIEF for clue in clues.values()) >= 0.9 * len(clues)
    assert len(clues.keys() & written_lemmas("el").keys()) >= 0.9 * len(clues)
    for word, other in permutations(clues, 2):
        assert len(word) < 4 or word not in WORD.findall(fold(clues[other]))
        assert len(word) < 3 or not other.startswith(word)
        assert word + "Σ" != other


def test_words_without_clues_are_let_in_only_when_needed_and_aloud():
    unclued = [word for word in shipped_list("el").of_length(15) if word not in shipped_clues("el")]
    assert not make_crossword(grid="." * 12, effort=1).unclued
    forced = make_crossword(grid="." + unclued[0][1:], effort=1)
    assert [entry.word for entry in forced.unclued] == unclued[:1]
    assert "among the words that have a clue" in forced.notes[0]


@pytest.mark.parametrize(
    ("language", "pair", "clash"),
    [
        ("en", "SUN SUNSET", True),
        ("en", "SET SUNSET", True),
        ("en", "LIGHT SUNLIGHT", True),
        ("en", "TOOK TAKES", True),
        ("en", "SUNDAY SUNSET", False),
        ("en", "RAIN TRAIN", False),
        ("el", "ΓΗ ΓΗΣ", True),
        ("el", "ΤΗ ΤΗΝ", True),
        ("el", "ΕΙΜΑΙ ΗΤΑΝ", True),
        ("el", "ΗΛΙΟΣ ΗΛΙΟΦΑΝΕΙΑ", True),
        ("el", "ΘΕΣΗ ΔΙΑΘΕΣΗ", True),
        ("el", "ΩΡΑ ΧΩΡΑ", False),
    ],
)
def test_forms_and_compounds_clash_whichever_comes_first(language, pair, clash):
    traits_of = Relations(language, shipped_list(language)).of_word
    for words in permutations(pair.split()):
        assert bool(Clashes(traits_of).add(words)) == clash


@pytest.mark.parametrize(
    "rival", ["sunset,95,Dusk", "planet,95,It circles a sun", "rocket,95,Our star!"]
)
@pytest.mark.parametrize("grid", ["...#......", "sun#......"])
def test_a_better_score_does_not_buy_a_clash(grid, rival):
    words = listed(f"word,score,clue\nsun,99,Our star\n{rival}\nbanana,5,Yellow fruit")
    assert make_crossword(grid=grid, words=words, effort=1).rows == ("SUN#BANANA",)


def test_a_little_word_gives_itself_away_only_in_quotes():
    assert telling_words("Το «και» με φωνήεν") == {"ΚΑΙ", "ΦΩΝΗΕΝ"}


def test_a_clash_that_cannot_be_avoided_is_named():
    words = listed("word,clue\nsun,Hot\nsunset,End of the sun\nfire,Hot")
    notes = " | ".join(make_crossword(grid="...#......#....", words=words, effort=1).notes)
    assert "compound: SUN and SUNSET" in notes
    assert "away: SUN (for SUNSET)" in notes
    assert "same clue for SUN and FIRE" in notes


def test_a_shipped_clue_gives_way_to_an_answer_that_it_names():
    (clue,) = clues_for(["ORE"], words="en").values()
    named = max(WORD.findall(fold(clue)), key=len)
    puzzle = finish_crossword(f"ORE#{named}", words="en")
    assert named not in fold(puzzle.entries[0].clue or "")
