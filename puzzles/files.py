"""Replacing a file so that a failure leaves the old one whole, and finding shipped data."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import resources
from pathlib import Path
from typing import IO


def shipped(*parts: str) -> Path:
    """A file of the data/ folder, wherever it is installed."""
    return Path(str(resources.files("compare_data"))).joinpath(*parts)


def shown_path(path: str | Path) -> str:
    """From the working folder if it lies under that, and otherwise in full."""
    full = Path(os.path.normpath(Path(path).absolute()))
    return str(full.relative_to(Path.cwd()) if full.is_relative_to(Path.cwd()) else full)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose contents take the place of `path` only once they are all on disk."""
    if path.exists() and not path.is_file():  # /dev/stdout or a pipe: nothing to keep whole
        with path.open("wb") as stream:
            yield stream
        return
    name, path = str(path), path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
