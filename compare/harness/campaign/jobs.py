"""From an instance and a solver to the job that its process is handed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from compare.harness.judging.saving import ProofFolder
from compare.harness.process.job import Job, Shared
from compare.harness.results.model import Settings
from compare.harness.specs import Outside, Spec
from puzzles.record import Puzzle
from puzzles.solving import Request


class JobMaker:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        for_outsider: Callable[[object, Outside], Job],
    ) -> None:
        self._for_outsider = for_outsider
        self._puzzle = puzzle
        self._settings = settings
        self._shared: Shared | None = None
        self.proofs: ProofFolder | None = None
        """Where the proofs of named instances are saved."""

    def shared(self, instance: object) -> Shared | None:
        """The instance's resource. The last one is kept, since storing a word list takes long."""
        resource = self._puzzle.resource(instance)
        if resource is None:
            return None
        shared = self._shared
        if shared is None or shared[0] != resource.key:
            shared = self._shared = resource.key, resource.stored()
        return shared

    def make(self, instance: object, spec: Spec, repeat: int = 0, name: str = "") -> Job:
        settings = self._settings
        limits = settings.timeout, settings.memory
        if isinstance(spec, Outside):
            return replace(self._for_outsider(instance, spec), repeat=repeat)
        limit = settings.count_solutions if spec.solver.counts else None
        certify = settings.certify and spec.solver.certifies
        request = Request(settings.seed, limit, settings.any_length, certify)
        # "No other solution" gives a count only if the solutions themselves are checked.
        keep = certify and limit is not None
        text = self._puzzle.text(instance)
        shared = self.shared(instance)
        if self.proofs and name and not repeat:
            question = text, shared and shared[0], limit
            request = replace(request, save_as=self.proofs.stem(name, spec.label, question))
        return Job(spec, text, shared, request, *limits, repeat, keep)
