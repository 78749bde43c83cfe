"""A* with a class of nodes, for a square board of any size. It returns the boards on the way."""

import heapq


class Node:
    def __init__(self, tiles, n, parent):
        self.tiles = tiles
        self.n = n
        self.parent = parent
        self.g = 0 if parent is None else parent.g + 1
        self.h = self.manhattan()

    def __lt__(self, other):
        return (self.g + self.h, self.h) < (other.g + other.h, other.h)

    def manhattan(self):
        total = 0
        for index, tile in enumerate(self.tiles):
            if tile != 0:
                row, col = divmod(index, self.n)
                goal_row, goal_col = divmod(tile - 1, self.n)
                total += abs(row - goal_row) + abs(col - goal_col)
        return total

    def children(self):
        blank = self.tiles.index(0)
        row, col = divmod(blank, self.n)
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < self.n and 0 <= c < self.n:
                tiles = list(self.tiles)
                target = r * self.n + c
                tiles[blank], tiles[target] = tiles[target], tiles[blank]
                yield Node(tuple(tiles), self.n, self)


def is_solvable(tiles, n):
    numbers = [tile for tile in tiles if tile != 0]
    swaps = sum(a > b for i, a in enumerate(numbers) for b in numbers[i + 1 :])
    if n % 2 == 0:
        swaps += n - 1 - tiles.index(0) // n
    return swaps % 2 == 0


def boards_to(node):
    boards = []
    while node is not None:
        boards.append([list(node.tiles[i : i + node.n]) for i in range(0, node.n**2, node.n)])
        node = node.parent
    return boards[::-1]


def solve(board):
    n = len(board)
    start = tuple(tile for row in board for tile in row)
    if not is_solvable(start, n):
        return None
    frontier = [Node(start, n, None)]
    closed = set()
    while frontier:
        node = heapq.heappop(frontier)
        if node.h == 0:
            return boards_to(node)
        if node.tiles in closed:
            continue
        closed.add(node.tiles)
        for child in node.children():
            heapq.heappush(frontier, child)
    return None
