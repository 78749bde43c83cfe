import random
from collections import Counter
from dataclasses import replace
from importlib import import_module

import pytest

from compare.harness.judging.proofs import verify
from encoders import ENGINES
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.sliding.instance import Sliding
from puzzles.solving import Proof, Request
from puzzles.sudoku.instance import Sudoku

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
GOAL = (1, 2, 3, 4, 5, 0)
SEPARATE = ("..#..#..#..#..",)


def sudoku(line):
    return Sudoku(9, tuple(map(int, line.replace(".", "0"))))


def crossword(rows, words):
    return Crossword(rows, WordList.of(words.split()))


def certify(puzzle, instance, limit=None, engine=ENGINES[0]):
    solve = import_module(f"encoders.{puzzle}.sat").solve
    return solve(instance, Request(limit=limit, certify=True), engine=engine)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("puzzle", "instance", "limit", "claims"),
    [
        ("sudoku", sudoku("82" + HARD[2:]), None, ["truth"]),
        ("sudoku", sudoku("88" + HARD[2:]), 2, ["truth"]),
        ("sudoku", sudoku(HARD), 2, ["count"]),
        ("sudoku", sudoku(HARD), 1, []),
        ("sudoku", sudoku(HARD), None, []),
        ("crossword", crossword(SEPARATE, "AB BA AA BB"), None, ["truth"]),
        ("crossword", crossword(("...",), "AB"), None, ["truth"]),
        ("crossword", crossword(("..", ".."), "AB CD AC BD AA"), 9, ["count"]),
        ("crossword", crossword((".#",), ""), 2, ["count"]),
        ("sliding", Sliding(2, 3, (2, 1, 3, 4, 5, 0), GOAL), None, ["truth"]),
        ("sliding", Sliding(1, 6, (2, 3, 1, 4, 5, 0), GOAL), None, ["truth"]),
        ("sliding", Sliding(2, 3, (2, 3, 1, 4, 5, 0), GOAL), None, ["cost"] * 14),
        ("sliding", Sliding(2, 3, GOAL, GOAL), None, ["cost"]),
    ],
)
def test_real_proofs_pass(puzzle, instance, limit, claims, engine):
    proofs = certify(puzzle, instance, limit, engine).proofs
    assert [(proof.claim, verify(proof)) for proof in proofs] == [(it, None) for it in claims]


@pytest.fixture(scope="module", params=ENGINES)
def proof(request):
    """That a sudoku has no second solution. Its last clause blocks the first."""
    return certify("sudoku", sudoku(HARD), 2, request.param).proofs[0]


def test_empty_and_truncated_proofs_are_rejected(proof):
    for steps in ([], proof.steps[: len(proof.steps) // 2]):
        assert "without deriving the empty clause" in verify(replace(proof, steps=steps))


def test_a_bare_claim_is_rejected(proof):
    assert "step 1 " in verify(replace(proof, steps=["0"]))


def test_a_corrupted_proof_is_rejected(proof):
    lemmas = [step.split() for step in proof.steps if not step.startswith("d")]
    negated = [" ".join(str(-int(literal)) for literal in lemma) for lemma in lemmas]
    assert "does not follow" in verify(replace(proof, steps=negated))


@pytest.mark.parametrize("step", ["1 x 0", "1 2", "99999999999 0"])
def test_a_malformed_proof_is_rejected(step):
    assert "malformed" in verify(Proof("truth", [[1, 2]], [step]))


def test_a_proof_of_a_satisfiable_formula_is_rejected(proof):
    assert verify(replace(proof, clauses=proof.clauses[:-1])) is not None


def test_deleting_the_reason_for_a_unit_proves_nothing():
    assert "step 2 " in verify(Proof("truth", [[1], [-1, 2]], ["d -1 2 0", "-2 0", "0"]))


def random_clauses(rng, count, widths):
    return [
        [rng.choice([-1, 1]) * rng.randint(1, 6) for _ in range(rng.choice(widths))]
        for _ in range(count)
    ]


def follows(clause, clauses):
    """By unit propagation, in the plainest way."""
    true = {-literal for literal in clause}
    while not any(-literal in true for literal in true):
        left = [{it for it in each if -it not in true} for each in clauses if true.isdisjoint(each)]
        if set() in left:
            break
        if not (units := [each for each in left if len(each) == 1]):
            return False
        true |= units[0]
    return True


def test_the_verdict_is_that_of_plain_unit_propagation():
    verdicts = Counter()
    for rng in map(random.Random, range(300)):
        formula = random_clauses(rng, rng.randint(8, 24), [2, 3, 3, 3])
        clauses, steps, expected = list(formula), [], "the proof ends without"
        for lemma in random_clauses(rng, 30, [1, 2, 2, 3]):
            if follows([], clauses):
                break
            if follows(lemma, clauses):
                clauses.append(lemma)
                steps.append(" ".join(map(str, [*lemma, 0])))
            elif rng.random() < 0.03:
                steps.append(" ".join(map(str, [*lemma, 0])))
                expected = f"step {len(steps)} "
                break
        fault = verify(Proof("truth", formula, steps))
        assert fault is None if follows([], clauses) else fault.startswith(expected)
        verdicts[fault and fault[:4]] += 1
    assert min(verdicts[kind] for kind in (None, "step", "the ")) > 30


EVERY_PAIR = [[1, 2], [-1, 2], [1, -2], [-1, -2]]


@pytest.mark.parametrize(
    ("formula", "steps", "fault"),
    [
        (EVERY_PAIR, "2 0", None),
        (EVERY_PAIR, "c a note|2|0 0", None),
        (EVERY_PAIR, "999999999 2 0|2 0", None),
        (EVERY_PAIR, "d 2 1 0|2 0", "step 2 "),
        (EVERY_PAIR, "d 2 2 -1 0|2 0", "step 2 "),
        (EVERY_PAIR, "d 2 3 0|d 0|d 2 0|2 0", None),
        (EVERY_PAIR, "2 1 0|d 1 2 0|2 0", None),
        (EVERY_PAIR, "2 1 0|d 1 2 0|d 1 2 0|2 0", "step 4 "),
        (EVERY_PAIR, "d -1 -2 0|2 0|0", "step 3 "),
        (EVERY_PAIR, "2 0|1 d 0", "the proof is malformed: line 2 "),
        ([[1, 1], [-1, -1]], "", None),
        ([[]], "", None),
        ([], "", "the proof ends without"),
        ([], "0", "step 1 "),
    ],
)
def test_deletions_and_the_edges_of_the_format(formula, steps, fault):
    found = verify(Proof("truth", formula, steps.split("|")))
    assert found is None if fault is None else found.startswith(fault)
