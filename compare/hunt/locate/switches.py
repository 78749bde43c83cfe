"""Hundreds of edits in one build, for the languages in which a build is slow.

Each edit stands beside the code that it replaces, as `if (on(7)) { new } else { old }` or
`on(7) ? new : old`, and a variable of the environment says which are on. The same build can say
which lines it reaches. It only sifts edits: a fix is confirmed on a build of its own text.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from compare.hunt.locate.edits.change import Edit, spliced
from compare.hunt.locate.syntax import Node, Source

VARIABLE = "CROSSCHECK_EDITS"
"""A character for each edit, `1` if it is on, after one that says whether to report lines."""
MARK = re.compile(r"@@(\d+):(\d+)@@")
"""What it writes to standard error on first reaching a line: the file's number, and the line's."""

UNOPTIMISED = 4
"""C++ takes several times as long to build if it is optimised, and so it runs this much slower."""

_C = """\
#define CC_{file}_TEXT(it) #it
#define CC_{file}_NAMED(prefix, name) __asm__(CC_{file}_TEXT(prefix) name)
#ifndef CC_{file}_SWITCHES
#define CC_{file}_SWITCHES
char *cc_switches(const char *) CC_{file}_NAMED(__USER_LABEL_PREFIX__, "getenv");
long cc_write(int, const void *, unsigned long) CC_{file}_NAMED(__USER_LABEL_PREFIX__, "write");
static const char *cc_{file}_all; static char cc_{file}_said[{lines}];
__attribute__((noinline)) static int cc_{file}_on(int edit) {{
  if (!cc_{file}_all) cc_{file}_all = cc_switches("{variable}");
  return cc_{file}_all[edit] == '1'; }}
__attribute__((noinline, unused)) static void cc_{file}_at(int line, const char *mark) {{
  if (!cc_{file}_said[line]++ && cc_{file}_on(0)) cc_write(2, mark, __builtin_strlen(mark));
  cc_{file}_said[line] = 1; }}
#endif
#if defined __cplusplus && !defined __clang__
#pragma GCC optimize("O0")
#endif
"""
_JAVA = """
class Switches{file} {{
  static final char[] all = System.getenv("{variable}").toCharArray();
  static final boolean[] said = new boolean[{lines}];
  static boolean on(int edit) {{ return all[edit] == '1'; }}
  static void at(int line, String mark) {{
    if (!said[line]) {{ said[line] = true; if (on(0)) System.err.print(mark); }} }}
}}
"""
_JAVASCRIPT = """
var cc_{file}_all, cc_{file}_said;
function cc_{file}_on(edit) {{ return (cc_{file}_all ??= process.env.{variable})[edit] === "1"; }}
function cc_{file}_at(line, mark) {{
  if (!(cc_{file}_said ??= [])[line]) {{
    cc_{file}_said[line] = true; if (cc_{file}_on(0)) process.stderr.write(mark); }} }}
"""
_SWITCHED = ("simple", "return", "jump", "if", "for", "while", "block")
_ERROR = re.compile(r"([^\s:]+):(\d+)(?:(?::\d+)?:\s+(?:error|required from here)|\n)")
_LONGEST = 1500
"""Bytes of code that are repeated for one edit."""


class Switchboard:
    def __init__(self, sources: Sequence[Source], edits: Iterable[Edit]) -> None:
        """It leaves out the edits that no switch can hold, such as one to an array's size."""
        self.sources = sources
        self.sites = {edit: site for edit in edits if (site := _site(edit))}
        self._numbers = {edit: number for number, edit in enumerate(self.sites, 1)}
        self._rows: dict[tuple[str, int], Edit] = {}

    def holds(self, edits: Sequence[Edit]) -> bool:
        """Whether these can all be on at once."""
        sites = [self.sites[it] for it in edits if it in self.sites]
        pairs = ((a, b) for at, a in enumerate(sites) for b in sites[:at] if a.source is b.source)
        return len(sites) == len(edits) and not any(a.holds(b) or b.holds(a) for a, b in pairs)

    def setting(self, edits: Sequence[Edit], tracing: bool = False) -> dict[str, str]:
        on = {self._numbers[edit] for edit in edits} | ({0} if tracing else set())
        return {VARIABLE: "".join(str(int(at in on)) for at in range(len(self._numbers) + 1))}

    def unmarked_by(self, edits: Sequence[Edit]) -> set[tuple[Source, int]]:
        """The lines that cannot report while these are on, since a copy of them runs instead."""
        sites = (self.sites[it] for it in edits)
        return {(it.source, line) for it in sites for line in range(it.line, it.last_line + 1)}

    def texts(self) -> dict[Source, bytes]:
        self._rows.clear()
        return {source: self._text(file, source) for file, source in enumerate(self.sources)}

    def drop_named_by(self, errors: str) -> list[Edit]:
        """Leave out the edits at which the compiler complains of the last `texts`."""
        places = ((PurePath(name).name, int(row)) for name, row in _ERROR.findall(errors))
        named = {self._rows[it] for it in places if it in self._rows}
        self.sites = {edit: site for edit, site in self.sites.items() if edit not in named}
        return list(named)

    def _text(self, file: int, source: Source) -> bytes:
        prefix = f"Switches{file}." if source.language == "java" else f"cc_{file}_"
        at_site: dict[Node, list[Edit]] = {}
        for edit, site in self.sites.items():
            at_site.setdefault(site, []).append(edit)
        pieces: list[tuple[str, Edit | None]] = []

        def write(node: Node) -> None:
            here = at_site.get(node, [])
            is_marked = node.is_statement and node.kind in _SWITCHED and node.within("function")
            is_statement = node.kind in _SWITCHED and node.type != "constructor_body"
            is_wrapped = is_statement and (here or (is_marked and _is_plain(node)))
            ending = "" if node.parent and node.parent.title == "main" else _last_resort(node)
            pieces.append(("{ if (1 == 1) " if ending else "", None))
            if is_wrapped:
                mark = f'{prefix}at({node.line}, "@@{file}:{node.line}@@"); '
                pieces.append(("{ " + (mark if is_marked else ""), None))
            elif here:
                pieces.append(("(", None))
            for edit in here:
                on, new = f"{prefix}on({self._numbers[edit]})", _alternative(edit, node)
                branch = f"if ({on}) {{ {new}\n}} else" if is_statement else f"{on} ? ({new}) :"
                pieces.extend([("\n", None), (branch, edit), ("\n", None)])
            pieces.append((("{ " if is_statement else "(") if here else "", None))
            offset = node.start
            for child in node.children:
                pieces.append((source.between(offset, child.start), None))
                write(child)
                offset = child.end
            pieces.append((source.between(offset, node.end), None))
            closing = ("}}" if is_statement else "))") if here else "}" if is_wrapped else ""
            pieces.append((closing + (f" {ending} }}" if ending else ""), None))

        template = {"java": _JAVA, "javascript": _JAVASCRIPT}.get(source.language, _C)
        support = template.format(file=file, variable=VARIABLE, lines=source.root.last_line + 1)
        write(source.root)
        pieces.insert(0 if template is _C else len(pieces), (support, None))
        if template is _C:
            pieces.insert(1, ("#line 1\n", None))
        row = 1
        for text, cause in pieces[2 if template is _C else 0 :]:
            if cause:
                rows = range(row, row + text.count("\n") + 1)
                self._rows |= {(source.path.name, it): cause for it in rows}
            row += text.count("\n")
        return "".join(text for text, _ in pieces).encode(errors="surrogateescape")


def _alternative(edit: Edit, site: Node) -> str:
    code = spliced(site.source.code[site.start : site.end], edit.splices, site.start)
    return code.decode(errors="surrogateescape")


def _last_resort(body: Node) -> str:
    """An edit may let a function end with no result, which no compiler should hold against the
    other edits."""
    function, language = body.parent, body.source.language
    if not (function and function.kind == "function" and body.kind == "block"):
        return ""
    returns = (it for it in body.walk("return") if it.within("function") is function)
    if not any(it.children for it in returns) or language == "javascript":
        return ""
    return "throw new IllegalStateException();" if language == "java" else "__builtin_trap();"


def _is_plain(statement: Node) -> bool:
    """It may be put in braces: it is no label's loop, and no first clause of a `for`."""
    return not statement.is_under("labeled_statement") and statement.role != "initializer"


def _site(edit: Edit) -> Node | None:
    """The smallest statement or value that holds all of the edit."""
    start, end = min(it.start for it in edit.splices), max(it.end for it in edit.splices)
    node, site = edit.source.root, None
    while inner := next((it for it in node.children if it.start <= start and end <= it.end), None):
        node = inner
        site = node if _can_be_switched(node) else site
    return site if site and site.end - site.start <= _LONGEST else None


def _can_be_switched(node: Node) -> bool:
    parent, is_inside = node.parent, node.within("function") is not None
    assert parent
    if node.kind == "block" and parent.title == "main":
        return False  # It may hold the example that each case replaces, which must stand once.
    if node.kind in _SWITCHED:
        return is_inside and node.type != "constructor_body" and _is_plain(node)
    if node.kind == "sequence" or (node.text in ("true", "1") and parent.role == "condition"):
        return False
    if parent.kind == "sequence" and parent.type in ("initializer_list", "array_initializer"):
        return node.kind in ("number", "unary") and (is_inside or node.source.language != "c")
    if node.role == "value" and parent.kind == "declarator":
        is_fixed = node.statement.text.startswith(("static", "constexpr", "const "))
        is_value = node.kind not in ("arguments", "function", "string")
        return is_inside and is_value and not (is_fixed and node.source.is_compiled)
    return (
        is_inside
        and node.kind != "brackets"
        and "condition" in (node.role, parent.kind == "brackets" and parent.role)
    )
