"""One 8-puzzle A* with bugs to switch on: `sliding.py:Bug.NAME`, or `sliding.py:Right.NAME`."""

from enum import Enum
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, count, pairwise

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
WORDS = {-3: "up", 3: "down", -1: "left", 1: "right"}


class Bug(Enum):
    counts_the_blank = "adds the blank's distance to the heuristic"
    conflicts_per_pair = "adds two moves for every pair in linear conflict"
    forgets_moves_made = "orders the queue by the heuristic alone"
    closed_when_queued = "never queues a board again, even by a shorter path"
    parity_counts_blank = "counts the blank among the inversions"
    parity_adds_row = "adds the blank's row, as for an even width"
    wraps_rows = "moves the blank from the end of a row to the start of the next"
    depth_cap = "says unsolvable past 30 moves"
    node_cap = "says unsolvable after 3,000 boards"
    crash_when_solved = "looks at the last move of an empty path"
    goal_test_on_children = "tests only the boards that a move leads to"
    path_backwards = "follows the parents and forgets to reverse"
    drops_last_move = "leaves the goal out of the path"
    empty_path_if_unsolvable = "answers no moves for an unsolvable board"

    def __call__(self, text):
        boards = solve(text, self)
        if boards is None:
            return "-" if self is Bug.empty_path_if_unsolvable else "unsolvable"
        path = letters(boards[:-1] if self is Bug.drops_last_move else boards)
        if self is Bug.crash_when_solved:
            print("last move:", path[-1])
        return (path[::-1] if self is Bug.path_backwards else path) or "-"


class Right:
    def letters(text):
        boards = solve(text)
        return (letters(boards) or "-") if boards else "unsolvable"

    def words(text):
        boards = solve(text)
        return boards and words(boards)

    def lower_case_with_prints(text):
        print("searching from", text)
        return ", ".join(Right.letters(text).lower()) if solve(text) else "No solution"

    def moved_tiles(text):
        boards = solve(text)
        return boards and [after[before.index(0)] for before, after in pairwise(boards)]

    def nested_boards(text):
        boards = solve(text)
        return boards and [[board[:3], board[3:6], board[6:]] for board in boards]

    def printed_boards(text):
        if not (boards := solve(text)):
            return "Unsolvable puzzle\r\n"
        pictures = ["3\r\n" + ("{} {} {}\r\n" * 3).format(*board) for board in boards]
        return f"Minimum number of moves = {len(boards) - 1}\r\n" + "\r\n".join(pictures)


def words(boards):
    return [WORDS[after.index(0) - before.index(0)] for before, after in pairwise(boards)]


def letters(boards):
    return "".join(word[0].upper() for word in words(boards))


def is_solvable(board, bug):
    tiles = [tile for tile in board if tile or bug is Bug.parity_counts_blank]
    inversions = sum(first > second for first, second in combinations(tiles, 2))
    return (inversions + (board.index(0) // 3 if bug is Bug.parity_adds_row else 0)) % 2 == 0


def neighbours(board, bug):
    blank = board.index(0)
    for step in WORDS:
        target = blank + step
        in_line = abs(step) == 3 or target // 3 == blank // 3 or bug is Bug.wraps_rows
        if 0 <= target < 9 and in_line:
            after = list(board)
            after[blank], after[target] = after[target], 0
            yield tuple(after)


@cache
def row_distance(row, tiles, with_blank):
    homes = [(column, *divmod(GOAL.index(tile), 3)) for column, tile in enumerate(tiles)]
    return sum(
        abs(row - home_row) + abs(column - home_column)
        for column, home_row, home_column in homes
        if tiles[column] or with_blank
    )


@cache
def pairs_in_conflict(tiles, goal_tiles):
    at_home = [tile for tile in tiles if tile and tile in goal_tiles]
    return sum(first > second for first, second in combinations(at_home, 2))


ROWS = [slice(start, start + 3) for start in (0, 3, 6)]
LINES = ROWS + [slice(start, 9, 3) for start in range(3)]


def estimate(board, bug):
    with_blank = bug is Bug.counts_the_blank
    distance = sum(row_distance(row, board[cells], with_blank) for row, cells in enumerate(ROWS))
    if bug is Bug.conflicts_per_pair:
        distance += 2 * sum(pairs_in_conflict(board[line], GOAL[line]) for line in LINES)
    return distance


def solve(text, bug=None):
    """The boards from the start to the goal, or None."""
    start = tuple(map(int, text.split()[:9]))
    # The true parity spares a faulty one the search of a whole half of the graph.
    if not is_solvable(start, bug) or not is_solvable(start, None):
        return None
    order = count()
    queue, queued, closed = [(0, 0, 0, (start,))], {start}, set()
    while queue and not (bug is Bug.node_cap and len(closed) > 3000):
        cost, *_, path = heappop(queue)
        if bug is Bug.depth_cap and cost > 30:
            break
        if path[-1] == GOAL and (len(path) > 1 or bug is not Bug.goal_test_on_children):
            return path
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        for board in neighbours(path[-1], bug):
            known = queued if bug is Bug.closed_when_queued else closed
            if board not in known or board == GOAL:
                queued.add(board)
                left = estimate(board, bug)
                cost = left if bug is Bug.forgets_moves_made else len(path) + left
                heappush(queue, (cost, left, next(order), (*path, board)))
    return None
