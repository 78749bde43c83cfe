"""A check's outcome as a closing line, JUnit tests and a Markdown summary."""

from collections.abc import Iterator, Sequence

from compare.gate.junit import Test
from compare.gate.regressions import Comparison, Problem
from compare.harness.results.model import Exit, worst
from compare.harness.results.summary import amount, counter_names, duration, totals
from compare.text import markdown_table, markdown_text
from puzzles.wording import plural

WORDS = {Exit.OK: "PASS", Exit.WRONG: "FAIL", Exit.UNDECIDED: "UNDECIDED"}
MOST_LISTED = 50


def closing_line(comparisons: Sequence[Comparison]) -> str:
    codes = [problem.code for each in comparisons for problem in each.problems]
    checked = plural(sum(len(each.results.instances) for each in comparisons), "instance")
    counts = {"failure": codes.count(Exit.WRONG), "open question": codes.count(Exit.UNDECIDED)}
    found = " and ".join(plural(count, noun) for noun, count in counts.items() if count)
    return f"{WORDS[worst(codes)]}: {found or 'no regression'} in {checked}."


def gravest_first(comparison: Comparison) -> list[Problem]:
    return sorted(comparison.problems, key=lambda problem: problem.code != Exit.WRONG)


def as_tests(comparison: Comparison) -> Iterator[Test]:
    """One for each instance, and one for the whole if a problem belongs to no instance."""
    grouped: dict[int | None, list[Problem]] = {}
    for problem in gravest_first(comparison):
        grouped.setdefault(problem.instance, []).append(problem)

    def test(name: str, problems: list[Problem], seconds: float) -> Test:
        code = worst(problem.code for problem in problems)
        texts = [problem.text for problem in problems] or [""]
        return Test(comparison.name, name, code, texts[0], "\n".join(texts), seconds)

    for index, result in enumerate(comparison.results.instances):
        yield test(result.name, grouped.get(index, []), sum(run.seconds for run in result.runs))
    if None in grouped:
        yield test("all instances", grouped[None], 0.0)


def _totals_table(comparison: Comparison) -> str:
    instances = comparison.results.instances
    counters = counter_names(run for each in instances for run in each.runs)
    rows = [
        (
            solver,
            f"{sum(run.stands for run in total.runs.values())} of {len(total.runs)}",
            duration(total.seconds),
            *map(amount, [total.work, *map(total.counter, counters)]),
        )
        for solver, total in totals(instances).items()
    ]
    return markdown_table(("Solver", "Answered", "Time", "Work", *counters), rows)


def as_markdown(comparisons: Sequence[Comparison]) -> str:
    lines = [f"## Crosscheck {closing_line(comparisons)}"]
    for comparison in comparisons:
        lines += ["", f"### {markdown_text(comparison.name)}: {WORDS[comparison.exit_code]}", ""]
        lines += [_totals_table(comparison), ""]
        problems = gravest_first(comparison)
        for problem in problems[:MOST_LISTED]:
            text = markdown_text(f"{comparison.place(problem)}: {problem.text}")
            lines.append(f"- **{WORDS[problem.code]}** {text}")
        if problems[MOST_LISTED:]:
            lines.append(f"- and {len(problems) - MOST_LISTED:,} more")
        lines += [f"- Note: {markdown_text(note)}" for note in comparison.notes]
    return "\n".join(lines) + "\n"
