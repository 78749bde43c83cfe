"""Giffler and Thompson's branch and bound, over the schedules in which no step could be earlier."""

from math import inf


def rivals(ready):
    """Of the next steps, each (start, length, machine, job): those that might have to go first."""
    start, length, machine, _ = min(ready, key=lambda step: step[0] + step[1])
    return [step for step in ready if step[2] == machine and step[0] < start + length]


def solve(jobs):
    return search(jobs, rivals)


def search(jobs, rivals):
    best = [inf, None]

    def extend(starts, job_free, machine_free):
        left = [job[len(times) :] for job, times in zip(jobs, starts, strict=True)]
        ends = [free + sum(n for _, n in rest) for free, rest in zip(job_free, left, strict=True)]
        for machine, free in machine_free.items():
            ends.append(free + sum(n for rest in left for on, n in rest if on == machine))
        if max(ends) >= best[0]:
            return
        ready = [
            (max(job_free[job], machine_free.get(machine, 0)), length, machine, job)
            for job, rest in enumerate(left)
            for machine, length in rest[:1]
        ]
        if not ready:
            best[:] = max(ends), starts
        for start, length, machine, job in rivals(ready) if ready else ():
            extend(
                [[*times, start] if at == job else times for at, times in enumerate(starts)],
                [start + length if at == job else free for at, free in enumerate(job_free)],
                {**machine_free, machine: start + length},
            )

    extend([[] for _ in jobs], [0] * len(jobs), {})
    return best[1]
