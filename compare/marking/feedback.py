"""A mark in its student's words: what to fix first, where to look, and how to see it again."""

import re
import shlex
from dataclasses import dataclass, field

from compare.harness.specs import MAIN
from compare.hunt import wording
from compare.hunt.huntfile import INTERRUPTED, FindingRecord, Part, SolverRecord
from compare.hunt.locate import hints
from compare.hunt.scores import worth_of
from compare.marking.journal import Marked
from compare.marking.looks import ADAPTER_FILE
from compare.marking.marks import UNFINISHED, function_of
from compare.templating import fill_template
from compare.text import printable

_HEADINGS = {
    "wrong": "It gives a wrong answer",
    "crashed": "It crashes",
    "no answer": "It finishes without giving an answer",
    "keeps state": "It goes wrong when it is called again",
    "hangs": "It does not finish",
    "too slow": "It takes too long",
    "out of memory": "It uses too much memory",
    "gave up": "It gives up",
    "unchecked givens": "It does not notice that a puzzle already breaks the rules",
}
_CAPTIONS = {"The case": "The puzzle", "Its answer": "Your answer"}
_PLAIN = {
    "this case alone": "this puzzle alone",
    "says unsolvable": "says that there is no solution",
    "the checker accepts a solution": "there is one",
    "a checked one has": "there is one with",
    "It is solved as it stands": "This puzzle is solved already",
    "The givens clash": "The given values break the rules",
    "a case that plain backtracking": "a puzzle that simple search",
}
_ADVICE = re.compile(r" \([^()]*(?<![\w-])--[a-z][^()]*\)|; [^;]*(?<![\w-])--[a-z][^;]*")
"""A clause that names one of our options is meant for the instructor."""
_ATTRIBUTE = re.compile(r".*module '(.*)' has no attribute '(.*?)'.*")
_PLACE = re.compile(r'File "([^"<]+)", line (\d+)|([\w./+-]+\.[a-z]{1,5}):(\d+)')


@dataclass
class Mistake:
    heading: str
    sentences: list[str]
    output: str = ""
    """What the program or its compiler printed."""
    where: str = ""
    hints: list[tuple[str, str]] = field(default_factory=list)
    """Each is a sentence, and lines of code."""
    pictures: list[tuple[str, str]] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    replay: str = ""

    def as_text(self) -> str:
        parts = [f"{self.heading}.", *self.sentences, self.output]
        parts += [wording.side_by_side(self.pictures), self.where and f"Look at {self.where}."]
        parts += [f"{sentence}\n{code}".rstrip() for sentence, code in self.hints]
        if self.replay:
            parts.append(f"To see it again, paste this in your folder:\n{self.replay}")
        return "\n\n".join(filter(None, parts))


@dataclass
class Section:
    """One solver, or one algorithm that is missing."""

    name: str
    part: Part
    solver: SolverRecord | None
    mistakes: list[Mistake]

    @property
    def score(self) -> float:
        return (self.solver and self.solver.score) or 0


def page(marked: Marked, puzzle: str) -> str:
    parts = sections(marked)
    faulty = [section for section in parts if section.mistakes]
    first = max(faulty, key=lambda it: it.part.weight * (1 - it.score), default=None)
    text = fill_template(
        "compare.marking",
        "feedback.html",
        marked=marked,
        puzzle=puzzle,
        sections=parts,
        first=first,
        summary=summary(marked),
        total=sum(part.weight for part in marked.mark.parts),
        style=fill_template("compare.hunt", "hunt.css"),
        words=wording,
        worth_of=worth_of,
    )
    return printable(text)


def summary(marked: Marked) -> str:
    """Where there is no mistake to show."""
    mark = marked.mark
    if mark.result == INTERRUPTED:
        return f"This has not been looked at yet: {UNFINISHED}."
    if mark.score is not None:
        return "" if mark.code else "Your program passed every test."
    if mark.detail.startswith("cannot unpack"):
        why = "What you handed in could not be opened"
    elif mark.detail.startswith("it uses"):
        why = "Your program uses a file that is not among those that you handed in"
    else:
        why = "Your program could not be marked automatically, which need not mean that it is wrong"
    return f"{why}. It has no score until your instructor has had a look at it."


def sections(marked: Marked) -> list[Section]:
    """None without a score: what was found then is not fit to be believed."""
    if marked.mark.score is None:
        return []
    own = dict(zip((solver.solver for solver in marked.solvers), marked.own, strict=True))
    found, shown = [], set()
    for part in marked.mark.parts:
        name = "main program" if part.algorithm == MAIN else part.algorithm
        if not part.solvers:
            lack = f"The assignment asks for {name}, and nothing by that name was found."
            found.append(Section(name, part, None, [Mistake("It is missing", [lack])]))
        for label in (label for label in part.solvers if label not in shown):
            shown.add(label)
            solver, function = own[label], function_of(label, marked.mark.submission)
            mistakes = [_mistake(finding, solver, marked) for finding in solver.findings]
            is_whole = sum(label in other.solvers for other in marked.mark.parts) > 1
            title = "" if is_whole else function if part.solvers[1:] else name
            found.append(Section(title, part, solver, mistakes))
    return found


def _mistake(finding: FindingRecord, solver: SolverRecord, marked: Marked) -> Mistake:
    run = finding.instance.runs[0] if finding.instance else None
    said, _, output = ((run and (run.wrong or run.message)) or finding.detail).partition("\n")
    said = _ADVICE.sub("", said).replace("; its standard error ends:", "")
    if said == "it raised an exception" and output:
        said = output.splitlines()[-1]
    heading = _HEADINGS.get(finding.finding, finding.finding.capitalize())
    if said.startswith("it does not compile"):
        heading, said = "It does not compile", ""
    elif finding.finding == "cannot start":
        heading, said = "It is missing", _ATTRIBUTE.sub(r"\1.py has nothing called \2", said)
    others = [it for it in finding.remarks[:-1] if not it.startswith(f"{solver.solver} ")]
    others = [it for it in others if not it.startswith(f"{solver.solver}: ")]
    output = "\n".join([output, *(text for title, text in finding.pictures if not title)]).strip()
    return Mistake(
        heading,
        [_sentence(text) for text in [said, *others] if text],
        output or ("" if said else finding.detail),
        _where(output or finding.detail, finding, marked.files),
        [(hint.sentence, hint.code) for hint in hints.shown(finding)],
        [(_CAPTIONS.get(title, title), text) for title, text in finding.pictures if title],
        finding.kinds,
        _replay(finding, marked),
    )


def _sentence(text: str) -> str:
    for ours, plain in _PLAIN.items():
        text = text.replace(ours, plain)
    is_word = text.partition(" ")[0].isalpha()
    return (text[0].upper() + text[1:] if is_word else text).rstrip(".") + "."


def _where(output: str, finding: FindingRecord, files: list[str]) -> str:
    """Python names the innermost call last. Compilers, Java and Node name the culprit first."""
    places = [(it[1] or it[3], it[2] or it[4], bool(it[1])) for it in _PLACE.finditer(output)]
    own = [it for it in places if it[0].rpartition("/")[2] in files]
    if not own:
        return next((f"probably {it.file}, line {it.line}" for it in finding.suspects), "")
    file, line, _ = own[-1] if own[-1][2] and finding.instance else own[0]
    return f"{file.removeprefix('./')}, line {line}"


def _replay(finding: FindingRecord, marked: Marked) -> str:
    """Lines for a shell, which write the files that the command needs."""
    if not (finding.replay and finding.input and finding.saved):
        return ""
    folder = shlex.quote(f"./{marked.wrapping}")
    lines = [f"if [ -d {folder} ]; then cd {folder}; fi"] if marked.wrapping else []
    if marked.adapter:
        lines.append(_writing(ADAPTER_FILE, marked.adapter))
    return "\n".join([*lines, _writing(finding.saved, finding.input), finding.replay])


def _writing(file: str, text: str) -> str:
    end = "END"
    while end in text.splitlines():
        end += "_"
    return f"cat > {file} <<'{end}'\n{text.rstrip(chr(10))}\n{end}"
