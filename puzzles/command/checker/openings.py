"""The checker's own rules for how a command starts."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from puzzles.command.checker.claims import Claim
from puzzles.command.checker.phrases import run_ends
from puzzles.command.checker.words import AND, COMMA, NONE, STOP, Word
from puzzles.command.lexicon import Frame, Lexicon, Table
from puzzles.command.senses import ACCUSATIVE, NOMINATIVE, fold

_NEED_NO_OBJECT = ("ждать", "подождать", "слушать", "послушать")


class Opening(NamedTuple):
    end: int
    table: Table
    adverbs: frozenset[str] = frozenset()
    implied: bool = False
    """No verb was typed, so a phrase must come next."""
    may_borrow: bool = False
    """With nothing after it, it takes the next verb's direct object."""


def takes_direct_object(table: Table) -> bool:
    return ("", ACCUSATIVE) in table.get("main", ())


def adverb_sets(words: Sequence[Word]) -> set[frozenset[str]]:
    return set(map(frozenset, product(*(word.bases("adverb") for word in words))))


def _is_directive(words: Sequence[Word], at: int) -> bool:
    """A directive stands alone, and between stops if it is also another word."""
    word = words[at]
    if not word.of("directive"):
        return False
    weakest = min(word.joint, words[at + 1].joint)
    return weakest == STOP or (weakest != NONE and word.of("directive") == list(word.senses))


def openings(words: Sequence[Word], start: int, claim: Claim, lexicon: Lexicon) -> list[Opening]:
    """Each way in which the words from `start` open the claimed command."""
    if not words[start].senses:  # an unknown word, or the sentence has ended
        return []
    if _is_directive(words, start):
        named = claim.directive and claim.verb in words[start].bases("directive")
        return [Opening(start + 1, {})] if named else []
    if claim.directive:
        at = _direction(words, start, lexicon)
        if at is None or claim.verb not in words[at].bases("directive") & lexicon.directions:
            return []
        return [Opening(at + 1, {})]
    return [
        opening._replace(adverbs=adverbs)
        for at in run_ends(words, start, "adverb", (NONE, COMMA, AND))
        for opening in _verbs(words, start, at, claim.verb, lexicon)
        for adverbs in adverb_sets(words[start:at])
    ]


def _verbs(
    words: Sequence[Word], start: int, at: int, verb: str, lexicon: Lexicon
) -> Iterator[Opening]:
    if verb in words[at].bases("verb") and (at == start or words[at].joint in (NONE, COMMA)):
        table = lexicon.tables[verb]
        complete = verb in _NEED_NO_OBJECT or fold(words[at].typed).endswith(("ся", "сь"))
        joined = words[at + 1].joint in (COMMA, AND)
        may_borrow = joined and takes_direct_object(table) and not complete
        yield Opening(at + 1, table, may_borrow=may_borrow)
    if verb == lexicon.go and words[start].joint == STOP and not _is_called(words, at):
        table = lexicon.tables[verb]
        main = (*table.get("main", ()), Frame("", NOMINATIVE))
        yield Opening(at, {**table, "main": main}, implied=True)


def _is_called(words: Sequence[Word], start: int) -> bool:
    """Whether the words name someone, and then after a comma or a `!` go on to say something."""
    named = False
    for word in words[start:-1]:
        is_being = any(it.animate and it.case == NOMINATIVE for it in word.of("noun"))
        if named and word.joint == STOP:
            return word.exclaimed
        if not (is_being or word.of("adjective") or word.of("numeral")):
            return named and word.joint == COMMA
        named = named or is_being
    return False


def _direction(words: Sequence[Word], start: int, lexicon: Lexicon) -> int | None:
    """Where the direction is in «иди вверх», «иди на север» or «на север»."""
    at = start + (lexicon.go in words[start].bases("verb"))
    if at == start and words[start].joint != STOP:
        return None
    at += "на" in words[at].bases("preposition")
    if at == start or any(word.joint != NONE for word in words[start + 1 : at + 1]):
        return None
    is_other_word = words[at].of("noun") or words[at].of("adverb")
    return None if is_other_word or words[at + 1].joint == NONE else at
