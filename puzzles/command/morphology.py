"""Inflected forms, from pymorphy3's dictionary. Every reading is kept, however rare."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from puzzles.command.senses import (
    ACCUSATIVE,
    CASES,
    FEMININE,
    GENDERS,
    GENITIVE,
    NOMINATIVE,
    PREPOSITIONAL,
    Part,
    Sense,
    fold,
)

Form = tuple[str, Sense]

_CASES = dict(zip(("nomn", "gent", "datv", "accs", "ablt", "loct"), CASES, strict=True)) | {
    "gen2": GENITIVE,  # чаю
    "loc2": PREPOSITIONAL,  # в лесу
}
_GENDERS = dict(zip(("masc", "femn", "neut"), GENDERS, strict=True))
_ANIMATE = {"anim": True, "inan": False}
_NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}
_MODEL_ADJECTIVES = {
    "[гкх]ий": "мягкий",
    "[жчшщ]ий": "свежий",
    "ний": "синий",
    "ый": "новый",
    "[гкхжчшщ]ой": "сухой",
    "ой": "золотой",
}


@cache
def _analyzer() -> Any:
    import pymorphy3

    # Guessing at unknown words and ranking readings are not wanted, and take time to load.
    units = [pymorphy3.units.DictionaryAnalyzer()]
    return pymorphy3.MorphAnalyzer(lang="ru", units=units, probability_estimator_cls=None)


def _lexemes(word: str, *grammemes: str) -> list[list[Any]]:
    parses = [
        parse for parse in _analyzer().parse(word) if parse.tag.grammemes.issuperset(grammemes)
    ]
    # Сапоги may stand for сапог, and Роза for a girl, but only where the word is nothing else.
    parses = [parse for parse in parses if fold(parse.normal_form) == word] or parses
    parses = [parse for parse in parses if not parse.tag.grammemes & _NAMES] or parses
    # Соль is salt before it is the note, whose one form would fit every role.
    parses = [parse for parse in parses if "Fixd" not in parse.tag.grammemes] or parses
    return [parse.lexeme for parse in parses]


def _declined(lexeme: list[Any], part: Part, base: str) -> Iterator[Form]:
    for form in lexeme:
        # As plain strings: pymorphy3's own raise an error when compared with any other text.
        tags = {str(grammeme) for grammeme in form.tag.grammemes}
        case = _CASES.get(str(form.tag.case))
        if case and not tags & {"Supr", "Abbr"}:
            gender = None if "ms-f" in tags else _GENDERS.get(str(form.tag.gender))
            animate = None if "Inmx" in tags else _ANIMATE.get(str(form.tag.animacy))
            yield fold(form.word), Sense(part, base, case, "plur" in tags, gender, animate)


def noun_forms(word: str, base: str, animate: bool | None) -> list[Form]:
    wanted = () if animate is None else ("anim" if animate else "inan",)
    lexemes = _lexemes(word, "NOUN", "nomn", *wanted) or _lexemes(word, "NOUN", "nomn")
    forms = [form for lexeme in lexemes for form in _declined(lexeme, "noun", base)]
    return forms if animate is None else list(_with_animacy(forms, animate))


def _with_animacy(forms: list[Form], animate: bool) -> Iterator[Form]:
    """Where the accusative borrows a form, an animate noun takes the genitive's."""
    lender = GENITIVE if animate else NOMINATIVE
    own_accusative = any(sense.case == ACCUSATIVE and word[-1] in "ую" for word, sense in forms)
    for word, sense in forms:
        borrows = sense.plural or not (own_accusative or sense.gender == FEMININE)
        if not (borrows and sense.case == ACCUSATIVE):
            yield word, sense._replace(animate=animate)
        if borrows and sense.case == lender:
            yield word, sense._replace(case=ACCUSATIVE, animate=animate)


def adjective_forms(word: str, base: str) -> list[Form]:
    """A participle or an invented adjective declines like any other with its ending."""
    if lexemes := _lexemes(word, "ADJF", "nomn"):
        return [form for lexeme in lexemes for form in _declined(lexeme, "adjective", base)]
    plain = word.removesuffix("ся")
    for ending, model in _MODEL_ADJECTIVES.items():
        if re.search(f".{ending}$", plain):
            return [
                (plain[:-2] + spelling[len(model) - 2 :] + word[len(plain) :], sense)
                for spelling, sense in adjective_forms(model, base)
            ]
    return []


def numeral_forms(word: str, count: int) -> list[Form]:
    lexemes = _lexemes(word, "ADJF" if count == 1 else "NUMR", "nomn")
    return [form for lexeme in lexemes for form in _declined(lexeme, "numeral", str(count))]


def verb_forms(word: str, base: str) -> list[Form]:
    """The infinitive and the imperatives: what a player types."""
    return [
        (fold(form.word), Sense("verb", base))
        for lexeme in _lexemes(word, "INFN")
        for form in lexeme
        if not form.tag.grammemes.isdisjoint(("INFN", "excl"))  # `excl`: not "let us"
    ]
