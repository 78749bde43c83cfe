import os
import random
from dataclasses import replace

import pytest

from puzzles.crossword import instance as solvers_slots
from puzzles.crossword.certificate import refute
from puzzles.crossword.instance import Crossword
from puzzles.crossword.tree import check
from puzzles.crossword.tree.check import check_tree
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from solvers.crossword.fast import initial, recorder, solver
from solvers.crossword.fast.refutation import proves_no_fill
from solvers.crossword.fast.search import Search
from solvers.crossword.fast.sharing import share
from solvers.crossword.fast.vocabulary import Vocabulary
from tests.solvers.crossword.fast.brute_force import (
    WIDE_ALPHABET,
    all_fills,
    random_words,
    small_instance,
)

SEEDS = 5000 if os.environ.get("CROSSCHECK_THOROUGH") else 100
SQUARE = ("....",) * 4


def crossword(rows, words):
    return Crossword(tuple(rows.split()), WordList.of(words.split()))


def tree_of(instance, seed=0, threads=1):
    outcome = solver.solve(instance, Request(seed, limit=10**9, certify=True), threads)
    return list(outcome.proofs[0].steps), outcome.count


def near_miss(seed):
    """A grid that has fills, and the same grid without the words that it takes to lose them all."""
    rng = random.Random(seed)
    letters = rng.choice(["ABCDE", WIDE_ALPHABET[:70:15]])
    words = {"".join(rng.choices(letters, k=3)) for _ in range(24)}
    rows = ("...", "...", rng.choice(["...", "...", f"..{letters[0]}"]))
    larger = smaller = Crossword(
        rows, WordList.of([*sorted(words), *WIDE_ALPHABET[: seed % 2 * 70]])
    )
    while fill := solver.solve(smaller, Request()).answer:
        kept = smaller.words.scores.keys() - {rng.choice(fill.split())}
        smaller = replace(smaller, words=WordList.of(sorted(kept)))
    return larger, smaller


def damaged(steps, rng, letters):
    splits = [at for at, step in enumerate(steps) if step != "."]
    if not splits:
        return
    at = end = rng.choice(splits)
    row, column, *_ = steps[at].split()
    depth = 1
    while depth:
        end += 1
        depth += -1 if steps[end] == "." else 1
    yield steps[:at] + steps[end + 1 :]  # a dropped branch
    yield [*steps[: at + 1], ".", *steps[end + 1 :]]  # a branch cut to a leaf
    yield [*steps[:at], f"{row} {column} {rng.choice(letters)}", *steps[at + 1 :]]
    yield [*steps[:at], f"{column} {row} {letters}", *steps[at + 1 :]]
    yield steps[:at]


def test_a_tree_passes_for_the_true_number_of_fills_and_no_other():
    for seed in range(SEEDS):
        instance = small_instance(seed)
        steps, count = tree_of(instance, seed)
        assert count == len(all_fills(instance))
        passed = [
            n
            for n in {0, max(count - 1, 0), count, count + 1}
            if not check_tree(instance, steps, n)
        ]
        assert passed == [count], seed


def test_no_damaged_or_borrowed_tree_refutes_a_grid_that_has_a_fill():
    tried = 0
    for seed in range(SEEDS // 4):
        larger, smaller = near_miss(seed)
        refutation, _ = tree_of(smaller)
        assert check_tree(smaller, refutation, 0) is None
        assert not all_fills(smaller)
        rng, other_grid = random.Random(seed), replace(smaller, rows=("...", ".#.", "..."))
        for instance in (larger, other_grid):
            if not (fills := len(all_fills(instance))):
                continue
            for steps in (refutation, tree_of(instance)[0]):
                for tree in (steps, *damaged(steps, rng, instance.words.alphabet)):
                    tried += 1
                    assert check_tree(instance, tree, rng.choice([0, fills - 1])), seed
    assert tried > 3 * SEEDS


@pytest.mark.parametrize(("patience", "proving"), [(1, False), (0, True)])
def test_trees_survive_restarts_proving_and_being_kept_on_disk(patience, proving, monkeypatch):
    monkeypatch.setattr(recorder, "_IN_MEMORY", 16)
    monkeypatch.setattr(recorder, "_READ_AT_ONCE", 7)
    monkeypatch.setattr(check, "_BATCH", 50)
    instance = Crossword(SQUARE, random_words(0, 4, 130))
    search = Search(Vocabulary(instance.words), instance.slots, 0)
    search._state.status[["patience", "proving"]] = (patience, proving)
    steps = search.record()
    while not search.exhausted:
        search.go_on(3)
    count = search.found
    assert check_tree(instance, steps, count) is None
    *most, _ = steps
    assert f"after step {len(most)}, with 1 case open" in check_tree(instance, most, count)
    assert check_tree(instance, [*steps, "."], count).startswith(
        f"step {len(most) + 2} comes after"
    )


@pytest.mark.parametrize(
    ("rows", "words", "steps", "fills", "fault"),
    [
        ("..", "AB BA", "1 1 A|.|.", 2, None),
        ("..", "AB BA", " 1  2  AZ \r| . |.", 2, None),
        ("..", "AB BA", "1 1|.|1 1 B|.|.", 2, None),
        ("..", "AB BA", "1 1 A|.|.", 1, "step 3 is a fill that the tree does not claim"),
        ("..", "AB BA", "1 1 A|.|.", 3, "the tree holds 2 fills, and claims 3"),
        ("..", "AB AC", "1 1 B|.|.", 0, "step 3 is a leaf, but every slot still has a word"),
        ("..", "AB BA", "1 1 A|.|.|.", 2, "step 4 comes after the last case was closed"),
        ("..#..#..#..#...", "AB BA AA ABA BAB", ".", 0, None),
        ("..", "AB", "1 1 A|.|1 1 A|.|.", 1, None),
        ("..", "AB BA", "", 0, "the tree ends after step 0, with 1 case open"),
        ("..#.", "AB BA", "1 1 A|1 4 A", 0, "step 2 is neither a leaf nor a split"),
        ("..", "AB BA", "1 1 A|x", 0, "step 2 is neither a leaf nor a split"),
        ("..", "AB BA", "|".join(["1 1 A"] * 9), 0, "step 5 goes deeper than this grid can need"),
        ("..#..", "AB BA", "1 1 A|.|.", 2, None),
        ("AB#..", "AB BA", ".", 1, None),
        ("XY#X.", "AB", ".", 0, None),
        ("XY#..", "AB", ".", 1, None),
        ("XY#XY", "AB BA", ".", 0, None),
        (".. ..", "AB BA AA BB", "1 1 A|1 2 A|.|.|1 2 A|.|.", 0, None),
        ("..#..#..#..", "AB BA AA", ".", 0, None),
        ("..#...", "AB ABA", ".", 1, None),
        ("..", "", ".", 0, None),
        (".#", "", ".", 1, None),
    ],
)
def test_the_rules_of_a_tree(rows, words, steps, fills, fault):
    found = check_tree(crossword(rows, words), filter(None, steps.split("|")), fills)
    assert found is None if fault is None else found.startswith(fault)


def test_slots_of_several_lengths_with_more_words_than_a_block_holds():
    words = [*random_words(0, 3, 140).scores, *random_words(0, 4, 150).scores, "AB"]
    instance = crossword("HA.. #.#C #D#.", " ".join(words))
    steps, count = tree_of(instance)
    assert count == len(all_fills(instance)) > 0
    assert check_tree(instance, steps, count) is None
    late = crossword("HH.#HH.#HH.", " ".join(words[:140]) + " HHA HHB HHC")
    assert check_tree(late, *tree_of(late)) is None
    # One word in each of two blocks is not a slot's only word.
    apart = crossword(".ZZ#.ZZ#..", " ".join([*words, "AZZ", "HZZ"]))
    assert check_tree(apart, ["1 1 A", ".", "."], 2) is None


def test_a_fault_in_the_solvers_slots_certifies_nothing(monkeypatch):
    find_slots = solvers_slots.find_slots
    unblocked = lambda rows: find_slots(tuple(row.replace("#", ".") for row in rows))  # noqa: E731
    monkeypatch.setattr(solvers_slots, "find_slots", unblocked)
    instance = crossword("..#..", "AB BA")
    assert solver.solve(instance, Request()).status == "unsolvable"
    assert refute(instance) is None
    with pytest.raises(RuntimeError, match="rejected"):
        proves_no_fill(instance)


def test_only_a_finished_refutation_proves_that_there_is_no_fill():
    pulses = []
    instance = Crossword(SQUARE, random_words(0, 4, 70))
    assert proves_no_fill(instance, pulse=lambda: pulses.append(1))
    assert len(pulses) == 2
    assert not proves_no_fill(instance, budget=1)
    assert not proves_no_fill(crossword("..", "AB"))


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_find_each_fill_once_and_prove_that_there_is_no_other(threads, monkeypatch):
    monkeypatch.setattr(solver, "_SHARED_SLICE", 2)
    monkeypatch.setattr(initial, "FIRST_PATIENCE", 0)  # or so small a search would not be shared
    for side, size in ((4, 90), (3, 70)):
        instance, found = Crossword(("." * side,) * side, random_words(0, side, size)), []
        steps, count = tree_of(instance, threads=threads)
        assert check_tree(instance, steps, count) is None
        outcome = solver.solve(instance, Request(limit=10**9, emit=found.append), threads)
        assert len(set(found)) == len(found) == outcome.count == count
        assert outcome.work is None
    instance, found = Crossword(SQUARE, random_words(0, 4, 700)), []
    outcome = solver.solve(instance, Request(limit=3, emit=found.append, certify=True), threads)
    assert (outcome.count, len(found), outcome.proofs) == (3, 3, ())
    assert solver.solve(instance, Request(limit=10**9, budget=20), threads).count is None


def test_an_error_in_one_thread_ends_them_all():
    def emit(_):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        solver.solve(Crossword(SQUARE, random_words(0, 4, 700)), Request(limit=10**9, emit=emit), 3)


@pytest.mark.parametrize("threads", [1, 3])
def test_skipping_transposes_loses_no_grid_its_fill(threads):
    def search(instance, symmetric):
        search = Search(Vocabulary(instance.words), instance.slots, 0)
        search._state.status[["patience", "proving"]] = (0, True)
        if symmetric:
            search.skip_transposes()
        work = []

        def advance(branch):
            work.append(branch.work)
            return branch.go_on(1) is None

        return share(search, advance, threads), len(work)

    grids = [
        "... ... ...",
        "#.. ... ...",
        "..# ... #..",
        "A.. ... ...",
        ".A. ... ...",
        "..# ... ...",
    ]
    plain = halved = 0
    for seed in range(SEEDS // 3):
        words = [*random_words(seed, 3, 45).scores, *random_words(seed, 2, 9).scores]
        instance = crossword(grids[seed % len(grids)], " ".join(words))
        (refuted, work), (also, less) = search(instance, False), search(instance, True)
        assert refuted == also, seed
        plain, halved = plain + work * refuted, halved + less * refuted
    assert threads > 1 or halved < plain
