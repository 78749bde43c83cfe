"""Depth-first search with its four techniques as arguments.

It keeps its own stack, because a large grid is thousands of variables deep.
"""

from collections.abc import Iterator, Sequence

from puzzles.record import stream
from puzzles.solving import Outcome, Request
from solvers.backtracking.inference import INFERENCES, Inference
from solvers.backtracking.jumps import JUMPS, Choice, Jump
from solvers.backtracking.narrator import Narrator
from solvers.backtracking.orders import ORDERS, Order
from solvers.backtracking.problem import Problem, any_of, lowest
from solvers.backtracking.state import State
from solvers.backtracking.tally import Effort, refuted, tally
from solvers.backtracking.values import VALUE_ORDERS, ValueOrder, jostled


def solve(
    problem: Problem, request: Request, order: str, values: str, inference: str, jump: str
) -> Outcome:
    """Search with the techniques of these names."""
    if contradiction := problem.contradiction():
        return refuted(contradiction, request)
    search = Search(
        problem, request, ORDERS[order], VALUE_ORDERS[values], INFERENCES[inference], JUMPS[jump]
    )
    return tally(search.solutions(), problem.answer, request, search.effort)


class Search:
    def __init__(
        self,
        problem: Problem,
        request: Request,
        order: Order,
        values: ValueOrder,
        infer: Inference,
        jump: Jump,
    ) -> None:
        self.order, self.values, self.infer, self.jump = order, values, infer, jump
        self.state = State(problem)
        self.stack: list[Choice] = []
        self.effort = Effort(request.budget)
        self.chance = stream(request.seed, "backtrack") if request.seed else None
        self.narrator = Narrator(self.state, request.trace) if request.trace else None

    def solutions(self) -> Iterator[Sequence[int]]:
        """Each solution once, as a value for every variable. It is valid until the next."""
        if self._look_ahead(self.state.open, depth=0, mark=0) is not None:
            self._go_back(blamed=0)
            return
        while True:
            if self.state.open:
                self._choose()
            else:
                if self.narrator:
                    self.narrator.solution(len(self.stack))
                yield self.state.values
                # A solution depends on every assignment, so no jump may pass over one of them.
                if not self._go_back((1 << len(self.stack)) - 1):
                    return
            while not self._advance(self.stack[-1]):
                failed = self.stack.pop()
                if self.narrator:
                    self.narrator.dead_end(failed)
                if not self._go_back(self.jump(self.state, self.stack, failed)):
                    return

    def _choose(self) -> None:
        state, depth = self.state, len(self.stack)
        variable = min(state.open, key=self.order.ranking(state))
        tiers = self.values(state, variable)
        if self.chance:
            tiers = jostled(tiers, self.chance)
        self.stack.append(Choice(variable, depth, state.domains[variable], tiers))
        if self.narrator:
            self.narrator.choose(variable, depth, self.order)

    def _advance(self, choice: Choice) -> bool:
        """Assign the next value that survives inference, if there is one."""
        state = self.state
        while choice.untried:
            self.effort.spend()
            value, mark = self._next_value(choice), len(state.trail)
            narrowed = state.assign(choice.variable, value)
            if self.narrator:
                self.narrator.attempt(choice, value)
            emptied = self._look_ahead(narrowed, choice.depth, mark)
            if emptied is None:
                choice.descended = True
                return True
            choice.conflicts |= state.explain(emptied)
            self._drop_letter(choice, value, emptied)
            state.undo(choice.depth)
        return False

    def _next_value(self, choice: Choice) -> int:
        while not (best := choice.tier & choice.untried):
            choice.tier = next(choice.tiers)
        value = any_of(best, self.chance) if self.chance else lowest(best)
        choice.untried ^= 1 << value
        return value

    def _look_ahead(self, narrowed: Sequence[int], depth: int, mark: int) -> int | None:
        emptied = self.infer(self.state, narrowed)
        if self.narrator:
            self.narrator.inferred(depth, mark, emptied)
        return emptied

    def _drop_letter(self, choice: Choice, value: int, emptied: int) -> None:
        """If no word at all fits a crossing slot, every candidate with that letter would fail.

        Used words must count as fitting: another candidate would set the tried word free.
        """
        own = self.state.variables[choice.variable]
        for other, position, _ in own.crossings:
            if other == emptied and not self.state.fitting(other)[0]:
                dropped = choice.untried & own.letters[position][own.labels[value][position]]
                choice.untried ^= dropped
                if self.narrator and dropped:
                    self.narrator.drop(choice, value, position, dropped)

    def _go_back(self, blamed: int) -> bool:
        """Reopen the latest blamed choice, which inherits the blame. False if there is none."""
        depth = blamed.bit_length() - 1
        if self.narrator:
            self.narrator.go_back(self.stack, depth)
        if not blamed:
            return False
        del self.stack[depth + 1 :]
        self.stack[depth].conflicts |= blamed
        self.state.undo(depth)
        return True
