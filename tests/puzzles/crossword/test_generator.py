import math
from random import Random

import networkx
import pytest

from puzzles.crossword.climb import Rules, climb, scatter
from puzzles.crossword.estimate import UNIT, BlockPattern
from puzzles.crossword.instance import find_slots
from puzzles.crossword.lists import load_words
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError


def generate(seed=0, count=1, **options):
    """There is no oracle, since no solver may have a say."""
    return list(PUZZLE.generate(options, seed, count, None))


def is_connected(rows):
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    return networkx.is_connected(graph.subgraph((r, c) for r, c in graph if rows[r][c] != "#"))


@pytest.mark.parametrize(
    ("options", "blocks", "longest"),
    [
        ({}, 24, 8),
        ({"size": "1x1"}, 0, 0),
        ({"size": "2x2"}, 0, 2),
        ({"size": "1x9"}, 2, 6),
        ({"size": "5x5", "blocks": "20%"}, 5, 4),
        ({"size": "6x11", "blocks": "1/3", "words": "en"}, 22, 8),
        ({"size": "4x4", "blocks": "0"}, 0, 4),
        ({"size": "13x13", "longest": "11"}, 28, 11),
    ],
)
def test_grids_are_symmetric_and_connected_and_keep_a_long_slot(options, blocks, longest):
    for case in generate(count=3, **options):
        rows = case.instance.rows
        text = "".join(rows)
        assert text == text[::-1]
        assert text.count("#") == blocks
        assert is_connected(rows)
        assert max((len(slot.cells) for slot in case.instance.slots), default=0) >= longest
        assert "estimated" in case.note


def test_the_seed_alone_decides():
    assert generate(5, 3)[:2] == generate(5, 2) != generate(6, 2)


def test_raw_grids():
    for case in generate(count=5, raw=True, size="5x5", blocks="1/5"):
        text = "".join(case.instance.rows)
        assert (text[::-1], text.count("#")) == (text, 5)
        assert "at random" in case.note


def test_the_note_admits_what_was_not_achieved():
    assert "no room for 44 blocks" in generate(size="7", blocks="0.9")[0].note
    assert "probably has no fill" in generate(size="9", blocks="0")[0].note


@pytest.mark.parametrize(
    "options",
    [
        {"size": "101x3"},
        {"blocks": "1"},
        {"blocks": "1/0"},
        {"blocks": "some"},
        {"longest": "13"},
        {"longest": "-1"},
        {"longest": "30", "size": "30"},
        {"longest": "5", "raw": True},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError):
        generate(**options)


def test_the_estimate_of_one_crossing():
    """3 × 2 ordered pairs of words, whose first letters match with chance 5/9."""
    layout = BlockPattern.of(("..", ".#"), WordList.of(["AB", "AC", "BC"]))
    assert math.exp(layout.log_fills / UNIT) == pytest.approx(6 * 5 / 9, rel=0.01)


def test_the_estimate_depends_only_on_the_blocks():
    words, random = load_words("el"), Random(0)
    layout = BlockPattern(7, 9, words)
    for _ in range(150):
        layout.toggle(random.choice(layout.cells))
        rows = layout.rows()
        fresh = BlockPattern.of(rows, words)
        assert (layout.log_fills, layout.score) == (fresh.log_fills, fresh.score)
        assert sorted(layout.lengths.elements()) == sorted(len(s.cells) for s in find_slots(rows))
        assert layout.connected() == is_connected(rows)


@pytest.mark.parametrize("symmetric", [True, False])
def test_the_climb_raises_the_score_within_a_styles_rules(symmetric):
    rules = Rules(symmetric, longest=7, allows=lambda layout: layout.lengths[2] == 0)
    layout, random = BlockPattern(11, 11, load_words("el")), Random(1)
    scatter(layout, 16, rules, random)
    before = layout.score
    climb(layout, rules, random, math.inf, 600)
    text = "".join(layout.rows())
    lengths = [len(slot.cells) for slot in find_slots(layout.rows())]
    assert layout.score > before
    assert (text.count("#"), text == text[::-1]) == (16, symmetric)
    assert min(lengths) >= 3
    assert max(lengths) >= 7


@pytest.mark.parametrize("seed", range(5))
def test_a_grid_with_many_blocks_leaves_short_words_to_spare(seed):
    [case] = PUZZLE.generate({"size": "20x20", "blocks": "1/3"}, seed, 1, None)
    pairs = sum(len(slot.cells) == 2 for slot in case.instance.slots)
    assert pairs <= len(case.instance.words.of_length(2)) / 2 + 1
