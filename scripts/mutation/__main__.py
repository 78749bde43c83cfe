"""Hunt each mutant, and compare the verdicts with the truth.

    python -m scripts.mutation FOLDER [NAME ...]

FOLDER gets the mutants and their verdicts, and a second run goes on from there. Each NAME is the
beginning of some mutants' names, which are hunted again. The hunt is the default one, ended at its
first fault. Several runs may share a FOLDER, and then share the work.
"""

import json
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

from compare.harness.process.pool import Pool
from compare.harness.registry import puzzle_named
from compare.harness.results.model import Exit, Settings
from compare.hunt.each_solver import CASE_SECONDS, Hunts
from compare.hunt.findings import Plan
from puzzles.files import write_atomically
from scripts.mutation.mutants import Mutant, mutants_in

Verdict = dict[str, Any]


def hunted(mutant: Mutant, folder: Path, pool: Pool) -> Verdict:
    """The time is from the first probe to the verdict, with the references warm."""
    settings = Settings((mutant.file,), timeout=CASE_SECONDS, directory=folder)
    hunts = Hunts(puzzle_named(mutant.puzzle), settings, Plan(first=True), pool, marking=False)
    hunts.shrinking, began = 0, time.monotonic()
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
    """A verdict's file is empty while its mutant is being hunted."""
    mutants = sorted(mutants_in(folder), key=lambda it: it.truth != "wrong")
    files = {it.file: (folder / it.file).with_suffix(".json") for it in mutants}
    for name in files:
        if name.startswith(again):
            files[name].unlink(missing_ok=True)
    with Pool() as pool:
        for mutant in mutants:
            with suppress(FileExistsError):
                files[mutant.file].touch(exist_ok=False)
                write_atomically(files[mutant.file], json.dumps(hunted(mutant, folder, pool)))
    if unfinished := [name for name, file in files.items() if not file.read_bytes()]:
        sys.exit(f"Another run has these, or was stopped at them: {' '.join(unfinished)}")
    report(mutants, {name: json.loads(file.read_bytes()) for name, file in files.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), tuple(sys.argv[2:]))
