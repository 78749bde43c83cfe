"""The files in a folder or an archive, and copying them into a scratch folder under limits."""

import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from puzzles.errors import InputError, excerpt

MOST_FILES = 5000
MOST_MB = 200
"""Both are for one submission, with all that its archives hold."""
MOST_NESTED = 3
_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "__pycache__", ".git", ".ipynb_checkpoints")
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,  # A password, or an unknown method of compression.
)


class CannotUnpack(InputError):
    """An archive is damaged, too large, or would write outside its folder."""


@dataclass(frozen=True)
class Member:
    """One file, wherever it is now."""

    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes] | None]
    executable: bool = False
    link: Path | None = None
    """A folder of installed libraries, which is used where it is."""


def is_litter(path: PurePosixPath) -> bool:
    return any(part in _LITTER or part.startswith("._") for part in path.parts)


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", *_TARS))


def of_file(file: Path, path: str) -> Member:
    status = file.stat()
    executable = bool(status.st_mode & stat.S_IXUSR)
    return Member(PurePosixPath(path), status.st_size, lambda: file.open("rb"), executable)


def in_folder(folder: Path, without: Iterable[Path] = ()) -> Iterator[Member]:
    """A link that leads out of the folder is left out: it may lead to somebody else's work."""
    folder = folder.resolve()
    unwanted = {path.resolve() for path in without}
    for root, folders, files in os.walk(folder):
        names, folders[:] = sorted(folders + files), []
        for path in (Path(root, name) for name in names):
            inner = PurePosixPath(path.relative_to(folder))
            target = Path(os.path.realpath(path))
            if is_litter(inner) or target in unwanted or not target.is_relative_to(folder):
                continue
            if path.is_file():
                yield of_file(path, str(inner))
            elif path.name == "node_modules" or (path / "pyvenv.cfg").exists():
                yield Member(inner, 0, lambda: None, link=path)
            elif path.is_dir():
                folders.append(path.name)


@contextmanager
def in_archive(archive: Path, name: str) -> Iterator[Iterator[Member]]:
    """Its ordinary files. They can be read until the block ends."""
    with _reading(name):
        opened = (tarfile.open if archive.name.lower().endswith(_TARS) else zipfile.ZipFile)(
            archive
        )
    with opened:
        members = _in_zip(opened) if isinstance(opened, zipfile.ZipFile) else _in_tar(opened)
        yield (member for member in members if not is_litter(member.path))


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in archive.infolist():
        name, mode = entry.filename.replace("\\", "/"), entry.external_attr >> 16
        if PurePosixPath(name).name and not (name.endswith("/") or stat.S_ISLNK(mode)):
            yield Member(PurePosixPath(name), entry.file_size, partial(archive.open, entry))


def _in_tar(archive: tarfile.TarFile) -> Iterator[Member]:
    for entry in archive:
        if entry.isfile():
            yield Member(PurePosixPath(entry.name), entry.size, partial(archive.extractfile, entry))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except CannotUnpack:
        raise
    except FileExistsError:
        raise CannotUnpack(f"it holds two files called {excerpt(name)}") from None
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        cause = "it needs a password" if "password" in cause else cause
        raise CannotUnpack(f"{excerpt(name)} cannot be read: {cause}") from None


class Unpacking:
    """One submission's allowance. A member is never read beyond the size that it declares."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def unpack(self, members: Iterable[Member], folder: Path, depth: int = 0) -> None:
        """Each archive among them becomes a folder of the same name."""
        folder.mkdir(parents=True, exist_ok=True)
        admitted = list(map(self._admit, members))
        # A virtual environment in an archive was made for another machine.
        foreign = {it.path.parent for it in admitted if it.path.name == "pyvenv.cfg"}
        for member in (it for it in admitted if foreign.isdisjoint(it.path.parents)):
            with _reading(member.path.name):
                _write(member, folder / member.path)
                if is_archive(member.path.name):
                    self._expand(folder / member.path, depth + 1)

    def _admit(self, member: Member) -> Member:
        if member.path.is_absolute() or ".." in member.path.parts:
            raise CannotUnpack(f"{excerpt(str(member.path))} lies outside its own folder")
        self._files += 1
        self._bytes += member.size
        if self._files > MOST_FILES:
            raise CannotUnpack(f"it has more than {MOST_FILES:,} files")
        if self._bytes > MOST_MB * 2**20:
            raise CannotUnpack(f"it is larger than {MOST_MB} MB")
        return member

    def _expand(self, archive: Path, depth: int) -> None:
        if depth > MOST_NESTED:
            raise CannotUnpack(f"its archives are nested more than {MOST_NESTED} deep")
        with in_archive(archive, archive.name) as members:
            archive.unlink()
            self.unpack(members, archive, depth)


def _write(member: Member, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if member.link:
        path.symlink_to(member.link)
    elif source := member.open():
        with source, path.open("xb") as copy:
            shutil.copyfileobj(source, copy)
        if member.executable:
            path.chmod(0o755)
