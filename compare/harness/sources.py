"""The languages that an outside solver may be in, and the files that make one up."""

import hashlib
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from compare.harness.adapters.adapt.notebooks import code_of

ADAPTERS = Path(__file__).with_name("adapters")
LANGUAGES: dict[str, dict[str, Any]] = tomllib.loads(
    (ADAPTERS / "languages.toml").read_text("utf-8")
)
SUFFIXES = {ending: name for name, row in LANGUAGES.items() for ending in row["endings"]}
HEADERS = {ending for row in LANGUAGES.values() for ending in row.get("headers", ())}
ADAPTER_ENDING = ".adapter.py"
MOST_FILES = 300
_NOT_ITS_OWN = ("node_modules", "site-packages", "build", "target", "__pycache__", "__MACOSX")
_IMPORTING = re.compile(
    r"\b(?:import|from)\b[^(\n]*\([^)]*\)|.*\b(?:import\w*|include|require|from|mod|load|program)\b.*"
)
_LARGEST = 2**20


def read_code(path: Path) -> str:
    with suppress(OSError, ValueError), path.open(encoding="utf-8-sig", errors="replace") as stream:
        return code_of(path) if path.suffix == ".ipynb" else stream.read(_LARGEST)
    return ""


def sources_in(folder: Path, endings: Iterable[str] = (*SUFFIXES, *HEADERS)) -> Iterator[Path]:
    """Without hidden files, libraries and virtual environments."""
    for root, folders, names in os.walk(folder):
        kept = (it for it in folders if not it.startswith(".") and it not in _NOT_ITS_OWN)
        folders[:] = sorted(it for it in kept if not Path(root, it, "pyvenv.cfg").exists())
        for path in (Path(root, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix in endings and path.is_file():
                yield path


def neighbours(file: Path) -> list[Path]:
    """The files in its language that it names, itself or through each other: beside it, in the
    folders that it names, and in the package or project around it."""
    if file.suffix not in SUFFIXES:
        return []
    row = LANGUAGES[SUFFIXES[file.suffix]]
    endings = [it for it in (*row["endings"], *row.get("headers", ())) if it != ".ipynb"]
    found = [file]
    for path in found:
        code = read_code(path)
        if row.get("imports_by_name"):
            code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", code)
        else:
            code = "\n".join(_IMPORTING.findall(code))
        words = {*re.findall(r"[\w-]+", code), "include", "src", "header", "headers"}
        words |= {"lib"} if path.name == "main.rs" else set()
        tops = {path.parent, file.parent, *_tops(path, code)}
        named = {it for top in tops for it in _named(top, words, endings, path.parent)}
        found += sorted(named.difference(found))[: MOST_FILES - len(found)]
    return found[1:]


def _tops(path: Path, code: str) -> Iterator[Path]:
    """Folders above it, as far as its package or its own `..` reach."""
    for folder in path.resolve().parents[:4] if path.suffix == ".py" or ".." in code else ():
        if (folder / "__init__.py").exists() or (".." in code and folder == path.resolve().parent):
            yield folder.parent


def _named(folder: Path, words: set[str], endings: list[str], home: Path) -> Iterator[Path]:
    with suppress(OSError):
        for entry in islice(folder.iterdir(), 10 * MOST_FILES):
            is_opening = entry.stem in ("__init__", "index", "mod") and folder != home
            if entry.suffix in endings and (entry.stem in words or is_opening):
                yield from [entry] if entry.is_file() else []
            elif entry.name in words and entry.is_dir() and not entry.is_symlink():
                yield from _named(entry, words, endings, home)


def hashes(files: Iterable[Path]) -> Iterator[bytes]:
    for file in files:
        with suppress(OSError), file.open("rb") as stream:
            yield hashlib.file_digest(stream, "sha256").digest()
