"""The lines that are about the rule that was broken, going by their words and their place.

Where every case runs every line and no edit helps, this is all that tells one line from another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from compare.hunt.findings import Finding
from compare.hunt.locate.bench import Line
from compare.hunt.locate.syntax import Source

_ON_TOPIC, _A_CHECK = 2.0, 2.5
"""How many times likelier a line is."""
_BROKEN_RULE = re.compile("twice|not in the word list")
_TOO_LONG = "too long"
_TOPICS = {
    r"^box ": r"box|block|square|sub|top|left|start|corner|\b3\b",
    r"^row \d+ has": r"row|line",
    r"^column \d+ has": r"col",
    r"appears twice": r"used|distinct|unique|set\(",
    r"takes the blank off": r"neighbo|child|successor|moves|blank|0 <=",
    r"do not end at the goal": r"goal|path|parent|revers",
    _TOO_LONG: r"heur|manhat|heap|priorit|queue|frontier|__lt__|compare|cost|\.[fgh]\b|closed|seen"
    r"|visited|explored",
    r"says unsolvable": r"remove|discard|revise|domain_values",
    r"parity|inversion": r"invers|parity|solvable|% ?2",
}
"""Words of a complaint, and those of the lines and functions that see to its rule."""


def leads(findings: Iterable[Finding], sources: Sequence[Source]) -> dict[Line, float]:
    complaints = [text for finding in findings for text in _complaints(finding)]
    topics = [it for key, it in _TOPICS.items() if any(re.search(key, text) for text in complaints)]
    pattern = re.compile("|".join(topics) or "(?!)", re.IGNORECASE)
    found = {
        (source, line): _ON_TOPIC
        for source in sources
        for line in source.statement_lines
        if pattern.search(f"{source.function_at(line)} {source.text_of(line)}")
    }
    for source in sources:
        if any(_BROKEN_RULE.search(it) for it in complaints):
            for line in _checks_before_recursion(source):
                found[source, line] = _A_CHECK * found.get((source, line), 1)
    return found


def _checks_before_recursion(source: Source) -> set[int]:
    """A backtracker's answer breaks a rule only if these have let it through."""
    functions = {it.title: it for it in source.root.walk("function") if it.title}
    lines: set[int] = set()
    for name, function in functions.items():
        loops = function.walk("for", "while")
        deeper = [it for it in loops if any(call.verb == name for call in it.walk("call"))]
        tests = [it.children[0] for loop in deeper for it in loop.walk("if")]
        waiting, seen = list(tests), {name}
        while waiting:
            called = {it.verb for it in waiting.pop().walk("call")} & functions.keys() - seen
            seen |= called
            waiting += (functions[it] for it in called)
        checks = [*tests, *(functions[it] for it in seen - {name})]
        lines.update(line for it in checks for line in range(it.line, it.last_line + 1))
    return lines


def _complaints(finding: Finding) -> Iterator[str]:
    if finding.label == "wrong" and (result := finding.result):
        run = result.runs[0]
        if run.cost is not None and result.cost is not None and run.cost > result.cost:
            yield _TOO_LONG
        elif run.wrong:
            yield run.wrong
        if run.status == "unsolvable" and result.cost is not None:
            yield "parity"  # A board that has a path was taken for one that has none.
