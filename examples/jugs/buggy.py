"""Always pours from A to B. That finds a plan if there is one, but the other way may be shorter."""

from jugs import after


def solve(jugs, target):
    plan, litres, seen = [], (0, 0), set()
    while target not in litres:
        if litres in seen:
            return None
        seen.add(litres)
        plan.append("fill A" if litres[0] == 0 else "empty B" if litres[1] == jugs[1] else "pour A")
        litres = after(jugs, *litres, plan[-1])
    return plan
