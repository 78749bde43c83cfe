"""Which files in a submission's folder may hold its solver."""

import re
from typing import Any

from compare.harness.probe.naming import is_search, words_of
from compare.harness.sources import HEADERS, read_code
from compare.harness.specs import Outside
from puzzles.dialect import Dialect

_MOST_FILES = 5
_NOT_SOLVERS = re.compile(r"\b(?:tests?|conftest|setup|spec|benchmark|gui|generator|checker)\b")
_DEFINED = re.compile(
    r"(?:\b(?:def|fn|func|function|bool\w*|void|int|var|const|let|public)|[>\]*]) +(\w+) *[(=]"
)
_MAIN = re.compile(r"\b(?:int|void|fn|func) +main *\(")
_ENTRY_NAMES = ("main", "app", "run", "index", "driver")


def likely_files(spec: Outside, dialect: Dialect[Any] | None) -> list[str]:
    """A compiled program's `main` first, then the likeliest, then those named as programs are."""
    assert spec.path
    texts = {path: read_code(path) for path in spec.files()}
    texts = {path: text for path, text in texts.items() if path.suffix not in HEADERS}
    texts = {it: text for it, text in texts.items() if not _NOT_SOLVERS.search(words_of(it.stem))}
    topic = re.compile(dialect.names if dialect else "solve")
    merits = {}
    for path, text in texts.items():
        names = [words_of(name) for name in _DEFINED.findall(text)]
        merits[path] = (
            any("solv" in name for name in names),
            any(map(is_search, names)),
            is_search(path.stem),
            any(map(topic.search, [words_of(path.stem), *names])),
        )
    likely = sorted((it for it in texts if any(merits[it])), key=merits.__getitem__, reverse=True)
    likely += [it for it in texts if it.stem == "__init__" and not likely]
    starts = [it for it in texts if words_of(it.stem) in _ENTRY_NAMES or len(texts) == 1]
    mains = [it for it, text in texts.items() if it.suffix != ".py" and _MAIN.search(text)][:2]
    chosen = dict.fromkeys([*mains, *likely[: _MOST_FILES - 1], *starts])
    return [str(path.relative_to(spec.path)) for path in chosen][:_MOST_FILES]
