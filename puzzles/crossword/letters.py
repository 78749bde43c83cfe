"""From text as people write it to the capitals that go into cells."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from puzzles.errors import InputError, excerpt, option

_GREEK_ACCENTS = re.compile("(?<=[\u0370-\u03ff])[\u0300-\u036f]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CLUSTERED = re.compile("[\u0900-\u109f\u1780-\u17ff]")
"""The scripts of South and South-East Asia."""
_SILENT = re.compile("['’‘ʼ`´\u00ad\u200b\ufeff]")
_BREAK = re.compile(r"([\s\-\u2010-\u2015]+)")


class Language(NamedTuple):
    """How its crosswords are spelt. Any accent that is not named here is dropped."""

    name: str
    own_letters: str = ""
    spellings: tuple[tuple[str, str], ...] = ()


LANGUAGES = {
    "de": Language("German", "", (("äÄ", "AE"), ("öÖ", "OE"), ("üÜ", "UE"))),
    "el": Language("Greek"),
    "en": Language("English"),
    "es": Language("Spanish", "Ñ"),
    "fr": Language("French"),
    "ru": Language("Russian", "Й"),
    "tr": Language("Turkish", "ÇĞİÖŞÜ", (("iîÎ", "İ"),)),
}


def language_code(text: str | None) -> str | None:
    """The key of `LANGUAGES` for `tr`, `tr-TR` or `Turkish`."""
    if text is None:
        return None
    for code, language in LANGUAGES.items():
        if re.split("[-_]", text.strip().lower())[0] in (code, language.name.lower()):
            return code
    raise InputError(option("language") + f" is one of {', '.join(LANGUAGES)}, not {excerpt(text)}")


def fold(text: str, language: str | None = None) -> str:
    """Capitals, without Greek accents. With no language, other accented letters stay apart.

    The length can change, so fold a grid cell by cell.

    >>> fold("προϊόντος año straße"), fold("cœur d'été", "fr"), fold("kedi ışık", "tr")
    ('ΠΡΟΙΟΝΤΟΣ AÑO STRASSE', "COEUR D'ETE", 'KEDİ IŞIK')
    """
    if language:
        return _fold_as(text, LANGUAGES[language])
    if text.isascii():
        return text.upper()
    bare = _GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare.upper().replace("ẞ", "SS"))


def _fold_as(text: str, language: Language) -> str:
    text = unicodedata.normalize("NFC", text)
    for letters, spelling in language.spellings:
        text = re.sub(f"[{letters}]", spelling, text)
    plain = (
        letter
        if letter.isascii() or letter in language.own_letters
        else unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", letter)))
        for letter in fold(text)
    )
    return "".join(plain).replace("Œ", "OE").replace("Æ", "AE")


def spelt(entry: str, language: str | None = None) -> tuple[str, str | None]:
    """An entry as it goes into cells, and the lengths of its parts if it has several.

    >>> spelt("it's an x-ray"), spelt("cat")
    (('ITSANXRAY', '3,2,1-3'), ('CAT', None))
    """
    text = _SILENT.sub("", fold(entry, language))
    if text.isalpha():
        return text, None
    parts = _BREAK.split(text)
    words = parts[::2]
    breaks = ["," if between.isspace() else "-" for between in parts[1::2]]
    lengths = "".join(f"{len(w)}{mark}" for w, mark in zip(words, [*breaks, ""], strict=True) if w)
    return "".join(words), lengths.rstrip(",-") if sum(map(bool, words)) > 1 else None


def script_of(letter: str) -> str:
    """The alphabet that a letter belongs to, such as `Greek` or `Latin`."""
    return unicodedata.name(letter, "unknown").split()[0].title()


def require_layable(letters: Iterable[str], place: str | None = None) -> None:
    """Refuse a script that would be drawn wrongly, from left to right and a letter to a cell."""
    for letter in letters:
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            why = "is written from right to left, and grids are laid out from left to right"
        elif _CLUSTERED.match(letter):
            why = "joins its letters into syllables, and a cell holds one letter"
        else:
            continue
        raise InputError(f"{script_of(letter)} {why}", place)
