import json

import pytest

from puzzles.errors import InputError
from puzzles.source import Source
from puzzles.sudoku.record import PUZZLE

LINE = "..45...7...9.7....5..96.2........9426.......1841........5.28..3....5.1...8...37.."
SOLUTION = "134582679269374518578961234357816942692437851841295367715628493423759186986143725"
ZEROS = LINE.replace(".", "0")
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
NESTED = [[int(cell) for cell in row.replace(".", "0")] for row in ROWS]
SOLVED = [[int(cell) for cell in SOLUTION[at : at + 9]] for at in range(0, 81, 9)]
SHEET = [[cell or None for cell in row] for row in NESTED]
BRACES = json.dumps(NESTED).replace("[", "{").replace("]", "}").replace("}, ", "}, // row\n  ")
IPUZ = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"], "puzzle": NESTED}
PLAYED = "".join(f"{s}|-|{int(c == '.')}|" for c, s in zip(LINE, SOLUTION, strict=True))


def read(source, name="f"):
    source = Source.from_text(source, name) if isinstance(source, str) else source
    return [PUZZLE.text(case.instance) for case in PUZZLE.read(source, {})]


@pytest.mark.parametrize(
    "name", ["pencilmarks729.txt", "pylist.txt", "link.txt", "one.opensudoku", "sudoku.xlsx"]
)
def test_samples(given, caplog, name):
    assert read(given(name)) == [LINE]
    assert not caplog.text


def test_a_long_note_does_not_make_a_puzzle_a_title(given):
    assert [text[:9] for text in read(given("noted.txt"))] == ["53..7....", "..3.2.6.."]


FORMS = {
    "Java": f"int[][] board = new int[][] {BRACES};",
    "C": f"int grid[9][9] =\n{BRACES};",
    "NumPy": f"grid = np.array({json.dumps(NESTED)}, dtype=np.int8)",
    "tuples": f"GRID = {tuple(map(tuple, NESTED))}".replace("), ", "),\n"),
    "LeetCode": f"const board = {json.dumps([list(row) for row in ROWS], indent=2)};",
    "nulls": json.dumps(SHEET, indent=1),
    "flat and wrapped": "p = ["
    + ",\n".join(", ".join(ZEROS[i : i + 27]) for i in (0, 27, 54))
    + "]",
    "strings": f"rows = {ROWS}",
    "object": json.dumps({"id": 7, "board": NESTED, "solution": SOLVED, "level": "easy"}, indent=2),
    "deep object": json.dumps({"grids": [{"value": NESTED, "solution": SOLVED}], "ok": True}),
    "ipuz": json.dumps(IPUZ | {"solution": SOLVED}),
    "ipuz in letters": json.dumps(
        IPUZ
        | {
            "charset": "ABCDEFGHI",
            "puzzle": [[{"given": "0ABCDEFGHI"[cell]} for cell in row] for row in NESTED],
        }
    ),
    "a game in play": f'<opensudoku><game data="version: 1&#10;{PLAYED}"/></opensudoku>',
    "link by path": f"See https://example.org/play/{LINE}/ for more",
    "link with a solution": f"https://example.org/?id=4&p={ZEROS}&s={SOLUTION}#top",
    "label and note": f"Puzzle 7: {' '.join(LINE)} - from the Sunday paper, a hard one",
    "commas and note": f"{','.join(ZEROS)} from the back page of the Sunday newspaper, hard",
    "long frame": f"{'-' * 30} Puzzle 1 {'-' * 30}\n{LINE}",
    "time above": f"Made on 05.01.2024 12:30:45 by me\n{LINE}",
    "empty row above": f",,,\n{LINE}",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_puzzle(name):
    assert read(FORMS[name]) == [LINE]


def test_an_array_of_several_names_each_by_its_line():
    text = "[\n" + ",\n".join([json.dumps(NESTED), json.dumps({"puzzle": ZEROS})]) + "\n]"
    assert [case.name for case in PUZZLE.read(Source.from_text(text, "f"), {})] == ["f:2", "f:3"]


def test_a_program_gives_its_grids_and_reports_the_rest(caplog):
    text = f"class A {{\n  int[] dx = {{1, 0, 2, 0}};\n  int[][] a = {BRACES};\n  n += 1;\n}}"
    assert read(text, "A.java") == [LINE]
    assert [note.split(":")[1] for note in caplog.messages] == ["1", "2", "12", "13"]


@pytest.mark.parametrize("puzzle", [LINE, "\n".join(ROWS)], ids=["lines", "grids"])
def test_a_first_line_may_count_the_puzzles(caplog, puzzle):
    assert read(f"12\n\n{f'{puzzle}@' * 12}".replace("@", "\n")) == [LINE] * 12
    assert not caplog.text
    assert read(f"3\n{puzzle}") == [LINE]
    assert caplog.messages == ["f:1: this line counts 3 puzzles, but the file has 1"]


def test_small_xs_are_empty_cells_even_where_x_is_a_value():
    [text] = read("\n".join([" ".join("AX" + "x" * 23), *[" ".join("x" * 25)] * 24]))
    assert text.split() == ["1", "24", *"0" * 623]


def test_a_sheet_is_cut_out_along_its_values(workbook, caplog):
    framed = [["My sudoku"], [], *([None, *row] for row in SHEET)]
    assert read(workbook([["old"]], framed, hidden=[0])) == [LINE]
    assert "f.xlsx:1: skipped the line 'My sudoku'" in caplog.text
    assert read(workbook([*SHEET, [], *SHEET])) == [LINE, LINE]
    assert read(workbook([["puzzle", "solution"], [ZEROS, SOLUTION]])) == [LINE]


def test_an_empty_edge_of_a_sheet_is_never_guessed(workbook):
    assert read(workbook(SHEET[:8])) == [LINE[:72] + "." * 9]
    with pytest.raises(InputError, match="8 rows and 9 columns"):
        read(workbook([[], *SHEET[:8]]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12......." + "123456789" * 80, "pencil marks"),
        ("| 5 3 124 | 26 7 2468 | 1489 149 248 |", "f:1: these are pencil marks"),
        (json.dumps(IPUZ | {"cages": [{"value": 3}]}), r"other rules \(cages\)"),
        (json.dumps(IPUZ | {"kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"]}), "diagonal"),
        (json.dumps(IPUZ | {"kind": ["http://ipuz.org/crossword#1"]}), "but crossword"),
        (json.dumps(IPUZ | {"puzzle": NESTED[:8]}), "a square of cells"),
        ('<opensudoku>\n<game data="123"/></opensudoku>', "f:2: this game has 3 cells"),
        ("<opensudoku>\n<game", "f:2: this is not XML"),
        (f"https://example.org/?p={LINE[:80]}", "80 cells"),
        (f"{' '.join(LINE[:80])} from the back page of the Sunday newspaper", "80 cells"),
        (f"{' '.join(LINE[:64])} and then {' '.join(LINE[64:])}", "words among its cells"),
        ("g = " + json.dumps([*NESTED[:8], NESTED[8][:8]], indent=1), "8 cells"),
    ],
)
def test_what_is_not_read_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
