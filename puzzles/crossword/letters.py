"""From text as people write it to the capitals that go into cells."""

import re
import unicodedata

_GREEK_ACCENTS = re.compile("(?<=[\u0370-\u03ff])[\u0300-\u036f]+")


def fold(text: str) -> str:
    """Capitals, without Greek accents. Any other accented letter is a letter of its own.

    The length can change, so fold a grid cell by cell.

    >>> fold("προϊόντος año straße")
    'ΠΡΟΙΟΝΤΟΣ AÑO STRASSE'
    """
    if text.isascii():
        return text.upper()
    bare = _GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare.upper().replace("ẞ", "SS"))


def script_of(letter: str) -> str:
    """The alphabet that a letter belongs to, such as `Greek` or `Latin`."""
    return unicodedata.name(letter, "unknown").split()[0].title()
