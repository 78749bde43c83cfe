"""Gradescope's results.json, with a test for each kind of each algorithm."""

import json
from collections.abc import Iterator

from compare.hunt.scores import worth_of
from compare.marking import feedback
from compare.marking.feedback import Section
from compare.marking.journal import Marked
from compare.text import printable

_FULL_MARKS = 100


def as_gradescope(marked: Marked) -> str:
    """Gradescope needs a number, so a submission with no score has 0, and is told why."""
    sections = feedback.sections(marked)
    general = [
        f"{section.name}: {mistake.as_text()}".removeprefix(": ")
        for section in sections
        for mistake in section.mistakes
        if not (section.solver and set(mistake.groups) & set(section.solver.marked))
    ]
    output = [feedback.summary(marked), *general, "\n".join(marked.rules)]
    weakest = {it.part.algorithm: it for it in sorted(sections, key=lambda it: -it.score)}
    counted = [section for section in sections if weakest[section.part.algorithm] is section]
    total = sum(part.weight for part in marked.mark.parts)
    results = {
        "score": round(_FULL_MARKS * (marked.mark.score or 0), 2),
        "execution_time": round(sum(solver.seconds for solver in marked.solvers)),
        "output": printable("\n\n".join(filter(None, output))),
        # By default, Gradescope renders `output` as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [
            test
            for section in counted
            for test in _tests(section, _FULL_MARKS * section.part.weight / total, marked)
        ],
        "extra_data": {"result": marked.mark.result},
    }
    return json.dumps(results, ensure_ascii=False, indent=1) + "\n"


def _tests(section: Section, points: float, marked: Marked) -> Iterator[dict[str, object]]:
    def test(name: str, worth: float, passed: bool, lines: list[str]) -> dict[str, object]:
        return {
            "name": ": ".join(filter(None, [section.name if marked.mark.parts[1:] else "", name])),
            "score": worth * passed,
            "max_score": worth,
            "status": "passed" if passed else "failed",
            "output": printable("\n\n".join(lines)),
        }

    solver = section.solver
    if solver is None or not solver.marked:
        if section.name and marked.mark.parts[1:]:
            yield test("", points, False, [it.as_text() for it in section.mistakes])
        return
    worth = worth_of(solver, marked.weights)
    for kind, weight in worth.items():
        share = points * weight / (sum(worth.values()) or 1)
        if tally := solver.kinds.get(kind):
            evidence = [it.as_text() for it in section.mistakes if kind in it.groups]
            lines = [f"Passed {tally.passed} of {tally.tried}.", *evidence]
            yield test(kind, share, tally.clean, lines)
        else:
            yield test(kind, share, False, [])
