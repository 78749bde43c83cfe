"""What a copy's outcomes say of its edit: a fix, luck, or only code that is cut out."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from compare.hunt.locate import trials
from compare.hunt.locate.bench import Outcome, Test
from compare.hunt.locate.coverage import Coverage
from compare.hunt.locate.edits.change import Edit, Splice
from compare.hunt.locate.suite import Suite
from compare.hunt.locate.syntax import Source
from puzzles.record import Case

SOURCE = Source(Path("a.py"), "a.py", b"")
EDITS = (Edit(SOURCE, (), 1.0, (1,)),)
RIGHT, OTHER = (Outcome("pass", ("solved", answer)) for answer in "ab")
WRONG, CRASH = Outcome("wrong", ("solved", "c")), Outcome("crash", ("error",))
LATE = Outcome("late", ("timeout",), 0.5)


def suite_of(*pairs, lines=((), ()), needs=0):
    """Each pair has the solver's outcome on an easy case, and the copy's. A run `needs` seconds."""
    outcomes = {Test(Case(str(at), at)): pair for at, pair in enumerate(pairs)}
    puzzle = SimpleNamespace(givens_clash=lambda it: False, measure=int)
    runner = SimpleNamespace(puzzle=puzzle, settings=SimpleNamespace(timeout=5.0))
    bench = SimpleNamespace(
        referee=SimpleNamespace(runner=runner, is_easy=lambda it: True),
        shares_processes=True,
        sources=[SOURCE],
        run=lambda edits, test, limit, *_: LATE if limit < needs else outcomes[test][bool(edits)],
        reached=lambda edits, *_: {(SOURCE, line) for line in lines[bool(edits)]},
    )
    suite = Suite(bench, [])
    suite.gather(list(outcomes), 60)
    return suite


@pytest.mark.parametrize(
    ("left", "last_pass", "is_lucky"),
    [(WRONG, OTHER, True), (WRONG, RIGHT, False), (CRASH, OTHER, False), (RIGHT, OTHER, False)],
)
def test_to_change_right_answers_and_mend_only_some_is_luck(left, last_pass, is_lucky):
    suite = suite_of((WRONG, RIGHT), (WRONG, left), *[(RIGHT, RIGHT)] * 20, (RIGHT, last_pass))
    trials.on_known_cases(suite, trial := trials.Trial(EDITS))
    assert trial.is_lucky == is_lucky


@pytest.mark.parametrize(("text", "is_whole"), [("pass", False), ("return 1", True)])
def test_a_fix_that_removes_a_return_is_not_whole(text, is_whole):
    source = Source(Path("a.py"), "a.py", b"return 0")
    trial = trials.Trial((Edit(source, (Splice(0, 8, text),), 1.0, (1,)),), is_enough=True)
    trials.on_known_cases(suite_of((WRONG, RIGHT)), trial)
    assert trial.is_whole == is_whole


def test_a_slow_solver_is_not_taken_to_hang():
    suite = suite_of((WRONG, RIGHT), (LATE, LATE))
    trials.on_known_cases(suite, trial := trials.Trial(EDITS))
    assert trial.mends_all


def test_a_failure_that_takes_long_is_still_found():
    assert suite_of((WRONG, RIGHT), needs=2).failures


@pytest.mark.parametrize(("still_run", "cut_out"), [((2,), {3, 4, 5}), ((2, 3), set())])
def test_an_edit_that_cuts_lines_out_is_worth_less(still_run, cut_out):
    suite = suite_of((WRONG, RIGHT), (RIGHT, RIGHT), lines=(range(1, 6), still_run))
    coverage = Coverage(suite, (), dict.fromkeys(suite.failures, WRONG), suite.passes)
    trial = trials.Trial(EDITS, cut_out=coverage.cut_out_by(suite, EDITS))
    assert {line for _, line in trial.cut_out} == cut_out
    assert (trial.worth < 1) == bool(cut_out)
