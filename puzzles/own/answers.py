"""The JSON answer in a program's output, among whatever else it prints."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from puzzles.captions import denies, lines_of
from puzzles.own.values import NotJson, dump, load


def answer_in(instance: str, output: str) -> str | None:
    """None for "unsolvable". Output with no single answer goes to the check as it is."""
    with suppress(NotJson):
        return _as_answer(load(output.strip()))
    lines = lines_of(output)
    values = [value for value in _values_in(lines) if dump(value) != instance]
    # Beside a list or an object, a bare number is a timing or a count.
    nested = [value for value in values if isinstance(value, list | dict)]
    answers = {_as_answer(value) for value in nested or values}
    if not answers and any(map(denies, lines)):
        return None
    return answers.pop() if len(answers) == 1 else output.strip()


def _as_answer(value: Any) -> str | None:
    return None if value is None else dump(value)


def _values_in(lines: list[str]) -> Iterator[Any]:
    """Each begins a line, or follows a label such as `Answer:`, and ends a line."""
    held: list[str] = []
    for line in lines:
        if held or line.strip() in ("[", "{"):
            held.append(line)
            if line.rstrip() not in ("]", "}"):
                continue
            line, held = "\n".join(held), []
        labelled = line.partition(": ")[2].strip()
        for text in (line, labelled if labelled.startswith(("[", "{")) else ""):
            with suppress(NotJson):
                yield load(text.strip())
                break
