"""Running a campaign from the command line."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from compare.cli.terminal import progress, tell
from compare.harness.campaign.campaign import Campaign
from compare.harness.campaign.executors import Executor, local
from compare.harness.campaign.runner import Runner
from compare.harness.results.journal import Journal
from compare.harness.results.model import Results, Run
from puzzles import cache
from puzzles.wording import plural


def executor(runner: Runner, args: argparse.Namespace) -> Executor:
    if not args.scheduler or runner.settings.one_process:
        return local(runner, args.jobs)
    from compare.harness.campaign.cluster import cluster

    return cluster(args.scheduler)


@contextmanager
def journalled(campaign: str, results: Path | None, resume: bool) -> Iterator[Journal]:
    """The journal stands beside the results file, or else in the cache. It outlives an error."""
    if results and (results.is_file() or not results.exists()):
        journal = Journal(Path(f"{results}.journal"), campaign, resume)
    else:
        journal = Journal(cache.folder() / "journals" / campaign, campaign, resume, optional=True)
    try:
        yield journal
    except Exception as error:
        if journal.holds_runs:
            error.add_note("The same command with --resume continues from here.")
        raise
    finally:
        journal.close()


def watched(campaign: Campaign, execute: Executor, journal: Journal | None = None) -> Results:
    """Run it with a progress bar. After Ctrl-C, the results are those that had finished."""
    total = len(campaign.cases) * campaign.runs_each
    solvers = plural(len(campaign.runner.specs), "solver")
    tell(f"Running {solvers} on {plural(len(campaign.cases), 'instance')}.")
    with progress(campaign.runner.puzzle.name, total, " runs") as bar:

        def advance(run: Run) -> None:
            bar.set_postfix_str(f"{run.solver[:20]} {run.status}", refresh=False)
            bar.update()

        try:
            return campaign.run(execute, journal, advance)
        except KeyboardInterrupt:
            return replace(campaign.results(), interrupted=True)
