"""The command line and the environment of a Python process of ours."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

PYTHON = (sys.executable, "-P")
"""-P keeps the working folder off the path: it may hold the user's own `solvers.py`."""


def entering(module: str) -> list[str]:
    """Python's arguments for running the `main` of one of our modules, from this very copy."""
    root = str(Path(__file__).parents[3])
    return ["-c", f"import sys; sys.path.insert(0, {root!r}); from {module} import main; main()"]


def variables(defaults: Mapping[str, str]) -> dict[str, str]:
    """A fixed hash seed makes set order, and so work counts and failures, repeat."""
    return {"PYTHONHASHSEED": "0", **defaults, **os.environ}
