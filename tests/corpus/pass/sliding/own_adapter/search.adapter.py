from adapt import load

search = load("search.py")
GOAL = "last"


def route(board, estimate):
    tiles = "-".join(str(tile) for row in board for tile in row)
    return search.run({"from": tiles, "estimate": estimate})["route"]


def solve_manhattan(board, goal):
    return route(board, search.manhattan)


def solve_misplaced(board, goal):
    return route(board, search.misplaced)
