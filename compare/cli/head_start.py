"""What a `compare` process does before its imports, to be done with them sooner."""

import atexit
import gc
from collections.abc import Sequence

_RUN_SOLVERS = ("run", "validate")
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's 700, collecting slows the imports, and frees little."""


def take(words: Sequence[str]) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python goes through every object once more on its way out
    if len(words) > 1 and words[0] in _RUN_SOLVERS and not words[1].startswith("-"):
        from compare.harness.process import nursery

        nursery.open_early(words[1])
