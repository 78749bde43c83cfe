"""Libraries that our own libraries import, and that no solver of a shipped puzzle uses.

Numba imports SciPy and coverage if it can, and OR-Tools always imports pandas. Together they take
as long as Numba and OR-Tools themselves.
"""

import sys
from types import ModuleType
from typing import Any


class _OnlyNamed(ModuleType):
    """For a library whose classes appear only in annotations and in tests of a type."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def leave_out() -> None:
    """Only for a process that runs none of the user's code."""
    stand_ins: dict[str, Any] = {"scipy": None, "coverage": None, "pandas": _OnlyNamed("pandas")}
    sys.modules.update(stand_ins)
