"""Submissions with several algorithms, under an assignment's file."""

import re
from pathlib import Path

import pytest

from tests.compare.marking.pages import page_of, replay

COMMON = """
import heapq
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)

def neighbours(board):
    blank = board.index(0)
    for move, tile in {"U": blank - 3, "D": blank + 3, "L": blank - 1, "R": blank + 1}.items():
        if 0 <= tile < 9 and (move in "UD" or tile // 3 == blank // 3):
            new = list(board)
            new[blank], new[tile] = new[tile], 0
            yield move, tuple(new)

def distance(board):
    places = ((at, tile - 1) for at, tile in enumerate(board) if tile)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)

def _explore(start, weight):
    tiles = [tile for tile in start if tile]
    if sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2:
        return None
    heap, seen = [(0, "", tuple(start))], set()
    while heap:
        _, path, board = heapq.heappop(heap)
        if board == GOAL:
            return path
        if board not in seen:
            seen.add(board)
            for move, new in neighbours(board):
                heapq.heappush(heap, (len(path) + 1 + weight * distance(new), path + move, new))
"""
LINE = (
    "validate sliding -n 14 --solvable-only --skip-kind deepest --hints none --assignment hw.toml"
)


def source(**weights):
    """A weight of 1 gives shortest paths, and a greater one does not."""
    each = (
        f"\ndef {name}(start):\n    return _explore(start, {it})\n" for name, it in weights.items()
    )
    return COMMON + "".join(each)


def test_each_algorithm_is_a_part_with_its_own_weight(cli, write, rows):
    write("hw.toml", "[algorithms]\n'A*' = 3\nida_star = 1\n[kinds]\nrandom = 0")
    write("ann.py", source(aStarSearch=1, idastar=9, greedy=9))
    write("bob.py", source(astar=1, greedy=9))
    write("cy.py", source(astar=1, search=1))
    assert cli(f"{LINE} ann.py bob.py cy.py --csv marks.csv --feedback notes").code == 1
    ann, bob, cy = rows().values()
    assert (ann["result"], ann["score of A*"]) == ("wrong", "1.0")
    assert 0 < float(ann["score of ida_star"]) < 1
    assert float(ann["score"]) == pytest.approx((3 + float(ann["score of ida_star"])) / 4, abs=1e-4)
    assert (bob["result"], bob["score"], bob["score of ida_star"]) == ("incomplete", "0.75", "0.0")
    assert (cy["result"], cy["score"]) == ("needs a look", "")
    assert "search may be meant" in cy["detail"]
    assert "random" not in ann
    page = Path("notes", bob["page"]).read_text()
    assert re.search(r"(?s)Score: 75%.*in ida_star:</b> It is missing.*<h2>A\*: 100%", page)

    results = cli(f"{LINE} bob.py --gradescope - --any-length").json
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"])) == 75
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(100)
    assert "need not be the shortest (--any-length)" in results["output"]


ADAPTER = """
import adapt

work = adapt.load(adapt.SUBMISSION)

def solve_bfs(board, goal):
    return work.first(sum(board, []))

def solve_quick(board, goal):
    return work.second(sum(board, []))
"""


def test_one_adapter_serves_the_class_and_each_algorithm_has_its_standard(
    cli, write, rows, tmp_path
):
    write("hw.adapter.py", ADAPTER)
    write("hw.toml", "adapter = 'hw.adapter.py'\n[algorithms]\nbfs = 3\nquick.shortest = false")
    detour = "def {}(start):\n    path = _explore(start, 1)\n    return path + 'UD'\n"
    write("ann.py", source(first=1) + detour.format("second"))
    write("bob.py", source(first=1))
    write("cy.py", source(second=1) + detour.format("first"))
    cli(f"{LINE} ann.py bob.py cy.py --csv marks.csv --feedback notes")
    assert [row["score"] for row in rows().values()] == ["1.0", "0.75", "0.25"]
    assert "It is missing" in page_of(rows()["bob.py"])
    again = replay(
        page_of(rows()["cy.py"]), {"cy.py": Path("cy.py").read_text()}, tmp_path / "home"
    )
    assert "cy.py:bfs is wrong" in again.stdout
    write("hw.adapter.py", "def solve(:")
    assert "hw.adapter.py:1: it does not compile" in cli(f"{LINE} ann.py").err
