"""Files of instances, for a puzzle whose file has `parse`."""

from collections.abc import Iterator
from typing import Any

from puzzles.errors import InputError
from puzzles.own.instance import Instance
from puzzles.own.rules import Rules
from puzzles.own.values import dump, load, values_in
from puzzles.record import Case
from puzzles.source import Source

_SAMPLE_SIZE = 3


def read(rules: Rules, source: Source) -> Iterator[Case[Instance]]:
    """A file goes to `parse`, unless it holds what `generate` makes, as a saved case does."""
    text = source.text() + "\n"
    if not text.strip():
        raise InputError("there is no instance in it", source.name)
    if generated := _as_generated(rules, Source.from_text(text, source.name)):
        return iter(generated)
    instances = rules.parse(text, source.name)
    names = [source.name] if len(instances) == 1 else _names(source.name, instances)
    return (Case(name, Instance(each)) for name, each in zip(names, instances, strict=True))


def _as_generated(rules: Rules, source: Source) -> list[Case[Instance]]:
    if "generate" not in rules.file().functions:
        return []
    try:
        values = list(values_in(source))
    except InputError:
        return []
    sample = load(rules.generate(_SAMPLE_SIZE, "sample").text)
    if not all(_is_like(value, sample) for _, value in values):
        return []
    return [Case(place, Instance(dump(value))) for place, value in values]


def _is_like(value: Any, sample: Any) -> bool:
    """A benchmark's own format may be JSON too. Some keys may be left out of some instances."""
    if isinstance(value, dict) and isinstance(sample, dict):
        return value.keys() <= sample.keys() or value.keys() >= sample.keys()
    if isinstance(value, list) and isinstance(sample, list):
        return not (value and sample) or _is_like(value[0], sample[0])
    return not isinstance(value, list | dict) and not isinstance(sample, list | dict)


def _names(file: str, instances: list[str]) -> list[str]:
    """By their `name` entries, if each has one of its own, and otherwise by number."""
    given = [value.get("name") for value in map(load, instances) if isinstance(value, dict)]
    named = {name for name in given if isinstance(name, str) and name}
    parts = given if len(named) == len(instances) else range(1, len(instances) + 1)
    return [f"{file}:{part}" for part in parts]
