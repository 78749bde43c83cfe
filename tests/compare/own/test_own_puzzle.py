"""A puzzle's file through the commands, with the examples."""

import json
import os
import random
import shutil

import pytest

import compare
from tests.support import ROOT

THOROUGH = bool(os.environ.get("CROSSCHECK_THOROUGH"))
SEEDS = range(5 if THOROUGH else 1)
EXAMPLES = ("queens", "colouring", "killer", "knapsack", "jobshop")

FILES = ROOT / "tests/compare/own/files"

JOBS = [
    [[2, 3], [0, 1], [1, 1]],
    [[0, 1], [2, 1], [1, 3]],
    [[0, 1], [2, 1], [1, 1]],
    [[0, 1], [1, 1], [2, 1]],
]

PLANTED = {
    "queens": ("for slope in (0, 1, -1)", "for slope in (0, 1)", "queens[0] != 1"),
    "colouring": ("model.add(colour[one] != colour[other])", "pass", "colour[0] == colour[-1]"),
    "killer": ("model.add_all_different(grid[cell] for cell in cells)", "pass", "grid[0] != 1"),
    "knapsack": ('weight <= instance["capacity"]', "weight >= 0", "taken[0] == 0"),
    "jobshop": ("model.add_no_overlap(booked)", "pass", "starts[0][0] >= 1"),
}
"""What to replace, and by what, for a missing constraint; and a spare one."""


@pytest.fixture
def example(tmp_path):
    def copy(name):
        shutil.copytree(ROOT / "examples" / name, tmp_path, dirs_exist_ok=True)
        return tmp_path / f"{name}.py"

    return copy


def right(name):
    if name == "knapsack" and not shutil.which("cc"):
        pytest.skip("the knapsack's solver needs a C compiler")
    return "right.c" if name == "knapsack" else "right.py:solve"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("name", "instance"),
    [
        ("queens", {"n": 2, "given": [[0, 0], [1, 0]]}),
        ("colouring", {"nodes": 4, "edges": [[0, 2], [1, 3], [2, 3]], "colours": 2}),
        ("killer", {"n": 4, "cages": [[4, [1, 2, 6]]]}),
        ("jobshop", JOBS),
    ],
)
@pytest.mark.thorough
def test_an_example_s_solvers_on_the_case_that_parts_them(cli, example, write, name, instance):
    example(name)
    write("cases.txt", cli(f"generate {name}.py 7 -n 3").out + json.dumps(instance))
    done = cli(f"run {name}.py cases.txt -s right.py -s buggy.py -s cpsat --json -")
    instances = done.json["instances"]
    assert {run["solver"] for each in instances for run in each["runs"] if run["wrong"]} == {
        "buggy.py"
    }
    assert "undecided" not in {each["verdict"] for each in instances}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [*EXAMPLES, "jugs"] if THOROUGH else ["queens"])
def test_the_faulty_solver_is_caught_on_a_small_case_and_the_right_one_passes(
    cli, example, name, seed
):
    example(name)
    hunt = f"validate {name}.py --seed {seed} --json -"
    caught = cli(f"{hunt} buggy.py:solve --first -n 600")
    [finding] = caught.json["solvers"][0]["findings"]
    assert (caught.code, finding["finding"]) == (1, "wrong")
    assert len(finding["instance"]["text"]) < 150
    assert cli(f"{hunt} {right(name)} -n {300 if THOROUGH else 20}").code == 0


@pytest.mark.parametrize("fault", ["missing", "spare"])
@pytest.mark.parametrize("name", EXAMPLES if THOROUGH else ["knapsack"])
def test_a_planted_constraint_is_blamed_on_the_model(cli, example, name, fault):
    path, (old, new, spare) = example(name), PLANTED[name]
    if fault == "missing":
        edit(path, old, new)
    else:
        head, found, body = path.read_text().partition("def model(")
        path.write_text(
            head + found + body.replace("    return", f"    model.add({spare})\n    return", 1)
        )
    done = cli(f"validate {name}.py {right(name)} -n 600 --first --json -")
    [finding] = done.json["solvers"][0]["findings"]
    assert (done.code, finding["finding"]) == (1, "wrong model")
    assert all(
        kind["passed"] == kind["tried"] for kind in done.json["solvers"][0]["kinds"].values()
    )
    assert f"{fault} " in finding["detail"].partition("the model")[2]
    assert fault == "missing" or f"`model.add({spare})`" in finding["detail"]


@pytest.mark.thorough
def test_a_dearer_answer_is_wrong_unless_it_is_within_the_gap(cli, example, write, tmp_path):
    example("knapsack")
    write("case.json", '{"capacity": 4, "items": [[3, 19], [2, 10], [2, 10]]}')
    run = "run knapsack.py case.json -s buggy.py:solve -s cpsat"
    strict = cli(f"{run} --gap 4%")
    assert strict.code == 1
    assert "costs -19, but a checked one costs -20" in strict.out
    assert cli(f"{run} --gap 5% --json out.json").code == 0
    cli("report out.json -o out.md")
    assert "| 1 of 1 | 0 | 5% |" in (tmp_path / "out.md").read_text()


@pytest.mark.thorough
def test_results_move_with_the_file_and_a_report_never_runs_it(cli, example, tmp_path, monkeypatch):
    path = example("killer")
    (tmp_path / "results").mkdir()
    run = "run killer.py 4 -n 12 -s buggy.py:solve -s cpsat --jobs 2 --json results/out.json"
    assert cli(run).code == 1
    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    path.write_text("open('ran', 'w')")
    cli("report results/out.json -o out.md")
    assert "killer.py" in cli("check results/out.json --dry-run").err
    assert not (tmp_path / "ran").exists()
    stored = json.loads((moved / "results/out.json").read_text())
    wrong = next(each for each in stored["instances"] if each["verdict"] == "disagree")
    assert wrong["drawings"][""].splitlines()[-1] in (tmp_path / "out.md").read_text()

    monkeypatch.chdir(moved / "results")
    with (moved / "killer.py").open("a") as file:
        file.write("# edited\n")
    checked = cli("check out.json")
    assert (checked.code, "has changed since" in " ".join(checked.out.split())) == (1, True)


@pytest.mark.parametrize(
    ("function", "body", "cause"),
    [
        ("generate(random, size)", "while True: pass", "no answer within 5 s"),
        ("check(instance, answer)", "return [b'x' * 10**7 for _ in range(999)]", "512 MB"),
        ("model(instance, model)", "return [b'x' * 10**7 for _ in range(999)]", "512 MB"),
    ],
)
@pytest.mark.thorough
def test_code_past_a_limit_is_stopped_and_named(cli, example, function, body, cause):
    with example("queens").open("a") as file:
        file.write(f"def {function}:\n    {body}\n")
    done = cli("validate queens.py right.py:solve --memory 512")
    assert done.code == 2
    assert f"queens.py: {function.partition('(')[0]}" in done.err
    assert cause in done.err


def test_the_template_works_and_is_not_written_over(cli, tmp_path):
    assert cli("new sums.py").code == 0
    assert cli("new sums.py").code == 2
    instances = cli("generate sums.py 3 -n 4").out
    assert (
        len(cli("solve sums.py --export sums.pb", instances.splitlines()[0]).out.split("\n")) == 2
    )
    assert compare.run("sums.py", instances).verdict == "agree"

    edit(tmp_path / "sums.py", "random.randint(1, sum(numbers))", "-random.randint(1, 9)")
    assert "no instance was solvable" in compare.validate("sums.py", "cpsat", n=12).gravest.detail
    edit(tmp_path / "sums.py", "-random.randint(1, 9)", "random.choice(numbers)")
    assert "every instance was solvable" in compare.validate("sums.py", "cpsat", n=12).notes[0]


@pytest.mark.thorough
def test_a_solver_may_say_no_with_false(cli, example, write):
    example("queens")
    write("never.py", "def solve(instance): return False")
    write("two.json", '{"n": 2, "given": []}')
    assert cli("run queens.py two.json -s never.py -s cpsat").code == 0
    assert "on the word of cpsat alone" in cli("solve queens.py two.json").err


@pytest.mark.thorough
def test_clauses_count_and_prove(cli, example, write):
    example("colouring")
    triangle = '{"nodes": 3, "edges": [[0, 1], [1, 2], [0, 2]], "colours": %d}\n'
    write("cases.txt", triangle % 3 + triangle % 2)
    done = cli("run colouring.py cases.txt --count-solutions 10 --certify --json -")
    found = [(each["count"], each["evidence"]["count"]) for each in done.json["instances"]]
    assert found == [(6, "certificate"), (0, "certificate")]
    alone = cli("run colouring.py cases.txt -s sat --certify")
    assert alone.code == 3, "the clauses are the user's, so a proof from them is not enough"


def test_a_spare_constraint_that_the_model_and_the_search_share_does_not_pass(cli, write):
    shutil.copy(FILES / "shared_bug.py", ".")
    done = cli(f"validate shared_bug.py cpsat -n 60 --json - {'' if THOROUGH else '--first'}")
    finding = done.json["solvers"][0]["findings"][0]
    assert (done.code, finding["finding"]) == (1, "wrong")
    assert "shared_bug.py:31, `model.add(total(" in done.out

    write("roomy.json", '{"capacity": 9, "weights": [1, 2], "values": [5, 6]}')
    doubted = cli("run shared_bug.py roomy.json --gap 5%")
    assert doubted.code == 3
    assert "word of cpsat settles nothing" in " ".join(doubted.out.split())


def test_a_right_model_with_small_fractions_for_costs_passes(cli):
    shutil.copy(FILES / "float_costs.py", ".")
    assert cli(f"validate float_costs.py cpsat -n {60 if THOROUGH else 20}").code == 0


def test_benchmark_files_against_published_optima(cli, example, write, tmp_path):
    path = example("tour")
    edit(path, "def generate(", "def unused(")
    run = "run tour.py town9.tsp coast14.tsp -s heuristic.py --gap 5% --known optima.csv"
    assert cli(f"{run} --json out.json").code == 0
    cli("report out.json -o out.md")
    assert "0.298% over the published cost" in (tmp_path / "out.md").read_text()
    edit(tmp_path / "optima.csv", "town9,2666", "town9,2700")
    refuted = cli(run)
    assert (refuted.code, "optima.csv:2 is wrong" in refuted.out) == (1, True)


def test_the_best_answer_and_the_bound_outlast_the_time_limit(cli, example, write):
    example("jobshop")
    chance = random.Random(0)
    jobs = [[[at, chance.randint(1, 99)] for at in chance.sample(range(15), 15)] for _ in range(20)]
    write("large.txt", json.dumps(jobs))
    done = cli("run jobshop.py large.txt -s cpsat:workers=2 --timeout 1.5 --json -")
    [instance] = done.json["instances"]
    [run] = instance["runs"]
    assert (done.code, run["status"], instance["cost"]) == (3, "timeout", None)
    assert 0 < instance["bound"] == run["bound"] < run["cost"] == instance["best"]


YIELDING = """
del model
def solve(instance):
    from itertools import permutations
    for order in permutations(range(instance["n"])):
        if not check(instance, list(order)) and order[0] != 2:
            yield order
"""


def test_a_file_with_no_model_whose_solve_yields_too_few(cli, example, write):
    with example("queens").open("a") as file:
        file.write(YIELDING)
    write("cases.txt", '{"n": 1, "given": []}\n{"n": 4, "given": []}')
    one, four = cli("run queens.py cases.txt --json -").json["instances"]
    assert (one["verdict"], one["runs"][0]["count"]) == ("agree", 1)
    assert "misses a checked one: '[2, 0, 3, 1]'" in four["runs"][0]["wrong"]
