import pytest

import compare
from compare.hunt.symptoms import _crash, _rule
from puzzles.errors import InputError, Mention
from tests.compare.hunt.conftest import FULL
from tests.support import ROOT

QUICK = {"n": 30}
"""Two rounds, which the slow kinds have no part in."""
BRIEF = {"timeout": 0.7, "out": "cases"}


def found(validation):
    return [(finding.label, finding.kind) for finding in validation.findings]


def test_independent_bugs_are_all_reported_and_unchecked_givens_last(hunt):
    body = "return 1 / 0 if not empty else Bug.skips_last_cell(text) if text[80] == '.' else "
    validation = hunt(body + "Bug.given_boxes_unchecked(text)", **QUICK)
    labels = [finding.label for finding in validation.findings]
    assert labels[0] in ("wrong", "no answer")
    assert labels[1:] == ["crashed", "unchecked givens"]
    assert validation.findings[2].kinds == ["clash in a box", "full but invalid"]
    assert validation.advice == []


@pytest.mark.thorough
def test_two_bugs_with_one_symptom_are_told_apart_by_their_cases(hunt):
    validation = hunt("return Bug.wants_one_solution(text) if empty else None", **QUICK)
    assert sorted(found(validation)) == [("wrong", "already full"), ("wrong", "several solutions")]


def test_one_bug_that_shows_everywhere_is_reported_once(hunt):
    validation = hunt("if empty in (0, 2, 3) or empty > 12: return None", n=60)
    [finding] = validation.findings
    assert {"already full", "several solutions", "needs a guess"} < set(finding.kinds)
    assert validation.tried.total() == 60


def test_first_stops_at_the_first_fault(hunt):
    validation = hunt("if not empty: 1 / 0", first=True)
    assert [trial.label for trial in validation.trials] == ["pass", "pass", "crashed"]
    assert (validation.advice, validation.score) == ([], 1 / 17)


@pytest.mark.thorough
def test_valid_only_forgives_unchecked_givens_and_keeps_other_unsolvable_puzzles(hunt):
    body = "return Bug.givens_unchecked(text)"
    validation = hunt(body, **QUICK)
    assert (found(validation), validation.exit_code) == (
        [("unchecked givens", "clash in a row")],
        1,
    )
    assert validation.advice == [Mention("valid-only")]
    validation = hunt(body, valid_only=True, **QUICK)
    assert validation.passed
    assert validation.covered["no visible clash"] > 0
    assert validation.left_out["clash in a row"] == "givens clash"
    assert "no visible clash" in hunt(body, solvable_only=True, n=10).left_out


def test_a_hang_is_shrunk_and_saved(hunt, write):
    write("cases/sudoku-1.txt", "." * 8 + FULL[8:])
    validation = hunt(f"if empty and {FULL[8:]!r} in text: time.sleep(9)", n=1, **BRIEF)
    [finding] = validation.findings
    assert (finding.label, validation.exit_code) == ("hangs", 3)
    assert finding.saved.parent.name == "cases"
    assert finding.saved.read_text().count(".") == 1


@pytest.mark.thorough
def test_a_kind_that_times_out_is_dropped_and_the_others_get_no_more_for_it(hunt):
    validation = hunt("if not empty and right(text) != 'unsolvable': time.sleep(9)", n=60, **BRIEF)
    assert validation.dropped == ["already full"]
    assert (validation.tried["already full"], validation.tried.total()) == (1, 58)


@pytest.mark.thorough
def test_the_advice_holds_although_the_failure_is_now_a_saved_case(hunt):
    body = "if not empty and right(text) != 'unsolvable': 1 / 0"
    assert hunt(body, out="cases", **QUICK).advice == [Mention("skip-kind", "already full")]
    assert hunt(body, out="cases", **QUICK).advice == [Mention("skip-kind", "already full")]
    validation = hunt(body, out="cases", skip_kind="Already-Full", **QUICK)
    assert validation.passed
    assert validation.omissions == ['the kind "already full"']


def test_an_unknown_kind_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"'evil'.*needs a guess"):
        compare.validate("sudoku", "naive", skip_kind="evil")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("row 3 has 5 twice, at row 3, column 1", "row 8 has 1 twice, at row 8, column 2", True),
        ("row 3 has 5 twice, at row 3, column 1", "box 3 has 5 twice, at row 3, column 1", False),
        ("AB (across from row 1) is not listed", "ΓΔΕ (down from row 2) is not listed", True),
        ("AB appears twice: across and down", "CD appears twice: down and down", True),
        ("its path has 1 move", "its path has 12 moves", True),
        ("cell 1 holds 'a b', not a digit", "cell 2 holds '?', not a digit", True),
        ("row 3: two queens", "row 3: no queen", False),
    ],
)
def test_a_symptom_is_the_rule_without_its_particulars(one, other, same):
    assert (_rule(one) == _rule(other)) == same


def test_a_crash_is_known_by_its_exception_and_its_line():
    trace = 'it raised an exception:\n  File "a.py", line {}, in solve\n{}'.format
    assert _crash(trace(4, "KeyError: one")) == _crash(trace(4, "KeyError: two"))
    assert _crash(trace(4, "KeyError: one")) != _crash(trace(5, "KeyError: one"))
    assert _crash(trace(4, "KeyError: one")) != _crash(trace(4, "IndexError: one"))


def test_a_fault_on_a_little_known_rule_comes_with_that_rule():
    solver = f"{ROOT}/tests/specimens/crossword.py:Bug.givens_must_be_listed"
    assert (
        "need not be in the list" in compare.validate("crossword", solver, first=True).gravest.rule
    )
