"""What programs print around an answer: prompts, labels, timings, and ways to say "no".

No two programs say "no" alike, so probing learns each one's own words. The rules here are for
words that it has not met.
"""

import re

WORD = re.compile(r"[^\W\d_]{2,}")
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LABEL = re.compile(r".*(?::|\? |(?<![-=])> )")
_DENIAL = re.compile(
    r"\b(?:no|not|\w+n'?t|cannot|unable|failed) (?!more|other|further|unique)(?:\w+ ){0,3}"
    r"(?:solv|solution|fill|path|possible|reach)"
    r"|\bsolution (?:\w+ )?(?:not|doesn't)|\bsolv\w+\W+(?:false|no)\W*$"
    r"|\b(?:unsolvable|unsat|unreachable|infeasible|impossible|invalid [pbgs])"
    r"|^(?:(?:solution|result|answer|path|moves)\W+)?(?:none|null|false|-1|fail(?:ure|ed)?)[.!]*$"
)
_SURRENDER = re.compile(
    r"\bg[ai]v\w+[ -]up\b|\btimed?[ -]?out|\bout of (?:time|memory)|\blimit|\bbudget|\babort"
    r"|\btoo (?:long|deep|hard|many [nsim])|\bmax.{1,20}(?:reached|exceeded)|\bwithin [0-9]"
    r"|^unknown$|(?:\bno|\bnot|n't) .*\b(?:in|within|at|after) .*\b(?:depth|iterations)"
)
_SWITCHED_OFF = re.compile(r"[:=?] ?(?:false|none|no|0)\W*$")
_LONGEST_SENTENCE = 300
_PLAIN_WORDS = 3


def lines_of(output: str) -> list[str]:
    return _COLOUR.sub("", output).splitlines()


def wording(line: str) -> str:
    """The words of a line, which stay the same when its figures change."""
    return " ".join(WORD.findall(line[-_LONGEST_SENTENCE:].lower()))


def denies(line: str) -> bool:
    """Whether it says that there is no solution."""
    said = _sentence(line)
    is_off = _SWITCHED_OFF.search(said) and said.startswith(("un", "im", "in"))
    return _DENIAL.search(said) is not None and not is_off


def denies_plainly(line: str) -> bool:
    """Whether it says nothing else. `None` is only what printing a call's result shows."""
    words = wording(line).split()
    is_short = 0 < len(words) <= _PLAIN_WORDS and not re.search("[0-9]", line)
    return is_short and words[-1] not in ("none", "null", "yet") and denies(line)


def gives_up(line: str) -> bool:
    """Whether it says that the search stopped short. `timed out: false` does not."""
    said = _sentence(line)
    return _SURRENDER.search(said) is not None and not _SWITCHED_OFF.search(said)


def after_label(line: str) -> str:
    """The line without a leading `Solution:`, or a prompt that ended in no newline."""
    label = _LABEL.match(line)
    is_label = label and (">" in label[0] or WORD.search(label[0]))
    return line[label.end() :].strip() if label and is_label else line


def _sentence(line: str) -> str:
    return " ".join(line[-_LONGEST_SENTENCE:].lower().replace("’", "'").split())
