"""Telling a solver that is wrong from one that follows another convention, such as another goal."""

from compare.harness.campaign.runner import Runner
from compare.hunt.referee import Ruling

_ANSWERS_TO_BELIEVE = 30


def conventions(runner: Runner, ruling: Ruling) -> set[str]:
    """Each other convention under which the solver's answer is right."""
    return runner.reader.conventions(ruling.case.instance, ruling.attempts[0])


class Excuses:
    """The conventions that would make all of a solver's answers right, once one is wrong."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._answered: list[Ruling] = []
        self._tested = False
        self.standing: set[str] = set()

    @property
    def believed(self) -> bool:
        return bool(self.standing) and len(self._answered) >= _ANSWERS_TO_BELIEVE

    def hear(self, ruling: Ruling) -> None:
        if not ruling.run.finished:
            return
        if len(self._answered) < _ANSWERS_TO_BELIEVE:
            self._answered.append(ruling)
        if self.standing:
            self.standing &= conventions(self._runner, ruling)
        elif ruling.label == "wrong" and not self._tested:
            self._tested = True
            self.standing = conventions(self._runner, ruling)
            for earlier in self._answered if self.standing else ():
                self.standing &= conventions(self._runner, earlier)
