import exact_cover_kit


def solve(board):
    return exact_cover_kit.sudoku(board)
