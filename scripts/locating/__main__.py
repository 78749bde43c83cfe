"""python -m scripts.locating FOLDER single-edits|rewrites|INDEX.tsv

Hunts each solver, looks for its fault, and tries each whole fix in a hunt on another seed.
FOLDER gets the mutants and the results, and a second run goes on from there.
"""

import argparse
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from compare.harness.process import room
from compare.harness.process.pool import Pool
from compare.hunt.each_solver import CASE_SECONDS
from compare.hunt.findings import Plan
from compare.hunt.locate import locating
from puzzles.files import write_atomically
from scripts.locating import bugs
from scripts.locating.study import Row, hunted_again, located


def report(rows: list[Row], again: Mapping[str, str]) -> None:
    caught = [row for row in rows if row.is_caught]
    programs = {row.program for row in caught if row.program}
    counts = {
        "line first": sum(row.rank == 1 for row in caught),
        "in the first three": sum(row.rank in (1, 2, 3) for row in caught),
        "partial fix": sum(row.fix == "partial" for row in caught),
        "whole fix": sum(row.fix == "whole" for row in caught),
        "  the original again": sum(row.is_original for row in caught),
        "  distinct programs": len(programs),
        "  of those, hunted again": len(programs & again.keys()),
        "  and refuted": sum("REFUTED" in again.get(it, "") for it in programs),
        "median seconds": round(median([row.locating for row in caught] or [0]), 1),
    }
    print(f"Of {len(rows)}, the hunt caught {len(caught)}.")
    print(*(f"{it}: {count}" for it, count in counts.items()), sep="\n")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(usage=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("group")
    add("--only", nargs="+", help="only those with one of these in their names, and afresh")
    add("--sample", type=int, help="only so many, drawn with a fixed seed")
    add("--seconds", type=float, default=locating.SECONDS, help="for locating")
    add("--timeout", type=float, default=CASE_SECONDS, help="for a case of the first hunt")
    add("--recheck", type=float, default=Plan.budget, help="seconds on another seed, or 0 for none")
    add("--jobs", type=int, default=room.cores())
    add("--verbose", action="store_true")
    return parser.parse_args()


def _stored(file: Path) -> dict[str, Any]:
    return json.loads(file.read_bytes()) if file.is_file() else {}


def main(args: argparse.Namespace) -> None:
    args.folder.mkdir(parents=True, exist_ok=True)
    maker = {"single-edits": bugs.single_edits, "rewrites": bugs.rewrites}.get(args.group)
    every = maker(args.folder) if maker else bugs.listed(Path(args.group))
    chosen = [it for it in every if any(part in it.name for part in args.only or [""])]
    chosen = Random(0).sample(chosen, min(args.sample, len(chosen))) if args.sample else chosen
    rows_file, again_file = args.folder / "located.json", args.folder / "hunted-again.json"
    rows = {name: Row(**fields) for name, fields in _stored(rows_file).items()}
    again = _stored(again_file)
    with Pool() as pool:
        for bug in (it for it in chosen if args.only or it.name not in rows):
            row = rows[bug.name] = located(bug, pool, args.seconds, args.jobs, args.timeout)
            write_atomically(rows_file, json.dumps(rows, default=asdict, indent=1))
            times = f"{row.hunting:4.1f} + {row.locating:4.1f} s"
            fix = "the original" if row.is_original else row.fix
            print(f"{bug.name:36} {row.verdict:16} {times} rank {row.rank or '-'}", fix, flush=True)
            if args.verbose:
                print(*sorted(bug.lines), row.words, "", sep="\n", flush=True)
        for bug in chosen if args.recheck else ():
            if (row := rows[bug.name]).program and row.program not in again:
                again[row.program] = hunted_again(bug, row, pool, args.recheck)
                write_atomically(again_file, json.dumps(again, indent=1))
                print(f"{bug.name:36} {again[row.program]}", flush=True)
    report([rows[bug.name] for bug in chosen], again)


if __name__ == "__main__":
    main(arguments())
