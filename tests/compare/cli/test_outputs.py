"""No output destroys an input, and no partial result replaces a whole one."""

import shutil
from pathlib import Path

import pytest

from compare.cli import outputs, validate
from compare.cli.dispatch import COMMANDS, parser_of
from compare.harness.campaign.campaign import Campaign
from tests.support import ONE_SOLUTION, RIGHT, ROOT

BASELINE = ROOT / "tests/compare/released/format-1/sudoku.json"
LINES = {
    "run": "sudoku one.txt -s backtrack",
    "solve": "sudoku one.txt -s backtrack",
    "generate": "sudoku 4x4",
    "validate": "sudoku backtrack --size 4x4 -n 1",
    "check": "base.json",
    "report": "base.json",
    "make": "5x5 --words en",
    "adapt": "sudoku mine.py",
    "solvers": "sudoku",
}
READ_ONLY = {
    "--adapter",
    "--assignment",
    "--words",
    "--clues",
    "--grid",
    "--lexicon",
    "--known",
    "--heuristic",
}
OPTIONS = [(name, action) for name in COMMANDS for action in parser_of(name, [])._actions]
WRITING = [
    pytest.param(name, action, id=f"{name} {action.option_strings[0]}")
    for name, action in OPTIONS
    if isinstance(action, outputs.Writes)
]


@pytest.fixture(autouse=True)
def _inputs(write, tmp_path):
    write("one.txt", ONE_SOLUTION)
    write("mine.py", RIGHT)
    shutil.copy(BASELINE, tmp_path / "base.json")


def test_every_option_that_takes_a_file_is_read_only_or_under_the_rule():
    loose = {
        flag
        for _, action in OPTIONS
        for flag in action.option_strings
        if not isinstance(action, outputs.Writes)
        if str(action.metavar).startswith(("FILE", "DIR")) or action.dest == "output"
    }
    assert loose <= READ_ONLY


@pytest.mark.parametrize(("command", "action"), WRITING)
def test_no_output_replaces_a_source_a_word_list_or_a_baseline(cli, command, action):
    endings = list(action.kind) if isinstance(action.kind, dict) else [".py", ".csv", ".json", ""]
    contents = [RIGHT, "word,clue\nCAT,A pet\n", "CAT\nDOG\n", BASELINE.read_text()]
    if (command, action.dest) == ("run", "json"):  # That is how a baseline is recorded again.
        contents.pop()
    for victim in (Path(f"victim{ending}") for ending in endings):
        for content in contents:
            victim.write_text(content)
            done = cli(f"{command} {LINES[command]} {action.option_strings[0]} {victim}")
            assert (done.code, done.out, victim.read_text()) == (2, "", content)
            assert victim.name in done.err


@pytest.mark.parametrize(
    "line",
    [
        "run sudoku one.txt -s backtrack --json a",
        "solve sudoku one.txt -s sat --json a --export b.cnf",
        "solve sudoku one.txt -s cpsat --export a.pb",
        "solve sudoku one.txt -s cpsat --export a.pbtxt",
        "generate sudoku 4x4 --json a",
        "solvers --json a",
        f"validate {LINES['validate']} --json a --csv b --junit c --gradescope d --feedback e",
        "check base.json --json a --junit b --markdown c",
        "report base.json -o a.html -o a.csv -o a.md -o a.tex -o a.svg -o a.pdf",
        f"report {ROOT}/tests/compare/hunt/version-1.0.json -o a.html -o a.csv -o a.md -o a.tex",
        "make 5x5 --words en --effort 1 -o a.pdf -o a.svg -o a.html -o a.ipuz -o a.puz -o a.txt",
    ],
)
def test_a_command_may_replace_what_it_wrote(cli, monkeypatch, line):
    assert cli(line).code in (0, 3)
    monkeypatch.setattr(f"compare.cli.{line.split()[0]}.execute", lambda args: 0)
    assert cli(line).code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("validate sudoku --csv mine.py other.py", "the name after --csv is missing"),
        ("validate sudoku empty.py:solve --csv empty.py", "already reads"),
        ("validate sudoku 'cmd:python3 empty.py' --csv ./empty.py", "already reads"),
        ("check base.json --json link.json", "already reads"),
        ("validate sudoku mine.py --csv new --json new", "already reads or writes"),
        ("validate sudoku mine.py backtrack --out .", "summary.csv: it would be replaced"),
        ("run sudoku --proofs one.txt", "must be a folder"),
    ],
)
def test_a_refusal_names_the_cause(cli, write, line, cause):
    write("empty.py", "")
    write("summary.csv", "name,mark\n")
    Path("link.json").symlink_to("base.json")
    done = cli(line)
    assert done.code == 2
    assert cause in done.err


def test_feedback_replaces_no_page_of_a_student(cli):
    line = f"validate {LINES['validate']} --feedback ."
    cli(line)
    [page] = Path().glob("*.html")
    page.write_text("<!doctype html><p>My report")
    assert (cli(line).code, page.read_text()) == (2, "<!doctype html><p>My report")


def test_ctrl_c_leaves_a_baseline_whole(cli, monkeypatch):
    whole = Campaign.run

    def stopped(*args):
        whole(*args)
        raise KeyboardInterrupt

    monkeypatch.setattr(Campaign, "run", stopped)
    done = cli(f"run {LINES['run']} --json base.json")
    assert done.code == 130
    assert "base.json is left as it was" in done.err
    assert Path("base.json").read_bytes() == BASELINE.read_bytes()


@pytest.mark.parametrize("stop", [KeyboardInterrupt, RuntimeError])
def test_a_stopped_hunt_leaves_the_marks_whole(cli, monkeypatch, stop):
    line = "validate sudoku backtrack fast --size 4x4 -n 1 --jobs 1 --csv a --json b --junit c"
    cli(line)
    before = [Path(name).read_bytes() for name in "abc"]
    hunts = validate._in_turn

    def stopped(*args, **others):
        yield next(iter(hunts(*args, **others)))
        raise stop

    monkeypatch.setattr(validate, "_in_turn", stopped)
    assert cli(line).code in (4, 130)
    assert [Path(name).read_bytes() for name in "abc"] == before
