"""What a page is made of. Lengths are in points, from the top left corner."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

BLACK, WHITE, GREY, PALE = "#000000", "#ffffff", "#555555", "#e8e8e8"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = WHITE
    line: float = 0.6


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    line: float = 0.6


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    line: float = 0.4


class Text(NamedTuple):
    x: float
    y: float
    """Of the baseline."""
    text: str
    size: float
    bold: bool = False
    anchor: str = "start"
    """Or `middle` or `end`."""
    colour: str = BLACK


Shape = Box | Stroke | Ring | Text


@cache
def font(bold: bool = False) -> TTFont:
    """DejaVu Sans, which comes with matplotlib and covers Latin, Greek and Cyrillic."""
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    package = find_spec("matplotlib")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("matplotlib")
    loaded = TTFont(name, Path(package.origin).parent / "mpl-data/fonts/ttf" / f"{name}.ttf")
    pdfmetrics.registerFont(loaded)
    return loaded


def width_of(text: str, size: float, bold: bool = False) -> float:
    return float(font(bold).stringWidth(text, size))


def tokens(text: str) -> list[str]:
    """Its words. A short note in brackets, such as (γ΄ εν.), counts as one."""
    return re.findall(r"\([^()]{1,12}\)(?!\S)|\S+", text)


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Lines that fit. A word that is wider than a line is broken, so nothing is cut off."""
    lines: list[str] = []
    for word in tokens(text):
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.extend(_pieces(word, size, width, bold))
    return lines


def _pieces(word: str, size: float, width: float, bold: bool) -> Iterator[str]:
    start, used = 0, 0.0
    for at, letter in enumerate(word):
        step = width_of(letter, size, bold)
        if used + step > width and at > start:
            yield word[start:at]
            start, used = at, 0
        used += step
    yield word[start:]
