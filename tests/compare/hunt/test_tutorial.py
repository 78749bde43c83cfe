"""docs/tutorial.md, followed step by step."""

import os
import re

from tests.support import ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S)
THOROUGH = os.environ.get("CROSSCHECK_THOROUGH") == "1"


def blocks(language):
    return [text for each, text in BLOCKS if each == language]


def follow(cli, block):
    """Run the block's command, compare the output, and give the exit code."""
    command, shown = block.removeprefix("$ compare ").split("\n", 1)
    done = cli(command)
    pattern = ".*?".join(map(re.escape, re.split("…\n?", shown)))
    assert re.fullmatch(pattern, done.out, re.S), done.out
    return done.code


def test_the_tutorial(cli, write):
    [solver], [fix], [job] = blocks("python"), blocks("diff"), blocks("yaml")
    failing, advising, passing = blocks("console")
    assert (ROOT / "examples/buggy_sudoku.py").read_text().endswith(solver)
    write("mine.py", solver)
    assert follow(cli, failing) == 1
    write("mine.py", solver.replace(*(line[1:] for line in fix.splitlines())))
    if THOROUGH:  # It waits for a timeout, which a very quick machine would not reach.
        assert follow(cli, advising) == 1
    assert follow(cli, passing) == 0
    assert passing.splitlines()[0].replace("$ compare", "run: crosscheck") in job
