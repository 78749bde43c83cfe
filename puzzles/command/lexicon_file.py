"""Reading an author's TOML file. Every mistake is named by its entry."""

import gzip
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

from puzzles.command import morphology
from puzzles.command.lexicon import DEFAULT_NAME, ROLES, Frame, Lexicon, Table
from puzzles.command.morphology import Form
from puzzles.command.senses import (
    ACCUSATIVE,
    CASES,
    DIRECTIONS,
    GENDERS,
    GENITIVE,
    LINKS,
    NUMERALS,
    PREPOSITION_BASES,
    PRONOUNS,
    Sense,
    fold,
)
from puzzles.errors import InputError, excerpt
from puzzles.files import shipped
from puzzles.source import Source

SHIPPED = "lexicon.toml"
SHIPPED_SENSES = "lexicon-senses.json.gz"

SECTIONS = {
    "verbs": ("words", *ROLES, "forms", "abbreviations"),
    "nouns": ("words", "forms", "gender", "animate", "abbreviations"),
    "adjectives": ("words",),
    "adverbs": ("words",),
    "directives": ("words",),
    "directions": ("words",),
}
"""The keys that an entry of each may have."""

_RUSSIAN_CASES = "именительный родительный дательный винительный творительный предложный"
_CASE_NAMES = dict(zip((*CASES, *_RUSSIAN_CASES.split()), CASES * 2, strict=True))
_LATIN = re.compile("[a-z]")
_MIXED = re.compile("[a-z][а-я]|[а-я][a-z]")
_WORD = re.compile(r"[^\W\d_]+(-[^\W\d_]+)*")


def load(
    path: str | Path | None = None, *, skip_unknown: bool = False, encoding: str | None = None
) -> Lexicon:
    """An author's lexicon, or the shipped one."""
    if path is None:
        source, name = Source.from_path(shipped(SHIPPED)), DEFAULT_NAME
    else:
        source = Source.from_path(path, encoding)
        name = f"./{DEFAULT_NAME}" if source.name == DEFAULT_NAME else source.name
    return from_toml("\n".join(line.text for line in source.lines()), name, skip_unknown)


def from_stored(stored: Mapping[str, Any]) -> Lexicon:
    name, toml, skip = stored.get("name"), stored.get("toml"), stored.get("skip_unknown") is True
    if isinstance(name, str) and isinstance(toml, str):
        return from_toml(toml, name, skip)
    lexicon = load(skip_unknown=skip)
    if name != DEFAULT_NAME or stored.get("sha256") != lexicon.stored()["sha256"]:
        raise InputError("the stored lexicon is damaged, or is not the one that this version ships")
    return lexicon


@lru_cache(8)
def from_toml(toml: str, name: str, skip_unknown: bool = False) -> Lexicon:
    if skip_unknown:
        return replace(from_toml(toml, name, False), skip_unknown=True)
    document = _document(toml, name)
    entries = list(_entries(document, name))
    tables = {
        entry.words[0]: {role: frames for role in ROLES if (frames := entry.frames(role))}
        for entry in entries
        if entry.section == "verbs"
    }
    if not tables:
        raise InputError("it has no verbs; add one under [[verbs]]", name)
    senses = _shipped_senses(toml) if name == DEFAULT_NAME else None
    senses = senses or _senses(entries, tables.values())
    directions = frozenset(entry.words[0] for entry in entries if entry.is_direction)
    return Lexicon(name, toml, senses, tables, _go(document, tables, name), False, directions)


def _senses(entries: list["_Entry"], tables: Iterable[Table]) -> dict[str, tuple[Sense, ...]]:
    senses: dict[str, dict[Sense, None]] = {}
    for forms in (*(entry.forms() for entry in entries), _small_words(tables)):
        for spelling, sense in forms:
            senses.setdefault(spelling, {})[sense] = None
    return {spelling: tuple(found) for spelling, found in senses.items()}


def packed_senses(lexicon: Lexicon) -> bytes:
    """The contents of SHIPPED_SENSES, which spares the default lexicon loading pymorphy3."""
    text = json.dumps({"toml": lexicon.toml, "senses": lexicon.senses}, ensure_ascii=False)
    return gzip.compress(text.encode(), mtime=0)


def _shipped_senses(toml: str) -> dict[str, tuple[Sense, ...]] | None:
    """None if the lexicon has been edited since they were packed."""
    packed = json.loads(gzip.decompress(shipped(SHIPPED_SENSES).read_bytes()))
    if packed["toml"] != toml:
        return None
    return {word: tuple(map(Sense._make, found)) for word, found in packed["senses"].items()}


def _document(toml: str, name: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(toml)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not TOML: {error}", name) from None
    for key in document:
        if key not in (*SECTIONS, "go"):
            raise InputError(f"unknown key {excerpt(key)}; use {', '.join(SECTIONS)} or go", name)
    return document


def _go(document: Mapping[str, Any], tables: Mapping[str, Table], name: str) -> str | None:
    if "go" not in document:
        return "идти" if "идти" in tables else None
    if (go := fold(str(document["go"]))) not in tables:
        raise InputError(f"go: {excerpt(go)} is not the first word of any verb", name)
    return go


def _small_words(tables: Iterable[Table]) -> Iterator[Form]:
    own = [frame.preposition for table in tables for role in table.values() for frame in role]
    for spelling, base in ({word: word for word in own if word} | PREPOSITION_BASES).items():
        yield spelling, Sense("preposition", base)
    for pronoun, by_case in PRONOUNS.items():
        for case, spellings in zip(CASES, by_case, strict=True):
            yield from ((word, Sense("pronoun", pronoun, case)) for word in spellings.split())
    for count, word in NUMERALS.items():
        yield from morphology.numeral_forms(word, count)


def _preposition_fault(text: str) -> str | None:
    words = text.split()
    if any(word in _CASE_NAMES for word in words):
        return "cannot be a preposition; put ; between cases"
    if any(not _WORD.fullmatch(word) or word in (*LINKS, "или") for word in words):
        return "cannot be a preposition; put commas between prepositions, and ; between cases"
    several = len(words) > 1 and all(word in PREPOSITION_BASES for word in words)
    if several and text not in PREPOSITION_BASES:
        return "is several prepositions; put commas between them"
    if _LATIN.search(text):
        return "has Latin letters; retype it in Russian ones"
    return None


def _entries(document: Mapping[str, Any], name: str) -> Iterator["_Entry"]:
    for section in SECTIONS:
        listed = document.get(section, [])
        if not isinstance(listed, list):
            raise InputError(f"{section} must be a list: {section} = [...] or [[{section}]]", name)
        entry_of: dict[str, int] = {}
        for number, fields in enumerate(listed, 1):
            fields = fields if isinstance(fields, dict) else {"words": fields}
            entry = _Entry(name, section, number, fields)
            entry.check_keys()
            if (first := entry_of.setdefault(entry.words[0], number)) != number:
                entry.fail(f"it repeats entry {first}")
            yield entry


@dataclass(frozen=True)
class _Entry:
    file: str
    section: str
    number: int
    fields: Mapping[str, Any]

    def fail(self, cause: str) -> NoReturn:
        words = self.fields.get("words")
        shown = f" {excerpt(str(words[0] if isinstance(words, list) else words))}" if words else ""
        raise InputError(f"{self.section}, entry {self.number}{shown}: {cause}", self.file)

    def check_keys(self) -> None:
        for key in self.fields:
            if key in (*SECTIONS, "go"):
                self.fail(f"move `{key} = ...` above the first [[...]] heading")
            if key not in SECTIONS[self.section]:
                self.fail(f"unknown key {excerpt(key)}; use {', '.join(SECTIONS[self.section])}")

    def _texts(self, key: str, separator: str) -> list[str]:
        """A list of strings, or one string with separators, comes to the same."""
        value = self.fields.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self.fail(f"{key} must be text, or a list of texts")
        return [text for item in items for part in item.split(separator) if (text := fold(part))]

    def _spellings(self, key: str) -> list[str]:
        spellings = self._texts(key, ",")
        for word in spellings:
            if not _WORD.fullmatch(word):
                self.fail(f"{excerpt(word)} is not one word; put commas between words")
            if _MIXED.search(word):
                self.fail(f"{excerpt(word)} mixes Latin letters with Russian ones; retype it")
            if word in LINKS and self.section not in ("directives", "directions"):
                self.fail(f"{excerpt(word)} is taken: it joins objects or commands")
        return spellings

    @property
    def words(self) -> list[str]:
        """The base, then its synonyms."""
        return self._spellings("words") or self.fail("it has no words")

    @property
    def is_direction(self) -> bool:
        known = self.section == "directives" and not DIRECTIONS.isdisjoint(self.words)
        return known or self.section == "directions"

    def frames(self, role: str) -> tuple[Frame, ...]:
        frames = []
        for text in self._texts(role, ";"):
            prepositions, _, case = map(str.strip, text.rpartition("+"))
            if case not in _CASE_NAMES:
                self.fail(
                    f"{role}: {excerpt(case)} is not a case; write CASE or PREPOSITION + CASE, "
                    f"with one of {', '.join(CASES)}"
                )
            for word in map(str.strip, prepositions.split(",")):
                if fault := _preposition_fault(word):
                    self.fail(f"{role}: {excerpt(word)} {fault}")
                frames.append(Frame(PREPOSITION_BASES.get(word, word), _CASE_NAMES[case]))
        return tuple(dict.fromkeys(frames))

    def forms(self) -> list[Form]:
        words, listed = self.words, self._spellings("forms")
        if listed and listed[0] not in words:
            self.fail(f"forms must start with one of its words, not {excerpt(listed[0])}")
        if "gender" in self.fields and not listed:
            self.fail("gender goes with forms; the dictionary knows that of any other noun")
        inflected = [
            self._inflect(it, words[0], listed if it in listed[:1] else []) for it in words
        ]
        # An abbreviation does not inflect: it stands for any form of the base.
        short = [
            (it, sense) for it in self._spellings("abbreviations") for _, sense in inflected[0]
        ]
        return [*chain(*inflected), *short]

    def _inflect(self, word: str, base: str, listed: list[str]) -> list[Form]:
        match self.section:
            case "verbs":
                forms = morphology.verb_forms(word, base)
                forms += [(spelling, Sense("verb", base)) for spelling in listed]
                wanted = "an infinitive in the dictionary; correct it, or list its forms"
            case "nouns":
                animate = self.fields.get("animate")
                if not isinstance(animate, bool | None):
                    self.fail("animate must be true or false")
                if listed:
                    return self._listed_noun(base, listed, animate)
                forms = morphology.noun_forms(word, base, animate)
                wanted = "a nominative noun in the dictionary; correct it, or list its forms"
            case "adjectives":
                forms, wanted = morphology.adjective_forms(word, base), "a nominative adjective"
            case _:
                return [(word, Sense("adverb" if self.section == "adverbs" else "directive", base))]
        return forms or self.fail(f"{excerpt(word)} is not {wanted}")

    def _listed_noun(self, base: str, listed: list[str], animate: bool | None) -> list[Form]:
        if len(listed) not in (6, 12):
            self.fail(
                f"it has {len(listed)} forms; list 6 ({', '.join(CASES)}), or 12 with the plural"
            )
        gender = self.fields.get("gender")
        if gender not in (*GENDERS, "plural"):
            self.fail(f"with forms, give gender: {', '.join(GENDERS)} or plural")
        if animate is None:
            last = dict(zip(CASES, listed[-6:], strict=True))
            animate = last[ACCUSATIVE] == last[GENITIVE] != listed[-6]
        plural = gender == "plural"
        return [
            (
                word,
                Sense("noun", base, case, plural or at >= 6, None if plural else gender, animate),
            )
            for at, (word, case) in enumerate(zip(listed, CASES * 2, strict=False))
        ]
