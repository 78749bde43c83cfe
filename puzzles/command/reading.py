"""What a sentence means, as objects and in the answer's text form."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from puzzles.command.lexicon import ROLES

COMMAND_SEPARATOR = "; "


@dataclass(frozen=True)
class Word:
    typed: str
    """Empty for the verb that a bare destination implies."""
    base: str
    at: int
    """Where it starts in the sentence that it was typed in."""


@dataclass(frozen=True)
class Thing:
    """One object. For a pronoun, the noun, adjectives and numeral are those it stands for."""

    noun: Word
    adjectives: tuple[Word, ...] = ()
    numeral: Word | None = None
    preposition: Word | None = None
    pronoun: Word | None = None

    @property
    def count(self) -> int | None:
        return int(self.numeral.base) if self.numeral else None

    @cached_property
    def text(self) -> str:
        adjectives = ",".join(sorted({adjective.base for adjective in self.adjectives}))
        return (
            self.noun.base
            + (f"[{adjectives}]" if adjectives else "")
            + (f"*{self.numeral.base}" if self.numeral else "")
        )


@dataclass(frozen=True)
class Command:
    verb: Word
    """Or the directive."""
    main: tuple[Thing, ...] = ()
    second: tuple[Thing, ...] = ()
    tool: tuple[Thing, ...] = ()
    adverbs: tuple[Word, ...] = ()
    directive: bool = False

    @property
    def roles(self) -> dict[str, tuple[Thing, ...]]:
        return dict(zip(ROLES, (self.main, self.second, self.tool), strict=True))

    @cached_property
    def text(self) -> str:
        roles = {role: [thing.text for thing in things] for role, things in self.roles.items()}
        adverbs = [adverb.base for adverb in self.adverbs]
        return command_text(self.verb.base, self.directive, roles, adverbs)

    def words(self) -> list[tuple[Word, str]]:
        """The words typed, in order, each with its role, `verb`, `directive` or `adverb`."""
        found = {self.verb.at: (self.verb, "directive" if self.directive else "verb")}
        found = found if self.verb.typed else {}
        found |= {adverb.at: (adverb, "adverb") for adverb in self.adverbs}
        for role, things in self.roles.items():
            found |= {word.at: (word, role) for word in _typed(things)}
        return [found[at] for at in sorted(found)]


def _typed(things: tuple[Thing, ...]) -> Iterator[Word]:
    """A pronoun's base is given as the nouns that it stands for."""
    for thing in things:
        if thing.pronoun:
            nouns = [other.noun.base for other in things if other.pronoun == thing.pronoun]
            yield from filter(
                None, [thing.preposition, replace(thing.pronoun, base="+".join(nouns))]
            )
        else:
            yield from filter(
                None, [thing.preposition, thing.numeral, *thing.adjectives, thing.noun]
            )


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...]

    @cached_property
    def text(self) -> str:
        return COMMAND_SEPARATOR.join(command.text for command in self.commands)

    def __str__(self) -> str:
        return self.text


def command_text(
    verb: str, directive: bool, roles: Mapping[str, Iterable[str]], adverbs: Iterable[str]
) -> str:
    """Objects stay in the order typed, and adverbs go in alphabetical order. Neither repeats."""
    fields = {
        "directive" if directive else "verb": verb,
        **{role: "+".join(dict.fromkeys(roles.get(role, ()))) for role in ROLES},
        "adverb": "+".join(sorted(set(adverbs))),
    }
    return " ".join(f"{name}={value}" for name, value in fields.items() if value)
