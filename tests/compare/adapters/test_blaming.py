"""An exception on every probe convicts only if nothing that we chose can have caused it."""

from types import SimpleNamespace

import pytest

from compare.harness.probe.blaming import is_our_doing
from compare.harness.probe.calls import Candidate
from compare.harness.probe.showing import Shown
from compare.harness.results.attempt import Reply
from puzzles.dialect import Form

PLAIN = "def solve(board):\n    cell = board[0][0]\n"
SET_UP = f"table = None\n{PLAIN}"
WITH_A_MARK = f"{PLAIN}    return board[0].index(0)\n"
OPERANDS = "TypeError: unsupported operand type(s) for -: '{}' and '{}'"
MAIN = f"{PLAIN}if __name__ == '__main__':\n    size = 9\n"


@pytest.mark.parametrize(
    ("error", "text", "call", "ours"),
    [
        ("IndexError: list index out of range", PLAIN, "solve({board})", False),
        ("TypeError: 'int' object is not subscriptable", PLAIN, "solve({board})", False),
        ("TypeError: 'int' object is not subscriptable", PLAIN, "solve({board}, 0)", True),
        ("TypeError: 'NoneType' object is not subscriptable", SET_UP, "solve({board})", True),
        ("TypeError: unhashable type: 'list'", PLAIN, "solve({board})", True),
        ("AttributeError: 'tuple' object has no attribute 'up'", PLAIN, "solve({board})", False),
        ("AttributeError: 'int' object has no attribute 'value'", PLAIN, "solve({board})", True),
        ("ValueError: 0 is not in list", PLAIN, "solve({board})", True),
        ("ValueError: 5 is not in list", WITH_A_MARK, "solve({board})", False),
        ("AttributeError: 'int' object has no attribute 'cost'", PLAIN, "solve({board})", False),
        (OPERANDS.format("list", "int"), PLAIN, "solve({board})", False),
        (OPERANDS.format("list", "int"), f"import numpy\n{PLAIN}", "solve({board})", True),
        (OPERANDS.format("list", "set"), PLAIN, "solve({board})", True),
        ("TypeError: must be str, not int", PLAIN, "solve({board})", True),
        ("TypeError: 'in <string>' requires string, not float", PLAIN, "solve({board})", False),
        ("NameError: name 'cell' is not defined", PLAIN, "solve({board})", False),
        ("NameError: name 'size' is not defined", MAIN, "solve({board})", True),
    ],
)
def test_whose_doing_an_exception_is(error, text, call, ours):
    source = SimpleNamespace(
        all_text=text, is_python=True, marks={"0"} if "index(0)" in text else set()
    )
    candidate = Candidate(call, Form("lists", "0"))
    reply = Reply(values={"error": error})
    assert is_our_doing(reply, candidate, Shown.SUGGESTED, source, {"cost"}) == ours
