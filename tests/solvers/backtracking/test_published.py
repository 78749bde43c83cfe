"""The thesis's worked examples, the trace, and behaviour at the edges."""

import inspect
from itertools import product

import pytest

import solvers.crossword
import solvers.sudoku
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku
from solvers.backtracking import INFERENCE, JUMP
from solvers.backtracking.orders import thesis_measure
from solvers.backtracking.problem import members
from solvers.backtracking.state import State
from solvers.backtracking.values import by_letter_value
from solvers.crossword import backtrack
from solvers.crossword.index import letter_values
from solvers.crossword.problem import problem_of
from solvers.sudoku import backtrack as sudoku_backtrack
from solvers.sudoku import naive

WORDS = """
ΑΥΤΙΑ ΑΠΛΩΝ ΑΔΕΙΑ ΑΕΡΑΣ ΑΚΡΟΥ ΑΝΤΙΟ ΑΥΛΗΣ ΑΥΤΟΣ ΑΧΝΟΣ ΛΑΒΑΣ ΛΑΒΡΑ ΛΑΙΚΟ ΛΕΓΕΙ ΛΕΚΚΕ ΛΕΞΗΣ ΛΙΓΟΣ
ΛΙΤΤΟ ΛΙΩΝΩ ΛΥΝΕΙ ΝΑΞΟΣ ΝΑΝΟΣ ΝΑΟΥΣ ΝΑΥΤΗ ΝΕΟΥΣ ΝΕΠΑΛ ΝΙΟΤΗ ΝΙΩΘΩ ΝΟΝΟΣ ΝΟΤΟΣ ΝΥΧΙΑ ΤΑΒΛΙ ΤΑΣΤΟ
ΤΑΧΥΣ ΤΕΚΚΕ ΤΕΜΝΩ ΤΗΝΟΣ ΤΙΜΑΩ ΤΙΜΙΟ ΤΟΜΟΣ ΤΟΠΟΣ ΤΡΑΥΜΑ ΤΡΕΜΩ ΤΡΕΝΟ ΤΡΕΧΩ ΤΣΙΤΑ
"""
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def crossword(rows, words):
    return Crossword(tuple(rows.split()), WordList.of(words.split()))


def sudoku(line):
    return Sudoku(9, tuple(map(int, line.replace(".", "0"))))


EXAMPLE = crossword("ΑΥΤΙΑ Π#.#. Λ.... Ω#.#. Ν....", WORDS)


def test_the_measure_of_each_slot():
    state = State(problem_of(EXAMPLE))
    measure = thesis_measure(state)
    assert {state.variables[slot].name: measure(slot) for slot in state.open} == pytest.approx(
        {
            "the across slot at row 3, column 1": 1.4,
            "the across slot at row 5, column 1": 1.44,
            "the down slot at row 1, column 3": 1.56,
            "the down slot at row 1, column 5": 1.28,
        }
    )


def test_words_come_by_falling_value_then_alphabetically():
    state, values = State(problem_of(EXAMPLE)), letter_values(EXAMPLE.words)
    labels = state.variables[3].labels
    words = [labels[value] for tier in by_letter_value(state, 3) for value in members(tier)]
    assert [f"{word} {sum(map(values.get, word))}" for word in words] == [
        *("ΑΕΡΑΣ 46", "ΑΝΤΙΟ 46", "ΑΥΤΟΣ 46", "ΑΚΡΟΥ 44", "ΑΔΕΙΑ 42", "ΑΧΝΟΣ 42", "ΑΥΛΗΣ 36")
    ]


def test_other_alphabets_get_four_tiers_by_frequency():
    words = WordList.of(letter * count for count, letter in enumerate("HGFEDCBA", 2))
    assert list(letter_values(words).items()) == list(
        zip("ABCDEFGH", (10, 10, 8, 8, 4, 4, 4, 1), strict=True)
    )


def test_the_trace_tells_the_worked_example():
    steps = []
    assert backtrack.solve(EXAMPLE, Request(trace=steps.append)).status == "unsolvable"
    tries = [index for index, step in enumerate(steps) if step.kind == "try"]
    assert steps[0].text == (
        "Choose the down slot at row 1, column 5, with 7 candidates: "
        "least C (1.28; next 1.4, 1.44, 1.56)."
    )
    assert steps[tries[0]].values == tuple("ΑΕΡΑΣ")
    assert [step.text for step in steps[tries[1] - 2 : tries[1] + 1]] == [
        "No word is left for Λ...Ρ, the across slot at row 3, column 1.",
        "So Ρ cannot go in row 3, column 5, which also removes ΑΚΡΟΥ.",
        "Try ΑΝΤΙΟ.",
    ]
    assert all(step.text != "Try ΑΚΡΟΥ." for step in steps)
    assert steps[-1].text.endswith("there is no solution.")


@pytest.mark.parametrize(("inference", "jump"), list(product(INFERENCE.choices, JUMP.choices)))
def test_a_used_word_does_not_ban_its_letter(inference, jump):
    grid = crossword(".Α. .## Σ##", "ΣΑΣ ΣΑΝ ΠΩΣ")
    assert backtrack.solve(grid, Request(), inference=inference, jump=jump).answer == (
        "ΣΑΝ\nΑ##\nΣ##"
    )


def test_replaying_a_trace_gives_the_answer_and_tracing_changes_nothing():
    puzzle = sudoku("812753649" + HARD[9:])
    steps, tries = [], []
    outcome = sudoku_backtrack.solve(puzzle, Request(trace=steps.append))
    assert outcome == sudoku_backtrack.solve(puzzle, Request())
    for step in steps:
        if step.kind in ("try", "undo", "jump"):
            tries[step.depth :] = [step] if step.kind == "try" else []
    cells = list(map(str, puzzle.cells))
    for step in tries:
        ((row, column),), (value,) = step.cells, step.values
        cells[row * 9 + column] = value
    assert "".join(cells) == outcome.answer
    assert any(step.kind == "jump" for step in steps)
    assert sum(step.kind == "try" for step in steps) == outcome.work


def test_longer_jumps_save_nodes():
    outcomes = [sudoku_backtrack.solve(sudoku(HARD), Request(), jump=jump) for jump in JUMP.choices]
    assert len({outcome.answer for outcome in outcomes}) == 1
    chronological, backjump, conflict = (outcome.work for outcome in outcomes)
    assert chronological >= backjump > conflict


def test_seeds_give_other_fills_and_each_repeats():
    grid = crossword("...", "ΣΑΣ ΣΑΝ ΠΩΣ")
    fills = [backtrack.solve(grid, Request(seed)).answer for seed in range(20)]
    assert fills[0] == "ΣΑΣ"
    assert len(set(fills)) > 1
    assert fills == [backtrack.solve(grid, Request(seed)).answer for seed in range(20)]


@pytest.mark.parametrize("solve", [sudoku_backtrack.solve, naive.solve])
def test_clashing_givens_are_refuted_without_search(solve):
    outcome = solve(sudoku("." * 70 + "5" + "." * 9 + "5"), Request(limit=2))
    assert (outcome.status, outcome.count, outcome.work) == ("unsolvable", 0, 0)
    assert outcome.message == "5 is given twice in box 9"


def test_given_words_need_no_list_but_may_not_repeat():
    assert backtrack.solve(crossword("XY ## ..", "AB"), Request()).answer == "XY\n##\nAB"
    assert backtrack.solve(crossword("AB ## ..", "AB"), Request()).status == "unsolvable"
    assert "given twice" in backtrack.solve(crossword("XY ## XY", "AB"), Request()).message


@pytest.mark.parametrize("solve", [sudoku_backtrack.solve, naive.solve])
def test_depth_is_not_bound_by_the_recursion_limit(solve):
    full = [(row * 7 + row // 7 + column) % 49 + 1 for row in range(49) for column in range(49)]
    half = tuple(value if value > 24 else 0 for value in full)
    outcome = solve(Sudoku(49, half), Request(budget=3000))
    assert outcome.work >= 1176


def test_the_defaults_are_the_declared_ones():
    for package, module in ((solvers.crossword, backtrack), (solvers.sudoku, sudoku_backtrack)):
        parameters = inspect.signature(module.solve).parameters
        for setting in package.SOLVERS[0].settings:
            assert parameters[setting.name].default == setting.default
