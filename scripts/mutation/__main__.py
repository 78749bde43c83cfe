"""Hunt each mutant, and compare the verdicts with the truth.

    python -m scripts.mutation FOLDER [NAME ...]

FOLDER gets the mutants and their verdicts, and a second run goes on from there. Each NAME is the
beginning of some mutants' names, which are hunted again. To keep the study to minutes, a hunt has
CASES cases of TIMEOUT seconds each, and stops at its first fault. The default one does more.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from compare.harness.process.pool import Pool
from compare.harness.registry import puzzle_named
from compare.harness.results.model import Exit, Settings
from compare.hunt.each_solver import Hunts
from compare.hunt.findings import Plan
from puzzles.files import write_atomically
from scripts.mutation.mutants import Mutant, mutants_in

CASES = 120
TIMEOUT = 1.0

Verdict = dict[str, Any]


def hunted(mutant: Mutant, folder: Path, pool: Pool) -> Verdict:
    """The time is from the first probe to the verdict, with the references warm."""
    settings = Settings((mutant.file,), timeout=TIMEOUT, directory=folder)
    plan = Plan(cases=CASES, first=True)
    hunts = Hunts(puzzle_named(mutant.puzzle), settings, plan, pool, marking=True)
    hunts.plan, hunts.shrinking, began = plan, 0, time.monotonic()
    validations = hunts.hunt(settings, None)
    findings = [finding for each in validations for finding in each.findings]
    return {
        "accused": any(each.exit_code == Exit.WRONG for each in validations)
        or any(finding.label == "hangs" for finding in findings),
        "findings": [f"{it.label} ({it.kind}): {it.detail[:200]}" for it in findings],
        "cases": max(len(each.trials) for each in validations),
        "seconds": round(time.monotonic() - began, 2),
    }


def report(mutants: list[Mutant], verdicts: dict[str, Verdict]) -> None:
    print(dict(Counter(mutant.truth for mutant in mutants)))
    caught, wrongly = [], 0
    for mutant in mutants:
        verdict, is_faulty = verdicts[mutant.file], mutant.truth in ("wrong", "endless")
        if is_faulty and verdict["accused"]:
            caught.append(verdict)
        elif is_faulty or verdict["accused"]:
            wrongly += verdict["accused"]
            print(f"{mutant.file} is {mutant.truth}: {mutant.now.strip()}: {verdict['findings']}")
    faulty = sum(mutant.truth in ("wrong", "endless") for mutant in mutants)
    seconds, cases = (median(each[key] for each in caught) for key in ("seconds", "cases"))
    print(f"Caught {len(caught)} of {faulty}, in a median of {seconds:.1f} s and {cases:g} cases.")
    print(f"Accused {wrongly} of the other {len(mutants) - faulty}.")


def main(folder: Path, again: tuple[str, ...]) -> None:
    mutants, file = mutants_in(folder), folder / "verdicts.json"
    verdicts = json.loads(file.read_bytes()) if file.is_file() else {}
    with Pool() as pool:
        for mutant in mutants:
            if mutant.file not in verdicts or mutant.file.startswith(again):
                verdicts[mutant.file] = hunted(mutant, folder, pool)
                write_atomically(file, json.dumps(verdicts, indent=1))
    report(mutants, verdicts)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), tuple(sys.argv[2:]))
