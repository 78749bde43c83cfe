import ast
import pickle
import re
from pathlib import Path

import puzzles
from puzzles.errors import InputError, as_flag, joined, option


def test_each_front_end_words_the_options():
    error = InputError("no room", "a.txt:3", "try " + option("min-score", 5) + " or " + option("n"))
    assert str(error) == "a.txt:3: no room; try `min_score=5` or `n`"
    assert error.worded(as_flag) == "a.txt:3: no room; try --min-score 5 or -n"
    assert (error.cause, error.place, error.option) == ("no room", "a.txt:3", "min_score")


def test_advice_that_a_front_end_cannot_follow_is_left_out():
    error = InputError("too slow", advice="lower " + option("effort"))
    assert error.worded(lambda mention: None) == "too slow"


def test_the_user_s_text_is_never_taken_for_an_option():
    error = InputError("no file `seed` or --seed or {seed}")
    assert error.worded(lambda mention: "X") == error.cause
    assert error.option is None


def test_options_survive_a_pipe_and_a_wider_place():
    error = InputError(joined(" and ", [option("a-b"), option("cd")]) + " clash", option("goal"))
    again = pickle.loads(pickle.dumps(error)).within("file")
    assert again.worded(as_flag) == "file: --goal: --a-b and --cd clash"


def test_no_message_spells_a_flag():
    """A string that stands alone is documentation, which may."""
    root, spelt = Path(puzzles.__file__).parents[1], []
    for path in [*root.glob("puzzles/**/*.py"), *root.glob("solvers/**/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        documentation = {node.value for node in nodes if isinstance(node, ast.Expr)}
        spelt += [
            f"{path.relative_to(root)}:{node.lineno}"
            for node in nodes
            if isinstance(node, ast.Constant) and node not in documentation
            if re.search(r"(?<![\w-])--[a-z]{2}", str(node.value))
        ]
    assert spelt == []
