"""Write data/sliding/traps.json: 3x3 boards on which an overestimating A* returns a long path.

Run it from the repository's root: `python -m scripts.find_traps`.

Along a path, take the largest sum of moves made and moves estimated, and call it the path's peak.
A* and IDA* finish a path of the lowest peak. So if a longer path has a lower peak than every
shortest one, the board is a sure trap, however ties are broken. These are found over the whole
graph.

A mild overestimate has no sure trap. It misleads only some ways of breaking ties, or only an A*
that never reopens a board. There, variants of A* are run on candidates, and a few boards are kept
that together catch as many variants as possible.

Misplaced tiles with the blank counted is not here: it is at most one too high, and a longer path
is at least two moves longer, so it never misleads A*.
"""

import json
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import combinations, count, islice, product
from math import inf
from pathlib import Path

from puzzles.files import write_atomically
from puzzles.sliding.goals import named_goal
from puzzles.sliding.instance import Sliding
from solvers.sliding.heuristics import Heuristic, conflict, manhattan, misplaced

OUTPUT = Path(__file__).parent.parent / "data" / "sliding" / "traps.json"
GOALS = {
    "corner": named_goal("last", 3, 3, False),
    "edge": (1, 2, 3, 4, 5, 6, 7, 0, 8),
    "centre": named_goal("spiral", 3, 3, False),
}
SCREENED = range(1, 40_000, 11)
ROUNDING = 1e-9
SURE_KEPT = 2
LIKELY_KEPT = 4

TieBreak = Callable[[int, int, tuple[int, ...]], object]
"""From a node's serial number, moves made and board: its rank among equal sums."""

TIE_BREAKS: dict[str, TieBreak] = {
    "oldest": lambda serial, made, board: serial,
    "newest": lambda serial, made, board: -serial,
    "deepest": lambda serial, made, board: (-made, serial),
    "deepest, newest": lambda serial, made, board: (-made, -serial),
    "shallowest": lambda serial, made, board: (made, serial),
    "by board": lambda serial, made, board: board,
    "shallowest, by board": lambda serial, made, board: (made, board),
    "scattered": lambda serial, made, board: serial * 0x9E3779B1 % 2**32,
}


class Graph:
    """Every board that reaches a goal, numbered in the order of their distance from it."""

    def __init__(self, goal: tuple[int, ...]) -> None:
        self.solved = Sliding(3, 3, goal, goal)
        self.boards, self.walks = [goal], [""]
        self.neighbours: list[list[int]] = []
        numbers = {goal: 0}
        for board, walk in zip(self.boards, self.walks, strict=True):
            blank = board.index(0)
            self.neighbours.append([])
            for letter, cell in self.solved.moves[blank]:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                if (after := tuple(tiles)) not in numbers:
                    numbers[after] = len(self.boards)
                    self.boards.append(after)
                    self.walks.append(walk + letter)
                self.neighbours[-1].append(numbers[after])


def pairwise_conflict(solved: Sliding) -> Heuristic:
    """Manhattan distance and two moves for every reversed pair in a line."""
    distance = manhattan(solved)
    lines = [slice(0, 3), slice(3, 6), slice(6, 9), *(slice(it, 9, 3) for it in range(3))]
    reversed_pairs = [set(combinations(filter(None, solved.goal[it][::-1]), 2)) for it in lines]
    return lambda board: (
        distance(board)
        + 2
        * sum(
            len(pairs.intersection(combinations(board[line], 2)))
            for line, pairs in zip(lines, reversed_pairs, strict=True)
        )
    )


def overestimates(graph: Graph) -> Iterator[tuple[str, list[float]]]:
    """Each faulty heuristic, with its value for every board."""

    def values(heuristic: Heuristic, weight: float = 1) -> list[float]:
        return [weight * heuristic(board) for board in graph.boards]

    solved = graph.solved
    yield "manhattan with the blank", values(manhattan(solved, count_blank=True))
    yield "conflict with the blank", values(conflict(solved, count_blank=True))
    yield "conflict per pair", values(pairwise_conflict(solved))
    yield "manhattan times 1.2", values(manhattan(solved), 1.2)
    yield "manhattan times 1.5", values(manhattan(solved), 1.5)
    yield "manhattan times 2", values(manhattan(solved), 2)
    pairs = zip(values(manhattan(solved)), values(misplaced(solved)), strict=True)
    yield "manhattan plus misplaced", [first + second for first, second in pairs]


def lowest_peaks(graph: Graph, estimates: list[float]) -> list[float]:
    """Over all paths from each board."""
    peaks = [inf] * len(estimates)
    frontier = [(0.0, 0)]
    while frontier:
        peak, node = heappop(frontier)
        if peaks[node] == inf:
            peaks[node] = peak
            for other in graph.neighbours[node]:
                if peaks[other] == inf:
                    heappush(frontier, (max(estimates[other], peak + 1), other))
    return peaks


def sure_traps(graph: Graph, estimates: list[float]) -> list[int]:
    """Shallowest first."""
    lowest = lowest_peaks(graph, estimates)
    shortest = [0.0]
    for node in range(1, len(estimates)):
        onward = min(shortest[it] for it in graph.neighbours[node] if it < node)
        shortest.append(max(estimates[node], 1 + onward))
    return [node for node, peak in enumerate(shortest) if lowest[node] < peak - ROUNDING]


def astar_length(
    graph: Graph, estimates: list[float], start: int, rank: TieBreak, reopens: bool, turn: int
) -> int:
    """`turn` is 1 or -1, the order in which moves are tried."""
    serials = count()
    frontier: list[tuple[float, object, int, int]] = [(0, None, 0, start)]
    closed: dict[int, int] = {}
    while True:
        *_, made, node = heappop(frontier)
        if node == 0:
            return made
        if node in closed and not (reopens and made < closed[node]):
            continue
        closed[node] = made
        for other in graph.neighbours[node][::turn]:
            if other not in closed or made + 1 < closed[other]:
                tie = rank(next(serials), made + 1, graph.boards[other])
                heappush(frontier, (made + 1 + estimates[other], tie, made + 1, other))


VARIANTS = list(product(TIE_BREAKS.values(), (True, False), (1, -1)))


def likely_traps(graph: Graph, estimates: list[float]) -> list[int]:
    """Those for an A* that favours deep boards in a tie, or that never reopens one."""
    found = set(sure_traps(graph, [1.001 * estimate for estimate in estimates])[:40])
    for name in ("deepest", "newest", "shallowest"):
        catching = (
            node
            for node in SCREENED
            if astar_length(graph, estimates, node, TIE_BREAKS[name], False, 1)
            > len(graph.walks[node])
        )
        found.update(islice(catching, 12))
    return sorted(found)


def choose(
    graph: Graph, estimates: list[float], candidates: list[int], fewest: int
) -> tuple[list[int], int]:
    """Boards that cover the variants of A*, greedily, and how many variants they catch."""
    catches = {
        node: {
            number
            for number, variant in enumerate(VARIANTS)
            if astar_length(graph, estimates, node, *variant) > len(graph.walks[node])
        }
        for node in candidates
    }
    chosen: list[int] = []
    caught: set[int] = set()
    while useful := [it for it in catches if catches[it] and it not in chosen]:
        best = max(useful, key=lambda it: (len(catches[it] - caught), len(catches[it])))
        if catches[best] <= caught and len(chosen) >= fewest:
            break
        chosen.append(best)
        caught |= catches[best]
    return chosen, len(caught)


def main() -> None:
    stored: dict[str, dict[str, list[str]]] = {}
    for home, goal in GOALS.items():
        graph = Graph(goal)
        stored[home] = {}
        for name, estimates in overestimates(graph):
            sure = sure_traps(graph, estimates)
            candidates = sure[:SURE_KEPT] or likely_traps(graph, estimates)
            chosen, caught = choose(
                graph, estimates, candidates, SURE_KEPT if sure else LIKELY_KEPT
            )
            print(
                f"{home}, {name}: {len(sure)} sure; "
                f"{len(chosen)} kept catch {caught} of {len(VARIANTS)} variants"
            )
            if chosen:
                stored[home][name] = [graph.walks[node] for node in chosen]
    write_atomically(OUTPUT, json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    main()
