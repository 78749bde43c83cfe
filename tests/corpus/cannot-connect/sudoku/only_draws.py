class Window:
    pass


def solve(board):
    print("Drawing it")
    return Window()
