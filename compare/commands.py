"""Parsing Russian commands in a game."""

from dataclasses import dataclass
from pathlib import Path

from puzzles.command import lexicon_file
from puzzles.command.instance import Sentence
from puzzles.command.reading import Command, Reading, Thing, Word
from puzzles.errors import InputError
from solvers.command.parser import GaveUp, Memory, Parse, Search, merged

__all__ = ["Command", "Parsed", "Parser", "Reading", "Thing", "Word"]


@dataclass(frozen=True)
class Parsed:
    sentence: str
    readings: tuple[Reading, ...]
    """All of them, in the order of their text."""
    reason: str | None = None
    """Why there is none. None if there is one."""


class Parser:
    """Parses one player's sentences, and remembers what their pronouns can refer to.

    >>> parser = Parser()
    >>> print(parser.parse("Подними меч!").readings[0])
    verb=поднять main=меч
    >>> (tool,) = parser.parse("заруби им гоблина").readings[0].commands[0].tool
    >>> tool.pronoun.typed, tool.noun.base
    ('им', 'меч')

    A mistake in the lexicon raises InputError. Nothing that a player types does.
    """

    def __init__(self, lexicon: str | Path | None = None, *, skip_unknown: bool = False) -> None:
        self._lexicon = lexicon_file.load(lexicon, skip_unknown=skip_unknown)
        self._memory: Memory = ()
        self._memory_after: dict[str, Memory] = {}

    def parse(self, sentence: str) -> Parsed:
        """Pronouns in later sentences can refer to the nouns of any reading, until `choose`."""
        try:
            search = Search(Sentence(sentence, self._lexicon))
            parses = search.parses(self._memory)
        except (InputError, GaveUp) as limit:
            return Parsed(sentence, (), str(limit))
        if not parses:
            return Parsed(sentence, (), search.reason())
        readings = self._remember(parses)
        return Parsed(sentence, tuple(readings[text] for text in sorted(readings)))

    def _remember(self, parses: list[Parse]) -> dict[str, Reading]:
        readings: dict[str, Reading] = {}
        after: dict[str, Memory] = {}
        for parse in parses:
            reading = parse.reading()
            readings.setdefault(reading.text, reading)
            after[reading.text] = merged(
                after.get(reading.text, ()) + parse.memory_after(self._memory)
            )
        self._memory_after = after
        self._memory = merged(mention for memory in after.values() for mention in memory)
        return readings

    def choose(self, reading: Reading) -> None:
        """Say which reading of the last understood sentence the game acted on."""
        if reading.text not in self._memory_after:
            raise InputError("that is not a reading of the last sentence")
        self._memory = self._memory_after[reading.text]

    def forget(self) -> None:
        """Pronouns refer to nothing again, as on a change of scene."""
        self._memory, self._memory_after = (), {}
