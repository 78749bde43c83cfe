import random
from itertools import product

import pytest

from compare.harness.judging.proofs import verify
from encoders.crossword import cpsat, sat, stages
from puzzles.crossword.instance import Crossword
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request


def crossword(grid, entries):
    return Crossword(tuple(grid.split()), WordList.of(entries.split()))


def brute_force(puzzle):
    """Tries every letter in every empty cell of a slot."""
    slots, rows = puzzle.slots, puzzle.rows
    cells = {(row, column): rows[row][column] for slot in slots for row, column in slot.cells}
    choices = [puzzle.words.alphabet if given == "." else given for given in cells.values()]
    fills = set()
    for letters in product(*choices):
        grid = dict(zip(cells, letters, strict=True))
        entries = ["".join(grid[cell] for cell in slot.cells) for slot in slots]
        listed = (it.given or word in puzzle.words for it, word in zip(slots, entries, strict=True))
        if len(set(entries)) == len(entries) and all(listed):
            fills.add(puzzle.answer(entries))
    return fills


@pytest.fixture(scope="module")
def cases():
    rng, puzzles = random.Random(0), []
    every = ["".join(word) for length in (2, 3) for word in product("ABΩ", repeat=length)]
    for _ in range(50):
        height, width = rng.choice([(2, 2), (2, 3), (3, 2), (3, 3)])
        rows = ["".join(rng.choices(".#AΩZ", (24, 8, 3, 3, 1), k=width)) for _ in range(height)]
        puzzles.append(Crossword(tuple(rows), WordList.of(rng.sample(every, rng.randint(6, 26)))))
    cases = [(puzzle, brute_force(puzzle)) for puzzle in puzzles]
    assert {min(len(fills), 2) for _, fills in cases} == {0, 1, 2}
    return cases


def assert_finds_exactly(solve, puzzle, fills, seed=0):
    found = []
    outcome = solve(puzzle, Request(seed, limit=10_000, emit=found.append, certify=True))
    assert sorted(found) == sorted(fills)
    assert (outcome.status, outcome.count) == ("solved" if fills else "unsolvable", len(fills))
    assert not any(map(verify, outcome.proofs))
    assert solve(puzzle, Request(seed)).answer in (fills or {None})


def test_fills_match_brute_force(solve, cases):
    for puzzle, fills in cases[:25]:
        assert_finds_exactly(solve, puzzle, fills)


@pytest.mark.parametrize("module", [sat, cpsat])
@pytest.mark.parametrize("patience", [1, 1000])
def test_shortlists_lose_no_fill_and_count_none_twice(module, patience, cases, monkeypatch):
    monkeypatch.setattr(stages, "FIRST_SHORTLIST", 1)
    monkeypatch.setattr(stages, "PATIENCE", patience)
    monkeypatch.setattr(stages, "LARGE_GRID", 3)
    monkeypatch.setattr(stages, "NARROWINGS", ((1, 1.0),))
    assert sum(len(list(stages.stages(puzzle, 0, "on"))) > 1 for puzzle, _ in cases) > 5
    for seed, (puzzle, fills) in enumerate(cases):
        assert_finds_exactly(module.solve, puzzle, fills, seed)


@pytest.mark.parametrize("module", [sat, cpsat])
def test_without_shortlists_no_word_is_ranked(module, monkeypatch):
    monkeypatch.setattr(stages, "FIRST_SHORTLIST", 1)
    monkeypatch.setattr(stages, "rankings", lambda *_: pytest.fail("ranked"))
    puzzle = crossword("..", "AA AB AC BA BB BC")
    assert module.solve(puzzle, Request(), shortlist="off").status == "solved"
    with pytest.raises(pytest.fail.Exception):
        module.solve(puzzle, Request())


@pytest.mark.parametrize(
    ("grid", "entries", "fills"),
    [
        (".Α. .## Σ##", "ΣΑΣ ΣΑΝ ΠΩΣ", ["ΣΑΝ Α## Σ##"]),
        ("..#..", "AB", []),
        ("XY#..", "AB", ["XY#AB"]),
        ("AB#..", "AB", []),
        ("XY#XY", "AB", []),
        ("AB B#", "CD", []),
        ("XY", "", ["XY"]),
        ("..#.", "AB BA", ["AB#A", "BA#A"]),
        (".# #Q", "", ["A# #Q"]),
        ("#", "AB", ["#"]),
        ("..", "", []),
        ("...", "AB", []),
        ("X.", "AB", []),
        ("X. Y#", "XA", ["XA Y#"]),
    ],
)
def test_rules(solve, grid, entries, fills):
    assert_finds_exactly(solve, crossword(grid, entries), {it.replace(" ", "\n") for it in fills})


@pytest.mark.parametrize("module", [sat, cpsat])
def test_each_seed_fills_a_default_grid_its_own_way(module):
    puzzle = next(PUZZLE.generate({"size": "12x12"}, 0, 1, module.solve)).instance
    answers = {module.solve(puzzle, Request(seed)).answer for seed in (0, 1)}
    assert [PUZZLE.check(puzzle, answer).fault for answer in answers] == [None, None]


FILLABLE = crossword("Ω. .#", "ΩA ΩB AA")
REPEATING = crossword("Ω. .#", "ΩA AA")
LETTERS = [["r1c1=Ω", "r1c2=A", "r2c1=B"], ["r1c1=Ω", "r1c2=B", "r2c1=A"]]


def test_dimacs_export(solve_dimacs):
    assert solve_dimacs(sat.export(FILLABLE, Request(), ".cnf")) in LETTERS
    assert solve_dimacs(sat.export(REPEATING, Request(), ".cnf")) is None


@pytest.mark.parametrize("suffix", [".pb", ".pbtxt"])
def test_proto_export(solve_proto, suffix):
    values = solve_proto(cpsat.export(FILLABLE, Request(), suffix), suffix)
    assert [name for name, value in values.items() if value] in LETTERS
    assert solve_proto(cpsat.export(REPEATING, Request(), suffix), suffix) is None
