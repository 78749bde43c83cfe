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

def _explore(start):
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
                heapq.heappush(heap, (len(path) + 1 + distance(new), path + move, new))
"""
LINE = "validate sliding -n 14 --hints none --assignment hw.toml"
KINDS = "\n[kinds]\nrandom = 0\nunsolvable = 0\ndeepest = 0\ntrap-for-an-overestimate = 0"


def source(**detours):
    """Each function adds its detour to a shortest path."""
    body = "    path = _explore(start)\n    return path and path + {!r}\n"
    return COMMON + "".join(f"def {it}(start):\n{body.format(detours[it])}" for it in detours)


def test_each_algorithm_is_a_part_with_its_own_weight(cli, write, rows):
    write("hw.toml", "[algorithms]\n'A*' = 3\nida_star = 1" + KINDS)
    write("ann.py", source(aStarSearch="", idastar="UD"))
    write("bob.py", source(astar="", greedy="UD"))
    write("cy.py", source(astar="", search=""))
    assert cli(f"{LINE} ann.py bob.py cy.py --csv marks.csv --feedback notes").code == 1
    ann, bob, cy = rows().values()
    assert (ann["result"], ann["score"], ann["score of ida_star"]) == ("wrong", "0.875", "0.5")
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
    write(
        "hw.toml",
        "adapter = 'hw.adapter.py'\n[algorithms]\nbfs = 3\nquick.shortest = false" + KINDS,
    )
    write("ann.py", source(first="", second="UD"))
    write("bob.py", source(first=""))
    write("cy.py", source(first="UD", second=""))
    cli(f"{LINE} ann.py bob.py cy.py --csv marks.csv --feedback notes")
    assert [row["score"] for row in rows().values()] == ["1.0", "0.75", "0.625"]
    assert "It is missing" in page_of(rows()["bob.py"])
    again = replay(
        page_of(rows()["cy.py"]), {"cy.py": Path("cy.py").read_text()}, tmp_path / "home"
    )
    assert "cy.py:bfs is wrong" in again.stdout
    write("hw.adapter.py", "def solve(:")
    assert "hw.adapter.py:1: it does not compile" in cli(f"{LINE} ann.py").err
