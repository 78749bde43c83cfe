"""What a model returns: the answer, with unknowns in place of some of its values."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from puzzles.own.code import Code
from puzzles.own.values import dump, load, plain, refuse

Unknown = TypeVar("Unknown")
_LARGEST = 2**53


class Template(Generic[Unknown]):
    def __init__(
        self, code: Code, function: str, instance: str, answer: object, kind: type[Unknown]
    ) -> None:
        if answer is None:
            advice = "return the answer with its variables in it"
            raise code.mistake(function, "returned None", advice)
        self._code, self._instance = code, instance
        self.is_decoded = "decode" in code
        self.unknowns: list[Unknown] = []

        def note(part: Any) -> Any:
            self.unknowns.append(part if isinstance(part, kind) else refuse(part))
            return part

        self._answer = code.json_from(function, answer, note)

    def filled(self, values: Iterable[object]) -> str:
        """With a value for each of the unknowns, in their order."""
        remaining = iter(values)
        answer = plain(self._answer, lambda unknown: next(remaining))
        if not self.is_decoded:
            return dump(answer)
        answer = self._code.apply("decode", self._instance, answer)
        if answer is None:
            raise self._code.mistake("decode", "returned None", "return the answer")
        return self._code.text_from("decode", answer)

    def values_in(self, answer: str) -> list[int] | None:
        """What `filled` makes this answer of, if there is no `decode`. None if nothing does."""
        values: list[int] = []

        def fits(part: Any, given: Any) -> bool:
            if isinstance(part, dict):
                alike = isinstance(given, dict) and part.keys() == given.keys()
                return alike and all(fits(item, given[key]) for key, item in part.items())
            if isinstance(part, list):
                alike = isinstance(given, list) and len(part) == len(given)
                return alike and all(map(fits, part, given))
            if part is None or isinstance(part, str | int | float):
                return bool(part == given)
            if not isinstance(given, int | float) or abs(given) > _LARGEST or given % 1:
                return False
            values.append(int(given))
            return True

        return values if fits(self._answer, load(answer)) else None
