import json
import re
from xml.etree import ElementTree

import pytest

from compare.gate.suites import suites_at
from tests.support import ONE_SOLUTION, ROOT, SOLVED, TWO_SOLUTIONS


@pytest.fixture
def solver(write):
    def rewrite(work=1000, answer=SOLVED, before="pass", folder="repo"):
        report = f"print('work={work}', file=sys.stderr)" if work else "pass"
        # It really solves the probes, which are 9x9, so that its adapter is confirmed.
        probes = "if len(text) > 20: return real.solve(text)"
        write(f"{folder}/src/real.py", (ROOT / "examples/sudoku.py").read_text())
        head = f"import sys, time, real\ndef solve(text):\n {probes}"
        body = f"{head}\n {before}\n {report}\n return {answer!r}"
        write(f"{folder}/src/mine.py", body)

    return rewrite


@pytest.fixture
def baseline(cli, solver, tmp_path, monkeypatch):
    """Recorded in one checkout; checked from outside it."""
    solver()
    (tmp_path / "repo/ci").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    line = "run sudoku - -s src/mine.py:solve -s naive --timeout 20 --json ci/base.json"
    assert cli(line, TWO_SOLUTIONS).code == 0
    monkeypatch.chdir(tmp_path)
    return tmp_path / "repo/ci/base.json"


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def test_a_moved_checkout_passes_and_shows_its_programs_first(cli, baseline, tmp_path):
    (tmp_path / "repo").rename(tmp_path / "elsewhere")
    done = cli("check elsewhere/ci/base.json")
    assert (done.code, done.out.splitlines()[-1]) == (0, "PASS: no regression in 1 instance.")
    assert done.err.index("src/mine.py:solve") < done.err.index("Running")


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"answer": "3214143221434321"}, 0, "no regression"),
        ({"work": 1100}, 0, "no regression"),
        ({"work": 1250}, 1, "grew from 1,000 to 1,250 (+25%)"),
        ({"work": None}, 3, "no count of its work; in the baseline it was 1,000"),
        ({"answer": "1" * 16}, 1, "is wrong"),
        ({"answer": None}, 1, "says unsolvable"),
        ({"before": "1 / 0"}, 1, "ZeroDivisionError"),
        ({"answer": "gave-up"}, 1, "gave up"),
    ],
)
def test_what_counts_as_a_regression(cli, baseline, solver, change, code, words):
    solver(**change)
    done = cli(f"check {baseline}")
    assert done.code == code
    assert words in " ".join(done.out.split())


def test_tolerance_and_floor(cli, baseline, solver):
    solver(work=1250)
    assert cli(f"check {baseline} --tolerance 30%").code == 0
    assert cli(f"check {baseline} --floor 2000").code == 0
    assert cli(f"check {baseline} --tolerance 30").code == 2


@pytest.mark.parametrize(("seconds", "code"), [(0.01, 1), (0.45, 3)])
def test_a_timeout_is_a_regression_only_with_ample_room(cli, baseline, solver, seconds, code):
    edit(baseline, lambda data: data["instances"][0]["runs"][0].update(seconds=seconds))
    solver(before="time.sleep(60)")
    assert cli(f"check {baseline} --timeout 0.5").code == code


def test_a_changed_truth_fails(cli, baseline):
    edit(baseline, lambda data: data["instances"][0].update(truth="unsolvable"))
    done = cli(f"check {baseline}")
    assert done.code == 1
    assert "truth changed from unsolvable to solved" in done.out


@pytest.mark.parametrize(
    ("line", "instance", "claim", "now"),
    [
        ("sliding - -s bfs", "1 2 3\n0 4 5", "cost", 2),
        ("sudoku - -s naive -s sat --count-solutions 5", TWO_SOLUTIONS, "count", 2),
    ],
)
def test_a_changed_cost_or_count_fails(cli, tmp_path, line, instance, claim, now):
    assert cli(f"run {line} --json base.json", instance).code == 0
    edit(tmp_path / "base.json", lambda data: data["instances"][0].update({claim: now - 1}))
    done = cli("check base.json")
    assert done.code == 1
    assert f"the {claim} changed from {now - 1} to {now}" in done.out


def test_the_baseline_s_solution_is_a_witness_only_if_it_checks(baseline):
    assert suites_at(baseline, [], None)[0].witnessed()[0].witness == SOLVED
    edit(baseline, lambda data: data["instances"][0].update(solution="1" * 16))
    assert suites_at(baseline, [], None)[0].witnessed()[0].witness is None


def test_a_solver_that_never_counted_passes_with_a_note(cli, baseline, solver):
    edit(baseline, lambda data: data["instances"][0]["runs"][0].update(work=None))
    solver(work=None)
    done = cli(f"check {baseline}")
    assert done.code == 0
    assert "speed is not gated" in " ".join(done.out.split())


def test_another_platform_is_not_blamed_for_work_but_still_for_answers(cli, baseline, solver):
    edit(baseline, lambda data: data["environment"].update(platform="Plan9 mips"))
    solver(work=5000)
    done = cli(f"check {baseline}")
    assert done.code == 0
    assert "Plan9 mips" in " ".join(done.out.split())
    solver(answer=None)
    assert cli(f"check {baseline}").code == 1


def test_a_library_s_version_excuses_only_its_own_solver(cli, tmp_path):
    assert cli("run sudoku -n 2 --difficulty hard -s backtrack -s sat --json base.json").code == 0

    def older(data):
        data["environment"]["libraries"]["python-sat"] = "0.1"
        for run in data["instances"][0]["runs"]:
            run["work"] = 1

    edit(tmp_path / "base.json", older)
    out = " ".join(cli("check base.json").out.split())
    assert "work of backtrack grew" in out
    assert "work of sat grew" not in out
    assert "python-sat changed from 0.1" in out


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_text(""),
        lambda path: path.write_text("{}"),
        lambda path: path.write_text("[1]"),
        lambda path: path.write_text(path.read_text()[:-9]),
        lambda path: edit(path, lambda data: data.update(instances=[])),
        lambda path: edit(path, lambda data: data.update(planned=2)),
        lambda path: edit(path, lambda data: data.update(interrupted=True)),
        lambda path: edit(path, lambda data: data.update(format=2)),
        lambda path: edit(path, lambda data: data["instances"][0]["runs"].pop()),
        lambda path: edit(path, lambda data: data["instances"][0].update(text="12")),
        lambda path: edit(path, lambda data: data["settings"].update(timeout="soon")),
        lambda path: edit(path, lambda data: data["settings"].update(directory=3)),
    ],
)
def test_a_damaged_baseline_never_passes(cli, baseline, damage):
    damage(baseline)
    done = cli(f"check {baseline}")
    assert done.code == 2
    assert "base.json" in done.err


def test_unknown_fields_a_bom_and_crlf_are_read(cli, baseline):
    edit(baseline, lambda data: data["instances"][0]["runs"][0].update(later=[1]))
    baseline.write_text(
        json.dumps(json.loads(baseline.read_text()), indent=1), "utf-8-sig", newline="\r\n"
    )
    assert cli(f"check {baseline}").code == 0


def test_update_changes_only_what_changed_and_never_records_a_wrong_answer(cli, baseline, solver):
    before = baseline.read_text()
    assert cli(f"check {baseline} --update").code == 0
    assert baseline.read_text() == before
    solver(answer=None)
    assert cli(f"check {baseline} --update").code == 1
    assert baseline.read_text() == before
    solver(work=2000)
    assert cli(f"check {baseline} --update").code == 0
    changed = set(baseline.read_text().splitlines()) - set(before.splitlines())
    assert [line for line in changed if not re.search("fingerprint|digests", line)] == [
        line for line in changed if '"work": 2000' in line
    ]
    assert cli(f"check {baseline}").code == 0


def test_a_word_list_is_stored_in_the_baseline(cli, write):
    words = write("words.txt", "ab\ncd\nac\nbd")
    line = "run crossword - --words words.txt -s backtrack --json base.json"
    assert cli(line, "..\n..\n---\n..\n.#").code == 0
    words.unlink()
    assert cli("check base.json").code == 0


def test_junit_and_markdown_keep_solver_output_as_text(cli, baseline, solver, tmp_path):
    solver(before="raise ValueError('<b>|[x](y)\\x00]]>')")
    assert cli(f"check {baseline} --junit out.xml --markdown out.md").code == 1
    root = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("1", "1")
    assert all(
        re.fullmatch(r"\d+\.\d{3}", each.get("time")) for each in root.iterfind(".//*[@time]")
    )
    assert "<b>|[x](y)\\x00]]>" in root.find(".//failure").text
    assert "&lt;b&gt;\\|\\[x\\](y)" in (tmp_path / "out.md").read_text()


def test_a_dry_run_runs_nothing_and_is_no_pass(cli, baseline, solver, tmp_path):
    solver(before="open('ran', 'w')")
    assert cli(f"check {baseline} --dry-run").code == 3
    assert not (tmp_path / "repo/ran").exists()


def test_a_folder_of_cases(cli, write, solver):
    solver(folder=".")
    write("cases/notes.md", "")
    assert cli("check cases").code == 2
    write("cases/sudoku-own.txt", ONE_SOLUTION)
    assert "-s" in cli("check cases").err
    assert cli("check cases -s src/mine.py:solve").code == 0


def test_a_case_without_an_answer_is_no_pass(cli, write, solver):
    solver(folder=".", before="if text.startswith('.2.'): return 'gave-up'")
    write("cases/sudoku-own.txt", "").write_text(f"{ONE_SOLUTION}\n{TWO_SOLUTIONS}", "utf-16")
    done = cli("check cases -s src/mine.py:solve --encoding utf-16")
    assert done.code == 3
    assert "sudoku-own.txt:2: src/mine.py:solve gave up" in done.out


def test_a_solver_is_not_run_on_another_puzzle_s_cases(cli, write):
    write("cases/sudoku-own.txt", ONE_SOLUTION)
    write("cases/sliding-own.txt", "1 2 3 0")
    done = cli("check cases -s cmd:false")
    assert done.code == 2
    assert "sliding and sudoku" in done.err


def test_a_failure_that_became_no_answer_is_no_pass(cli, solver, tmp_path):
    solver(folder=".", before="if text.startswith('.2.'): 1 / 0")
    line = "run sudoku - -s src/mine.py:solve -s naive --json base.json"
    assert cli(line, f"{ONE_SOLUTION}\n{TWO_SOLUTIONS}").code == 1
    solver(folder=".", before="if text.startswith('.2.'): return 'gave-up'")
    assert cli("check base.json").code == 3
    (tmp_path / "src/mine.py").unlink()
    assert "base.json: src/mine.py:solve: no such file" in cli("check base.json").err


def test_another_command_s_json_is_named_as_such(cli):
    cli("generate 8-puzzle --scramble walk --json boards.json")
    assert "compare run --json" in cli("check boards.json").err
