"""What every built-in solver promises, against brute force that shares no code with any of them."""

import random
from collections import deque
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import permutations, product
from pathlib import Path

import pytest

from compare.harness.registry import PUZZLES, puzzle_named, solvers_of
from compare.harness.specs import parse_spec
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.sliding.instance import Sliding
from puzzles.solving import Request
from puzzles.source import Source
from puzzles.sudoku.instance import Sudoku
from tests.support import read_output

CASES = 40


def crosswords(rng):
    """Each with its number of fills, found by trying every letter in every cell."""
    while True:
        height, width = rng.choice([(1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4)])
        rows = ["".join(rng.choices("......#AB", k=width)) for _ in range(height)]
        every = ["".join(word) for size in (2, 3, 4) for word in product("AB", repeat=size)]
        words = set(rng.sample(every, rng.randint(4, len(every))))

        def runs(grid):
            lines = [*grid, *map("".join, zip(*grid, strict=True))]
            return [run for line in lines for run in line.split("#") if len(run) > 1]

        fills = set()
        for letters in product("AB", repeat="".join(rows).count(".")):
            filled = "\n".join(rows).replace(".", "{}").format(*letters).split()
            entries = runs(filled)
            listed = (a in words or a == b for a, b in zip(entries, runs(rows), strict=True))
            if all(listed) and len(set(entries)) == len(entries):
                fills.add(tuple(entries))
        yield Crossword(tuple(rows), WordList.of(words)), len(fills), None


def sudokus(rng):
    def valid(rows):
        boxes = [rows[r][c : c + 2] + rows[r + 1][c : c + 2] for r in (0, 2) for c in (0, 2)]
        return all(len(set(unit)) == 4 for unit in [*zip(*rows, strict=True), *boxes])

    lines = list(permutations((1, 2, 3, 4)))
    halves = [(a, b) for a in lines for b in lines if len({*a[:2], *b[:2]}) == 4]
    grids = [sum(top + low, ()) for top in halves for low in halves if valid(top + low)]
    assert len(grids) == 288
    while True:
        cells = [value * (rng.random() < 0.3) for value in rng.choice(grids)]
        cells[rng.randrange(16)] = rng.randint(1, 4)
        count = sum(all(c in (0, g) for c, g in zip(cells, grid, strict=True)) for grid in grids)
        yield Sudoku(4, tuple(cells)), count, None


def boards(rng):
    while True:
        height, width, pocket = rng.choice(
            [(2, 2, False), (2, 3, False), (3, 2, False), (1, 4, False), (2, 2, True)]
        )
        places = [*product(range(height), range(width)), *[(0, -1)] * pocket]
        start, goal = (tuple(rng.sample(range(len(places)), len(places))) for _ in range(2))
        depth, queue = {start: 0}, deque([start])
        while queue:
            board = queue.popleft()
            row, column = places[blank := board.index(0)]
            for cell, place in enumerate(places):
                if abs(place[0] - row) + abs(place[1] - column) == 1:
                    after = list(board)
                    after[blank], after[cell] = after[cell], 0
                    if tuple(after) not in depth:
                        depth[tuple(after)] = depth[board] + 1
                        queue.append(tuple(after))
        yield Sliding(height, width, start, goal, pocket), int(goal in depth), depth.get(goal)


GENITIVE, DATIVE, ACCUSATIVE, INSTRUMENTAL = range(4)
DECLENSIONS = [
    ("двери двери дверь дверью", "старой старой старую старой"),
    ("дверей дверям двери дверями", "старых старым старые старыми"),
    ("забора забору забор забором", "старого старому старый старым"),
    ("гоблина гоблину гоблина гоблином", "старого старому старого старым"),
    ("окна окну окно окном", "старого старому старое старым"),
    ("окон окнам окна окнами", "старых старым старые старыми"),
]
"""A noun's forms in those four cases, and an adjective's beside each."""
GOVERNMENT = {
    "возьми": [[("", ACCUSATIVE)], [("у", GENITIVE)]],
    "дай": [[("", ACCUSATIVE)], [("", DATIVE)]],
    "приделай": [[("", ACCUSATIVE)], [("", DATIVE), ("к", DATIVE)], [("", INSTRUMENTAL)]],
}


def sentences(rng):
    """Each with its number of readings, found by trying every role for every phrase."""
    forms = [
        (noun, adjective, case)
        for nouns, adjectives in DECLENSIONS
        for case, (noun, adjective) in enumerate(
            zip(nouns.split(), adjectives.split(), strict=True)
        )
    ]
    while True:
        verb, roles = rng.choice(list(GOVERNMENT.items()))
        phrases = []
        for frames in rng.sample(roles, rng.randint(1, len(roles))):
            preposition, case = rng.choice(frames)
            noun, adjective, _ = rng.choice(
                [f for f in forms if f[2] == case or rng.random() < 0.1]
            )
            adjective = rng.choice([adjective, "", "", "", rng.choice(forms)[1]])
            phrases.append((preposition, adjective, noun))
        if any(adjective and not preposition for preposition, adjective, _ in phrases[1:]):
            continue  # It could also belong to the noun before it.
        readings = {
            frozenset(
                (role, noun[:2], bool(adj))
                for role, (_, adj, noun) in zip(order, phrases, strict=True)
            )
            for order in permutations(range(len(roles)), len(phrases))
            if all(
                any(n == noun and adj in ("", a) and (prep, c) in roles[role] for n, a, c in forms)
                for role, (prep, adj, noun) in zip(order, phrases, strict=True)
            )
        }
        text = " ".join([verb, *(word for phrase in phrases for word in phrase)])
        [case] = puzzle_named("command").read(Source.from_text(text), {})
        yield case.instance, len(readings), None


MAKERS = {"crossword": crosswords, "sudoku": sudokus, "sliding": boards, "command": sentences}


@cache
def known_cases(puzzle):
    cases = MAKERS[puzzle](random.Random(puzzle))
    return [next(cases) for _ in range(CASES)]


def variants():
    """Every solver, and each with every choice of every setting."""
    for puzzle in PUZZLES:
        for solver in solvers_of(puzzle).values():
            yield puzzle, solver.name
            for setting in solver.settings:
                for choice in setting.choices:
                    if choice != setting.default:
                        yield puzzle, f"{solver.name}:{setting.name}={choice}"


class Subject:
    def __init__(self, puzzle, text):
        self.puzzle = puzzle_named(puzzle)
        self.spec = parse_spec(puzzle, text, Path.cwd())
        self.cases = known_cases(puzzle)

    def solve(self, instance, **request):
        module = import_module(self.spec.solver.module)
        return module.solve(instance, Request(**request), **dict(self.spec.settings))


def subjects(wanted=lambda spec: True):
    chosen = [pair for pair in variants() if wanted(parse_spec(*pair, Path.cwd()))]
    return pytest.mark.parametrize("subject", chosen, ids="-".join, indirect=True)


@pytest.fixture
def subject(request):
    return Subject(*request.param)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_cases_are_both_solvable_and_unsolvable(puzzle):
    solvable = sum(count > 0 for _, count, _ in known_cases(puzzle))
    assert CASES / 5 <= solvable <= CASES * 4 / 5


@subjects(lambda spec: not spec.unsound)
def test_answers_agree_with_brute_force(subject):
    solved = 0
    for instance, count, shortest in subject.cases[: CASES if subject.spec.solver.complete else 12]:
        outcome = subject.solve(instance, seed=1)
        if not subject.spec.solver.complete and outcome.status == "gave-up":
            continue
        assert outcome.status == ("solved" if count else "unsolvable"), instance
        assert subject.spec.solver.complete or outcome.status != "unsolvable"
        if not count:
            continue
        solved += 1
        answers = outcome.answer.splitlines() if subject.puzzle.question == "all" else None
        assert answers is None or len(answers) == count
        for answer in answers or [outcome.answer]:
            checked = subject.puzzle.check(instance, answer)
            assert checked.fault is None, instance
            assert not outcome.optimal or checked.cost == shortest, instance
        if subject.spec.label == subject.spec.solver.name and subject.spec.solver.default:
            assert outcome.optimal == (shortest is not None)
    assert solved


@subjects(lambda spec: spec.solver.counts and not spec.unsound)
@pytest.mark.parametrize("limit", [2, 1000])
def test_counts_are_exact_and_their_solutions_check(subject, limit):
    for instance, count, _ in subject.cases:
        listed = []
        outcome = subject.solve(instance, limit=limit, emit=listed.append)
        checks = [subject.puzzle.check(instance, solution) for solution in listed]
        assert [checked.fault for checked in checks] == [None] * len(listed)
        distinct = {checked.identity or text for checked, text in zip(checks, listed, strict=True)}
        assert outcome.count == len(listed) == len(distinct) == min(count, limit), instance


@subjects()
def test_no_state_passes_between_instances(subject):
    instances = [instance for instance, _, _ in subject.cases[:4]]
    forward = [subject.solve(instance, seed=3) for instance in instances]
    backward = [subject.solve(instance, seed=3) for instance in reversed(instances)]
    assert forward == backward[::-1]


@subjects(lambda spec: spec.solver.traces and not spec.unsound)
def test_tracing_does_not_change_the_outcome(subject):
    steps = []
    for instance, _, _ in subject.cases[:6]:
        traced = subject.solve(instance, trace=steps.append)
        assert replace(traced, message=None) == replace(subject.solve(instance), message=None)
    assert steps


@subjects(lambda spec: not spec.unsound and spec.family == "search")
def test_a_spent_budget_is_never_unsolvable(subject):
    for instance, count, _ in subject.cases[:12]:
        assert not count or subject.solve(instance, budget=1).status in ("solved", "gave-up")


@pytest.mark.parametrize("name", PUZZLES)
def test_certificates_agree_with_brute_force(name):
    puzzle = puzzle_named(name)
    certified = 0
    for instance, count, shortest in known_cases(name):
        if certificate := puzzle.certificate(instance, True):
            certified += 1
            assert certificate.solvable == bool(count), instance
            assert certificate.cost in (None, shortest)
    assert certified


@pytest.mark.parametrize("name", PUZZLES)
def test_text_forms_come_back_whole(name):
    puzzle = puzzle_named(name)
    for instance, _, _ in known_cases(name):
        resource = puzzle.resource(instance)
        stored = resource and puzzle.load_resource(resource.stored())
        assert puzzle.restore(puzzle.text(instance), stored) == instance
        [case] = puzzle.read(Source.from_text(puzzle.write(instance, {})), {})
        assert case.instance == instance


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("output", ["", "\0\x1b[31m", "²³ ٣", "9" * 5000, "x\n" * 500, "= =", "#"])
def test_nonsense_from_a_solver_is_rejected_without_a_crash(name, output):
    puzzle = puzzle_named(name)
    instance = next(each for each, count, cost in known_cases(name) if count and cost != 0)
    answer = read_output(puzzle, instance, output).run.answer or output
    assert puzzle.check(instance, answer).fault
    assert puzzle.draw(instance, answer)
