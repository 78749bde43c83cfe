"""Job-shop scheduling. A job is its steps in order, each [machine, duration].

An answer is the start of each step of each job, and its cost is the time that the last one ends.
"""

from itertools import combinations, pairwise


def generate(random, size):
    machines = range(2 + size // 8)
    orders = [random.sample(machines, len(machines)) for _ in range(1 + (size + 1) // 3)]
    return [[[machine, random.randint(1, size + 2)] for machine in order] for order in orders]


def steps(jobs, starts):
    """For each job, the machine, start and end of each step."""
    return [
        [(machine, at, at + length) for (machine, length), at in zip(job, times, strict=True)]
        for job, times in zip(jobs, starts, strict=True)
    ]


def check(jobs, answer):
    plan = steps(jobs, answer)
    for number, job in enumerate(plan):
        if job[0][1] < 0 or any(step[2] > then[1] for step, then in pairwise(job)):
            return f"job {number} starts a step too early"
    for one, other in combinations([step for job in plan for step in job], 2):
        if one[0] == other[0] and one[1] < other[2] and other[1] < one[2]:
            return f"machine {one[0]} has two steps at once"
    return None


def cost(jobs, answer):
    return max(job[-1][2] for job in steps(jobs, answer))


def model(jobs, model):
    horizon = sum(length for job in jobs for _, length in job)
    starts = [[model.new_int_var(0, horizon, "") for _ in job] for job in jobs]
    plan, bookings = steps(jobs, starts), {}
    for job, timed in zip(jobs, plan, strict=True):
        for step, then in pairwise(timed):
            model.add(step[2] <= then[1])
        for (machine, length), (_, start, _) in zip(job, timed, strict=True):
            booking = model.new_fixed_size_interval_var(start, length, "")
            bookings.setdefault(machine, []).append(booking)
    for booked in bookings.values():
        model.add_no_overlap(booked)
    end = model.new_int_var(0, 2 * horizon, "")
    model.add_max_equality(end, [job[-1][2] for job in plan])
    model.minimize(end)
    return starts
