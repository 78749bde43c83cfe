"""A partial assignment, the candidates that it leaves, and the reason for every lost candidate.

A *cause* is a set of depths, as bits: the assignments made at those depths are enough to explain
something.
"""

from bisect import insort
from collections import Counter
from functools import cached_property

from solvers.backtracking.problem import Problem

OPEN = -1

Loss = tuple[int, int, int]
"""Values that a variable lost, how many they are, and the cause."""


class State:
    def __init__(self, problem: Problem) -> None:
        self.variables = problem.variables
        self.domains = [variable.domain for variable in self.variables]
        """The candidates of each open variable, and 0 for a filled one."""
        self.sizes = [domain.bit_count() for domain in self.domains]
        self.values = [OPEN] * len(self.variables)
        self.depths = [OPEN] * len(self.variables)
        self.open = list(range(len(self.variables)))
        self.losses: list[list[Loss]] = [[] for _ in self.variables]
        self.trail: list[int] = []
        """The variable of each loss, oldest first."""
        self.wipeouts: list[Counter[int]] = [Counter() for _ in self.variables]
        """How often the constraint between two variables has left one of them with nothing."""
        self._assignments: list[tuple[int, int, int]] = []

    @cached_property
    def link_sets(self) -> list[int]:
        return [sum(1 << other for other in variable.links) for variable in self.variables]

    def assign(self, variable: int, value: int) -> list[int]:
        """Take what clashes with this value from the open variables, and list those that lost."""
        depth, mark = len(self._assignments), len(self.trail)
        self._assignments.append((variable, self.domains[variable], mark))
        self.values[variable], self.depths[variable], self.domains[variable] = value, depth, 0
        self.open.remove(variable)
        own, cause = self.variables[variable], 1 << depth
        for other, position, other_position in own.crossings:
            letters = self.variables[other].letters[other_position]
            self.keep(other, letters.get(own.labels[value][position], 0), variable, cause)
        self.reserve(variable, 1 << value, cause)
        return self.trail[mark:]

    def keep(self, variable: int, allowed: int, source: int, cause: int) -> None:
        """Narrow a domain to what the variable `source` allows."""
        kept = self.domains[variable] & allowed
        if lost := self.domains[variable] ^ kept:
            count = lost.bit_count()
            self.domains[variable] = kept
            self.sizes[variable] -= count
            self.losses[variable].append((lost, count, cause))
            self.trail.append(variable)
            if not kept:
                self._count_wipeout(variable, source)

    def reserve(self, variable: int, bit: int, cause: int) -> None:
        """Take one value from a variable's rivals. They share one record of it, to save memory."""
        domains, loss = self.domains, (bit, 1, cause)
        for rival in self.variables[variable].rivals:
            if domains[rival] & bit and rival != variable:
                domains[rival] ^= bit
                self.sizes[rival] -= 1
                self.losses[rival].append(loss)
                self.trail.append(rival)
                if not domains[rival]:
                    self._count_wipeout(rival, variable)

    def _count_wipeout(self, variable: int, source: int) -> None:
        self.wipeouts[variable][source] += 1
        self.wipeouts[source][variable] += 1

    def undo(self, depth: int) -> None:
        """Take back the assignments at this depth and deeper, with all that followed from them."""
        domains, sizes, losses = self.domains, self.sizes, self.losses
        while len(self._assignments) > depth:
            variable, domain, mark = self._assignments.pop()
            for other in self.trail[mark:]:
                lost, count, _ = losses[other].pop()
                domains[other] |= lost
                sizes[other] += count
            del self.trail[mark:]
            self.values[variable] = self.depths[variable] = OPEN
            domains[variable] = domain
            insort(self.open, variable)

    def fitting(self, variable: int) -> tuple[int, int]:
        """The values, used or not, that match the letters in the grid; and the cause."""
        own = self.variables[variable]
        fitting, cause = own.domain, 0
        for other, position, other_position in own.crossings:
            if self.values[other] != OPEN:
                letter = self.variables[other].labels[self.values[other]][other_position]
                if (narrower := fitting & own.letters[position].get(letter, 0)) != fitting:
                    fitting = narrower
                    cause |= 1 << self.depths[other]
        return fitting, cause

    def explain(self, variable: int) -> int:
        """The cause of all that an open variable has lost.

        A word used elsewhere is a cause only if it would fit here. Otherwise every slot would
        blame all others of its length, and jumps would be short.
        """
        fitting, cause = self.fitting(variable)
        for lost, _, why in self.losses[variable]:
            if lost & fitting:
                cause |= why
        return cause
