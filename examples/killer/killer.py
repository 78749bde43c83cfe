"""Killer sudoku: the digits of a cage differ, and add up to its sum.

The grid is 4×4, and 6×6 from size 7. Cages grow with the size. A cage is [sum, cells], with cells
counted row by row from 0, and an answer is the rows.
"""


def units(n):
    """Rows, columns, and boxes of two rows each."""
    keys = (lambda r, c: r, lambda r, c: c, lambda r, c: r // 2 * 2 + c // (n // 2))
    return [
        [cell for cell in range(n * n) if key(*divmod(cell, n)) == number]
        for key in keys
        for number in range(n)
    ]


def generate(random, size):
    n = 4 if size < 7 else 6
    digits = random.sample(range(1, n + 1), n)
    grid = [digits[(r % 2 * (n // 2) + r // 2 + c) % n] for r in range(n) for c in range(n)]
    free, cages = list(range(n * n)), []
    while free and len(cages) < 2 * size:
        cage = [free.pop(random.randrange(len(free)))]
        for _ in range(random.randint(0, min(size, 3))):
            row, column = divmod(cage[-1], n)
            beside = [cell for cell in free if abs(cell // n - row) + abs(cell % n - column) == 1]
            if beside:
                cage.append(random.choice(beside))
                free.remove(cage[-1])
        # A cage may hold a digit twice, which often leaves the puzzle no solution.
        cages.append([sum(grid[cell] for cell in cage), sorted(cage)])
    return {"n": n, "cages": cages}


def check(instance, answer):
    n = instance["n"]
    if [len(row) for row in answer] != [n] * n:
        return f"the grid must be {n}×{n}"
    grid = [digit for row in answer for digit in row]
    if any(sorted(grid[cell] for cell in unit) != list(range(1, n + 1)) for unit in units(n)):
        return "each row, column and box needs every digit"
    for total, cells in instance["cages"]:
        digits = [grid[cell] for cell in cells]
        if sum(digits) != total or len(set(digits)) < len(digits):
            return f"the cage {cells} needs different digits that add up to {total}, not {digits}"
    return None


def model(instance, model):
    n = instance["n"]
    grid = [model.new_int_var(1, n, "") for _ in range(n * n)]
    for unit in units(n):
        model.add_all_different(grid[cell] for cell in unit)
    for total, cells in instance["cages"]:
        model.add_all_different(grid[cell] for cell in cells)
        model.add(sum(grid[cell] for cell in cells) == total)
    return [grid[start : start + n] for start in range(0, n * n, n)]


def draw(instance, answer):
    """Each cell shows its cage's letter, and its digit."""
    n, cages = instance["n"], instance["cages"]
    letter = {cell: chr(ord("a") + at) for at, (_, cells) in enumerate(cages) for cell in cells}
    rows = [
        " ".join(f"{letter.get(r * n + c, '.')}{answer[r][c] if answer else ''}" for c in range(n))
        for r in range(n)
    ]
    return "\n".join([*rows, "  ".join(f"{letter[cells[0]]}={total}" for total, cells in cages)])
