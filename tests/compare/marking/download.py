"""A class of 30 as Canvas delivers it. Run as a module, it writes the zip that is named."""

import io
import sys
import zipfile
from pathlib import Path

from tests.support import ROOT

RIGHT = (ROOT / "examples/backtracking.py").read_text()
WRONG = (ROOT / "examples/buggy_sudoku.py").read_text()
IN_C = (ROOT / "examples/sudoku.c").read_text()
CRASHING = RIGHT.replace(
    "return search(board)", "return search(board) if min(map(min, board)) == 0 else board[9]", 1
)
IN_JAVASCRIPT = """
function fits(board, row, column, value) {
  for (let at = 0; at < 9; at++) {
    const down = row - row % 3 + Math.floor(at / 3), across = column - column % 3 + at % 3;
    if (board[row][at] === value || board[at][column] === value) return false;
    if (board[down][across] === value) return false;
  }
  return true;
}
function solve(board) {
  const cell = board.flat().indexOf(0), row = Math.floor(cell / 9), column = cell % 9;
  if (cell < 0) return true;
  for (let value = 1; value <= 9; value++) {
    if (!fits(board, row, column, value)) continue;
    board[row][column] = value;
    if (solve(board)) return true;
    board[row][column] = 0;
  }
  return false;
}
"""
IN_JAVA = """
public class Sudoku {
    public static boolean solve(int[][] board) {
        for (int cell = 0; cell < 81; cell++) {
            if (board[cell / 9][cell % 9] != 0) continue;
            for (int value = 1; value <= 9; value++) {
                if (!Rules.fits(board, cell / 9, cell % 9, value)) continue;
                board[cell / 9][cell % 9] = value;
                if (solve(board)) return true;
                board[cell / 9][cell % 9] = 0;
            }
            return false;
        }
        return true;
    }
}
"""
JAVA_RULES = """
public class Rules {
    static boolean fits(int[][] board, int row, int column, int value) {
        for (int at = 0; at < 9; at++) {
            if (board[row][at] == value || board[at][column] == value) return false;
            if (board[row / 3 * 3 + at / 3][column / 3 * 3 + at % 3] == value) return false;
        }
        return true;
    }
}
"""
ODD = "def solve(cages, order, limit):\n    return sorted(cages.items())[order][limit]\n"
LOOK = "needs a look"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def from_a_mac(code):
    return zipped({"my work/sudoku.py": code, "__MACOSX/my work/._sudoku.py": b"\0\5\26\7"})


# Each student's files, and the result that they must get under --valid-only.
WORK = [
    ({"sudoku.py": RIGHT}, "pass"),
    ({"sudoku.py": WRONG}, "wrong"),
    ({"sudoku.c": IN_C}, "pass"),
    ({"Sudoku-1.java": IN_JAVA, "Rules-1.java": JAVA_RULES}, "pass"),
    ({"sudoku.js": IN_JAVASCRIPT}, "pass"),
    ({"hw 1.zip": from_a_mac(WRONG), "report.pdf": "%PDF-1.4"}, "wrong"),
    ({"sudoku.c": IN_C.replace("unsigned long work;", "unsigned long work")}, "cannot start"),
    ({"sudoku.py": ODD}, LOOK),
    ({"report.pdf": "%PDF-1.4"}, LOOK),
    ({"hw.zip": zipped({"sudoku.py": RIGHT})[:-30]}, LOOK),
    ({"my solver.py": CRASHING}, "crashed"),
    ({"hw.zip": zipped({"hw/final.zip": from_a_mac(RIGHT)})}, "pass"),
    ({"sudoku.js": IN_JAVASCRIPT.replace("value <= 9", "value < 9")}, "wrong"),
    ({"hw.zip": zipped({"../../sudoku.py": RIGHT})}, LOOK),
    ({"Sudoku.java": IN_JAVA, "Rules.java": JAVA_RULES.replace("at < 9", "at < 8")}, "wrong"),
]
WORK += [
    ({"sudoku.py": "from student00_100_9000_sudoku import solve\n"}, LOOK),
    (
        {"sudoku.py": RIGHT.replace("def search(board: Board) -> bool:", "def search(")},
        "cannot start",
    ),
    *[WORK[number] for number in (0, 1, 5, 10, 0, 1, 11, 0, 2, 0, 4, 0, 1)],
]
NAMES = [f"student{min(number, 28):02}_{100 + number}" for number in range(len(WORK))]
"""The last two have one name."""


def canvas(numbers=range(30)):
    files = {}
    for number in numbers:
        who, _, code = NAMES[number].partition("_")
        late = "_LATE" if number % 4 == 1 else ""
        for name, content in WORK[number][0].items():
            files[f"{who}{late}_{code}_{9000 + number}_{name}"] = content
    return zipped(files)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(canvas())
