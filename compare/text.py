"""Keeping users' text as text."""

import re
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
)
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # After the end of a row, [ and * would be read as its options; -- would be a dash.
        **{character: f"{{{character}}}" for character in "[]*"},
        "-": "-{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
    }
)


def printable(text: str) -> str:
    """With the characters that would steer a terminal, or break XML, written as escapes."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def spreadsheet_cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def markdown_text(text: str) -> str:
    """On one line, with nothing that Markdown or HTML would act on."""
    flat = " ".join(printable(text).split())
    flat = flat.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*_\[\]|~$!#])", r"\\\1", flat)


def latex_text(text: str) -> str:
    return " ".join(printable(text).split()).translate(_LATEX)


def latex_table(headers: Sequence[str], rows: Iterable[Sequence[str]], left: int) -> str:
    """The first `left` columns are text, and the others numbers."""
    columns = "l" * left + "r" * (len(headers) - left)
    head, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in (headers, *rows))
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    return "\n".join([r"\noindent", *lines, r"\end{tabular}"])


def markdown_table(headers: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns are text, and the others numbers."""
    rule = ["---" if column < left else "--:" for column in range(len(headers))]
    head, *body = ([markdown_text(cell) for cell in row] for row in (headers, *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
