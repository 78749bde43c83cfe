"""Why a sentence has no reading, where the lexicon alone shows it.

A sentence that passes may still have none: two nouns may need one role, or a pronoun may have
nothing to stand for. Only a solver finds that.
"""

from itertools import groupby

from puzzles.command.instance import Sentence
from puzzles.command.lexicon import Frame
from puzzles.command.pieces import LONGEST_RUN, Manner, Opening, Phrase, Piece, addressee
from puzzles.command.senses import COMMA, STOP, fold


def obstacle(sentence: Sentence) -> str | None:
    if unknown := dict.fromkeys(token.typed for token in sentence.tokens if token.unknown):
        return "; ".join(_unknown(sentence, typed) for typed in unknown)
    if not sentence.tokens:
        return "there is no word to parse"
    # The commands that can be under way at each token, each with its last preposition.
    reached: dict[int, dict[tuple[Opening, str], None]] = {0: {}}
    for at, pieces in enumerate(sentence.pieces):
        if at not in reached:
            continue
        for piece in pieces:
            if onward := _onward(piece, list(reached[at])):
                reached.setdefault(piece.end, {}).update(dict.fromkeys(onward))
    if (stuck := max(reached)) == len(sentence.tokens):
        return None
    if reason := _spoken_to(sentence, stuck) or _late_verb(sentence, stuck, list(reached[stuck])):
        return reason
    phrases = [piece for piece in sentence.pieces[stuck] if isinstance(piece, Phrase)]
    if phrases and reached[stuck]:
        opening, _ = next(iter(reached[stuck]))
        return f"{sentence.quote(stuck, phrases[-1].end)} fits no role: {accepts(opening)}"
    return _stray(sentence, stuck)


def _spoken_to(sentence: Sentence, stuck: int) -> str | None:
    if sentence.tokens[stuck].link == STOP and (end := addressee(sentence.tokens, stuck + 1)):
        return f"{sentence.quote(stuck, end)} is spoken to, but commands are only for the player"
    return None


def _late_verb(sentence: Sentence, stuck: int, commands: list[tuple[Opening, str]]) -> str | None:
    """A verb after the words that fit nowhere is the likelier fault, as in «мечом убей»."""
    verbless = all(opening.implied for opening, _ in commands)
    for at in range(stuck + 1 + bool(sentence.tokens[stuck].link), len(sentence.tokens)):
        token = sentence.tokens[at]
        if token.link > (COMMA if verbless else 0):
            break
        if token.of("verb") and not token.of("noun"):
            return f"{sentence.quote(at, at + 1)} is out of place: {_ADVICE['verb']}"
    return None


def _onward(piece: Piece, commands: list[tuple[Opening, str]]) -> list[tuple[Opening, str]]:
    if isinstance(piece, Opening):
        return [(piece, "")]
    if isinstance(piece, Manner):
        return [(opening, "") for opening, _ in commands]
    return [
        (opening, preposition)
        for opening, last in commands
        for preposition in (
            [piece.preposition.base] if piece.preposition else ["", last] if piece.link else [""]
        )
        for frames in opening.table.values()
        if any((preposition, case) in frames for case, _ in piece.cases)
    ]


def accepts(opening: Opening) -> str:
    roles = [f"{role} ({_written(frames)})" for role, frames in opening.table.items()]
    verb = f"with no verb before it, {opening.verb.base}" if opening.implied else opening.verb.base
    return f"{verb} takes {', '.join(roles) or 'no object'}"


def _written(frames: tuple[Frame, ...]) -> str:
    """As in a lexicon: «instrumental; из, с + genitive»."""
    groups = groupby(frames, lambda frame: (bool(frame.preposition), frame.case))
    return "; ".join(
        f"{', '.join(frame.preposition for frame in group)} + {case}" if governed else case
        for (governed, case), group in groups
    )


def _unknown(sentence: Sentence, typed: str) -> str:
    nearest = sentence.lexicon.nearest(fold(typed))
    shown = typed if len(typed) <= 40 else typed[:39] + "…"
    latin = [letter for letter in typed if letter.isascii() and letter.isalpha()]
    mixed = f", with a Latin {latin[0]}" if latin and not typed.isascii() else ""
    return f"unknown word «{shown}»{mixed}" + (f" (the nearest is «{nearest}»)" if nearest else "")


_ADVICE = {
    "verb": "a verb comes first in its command, and commands need «и» or punctuation between them",
    "preposition": "a preposition needs a noun after it, with adjectives and numeral that agree",
    "adjective": "an adjective needs a noun that agrees with it in case, number and gender, "
    f"and at most {LONGEST_RUN} may stand in a row",
    "numeral": "a numeral needs a noun after it, in the form that the number takes",
    "pronoun": "this form of the pronoun needs a preposition",
    "directive": "a directive stands alone",
}


def _stray(sentence: Sentence, stuck: int) -> str:
    link = sentence.tokens[stuck].link
    at = stuck + bool(link)
    part = sentence.tokens[at].senses[0].part
    advice = _ADVICE.get(part, "a command needs a verb")
    if link == STOP and part == "preposition":
        advice = "a command needs a verb"
    return f"{sentence.quote(at, at + 1)} is out of place: {advice}"
