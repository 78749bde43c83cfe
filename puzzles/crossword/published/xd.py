"""The .xd format: headers, a grid, clues and notes, in sections."""

import re
from collections.abc import Iterable
from itertools import groupby

from puzzles.crossword.instance import check_size
from puzzles.crossword.published.puzzle import BARRED, MARKUP, Contents, Square
from puzzles.errors import InputError, excerpt
from puzzles.reading.formats import in_memory
from puzzles.source import Line, Source

_CLUE = re.compile(r"([A-Z]?)([0-9]{1,9})\.(.*)")
_HEADER = re.compile(r"(\w[\w -]*):(.*)")
_MARKUP = re.compile(r"{([/*_-])([^{}]*)\1}")
_TEXTS = ("title", "author", "copyright", "notes")


def read(source: Source) -> Contents:
    sections = _sections(_uncommented(in_memory(source).lines()))
    if any("bar-" in line.text for line in sections.get("design", [])):
        raise InputError(BARRED)
    headers = dict(_header(line, source) for line in sections.pop("metadata", []))
    texts = {name: headers.pop(name, "") for name in _TEXTS}
    texts["notes"] = "\n".join([texts["notes"], *(text for _, text in sections.pop("notes", []))])
    rebus = dict(re.findall(r"(\S)=([^\s,]+)", headers.pop("rebus", "")))
    lost = ["its shading, which becomes circles"] * (headers.pop("special", "").lower() == "shaded")
    clues = _clues(sections.pop("clues", []), lost)
    grid = _grid(sections.pop("grid", []), source)
    lost += [f"its {name}" for name in (*filter(headers.get, headers), *sections)]
    contents = Contents(_squares(grid, rebus, "#_"), texts, lost=lost)
    # Some programs write a block as a dot, which is an empty cell elsewhere. The clues tell.
    dotted = Contents(_squares(grid, rebus, "#_."), texts, lost=lost)
    labels = {label for label, _ in clues}
    if labels - contents.starts().keys() and labels <= dotted.starts().keys():
        contents = dotted
    starts = contents.starts()
    for (number, across), clue in clues:
        contents.add_clue(starts.get((number, across)), clue, f"{'A' if across else 'D'}{number}")
    return contents


def _uncommented(lines: Iterable[Line]) -> list[Line]:
    kept, inside = [], False
    for number, text in lines:
        inside = inside or text.lstrip().startswith("<!--")
        kept.append(Line(number, "" if inside else " ".join(text.split())))
        inside = inside and "-->" not in text
    return kept


def _header(line: Line, source: Source) -> tuple[str, str]:
    if not (header := _HEADER.fullmatch(line.text)):
        raise InputError(f"{excerpt(line.text)} is not `Name: value`", source.place(line.number))
    return header[1].lower(), header[2].strip()


def _clues(lines: list[Line], lost: list[str]) -> list[tuple[tuple[int, bool], str]]:
    clues = []
    for number, text in lines:
        clue = _CLUE.fullmatch(text.rpartition(" ~ ")[0] or text.removesuffix(" ~"))
        if clue and clue[1] in ("A", "D"):
            plain, marked = _MARKUP.subn(r"\2", clue[3])
            lost += [MARKUP] * bool(marked)
            clues.append(((int(clue[2]), clue[1] == "A"), plain))
        else:
            lost.append(f"line {number}, {excerpt(text)}")
    return clues


def _sections(lines: list[Line]) -> dict[str, list[Line]]:
    """By their `## Name` lines, or else by their order and by what they hold."""
    sections: dict[str, list[Line]] = {}
    if any(line.text.startswith("## ") for line in lines):
        name = "metadata"
        for line in lines:
            if line.text.startswith("## "):
                name = line.text[3:].strip().lower()
            elif line.text:
                sections.setdefault(name, []).append(line)
        return sections
    for filled, group in groupby(lines, lambda line: bool(line.text)):
        paragraph = list(group)
        if not filled:
            continue
        if "grid" not in sections:
            name = "metadata" if _HEADER.fullmatch(paragraph[0].text) else "grid"
        else:
            is_clue = _CLUE.match(paragraph[0].text) and "notes" not in sections
            name = "clues" if is_clue else "notes"
        sections.setdefault(name, []).extend(paragraph)
    return sections


def _grid(lines: list[Line], source: Source) -> list[str]:
    if not lines:
        raise InputError("there is no grid in it")
    width = len(lines[0].text)
    check_size(len(lines), width)
    for number, text in lines:
        if len(text) != width:
            cause = f"this row has {len(text)} cells, but the first has {width}"
            raise InputError(cause, source.place(number))
    return [text for _, text in lines]


def _squares(grid: list[str], rebus: dict[str, str], blocks: str) -> list[list[Square]]:
    return [
        [
            Square(it in blocks, rebus.get(it, it.strip(".")), "", it.islower(), it == "_")
            for it in row
        ]
        for row in grid
    ]
