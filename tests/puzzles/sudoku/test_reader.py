import io
import json
from itertools import islice
from random import Random

import pytest

from puzzles.errors import InputError
from puzzles.source import Source
from puzzles.sudoku.grids import emptied, full_grid
from puzzles.sudoku.record import PUZZLE


def sample(size, seed=0):
    random = Random(seed)
    return emptied(full_grid(size, random), random.sample(range(size * size), size * size // 2))


def rows_of(sudoku, symbols, between=""):
    size = sudoku.size
    items = [symbols[value] for value in sudoku.cells]
    return [between.join(items[start : start + size]) for start in range(0, size * size, size)]


def read(text, **options):
    text = text if isinstance(text, str) else "\n".join(text)
    return [case.instance for case in PUZZLE.read(Source.from_text(text, "f"), options)]


NINE, SIXTEEN = sample(9), sample(16)
LINE = PUZZLE.text(NINE)
SOLUTION = PUZZLE.text(full_grid(9, Random(0)))
ROWS = rows_of(NINE, ".123456789")
FIELDS = ["", *"123456789"]
SHEET = rows_of(NINE, FIELDS, ",")
NESTED = [list(NINE.cells[start : start + 9]) for start in range(0, 81, 9)]
BARRED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in ROWS]
NUMBERS = [str(number) for number in range(50)]


def banded(rows, rule):
    return [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]


NINE_FORMS = {
    **{f"line with {mark}": LINE.replace(".", mark) for mark in ".0_*-x"},
    **{f"rows with {mark}": [row.replace(".", mark) for row in ROWS] for mark in ".0_*-X"},
    "spaced line": " ".join(LINE),
    "rows on a line": " ".join(ROWS),
    "slashes": "/".join(ROWS),
    "count": f"{LINE}:1",
    "count and solution": f"{LINE}:1:{SOLUTION}",
    "comment after": f"{LINE}  # from Tuesday's paper",
    "rating after": f"{LINE} ED=11.9/1.2/1.2",
    "label before": f"Puzzle 7: {LINE}",
    "hash before": f"0000183b305c {LINE.replace('.', '0')}  1.2",
    "kaggle": ["quizzes,solutions", f"{LINE.replace('.', '0')},{SOLUTION}"],
    "wide csv": ["id,puzzle,solution,clues", f'1,"{LINE}","{SOLUTION}",41'],
    "solution first": f"{SOLUTION};{LINE}",
    "euler": ["Grid 01", *rows_of(NINE, "0123456789")],
    "titles": ["DAILY SUDOKU", "Σουντόκου 3", "----- Puzzle 12 -----", "No. 5, 2024-01-05", *ROWS],
    "address": ["http://example.org/sudoku/top1465.txt", LINE],
    "sdk": ["#A Someone", "[Puzzle]", *ROWS, "[State]", *rows_of(NINE, "1123456789")],
    "ss": banded(BARRED, "-----------"),
    "framed ss": ["*-----------*", *banded([f"|{r}|" for r in BARRED], "|---+---+---|"), "*---*"],
    "drawn": PUZZLE.draw(NINE),
    "box drawing": banded([row.replace("|", " │ ") for row in BARRED], "────┼─────┼────"),
    "blank between bands": banded([row.replace("|", " ") for row in BARRED], ""),
    "double spaced": "\n\n".join(ROWS),
    "crlf and indent": "".join(f"\t{row} \r\n" for row in ROWS),
    "ellipsis": [row.replace("...", "…") for row in ROWS],
    "markdown": [f"| {row} |" for row in rows_of(NINE, " 123456789", " | ")],
    "fenced": ["```text", *ROWS, "```"],
    "commas": SHEET,
    "semicolons": rows_of(NINE, FIELDS, ";"),
    "tabs": rows_of(NINE, FIELDS, "\t"),
    "quoted": rows_of(NINE, [f'"{field}"' for field in FIELDS], ","),
    "floats": rows_of(NINE, [field and f"{field}.0" for field in FIELDS], ","),
    "padded sheet": ["Sudoku,,,,,,,,", ",,,,,,,,", *SHEET, ",,,,,,,,", ",,,,,,,,"],
    "trailing commas": [f"{row}," for row in SHEET],
    "data frame": [",0,1,2,3,4,5,6,7,8", *(f"{at},{row}" for at, row in enumerate(SHEET))],
    "nested list": json.dumps(NESTED),
    "list a row": ["board = [", *(f"    {row}," for row in NESTED), "]"],
}


@pytest.mark.parametrize("name", NINE_FORMS)
def test_every_form_gives_the_same_puzzle(name):
    assert read(NINE_FORMS[name]) == [NINE]


@pytest.mark.parametrize("between", [[], [""], ["---"], ["Grid 02"], ["# next"], ["========="]])
def test_several_grids(between):
    other = sample(9, seed=1)
    assert read([*ROWS, *between, *rows_of(other, ".123456789")]) == [NINE, other]


@pytest.mark.parametrize("size", [4, 6, 8, 9, 10, 12, 16, 25, 36, 49])
def test_every_size_as_a_line_as_rows_and_as_drawn(size):
    sudoku = sample(size)
    assert read([PUZZLE.text(sudoku)] * 60) == [sudoku] * 60
    assert read(rows_of(sudoku, NUMBERS, " ")) == [sudoku]
    assert read(rows_of(sudoku, ["", *NUMBERS[1:]], ",")) == [sudoku]
    assert read(PUZZLE.draw(sudoku)) == [sudoku]
    assert read(f"{PUZZLE.text(sudoku)}:1") == [sudoku]
    assert PUZZLE.restore(PUZZLE.text(sudoku), None) == sudoku


@pytest.mark.parametrize(
    "symbols",
    [
        ".0123456789ABCDEF",
        ".0123456789abcdef",
        ".123456789ABCDEFG",
        "0123456789ABCDEFG",
        ".ABCDEFGHIJKLMNOP",
        "0abcdefghijklmnop",
    ],
)
def test_letters(symbols):
    rows = rows_of(SIXTEEN, symbols)
    assert read(["Puzzle one", *rows]) == [SIXTEEN]
    assert read("".join(rows)) == [SIXTEEN]
    assert read(rows_of(SIXTEEN, symbols, " ")) == [SIXTEEN]


def test_a_full_row_of_letters_is_no_title():
    full = full_grid(25, Random(0))
    assert read(rows_of(full, ".ABCDEFGHIJKLMNOPQRSTUVWXY")) == [full]


def test_a_separator_ends_the_sections_of_an_sdk_file():
    assert read([*NINE_FORMS["sdk"], "---", *ROWS]) == [NINE, NINE]


def test_zero_that_could_be_either():
    full = full_grid(16, Random(0))
    rows = rows_of(full, ".0123456789ABCDEF")
    with pytest.raises(InputError, match=r"`zero=.value.`"):
        read(rows)
    assert read(rows, zero="value") == [full]
    assert read(rows, zero="empty")[0].cells == tuple(value - 1 for value in full.cells)


def test_sixteen_lines_of_sixteen():
    lines = ["1" + "." * 15, *["." * 16] * 15]
    with pytest.raises(InputError, match=r"f:1: .*`size=.16x16.` or `size=.4x4.`"):
        read(lines)
    assert [sudoku.size for sudoku in read(lines, size="4x4")] == [4] * 16
    assert [sudoku.size for sudoku in read(lines, size="16x16")] == [16]


def test_empty_rows_of_a_spreadsheet():
    for empty in (range(9), range(72, 81), range(27, 45), range(81)):
        sudoku = emptied(NINE, empty)
        assert read(rows_of(sudoku, FIELDS, ",")) == [sudoku]
    assert read([*SHEET, ",,,,,,,,", *SHEET]) == [NINE, NINE]


def test_a_grid_with_margins_on_two_sides_needs_its_size():
    lines = [",,,,,,,,,", *(f",{row}" for row in SHEET)]
    with pytest.raises(InputError, match="`size`"):
        read(lines)
    assert read(lines, size="9x9") == [NINE]


@pytest.mark.parametrize("mark", "_-")
def test_an_empty_row_of_strokes_is_no_rule(mark):
    sudoku = emptied(NINE, [*range(9), *range(27, 36)])
    assert read(rows_of(sudoku, f"{mark}123456789")) == [sudoku]
    assert read(rows_of(sudoku, f"{mark}123456789", " ")) == [sudoku]
    assert read(["", *rows_of(NINE, f"{mark}123456789"), "-" * 20]) == [NINE]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "f: there is no sudoku"),
        (["Only a title"], "f: there is no sudoku"),
        ([LINE, LINE[:80], LINE], "f:2: this line has 80 cells, but a 9x9 sudoku has 81"),
        ([LINE, LINE[:30], LINE], "f:2: this line has 30 cells"),
        ([LINE, LINE[:3]], "f:2: this line has 3 cells"),
        ([LINE, "oops" + LINE[4:]], "f:2: row 1, column 1 holds 'o'"),
        ([LINE, LINE.replace(".", "O")], "f:2: row 1, column . holds 'O'"),
        ([LINE, "4..ab.3"], "f:2: this line has 7 cells"),
        ([f"{LINE[:80]},{SOLUTION}"], "f:1: this line has .*80"),
        ([f"{LINE},{LINE}"], "f:1: this line holds two puzzles"),
        (ROWS[:8], "f:1: the grid that starts here has 8 rows"),
        ([*ROWS[:8], "", *ROWS], "f:1: the grid that starts here has 8 rows"),
        ([*ROWS[:8], "Grid 02", *ROWS], "f:1: the grid that starts here has 8 rows"),
        ([*ROWS, ROWS[0]], "f:10: this line has 9 cells"),
        ([ROWS[0][:8], *ROWS[1:]], "f:1: this line has 8 cells, but line 2 has 9"),
        ([*ROWS[:4], ROWS[4] + "1", *ROWS[5:]], "f:5: this line has 10 cells"),
        ([*ROWS[:4], "12345678Z", *ROWS[5:]], "f:5: row 5, column 9 holds 'Z'"),
        (["1.3.", "..5.", "....", "...."], "f:2: row 2, column 3 holds '5'"),
        (["1.3...5........."], "f:1: row 2, column 3 holds '5'"),
        (["1,2,NaN,,,,,,", *SHEET[1:]], "f:1: row 1, column 3 holds 'NaN'"),
        (["12|..|.."] * 6, "f:1: the bars make boxes 2 wide"),
        ([" ".join("0" * 2500)], "the limit is 49x49"),
        ([",,,,,,,,", *SHEET[:8], ",,,,,,,,"], "f:1: this empty row may be"),
    ],
)
def test_damage_is_reported_with_its_place(lines, message):
    with pytest.raises(InputError, match=message):
        read(lines)


def test_a_size_that_contradicts_the_file():
    with pytest.raises(InputError, match="f:1: this sudoku is 9x9, not 6x6"):
        read(LINE, size="6x6")


def test_reading_is_lazy():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:82] = f"{LINE}\n".encode()
            return 82

    cases = PUZZLE.read(Source("f", lambda: io.BufferedReader(Endless())), {})
    assert [case.name for case in islice(cases, 3)] == ["f:1", "f:2", "f:3"]


def test_public_sets_load(shared_data):
    for path in (shared_data / "sudoku").iterdir():
        lines = len(path.read_text().split("\n")) - path.read_text().endswith("\n")
        cases = sum(1 for _ in PUZZLE.read(Source.from_path(path), {}))
        assert cases == (lines // 10 if "euler" in path.name else lines), path.name


@pytest.mark.parametrize(
    "heading", ["9", "9x9", "2024-05-01", "A,B,C,D,E,F,G,H,I", "c1,c2,c3,c4,c5,c6,c7,c8,c9"]
)
def test_a_size_a_date_or_column_names_may_head_a_grid(heading):
    assert read([heading, *SHEET]) == read([heading, *ROWS]) == [NINE]


def test_letters_in_order_are_still_the_givens_of_a_large_grid():
    [sudoku] = read(["A,B,C,D" + "," * 12, *["0," * 15 + "0"] * 15])
    assert sudoku.cells[:5] == (1, 2, 3, 4, 0)


def test_the_moves_saved_in_an_ss_file_are_ignored():
    source = Source.from_text("\n".join([*BARRED, "", "I024", "E12003"]), "game.ss")
    assert [case.instance for case in PUZZLE.read(source, {})] == [NINE]


def test_a_puzzle_rounded_by_a_spreadsheet_is_named():
    with pytest.raises(InputError, match=r"f:2: a spreadsheet .* rounded it"):
        read("quizzes,solutions\n5.3007E+80,5.34679E+80")
