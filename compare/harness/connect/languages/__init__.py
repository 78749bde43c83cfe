"""Each language's way to outline a file, build it, and call into it."""

from pathlib import Path

from compare.harness.connect.languages.c import CSource
from compare.harness.connect.languages.java import JavaSource
from compare.harness.connect.languages.javascript import JavaScriptSource
from compare.harness.connect.languages.python import PythonSource
from compare.harness.connect.languages.source import Command, Source
from compare.harness.sources import SUFFIXES
from compare.harness.specs import Outside

_SOURCES: dict[str, type[Source]] = {
    "Python": PythonSource,
    "Java": JavaSource,
    "C": CSource,
    "C++": CSource,
    "JavaScript": JavaScriptSource,
}


def source_of(spec: Outside, file: str = "") -> Source:
    """`file` is the one that is meant, if the solver is a folder."""
    if spec.path is None:
        return Command(spec, Path())
    path = (spec.path / file).resolve()
    return _SOURCES[SUFFIXES.get(path.suffix, "Python")](spec, path)
