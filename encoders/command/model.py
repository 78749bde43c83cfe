"""The readings of a sentence as an exact cover of its tokens, for either back end.

There is a variable for each opening, for each other piece under each opening that can reach it,
and for a phrase one for each role and preposition that the verb's table allows. A pronoun has one
more for each mention that it might stand for. All others are defined by these, so there is one
solution for each parse.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from encoders.booleans import Assignment, Booleans
from puzzles.command.instance import MOST_PARSES, TOO_AMBIGUOUS, Sentence
from puzzles.command.pieces import Manner, Opening, Phrase, is_transitive
from puzzles.command.reading import COMMAND_SEPARATOR, Thing, command_text
from puzzles.command.senses import AND, THEY
from puzzles.solving import Outcome, Proof


@dataclass(eq=False)
class _Placement:
    variable: int
    phrase: Phrase
    role: str
    preposition: str
    joined: bool
    pronouns: set[str]
    referents: dict[int, list["_Placement"]] = field(default_factory=dict)
    """For a pronoun: the variable of each mention, with the placements that it may be made of."""


@dataclass(eq=False)
class _Command:
    variable: int
    opening: Opening
    manners: dict[int, Manner] = field(default_factory=dict)
    placements: list[_Placement] = field(default_factory=list)
    """In the order of the sentence."""


class Model:
    def __init__(self, sentence: Sentence, booleans: Booleans) -> None:
        self.sentence, self.booleans = sentence, booleans
        self.choices: list[int] = []
        """The variables that tell parses apart."""
        self.commands = [
            self._command(piece)
            for pieces in sentence.pieces
            for piece in pieces
            if isinstance(piece, Opening)
        ]
        self._mentions: dict[tuple[_Command, str], dict[int, list[_Placement]]] = {}
        self._each_token_is_covered_once()
        for command in self.commands:
            self._pieces_follow_their_opening(command)
            self._each_role_is_filled_once(command)
            self._pronouns_refer_back(command)

    def _choice(self) -> int:
        self.choices.append(self.booleans.variable())
        return self.choices[-1]

    def _any(self, literals: list[int]) -> int:
        """A variable that is true exactly when one of these is."""
        result = self.booleans.variable()
        self.booleans.clause([-result, *literals])
        for literal in literals:
            self.booleans.clause([-literal, result])
        return result

    def _command(self, opening: Opening) -> _Command:
        command, reached = _Command(self._choice(), opening), {opening.end}
        for at in range(opening.end, len(self.sentence.tokens)):
            for piece in self.sentence.pieces[at] if at in reached else ():
                if isinstance(piece, Manner):
                    command.manners[self._choice()] = piece
                    reached.add(piece.end)
                elif isinstance(piece, Phrase):
                    command.placements += self._placements(piece, opening)
                    reached.add(piece.end)
        return command

    def _placements(self, phrase: Phrase, opening: Opening) -> Iterator[_Placement]:
        own = phrase.preposition.base if phrase.preposition else ""
        for role, frames in opening.table.items():
            for preposition in dict.fromkeys(frame.preposition for frame in frames):
                fitting = {it for case, it in phrase.cases if (preposition, case) in frames}
                if not fitting or own not in ("", preposition):
                    continue
                # A noun answers to all its pronouns at once. A pronoun is only one of them.
                is_noun = isinstance(phrase.head, Thing)
                for pronouns in [fitting] if is_noun else [{it} for it in sorted(fitting)]:
                    if phrase.link != AND and own == preposition:
                        yield _Placement(self._choice(), phrase, role, preposition, False, pronouns)
                    if phrase.link:
                        yield _Placement(self._choice(), phrase, role, preposition, True, pronouns)

    def _each_token_is_covered_once(self) -> None:
        # A sentence of no tokens is given one, which nothing covers.
        covering: list[list[int]] = [[] for _ in range(len(self.sentence.tokens) or 1)]
        for command in self.commands:
            for variable, piece in _pieces(command):
                for at in range(piece.start, piece.end):
                    covering[at].append(variable)
        for variables in covering:
            self.booleans.exactly_one(variables)

    def _pieces_follow_their_opening(self, command: _Command) -> None:
        ending: dict[int, list[int]] = defaultdict(list)
        for variable, piece in _pieces(command):
            ending[piece.end].append(variable)
        for variable, piece in _pieces(command)[1:]:
            self.booleans.clause([-variable, *ending[piece.start]])
        if command.opening.implied:
            first = [
                it.variable for it in command.placements if it.phrase.start == command.opening.end
            ]
            self.booleans.clause([-command.variable, *first])

    def _each_role_is_filled_once(self, command: _Command) -> None:
        for role in command.opening.table:
            placements = [it for it in command.placements if it.role == role]
            self.booleans.at_most_one([it.variable for it in placements if not it.joined])
            for placement in (it for it in placements if it.joined):
                partners = [
                    it.variable
                    for it in placements
                    if it.phrase.end == placement.phrase.start
                    and (placement.phrase.preposition or it.preposition == placement.preposition)
                ]
                self.booleans.clause([-placement.variable, *partners])

    def _pronouns_refer_back(self, command: _Command) -> None:
        for placement in command.placements:
            if isinstance(placement.phrase.head, Thing):
                continue
            (pronoun,) = placement.pronouns
            superseded = self._any([])
            for earlier in reversed(self.commands):
                if earlier.opening.end > command.opening.start:
                    continue
                if not (mentions := self._mentions_of(earlier, pronoun)):
                    continue
                for mention, members in mentions.items():
                    placement.referents[refers := self._choice()] = members
                    self.booleans.clause([-refers, mention])
                    self.booleans.clause([-refers, -superseded])
                superseded = self._any([superseded, *mentions])
            self.booleans.exactly_one([-placement.variable, *placement.referents])

    def _mentions_of(self, command: _Command, pronoun: str) -> dict[int, list[_Placement]]:
        """A literal for each mention that the command can make, and what it consists of."""
        if (command, pronoun) not in self._mentions:
            mentions = {it.variable: [it] for it in command.placements if pronoun in it.pronouns}
            for role in command.opening.table if pronoun == THEY else ():
                members = [it for it in command.placements if it.role == role]
                if joins := [it.variable for it in members if it.joined]:
                    mentions[self._any(joins)] = members
            self._mentions[command, pronoun] = mentions
        return self._mentions[command, pronoun]

    def decode(self, true: Assignment) -> str:
        objects: dict[_Placement, list[str]] = {}
        commands = [it for it in self.commands if it.variable in true]
        for placement in (it for each in commands for it in each.placements if it.variable in true):
            objects[placement] = _objects(placement, objects, true)
        texts: list[str] = []
        lent: list[str] = []
        for command in reversed(commands):  # A verb may borrow the object of the one after it.
            opening = command.opening
            placed = [it for it in command.placements if it in objects]
            manners = [manner for variable, manner in command.manners.items() if variable in true]
            roles: dict[str, list[str]] = defaultdict(list)
            for placement in placed:
                roles[placement.role] += objects[placement]
            if opening.may_borrow and not placed and not manners:
                roles["main"] = lent
            direct = not any(it.preposition for it in placed if it.role == "main")
            lent = roles["main"] if direct and is_transitive(opening.table) else []
            bases = [it.base for it in chain(opening.adverbs, *(each.adverbs for each in manners))]
            texts.append(command_text(opening.verb.base, opening.directive, roles, bases))
        return COMMAND_SEPARATOR.join(reversed(texts))


def _pieces(command: _Command) -> list[tuple[int, Opening | Manner | Phrase]]:
    """The opening first."""
    return [
        (command.variable, command.opening),
        *command.manners.items(),
        *((it.variable, it.phrase) for it in command.placements),
    ]


def _objects(
    placement: _Placement, earlier: dict[_Placement, list[str]], true: Assignment
) -> list[str]:
    if isinstance(placement.phrase.head, Thing):
        return [placement.phrase.head.text]
    members = next(it for refers, it in placement.referents.items() if refers in true)
    return list(dict.fromkeys(text for member in members for text in earlier.get(member, ())))


def outcome(parses: list[str], work: int, proofs: tuple[Proof, ...] = ()) -> Outcome:
    """From every parse, or from one more than the limit."""
    if len(parses) > MOST_PARSES:
        return Outcome("gave-up", work=work, message=TOO_AMBIGUOUS)
    answer = "\n".join(sorted(set(parses))) or None
    return Outcome("solved" if answer else "unsolvable", answer, work=work, proofs=proofs)
