from pathlib import Path

import pytest


@pytest.mark.parametrize("order", [("owl", "cat", "zzz"), ("zzz", "cat", "owl")])
@pytest.mark.thorough
def test_run_draws_the_best_scoring_checked_fill(cli, order):
    Path("grid.txt").write_text("...")
    Path("words.txt").write_text("owl;10\ncat;90\ndog;99")
    solvers = " ".join(f"-s 'cmd:echo {word.upper()}'" for word in order)
    shown = cli(f"run crossword grid.txt --words words.txt {solvers}").out
    assert "C  A  T" in shown
    assert "O  W  L" not in shown
    assert "compare make" not in shown


def test_a_plain_run_points_to_make(cli):
    assert "compare make" in cli("run crossword 3x3 -n 1").out
