"""Random commands, inflected and shuffled, so that the intended reading is known.

It builds phrases from their meaning, with none of the code that recognises them.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.command.instance import Sentence
from puzzles.command.lexicon import Frame, Lexicon
from puzzles.command.reading import COMMAND_SEPARATOR, command_text
from puzzles.command.senses import (
    ACCUSATIVE,
    GENITIVE,
    NOMINATIVE,
    PREPOSITION_BASES,
    THEY,
    Part,
    Sense,
)
from puzzles.record import Case, stream

PRONOUN_SHARE = 0.4


def generate(lexicon: Lexicon, seed: int, count: int) -> Iterator[Case[Sentence]]:
    for number in range(1, count + 1):
        chance = stream(seed, "command", number)
        author = Author(lexicon, chance, extras=chance.choice((0, 0.25)))
        text, reading = author.sentence(chance.choice((1, 1, 2, 3)) if author.extras else 1)
        yield Case(f"command-{seed}-{number}", Sentence(text, lexicon), witness=reading)


class _Said(NamedTuple):
    words: str
    objects: tuple[str, ...]
    pronoun: str


class Author:
    def __init__(self, lexicon: Lexicon, chance: random.Random, extras: float = 0) -> None:
        """`extras` is the chance of each adjective, adverb, numeral and further object."""
        self.lexicon, self.chance, self.extras = lexicon, chance, extras
        self._previous: list[_Said] = []
        self._lone = {word for forms in lexicon.forms["directive"].values() for word, _ in forms}

    def sentence(self, commands: int = 1) -> tuple[str, str]:
        """The words and the intended reading."""
        self._previous = []
        if commands == 1 and self._extra() and self._extra() and (lone := self._any("directive")):
            return lone[0], command_text(lone[1], True, {}, ())
        parts = [self._command(first=number == 0) for number in range(commands)]
        link = self.chance.choice((" и ", ", ", ", затем ", ". "))
        if any(" " not in words for words, _ in parts[:-1]):
            link = ". "  # Joined to the next command, a verb alone would share its object.
        text = link.join(words for words, _ in parts)
        if self._extra():
            text = text.capitalize() + self.chance.choice(".!")
        return text, COMMAND_SEPARATOR.join(reading for _, reading in parts)

    def _extra(self) -> bool:
        return self.chance.random() < self.extras

    def _any(self, part: Part) -> tuple[str, str] | None:
        """A spelling and its base."""
        if not (forms := self.lexicon.forms[part]):
            return None
        base = self.chance.choice(list(forms))
        return self.chance.choice(forms[base])[0], base

    def _command(self, first: bool) -> tuple[str, str]:
        verb = self.chance.choice(list(self.lexicon.tables))
        spellings = [word for word, _ in self.lexicon.forms["verb"][verb]]
        # A word that is also a directive, such as выйти, would be read as one if it stood alone.
        spelling = self.chance.choice([it for it in spellings if it not in self._lone] or spellings)
        parts, roles, mentioned = [], {}, []
        for role, frames in self.lexicon.tables[verb].items():
            frame = self.chance.choice(frames)
            if self.chance.random() < (0.95 if role == "main" else 0.7) and (
                group := self._group(frame)
            ):
                words = " и ".join(said.words for said in group)
                parts.append(f"{self._preposition(frame)} {words}".strip())
                roles[role] = tuple(thing for said in group for thing in said.objects)
                mentioned += group + ([_Said(words, roles[role], THEY)] if group[1:] else [])
        self._previous = mentioned
        if first and verb == self.lexicon.go and " " in "".join(parts) and self._extra():
            spelling = ""
        adverb = self._any("adverb") if spelling and self._extra() else None
        parts += adverb[:1] if adverb else ()
        self.chance.shuffle(parts)
        reading = command_text(verb, False, roles, adverb[1:] if adverb else ())
        return " ".join([spelling, *parts]).strip(), reading

    def _preposition(self, frame: Frame) -> str:
        variants = [word for word, base in PREPOSITION_BASES.items() if base == frame.preposition]
        return self.chance.choice(variants) if variants and self._extra() else frame.preposition

    def _group(self, frame: Frame) -> list[_Said]:
        if self._previous and self.chance.random() < PRONOUN_SHARE:
            earlier = self.chance.choice(self._previous)
            spellings = [
                word
                for word, sense in self.lexicon.forms["pronoun"][earlier.pronoun]
                if sense.case == frame.case and word.startswith("н") == bool(frame.preposition)
            ]
            if spellings:
                return [earlier._replace(words=self.chance.choice(spellings))]
        wanted = 1 + (self._extra() and self.chance.random() < 0.5)
        return [said for _ in range(wanted) if (said := self.noun_phrase(frame.case))]

    def noun_phrase(self, case: str) -> _Said | None:
        if not (noun := self._any("noun")):
            return None
        base, plural = noun[1], self.chance.random() < 0.2
        if self._extra() and (counted := self._counted(base, case)):
            return counted
        form = self._form("noun", base, case, plural) or self._form("noun", base, case, not plural)
        if not form:
            return None
        word, sense = form
        adjective = self._any("adjective") if self._extra() else None
        if adjective and (
            modifier := self._form("adjective", adjective[1], case, sense.plural, sense)
        ):
            word, base = f"{modifier[0]} {word}", f"{base}[{adjective[1]}]"
        return _Said(word, (base,), sense.pronoun)

    def _counted(self, base: str, case: str) -> _Said | None:
        count = self.chance.choice((2, 3, 4, 5, 7, 12, 40))
        noun = self._form("noun", base, case, plural=True)
        if not noun:
            return None
        numeral = self._form("numeral", str(count), case, False, noun[1])
        if case in (NOMINATIVE, ACCUSATIVE) and not (numeral and numeral[1].animate):
            noun = self._form("noun", base, GENITIVE, plural=count >= 5)
            numeral = noun and self._form("numeral", str(count), case, False, noun[1])
            numeral = None if numeral and numeral[1].animate else numeral
        if not (noun and numeral):
            return None
        spelling = str(count) if self._extra() else numeral[0]
        return _Said(f"{spelling} {noun[0]}", (f"{base}*{count}",), THEY)

    def _form(
        self, part: Part, base: str, case: str, plural: bool, noun: Sense | None = None
    ) -> tuple[str, Sense] | None:
        forms = [
            (word, sense)
            for word, sense in self.lexicon.forms[part][base]
            if (sense.case, sense.plural) == (case, plural)
            if not noun
            or (sense.gender in (None, noun.gender) and sense.animate in (None, noun.animate))
        ]
        return self.chance.choice(forms) if forms else None
