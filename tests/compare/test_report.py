import csv
import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from compare.cli import main
from compare.harness.judging.judge import Judge
from compare.harness.registry import puzzle_named
from compare.harness.results import resultfile
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Results, Run, Settings
from compare.report import content, documents, plots
from compare.report.disputes import MOST_DRAWN
from compare.report.merge import merge
from compare.report.names import short_names
from compare.report.page import page
from compare.report.reconcile import spec_of
from compare.report.scores import scores
from puzzles.source import Source
from tests.support import ONE_SOLUTION, RIGHT

OPEN = "12.............."
FILL, OTHER_FILL = "1234341221434321", "1243341221344321"
STUCK = "12....3....4..4."
BOARD = "1 2 3\n4 5 6\n7 0 8"
MINE = "gone.py:solve"


def solved(solver, answer=FILL, **fields):
    return Run(solver, "solved", answer, **{"seconds": 1.0, **fields})


def denied(solver):
    return Run(solver, "unsolvable", seconds=0.001)


def results(*runs, text=OPEN, puzzle="sudoku", name="one", **settings):
    """A file with one instance, judged as `compare run` would with no certificate."""
    record, settings = puzzle_named(puzzle), Settings(**settings)
    case = replace(next(record.read(Source.from_text(text), {})), name=name)
    specs = {run.solver: spec_of(puzzle, run.solver) for run in runs}
    judged = Judge(record, case, None, settings, specs).judge([Attempt(run) for run in runs])
    return Results(puzzle, settings, {"cpu": "Z80"}, instances=[judged], planned=1)


def merged(*files):
    return merge((f"{number}.json", each) for number, each in enumerate(files, 1))


def standing(report):
    return {score.solver: score for score in scores(report.sections[0])}


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Runs the command on files that it saves, and gives the exit code."""
    monkeypatch.chdir(tmp_path)

    def run(files, *outputs):
        names = [f"{number}.json" for number in range(len(files))]
        for name, each in zip(names, files, strict=True):
            resultfile.save(each, Path(name))
        return main(["report", *names, *(word for name in outputs for word in ("-o", name))])

    return run


def test_wrong_and_unfinished_runs_are_neither_solved_nor_fast():
    file = results(solved("fast", seconds=3.0, peak_mb=7), denied(MINE), timeout=10)
    late = Run("fast", "timeout", seconds=10, peak_mb=9)
    file.instances += results(late, solved(MINE, "1" * 16), text="1" + "." * 15).instances
    fast, mine = standing(merged(file)).values()
    assert (fast.times, fast.par2, fast.peak_mb, fast.unfinished) == ([3.0], 11.5, 9, 1)
    assert (mine.times, mine.par2, mine.wrong) == ([], 20, 2)


def test_a_solution_in_one_file_refutes_a_consensus_in_another():
    first = results(denied("fast"), denied("cpsat"))
    assert first.verdict == "agree"
    report = merged(first, results(solved(MINE)))
    assert report.verdict == "disagree"
    assert {name: score.solved for name, score in standing(report).items()} == {
        MINE: 1,
        "fast": 0,
        "cpsat": 0,
    }


def test_the_checker_outranks_another_files_proof():
    proved = results(replace(denied("sat"), proved=("truth",)))
    assert proved.instances[0].evidence["truth"] == "certificate"
    report = merged(proved, results(solved("fast")))
    assert (report.verdict, standing(report)["sat"].wrong) == ("disagree", 1)


def test_a_named_solver_that_finished_nothing_is_no_pass():
    report = merged(results(solved("fast"), Run("sat", "timeout"), required=("sat",)))
    assert report.verdict == "undecided"
    assert "nothing is known of sat" in content.summaries(report)[0]


def test_every_copy_of_a_refuted_instance_is_refuted():
    twice = results(denied("fast"))
    twice.instances += results(denied("fast")).instances
    assert standing(merged(twice, results(solved("sat"))))["fast"].wrong == 2


def test_a_shorter_path_refutes_only_a_claim_to_be_shortest():
    def verdict(**settings):
        board = {"puzzle": "sliding", "text": BOARD}
        long = results(solved("fast", "LRR", optimal=True), **board, **settings)
        return merged(long, results(solved("dfs", "R"), **board)).verdict

    assert (verdict(), verdict(any_length=True)) == ("disagree", "agree")


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [((2, 2), (24, 100), "agree"), ((3, 5), (24, 100), "disagree"), ((9, 9), (4, 50), "disagree")],
)
def test_counts_are_compared_up_to_each_files_limit(first, second, verdict):
    files = [
        results(solved("fast", count=count), solved("sat", count=count), count_solutions=limit)
        for count, limit in (first, second)
    ]
    assert [each.verdict for each in files] == ["agree", "agree"]
    assert merged(*files).verdict == verdict


def test_two_files_solutions_refute_a_count_of_one():
    files = [
        results(solved("fast", fill, count=1), solved("sat", fill, count=1), count_solutions=5)
        for fill in (FILL, OTHER_FILL)
    ]
    assert [score.solved for score in standing(merged(*files)).values()] == [0, 0]


@pytest.mark.parametrize(
    ("second", "verdict"), [("cpsat", "agree"), ("backtrack", "undecided"), ("new", "undecided")]
)
def test_consensus_across_files_takes_two_known_families(second, verdict):
    report = merged(results(denied("fast"), text=STUCK), results(denied(second), text=STUCK))
    assert report.verdict == verdict
    assert standing(report)["fast"].unconfirmed == (verdict == "undecided")


def test_a_run_stays_wrong_when_its_refutation_is_not_in_the_file():
    first = results(solved("fast"))
    first.instances[0].runs[0].wrong = "a solution that it counted is not one"
    first.instances[0].verdict = "disagree"
    assert standing(merged(first, results(solved("sat"))))["fast"].wrong == 1


def test_a_repeated_file_or_run_counts_once():
    resumed = results(solved("fast"), solved("sat"))
    report = merged(results(solved("fast")), results(solved("fast")), resumed)
    assert len(report.inputs) == 2
    assert len(documents.spreadsheet(report).splitlines()) == 3


def test_unlike_limits_keep_a_solvers_totals_apart():
    report = merged(results(Run("fast", "timeout"), timeout=1), results(solved("fast")))
    assert {name: score.par2 for name, score in standing(report).items()} == {
        "fast (file 2)": 1,
        "fast (file 1)": 2,
    }
    assert len(report.sections[0].results.instances) == 1


@pytest.mark.parametrize(
    ("first", "second", "rows"),
    [
        ({"digests": {MINE: "a"}}, {"digests": {MINE: "a"}}, 1),
        ({"digests": {MINE: "a"}}, {"digests": {MINE: "b"}}, 2),
        ({"digests": {MINE: "a"}}, {"digests": {MINE: "a"}, "environment": {"cpu": "6502"}}, 2),
        ({"digests": {MINE: "a"}}, {}, 2),
        ({}, {}, 2),
        ({"fingerprint": "a"}, {"fingerprint": "b"}, 2),
        ({"fingerprint": "a"}, {"fingerprint": "a"}, 1),
    ],
)
def test_an_outside_solver_is_pooled_by_its_files_and_never_by_name(first, second, rows):
    right = replace(results(solved(MINE)), **first)
    faulty = replace(results(solved(MINE, "1" * 16), text="1" + "." * 15), **second)
    apart = {f"{MINE} (file 1)": 0, f"{MINE} (file 2)": 1}
    wrong = {name: score.wrong for name, score in standing(merged(right, faulty)).items()}
    assert wrong == (apart if rows == 2 else {MINE: 1})


def test_a_solver_before_and_after_its_fix_gets_two_rows(cli, write):
    write("one.txt", ONE_SOLUTION)
    for name, source in {"before": RIGHT.replace("4321", "4312"), "after": RIGHT}.items():
        write("mine.py", source)
        cli(f"run sudoku one.txt --solver mine.py:solve --json {name}.json")
    assert cli("report before.json after.json -o r.md").code == 0
    assert "| mine.py:solve (file 1) | 0 of 1 | 1 |" in Path("r.md").read_text()
    assert "| mine.py:solve (file 2) | 1 of 1 | 0 |" in Path("r.md").read_text()


def test_across_machines_each_solver_meets_the_model_of_its_own_file():
    here, there = (results(solved("fast", seconds=0.1), solved("cpsat")) for _ in range(2))
    report = merged(here, replace(there, environment={"cpu": "6502"}))
    (section,) = report.sections
    assert (report.verdict, len(section.results.instances)) == ("agree", 1)
    assert plots.pairs(section, scores(section)) == [
        ("cpsat (file 1)", "cpsat (file 2)"),
        ("cpsat (file 1)", "fast (file 1)"),
        ("cpsat (file 2)", "fast (file 2)"),
    ]


@pytest.mark.parametrize("longest", [20, 34, 44])
@pytest.mark.parametrize(
    ("pattern", "differences"),
    [
        ("backtrack:order={}:inference=forward", ["mrv", "domwdeg", "degree"]),
        ("/home/teacher/2026/handed-in/{}/assignment_1/src/solver.py:solve", ["ann", "bo", "cy"]),
        ("cmd:java -cp build/classes/main edu.course.Solver (file {})", ["1", "2, 3"]),
    ],
)
def test_long_names_are_shortened_to_what_differs(pattern, differences, longest):
    short = short_names(["fast", *map(pattern.format, differences)], longest)
    assert short["fast"] == "fast"
    for difference in differences:
        assert difference in short[pattern.format(difference)]
    assert max(map(len, short.values())) <= longest


def test_names_that_differ_only_deep_in_one_word_are_still_told_apart():
    names = [f"{'a' * 40}{middle}{'a' * 40}" for middle in "xy"]
    assert len(set(short_names(names, 20).values())) == 2


@pytest.mark.parametrize(("seed", "tags"), [(7, ("seed 0", "seed 7")), (0, ("file 1", "file 2"))])
def test_different_instances_of_one_name_are_told_apart(seed, tags):
    report = merged(
        results(solved("fast")), results(solved("fast"), text="1" + "." * 15, seed=seed)
    )
    names = [each.name for each in report.sections[0].results.instances]
    assert names == [f"one ({tag})" for tag in tags]


def test_a_wrong_solver_is_named_first_and_its_answer_is_shown_to_the_end():
    answer = "1234" * 400 + "THE FAULT"
    report = merged(results(solved("fast"), solved("sat"), solved(MINE, answer)))
    (section,) = report.sections
    table = content.instance_table(section, scores(section))
    assert table.headers[3] == MINE
    assert table.rows[0][2:4] == (f"{MINE} is wrong; solved (witness)", "wrong")
    html = page(report)
    assert re.search(f"<summary>.*{MINE} is wrong.*</summary>", html)
    assert answer in html
    assert answer in documents.markdown(report)


@pytest.mark.parametrize("cut", [{"interrupted": True}, {"planned": 5}, {"instances": []}])
def test_an_incomplete_file_is_flagged_and_no_pass(report, cut):
    files = [replace(results(solved("fast")), **cut)]
    assert report(files, "r.html", "r.md", "r.tex", "r.svg") == 0
    for name in ("r.html", "r.md", "r.tex", "r.svg"):
        text = Path(name).read_text()
        assert "UNDECIDED" in text
        assert "incomplete" in text


def test_names_and_output_stay_text_in_every_format(report):
    solver = "_$x^{$<script>|&%.py:f"
    name = "=1+1 <img src=x> \\input{a} \x1b[2J"
    file = results(solved("fast"), solved(solver, "</pre><script>\n```"), name=name)
    board = results(solved("fast", "R"), puzzle="sliding", text=BOARD)
    assert report([file, board], "r.html", "r.csv", "r.md", "r.tex", "r.svg", "r.pdf") == 0

    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.handle_data = texts.append
    html = Path("r.html").read_text()
    parser.feed(html)
    assert {"svg", "pre"} <= tags
    assert not {"script", "img"} & tags
    assert solver in texts
    assert "\x1b" not in html
    assert not re.search(r'(href|src)="(?!#|data:)', html)

    rows = list(csv.DictReader(Path("r.csv").read_text().splitlines()))
    assert [row["status"] for row in rows] == ["solved", "wrong", "solved"]
    assert rows[0]["instance"].startswith("'=1+1")
    assert r"\_\$x\textasciicircum{}\{\$\textless{}script" in Path("r.tex").read_text()
    prose = [line for line in Path("r.md").read_text().splitlines() if not line.startswith("    ")]
    assert "<" not in "".join(prose)
    assert list(ElementTree.parse("r.svg").getroot().itertext()).count(solver) == 2
    assert solver in PdfReader("r.pdf").pages[0].extract_text()


def test_the_page_is_bounded_and_still_draws_the_rare_culprit():
    file = results(solved("fast"), denied(MINE))
    (model,) = file.instances
    file.instances = [
        replace(model, runs=[replace(run, seconds=1.001**number) for run in model.runs])
        for number in range(10_000)
    ]
    file.instances += results(solved("fast"), denied("sat"), name="rare").instances
    html = page(merged(file))
    assert len(html) < 400_000
    assert "sat is wrong" in html
    assert f"{10_001 - MOST_DRAWN:,} more disagreements" in html


@pytest.mark.parametrize(
    ("output", "seconds", "cause"),
    [
        ("r.docx", 1, "must end in"),
        ("0.json", 1, "must end in"),
        ("missing/r.md", 1, "does not exist"),
        ("r.csv", -1, "damaged"),
    ],
)
def test_a_refusal_leaves_old_files_alone(report, capsys, output, seconds, cause):
    Path("old.md").write_text("# Crosscheck: AGREE")
    assert report([results(solved("fast", seconds=seconds))], "old.md", output) == 2
    assert cause in capsys.readouterr().err
    assert Path("old.md").read_text() == "# Crosscheck: AGREE"
