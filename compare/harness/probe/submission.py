"""From a SOLVER to the adapter of each solver in it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from compare.harness.adapters.adapter import sealed
from compare.harness.probe.calls import WHOLE, Candidate
from compare.harness.probe.candidates import TEXT_PROGRAM
from compare.harness.probe.drafts import cannot_connect
from compare.harness.probe.folders import likely_files
from compare.harness.probe.learning import Learner
from compare.harness.probe.naming import is_search, stands_alone
from compare.harness.probe.outline import Definition, Outline
from compare.harness.probe.parameters import as_word
from compare.harness.probe.search import Findings, Search, Solver
from compare.harness.probe.sending import Lacking, Sender, Setup
from compare.harness.probe.source import Source
from compare.harness.probe.writing import Returning
from compare.harness.specs import MAIN, CannotConnect, CannotStart
from puzzles.errors import option

_ITS_OWN_ERROR = re.compile(r"^(?:ZeroDivision|Index|Key|Name|UnboundLocal|Type)Error", re.M)
"""On import, before it is given anything. Others may come from a file or a library's version."""


def adapters(setup: Setup, or_guess: bool) -> dict[str, str]:
    """Their texts, by label. With `or_guess`, one that nothing connects gets our text form."""
    spec, every = setup.spec, Findings()
    failures: dict[Path | None, CannotStart] = {}
    unconfirmed: list[Solver] = []
    reached: dict[Path, set[str]] = {}
    """For each file, the functions in it that the solvers of other files call."""
    for path in _files(setup):
        source = Source(spec, path, spec.base)
        known = frozenset({MAIN, *reached.get(path or Path(), ())} if every.solvers else ())
        try:
            found = _in_file(setup, source, known, or_guess)
        except CannotStart as failure:
            failures[path] = failure
            continue
        if isinstance(found, str):
            return {spec.label: found}
        if not all(it.confirmed for it in found.solvers):
            unconfirmed = unconfirmed or found.solvers
            continue
        every.solvers += found.solvers
        every.untested |= found.untested
        every.left_out |= found.left_out
        for neighbour in source.neighbours:
            reached.setdefault(neighbour, set()).update(found.reached)
        if spec.function and every.solvers:
            break
    every.solvers = every.solvers or unconfirmed
    if not every.solvers:
        nothing = CannotConnect("no file in it looks like a solver", spec.label)
        raise min(failures.values(), key=_vagueness, default=nothing)
    for path, error in failures.items():
        is_meant = path and (
            stands_alone(Definition(path.stem, "function")) or path.stem.lower() == "main"
        )
        if path and is_meant and not spec.function and not reached.get(path):
            where = (
                every.untested
                if _vagueness(error) < (0, 1) and "not installed" not in error.cause
                else every.left_out
            )
            where[path.name] = str(error.cause)
    return dict(_written(setup, it, every, it is every.solvers[0]) for it in every.solvers)


def _vagueness(error: CannotStart) -> tuple[bool, bool]:
    return "has no function" in error.cause, "looks like a solver" in error.cause


def _files(setup: Setup) -> list[Path | None]:
    path = setup.spec.path
    if path is None or not path.is_dir():
        return [path and path.resolve()]
    stated = setup.stated.get("file")
    return [
        (path / it).resolve()
        for it in ([stated] if stated else likely_files(setup.spec, setup.puzzle.dialect))
    ]


def _written(setup: Setup, solver: Solver, every: Findings, is_first: bool) -> tuple[str, str]:
    """One of several in a folder goes by the name of its own file."""
    spec, source, label = setup.spec, solver.sender.source, setup.spec.label
    if every.solvers[1:] and source.path and spec.path:
        inside = source.path.relative_to(spec.path.resolve()) if spec.path.is_dir() else ""
        label, source.base = (
            f"{Path(spec.command[0], inside)}:{solver.way.variant}",
            source.path.parent,
        )
    elif every.solvers[1:]:
        others = {it.way.variant: "name it in " + "--connection" for it in every.solvers[1:]}
        solver, every, is_first = every.solvers[0], replace(every, untested=others), True
    returning = Learner(solver.sender, solver.way, solver.fit, solver.calls).returning()
    extras = {"untested": every.untested, "left_out": every.left_out} if is_first else {}
    returning.constants |= {key: it for key, it in (extras | _python(setup, source)).items() if it}
    text = solver.sender.writer(solver.fit.candidate).text(returning)
    if not (solver.confirmed and _bears_out(solver, text)):
        returning.constants["confirmed"] = False
        text = solver.sender.writer(solver.fit.candidate).text(returning)
    return label, sealed(text)


def _bears_out(solver: Solver, text: str) -> bool:
    """Probing reads a survey of each call. What it has written must find the same answers."""
    sender, fit = solver.sender, solver.fit
    replies = (it for it in fit.replies.items() if it[0].role == "easy")
    right = [
        probe for probe, sent in replies if sender.fitter.grade(fit, probe, sent)[0] == "right"
    ]
    adapter, setup = sender.adapter(sealed(text)), sender.setup
    sent = ((it, setup.send(adapter, it, setup.seconds)) for it in right)
    return not right or any(setup.is_answered(adapter, *it) for it in sent)


def _python(setup: Setup, source: Source) -> dict[str, str]:
    """A path inside the project stays relative, for other checkouts."""
    python, typed = source.python or setup.python, setup.settings.python or "./"
    if not (python and source.is_python):
        return {}
    is_relative = not typed.startswith(("/", "~")) and (
        "/" in typed or Path(setup.spec.directory, typed).exists()
    )
    return {"python": f"./{os.path.relpath(python, source.base)}" if is_relative else typed}


def _in_file(setup: Setup, source: Source, known: frozenset[str], or_guess: bool) -> Findings | str:
    """A text is that of an adapter that no probe has confirmed."""
    sender, name = Sender(setup, source), setup.spec.function
    try:
        outline = sender.outline(whole=False)
        is_missing = name not in (None, MAIN) and not outline.named(name or "")
        whole = (
            sender.outline(whole=True)
            if outline.left_out and (is_missing or not setup.puzzle.dialect) and name
            else None
        )
    except Lacking as lack:
        if not (source.python or setup.python) and (own := source.own_python()):
            return _in_file(setup, replace(source, python=str(own)), known, or_guess)
        cause = f"it imports {lack}, which is not installed"
        raise CannotStart(
            cause, setup.spec.label, "name a Python that has it with " + option("python")
        ) from None
    is_whole = bool(whole and not whole.error)
    outline = whole if whole and is_whole else outline
    if (
        name not in (None, MAIN)
        and source.path
        and not outline.error
        and not outline.named(name or "")
    ):
        raise CannotStart(f"{source.path.name} has no function {name}", setup.spec.label)
    if not setup.puzzle.dialect or setup.probes({})[0].role != "easy":
        return _in_text_form(sender, outline, is_whole, confirmed=True)
    search = Search(sender, outline, is_whole)
    found = search.findings(known)
    if (
        outline.left_out
        and not is_whole
        and not known
        and not any(it.fit.flawless for it in found.solvers)
    ):
        found = _or_whole(sender, found)
    if found.solvers or known:
        return found
    if not (source.is_python or sender.tried or search.chooser.refusal) and outline.named("main"):
        sender.attempt(Candidate(TEXT_PROGRAM))  # it may not even compile
    if search.chooser.refusal and not any(it.heard for it in sender.tried):
        raise search.chooser.refusal
    if (
        (or_guess or _ITS_OWN_ERROR.search(outline.error or ""))
        and not (setup.spec.path and setup.spec.path.is_dir())
        and _takes_text(source, outline)
    ):
        return _in_text_form(sender, outline, is_whole, _is_deaf(sender, outline))
    raise cannot_connect(sender, outline, search)


def _or_whole(sender: Sender, found: Findings) -> Findings:
    """What looked like a demonstration may have filled a table, or compiled the solver."""
    outline = sender.outline(whole=True)
    again = Findings() if outline.error else Search(sender, outline, whole=True).findings()
    is_better = again.solvers and (
        not found.solvers or again.solvers[0].fit.score > found.solvers[0].fit.score
    )
    again.solvers += [
        it for it in found.solvers if it.way.entry is None and not it.fit.candidate.call.steps
    ]
    return again if is_better else found


def _in_text_form(sender: Sender, outline: Outline, whole: bool, confirmed: bool) -> str:
    """Our own text form, or a value where the puzzle has one, read with nothing learnt."""
    setup, source = sender.setup, sender.source
    name = _function(source, outline)
    words = [f"**{WHOLE}" if setup.puzzle.has_values else WHOLE]
    words += [f"{key}={as_word(value, outline)}" for key, value in setup.spec.keywords]
    call = f"{name}({', '.join(words)})" if name else TEXT_PROGRAM
    for method in (it for it in outline.named(name or "") if it.kind == "method"):
        call = f"it = {method.owner}(); it.{method.short_name}({', '.join(words)})"
    writer = sender.writer(Candidate(setup.stated.get("call", call), whole=whole))
    summary = writer.sending() + ("" if confirmed else "; no probe bore this out")
    constants = {**_python(setup, source), **({} if confirmed else {"confirmed": False})}
    return sealed(writer.text(Returning(["returned"], constants=constants, summary=summary)))


def _function(source: Source, outline: Outline) -> str | None:
    """Outside Python, a program comes first."""
    if name := source.spec.function:
        return None if name == MAIN else next((it.name for it in outline.named(name)), name)
    if not source.is_python and source.reads():
        return None
    own = [it for it in outline.entries if it.kind == "function" and not it.imported]
    likely = [it.name for it in own if it.parameters and is_search(it.name)]
    return min(likely, key=lambda it: it != "solve", default=None)


def _takes_text(source: Source, outline: Outline) -> bool:
    if outline.error or not (name := _function(source, outline)):
        return bool(outline.error) or source.reads()
    [entry, *_] = outline.named(name)
    needed = [it for it in entry.parameters if not it.optional]
    return (
        entry.kind != "method"
        and len(needed) <= 1 <= len(entry.parameters)
        and entry.parameters[0].takes("text")
    )


def _is_deaf(sender: Sender, outline: Outline) -> bool:
    """Whether it does the same whatever it is given, so that no other form would do better."""
    attempts = (it for fit in sender.tried for it in fit.replies.values())
    replies = {
        (it.run.message, repr(it.reply and it.reply.values.get("returned"))) for it in attempts
    }
    return bool(outline.error) or len(replies) == 1
