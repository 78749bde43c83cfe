"""Whether one line is a reading of a sentence. It follows the line's claims through the words.

It starts from the sentence's text and the lexicon. How words are found, how they agree and what
governs them is all written here a second time, so that a fault in the solvers' grammar shows.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from puzzles.command.checker.claims import Claim, Objects, read_claim
from puzzles.command.checker.openings import (
    Opening,
    adverb_sets,
    openings,
    takes_direct_object,
)
from puzzles.command.checker.phrases import THEY, Phrase, phrases_at, run_ends
from puzzles.command.checker.words import AND, COMMA, NONE, STOP, words_of
from puzzles.command.instance import Sentence
from puzzles.command.reading import COMMAND_SEPARATOR, command_text
from puzzles.command.senses import fold
from puzzles.errors import InputError, excerpt
from puzzles.record import Checked

Mentions = frozenset[tuple[str, Objects]]
"""A pronoun, and the objects that it can stand for."""


class _Place(NamedTuple):
    """Where a command starts, and what those before it have left."""

    at: int
    memory: Mentions = frozenset()
    owed: Objects | None = None
    """What the verb before it claims to share with it, if that verb shares what it can."""


class _Progress(NamedTuple):
    """How much of a claim the words up to `at` bear out."""

    at: int
    adverbs: frozenset[str]
    roles: tuple[tuple[str, Objects], ...] = ()
    preposition: str | None = None
    """That of the last words, if they were a phrase."""
    mentions: Mentions = frozenset()
    direct: bool = True
    """No phrase of `main` has a preposition."""


def check(sentence: Sentence, line: str) -> Checked:
    try:
        claims = [read_claim(text) for text in fold(line).split(";")]
    except InputError as error:
        return Checked(error.cause)
    walk = _walk(sentence)
    places = {_Place(0)}
    for number, claim in enumerate(claims, 1):
        places, fault = walk.onward(places, claim)
        if not places:
            return Checked(f"command {number}: {fault}" if len(claims) > 1 else fault)
    if (end := max(place.at for place in places)) < walk.end:
        return Checked(f"it leaves out {walk.quote(end, walk.end)}")
    return Checked(identity=COMMAND_SEPARATOR.join(command_text(*claim) for claim in claims))


class _Walk:
    def __init__(self, sentence: Sentence) -> None:
        self.lexicon = sentence.lexicon
        self.words = words_of(sentence.text, sentence.lexicon)
        self.end = len(self.words) - 1
        self._phrases_at = cache(partial(phrases_at, self.words))

    def quote(self, start: int, end: int) -> str:
        typed = " ".join(word.typed for word in self.words[start:end])
        return f"«{excerpt(typed, 60)[1:-1]}»"

    def onward(self, places: set[_Place], claim: Claim) -> tuple[set[_Place], str]:
        """Where the next command may start, and the fault of the attempt that got furthest."""
        onward, faults = (
            set(),
            [(-1, f"the words do not start a command with {excerpt(claim.verb)}")],
        )
        for place in places:
            for opening in openings(self.words, place.at, claim, self.lexicon):
                for progress in self._follow(claim, opening, place):
                    borrows = opening.may_borrow and progress.at == opening.end
                    owed = claim.roles.get("main", ()) if borrows else None
                    if owed:
                        progress = progress._replace(roles=(("main", owed),))
                    if fault := self._fault(claim, opening, progress, place.owed):
                        faults.append((progress.at, fault))
                    else:
                        onward.add(_Place(progress.at, _remember(place.memory, progress), owed))
        return onward, max(faults)[1]

    def _follow(self, claim: Claim, opening: Opening, place: _Place) -> set[_Progress]:
        """Every way to read on from an opening that says nothing against the claim."""
        first = _Progress(opening.end, opening.adverbs)
        seen, waiting = set(), [first]
        while waiting:
            if (progress := waiting.pop()) in seen:
                continue
            seen.add(progress)
            # A bare destination's first word comes after the stop that opens its command.
            joint = NONE if progress.at == place.at else self.words[progress.at].joint
            if joint == STOP:
                continue
            for phrase in self._phrases_at(progress.at):
                waiting += _placed(phrase, joint, opening, claim, progress, place.memory)
            if joint in (NONE, COMMA) and (progress.roles or not opening.implied):
                waiting += self._with_adverbs(claim, progress)
        return seen - {first} if opening.implied else seen

    def _with_adverbs(self, claim: Claim, before: _Progress) -> Iterator[_Progress]:
        for end in run_ends(self.words, before.at, "adverb", (AND,))[1:]:
            for adverbs in adverb_sets(self.words[before.at : end]):
                if adverbs <= claim.adverbs:
                    yield before._replace(
                        at=end, adverbs=before.adverbs | adverbs, preposition=None
                    )

    def _fault(
        self, claim: Claim, opening: Opening, progress: _Progress, owed: Objects | None
    ) -> str | None:
        """Why the command cannot end here."""
        if self.words[progress.at].joint == NONE:
            ends = [phrase.end for phrase in self._phrases_at(progress.at)]
            words = self.quote(progress.at, max(ends, default=progress.at + 1))
            return f"it gives {words} no role that {claim.verb} allows it"
        for role, objects in claim.roles.items():
            if dict(progress.roles).get(role) != objects:
                return f"the words do not give {excerpt(role + '=' + '+'.join(objects), 60)}"
        if claim.adverbs != progress.adverbs:
            return f"the adverbs are {', '.join(sorted(progress.adverbs)) or 'none'}"
        lends = progress.direct and takes_direct_object(opening.table)
        shared = claim.roles.get("main", ()) if lends else ()
        if owed is not None and owed != shared:
            return f"the verb before it shares its direct object: {'+'.join(shared) or 'none'}"
        return None


_walk = lru_cache(maxsize=1)(_Walk)
"""The many readings of an ambiguous sentence are checked one after another."""


def _placed(
    phrase: Phrase, joint: int, opening: Opening, claim: Claim, before: _Progress, memory: Mentions
) -> Iterator[_Progress]:
    """The phrase in a role that is still free, or joined to the phrase before it."""
    ways: list[tuple[str, str, Objects]] = []
    if joint != AND:
        free = claim.roles.keys() - dict(before.roles).keys()
        ways += [(role, phrase.preposition, ()) for role in free]
    if joint != NONE and before.preposition is not None:
        role, earlier = before.roles[-1]
        ways.append((role, phrase.preposition or before.preposition, earlier))
    for role, preposition, earlier in ways:
        frames = opening.table.get(role, ())
        fitting = {pronoun for case, pronoun in phrase.senses if (preposition, case) in frames}
        for objects, pronouns in _meanings(phrase, fitting, memory):
            group = tuple(dict.fromkeys(earlier + objects))
            if group == claim.roles[role][: len(group)]:
                mentions = before.mentions | {(pronoun, objects) for pronoun in pronouns}
                mentions |= {(THEY, claim.roles[role])} if earlier else set()
                roles = (*(before.roles[:-1] if earlier else before.roles), (role, group))
                direct = before.direct and not (role == "main" and preposition)
                yield _Progress(phrase.end, before.adverbs, roles, preposition, mentions, direct)


def _meanings(
    phrase: Phrase, pronouns: set[str], memory: Mentions
) -> list[tuple[Objects, set[str]]]:
    """A noun answers to all its pronouns at once. A pronoun is only one of them."""
    if phrase.thing:
        return [((phrase.thing,), pronouns)] if pronouns else []
    return [(objects, {pronoun}) for pronoun, objects in memory if pronoun in pronouns]


def _remember(memory: Mentions, progress: _Progress) -> Mentions:
    renewed = {pronoun for pronoun, _ in progress.mentions}
    return progress.mentions | {mention for mention in memory if mention[0] not in renewed}
