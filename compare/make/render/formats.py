"""A puzzle as the bytes of a file."""

from importlib import import_module

from compare.make.puzzle import MadeCrossword
from compare.make.render.presentation import NUMBERINGS, PAPERS, VARIANTS, Presentation, one_line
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

_MODULES = {"pdf": "printing", "svg": "printing", "html": "browser"}


def render_crossword(
    puzzle: MadeCrossword,
    extension: str,
    *,
    title: str = "",
    author: str = "",
    paper: str = PAPERS[0],
    numbering: str = NUMBERINGS[0],
    variant: str = VARIANTS[0],
) -> bytes:
    """`paper` is a4 or letter, `numbering` cells or rows, `variant` plain, diagramless or codeword.

    It raises `InputError` if the format cannot hold this puzzle, as .puz cannot hold Greek.
    """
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
    view = Presentation(puzzle, one_line(title), one_line(author), paper, numbering, variant)
    module = import_module(f"compare.make.render.{_MODULES.get(extension, 'exchange')}")
    content: bytes = getattr(module, f"write_{extension}")(view)
    return content
