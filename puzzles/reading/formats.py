"""Which format a file has, by its name and first bytes. One that is not read is refused by name."""

import io
import json
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from puzzles.errors import InputError
from puzzles.source import Source

LARGEST_FILE = 16 * 2**20
"""For the formats that must be read whole."""

TEXT = "text"
WORKBOOK = "an Excel workbook"
IPUZ = "an ipuz puzzle"
PUZ = "a .puz crossword"
ACROSS_LITE = "an Across Lite crossword"
XD = "an .xd crossword"
OPENSUDOKU = "an OpenSudoku file"

_BY_SUFFIX = {
    ".xlsx": WORKBOOK,
    ".ipuz": IPUZ,
    ".puz": PUZ,
    ".xd": XD,
    ".opensudoku": OPENSUDOKU,
    ".xls": "an .xls spreadsheet",
    ".ods": "an OpenDocument spreadsheet",
    ".numbers": "a Numbers spreadsheet",
    ".docx": "a Word document",
    ".odt": "an OpenOffice document",
    ".jpz": "a .jpz crossword",
}
_BY_START = {
    rb"..ACROSS&DOWN": PUZ,
    rb"\W*<ACROSS PUZZLE": ACROSS_LITE,
    rb"\W*+(?:ipuz\(\s*+{\s*+\")?\w+\"\s*:.*ipuz\.org": IPUZ,
    rb"\W*<.*<opensudoku|\W*<opensudoku": OPENSUDOKU,
    rb"\W*<\?xml.*<crossword-compiler": "a .jpz crossword",
    rb"\W*<\?xml.*<CROSSFIRE": "a CrossFire crossword",
    rb".*\n[ \t]*A[0-9]+\. [^\n]* ~ \w": XD,
    rb"%PDF-": "a PDF document",
    rb"{\\rtf": "an RTF document",
    rb"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"PK\x03\x04": "a zip archive",
    rb"\x1f\x8b": "a gzip archive",
}
_ADVICE = {
    "spreadsheet": "save it as .xlsx or CSV",
    "document": "save it as plain text",
    "archive": "unpack it first",
}
"""By the last word of a format's name."""


def recognised(source: Source, wanted: str, formats: Collection[str]) -> tuple[str, Source]:
    """Its format, and the source to read it from, once: a pipe cannot be opened again."""
    stream = source.open()
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    start = buffered.peek()[:2048]
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16
        start = start.replace(b"\0", b"")
    found = _BY_SUFFIX.get(source.suffix) or next(
        (name for sign, name in _BY_START.items() if re.match(sign, start, re.DOTALL)), TEXT
    )
    if found not in formats:
        buffered.close()
        advice = _ADVICE.get(found.split()[-1])
        raise InputError(f"this is {found}, which cannot be read as {wanted}", source.name, advice)
    return found, replace(source, opener=lambda: buffered)


def in_memory(source: Source) -> Source:
    """A source that can be read any number of times."""
    return Source.from_bytes(content(source), source.name, source.encoding)


def content(source: Source) -> bytes:
    with source.open() as stream:
        whole = stream.read(LARGEST_FILE + 1)
    if len(whole) > LARGEST_FILE:
        raise InputError("a file of this kind may have at most 16 MB", source.name)
    return whole


def ipuz_object(source: Source, kind: str) -> dict[str, Any]:
    text = in_memory(source).text().strip()
    if text.startswith("ipuz("):  # Version 1 wraps the JSON in a call.
        text = text.removeprefix("ipuz(").removesuffix(";").removesuffix(")")
    try:
        puzzle = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}", source.place(error.lineno)) from None
    except (RecursionError, ValueError):
        raise InputError("its JSON is too deep, or a number too long", source.name) from None
    if not isinstance(puzzle, dict):
        raise InputError("an ipuz file holds one JSON object", source.name)
    kinds = re.findall(r"ipuz\.org/(\w+)", str(puzzle.get("kind")).replace("\\", ""))
    if kind not in kinds:
        other = f", but {kinds[0]}" if kinds else ""
        raise InputError(f"its `kind` is not a {kind}{other}", source.name)
    return puzzle
