"""A formula in conjunctive normal form, and the clauses for each kind of constraint."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import isqrt

LARGEST_PAIRWISE = 12


class Formula:
    """Implements `Booleans`."""

    def __init__(self) -> None:
        self.size = 0
        """The number of variables."""
        self.clauses: list[list[int]] = []

    def variable(self) -> int:
        self.size += 1
        return self.size

    def variables(self, count: int) -> range:
        self.size += count
        return range(self.size - count + 1, self.size + 1)

    def clause(self, literals: list[int]) -> None:
        self.clauses.append(literals)

    def at_most_one(self, literals: Sequence[int]) -> None:
        """Few literals exclude each other in pairs. Many are laid out in a square, of which at
        most one row and one column may be in use: about two clauses a literal."""
        if len(literals) <= LARGEST_PAIRWISE:
            self.clauses += [[-one, -other] for one, other in combinations(literals, 2)]
            return
        side = isqrt(len(literals) - 1) + 1
        rows, columns = self.variables(side), self.variables(side)
        for index, literal in enumerate(literals):
            self.clauses += [-literal, rows[index // side]], [-literal, columns[index % side]]
        self.at_most_one(rows)
        self.at_most_one(columns)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clause(list(literals))
        self.at_most_one(literals)

    def at_most(self, bound: int, literals: Sequence[int]) -> None:
        """A running count in unary: `over[k]` holds once more than k literals are true."""
        if bound < 0:
            self.clause([])
            return
        before = range(0)
        for literal in literals:
            over = self.variables(min(len(before), bound) + 1)
            self.clause([-literal, over[0]])
            for count, reached in enumerate(before):
                self.clause([-reached, over[count]])
                if count < bound:
                    self.clause([-reached, -literal, over[count + 1]])
            if len(over) > bound:
                self.clause([-over[bound]])
            before = over

    def even(self, literals: Sequence[int]) -> None:
        """A chain of exclusive ors that starts and ends false."""
        odd = self.variable()
        self.clause([-odd])
        for literal in literals:
            before, odd = odd, self.variable()
            self.clauses += [-before, -literal, -odd], [before, literal, -odd]
            self.clauses += [before, -literal, odd], [-before, literal, odd]
        self.clause([-odd])

    def export(self, comments: Iterable[str]) -> bytes:
        """DIMACS, headed by comments on how to read the variables."""
        lines = [f"c {comment}" for comment in comments]
        lines.append(f"p cnf {self.size} {len(self.clauses)}")
        lines += (" ".join(map(str, [*clause, 0])) for clause in self.clauses)
        return "\n".join([*lines, ""]).encode()
