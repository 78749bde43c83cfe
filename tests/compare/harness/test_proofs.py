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
