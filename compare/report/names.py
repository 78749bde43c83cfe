"""Names that tell things apart: solvers and instances across files, and long names in a plot."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from compare.harness.results.model import Results
from compare.harness.specs import is_outside
from compare.report.inputs import Input
from compare.text import printable

_LONGEST_TEXT = 1_000
_TAG = r"\(file [\d, ]+\)"
_PIECE = re.compile(rf"({_TAG}|[^\s:=/\\_.-]+)")


def as_typed(name: str) -> str:
    """A solver's name without what was added to tell it from its namesakes."""
    return re.sub(rf"( #\d+)?( {_TAG})?$", "", name)


def _identity(source: Input, solver: str) -> object:
    """What an outside solver is, since its name may stand for another program in another file."""
    results = source.results
    if not is_outside(as_typed(solver)):
        return None
    # A file without digests may still be the rest of the same run, with the same fingerprint.
    files = results.digests.get(solver) or results.fingerprint or source.number
    # Version 1.1 hashed fewer files, so its hashes tell solvers apart only within one folder.
    return (results.settings.directory, files) if results.connection else files


def _conditions(results: Results) -> object:
    settings = results.settings
    return (
        json.dumps(results.environment, sort_keys=True),
        (settings.timeout, settings.memory),
        (settings.count_solutions, settings.any_length, settings.certify),
        settings.options.get("gap"),
    )


def solver_names(inputs: Sequence[Input]) -> dict[tuple[Input, str], str]:
    """Files share a name only for one solver under like conditions. Else it is `fast (file 2)`."""
    variants: dict[str, dict[object, list[Input]]] = {}
    for each in inputs:
        ran = (run.solver for result in each.results.instances for run in result.runs)
        for solver in dict.fromkeys([*each.results.settings.required, *ran]):
            kind = _identity(each, solver), _conditions(each.results)
            variants.setdefault(solver, {}).setdefault(kind, []).append(each)
    names: dict[tuple[Input, str], str] = {}
    for solver, kinds in variants.items():
        for files in kinds.values():
            numbers = ", ".join(str(each.number) for each in files)
            name = f"{solver} (file {numbers})" if len(kinds) > 1 else solver
            names.update({(each, solver): name for each in files})
    return names


def instance_names(instances: Sequence[tuple[str, Input]]) -> list[str]:
    """A name that two files give to different instances gains its seed, or else its file."""
    sources: dict[str, set[Input]] = {}
    for name, source in instances:
        sources.setdefault(name, set()).add(source)

    def told_apart(name: str, source: Input) -> str:
        if len(sources[name]) == 1:
            return name
        if len({each.results.settings.seed for each in sources[name]}) == len(sources[name]):
            return f"{name} (seed {source.results.settings.seed})"
        return f"{name} (file {source.number})"

    return [told_apart(*instance) for instance in instances]


def clip(text: str, longest: int = _LONGEST_TEXT) -> str:
    """A long text loses its middle, since its fault or its difference is often at the end."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[: half - 1]}…{text[-half:]}"


def short_names(names: Collection[str], longest: int) -> dict[str, str]:
    """Each on one line, and unlike the others. A long one loses what it shares with them."""
    split = {name: _PIECE.split(" ".join(printable(name).split())) for name in names}
    pieces = {name: set(parts[1::2]) for name, parts in split.items()}
    short = {
        name: _shortened(parts, [pieces[other] for other in names if other != name], longest)
        for name, parts in split.items()
    }
    times = Counter(short.values())
    return {
        name: text if times[text] == 1 else f"{text} [{place}]"
        for place, (name, text) in enumerate(short.items(), 1)
    }


def _shortened(parts: list[str], others: Sequence[set[str]], longest: int) -> str:
    """`parts` are the pieces of a name, with its separators at the even places."""
    kept = set(range(1, len(parts), 2))
    sharing = {at: sum(parts[at] in other for other in others) for at in kept}
    telling = min(kept, key=lambda at: (sharing[at], -at), default=0)

    def lookalikes(places: set[int]) -> int:
        return sum(other.issuperset(parts[at] for at in places) for other in others)

    # The first piece says what kind of thing it is, so it goes last. Far ones go first.
    for at in sorted(kept, key=lambda at: (not sharing[at], at == 1, -abs(at - telling))):
        if len(_with_gaps(parts, kept)) <= longest:
            break
        if at != telling and lookalikes(kept - {at}) == lookalikes(kept):
            kept.remove(at)
    return clip(_with_gaps(parts, kept), longest)


def _with_gaps(parts: list[str], kept: set[int]) -> str:
    def stays(at: int) -> bool:
        beside = [at] if at % 2 else [at - 1, at + 1]
        return all(each in kept for each in beside if 0 < each < len(parts))

    runs = groupby(range(len(parts)), stays)
    return "".join("".join(parts[at] for at in run) if stay else "…" for stay, run in runs)
