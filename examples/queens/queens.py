"""N-Queens with some queens given. An answer is the queen's column in each row."""


def generate(random, size):
    rows = random.sample(range(size), random.randint(0, min(size, 3)))
    return {"n": size, "given": [[row, random.randrange(size)] for row in sorted(rows)]}


def check(instance, answer):
    n = instance["n"]
    if sorted(answer) != list(range(n)):
        return "each row and each column needs one queen"
    if any(len({answer[row] + slope * row for row in range(n)}) < n for slope in (1, -1)):
        return "two queens share a diagonal"
    moved = [row for row, column in instance["given"] if answer[row] != column]
    return f"the given queen in row {moved[0]} has moved" if moved else None


def model(instance, model):
    queens = [model.new_int_var(0, instance["n"] - 1, "") for _ in range(instance["n"])]
    for slope in (0, 1, -1):
        model.add_all_different(queen + slope * row for row, queen in enumerate(queens))
    for row, column in instance["given"]:
        model.add(queens[row] == column)
    return queens
