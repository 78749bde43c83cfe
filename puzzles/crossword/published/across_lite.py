"""Across Lite's two formats, .puz and text, both through puzpy."""

import re
from typing import Any

from puzzles.crossword.instance import check_size
from puzzles.crossword.published.puzzle import Contents, Square
from puzzles.errors import InputError
from puzzles.reading.formats import content, in_memory
from puzzles.source import Source


def read_binary(source: Source) -> Contents:
    import puz

    whole = content(source)
    try:
        puzzle = puz.load(whole)
        contents = _contents(puzzle)
    except InputError:
        raise
    except Exception as error:  # puzpy lets the errors of struct and of decoding through.
        raise InputError(f"this is not a .puz file ({error})") from None
    _add_clues(contents, puzzle.clues, None)
    return contents


def read_text(source: Source) -> Contents:
    import puz

    # puzpy knows the first line only in one spelling, and Across Lite's own has a capital V.
    text = "<ACROSS PUZZLE v2>\n" + in_memory(source).text().strip().partition("\n")[2]
    sections = puz.text_file_as_dict(text)
    rows = sections.get("GRID", "").split()
    check_size(len(rows), max(map(len, rows), default=0))
    size = re.fullmatch(r"(\d{1,3})x(\d{1,3})", sections.get("SIZE", "").strip())
    if not size or list(map(len, rows)) != [int(size[1])] * int(size[2]):
        raise InputError("its <GRID> must have the columns and rows of its <SIZE>, such as 15x15")
    try:
        contents = _contents(puz.load_text(text))
    except (ValueError, LookupError) as error:
        raise InputError(f"this is not Across Lite text ({error})") from None
    for name in ("ACROSS", "DOWN"):
        clues = [line for line in sections.get(name, "").splitlines() if line]
        _add_clues(contents, clues, name == "ACROSS")
    return contents


def _contents(puzzle: Any) -> Contents:
    import puz

    width, area = puzzle.width, puzzle.height * puzzle.width
    check_size(puzzle.height, width)
    if len(puzzle.solution) != area:
        raise InputError("its grid does not have the size that it states")
    marks = dict(enumerate(puzzle.markup().markup)) if puzzle.has_markup() else {}
    rebus = dict(enumerate(puzzle.rebus().table)) if puzzle.has_rebus() else {}
    diagramless, squares = puzzle.puzzletype == puz.PuzzleType.Diagramless, []
    for at, (letter, shown) in enumerate(zip(puzzle.solution, puzzle.fill, strict=True)):
        answer = puzzle.rebus().solutions.get(rebus[at] - 1, letter) if rebus.get(at) else letter
        revealed = marks.get(at, 0) & puz.GridMarkup.Revealed and shown.isalpha()
        printed = (answer if len(answer) > 1 else shown) if revealed else ""
        circled = bool(marks.get(at, 0) & puz.GridMarkup.Circled)
        hidden = letter == ":" and not diagramless
        squares.append(Square(letter in ".:", answer, printed, circled, hidden))
    texts = {name: getattr(puzzle, name) for name in ("title", "author", "copyright", "notes")}
    contents = Contents([squares[at : at + width] for at in range(0, area, width)], texts)
    contents.scrambled = puzzle.solution_state != puz.SolutionState.Unlocked
    contents.diagramless = diagramless
    return contents


def _add_clues(contents: Contents, clues: list[str], across: bool | None) -> None:
    """Clues have no numbers here, so with one too many or too few none can be placed."""
    starts = [start for start in contents.starts().values() if across in (None, start[1])]
    if len(clues) == len(starts):
        for start, clue in zip(starts, clues, strict=True):
            contents.add_clue(start, clue, "")
    elif clues:
        which = {None: "", True: "across ", False: "down "}[across]
        contents.lost.append(f"its {which}clues, as there are {len(clues)} for {len(starts)} words")
