"""Writing to a terminal or a pipe. Results go to standard output, all else to standard error."""

import logging
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from compare.text import printable
from puzzles.errors import Message, as_flag, worded

WIDTH = 80
_COLOURS = {"AGREE": 32, "PASS": 32, "DISAGREE": 31, "FAIL": 31, "UNDECIDED": 33}


def show(text: str = "") -> None:
    print(printable(worded(text, as_flag)))


def tell(text: str) -> None:
    print(printable(worded(text, as_flag)), file=sys.stderr)


def show_verdict(line: str, stream: TextIO | None = None) -> None:
    """The closing line, with its first word in colour on a terminal."""
    stream = stream or sys.stdout
    word, colon, rest = printable(line).partition(":")
    if word in _COLOURS and stream.isatty() and not os.environ.get("NO_COLOR"):
        word = f"\033[1;{_COLOURS[word]}m{word}\033[0m"
    print(word + colon + rest, file=stream)


def wrap(text: str, indent: str = "") -> str:
    """Within the width, keeping the text's own line breaks."""
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent + "  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrapper.fill(line) for line in worded(text, as_flag).splitlines())


def indented(picture: str) -> str:
    """Set in from the margin, if there is room."""
    fits = max(map(len, picture.splitlines()), default=0) <= WIDTH - 2
    return textwrap.indent(picture, "  ") if fits else picture


def _folded(name: str, width: int) -> str:
    """A long name over several lines, broken after a colon, slash or space where possible."""
    lines = [""]
    for part in re.findall(rf"[^:/ ]{{1,{width - 2}}}[:/ ]?|.", name):
        if len(lines[-1] + part) > width:
            lines.append(" ")
        lines[-1] += part
    return "\n".join(line.rstrip() for line in lines)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: int = 2) -> str:
    """The first `left` columns are text, and the others numbers. A long first column wraps."""
    from tabulate import tabulate

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(headers, *cells, strict=True)]
    others = sum(
        max(width, len(name) + 2) + 2 for name, width in zip(headers[1:], widths[1:], strict=True)
    )
    room = max(WIDTH - others, 20)
    for row in cells:
        row[0] = _folded(row[0], room)
    alignment = ["left" if index < left else "right" for index in range(len(headers))]
    return tabulate(cells, headers, disable_numparse=True, colalign=alignment if cells else None)


def progress(description: str, total: float | None, unit: str) -> Any:
    """A bar on a terminal, which clears itself; nothing in a pipe."""
    from tqdm import tqdm

    return tqdm(desc=printable(description)[:30], total=total, unit=unit, leave=False, disable=None)


class Messages(logging.Handler):
    def filter(self, record: logging.LogRecord) -> bool:
        """What libraries log is meant for their own developers."""
        return record.name.partition(".")[0] in ("compare", "solvers", "encoders", "puzzles")

    def emit(self, record: logging.LogRecord) -> None:
        tell("note: " + (record.msg if isinstance(record.msg, Message) else record.getMessage()))
