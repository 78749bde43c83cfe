"""A puzzle as the bytes of a file."""

from importlib import import_module

from compare.make.manuscript import VARIANTS, Manuscript
from compare.make.puzzle import MadeCrossword, numbered
from compare.make.render.presentation import NUMBERINGS, PAPERS, Presentation, one_line
from puzzles.errors import InputError, excerpt

FORMATS = {
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "html": "text/html",
    "ipuz": "application/json",
    "puz": "application/x-crossword",
    "txt": "text/plain",
}
"""Each extension, with its media type."""
LONGEST_TITLE = 200

_MODULES = {"pdf": "printing", "svg": "printing", "html": "browser", "txt": "text"}


def render_crossword(
    puzzle: MadeCrossword | Manuscript,
    extension: str,
    *,
    title: str = "",
    author: str = "",
    paper: str = PAPERS[0],
    numbering: str = NUMBERINGS[0],
    variant: str | None = None,
) -> bytes:
    """`paper` is a4 or letter, `numbering` cells or rows, `variant` plain, diagramless or codeword.

    The title, author and variant are the puzzle's own unless they are given. A `Manuscript` is
    written with nothing added, and one with empty cells only as ipuz. It raises `InputError` if
    the format cannot hold this puzzle, as .puz cannot hold Greek.
    """
    if isinstance(puzzle, Manuscript):
        if not puzzle.finished and extension != "ipuz":
            raise InputError("a grid with empty cells can be written only as ipuz")
        puzzle = numbered(puzzle)
    variant = variant or puzzle.variant
    for name, value, choices in (
        ("format", extension, tuple(FORMATS)),
        ("paper", paper, PAPERS),
        ("numbering", numbering, NUMBERINGS),
        ("variant", variant, VARIANTS),
    ):
        if value not in choices:
            raise InputError(f"the {name} is one of {', '.join(choices)}, not {excerpt(value)}")
    if max(len(title), len(author)) > LONGEST_TITLE:
        raise InputError(f"a title or an author may have at most {LONGEST_TITLE} characters")
    title, author = one_line(title or puzzle.title), one_line(author or puzzle.author)
    view = Presentation(puzzle, title, author, paper, numbering, variant)
    module = import_module(f"compare.make.render.{_MODULES.get(extension, 'exchange')}")
    content: bytes = getattr(module, f"write_{extension}")(view)
    return content
