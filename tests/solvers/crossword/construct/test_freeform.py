from random import Random

import pytest

from puzzles.crossword.instance import find_slots
from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.styles import FREEFORM, broken_rule
from solvers.crossword.construct.freeform import lay_out


def words_in(rows):
    return [slot.pattern for slot in find_slots(rows)]


@pytest.mark.parametrize("name", ["el", "en"])
def test_ordinary_words_make_a_compact_connected_grid_with_no_other_word(name):
    common = [word for word, score in shipped_list(name).scores.items() if score >= 60]
    for seed in range(5):
        words = Random(seed).sample(common, 20)
        rows = lay_out(words, (100, 100), seed=seed, budget=15_000)
        found = words_in(rows)
        assert len(found) == len(set(found)) >= 19
        assert set(found) <= set(words)
        assert broken_rule(FREEFORM, rows) is None
        assert len(rows) * len(rows[0]) < 3 * sum(map(len, words))


def test_a_word_is_never_laid_over_a_shorter_one():
    words = ["AB", "ABA", "ABAB", "BA", "BAB", "AA", "AAA", "BB"]
    for seed in range(30):
        found = words_in(lay_out(words, (6, 6), seed=seed, budget=1))
        assert len(found) == len(set(found))
        assert set(found) <= set(words)


def test_the_size_is_a_limit_and_needed_words_come_first():
    words = ["TIGER", "GIRAFFE", "CAT", "RAT", "XYZ"]
    rows = lay_out(words, (5, 3), budget=2000)
    assert (len(rows), sorted(words_in(rows))) == (5, ["CAT", "RAT", "TIGER"])
    assert words_in(lay_out(words, (9, 9), needed=frozenset(["XYZ"]), budget=500)) == ["XYZ"]
    assert lay_out(words, (2, 2)) == ()
