"""Sets of candidates, singles and guessing, from a line of 81 characters to another."""

ROWS = [[9 * r + c for c in range(9)] for r in range(9)]
COLS = [[9 * r + c for r in range(9)] for c in range(9)]
BOXES = [[27 * (b // 3) + 3 * (b % 3) + 9 * (k // 3) + k % 3 for k in range(9)] for b in range(9)]
UNITS = ROWS + COLS + BOXES
PEERS = [{p for unit in UNITS if cell in unit for p in unit} - {cell} for cell in range(81)]


def assign(options, cell, digit):
    if digit not in options[cell]:
        return False
    options[cell] = {digit}
    for peer in PEERS[cell]:
        if digit in options[peer]:
            options[peer] = options[peer] - {digit}
            if len(options[peer]) == 0:
                return False
            if len(options[peer]) == 1 and not assign(options, peer, min(options[peer])):
                return False
    return True


def hidden_singles(options):
    for unit in UNITS:
        for digit in range(1, 10):
            places = [cell for cell in unit if digit in options[cell]]
            if not places:
                return False
            is_new = len(places) == 1 and len(options[places[0]]) > 1
            if is_new and not assign(options, places[0], digit):
                return False
    return True


def search(options):
    if not hidden_singles(options):
        return None
    undecided = [cell for cell in range(81) if len(options[cell]) > 1]
    if not undecided:
        return options
    cell = min(undecided, key=lambda other: len(options[other]))
    for digit in sorted(options[cell]):
        attempt = list(options)
        if assign(attempt, cell, digit):
            result = search(attempt)
            if result is not None:
                return result
    return None


def solve(puzzle):
    options = [set(range(1, 10)) for _ in range(81)]
    for cell, mark in enumerate(puzzle.strip()):
        if mark in "123456789" and not assign(options, cell, int(mark)):
            return None
    result = search(options)
    if result is None:
        return None
    return "".join(str(min(digits)) for digits in result)
