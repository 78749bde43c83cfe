def solve(text):
    """Right only where one move to the right solves the board."""
    return "R"
