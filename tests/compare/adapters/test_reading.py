"""Outputs are read strictly: every answer in them counts, and nothing else does."""

from random import Random

import pytest

from compare.harness.registry import puzzle_named
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.sliding.play import boards_along
from tests.support import read_output

SUDOKU, SLIDING, CROSSWORD = map(puzzle_named, ("sudoku", "sliding", "crossword"))
ANSWER = "134582679269374518578961234357816942692437851841295367715628493423759186986143725"
WRONG = ANSWER[:79] + ANSWER[80] + ANSWER[79]
GIVENS = "".join(digit if at % 3 else "." for at, digit in enumerate(ANSWER))
BOARD = SLIDING.restore("1 2 3\n4 0 5\n7 8 6", None)
FILL = "CAT\nO#E\nWIN"
INSTANCES = {
    SUDOKU: SUDOKU.restore(GIVENS, None),
    SLIDING: BOARD,
    CROSSWORD: Crossword(("...", ".#.", "..."), WordList.of(["CAT", "COW", "TEN", "WIN"])),
}


def rows(line, between=" "):
    return "\n".join(between.join(line[at : at + 9]) for at in range(0, 81, 9))


def boards(moves, blank="0"):
    shown = ("{} {} {}\n" * 3).format
    return "\n".join(shown(*it).replace("0", blank) for it in boards_along(BOARD, moves))


def verdict(puzzle, output, instance=None, **constants):
    """What becomes of a program's output, with nothing learnt unless `constants` say so."""
    instance = instance or INSTANCES[puzzle]
    attempt = read_output(puzzle, instance, output, **constants)
    run = attempt.run
    if run.status != "solved":
        return "unread" if run.unread is not None else run.status
    if run.length_only and not attempt.fault:
        return f"length {run.cost}"
    return "wrong" if attempt.fault or puzzle.check(instance, run.answer).fault else "right"


@pytest.mark.parametrize("puzzle", INSTANCES, ids=lambda puzzle: puzzle.name)
@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("Timeout: no solution found", "gave-up"),
        ("No solution found within the time limit", "gave-up"),
        ("unsolvable\nnode limit reached", "gave-up"),
        ("node limit: None\ngave-up", "gave-up"),
        ("Solving...\ngave-up", "gave-up"),
        ("Puzzle is not possible.", "unsolvable"),
        ("Cannot find a solution.", "unsolvable"),
        ("-1", "unsolvable"),
        ("timed out: false\nNo solution", "unsolvable"),
        ("errors: none", "unread"),
        ("unsolvable: false", "unread"),
        ("Keine Lösung", "unread"),
    ],
)
def test_outputs_with_no_answer(puzzle, output, expected):
    assert verdict(puzzle, output) == expected


def test_a_learnt_no_counts_unless_it_gives_up_too():
    no = ("says keine lösung",)
    assert verdict(SUDOKU, "Keine Lösung (3 s)", no=no) == "unsolvable"
    assert verdict(SUDOKU, "Keine Lösung\ntimeout", no=no) == "gave-up"
    assert verdict(SUDOKU, f"{ANSWER}\nKeine Lösung", no=no) == "wrong"


@pytest.mark.parametrize(
    ("puzzle", "output"),
    [
        (SUDOKU, f"Puzzle: {GIVENS}\nSolution: {ANSWER}"),
        (SUDOKU, f"{rows(GIVENS.replace('.', ' '))}\n\n{rows(ANSWER)}"),
        (SUDOKU, f"{rows(GIVENS.replace('.', '-'))}\n{rows(ANSWER)}"),
        (SUDOKU, f"{rows(ANSWER[:40] + GIVENS[40:])}\n\n{rows(ANSWER)}"),
        (SUDOKU, f"  1 2 3 4 5 6 7 8 9\n{rows(ANSWER)}"),
        (SUDOKU, "\n".join(ANSWER)),
        (SUDOKU, f'{{"solution": "{ANSWER}", "ms": 3}}'),
        (SUDOKU, "".join(f"\x1b[32m{digit}\x1b[0m" for digit in ANSWER)),
        pytest.param(SUDOKU, "trying 4 in row 5, column 6\n" * 20_000 + ANSWER, id="long log"),
        *((SUDOKU, f"{ANSWER}\n{it}") for it in ("timed out: false", "errors: none", "OK", "None")),
        (SUDOKU, f"{rows(ANSWER, '')}\n0.003s"),
        (SLIDING, "Solving...\nRD"),
        (SLIDING, "Start:\n1 2 3\n4 0 5\n7 8 6\nMoves: RD"),
        (SLIDING, "Start: 1 2 3 4 0 5 7 8 6\nGoal: 1 2 3 4 5 6 7 8 0\nTiles: 5 6"),
        (SLIDING, f"{boards('RD')}\nSolution: right, down\n2 moves, 3 nodes left"),
        (SLIDING, f"Path length: 3\n{boards('RD', ' ')}"),
        (SLIDING, "[(0, 1), (1, 0)]"),
        (SLIDING, boards("RD").replace("\n\n", "\n123\n") + "456\n789\n999"),
        (SLIDING, "BFS: RD\nA*: RD"),
        (SLIDING, "[(1, 1), (1, 2), (2, 2)]"),
        (CROSSWORD, f"...\n.#.\n...\n{FILL}\nEND"),
        (CROSSWORD, f"Solving...\n{FILL.lower()}\ntimed out: false"),
    ],
)
def test_right_answers_among_other_things(puzzle, output):
    assert verdict(puzzle, output) == "right"


@pytest.mark.parametrize(
    ("puzzle", "output"),
    [
        (SUDOKU, f"debug: {ANSWER}\nAnswer:\n{rows(WRONG)}"),
        (SUDOKU, f"Answer: {WRONG}\ndebug: {ANSWER}"),
        (SUDOKU, f"debug: {ANSWER}\nAnswer: {ANSWER[1:]}"),
        (SUDOKU, f"debug: {ANSWER}\nAnswer: .{ANSWER[1:]}"),
        (SUDOKU, f"{rows(ANSWER)}\n{' '.join(ANSWER[:9])}"),
        (SUDOKU, f"{ANSWER}\nNo solution"),
        (SLIDING, f"{boards('RD')}\nSolution: DR"),
        (SLIDING, f"Minimum number of moves = 4\n{boards('RD')}"),
        (SLIDING, f"{boards('RD')}\nPath cost: 4"),
        (SLIDING, "Solved in 1 step\nRD"),
        (SLIDING, "debug: RD\nAnswer: RR"),
        (SLIDING, f"{boards('RU')}\nMoves: RD"),
        (CROSSWORD, "CAT\nO#E\nWIT\ntimed out: false"),
        (CROSSWORD, f"{FILL}\nCAT"),
        (CROSSWORD, "CAT\nO#E\nXXXXX\nWIN"),
        (CROSSWORD, f"{FILL}\n\nCOW\nA#I\nTEX"),
    ],
)
def test_wrong_answers_among_other_things(puzzle, output):
    assert verdict(puzzle, output) == "wrong"


@pytest.mark.parametrize("mark", ".0 -")
def test_an_answer_is_never_taken_for_an_echo(mark):
    """Whichever rows are empty, and where the givens spell one of its rows."""
    kept = [{at for at in range(81) if mask >> at // 9 & 1} for mask in range(1, 511, 7)]
    kept += [set(range(72)), set(range(9, 81)), set(range(9)), {0, 9 + 3, 18 + 5}, set(range(80))]
    for cells in kept:
        givens = "".join(digit if at in cells else "." for at, digit in enumerate(ANSWER))
        instance, echo = SUDOKU.restore(givens, None), rows(givens.replace(".", mark))
        for before in ("", f"{echo}\n\n", f"Puzzle:\n{echo}\nSolution:\n"):
            assert verdict(SUDOKU, before + rows(ANSWER), instance) == "right", (givens, before)
            assert verdict(SUDOKU, before + rows(WRONG), instance) == "wrong", (givens, before)


@pytest.mark.parametrize("spare", range(9))
def test_a_list_of_every_solution_may_be_cut_anywhere(spare):
    """Its first row looks like the numbers of the columns."""
    first = ANSWER.translate(str.maketrans(ANSWER[:9], "123456789"))
    output = f"{rows(first)}\n\n" * 3 + rows(first)[: 18 * spare]
    attempt = read_output(SUDOKU, SUDOKU.restore("." * 81, None), output, cut=True)
    assert attempt.run.answer == first


def test_a_number_by_itself_is_a_length():
    assert verdict(SLIDING, "1", SLIDING.restore("1 2 3\n4 5 6\n7 0 8", None)) == "length 1"
    assert verdict(SLIDING, "Nodes: 9\nSolved in 2 moves", reading="length") == "length 2"


def test_what_may_be_no_claim_convicts_nobody():
    log = boards("U") + "\n" + boards("RD")[len(boards("")) :]
    assert verdict(SLIDING, log) == "gave-up"
    assert verdict(SLIDING, f"{log}\nPath: RD") == "right"
    assert verdict(SLIDING, f"trying: up\ntrying: left\n{log}\nPath: RD") == "right"
    assert verdict(SLIDING, f"{log}\nPath: RU") == "gave-up"
    assert verdict(SLIDING, "No solution found within the maximum depth") == "gave-up"
    assert verdict(SLIDING, "For example: UL", confirmed=False) == "gave-up"
    assert verdict(SLIDING, "UL", confirmed=False) == "wrong"
    assert verdict(SLIDING, "Solved in 17 steps\nRD") == "gave-up"


CHATTER = [
    *("Solving...", "OK", "Done!", "0.003s", "0.0012345", "timed out: false", "errors: none"),
    *("Nodes: 123456789", "took 12 ms", "-" * 21, "", "warming up", "3 nodes left", "All right."),
    *("depth limit: None", "no solution yet, going on", "\x1b[1mResult\x1b[0m", "seed = 42"),
]
ANSWERS = {
    SUDOKU: ([ANSWER, rows(ANSWER), rows(ANSWER, "")], [WRONG, rows(WRONG), rows(WRONG, "")]),
    SLIDING: (["RD", "right\ndown", boards("RD")], ["DR", "right\nup", boards("RU"), "R"]),
    CROSSWORD: ([FILL, " ".join(FILL)], ["CAT\nO#E\nWIT", "C A T\nO # E\nW I X"]),
}


@pytest.mark.parametrize("puzzle", INSTANCES, ids=lambda puzzle: puzzle.name)
def test_chatter_neither_clears_nor_convicts(puzzle):
    random = Random(0)
    right, wrong = ANSWERS[puzzle]
    for _ in range(300):
        is_right = random.random() < 0.5
        blocks = random.choices(right, k=random.randint(is_right, 2))
        blocks += [] if is_right else [random.choice(wrong)]
        random.shuffle(blocks)
        labels = random.sample(["Answer:", "debug:", "Solution:"], len(blocks))
        parts = [
            label + ("\n" if "\n" in it else " ") + it
            for label, it in zip(labels, blocks, strict=True)
        ]
        for chatter in random.choices(CHATTER, k=random.randint(0, 6)):
            parts.insert(random.randint(0, len(parts)), chatter)
        echo = [f"Puzzle:\n{puzzle.text(INSTANCES[puzzle])}"] * random.randint(0, 1)
        output = "\n".join(echo + parts)
        assert verdict(puzzle, output) == ("right" if is_right else "wrong"), output


@pytest.mark.parametrize(
    ("stated", "work"),
    [
        *((it, 1_000_000) for it in ("1 000 000", "1.000.000", "1'000'000", "1M", "1e6, depth=3")),
        ("1.5M", 1_500_000),
        ("12 nodes", 12),
        *((it, None) for it in ("1.000", "1,5M", "12abc", "1,00,000")),
    ],
)
def test_work_is_read_rightly_or_called_unreadable(stated, work):
    attempt = read_output(SUDOKU, INSTANCES[SUDOKU], ANSWER, errors=f"work={stated}\n")
    assert attempt.run.work == work
    assert ("unreadable" in (attempt.run.message or "")) == (work is None)
