"""The verdict on one solver, in a sentence or two."""

from compare.harness.results.model import Exit
from compare.hunt.findings import Label, Validation
from puzzles.wording import plural

_CULPRITS = {"wrong model": "the puzzle's model", "wrong reference": "the puzzle's own solve"}
_VERBS: dict[Label, str] = {
    "wrong": "is wrong",
    "crashed": "crashed",
    "no answer": "gave no answer",
    "keeps state": "fails when it is called again in one process",
}


def headline(validation: Validation) -> str:
    solver, label, passed = validation.solver, validation.gravest.label, validation.covered
    cases, others = plural(passed.total(), "case"), len(validation.findings) - 1
    share = f"passed {passed.total():,} of {plural(len(validation.trials), 'case')}"
    if label == "pass":
        line = f"PASS: {solver} was right on {cases} of {plural(len(passed), 'kind')}."
    elif label == "unchecked givens":
        rest = share if others or validation.cut_short else "was right on everything else"
        line = f"FAIL: {solver} assumes that the givens don't clash. It {rest}."
    elif label in _CULPRITS:
        line = f"FAIL: {_CULPRITS[label]} is wrong. No fault was found in {solver}."
    elif validation.exit_code == Exit.WRONG:
        more = f", with {plural(others, 'more finding')}" if others else ""
        line = f"FAIL: {solver} {_VERBS[label]}{more}. It {share}."
    elif label == "untested":
        names = " and ".join(validation.untested)
        line = f"UNDECIDED: {solver} was right on {cases}, but {names} went untested."
    elif validation.exit_code == Exit.USAGE:
        line = f"UNDECIDED: {solver}: {label}."
    else:
        line = f"UNDECIDED: {solver}: {label}; no wrong answer in {cases}."
    terms = {
        "Standard": validation.standard,
        "Covered": validation.scope if label == "pass" else "",
        "Left out": "; ".join(validation.omissions),
    }
    return " ".join([line, *(f"{name}: {words}." for name, words in terms.items() if words)])
