"""A puzzle's file, run in the test's own process."""

import json
import sys
from itertools import islice, product

import pytest

from encoders.own import cpsat, sat
from puzzles.errors import InputError
from puzzles.own import audit, hunt
from puzzles.own.choices import Chooser
from puzzles.own.code import Code
from puzzles.own.instance import Instance
from puzzles.own.record import OwnPuzzle, parse_gap
from puzzles.own.rules import LiveRules
from puzzles.own.shrink import Variants
from puzzles.solving import Request
from puzzles.source import Source
from tests.support import ROOT

BITS = """
def generate(random, size):
    return {"n": size + 1, "ones": random.randint(1, size + 2)}

def check(instance, answer):
    if len(answer) != instance["n"] or not set(answer) <= {0, 1}:
        return "it needs n bits"
    if sum(answer) != instance["ones"]:
        return "the ones are not as many as asked"

def model(instance, model):
    bits = [model.new_bool_var("") for _ in range(instance["n"])]
    model.add(sum(bits) == instance["ones"])
    return bits
"""
FIVE_TWO = '{"n": 5, "ones": 2}'


@pytest.fixture
def load(write, tmp_path, monkeypatch):
    """BITS, with some functions replaced."""
    monkeypatch.chdir(tmp_path)
    return lambda extra="": LiveRules(Code(write("bits.py", BITS + extra)))


def solve(rules, text=FIVE_TWO, solver=cpsat, **request):
    return solver.solve(Instance(text, rules.file()), Request(**request))


def audited(rules):
    audit.audit_generate(rules, "bits.py")
    trials = audit.try_small(rules, lambda instance, request: solve(rules, instance.text))
    audit.audit_check(rules, "bits.py", trials)
    return rules


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("del check", r"bits.py: it has no function check\(instance, answer\)"),
        ("def cost(answer): ...", r"bits.py:15: cost must be declared as cost\(instance, answer\)"),
        ("def broken(:", "bits.py:15: importing it raised SyntaxError"),
        ("import absent", "bits.py:15: importing it raised ModuleNotFoundError"),
        ("def generate(random, size):\n return 1 / 0", "bits.py:16: generate raised ZeroDivision"),
        ("def generate(random, size): return [size]", "generate ignores `random`"),
        ("def generate(r, size):\n import random\n return random.random()", "would repeat"),
        ("def generate(random, size): return {random.random()}", "is of type set"),
        ("def generate(random, size): return {1: random.random()}", "the key 1 is not a string"),
        ("def generate(random, size): random.random()", "returned no instance"),
        ("def check(instance, answer): return None", "accepts damaged answers"),
        ("def check(instance, answer): return True", "check returned True; return None"),
        ("def check(instance, answer): return answer.x", "bits.py:15: check raised Attribute"),
        ("def check(i, a): return 'big' if set(a) - {0, 1} else None", "takes an empty answer"),
        ("def model(instance, model): pass", "model returned None"),
        ("def model(i, model): return [model.new_int_var(1, 0, '')]", "model is invalid on"),
        ("def cost(instance, answer): return 1", "model has no objective"),
        (
            "old = model\ndef model(i, m):\n bits = old(i, m)\n m.minimize(bits[0])\n return bits",
            "has an objective, but there is no cost",
        ),
        (
            "old = model\ndef model(i, m):\n bits = old(i, m)\n m.maximize(sum(bits))\n"
            " return bits\ndef cost(instance, answer): return sum(answer)",
            r"objective that differs from cost: it makes -\d of the answer .* cost makes \d",
        ),
    ],
)
def test_a_mistake_in_the_file_is_named(load, extra, message):
    with pytest.raises(InputError, match=message):
        audited(load(extra))


def test_an_ill_formed_answer_is_wrong_and_no_fault_of_the_file(load):
    rules = audited(load())
    assert "check raised TypeError" in rules.check(FIVE_TWO, "7").fault
    assert "not a JSON value" in rules.check(FIVE_TWO, "Solved!").fault
    assert rules.check(FIVE_TWO, "[1, 0, 0, 1, 0]").fault is None


def test_a_check_that_asserts_rejects_and_a_misspelt_one_convicts_nobody(load):
    assert load("def check(i, a): assert not a, 'no'").check(FIVE_TWO, "[1]").fault == "no"
    with pytest.raises(InputError, match="NameError"):
        load("def check(i, a): return lne(a)").check(FIVE_TWO, "[1]")


def test_counts_are_of_answers_whatever_other_variables_there_are(load):
    rules = load(
        "old = model\ndef model(i, m):\n"
        " spare = [m.new_int_var(0, 1000, '') for _ in range(6)]\n bits = old(i, m)\n"
        " return [1 - ~bits[0], *bits[1:]]\n"
        "def clauses(i, cnf):\n cnf.variable()\n"
        " bits = [cnf.choice([0, 1]) for _ in range(i['n'])]\n"
        " cnf.at_most(i['ones'], [bit[1] for bit in bits])\n"
        " cnf.at_most(i['n'] - i['ones'], [bit[0] for bit in bits])\n return bits\n"
    )
    every = {json.dumps(list(bits)) for bits in product((0, 1), repeat=5) if sum(bits) == 2}
    for solver in (cpsat, sat):
        listed = []
        assert solve(rules, solver=solver, limit=100, emit=listed.append).count == 10
        assert sorted(listed) == sorted(every)
        assert solve(rules, solver=solver, limit=4).count == 4


def test_neighbours_may_have_our_packages_names(load, write):
    write("solvers.py", "ONES = 2")
    write("puzzles/sizes.py", "N = 5")
    ours = sys.modules["puzzles"]
    rules = load(
        "import solvers\ndef generate(random, size):\n from puzzles import sizes\n"
        " return {'n': sizes.N, 'ones': solvers.ONES}"
    )
    assert rules.generate(1, "").text == FIVE_TWO
    assert sys.modules["puzzles"] is ours


def test_an_edited_neighbour_is_another_version(load, write):
    keys = set()
    for value in (1, 2):
        write("limits_of_bits.py", f"MOST = {value}")
        keys.add(load("import limits_of_bits").file().key)
    assert len(keys) == 2


def test_every_method_of_random_replays():
    def draws(random):
        cards = list(range(9))
        random.shuffle(cards)
        picks = random.sample(cards, 3), random.choices(cards, k=2), random.choice(cards)
        return cards, picks, random.gauss(), random.uniform(1, 2), random.randbytes(3)

    first = Chooser("seed")
    assert draws(first) == draws(Chooser(script=[choice.value for choice in first.made]))


def shrunk(rules, size, fails):
    instances = (rules.generate(size, str(seed)) for seed in range(1000))
    current, variants = next(filter(fails, instances)), Variants(rules)
    while smaller := next(filter(fails, variants(current, None)), None):
        current = smaller
    return json.loads(current.text)


def test_a_graph_shrinks_to_the_triangle_in_it():
    def has_triangle(instance):
        edges = {tuple(edge) for edge in json.loads(instance.text)["edges"]}
        return any(b == c and (a, d) in edges for (a, b), (c, d) in product(edges, edges))

    rules = LiveRules(Code(ROOT / "examples/colouring/colouring.py"))
    least = {"nodes": 3, "edges": [[0, 1], [0, 2], [1, 2]], "colours": 2}
    assert shrunk(rules, 9, has_triangle) == least


def test_shrinking_keeps_what_the_generator_promises(load):
    rules = load(
        "def generate(random, size):\n evens = set()\n"
        " for _ in range(random.randint(2, 9)):\n"
        "  while (even := 2 * random.randint(1, 500)) in evens: pass\n  evens.add(even)\n"
        " return sorted(evens)"
    )
    assert shrunk(rules, 1, lambda instance: max(json.loads(instance.text)) > 900) == [2, 902]


def test_a_size_ends_when_it_has_no_new_instance(load):
    [kind] = hunt.kinds(load(), 0, 1, lambda instance: None)
    assert sorted(json.loads(each.text)["ones"] for each in islice(kind.cases, 9)) == [1, 2, 3]
    assert [kind.name for kind in hunt.kinds(load(), 0, 100, None)][-2:] == ["size 84", "size 100"]


def read(load, text):
    cases = OwnPuzzle("bits.py", load()).read(Source.from_text(text, "in"), {})
    return [(case.name, case.instance.text) for case in cases]


def test_instance_files_hold_one_value_or_one_a_line(load):
    assert read(load, '\ufeff{\r\n "n": 5,\r\n "ones": 2\r\n}\r\n') == [("in:1", FIVE_TWO)]
    assert read(load, "# two\n[1]\n\n[2,\n 3]") == [("in:2", "[1]"), ("in:4", "[2, 3]")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1]\n{'n': 1}", "in:2: this is not JSON"),
        ("1 2 3", "in:1: this is not one JSON value"),
        ("[NaN]", "in:1: this is not JSON"),
        ("[" * 100_000, "in:1: this is not JSON"),
        (" \n", "no instance"),
    ],
    ids=range(5),
)
def test_what_is_not_json_is_refused_with_its_line(load, text, message):
    with pytest.raises(InputError, match=message):
        read(load, text)


PARSE = """
def parse(text):
    for line in text.splitlines():
        name, n, ones = line.split()
        yield {"name": name, "n": int(n), "ones": int(ones)}
"""


def test_parse_reads_whatever_is_not_as_generate_makes_it(load):
    puzzle = OwnPuzzle("bits.py", load(PARSE))

    def names(text):
        return [case.name for case in puzzle.read(Source.from_text(text, "in"), {})]

    assert names("\ufeffa 5 2\r\nb 4 1\r\n") == ["in:a", "in:b"]
    assert names("a 5 2\na 4 1") == ["in:1", "in:2"]
    assert names("a 5 2") == ["in"]
    assert names(f"# saved\n{FIVE_TWO}") == ["in:2"]
    with pytest.raises(InputError, match=r"bits.py:18: parse raised ValueError.*, on in"):
        names('{"bits": 5}')


def test_a_gap_is_a_share():
    assert [parse_gap(each) for each in ("5%", "0.05", 0.05, "150 %")] == [0.05, 0.05, 0.05, 1.5]
    with pytest.raises(InputError, match="such as 5%"):
        parse_gap("5")
