"""Min-conflicts local search over the same problems. It finds solutions, and proves nothing.

Every variable always has a value. A repair gives a variable in conflict the value whose conflicts
weigh least. A conflict that survives a repair weighs more from then on (Morris's breakout), which
is what gets the search out of a local minimum.
"""

from collections import Counter, defaultdict

from puzzles.record import stream
from puzzles.solving import Outcome, Request
from solvers.backtracking.problem import Problem, any_of
from solvers.backtracking.state import OPEN


def solve(problem: Problem, request: Request, steps: int) -> Outcome:
    if contradiction := problem.contradiction():
        return Outcome("gave-up", work=0, message=f"nowhere to start: {contradiction.reason}")
    allowed = steps if request.budget is None else min(steps, request.budget)
    search = _Repairs(problem, request.seed)
    repairs = 0
    while search.conflicts:
        if repairs >= allowed:
            message = f"conflicts remain after {repairs:,} repairs"
            return Outcome("gave-up", work=repairs, message=message)
        search.repair(search.chance.choice(list(search.conflicts)))
        repairs += 1
    return Outcome("solved", problem.answer(search.values), work=repairs)


class _Repairs:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.variables = problem.variables
        self.chance = stream(seed, "minconflicts")
        self.values = [OPEN] * len(self.variables)
        self.conflicts: dict[int, set[int]] = {}
        """For each variable in conflict, those that it clashes with."""
        self.extra_weights: list[Counter[int]] = [Counter() for _ in self.variables]
        for variable in range(len(self.variables)):
            self.repair(variable)

    def repair(self, variable: int) -> None:
        by_weight = self._values_by_weight(variable)
        self.values[variable] = any_of(by_weight[min(by_weight)], self.chance)
        for other in self.conflicts.pop(variable, ()):
            self.conflicts[other].remove(variable)
            if not self.conflicts[other]:
                del self.conflicts[other]
        for other in self._clashes(variable):
            for one, another in ((variable, other), (other, variable)):
                self.conflicts.setdefault(one, set()).add(another)
                self.extra_weights[one][another] += 1

    def _values_by_weight(self, variable: int) -> dict[int, int]:
        """The domain, split by the total weight of the conflicts that each value would have."""
        own, extra = self.variables[variable], self.extra_weights[variable]
        taken: Counter[int] = Counter()
        for rival in own.rivals:
            if rival != variable and self.values[rival] != OPEN:
                taken[self.values[rival]] += 1 + extra.get(rival, 0)
        groups = defaultdict(int, {0: own.domain})
        for value, weight in taken.items():
            if bit := own.domain & 1 << value:
                groups[0] ^= bit
                groups[weight] |= bit
        for other, position, other_position in own.crossings:
            if self.values[other] != OPEN:
                letter = self.variables[other].labels[self.values[other]][other_position]
                matching = own.letters[position].get(letter, 0)
                before, groups = groups, defaultdict(int)
                for weight, values in before.items():
                    if values:
                        groups[weight] |= values & matching
                        groups[weight + 1 + extra[other]] |= values & ~matching
        return {weight: values for weight, values in groups.items() if values}

    def _clashes(self, variable: int) -> list[int]:
        own, values = self.variables[variable], self.values
        value = values[variable]
        return [rival for rival in own.rivals if values[rival] == value and rival != variable] + [
            other
            for other, position, other_position in own.crossings
            if values[other] != OPEN
            and self.variables[other].labels[values[other]][other_position]
            != own.labels[value][position]
        ]
