"""Every way to group neighbouring words. No role is decided here.

A piece covers the tokens from `start` up to `end`, with the link before it. Pieces may overlap,
where a word has several senses. A reading covers each token with exactly one piece.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf

from puzzles.command import agreement
from puzzles.command.lexicon import Frame, Lexicon, Table
from puzzles.command.reading import Thing, Word
from puzzles.command.senses import (
    ACCUSATIVE,
    AND,
    CASES,
    COMMA,
    NOMINATIVE,
    STOP,
    THEY,
    Part,
    Sense,
    fold,
)
from puzzles.command.tokens import Token

LONGEST_RUN = 6
"""Adjectives on one side of a noun, or adverbs before a verb."""
COMPLETE_VERBS = ("ждать", "подождать", "слушать", "послушать")
"""They can take a direct object, but do not wait for the next verb's: «подожди и возьми меч»."""


@dataclass(frozen=True, eq=False)
class Opening:
    """What a command starts with: a verb and the adverbs before it, or a directive."""

    start: int
    end: int
    verb: Word
    table: Table
    adverbs: tuple[Word, ...] = ()
    directive: bool = False
    may_borrow: bool = False
    """If the next command follows at once, this one takes its direct object."""

    @property
    def implied(self) -> bool:
        """No verb was typed, so a phrase must come next."""
        return not self.verb.typed


@dataclass(frozen=True, eq=False)
class Manner:
    """Adverbs after the verb."""

    start: int
    end: int
    adverbs: tuple[Word, ...]


@dataclass(frozen=True, eq=False)
class Phrase:
    """A noun with its preposition, numeral and adjectives, or a pronoun with its preposition."""

    start: int
    end: int
    link: int
    """After AND it must join the object before it, after COMMA it may, and otherwise it may not."""
    preposition: Word | None
    head: Thing | Word
    """A Word is a pronoun."""
    cases: tuple[tuple[str, str], ...]
    """Each case that it can be in, with the pronoun that goes with it in that case."""


Piece = Opening | Manner | Phrase


def is_transitive(table: Table) -> bool:
    return Frame("", ACCUSATIVE) in table.get("main", ())


def addressee(tokens: Sequence[Token], start: int) -> int | None:
    """Where the name of someone who is spoken to ends, as in «злой гоблин, дай меч»."""
    named = False
    for at in range(start, len(tokens) - 1):
        token, following = tokens[at], tokens[at + 1]
        if token.link == STOP or (token.link == COMMA and not _may_name(following)):
            return at if named and token.typed in ",!" and following.typed else None
        if not (token.link or _may_name(token)):
            return None
        named = named or _is_being(token)
    return None


def _is_being(token: Token) -> bool:
    return any(sense.animate and sense.case == NOMINATIVE for sense in token.of("noun"))


def _may_name(token: Token) -> bool:
    return _is_being(token) or bool(token.of("adjective") or token.of("numeral"))


def find_pieces(tokens: Sequence[Token], lexicon: Lexicon) -> list[list[Piece]]:
    """The pieces that start at each token, if any piece ends there."""
    finder = _Finder(tokens, lexicon)
    pieces: list[list[Piece]] = [[] for _ in tokens]
    reached = {0}
    for start in range(len(tokens)):
        if start in reached:
            pieces[start] = list(finder.pieces(start))
            reached.update(piece.end for piece in pieces[start])
    return pieces


class _Finder:
    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.tokens = [*tokens, Token("", 0, link=STOP)]
        self.lexicon = lexicon

    def pieces(self, start: int) -> Iterator[Piece]:
        link = self.tokens[start].link
        first = start + bool(link)
        if link and (directives := self._directives(start)):
            yield from directives
            return
        if link:
            yield from self._openings(start)
            yield from self._directions(start)
        if link in (0, COMMA):
            for end, adverbs in self._runs(first, "adverb", between=(AND,)):
                if adverbs:
                    yield Manner(start, end, adverbs)
        if link != STOP:
            yield from self._phrases(start, first)

    def _directives(self, start: int) -> list[Opening]:
        """A word alone. One with another sense, such as выход, must be a sentence of its own."""
        before, token, after = self.tokens[start : start + 3]
        words = token.words("directive")
        alone = before.link == after.link == STOP or (
            after.link and len(words) == len(token.senses)
        )
        return [Opening(start, start + 2, word, {}, directive=True) for word in words if alone]

    def _openings(self, start: int) -> Iterator[Opening]:
        tables, go = self.lexicon.tables, self.lexicon.go
        for end, adverbs in self._runs(start + 1, "adverb"):
            at = end + (self.tokens[end].link == COMMA)
            for verb in self.tokens[at].words("verb"):
                table, borrows = tables[verb.base], self._may_borrow(verb, at)
                yield Opening(start, at + 1, verb, table, adverbs, may_borrow=borrows)
            if go and self.tokens[start].link == STOP and not addressee(self.tokens, at):
                table = {**tables[go], "main": (*tables[go].get("main", ()), Frame("", NOMINATIVE))}
                yield Opening(start, end, Word("", go, self.tokens[at].at), table, adverbs)

    def _may_borrow(self, verb: Word, at: int) -> bool:
        if verb.base in COMPLETE_VERBS or fold(verb.typed).endswith(("ся", "сь")):
            return False
        joined = self.tokens[at + 1].link in (COMMA, AND)
        return joined and is_transitive(self.lexicon.tables[verb.base])

    def _directions(self, start: int) -> Iterator[Opening]:
        """«иди вверх», «иди на север» or «на север», where that word is only a directive."""
        at = start + 1
        if any(verb.base == self.lexicon.go for verb in self.tokens[at].of("verb")):
            at += 1
        elif self.tokens[start].link != STOP:
            return
        at += any(sense.base == "на" for sense in self.tokens[at].of("preposition"))
        token = self.tokens[at]
        if at > start + 1 and not (token.of("noun") or token.of("adverb")):
            for word in token.words("directive"):
                if word.base in self.lexicon.directions and self.tokens[at + 1].link:
                    yield Opening(start, at + 1, word, {}, directive=True)

    def _runs(
        self, start: int, part: Part, between: tuple[int, ...] = (0, COMMA, AND)
    ) -> list[tuple[int, tuple[Word, ...]]]:
        """Each run of words of one part of speech, the empty one too, and where it ends."""
        runs: list[tuple[int, tuple[Word, ...]]] = [(start, ())]
        for end, words in runs:
            link = self.tokens[end].link
            if not words or (link in between and len(words) < LONGEST_RUN):
                at = end + bool(words and link)
                runs += [(at + 1, (*words, word)) for word in self.tokens[at].words(part)]
        return runs

    def _phrases(self, start: int, first: int) -> Iterator[Phrase]:
        link = self.tokens[start].link
        for preposition in (None, *self.tokens[first].words("preposition")):
            at = first + bool(preposition)
            token = self.tokens[at]
            if (senses := token.of("pronoun")) and (preposition or fold(token.typed)[0] != "н"):
                cases = tuple((sense.case, sense.base) for sense in senses)
                yield Phrase(start, at + 1, link, preposition, token.words("pronoun")[0], cases)
            for end, thing, cases in self._things(at):
                yield Phrase(start, end, link, preposition, thing, cases)

    def _things(self, start: int) -> Iterator[tuple[int, Thing, tuple[tuple[str, str], ...]]]:
        for counted, numeral, numeral_senses in self._numerals(start):
            for at, before in self._runs(counted, "adjective"):
                if not (nouns := self.tokens[at].words("noun")):
                    continue
                for noun, (end, after) in product(nouns, self._runs(at + 1, "adjective", (0,))):
                    thing = Thing(noun, before + after, numeral)
                    if cases := self._cases(thing, self.tokens[counted:end], numeral_senses):
                        yield end, thing, cases

    @staticmethod
    def _cases(
        thing: Thing, tokens: Sequence[Token], numeral: Sequence[Sense] | None
    ) -> tuple[tuple[str, str], ...]:
        token_at = {token.at: token for token in tokens}

        def senses(word: Word, part: Part) -> list[Sense]:
            return [sense for sense in token_at[word.at].of(part) if sense.base == word.base]

        adjectives = [senses(adjective, "adjective") for adjective in thing.adjectives]
        found = (
            (case, noun.pronoun if thing.count in (None, 1) else THEY)
            for noun in senses(thing.noun, "noun")
            for case in agreement.cases(noun, adjectives, numeral)
        )
        return tuple(dict.fromkeys(found))

    def _numerals(self, start: int) -> Iterator[tuple[int, Word | None, list[Sense] | None]]:
        """None, then each longer number such as сто двадцать два, whose words share a case."""
        yield start, None, None
        total, room, cases, at = 0, inf, set(CASES), start
        while senses := [
            sense
            for sense in self.tokens[at].of("numeral")
            if sense.case in cases and int(sense.base) < room
        ]:
            value = int(senses[0].base)
            total, cases, at = total + value, {sense.case for sense in senses}, at + 1
            typed = " ".join(token.typed for token in self.tokens[start:at])
            word = Word(typed, str(total), self.tokens[start].at)
            yield at, word, [sense._replace(base=word.base) for sense in senses]
            room = 0 if typed[-1].isdigit() or value < 20 else 10 if value < 100 else 100
