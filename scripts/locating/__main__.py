"""python -m scripts.locating single-edits|rewrites|INDEX.tsv

Hunts each solver, looks for its fault, and tries each whole fix in a hunt on another seed.
"""

import argparse
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import psutil

from compare.harness.process import room
from compare.harness.process.pool import Pool
from compare.harness.request import configure
from compare.harness.results.model import Exit
from compare.hunt.each_solver import CASE_SECONDS, Hunts
from compare.hunt.findings import Plan, Validation
from compare.hunt.locate import clock, locating
from compare.hunt.recording import solver_record
from scripts.locating import bugs

_OTHER_SEED = 1000


@dataclass
class Row:
    name: str
    verdict: str
    rank: int | None = None
    """Of the first faulty line among the suspects."""
    fix: str = "none"
    is_undone: bool = False
    """The fix gives back the original's very text."""
    again: str = ""
    """What the hunt on another seed found in the fixed solver."""
    seconds: float = 0.0


def study(bug: bugs.Bug, pool: Pool, args: argparse.Namespace) -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        folder, name = Path(scratch), bug.solver.name
        if bug.original:
            shutil.copy(bug.solver, folder)
            (folder / (name := "mutant.adapter.py")).write_text(bug.adapter, "utf-8")
        else:
            shutil.copytree(
                bug.solver.parent if bug.solver.is_file() else bug.solver, folder / "it"
            )
            folder, name = (folder / "it", name) if bug.solver.is_file() else (folder, "it")
        puzzle, settings = configure(bug.puzzle, {}, ("hunt",), [name], timeout=CASE_SECONDS)
        settings = replace(settings, directory=folder)
        plan = Plan(
            cases=args.n,
            first=True,
            out=folder / "cases",
            valid_only=not bug.original,
            locating=True,
        )
        hunts = Hunts(puzzle, settings, plan, pool, False).hunt(settings, plan.out)
        if hunts[0].gravest.label == "unchecked givens":  # It stopped there; is there more?
            more = Hunts(puzzle, settings, replace(plan, first=False, cases=100), pool, False)
            hunts = more.hunt(settings, plan.out)
        faulty = [it for it in hunts if locating.faults_of(it)]
        if not faulty:
            return Row(bug.name, f"({hunts[0].gravest.label})")
        hunt, began = faulty[0], clock.now()
        record = solver_record(hunt, puzzle, settings, bug.puzzle)
        locating.locate(hunt, record, "fix", args.seconds, args.jobs)
        row = Row(bug.name, hunt.gravest.label, seconds=clock.now() - began)
        finding = max(record.findings, key=lambda it: (it.fix is not None, len(it.suspects)))
        places = [(Path(it.file).name, it.line) for it in finding.suspects]
        row.rank = next((at for at, it in enumerate(places, 1) if it in bug.lines), None)
        if args.verbose:
            print(
                *sorted(bug.lines), *(f"{it.sentence}\n{it.code}" for it in finding.hints), sep="\n"
            )
        if finding.fix:
            row.fix = "whole" if finding.fix.whole else "partial"
            row.fix = "unsure" if "no time for enough" in finding.hints[-1].sentence else row.fix
            [patch] = (folder / "cases").glob("*.patch")
            subprocess.run(["git", "apply", "--whitespace=nowarn", patch], cwd=folder, check=True)
            row.is_undone = bool(bug.original) and (folder / bug.name).read_text() == bug.original
        if row.fix == "whole" and not row.is_undone:
            assert hunt.hunter
            settings = replace(hunt.hunter.runner.settings, seed=_OTHER_SEED)
            plan = replace(plan, cases=args.recheck, out=None)
            row.again = _found(Hunts(puzzle, settings, plan, pool, False).hunt(settings, None)[0])
        return row


def _found(hunt: Validation) -> str:
    is_refuted = hunt.exit_code == Exit.WRONG or any(it.label == "hangs" for it in hunt.findings)
    return f"{'REFUTED' if is_refuted else 'held'}: {hunt.gravest.label}, {len(hunt.trials)} cases"


def _count_work() -> None:
    """Put the work of this process and its descendants on the search's clock."""
    worked = last = 0.0

    def count() -> None:
        nonlocal worked, last
        while True:
            total = 0.0
            for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
                with suppress(psutil.Error):
                    total += sum(process.cpu_times()[:4])
            # A process that is killed takes its children's time with it.
            worked, last = worked + max(total - last, 0), total
            time.sleep(0.5)

    threading.Thread(target=count, daemon=True).start()
    clock.now = lambda: worked


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    add = parser.add_argument
    add("group")
    add("--folder", type=Path, default=Path("mutants"), help="where the mutants are kept")
    add("--sample", type=int, help="only so many, chosen at random")
    add("--seed", type=int, default=0, help="for the sample")
    add("--only", action="append", default=[], help="only those with this in their names")
    add("-n", type=int, default=1000, help="the most cases before the first fault")
    add("--seconds", type=float, default=locating.SECONDS, help="for locating")
    add("--recheck", type=int, help="cases on another seed (default: a full hunt)")
    add("--jobs", type=int, default=room.cores())
    add("--cpu", action="store_true", help="--seconds are of work on all cores, for a busy machine")
    add("--verbose", action="store_true")
    args = parser.parse_args()
    if args.cpu:
        _count_work()
    makers = {"single-edits": bugs.single_edits, "rewrites": bugs.rewrites}
    maker = makers.get(args.group)
    chosen = list(maker(args.folder) if maker else bugs.listed(Path(args.group)))
    chosen = [it for it in chosen if any(part in it.name for part in args.only or [""])]
    chosen = Random(args.seed).sample(chosen, args.sample) if args.sample else chosen
    rows = []
    with Pool() as pool:
        for bug in chosen:
            rows.append(row := study(bug, pool, args))
            fix = row.fix + " (the original)" * row.is_undone
            print(
                f"{row.name:36} {row.verdict:18} rank {row.rank or '-'} {row.seconds:4.0f} s",
                fix,
                row.again,
                flush=True,
            )
    caught = [row for row in rows if not row.verdict.startswith("(")]
    counts = {
        "first": sum(row.rank == 1 for row in caught),
        "in the first three": sum(row.rank in (1, 2, 3) for row in caught),
        "whole fix": sum(row.fix == "whole" for row in caught),
        "the original again": sum(row.is_undone for row in caught),
        "refuted on another seed": sum("REFUTED" in row.again for row in caught),
        "mends all, on too few cases": sum(row.fix == "unsure" for row in caught),
        "partial fix": sum(row.fix == "partial" for row in caught),
    }
    print(
        f"Of {len(rows)}, the hunt caught {len(caught)}.",
        *(f"{it}: {count}" for it, count in counts.items()),
        sep="\n",
    )


main()
