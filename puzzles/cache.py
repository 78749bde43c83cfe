"""Tables, indexes and compiled kernels, kept in the user's cache folder.

An entry is its bytes and then their CRC-32. It is written atomically, so two first runs at once
each write a whole copy. A damaged entry reads as missing, and a folder that cannot be written
only costs the time to build again.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from puzzles.files import replacing

Reader = Callable[[Path], Any]
"""Gives a file's bytes, in any kind of buffer."""

_CHECKSUM_BYTES = 4


def folder() -> Path:
    return Path(os.environ.get("CROSSCHECK_CACHE") or user_cache_path("crosscheck"))


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES, "little")


def load(name: str, read: Reader = Path.read_bytes) -> memoryview | None:
    try:
        entry = memoryview(read(folder() / name))
    except OSError:
        return None
    content = entry[:-_CHECKSUM_BYTES]
    return content if content and _checksum(content) == entry[-_CHECKSUM_BYTES:] else None


def store(name: str, content: bytes | memoryview) -> None:
    path = folder() / name
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(content)
            stream.write(_checksum(content))


def cached(
    name: str, build: Callable[[], bytes | memoryview], read: Reader = Path.read_bytes
) -> memoryview:
    """The entry, built if need be. `name` must change whenever the contents would."""
    content = load(name, read)
    if content is None:
        store(name, built := build())
        return memoryview(built)
    return content
