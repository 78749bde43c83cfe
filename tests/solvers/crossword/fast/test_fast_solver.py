import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from puzzles.crossword.checker import check
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from solvers.crossword.fast.blame import find_core
from solvers.crossword.fast.optimise import best_fill, better_fills
from solvers.crossword.fast.search import Search
from solvers.crossword.fast.solver import solve
from solvers.crossword.fast.vocabulary import Vocabulary
from tests.solvers.crossword.fast.brute_force import (
    WIDE_ALPHABET,
    all_fills,
    count_squares,
    fills_of,
    random_words,
    small_instance,
)

ROOT = Path(__file__).parents[4]


def check_against_brute_force(seed):
    instance, found = small_instance(seed), []
    expected = all_fills(instance)
    outcome = solve(instance, Request(seed=seed, limit=10**9, emit=found.append))
    assert sorted(found) == expected, seed
    assert outcome.count == len(expected)
    assert outcome.status == ("solved" if expected else "unsolvable")
    return bool(expected)


def test_finds_exactly_the_fills_that_brute_force_does():
    solvable = sum(map(check_against_brute_force, range(400)))
    assert 100 < solvable < 300


@pytest.mark.parametrize(
    ("rows", "words", "count"),
    [
        ((".#", "#."), "", 1),
        (("#",), "AB", 1),
        (("..",), "", 0),
        (("XY", "##", ".."), "AB", 1),
        (("AB", "##", ".."), "AB", 0),
        (("XY", "##", "XY"), "AB", 0),
        (("X.",), "AB", 0),
        (("X#..",), "AB", 1),
        (("." * 100,), f"{'A' * 100} {'A' * 99}B", 2),
        (("..#" * 30,), " ".join(f"A{letter}" for letter in WIDE_ALPHABET[:29]), 0),
    ],
)
def test_edges_of_the_rules(rows, words, count):
    assert solve(Crossword(rows, WordList.of(words.split())), Request(limit=9)).count == count


def test_seed_decides_the_fill():
    instance = Crossword(("....",) * 4, random_words(0, 4, 700))
    outcomes = [solve(instance, Request(seed=seed)) for seed in range(6)]
    assert outcomes[0] == solve(instance, Request(seed=0))
    assert len({outcome.answer for outcome in outcomes}) > 3


def test_spent_budget_claims_nothing_but_a_fill_already_found():
    instance = Crossword(("....",) * 4, random_words(0, 4, 700))
    assert solve(instance, Request(budget=1)).status == "gave-up"
    outcome = solve(instance, Request(limit=10**9, budget=100))
    assert (outcome.status, outcome.count) == ("solved", None)
    assert solve(instance, Request(limit=7)).count == 7


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.thorough
def test_counts_survive_restarts_and_proving(seed):
    words = random_words(seed, 4, 190)
    instance, expected = Crossword(("....",) * 4, words), count_squares(words.of_length(4))
    for patience, proving in ((1, False), (0, True)):
        search = Search(Vocabulary(words), instance.slots, seed)
        search._state.status[["patience", "proving"]] = (patience, proving)
        assert len(list(search.fills(None))) == expected


def test_largest_grid():
    rows = tuple("".join(".#"[r % 4 == 3 or c % 4 == 3] for c in range(100)) for r in range(100))
    instance = Crossword(
        rows, WordList.of(map("".join, itertools.product("ABCDEFGHIJKLMNOPQRS", repeat=3)))
    )
    assert check(instance, solve(instance, Request()).answer).fault is None


@pytest.mark.parametrize("seed", range(3))
def test_optimiser_reaches_the_best_score_with_distinct_stems(seed):
    rng = random.Random(seed)
    words = WordList({word: rng.randint(1, 99) for word in random_words(seed, 3, 90).scores})
    instance, vocabulary = Crossword(("...",) * 3, words), Vocabulary(words, lambda word: word[:2])
    fills = Search(Vocabulary(words), instance.slots, 0).fills(None)
    allowed = [tuple(fill) for fill in fills if len({word[:2] for word in fill}) == len(fill)]
    steps = [step.entries for step in better_fills(instance, vocabulary, budget=5000)]
    totals = [sum(map(words.scores.get, entries)) for entries in steps]
    assert set(steps) <= set(allowed)
    assert totals == sorted(totals)
    assert totals[-1] == max(sum(map(words.scores.get, fill)) for fill in allowed)


def test_given_word_excludes_its_stem_even_if_unlisted():
    words = WordList({"ABC": 90, "XYZ": 10})
    filling = best_fill(Crossword(("ABD#...",), words), Vocabulary(words, lambda word: word[:2]))
    assert filling.entries == ("ABD", "XYZ")


def test_optimiser_tells_a_proof_from_giving_up():
    instance = Crossword(("....",) * 4, random_words(0, 4, 70))
    assert count_squares(instance.words.of_length(4)) == 0
    assert best_fill(instance, patience=1).status == "gave-up"
    refuted = best_fill(instance)
    assert refuted.status == "unsolvable"
    assert refuted.troubled


def test_cores_have_no_fill_and_no_spare_slot():
    sizes = []
    for instance in map(small_instance, range(100)):
        core = find_core(instance)
        assert (core is None) == bool(all_fills(instance))
        if core:
            assert core.minimal
            assert not any(fills_of(instance, core.slots))
            for rest in itertools.combinations(core.slots, len(core.slots) - 1):
                assert next(fills_of(instance, rest), None) is not None
            sizes.append(len(core.slots))
    assert max(sizes) > 2


@pytest.mark.thorough
def test_vectors_compile_for_any_processor():
    code = """
import numba, numpy
from solvers.crossword.fast import lanes

@numba.njit
def use(text, sets):
    both = lanes.union(lanes.spell(text, 0), lanes.union(lanes.spell(text, 8), lanes.nothing()))
    apart = lanes.disjoint(both, lanes.load(sets, 0))
    lanes.store(sets, 0, both)
    return apart

text, sets = numpy.arange(16, 32, dtype="u1"), numpy.ones(8, "u4")
assert use(text, sets) and not use(text, sets)
assert sets.tolist() == [0x1010000 << lane for lane in range(8)]
"""
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, check=True)
