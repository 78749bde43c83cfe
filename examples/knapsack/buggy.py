"""Takes the best value for its weight first. That is optimal only if items can be split."""


def solve(capacity, items):
    taken = [0] * len(items)
    for at in sorted(range(len(items)), key=lambda at: items[at][0] / items[at][1]):
        if items[at][0] <= capacity:
            taken[at] = 1
            capacity -= items[at][0]
    return taken
