"""Sudoku files: which lines are whole puzzles, and which together make a grid."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt

from puzzles.errors import InputError, option
from puzzles.reading.lines import at_least_one
from puzzles.reading.skipped import SkippedLines, log, skipping
from puzzles.record import Case, Options
from puzzles.source import Line, Source
from puzzles.sudoku.cells import EMPTY_MARKS
from puzzles.sudoku.checker import first_repeat
from puzzles.sudoku.formats import lines_of
from puzzles.sudoku.instance import LARGEST_SIZE, SMALLEST_SIZE, Sudoku, box_shape, checked_size
from puzzles.sudoku.lines import Row, scan
from puzzles.sudoku.spreadsheet import is_blank, without_labels, without_margins
from puzzles.sudoku.symbols import Decoder
from puzzles.wording import plural


def read(source: Source, options: Options) -> Iterator[Case[Sudoku]]:
    return at_least_one(_cases(source, options), "sudoku", source)


def _cases(source: Source, options: Options) -> Iterator[Case[Sudoku]]:
    size = checked_size(options["size"]) if "size" in options else None
    decoder = Decoder(source, options.get("zero"))
    count = 0
    with skipping(source) as skipped:
        splitter = _Splitter(scan(lines_of(source, skipped), source, skipped), source, size)
        stated = None if splitter.skip_order(skipped) else splitter.stated_count()
        for rows in splitter.puzzles():
            place = source.place(rows[0].number)
            side = len(rows) if len(rows) > 1 else isqrt(len(rows[0].symbols))
            if size is not None and side != size:
                cause = f"this sudoku is {side}x{side}, not {size}x{size} as asked"
                raise InputError(cause, place)
            count += 1
            yield Case(place, decoder.decode(side, rows))
    if stated and count and stated[1] not in (count, side):
        puzzles = plural(stated[1], "puzzle")
        log.warning("%s: this line counts %s, but the file has %d", stated[0], puzzles, count)


class _Splitter:
    """Cuts a file's rows into puzzles. It never looks further ahead than one grid."""

    def __init__(self, rows: Iterator[Row], source: Source, size: int | None) -> None:
        self._source = source
        self._size = size
        self._rows = rows
        self._ahead: deque[Row] = deque()

    def skip_order(self, skipped: SkippedLines) -> bool:
        """Pass a line with the side of a box, such as 3, and a second number, above such a grid."""
        order = "".join("".join(row.symbols) for row in self._peek(1))
        if order not in list("234567") or len(top := self._peek(3)) < 3:
            return False
        other, width = "".join(top[1].symbols), len(top[2].symbols)
        if len(top[1].symbols) >= width or not re.fullmatch("-?[0-9]+", other):
            return False
        if width - int(order) ** 2 not in (0, 1):  # A row may end in its separator.
            return False
        skipped.add(Line(self._take(2)[1].number, other))
        return True

    def stated_count(self) -> tuple[str, int] | None:
        """The place and value of a first line that is one number, far shorter than the next."""
        self._peek(2)
        if len(self._ahead) < 2 or self._is_size_line():
            return None
        first, below = islice(self._ahead, 2)
        number = first.symbols if isinstance(first.symbols, str) else ",".join(first.symbols)
        number = number.rstrip(",")
        if not re.fullmatch("[1-9][0-9]{0,8}", number) or 2 * len(number) > len(below.symbols):
            return None
        if len(first.symbols) == len(below.symbols):  # a sheet's row with one given
            return None
        return self._source.place(self._take(1)[0].number), int(number)

    def puzzles(self) -> Iterator[Sequence[Row]]:
        """The rows of each grid, or the one line that holds it."""
        while window := self._peek(1):
            width = len(window[0].symbols)
            if width > LARGEST_SIZE:
                self._require_whole(window[0])
                yield self._take(1)
            elif self._is_size_line():
                self._take(1)
            elif small := self._small_puzzles(width):
                yield from ([row] for row in self._take(small))
            elif grid := self._grid():
                yield grid

    def _peek(self, count: int) -> list[Row]:
        """The next rows, as far as a break."""
        self._ahead.extend(islice(self._rows, max(0, count - len(self._ahead))))
        rows = list(islice(self._ahead, count))
        end = next((at for at, row in enumerate(rows) if at and row.after == "break"), count)
        return rows[:end]

    def _take(self, count: int) -> list[Row]:
        return [self._ahead.popleft() for _ in range(count)]

    def _error(self, row: Row, cause: str, advice: str | None = None) -> InputError:
        return InputError(cause, self._source.place(row.number), advice)

    def _require_whole(self, row: Row) -> None:
        cells = len(row.symbols)
        side = round(cells**0.5)
        if side > LARGEST_SIZE:
            limit = f"{LARGEST_SIZE}x{LARGEST_SIZE}"
            raise self._error(row, f"this line has {cells:,} cells; the limit is {limit}")
        if side * side != cells:
            whole = f"a {side}x{side} sudoku has {side * side}"
            raise self._error(row, f"this line has {cells} cells, but {whole}")

    def _is_size_line(self) -> bool:
        """Whether the next line is only `9` or `9x9`, above a grid of that size."""
        first, *below = self._peek(2)
        if not below or (side := len(below[0].symbols)) < SMALLEST_SIZE or first.after == "row":
            return False
        written = "".join(first.symbols).lower()
        return len(first.symbols) < side and written in (f"{side}", f"{side}x{side}")

    def _small_puzzles(self, width: int) -> int:
        """How many of the next lines are whole puzzles. 16 cells are a 4x4, or a row of a 16x16."""
        side = isqrt(width)
        if side * side != width or side < SMALLEST_SIZE or self._size == width:
            return 0
        rows = self._peek(width)
        rows = rows[: next((at for at, row in enumerate(rows) if len(row.symbols) != width), width)]
        values = {str(value): value for value in range(1, side + 1)}
        symbols = [symbol for row in rows for symbol in row.symbols]
        strangers = [s for s in symbols if s not in values and s not in f"0xX{EMPTY_MARKS}"]
        if self._size == side or (len(rows) < width and len(strangers) <= len(rows)):
            return len(rows)  # a few strangers are typing errors, which decoding reports
        if strangers:
            return 0
        if len(rows) < width or first_repeat(width, [values.get(s, 0) for s in symbols]):
            return len(rows)
        raise self._error(
            rows[0],
            f"these {width} lines may be one {width}x{width} sudoku or {width} of {side}x{side}",
            "say " + option("size", f"{width}x{width}") + " or " + option("size", f"{side}x{side}"),
        )

    def _grid(self) -> list[Row]:
        """The next grid. Empty if only a spreadsheet's padding was left."""
        first = self._peek(1)[0]
        width = len(first.symbols)
        blanks: deque[Row] = deque(maxlen=width + 1)
        while (window := self._peek(1)) and is_blank(window[0]):
            if blanks and window[0].after != "row":
                break
            blanks.extend(self._take(1))
        if blanks and (not window or window[0].after == "break" or is_blank(window[0])):
            return list(blanks) if len(blanks) == width and first.after != "row" else []
        width = len(window[0].symbols)
        if width > LARGEST_SIZE:
            return []
        rows = self._peek(width + 1)
        if framed := self._framed_grid(rows, len(blanks)):
            return framed
        if blanks and self._blanks_are_rows(rows, blanks):
            self._ahead.extendleft(reversed(blanks))
            rows = self._peek(width + 1)
        self._require_grid(rows)
        return without_labels(self._take(width))

    def _framed_grid(self, rows: list[Row], blanks: int) -> list[Row] | None:
        """A spreadsheet's grid with empty columns beside it."""
        width = len(rows[0].symbols)
        if len(rows) > width or self._size == width or not (inner := without_margins(rows)):
            return None
        if self._size is None and blanks + len(rows) == width:
            side = len(inner)
            cause = f"this may be a {width}x{width} sudoku, or a {side}x{side} with empty margins"
            raise self._error(rows[0], cause, "say which with " + option("size"))
        self._take(len(rows))
        return inner

    def _blanks_are_rows(self, rows: list[Row], blanks: Sequence[Row]) -> bool:
        """Whether empty rows of a spreadsheet are the top of the grid, or padding above it."""
        width = len(rows[0].symbols)
        rest = width - len(blanks)
        if 0 < rest <= len(rows) and (rest == len(rows) or rows[rest].after == "gap"):
            return True
        if len(rows) < width or (
            not is_blank(rows[width - 1]) and all(map(is_blank, rows[width:]))
        ):
            return False
        cause = "this empty row may be part of the grid or padding; remove it, or fill it with 0s"
        raise self._error(blanks[0], cause)

    def _require_grid(self, rows: list[Row]) -> None:
        """`rows` has one row more than the grid, if there is one."""
        first, width = rows[0], len(rows[0].symbols)
        if width < SMALLEST_SIZE or len(rows) == 1:
            cells = plural(width, "cell")
            cause = f"this line has {cells}: too few for a sudoku, and not a row of a grid"
            raise self._error(first, f"{cause}. A comment starts with #")
        for row in rows[:width]:
            if len(row.symbols) != width:
                raise self._ragged(rows, row)
        # A gap in an odd place, with more rows straight after the grid, is where a short one ended.
        height, box_width = box_shape(width)
        odd = [at for at, row in enumerate(rows[:width]) if row.after == "gap" and at % height]
        runs_on = len(rows) > width and rows[width].after == "row" and not is_blank(rows[width])
        if len(rows) < width or (odd and runs_on):
            count = len(rows) if len(rows) < width else odd[-1]
            cause = f"the grid that starts here has {count} rows of {width} cells, not {width} rows"
            raise self._error(first, cause)
        if first.box_width not in (None, 1, box_width):
            cause = f"the bars make boxes {first.box_width} wide, but those of a {width}x{width}"
            raise self._error(first, f"{cause} sudoku are {height} high and {box_width} wide")

    def _ragged(self, rows: list[Row], odd: Row) -> InputError:
        usual = rows[0]
        twice = len(rows) > 2 and len(rows[2].symbols) == len(odd.symbols)
        if odd is rows[1] and (twice or len(odd.symbols) > LARGEST_SIZE):
            odd, usual = usual, odd
        cells, others = len(odd.symbols), len(usual.symbols)
        return self._error(
            odd, f"this line has {cells} cells, but line {usual.number} has {others}"
        )
