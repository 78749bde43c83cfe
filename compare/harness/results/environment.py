"""The machine and the versions that results were measured with."""

import os
import platform
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from compare.harness.registry import solvers_of


def _processor() -> str:
    with suppress(OSError):
        if match := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return match[1]
    return platform.processor()


@cache
def describe(puzzle: str) -> dict[str, Any]:
    libraries = {name for solver in solvers_of(puzzle).values() for name in solver.libraries}
    return {
        "crosscheck": version("puzzle-crosscheck"),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "cpu": _processor(),
        "cores": os.cpu_count(),
        "libraries": {name: version(name) for name in sorted(libraries)},
    }
