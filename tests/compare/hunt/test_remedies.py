"""What a failure says of its cause, and the edits that this calls for."""

from pathlib import Path

import pytest

from compare.harness.results.model import InstanceResult, Run
from compare.hunt.locate import suspects, wording
from compare.hunt.locate.clues import clue_of
from compare.hunt.locate.edits import crashes, edits_of
from compare.hunt.locate.syntax import Source
from compare.hunt.locate.trials import Trial

PARENTS = """\
def search(start, goal):
    heap, path = [(0, 0, start)], []
    parents = {start: None}
    while heap:
        _, depth, state = heappop(heap)
        for child in moves(state):
            if child not in parents:
                parents[child] = state
                heappush(heap, (depth + h(child), depth + 1, child))
"""
OPEN_LIST = """\
def search(start, goal):
    waiting, closed = [start], []
    while waiting:
        node = waiting.pop(0)
        closed.append(node)
        for child in node.children():
            if child == goal:
                print(child.path)
                return child
            if child not in closed and child not in waiting:
                waiting.append(child)
        waiting.sort()
"""
DEEPENING = """\
def deepen(state, depth, seen):
    seen.add(state)
    if depth > 12:
        return False
    for child in moves(state):
        if child not in seen:
            if deepen(child, depth + 1, seen):
                return True
"""
MANHATTAN = """\
def manhattan(board):
    total = 0
    for place, tile in enumerate(board):
        row = place // 3
        total += abs(row - tile // 3)
"""
BY_TILE = """\
def manhattan(board):
    for place in range(9):
        if board[place] == "1":
            total += far(place, 0)
        elif board[place] == "0":
            total += far(place, 8)
"""
PARITY = """\
def is_solvable(board):
    return inversions(board) % 2 == 0
def solve(board, goal):
    if not is_solvable(board):
        return None
"""
STEPPING = """\
function fill(cells) {
    let at = 0;
    while (at < cells.length) {
        if (advance(cells[at])) {
            at++;
        } else {
            at--;
        }
    }
    return cells;
}
"""
UNHEEDED = """\
def fill(grid):
    if fill(placed(grid)):
        return True
    return False
def solve(grid):
    fill(grid)
    return grid
"""
DRY = """\
def search(queue):
    while queue:
        state = queue.pop()
        if state == GOAL:
            break
    return path_to(GOAL)
"""
FEWEST = """\
def choose(cells):
    fewest = 9
    for cell in cells:
        if len(cell) < fewest:
            fewest = len(cell)
            chosen = cell
"""
LEVELS = """\
void search() {
    int level = 0;
    while (more()) level++;
    cout << level << " moves";
}
"""
FILLING = """\
def fill(grid):
    for digit in choices(grid):
        child = placed(grid, digit)
        if is_full(child):
            return child
        fill(child)
"""
INFERRING = """\
class Filler:
    def narrow(self, slot):
        self.domains[slot].remove(word)
    def fill(self, slot):
        for word in self.domains[slot]:
            self.narrow(slot)
            self.fill(slot + 1)
"""
CHECKING = """\
def fits(taken):
    for slot in taken:
        if clashes(slot):
            return False
    return True
"""


def remedies(code, clue):
    name = "a.js" if "function" in code else "a.cpp" if "cout" in code else "a.py"
    edits = edits_of(Source(Path(name), name, code.encode()), clues=[clue])
    return {it.applied().decode(): it.lines for it in edits if it.clues}


@pytest.mark.parametrize(
    ("code", "clue", "line", "mended"),
    [
        (PARENTS, "too long", 8, "not in parents or depth < cheapest.get(child, 0):"),
        (OPEN_LIST, "too long", 10, "if child not in closed:"),
        (DEEPENING, "too long", 2, "True\n            seen.discard(child)"),
        (PARENTS.replace("depth + h", "h"), "too long", 9, "(depth + h(child), "),
        (MANHATTAN, "too long", 5, "if tile != 0:"),
        (BY_TILE, "too long", 6, '"0":\n            continue'),
        (OPEN_LIST, "solved start", 7, "goal:\n        print(start.path)\n        return start"),
        ("if not path:\n    fail()\n", "solved start", 1, "if path is None:"),
        (FILLING, "solved start", 4, "    if is_full(grid):\n        return grid\n    for"),
        (INFERRING, "false no", 6, "saved = self.domains\n"),
        (INFERRING + "        old = self.domains.copy()\n", "false no", 8, "old = {key: values"),
        (DEEPENING, "false no", 3, "depth > 32"),
        (PARITY, "false no", 4, "if is_solvable(board) != is_solvable(goal):"),
        (STEPPING, "no solution", 7, "if (at < 0)\n                return null;"),
        (UNHEEDED, "no solution", 6, "if not fill(grid):\n        return None"),
        (DRY, "no solution", 6, "    else:\n        return None"),
        (FEWEST, "crash", 2, "fewest = 10"),
        (LEVELS, "miscount", 3, "<< level - 1 <<"),
        ('print(f"{len(path)} moves")\n', "miscount", 1, "{len(path) - 1}"),
        (CHECKING, "repeated word", 2, "for word in taken.values() if word]"),
    ],
)
def test_a_clue_calls_for_its_remedy(code, clue, line, mended):
    blamed = [lines[0] for text, lines in remedies(code, clue).items() if mended in text]
    assert blamed[:1] == [line]
    assert not remedies(code, None)


def test_only_the_tile_is_taken_for_the_blank():
    [mended] = remedies(MANHATTAN, "too long")
    assert not remedies(mended, "too long")


def test_a_state_that_is_closed_when_it_is_taken_is_no_suspect():
    assert not remedies(OPEN_LIST.replace(" and child not in waiting", ""), "too long")


def test_a_one_may_be_a_miscopied_i():
    code = b"for i in range(9):\n    clash = row[i] == digit and column != 1\n"
    edits = edits_of(Source(Path("a.py"), "a.py", code))
    assert any(it.applied() == code.replace(b"1", b"i") for it in edits)


def test_a_caller_may_lack_the_guard():
    source = Source(Path("a.py"), "a.py", b"def f(cells):\n    x = fewest(cells)\n")
    edits = crashes.edits(source, 2, "ValueError: min() arg is an empty sequence", is_caller=True)
    assert any(b"if not cells:\n        return cells" in it.applied() for it in edits)


def test_a_crash_leads_into_the_function_that_made_its_operand():
    code = FEWEST + "    return chosen\ncell = choose([])\nfill(cell)\n"
    assert Source(Path("a.py"), "a.py", code.encode()).origins_of(9) == {6, 7, 8}


def test_a_hang_leads_to_the_lines_that_steer_its_loop():
    assert Source(Path("a.js"), "a.js", STEPPING.encode()).steerers_of(4) == {5, 7}


def test_a_fix_far_from_its_line_says_where_it_is():
    source = Source(Path("a.cpp"), "a.cpp", LEVELS.replace("++;", "++;\n\n\n").encode())
    trial = Trial((edits_of(source, clues=["miscount"])[0],))
    assert "a.cpp:3, in search (mended at line 7)" in wording.of_fix(trial, None)[0].sentence


def test_lines_that_differ_only_in_numbers_do_not_fill_the_list():
    source = Source(Path("a.py"), "a.py", b"h += a[0]\nh += a[1]\nreturn h\n")
    scores = {(source, 1): 1.0, (source, 2): 0.9, (source, 3): 0.6}
    assert [line for _, line in suspects.varied(scores)] == [1, 3, 2]


def failure(status, truth="solved", best=None, **said):
    runs = [Run("mine", status, **said)]
    return InstanceResult("case", "board", truth=truth, cost=best, runs=runs)


@pytest.mark.parametrize(
    ("failed", "others", "clue"),
    [
        (failure("solved", best=10, cost=12), [], "too long"),
        (failure("solved", best=10, cost=11), [], "miscount"),
        (failure("solved", best=0, cost=2), [failure("solved", best=10, cost=12)], "solved start"),
        (failure("unsolvable", best=10), [], "false no"),
        (failure("error", "unsolvable"), [failure("solved")], "no solution"),
        (failure("error", "unsolvable"), [failure("error")], "crash"),
    ],
)
def test_the_clue_of_a_failure(failed, others, clue):
    assert clue_of(failed, others) == clue
