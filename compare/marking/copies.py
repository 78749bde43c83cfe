"""A private copy of a submission, with nothing beside it but the starter files."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from compare.harness.sources import SUFFIXES, hashes, read_code, sources_in
from compare.marking import archives
from compare.marking.submissions import WHOLE_FOLDER, Submission

_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".png", ".jpg", ".jpeg", ".md", ".html", ".txt")
SENT_AGAIN = re.compile(r"(.+?)(?:-\d+| ?\(\d+\))")
"""Canvas adds a number to a file that is handed in again, and a browser to one saved twice."""


@dataclass(frozen=True)
class Copy:
    folder: Path
    solver: str
    """The SOLVER that names it from `folder`."""
    wrapping: str = ""
    """The folders that the student had put around it."""
    digest: str = ""
    """Of its files' names and contents, before any of it has run."""


@contextmanager
def private_copy(
    submission: Submission, starter: Sequence[Path] = (), adapter: str = ""
) -> Iterator[Copy]:
    """`adapter` is the text of the assignment's, which may name the files that it needs."""
    assert submission.members
    with tempfile.TemporaryDirectory(prefix="crosscheck-", ignore_cleanup_errors=True) as scratch:
        top = Path(scratch).resolve() / _folder_name(submission)
        archives.Unpacking().unpack(submission.members(), top)
        folder, solver = top, submission.solver
        if solver == WHOLE_FOLDER:
            folder = _innermost(top)
            if submission.typed is None:
                _restore_names(folder, adapter)
        given = {path.name for path in starter}
        own = [it for it in sources_in(folder) if it.relative_to(folder).parts[0] not in given]
        for path in starter:
            if not os.path.lexists(target := folder / path.name):
                (shutil.copytree if path.is_dir() else shutil.copy)(path, target)
        if starter and solver == WHOLE_FOLDER and len(own) == 1 and not adapter:
            solver = str(own[0].relative_to(folder))  # Or a starter file might be taken for it.
        parts = folder.relative_to(top).parts
        wrapping = "/".join(it for it in parts if not archives.is_archive(it))
        yield Copy(folder, solver, wrapping, _digest(folder))


def _digest(folder: Path) -> str:
    paths = [member.path for member in archives.in_folder(folder) if not member.link]
    contents = b"".join(hashes(folder / path for path in paths))
    return hashlib.sha256(repr(paths).encode() + contents).hexdigest()


def _folder_name(submission: Submission) -> str:
    """A package imports itself by its folder's name."""
    typed = Path(submission.typed or "").absolute()
    folder = typed if submission.solver == WHOLE_FOLDER else typed.parent
    is_package = submission.typed and not submission.lone_file and (folder / "__init__.py").exists()
    return folder.resolve().name if is_package else "submission"


def _innermost(folder: Path) -> Path:
    """Inside the folders that only wrap the work, with at most a report beside it."""
    while not (folder / "__init__.py").exists():
        entries = [it for it in folder.iterdir() if it.suffix.lower() not in _DOCUMENTS]
        entries = [it for it in entries if not it.name.startswith(".")]
        if len(entries) != 1 or entries[0].is_symlink() or not entries[0].is_dir():
            break
        if entries[0].name == "src" or (entries[0] / "__init__.py").exists():
            break
        folder = entries[0]
    return folder


def _restore_names(folder: Path, adapter: str) -> None:
    """`Board-1.java` is `Board.java` again if some code speaks of Board. `puzzle-8.py` stays."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    codes = {path: read_code(path) for path in files if path.suffix in (*SUFFIXES, ".h", ".hpp")}
    for path in files:
        if match := SENT_AGAIN.fullmatch(path.stem):
            others = [code for it, code in codes.items() if it != path or it.suffix == ".java"]
            text, first = "\n".join([adapter, *others]), path.with_stem(match[1])
            is_named = re.search(rf"\b{re.escape(first.stem)}\b", text) and path.name not in text
            if is_named and not first.exists():
                path.rename(first)
