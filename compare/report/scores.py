"""Each solver's standing on a puzzle. Only a claim that nothing refutes counts, or has a time."""

from dataclasses import dataclass
from statistics import median

from compare.harness.results.model import Run
from compare.report.merge import Section

PENALTY = 2


@dataclass(frozen=True)
class Score:
    solver: str
    attempted: int
    times: list[float]
    """Of the instances that it solved or called unsolvable unrefuted, in rising order."""
    unconfirmed: int
    """Of those, the calls of "unsolvable" that nothing confirms either."""
    wrong: int
    crashed: int
    peak_mb: int | None
    timeout: float
    gap: str
    stopped: int
    standing: list[Run]

    def median_of(self, counter: str) -> float | None:
        counts = [it[counter] for run in self.standing if counter in (it := run.counters or {})]
        return median(counts) if counts else None

    @property
    def solved(self) -> int:
        return len(self.times)

    @property
    def unfinished(self) -> int:
        return self.attempted - self.solved - self.wrong - self.crashed - self.stopped

    @property
    def par2(self) -> float:
        charged = (self.attempted - self.solved) * PENALTY * self.timeout
        return (sum(self.times) + charged) / self.attempted


def scores(section: Section) -> list[Score]:
    """The best first: never wrong, then most solved, then least PAR-2."""
    instances = section.results.instances
    peaks: dict[str, int] = {}
    for result in instances:
        for run in result.runs:
            if run.peak_mb is not None:
                peaks[run.solver] = max(peaks.get(run.solver, 0), run.peak_mb)
    found = []
    for solver, total in section.totals.items():
        standing = {index: run for index, run in total.runs.items() if run.stands}
        outcomes = total.outcomes
        found.append(
            Score(
                solver,
                attempted=len(total.runs),
                times=sorted(run.seconds for run in standing.values()),
                unconfirmed=sum(instances[index].truth == "unknown" for index in standing),
                wrong=outcomes["wrong"],
                crashed=outcomes["crashed"],
                peak_mb=peaks.get(solver),
                timeout=section.files[solver][0].results.settings.timeout,
                gap=total.gap_range,
                stopped=outcomes["stopped"],
                standing=list(standing.values()),
            )
        )
    return sorted(found, key=lambda score: (score.wrong > 0, -score.solved, score.par2))
