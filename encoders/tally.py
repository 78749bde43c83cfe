"""Collects distinct solutions up to a request's limit."""

from collections.abc import Iterable

from puzzles.solving import Outcome, Proof, Request


class BudgetSpent(Exception):
    """A search that was given a budget has used it up, and proved nothing."""


class Tally:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.answers: dict[str, None] = {}
        """In the order found."""
        self.work = 0

    @property
    def full(self) -> bool:
        return len(self.answers) >= (self.request.limit or 1)

    def add(self, answer: str) -> bool:
        """Count an answer, unless it is known already, and say whether more are wanted."""
        if answer not in self.answers:
            self.answers[answer] = None
            if self.request.limit is not None and self.request.emit:
                self.request.emit(answer)
        return not self.full

    def take(self, answers: Iterable[str]) -> None:
        """Count answers until there are enough or no more."""
        for answer in answers:
            if not self.add(answer):
                return

    def outcome(self, proofs: tuple[Proof, ...] = ()) -> Outcome:
        """Only for a tally that is full, or whose complete model has no more solutions."""
        return Outcome(
            "solved" if self.answers else "unsolvable",
            next(iter(self.answers), None),
            count=None if self.request.limit is None else len(self.answers),
            work=self.work,
            proofs=proofs,
        )
