"""Rewrite the pinned versions at the end of pyproject.toml.

    python -m scripts.pin               pin what a new dependency brought, and keep the rest
    python -m scripts.pin --upgrade     pin the newest versions that the bounds allow

A lock file would do the same, but it also records the address of every download.
"""

import argparse
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
OPENING = "constraint-dependencies = [\n"
EXPORT = "uv export -q --all-extras --all-groups --no-hashes --no-annotate --no-header"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true")
    upgrade = parser.parse_args().upgrade
    original = PROJECT.read_text("utf-8")
    head = original.partition(OPENING)[0] + OPENING
    command = [*EXPORT.split(), "--no-emit-project", *["--upgrade"] * upgrade]
    try:
        if upgrade:
            PROJECT.write_text(f"{head}]\n", "utf-8")
        pins = subprocess.check_output(command, cwd=PROJECT.parent, text=True).splitlines()
    except BaseException:
        PROJECT.write_text(original, "utf-8")
        raise
    PROJECT.write_text(head + "".join(f'    "{pin}",\n' for pin in pins) + "]\n", "utf-8")


if __name__ == "__main__":
    main()
