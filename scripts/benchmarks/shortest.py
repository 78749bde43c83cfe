"""Korf's 100 boards under `compare run -s fast`, each length certified by the checker.

The time is the wall time of the whole command: solving, building the checker's tables and checking.
Compiled code and the tables of `fast` are in the cache.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator

from scripts.benchmarks.row import Row, require
from scripts.benchmarks.usage import COMPARE


def rows(args: argparse.Namespace) -> Iterator[Row]:
    folder = args.data / "sliding"
    command = [*COMPARE, "run", "15-puzzle", str(folder / "korf100.txt"), "--goal=first", "-sfast"]
    subprocess.run([*command, "-n1"], capture_output=True, check=True)
    began = time.perf_counter()
    output = subprocess.run([*command, "--json=-"], capture_output=True, check=True).stdout
    seconds = time.perf_counter() - began
    found = [(it["cost"], it["evidence"]["cost"]) for it in json.loads(output)["instances"]]
    published = (folder / "korf100-lengths.txt").read_text().split()
    require(found == [(int(it), "certificate") for it in published], "a length is not certified")
    yield Row("Korf's 100, solved and certified", f"{seconds:.1f} s", target="60 s")
