"""Whose doing an exception is, when a solver raises one on every probe.

It is ours if another kind of value, or something that its file does before the call, might have
prevented it. What is left is the solver's own.
"""

import re
import symtable
from contextlib import suppress

from compare.harness.probe.calls import Candidate
from compare.harness.probe.showing import Shown
from compare.harness.probe.source import Source
from compare.harness.results.attempt import Reply

_LOOKS_IN_VAIN = re.compile(
    r"KeyError: '|ValueError: .*(?:literal|convert)|TypeError: .*(?:argument|callable)"
    r"|(?:FileNotFound|OS|EOF|NotImplemented)Error"
)
"""For a key, a file, an argument, or a cell of another kind."""
_LACKS_A_MARK = re.compile(r"ValueError: .*not (?:in|found)")
_OPERANDS = re.compile(r"TypeError: unsupported operand.*'(\w+)' and '(\w+)'")
_UNDEFINED = re.compile(r"NameError: name '(\w+)' is not defined")
_MAY_WANT_MORE = re.compile(r"(?:Type|Attribute|Value|Key)Error")
_FILLED_LATER = re.compile(r"\bglobal\b|^\w+ *(?::.*)?= *(?:None|\[\]|\{\}|\w+\(\))", re.M)


def is_our_doing(
    reply: Reply, candidate: Candidate, shown: Shown, source: Source, own_methods: set[str]
) -> bool:
    """`own_methods` are those of the classes whose objects the solver makes for itself."""
    error = str(reply.values.get("error", ""))
    if reply.values.get("adapter_line"):
        return True
    if missed := _UNDEFINED.match(error):
        return _is_global(missed[1], source.all_text)
    if shown > Shown.SUGGESTED:
        return False
    if reply.values.get("raised") or _LOOKS_IN_VAIN.match(error):
        return True
    if _LACKS_A_MARK.match(error) and source.marks != {candidate.form.marks}:
        return True
    if _wants_another_type(error, candidate, source, own_methods):
        return True
    return bool(_MAY_WANT_MORE.match(error)) and not _is_whole(candidate, source)


def lacks_a_name(reply: Reply | None, source: Source) -> bool:
    missed = _UNDEFINED.match(str(reply.values.get("error", ""))) if reply else None
    return missed is not None and not _is_global(missed[1], source.all_text)


def _wants_another_type(
    error: str, candidate: Candidate, source: Source, own_methods: set[str]
) -> bool:
    """Whether it objects to a type that we gave, in a way that another type would mend."""
    layout, given = candidate.form.layout, ["str", "string"]
    if layout != "line" or len(candidate.call.parts) > 1:
        given += ["list", "ndarray", *(it for it in ("tuple", "dict") if it in layout)]
    if (operands := _OPERANDS.match(error)) and {*operands.groups()} <= {"list", "int"}:
        return "numpy" in source.all_text  # Only an array would do that sum.
    if error.startswith("AttributeError: 'int'"):  # A cell may be meant to be an object.
        return error.split("'")[-2] not in own_methods
    _, is_named, blamed = error.rpartition(", not ")
    if is_named and "list" in given:  # As in "must be str, not int", of a cell.
        given.append("int")
    is_of_types = error.startswith(("TypeError", "AttributeError"))
    return is_of_types and re.search(rf"\b(?:{'|'.join(given)})\b", blamed) is not None


def _is_global(name: str, text: str) -> bool:
    """Whether code that we did not run may define it."""
    with suppress(SyntaxError):
        symbols = symtable.symtable(text, "", "exec").get_symbols()
        defined = (it for it in symbols if it.is_local() or it.is_declared_global())
        return "import *" in text or any(it.get_name() == name for it in defined)
    return True


def _is_whole(candidate: Candidate, source: Source) -> bool:
    """One call, with no argument that we guessed, in a file that has no table left to fill."""
    steps = candidate.call.steps
    is_plain = len(steps) == 1 and all(word.startswith("{") for word in steps[0].arguments)
    return source.is_python and is_plain and not _FILLED_LATER.search(source.all_text)
