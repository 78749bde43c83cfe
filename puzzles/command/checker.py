"""Whether one line is a reading of a sentence. It follows the line's claims through the words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.command.instance import Sentence
from puzzles.command.lexicon import ROLES
from puzzles.command.pieces import Manner, Opening, Phrase
from puzzles.command.reading import COMMAND_SEPARATOR, Thing, command_text
from puzzles.command.senses import AND, THEY, fold
from puzzles.errors import InputError, excerpt
from puzzles.record import Checked

_FIELDS = ("verb", "directive", *ROLES, "adverb")
_OBJECT = re.compile(r"([^][*]+)(?:\[([^][]+)\])?(\*[0-9]+)?")

Mentions = frozenset[tuple[str, tuple[str, ...]]]
"""A pronoun, and the objects that it can stand for."""


class _Claim(NamedTuple):
    verb: str
    directive: bool
    roles: dict[str, tuple[str, ...]]
    adverbs: frozenset[str]


class _Progress(NamedTuple):
    """How much of a claim the words up to `at` bear out."""

    at: int
    adverbs: frozenset[str]
    roles: tuple[tuple[str, tuple[str, ...]], ...] = ()
    preposition: str | None = None
    """That of the last piece, if it was a phrase."""
    mentions: Mentions = frozenset()


def check(sentence: Sentence, line: str) -> Checked:
    try:
        claims = [_read_claim(text) for text in fold(line).split(";")]
    except InputError as error:
        return Checked(error.cause)
    places: set[tuple[int, Mentions]] = {(0, frozenset())}
    for number, claim in enumerate(claims, 1):
        tried = [
            (progress, memory)
            for start, memory in places
            for progress in _follow(sentence, claim, start, memory)
        ]
        places = {
            (progress.at, _remember(memory, progress.mentions))
            for progress, memory in tried
            if not _unmet(claim, progress) and _command_may_end(sentence, progress.at)
        }
        if not places:
            where = f"command {number}: " if len(claims) > 1 else ""
            return Checked(where + _fault(sentence, claim, [progress for progress, _ in tried]))
    if (end := max(at for at, _ in places)) < len(sentence.tokens):
        return Checked(f"it leaves out {sentence.quote(end, len(sentence.tokens))}")
    return Checked(identity=COMMAND_SEPARATOR.join(command_text(*claim) for claim in claims))


def _read_claim(text: str) -> _Claim:
    fields: dict[str, list[str]] = {}
    for field in text.split():
        name, _, value = field.partition("=")
        if name not in _FIELDS or not value:
            raise InputError(f"{excerpt(field)} is not NAME=WORD, for one of {', '.join(_FIELDS)}")
        if name in fields:
            raise InputError(f"a command has {name}= twice")
        fields[name] = value.split("+")
    heads = fields.get("verb", []) + fields.get("directive", [])
    if len(heads) != 1:
        raise InputError("a command has exactly one verb= or directive=")
    roles = {
        role: tuple(dict.fromkeys(map(_object, fields[role]))) for role in ROLES if role in fields
    }
    return _Claim(heads[0], "directive" in fields, roles, frozenset(fields.get("adverb", ())))


def _object(text: str) -> str:
    if not (match := _OBJECT.fullmatch(text)):
        raise InputError(f"{excerpt(text)} is not an object such as монета[золотой]*3")
    adjectives = f"[{','.join(sorted(set(match[2].split(','))))}]" if match[2] else ""
    return match[1] + adjectives + (match[3] or "")


def _follow(sentence: Sentence, claim: _Claim, start: int, memory: Mentions) -> set[_Progress]:
    """Every way to read on from `start` that says nothing against the claim."""
    seen: set[_Progress] = set()
    pieces = [*sentence.pieces, []]
    for opening in pieces[start]:
        if not isinstance(opening, Opening):
            continue
        if (opening.verb.base, opening.directive) != (claim.verb, claim.directive):
            continue
        waiting = [_Progress(opening.end, frozenset(word.base for word in opening.adverbs))]
        while waiting:
            progress = waiting.pop()
            may_lack_phrase = bool(progress.roles) or not opening.implied
            if may_lack_phrase:
                if progress in seen:
                    continue
                seen.add(progress)
            for piece in pieces[progress.at]:
                if isinstance(piece, Phrase):
                    waiting += _place(piece, opening, claim, progress, memory)
                elif isinstance(piece, Manner) and may_lack_phrase:
                    adverbs = progress.adverbs | {word.base for word in piece.adverbs}
                    if adverbs <= claim.adverbs:
                        waiting += [
                            progress._replace(at=piece.end, adverbs=adverbs, preposition=None)
                        ]
    return seen


def _place(
    phrase: Phrase, opening: Opening, claim: _Claim, before: _Progress, memory: Mentions
) -> Iterator[_Progress]:
    own = phrase.preposition.base if phrase.preposition else ""
    ways: list[tuple[str, str, tuple[str, ...]]] = []
    if phrase.link != AND:
        ways += [(role, own, ()) for role in claim.roles if role not in dict(before.roles)]
    if phrase.link and before.preposition is not None:
        ways.append((before.roles[-1][0], own or before.preposition, before.roles[-1][1]))
    for role, preposition, earlier in ways:
        frames = opening.table.get(role, ())
        pronouns = {pronoun for case, pronoun in phrase.cases if (preposition, case) in frames}
        for objects, mentioned in _meanings(phrase, pronouns, memory):
            group = tuple(dict.fromkeys(earlier + objects))
            if group == claim.roles[role][: len(group)]:
                others = before.roles[:-1] if earlier else before.roles
                mentions = before.mentions | {(pronoun, objects) for pronoun in mentioned}
                if earlier:
                    mentions |= {(THEY, claim.roles[role])}
                roles = (*others, (role, group))
                yield _Progress(phrase.end, before.adverbs, roles, preposition, mentions)


def _meanings(
    phrase: Phrase, pronouns: set[str], memory: Mentions
) -> list[tuple[tuple[str, ...], set[str]]]:
    if isinstance(phrase.head, Thing):
        return [((phrase.head.text,), pronouns)] if pronouns else []
    return [(objects, {pronoun}) for pronoun, objects in memory if pronoun in pronouns]


def _remember(memory: Mentions, mentions: Mentions) -> Mentions:
    renewed = {pronoun for pronoun, _ in mentions}
    return mentions | {mention for mention in memory if mention[0] not in renewed}


def _command_may_end(sentence: Sentence, at: int) -> bool:
    return at == len(sentence.tokens) or bool(sentence.tokens[at].link)


def _unmet(claim: _Claim, progress: _Progress) -> str | None:
    for role, objects in claim.roles.items():
        if dict(progress.roles).get(role) != objects:
            return f"the words do not give {excerpt(role + '=' + '+'.join(objects), 60)}"
    if claim.adverbs != progress.adverbs:
        return f"the adverbs are {', '.join(sorted(progress.adverbs)) or 'none'}"
    return None


def _fault(sentence: Sentence, claim: _Claim, tried: list[_Progress]) -> str:
    if not tried:
        return f"the words do not start a command with {excerpt(claim.verb)}"
    best = max(tried, key=lambda progress: (progress.at, progress.roles, sorted(progress.adverbs)))
    if _command_may_end(sentence, best.at):
        return _unmet(claim, best) or ""
    end = max((piece.end for piece in sentence.pieces[best.at]), default=best.at + 1)
    return f"it gives {sentence.quote(best.at, end)} no role that {claim.verb} allows it"
