"""What to tell a user whose solver nothing connects: what was tried, and an adapter to finish."""

import builtins
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from compare.harness.adapters.adapter import FILL_IN, Adapter
from compare.harness.probe.calls import PROGRAM, Candidate
from compare.harness.probe.fitting import Fit
from compare.harness.probe.naming import borrowed, is_heuristic, likely_solvers, stands_alone
from compare.harness.probe.outline import Definition, Outline
from compare.harness.probe.parameters import Filler
from compare.harness.probe.sending import Sender, Setup
from compare.harness.probe.writing import Returning
from compare.harness.results.attempt import Attempt
from compare.harness.specs import CannotConnect
from puzzles.dialect import TEXT
from puzzles.wording import plural

if TYPE_CHECKING:
    from compare.harness.probe.search import Search

_TRIES_SHOWN = 3
_MOST_NOTES = 12
_WIDTH = 160


def cannot_connect(sender: Sender, outline: Outline, search: "Search") -> CannotConnect:
    label, tried = sender.source.spec.label, sender.tried
    cause = 'no way of calling it gave an answer, or a plain "no"'
    if outline.error and not any(fit.heard for fit in tried):
        error = CannotConnect(
            f"importing it failed: {outline.error.strip().splitlines()[-1]}", label
        )
        error.details = outline.error
    else:
        error = CannotConnect(
            cause if tried else "nothing in it looks like a solver that takes an instance", label
        )
        error.details = "\n".join(_what_was_tried(sender, search))
    error.draft, error.folder = _draft(sender, outline, search), sender.source.base
    return error


def _what_was_tried(sender: Sender, search: "Search") -> Iterator[str]:
    told: set[str] = set()
    yield from [f"{plural(len(sender.tried), 'way')} of calling it tried."] if sender.tried else []
    for fit in sorted(sender.tried, key=_promise, reverse=True):
        probe, attempt = next(iter(fit.replies.items()))
        back = "\n  ".join(came_back(attempt))
        if back not in told and len(told) < _TRIES_SHOWN:
            told.add(back)
            yield f"\nProbing {sender.writer(fit.candidate).sending()}:"
            if fit.candidate.form == TEXT:
                yield f"  sent: {_short(repr(sender.setup.puzzle.write(probe.instance, {})))}"
            for name in sorted(fit.candidate.call.parts - {"instance"}):
                value = search.candidates.value(fit.candidate.form, f"{{{name}}}", probe.instance)
                yield f"  sent {name}: {_short(repr(value))}"
            yield f"  {back}"


def came_back(attempt: Attempt) -> Iterator[str]:
    reply = attempt.reply
    if reply and "returned" in reply.values:
        verb = "printed" if "is_output" in reply.values else "returned"
        yield f"it {verb}: {_short(repr(reply.values['returned']))}"
    if reply and reply.printed.strip():
        yield f"it printed: {_short(repr(reply.printed.strip()))}"
    if reply is None or reply.code:
        yield from map(_short, (attempt.run.message or "it was stopped").splitlines())


def _short(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH // 2]} … {text[-_WIDTH // 2 :]}"


def _promise(fit: Fit) -> tuple[Any, ...]:
    """A candidate under which it ran to its end is nearer the truth than one that broke it."""
    asked_for_more = any(it.reply and "EOFError" in it.reply.errors for it in fit.replies.values())
    return fit.evidence, not asked_for_more, bool(fit.heard), fit.candidate.form != TEXT


def _draft(sender: Sender, outline: Outline, search: "Search") -> str:
    source, dialect = sender.source, sender.setup.dialect
    outer, inner = likely_solvers(outline, dialect)
    entries = outline.named(source.spec.function or "") or [*outer, *inner, *borrowed(outline)]
    is_script = source.is_python and source.reads("stdin") and not source.spec.function
    is_script = is_script and any(it.short_name in source.main_uses for it in outline.entries)
    entries = [it for it in entries if stands_alone(it) or not is_script]
    fits = [fit for way, fit in search.chooser.tried if way.entry == next(iter(entries), None)]
    if not source.is_python and (source.reads() or not fits):
        fits = [fit for way, fit in search.chooser.tried if way.entry is None] or fits
    best = max(fits, key=_promise, default=None)
    form = dialect.forms("")[0]
    if best and (best.heard or not (source.is_python and entries)):
        candidate = best.candidate
    elif entries and source.is_python:
        candidate = Candidate(_by_its_signature(entries[0], outline, sender), form)
    else:
        feed = next(it for it in dialect.feeds("") if it.lines)
        candidate = Candidate(f"{PROGRAM} < {feed.lines}", feed.form)
    place = "printed" if best and best.place == "printed" and best.heard else "returned"
    # The goal and the size that its source suggests come first, so the first try had them.
    own = {} if not sender.tried else dict(sender.tried[0].candidate.options)
    own = {key: it for key, it in own.items() if key in ("goal", "size") and it != "last"}
    notes = list(_notes(entries, outline, sender))
    text = sender.writer(candidate).text(Returning([place], constants=own), notes)
    *head, call, ending = text.split("\n")
    what = "what a user would type" if candidate.is_program else "the form that it takes"
    call += "" if FILL_IN in text.partition("def solve")[2] else f"  # {FILL_IN}: {what}"
    return "\n".join([*head, call, f"{ending}  # {FILL_IN}: {dialect.answer}, or None"]) + "\n"


def _by_its_signature(entry: Definition, outline: Outline, sender: Sender) -> str:
    """A parameter whose name asks for no part of the instance is left to the user."""
    filler = Filler(outline, sender.setup.dialect, {})

    def calling(name: str, called: Definition) -> str:
        needed = (it.name for it in called.parameters if not it.optional)
        return f"{name}({', '.join(filler.role(it) or f'?{it}' for it in needed)})"

    maker = next((it for it in outline.entries if it.name == entry.owner), None)
    if entry.kind == "method" and maker:
        return f"it = {calling(maker.name, maker)}; {calling(f'it.{entry.short_name}', entry)}"
    return calling(entry.name, entry)


def _notes(entries: list[Definition], outline: Outline, sender: Sender) -> Iterator[str]:
    dialect = sender.setup.dialect
    values = dialect.values(sender.setup.probes({})[0].instance)
    for name, value in zip(dialect.parameters, values, strict=True):
        yield f"{name} is like {_short(repr(value))[:70]}"
    if dialect.files:
        yield "slots(grid) lists (row, column, direction, length); filled(grid, words) fills them"
    classes = [it for it in outline.entries if it.kind == "class" and it not in entries]
    heuristics = [it for it in outline.entries if is_heuristic(it.name)]
    listed = {it.name: it for it in (*entries, *classes, *heuristics)}
    for entry in list(listed.values())[:_MOST_NOTES]:
        parameters = ", ".join(f"{it.type} {it.name}".strip() for it in entry.parameters)
        fields = sorted(
            it for it in entry.uses if entry.kind == "class" and not hasattr(builtins, it)
        )
        yield f"It has {entry.name}({parameters})" + (
            f", with {', '.join(fields)}" if fields else ""
        )


def confirm_draft(setup: Setup, adapter: Adapter) -> None:
    """While lines are marked, nothing is held against the solver unless a probe comes right."""
    if setup.puzzle.dialect is None:
        return
    first = None
    for probe in (it for it in setup.probes(adapter.options) if it.role == "easy"):
        attempt = setup.send(adapter, probe, setup.seconds)
        first = first or list(came_back(attempt))
        if setup.is_answered(adapter, probe, attempt):
            return
        if attempt.run.status == "timeout":
            break
    lines = [
        str(at) for at, line in enumerate(adapter.text.split("\n"), 1) if f"# {FILL_IN}" in line
    ]
    advice = f"finish line {' and '.join(lines)}; once you are sure of it, take its {FILL_IN} away"
    error = CannotConnect("this draft gives no right answer yet", adapter.name, advice)
    error.details = "\n".join(first or ())
    raise error
