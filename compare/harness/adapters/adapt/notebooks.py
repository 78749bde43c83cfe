"""A notebook's code cells as one Python source. Line numbers in messages are those of this text."""

from __future__ import annotations

import ast
import json
import re
from pathlib import Path

_TIMED = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)([%!](?:%|[a-z]).*)", re.MULTILINE)
_NOT_PYTHON = re.compile(r"\s*%%(?!time\b|capture|prun)")


def code_of(path: Path) -> str:
    """Raises ValueError if the file is no notebook."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError, RecursionError):
        raise ValueError("it has no cells") from None
    return "\n".join(_as_python(source).rstrip("\n") + "\n" for source in sources)


def _as_python(cell: str) -> str:
    """A cell that cannot run defines nothing, and the notebook goes on without it."""
    without_magics = _MAGIC.sub(r"\1pass  # \2", _TIMED.sub(r"\1", cell))
    for code in () if _NOT_PYTHON.match(cell) else (cell, without_magics):
        try:
            ast.parse(code)
        except (SyntaxError, ValueError):
            continue
        return code
    return "\n".join(f"# {line}" for line in cell.split("\n"))
