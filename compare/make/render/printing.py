"""PDF and SVG, drawn from the same pages."""

import io
from threading import Lock

from reportlab.pdfgen.canvas import Canvas

from compare.make.render.pages import Page, Sheet
from compare.make.render.presentation import Presentation
from compare.make.render.shapes import BLACK, Box, Ring, Shape, Stroke, Text, font
from compare.templating import fill_template
from puzzles.errors import InputError, excerpt

_fonts_in_use = Lock()
"""reportlab's fonts are global, and read their files through one cursor."""


def write_pdf(view: Presentation) -> bytes:
    """The puzzle, and then the answer key on a page of its own."""
    with _fonts_in_use:
        sheet, stream = Sheet(view), io.BytesIO()
        pages = [*sheet.puzzle_pages(), sheet.answer_page()]
        _check_glyphs(pages)
        size = (sheet.width, sheet.height)
        # Left to itself, it would name Helvetica, which is not embedded. The stubs mistype this.
        canvas = Canvas(stream, size, invariant=True, initialFontName=font().fontName)  # type: ignore[arg-type]
        canvas.setTitle(view.heading)
        canvas.setAuthor(view.author)
        canvas.setSubject("")
        canvas.setCreator("Crosscheck")
        for page in pages:
            for shape in page:
                _draw(canvas, shape, sheet.height)
            canvas.showPage()
        canvas.save()
    return stream.getvalue()


def _check_glyphs(pages: list[Page]) -> None:
    for text in (shape for page in pages for shape in page if isinstance(shape, Text)):
        known = font(text.bold).face.charToGlyph
        if odd := next((letter for letter in text.text if ord(letter) not in known), None):
            raise InputError(
                f"the PDF's font has no {odd!r} (U+{ord(odd):04X}), in {excerpt(text.text)}; "
                "remove it, or write .html and print that"
            )


def _draw(canvas: Canvas, shape: Shape, height: float) -> None:
    match shape:
        case Box(x, y, width, depth, fill, line):
            canvas.setLineWidth(line)
            canvas.setFillColor(fill or BLACK)
            canvas.rect(x, height - y - depth, width, depth, stroke=bool(line), fill=bool(fill))
        case Stroke(points, line):
            canvas.setLineWidth(line)
            path = canvas.beginPath()
            for at, (x, y) in enumerate(points):
                (path.lineTo if at else path.moveTo)(x, height - y)
            canvas.drawPath(path)
        case Ring(x, y, radius, line):
            canvas.setLineWidth(line)
            canvas.circle(x, height - y, radius)
        case Text(x, y, text, size, bold, anchor, colour):
            canvas.setFillColor(colour)
            canvas.setFont(font(bold).fontName, size)
            width = canvas.stringWidth(text) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            canvas.drawString(x - width, height - y, text)


def write_svg(view: Presentation) -> bytes:
    """The puzzle without its answers. Further pages follow below the first."""
    with _fonts_in_use:
        sheet = Sheet(view)
        pages = sheet.puzzle_pages()
    named = [[(type(shape).__name__, shape) for shape in page] for page in pages]
    values = {"title": view.heading, "sheet": sheet, "pages": named}
    return fill_template("compare.make.render", "puzzle.svg", **values).encode()
