"""The rules that hold for the files of every puzzle."""

import re
import time
from random import Random

import pytest

from puzzles.crossword.record import PUZZLE as CROSSWORD
from puzzles.errors import InputError
from puzzles.sliding.record import PUZZLE as SLIDING
from puzzles.source import Source
from puzzles.sudoku.grids import emptied, full_grid
from puzzles.sudoku.record import PUZZLE as SUDOKU

TITLES = ["Puzzle 12", "Monday's puzzle, an easy one", "Σουντόκου της Κυριακής", "*** Hard ***"]
NOTES = [
    "",
    "",
    " # hard",
    " easy",
    " from the back page of the Sunday newspaper, " * 3,
    " - tough",
]
each_puzzle = pytest.mark.parametrize(
    "puzzle", [SUDOKU, SLIDING, CROSSWORD], ids=lambda it: it.name
)


def read(puzzle, text):
    options = {"words": "en"} if puzzle is CROSSWORD else {}
    source = Source.from_text(text, "f") if isinstance(text, str) else text
    return [puzzle.text(case.instance) for case in puzzle.read(source, options)]


def sample(puzzle, random):
    """Its rows of cells."""
    if puzzle is SUDOKU:
        size = random.choice([6, 9, 9])
        cells = puzzle.text(emptied(full_grid(size, random), random.sample(range(size**2), 30)))
    elif puzzle is SLIDING:
        size = random.choice([3, 4])
        cells = [str(tile or "x") for tile in random.sample(range(size**2), size**2)]
    else:
        size = random.choice([4, 5])
        cells = random.choices("....#ab", k=size**2)
    return [list(cells[at : at + size]) for at in range(0, size**2, size)]


def written(rows, between=" "):
    return [between.join(row) for row in rows]


@each_puzzle
def test_no_puzzle_goes_missing_without_a_message(puzzle, caplog):
    refused = []
    for seed in range(150):
        random, lines, expected, titles = Random(seed), [], [], []
        for _ in range(random.randint(1, 4)):
            for text in random.choices([*TITLES, "", ""], k=random.randint(0, 2)):
                lines.append(text)
                titles += [len(lines)] * bool(text)
            rows = written(sample(puzzle, random))
            expected += read(puzzle, "\n".join(rows))
            rows = [" ".join(rows)] if puzzle is not CROSSWORD and random.random() < 0.6 else rows
            if random.random() < 0.4:
                rows[random.randrange(len(rows))] += random.choice(NOTES)
            lines += rows + ["---"] * (puzzle is not SUDOKU or random.random() < 0.2)
        caplog.clear()
        try:
            found = read(puzzle, "\n".join(lines))
        except InputError as error:
            refused.append(error.place)
            continue
        assert found == expected, seed
        assert [int(note.split(":")[1]) for note in caplog.messages] == titles, seed
    assert len(refused) < 100
    assert all(re.fullmatch(r"f:\d+", place) for place in refused)


@each_puzzle
@pytest.mark.parametrize("between", [" ", ",", ";", "\t", ", "])
def test_the_way_a_file_is_saved_makes_no_difference(puzzle, between):
    rows = sample(puzzle, Random(1))
    expected = read(puzzle, "\n".join(written(rows)))
    for ending in ("\n", "\r\n", "\r"):
        for top in ([], ["My puzzle"], ["Week 3" + between * 3, ""]):
            for case in (str.lower, str.upper):
                text = "\ufeff" + ending.join([*top, *map(case, written(rows, between))])
                assert read(puzzle, text + ending) == expected, text


def test_every_skipped_line_has_its_number_reported(caplog):
    assert len(read(SUDOKU, f"Grid 01\n{'.' * 81}\n" * 250)) == 250
    numbers = [number for note in caplog.messages for number in note.split(": ")[-1].split(", ")]
    assert numbers == [str(number) for number in range(1, 500, 2)]


@each_puzzle
@pytest.mark.parametrize(
    ("name", "start", "what"),
    [
        ("f", b"%PDF-1.7\n", "a PDF document"),
        ("f.txt", b"{\\rtf1\\ansi", "an RTF document"),
        ("f", b"\x89PNG\r\n", "a picture"),
        ("f.docx", b"PK\x03\x04", "a Word document"),
        ("f.gz", b"\x1f\x8b\x08", "a gzip archive"),
        ("f.ods", b"PK\x03\x04", "an OpenDocument spreadsheet"),
        ("f.xml", b"<?xml?><crossword-compiler>", "a .jpz crossword"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(puzzle, name, start, what):
    with pytest.raises(InputError, match=f"this is {what}"):
        read(puzzle, Source.from_bytes(start, name))


@each_puzzle
@pytest.mark.parametrize("filler", [" ", "] ", "- ", "[", "ab "])
def test_a_long_line_takes_linear_time(puzzle, filler):
    """Quadratic time would be minutes here."""
    start = time.process_time()
    with pytest.raises(InputError):
        read(puzzle, "[1, 2, 3]" + filler * (100_000 // len(filler)) + "?!")
    assert time.process_time() - start < 5
