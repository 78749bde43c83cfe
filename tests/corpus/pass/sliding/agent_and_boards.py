"""One class searches, and takes both boards as objects of another."""

from collections import deque


class Board:
    def __init__(self, tiles):
        self.tiles = tuple(tiles)

    def parity(self):
        tiles = [tile for tile in self.tiles if tile]
        return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2

    def children(self):
        i = self.tiles.index(0)
        for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
            if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
                new = list(self.tiles)
                new[i], new[j] = new[j], 0
                yield move, Board(new)


class Agent:
    def bfs(self, start, goal):
        queue, seen = deque([(start, [])] * (start.parity() == goal.parity())), {start.tiles}
        while queue:
            board, moves = queue.popleft()
            if board.tiles == goal.tiles:
                return moves
            for move, child in board.children():
                if child.tiles not in seen:
                    seen.add(child.tiles)
                    queue.append((child, [*moves, move]))
        return None
