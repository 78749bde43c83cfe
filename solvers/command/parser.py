"""Every parse of a sentence, by backtracking over the roles of its phrases.

Commands affect each other only through pronouns. So what follows a command is parsed once for each
state of the pronouns' memory, and a failure at the end is not met again for every way to get there.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from puzzles.command.certificate import accepts, obstacle
from puzzles.command.instance import MOST_PARSES, TOO_AMBIGUOUS, Sentence
from puzzles.command.lexicon import ROLES
from puzzles.command.pieces import Manner, Opening, Phrase, is_transitive
from puzzles.command.reading import Command, Reading, Thing, Word
from puzzles.command.senses import AND, THEY

MOST_NODES = 100_000


class GaveUp(Exception):
    """The message names the limit that was reached."""


class Mention(NamedTuple):
    pronoun: str
    things: tuple[Thing, ...]

    @property
    def meaning(self) -> tuple[str, ...]:
        """Equal for mentions that read the same, wherever they were typed."""
        return self.pronoun, *[thing.text for thing in self.things]


Memory = tuple[Mention, ...]


def merged(mentions: Iterable[Mention]) -> Memory:
    return tuple({mention.meaning: mention for mention in mentions}.values())


def remembered(memory: Memory, mentions: Memory) -> Memory:
    """A command's mentions replace the older ones of the same pronouns."""
    renewed = {mention.pronoun for mention in mentions}
    return (*(mention for mention in memory if mention.pronoun not in renewed), *mentions)


class Parse(NamedTuple):
    """A command and those after it. Parses share their tails."""

    command: Command
    mentions: Memory
    rest: "Parse | None"

    def links(self) -> Iterator["Parse"]:
        link: Parse | None = self
        while link:
            yield link
            link = link.rest

    def reading(self) -> Reading:
        return Reading(tuple(link.command for link in self.links()))

    def memory_after(self, memory: Memory) -> Memory:
        for link in self.links():
            memory = remembered(memory, link.mentions)
        return memory


class _Placed(NamedTuple):
    role: str
    things: tuple[Thing, ...]
    pronouns: tuple[str, ...]


class _Partial(NamedTuple):
    """A command, read as far as the token `at`."""

    at: int
    adverbs: tuple[Word, ...]
    placed: tuple[_Placed, ...] = ()
    after_phrase: bool = False


class Search:
    def __init__(self, sentence: Sentence, budget: int | None = None) -> None:
        self.sentence = sentence
        self.nodes = 0
        self._budget = MOST_NODES if budget is None else min(budget, MOST_NODES)
        self._pieces = [*sentence.pieces, []]
        self._last_pronoun = max(
            (at for at, token in enumerate(sentence.tokens) if token.of("pronoun")), default=-1
        )
        self._known: dict[tuple[int, frozenset[tuple[str, ...]]], list[Parse]] = {}
        self._furthest: tuple[Phrase, Opening, bool] | None = None

    def parses(self, memory: Memory = (), start: int = 0) -> list[Parse]:
        """Of the sentence from `start` on. Raises GaveUp."""
        key = start, frozenset(it.meaning for it in memory if start <= self._last_pronoun)
        if key not in self._known:
            found = []
            for end, command, mentions, borrows in self._commands(start, memory):
                if end == len(self.sentence.tokens):
                    found.append(Parse(command, mentions, None))
                else:
                    rests = self.parses(remembered(memory, mentions), end)
                    found += [
                        Parse(self._sharing(command, rest) if borrows else command, mentions, rest)
                        for rest in rests
                    ]
                if len(found) > MOST_PARSES:
                    raise GaveUp(TOO_AMBIGUOUS)
            self._known[key] = found
        return self._known[key]

    def reason(self) -> str:
        """Why there was no parse."""
        if reason := obstacle(self.sentence):
            return reason
        if self._furthest is None:
            return "a command needs a verb or a destination"
        phrase, opening, had_role = self._furthest
        words = self.sentence.quote(phrase.start, phrase.end)
        if had_role:
            return f"{words} has nothing to refer to: no earlier command names a noun that agrees"
        if phrase.link == AND:
            return f"{words} does not fit the role of what comes before «и»: {accepts(opening)}"
        return f"{words} fits no role that is still free: {accepts(opening)}"

    def _sharing(self, command: Command, rest: Parse) -> Command:
        """With the direct object of the next command, if that has one."""
        lender = rest.command
        if not lender.main or any(thing.preposition for thing in lender.main):
            return command
        transitive = is_transitive(self.sentence.lexicon.tables[lender.verb.base])
        return replace(command, main=lender.main) if transitive else command

    def _commands(self, start: int, memory: Memory) -> Iterator[tuple[int, Command, Memory, bool]]:
        """Each with its end, its mentions, and whether it borrows the next one's object."""
        for opening in self._pieces[start]:
            if not isinstance(opening, Opening):
                continue
            stack = [_Partial(opening.end, opening.adverbs)]
            while stack:
                self._spend()
                partial = stack.pop()
                whole = bool(partial.placed) or not opening.implied
                if whole and self._may_end(partial.at):
                    borrows = opening.may_borrow and partial.at == opening.end
                    yield partial.at, *_finish(opening, partial), borrows
                for piece in reversed(self._pieces[partial.at]):
                    if isinstance(piece, Phrase):
                        stack += reversed(self._placements(piece, opening, partial, memory))
                    elif isinstance(piece, Manner) and whole:
                        adverbs = partial.adverbs + piece.adverbs
                        stack.append(_Partial(piece.end, adverbs, partial.placed))

    def _spend(self) -> None:
        if self.nodes >= self._budget:
            raise GaveUp(f"the sentence takes more than {self._budget:,} steps, which is the limit")
        self.nodes += 1

    def _may_end(self, at: int) -> bool:
        return at == len(self.sentence.tokens) or any(
            isinstance(piece, Opening) for piece in self._pieces[at]
        )

    def _placements(
        self, phrase: Phrase, opening: Opening, partial: _Partial, memory: Memory
    ) -> list[_Partial]:
        found, had_role = [], False
        for role, preposition in _open_roles(phrase, opening, partial):
            base, frames = preposition.base if preposition else "", opening.table[role]
            pronouns = tuple(it for case, it in phrase.cases if (base, case) in frames)
            had_role |= bool(pronouns)
            for things, mentioned in _meanings(phrase, preposition, pronouns, memory):
                placed = (*partial.placed, _Placed(role, things, mentioned))
                found.append(_Partial(phrase.end, partial.adverbs, placed, after_phrase=True))
        if not found and (self._furthest is None or phrase.end > self._furthest[0].end):
            self._furthest = phrase, opening, had_role
        return found


def _open_roles(
    phrase: Phrase, opening: Opening, partial: _Partial
) -> Iterator[tuple[str, Word | None]]:
    """Each role that a phrase may try, with the preposition that it would have there."""
    if phrase.link and partial.after_phrase:
        last = partial.placed[-1]
        yield last.role, phrase.preposition or last.things[0].preposition
    if phrase.link != AND:
        taken = {placed.role for placed in partial.placed}
        yield from ((role, phrase.preposition) for role in opening.table if role not in taken)


def _meanings(
    phrase: Phrase, preposition: Word | None, pronouns: tuple[str, ...], memory: Memory
) -> Iterator[tuple[tuple[Thing, ...], tuple[str, ...]]]:
    if not isinstance(head := phrase.head, Thing):
        for pronoun, things in memory:
            if pronoun in pronouns:
                word = Word(head.typed, pronoun, head.at)
                yield tuple(_as_typed(it, preposition, word) for it in things), (pronoun,)
    elif pronouns:
        yield (_as_typed(head, preposition, None) if preposition else head,), pronouns


def _as_typed(thing: Thing, preposition: Word | None, pronoun: Word | None) -> Thing:
    return Thing(thing.noun, thing.adjectives, thing.numeral, preposition, pronoun)


def _finish(opening: Opening, partial: _Partial) -> tuple[Command, Memory]:
    mentions = [Mention(it, placed.things) for placed in partial.placed for it in placed.pronouns]
    roles: list[tuple[Thing, ...]] = []
    for role in ROLES:
        phrases = [placed.things for placed in partial.placed if placed.role == role]
        if len(phrases) < 2:
            roles.append(phrases[0] if phrases else ())
            continue
        roles.append(tuple({thing.text: thing for things in phrases for thing in things}.values()))
        mentions.append(Mention(THEY, roles[-1]))
    main, second, tool = roles
    command = Command(opening.verb, main, second, tool, partial.adverbs, opening.directive)
    return command, merged(mentions)
