"""Cross-check `fast` with `sat` on many seeded sudokus and small crosswords, counts included.

The instances are those of `validate`'s hunt, so they have no, one or several solutions.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tqdm import tqdm

from compare.harness.campaign.campaign import Campaign
from compare.harness.campaign.executors import local
from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.request import configure
from puzzles.record import Case

LIMIT = 3
BATCH = 1000


def distinct_cases(runner: Runner) -> Iterator[Case[Any]]:
    puzzle, seen = runner.puzzle, set()
    kinds = puzzle.hunt({}, runner.settings.seed, oracle(runner))
    while True:
        for kind in kinds:
            for instance in islice(kind.cases, 1):
                if (text := puzzle.write(instance, {})) not in seen:
                    seen.add(text)
                    yield Case(kind.name, instance)


def cross_check(name: str, count: int, seed: int, jobs: int) -> Counter[str]:
    puzzle, settings = configure(name, {}, (), ("fast", "sat"), seed=seed, count_solutions=LIMIT)
    tally: Counter[str] = Counter()
    with Pool() as pool, tqdm(desc=name, total=count, disable=None) as bar:
        runner = Runner(puzzle, settings, pool)
        cases = islice(distinct_cases(runner), count)
        while batch := list(islice(cases, BATCH)):
            for result in Campaign(runner, batch).run(local(runner, jobs)).instances:
                if result.verdict != "agree" or not all(run.stands for run in result.runs):
                    raise SystemExit(f"{result.verdict}: {result}")
                tally[("no solution", "one", "several")[min(result.count or 0, 2)]] += 1
            bar.update(len(batch))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sudokus", type=int, default=100_000)
    parser.add_argument("--crosswords", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    for name, count in (("crossword", args.crosswords), ("sudoku", args.sudokus)):
        if tally := cross_check(name, count, args.seed, args.jobs):
            print(f"{name}: all {tally.total():,} agree; {dict(tally)}", flush=True)


if __name__ == "__main__":
    main()
