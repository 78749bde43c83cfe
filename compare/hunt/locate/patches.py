"""A solver's files as sources, and changes to them as a diff that `patch` and `git apply` take."""

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher, diff_bytes, unified_diff
from pathlib import Path

from compare.harness.adapters.adapt.notebooks import code_of
from compare.hunt.locate.edits.change import Edit, spliced
from compare.hunt.locate.syntax import LANGUAGES, Source

_LARGEST = 200_000
"""In bytes. A larger source holds data, or is not its user's own."""
_CELL_SOURCE = re.compile(r'"source"\s*:\s*')


def read_sources(files: Iterable[Path], folder: Path) -> list[Source]:
    """Those in a language that can be edited, named from the folder."""
    sources = []
    for path in dict.fromkeys(file.resolve() for file in files):
        if path.suffix in LANGUAGES and not path.name.endswith(".adapter.py"):
            code = code_of(path).encode() if path.suffix == ".ipynb" else _plain(path.read_bytes())
            if len(code) <= _LARGEST:
                is_near = path.is_relative_to(folder.resolve())
                name = path.relative_to(folder.resolve()) if is_near else path
                sources.append(Source(path, str(name), code))
    return sources


def _plain(stored: bytes) -> bytes:
    return b"\n".join((stored.removeprefix(BOM_UTF8) + b"$").splitlines())[:-1]


def changed(edits: Sequence[Edit]) -> dict[Source, bytes]:
    return {
        source: spliced(source.code, [it for e in edits if e.source is source for it in e.splices])
        for source in dict.fromkeys(edit.source for edit in edits)
    }


def old_lines(old: bytes, new: bytes) -> dict[int, int]:
    """For each line of the new text, its number in the old, or that of the line it replaced."""
    numbers = {}
    for _, start, end, new_start, new_end in _steps(old.split(b"\n"), new.split(b"\n")):
        for step in range(new_end - new_start):
            numbers[new_start + step + 1] = max(min(start + step + 1, end), 1)
    return numbers


def excerpt(edits: Sequence[Edit]) -> str:
    """The lines that change. An added line is shown with its neighbours, to say where it goes."""
    parts = []
    for source, code in changed(edits).items():
        old, new = (it.decode(errors="replace").split("\n") for it in (source.code, code))
        steps = [tag for tag, *_ in _steps(old, new) if tag != "equal"]
        lines = list(unified_diff(old, new, n=int("insert" in steps), lineterm=""))[3:]
        parts.append("\n".join(" …" if line.startswith("@@") else line for line in lines))
    return "\n …\n".join(parts)


def root_of(edits: Sequence[Edit]) -> Path | None:
    """The folder in which their diff applies, if not ours: `git apply` takes no path upwards."""
    if not any(Path(edit.source.name).is_absolute() for edit in edits):
        return None
    return Path(os.path.commonpath([edit.source.path.parent for edit in edits]))


def diff(edits: Sequence[Edit]) -> bytes:
    """Against the files as they are stored, with their own line ends and encoding."""
    lines: list[bytes] = []
    root = root_of(edits)
    for source, code in changed(edits).items():
        stored = source.path.read_bytes()
        restore = _in_notebook if source.path.suffix == ".ipynb" else _in_file
        old, new = (
            re.findall(rb".*\n|.+", it) for it in (stored, restore(stored, source.code, code))
        )
        # `patch` takes a name to end at a space, unless a tab follows it.
        name = os.fsencode(source.path.relative_to(root) if root else source.name)
        name += b"\t" if b" " in name else b""
        lines += diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )


def _steps(
    old: Sequence[object], new: Sequence[object]
) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _in_file(stored: bytes, old: bytes, new: bytes) -> bytes:
    ends = re.findall(rb"\r\n|\r|\n", stored) or [b"\n"]
    *lines, last = new.split(b"\n")
    numbers = old_lines(old, new)
    ended = (line + ends[min(numbers[at], len(ends)) - 1] for at, line in enumerate(lines, 1))
    return BOM_UTF8 * stored.startswith(BOM_UTF8) + b"".join(ended) + last


def _in_notebook(stored: bytes, old: bytes, new: bytes) -> bytes:
    """Only the `source` of a changed cell is written anew."""
    text = stored.decode(errors="surrogateescape")
    before, after = (it.decode(errors="replace").split("\n") for it in (old, new))
    becomes: list[list[str] | None] = [None] * len(before)
    for tag, start, end, new_start, new_end in _steps(before, after):
        if tag == "insert" and start:
            becomes[start - 1] = [before[start - 1], *after[new_start:new_end]]
        elif tag != "equal":
            becomes[start:end] = [after[new_start:new_end]] + [[]] * (end - start - 1)
    spans = _source_spans(text)
    for _, first, cell in reversed(list(code_cells(stored))):
        lines = cell.split("\n")
        count = len(cell.rstrip("\n").split("\n"))
        if any(it is not None for it in becomes[first - 1 : first - 1 + count]):
            kept = zip(lines[:count], becomes[first - 1 :], strict=False)
            lines[:count] = [it for line, now in kept for it in ([line] if now is None else now)]
            start, end = spans[cell].pop()
            text = text[:start] + _as_stored("\n".join(lines), text[start:end]) + text[end:]
        else:
            spans[cell].pop()
    return text.encode(errors="surrogateescape")


def code_cells(stored: bytes) -> Iterator[tuple[int, int, str]]:
    """Each code cell's number among those, the line at which `code_of` has it, and its text."""
    cells = (it for it in json.loads(stored)["cells"] if it["cell_type"] == "code")
    first = 1
    for number, cell in enumerate(cells, 1):
        text = "".join(cell["source"])
        yield number, first, text
        first += text.rstrip("\n").count("\n") + 2


def _source_spans(text: str) -> dict[str, list[tuple[int, int]]]:
    """Where each cell's text stands in the notebook's JSON."""
    spans: dict[str, list[tuple[int, int]]] = {}
    for key in _CELL_SOURCE.finditer(text):
        value, end = json.JSONDecoder().raw_decode(text, key.end())
        if isinstance(value, str | list):
            spans.setdefault("".join(map(str, value)), []).append((key.end(), end))
    return spans


def _as_stored(cell: str, model: str) -> str:
    """In the layout of the JSON that it replaces."""
    is_escaped = model.isascii()
    layout = re.fullmatch(r"\[(\s*).*?(\s*)\]", model, re.DOTALL)
    if layout is None:
        return json.dumps(cell, ensure_ascii=is_escaped)
    items = (json.dumps(it, ensure_ascii=is_escaped) for it in re.findall(r".*\n|.+", cell))
    return f"[{layout[1]}{(',' + (layout[1] or ' ')).join(items)}{layout[2]}]"
