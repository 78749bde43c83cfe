"""A sentence to parse.

Its readings follow these rules, which the search and the models each apply alone. The checker
knows nothing of tokens or pieces: it has a grammar of its own.

1. Pieces cover the sentence. Each opening starts a command, and the pieces up to the next are its.
2. A phrase takes a role whose table has its preposition with one of its cases.
3. A role is filled once. A phrase may join the one just before it and share its role; if it has no
   preposition, it then shares that too.
4. A command *mentions* each of its phrases, and as они each role that has several phrases.
   A pronoun stands for a mention in the latest earlier command that has any for that pronoun.
5. An opening that may borrow, with the next command straight after it, takes that command's `main`
   if its verb is transitive and no phrase of that role has a preposition.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from puzzles.command.lexicon import Lexicon
from puzzles.command.pieces import Piece, find_pieces
from puzzles.command.tokens import Token, tokenize, word_spans
from puzzles.errors import InputError

MOST_WORDS = 200
MOST_PARSES = 5_000
"""Each ambiguous command multiplies them. Past this many, every solver gives up."""
TOO_AMBIGUOUS = (
    f"the sentence can be parsed in more than {MOST_PARSES:,} ways, which is the limit; "
    "give its commands one at a time"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    lexicon: Lexicon

    def __post_init__(self) -> None:
        long = len(self.text) > MOST_WORDS
        if long and any(islice(word_spans(self.text), MOST_WORDS, MOST_WORDS + 1)):
            raise InputError(f"a sentence may have at most {MOST_WORDS} words")

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text, self.lexicon)

    @cached_property
    def pieces(self) -> list[list[Piece]]:
        """By the token that they start at."""
        return find_pieces(self.tokens, self.lexicon)

    def quote(self, start: int, end: int) -> str:
        """Some tokens as typed, without a leading link."""
        tokens = self.tokens[start + bool(self.tokens[start].link) : end]
        typed = " ".join(token.typed for token in tokens).replace(" ,", ",")
        return f"«{typed if len(typed) <= 60 else typed[:59] + '…'}»"
