"""What a model returns: the answer, with unknowns in place of some of its values."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from puzzles.own.code import Code
from puzzles.own.values import dump, plain, refuse

Unknown = TypeVar("Unknown")


class Template(Generic[Unknown]):
    def __init__(self, code: Code, function: str, answer: object, kind: type[Unknown]) -> None:
        if answer is None:
            advice = "return the answer with its variables in it"
            raise code.mistake(function, "returned None", advice)
        self.unknowns: list[Unknown] = []

        def note(part: Any) -> Any:
            self.unknowns.append(part if isinstance(part, kind) else refuse(part))
            return part

        self._answer = code.json_from(function, answer, note)

    def filled(self, values: Iterable[object]) -> str:
        """With a value for each of the unknowns, in their order."""
        remaining = iter(values)
        return dump(plain(self._answer, lambda unknown: next(remaining)))
