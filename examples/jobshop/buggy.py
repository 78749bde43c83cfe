"""Never leaves a machine idle while a step waits for it. Sometimes the best schedule does."""

from right import search


def rivals(ready):
    start, _, machine, _ = min(ready)
    return [step for step in ready if step[2] == machine and step[0] == start]


def solve(jobs):
    return search(jobs, rivals)
