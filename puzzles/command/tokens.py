"""A sentence as known words and the links between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.command.lexicon import Lexicon
from puzzles.command.reading import Word
from puzzles.command.senses import LINKS, STOP, Part, Sense, fold, governing

_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad])*"
# A negative number or a fraction stays whole, so that it is unknown rather than misread.
_TOKEN = re.compile(
    rf"-[0-9]+|[0-9]+(?:[.,/][0-9]+)+|{_LETTERS}(?:[-\u2010\u2011]{_LETTERS})*|[,.;!?…]"
)
_STOP_MARKS = tuple(".;!?…")
_NUMBER = re.compile("[0-9]{1,9}")


class Token(NamedTuple):
    typed: str
    at: int
    senses: tuple[Sense, ...] = ()
    link: int = 0
    """COMMA, AND or STOP; 0 for a word."""

    def of(self, part: Part) -> list[Sense]:
        return [sense for sense in self.senses if sense.part == part]

    def words(self, part: Part) -> list[Word]:
        """One for each base that it has as this part of speech."""
        bases = [sense.base for sense in self.senses if sense.part == part]
        return [Word(self.typed, base, self.at) for base in dict.fromkeys(bases)] if bases else []

    @property
    def unknown(self) -> bool:
        return not (self.senses or self.link)


def word_spans(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _TOKEN.finditer(text) if match[0][-1] not in ",.;!?…")


def tokenize(text: str, lexicon: Lexicon) -> list[Token]:
    """It starts with a STOP, has no two links in a row, and does not end with one."""
    tokens = [Token("", 0, link=STOP)]
    for token in _links_or_directives(list(_look_up(text, lexicon))):
        if token.link and tokens[-1].link:
            tokens[-1] = max(tokens[-1], token, key=lambda it: it.link)
        elif not (token.unknown and lexicon.skip_unknown):
            tokens.append(token)
    return tokens[:-1] if tokens[-1].link else tokens


def _links_or_directives(tokens: list[Token]) -> Iterator[Token]:
    """A link that is also a directive, as «и» may be, is the directive only as a whole sentence."""
    marks = [".", *(token.typed for token in tokens), "."]
    for before, token, after in zip(marks, tokens, marks[2:], strict=False):
        if token.link and token.senses:
            alone = before in _STOP_MARKS and after in _STOP_MARKS
            token = token._replace(link=0) if alone else token._replace(senses=())
        yield token


def _look_up(text: str, lexicon: Lexicon) -> Iterator[Token]:
    """The longest known run of words wins, so «с помощью» is always one preposition."""
    matches = list(_TOKEN.finditer(text))
    spellings = [fold(match[0]) for match in matches]
    first = 0
    while first < len(matches):
        for end in range(min(first + lexicon.longest_phrase, len(matches)), first, -1):
            if (spelling := " ".join(spellings[first:end])) in lexicon.senses:
                break
        at = matches[first].start()
        senses = lexicon.senses.get(spelling) or _number(spelling, lexicon)
        yield Token(text[at : matches[end - 1].end()], at, senses, LINKS.get(spelling, 0))
        first = end


def _number(spelling: str, lexicon: Lexicon) -> tuple[Sense, ...]:
    """Digits show no case or gender, so they have every sense of the numeral that they end in."""
    if not _NUMBER.fullmatch(spelling):
        return ()
    count = int(spelling)
    forms = lexicon.forms["numeral"][str(governing(count))]
    return tuple(sense._replace(base=str(count)) for _, sense in forms)
