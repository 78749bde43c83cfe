"""Water jugs: from two empty jugs, get `target` litres into one of them in the fewest moves.

An answer is a list of moves, such as ["fill A", "pour A"]. To pour a jug is to pour it into the
other, until that is full or this is empty.
"""

from itertools import product

MOVES = ["fill A", "fill B", "empty A", "empty B", "pour A", "pour B"]


def generate(random, size):
    jugs = [random.randint(1, size // 2 + 2), random.randint(2, size // 2 + 3)]
    return {"jugs": jugs, "target": random.randint(1, max(jugs))}


def after(jugs, a, b, move):
    """The litres in each jug after a move."""
    to_b, to_a = min(a, jugs[1] - b), min(b, jugs[0] - a)
    poured = [(a - to_b, b + to_b), (a + to_a, b - to_a)]
    return [(jugs[0], b), (a, jugs[1]), (0, b), (a, 0), *poured][MOVES.index(move)]


def check(instance, answer):
    litres = (0, 0)
    for move in answer:
        if move not in MOVES:
            return f"{move!r} is not a move"
        litres = after(instance["jugs"], *litres, move)
    return None if instance["target"] in litres else f"the jugs end with {litres} litres"


def cost(instance, answer):
    return len(answer)


def model(instance, model):
    """A plan with room for the longest that can be needed. Once done, it only rests."""
    jugs, rest = instance["jugs"], len(MOVES)
    # After any move, some jug is empty or full.
    states = [
        (a, b)
        for a, b in product(range(jugs[0] + 1), range(jugs[1] + 1))
        if a in (0, jugs[0]) or b in (0, jugs[1])
    ]
    done = [at for at, state in enumerate(states) if instance["target"] in state]
    steps = [(at, rest, at) for at in done] + [
        (at, number, states.index(after(jugs, *state, move)))
        for at, state in enumerate(states)
        for number, move in enumerate(MOVES)
        if at not in done
    ]
    plan = [model.new_int_var(0, rest, "") for _ in states]
    model.add_automaton(plan, 0, done, steps)
    moving = [model.new_bool_var("") for _ in plan]
    for step, moves in zip(plan, moving, strict=True):
        model.add(step != rest).only_enforce_if(moves)
        model.add(step == rest).only_enforce_if(~moves)
    model.minimize(sum(moving))
    return plan


def decode(instance, plan):
    return [MOVES[step] for step in plan if step < len(MOVES)]
