"""Crosswords in the formats that other programs publish: ipuz, .puz, Across Lite text and .xd."""

from puzzles.crossword.published import across_lite, ipuz, xd
from puzzles.crossword.published.puzzle import Published
from puzzles.errors import InputError
from puzzles.reading import formats
from puzzles.source import Source

__all__ = ["FORMATS", "Published", "read_published"]

_READERS = {
    formats.IPUZ: ipuz.read,
    formats.PUZ: across_lite.read_binary,
    formats.ACROSS_LITE: across_lite.read_text,
    formats.XD: xd.read,
}
FORMATS = (formats.TEXT, *_READERS)


def read_published(source: Source, language: str | None = None) -> Published | None:
    """None for a typed grid. To read a pipe again after this, keep it `formats.in_memory`."""
    found, source = formats.recognised(source, "a crossword", FORMATS)
    if found == formats.TEXT:
        source.open().close()
        return None
    try:
        return _READERS[found](source).published(language)
    except InputError as error:
        raise (error if error.place else error.within(source.name)) from None
