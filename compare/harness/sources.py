"""The source files that make up an outside solver."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

SUFFIXES = {
    ".py": "Python",
    ".java": "Java",
    ".c": "C",
    **dict.fromkeys((".cpp", ".cc", ".cxx"), "C++"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "JavaScript"),
}
_HEADERS = (".h", ".hpp")
_NOT_ITS_OWN = ("node_modules", "site-packages", "build", "target", "__pycache__", "__MACOSX")
_LARGEST = 2**20


def read_code(path: Path) -> str:
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(_LARGEST)
    return ""


def sources_in(folder: Path) -> Iterator[Path]:
    """Without hidden files, libraries and virtual environments."""
    for root, folders, names in os.walk(folder):
        kept = (it for it in folders if not it.startswith(".") and it not in _NOT_ITS_OWN)
        folders[:] = sorted(it for it in kept if not Path(root, it, "pyvenv.cfg").exists())
        for path in (Path(root, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix in (*SUFFIXES, *_HEADERS) and path.is_file():
                yield path


def neighbours(file: Path) -> list[Path]:
    """The files in its language beside it that it names, itself or through each other."""
    if file.suffix not in SUFFIXES:
        return []
    is_c = SUFFIXES[file.suffix] in ("C", "C++")
    patterns = [f"*{suffix}" for suffix in (file.suffix, *(_HEADERS if is_c else ()))]
    others = {it for pattern in patterns for it in file.parent.glob(pattern) if it.is_file()}
    found = [file]
    for path in found:
        code = read_code(path)
        if file.suffix != ".java":
            code = "\n".join(re.findall(r".*\b(?:import|include|require)\b.*", code))
        words = set(re.findall(r"[\w-]+", code))
        found += sorted(other for other in others.difference(found) if other.stem in words)
    return found[1:]


def hashes(files: Iterable[Path]) -> Iterator[bytes]:
    for file in files:
        with suppress(OSError), file.open("rb") as stream:
            yield hashlib.file_digest(stream, "sha256").digest()
