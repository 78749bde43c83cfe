"""Design a crossword, fill it, clue it, and write it to print or publish."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from compare.cli import options
from compare.cli.listings import add_word_options, listed_words, names_file, read_listings
from compare.cli.outputs import CROSSWORDS, Writes
from compare.cli.terminal import indented, progress, show, tell, wrap
from compare.harness.results.model import Exit
from compare.make import api
from compare.make.clue_sheet import Pair, grid_source, plan_pair, read_clues
from compare.make.puzzle import MadeCrossword, NoFill
from puzzles.crossword.drawing import draw
from puzzles.crossword.letters import language_code
from puzzles.crossword.shipped import DEFAULT_LIST, EDITIONS
from puzzles.crossword.wordfile import WordFile
from puzzles.files import replacing
from puzzles.wording import plural

_PAGE_OPTIONS = ("title", "author", "paper", "numbering", "variant")
_MOST_SLOTS = 12


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    add = parser.add_argument
    add(
        "shape",
        nargs="?",
        metavar="SIZE | GRID",
        help="ROWSxCOLUMNS, or a grid: text, ipuz, puz, xd",
    )
    formats = ", ".join(api.FORMATS)
    add("-o", "--output", action=Writes, kind=CROSSWORDS, default=[], help=f"{formats}; repeatable")
    add("--keep", action="store_true", help="print or convert a finished puzzle as it is")
    add("--style", choices=api.STYLES, metavar="STYLE", help=", ".join(api.STYLES))
    add("--blocks", metavar="SHARE", help="of the cells, such as 1/6 (default: the style's)")
    add(
        "--effort",
        type=options.positive,
        default=api.DEFAULT_EFFORT,
        metavar="N",
        help="how much work goes into the fill (default %(default)s)",
    )
    options.add(
        parser,
        *("--seed", "--timeout", "--encoding", "--size"),
        seed="another seed gives another puzzle (default 0)",
        timeout="stop the search after this long (default 60)",
    )
    add = add_word_options(parser).add_argument
    add("--include", action="append", default=[], metavar="WORDS", help="theme words, or a file")
    add("--clued-only", action="store_true", help="only words that have a clue")
    page = parser.add_argument_group("the page")
    page.add_argument("--title", metavar="TEXT")
    page.add_argument("--author", metavar="TEXT")
    page.add_argument("--paper", choices=api.PAPERS, type=str.lower, help="default a4")
    page.add_argument("--numbering", choices=api.NUMBERINGS, help="rows: as Greek papers do")
    variant = page.add_mutually_exclusive_group().add_argument
    for name, about in zip(
        api.VARIANTS[1:], ("hide the blocks", "numbers for letters"), strict=True
    ):
        variant(f"--{name}", action="store_const", const=name, dest="variant", help=about)


def execute(args: argparse.Namespace) -> Exit:
    args.grid = None if args.shape is None or _is_size(args.shape) else args.shape
    args.language = language_code(args.language)
    options.take_size(args, None if args.grid else args.shape)
    extensions = {name: Path(name).suffix[1:].lower() or "txt" for name in args.output}
    try:
        puzzle = _make(args)
    except NoFill as failure:
        _explain(failure)
        return Exit.USAGE if failure.proved else Exit.UNDECIDED
    page = {name: value for name in _PAGE_OPTIONS if (value := getattr(args, name))}
    contents = {name: api.render_crossword(puzzle, end, **page) for name, end in extensions.items()}
    piped = contents.pop("-", None)
    wants_clues = bool(puzzle.unclued) and (args.variant or puzzle.variant) != "codeword"
    pair = _plan_pair(args, puzzle, list(contents)) if wants_clues and contents else None
    _write({Path(name): data for name, data in contents.items()} | (pair.contents if pair else {}))
    if piped:
        sys.stdout.write(piped.decode())
    say = tell if piped else show
    say(indented(draw(puzzle.rows, None, ())))
    for line in _summary(puzzle):
        say(wrap(line))
    say(f"Wrote {', '.join(contents)}" if contents else "To save it, add -o FILE.")
    for note in puzzle.notes:
        tell(wrap("note: " + note))
    if wants_clues:
        missing = f"{len(puzzle.unclued)} of {len(puzzle.entries)} clues are missing."
        say(missing + (f" Type them into {pair.sheet}, then run:" if pair else ""))
    if pair:
        say(f"  {_rebuild_command(args, puzzle, pair)}")
    return Exit.OK


def _plan_pair(args: argparse.Namespace, puzzle: MadeCrossword, outputs: Sequence[str]) -> Pair:
    in_use = {Path(name).resolve() for name in [*_inputs(args), *outputs]}
    return plan_pair(puzzle, Path(outputs[0]), in_use, args.encoding)


def _is_size(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\s*\S\s*-?\d*)?", text)) and not Path(text).is_file()


def _inputs(args: argparse.Namespace) -> list[str]:
    named = [args.grid, *args.words, *args.clues, *filter(names_file, args.include + args.exclude)]
    return [name for name in named if name and name not in EDITIONS]


def _make(args: argparse.Namespace) -> MadeCrossword:
    theme, theme_files = listed_words(args.include, args)
    clue_files = [_read_clues(name, args) for name in args.clues]
    with progress("", 100, "%") as bar:

        def report(doing: str, share: float) -> None:
            bar.set_description(doing, refresh=False)
            bar.update(int(100 * share) - bar.n)

        return api.make_crossword(
            args.size,
            grid=grid_source(args.grid, args.encoding) if args.grid else None,
            keep=args.keep,
            language=args.language,
            style=args.style,
            blocks=args.blocks,
            words=read_listings(args.words, args),
            clues=[*theme_files, *clue_files],
            include=theme,
            exclude=listed_words(args.exclude, args)[0],
            min_score=args.min_score,
            clued_only=args.clued_only,
            prefer_clued=args.variant != "codeword",
            allow_offensive=args.allow_offensive,
            seed=args.seed or 0,
            effort=args.effort,
            timeout=api.DEFAULT_TIMEOUT if args.timeout is None else args.timeout,
            progress=report,
        )


def _read_clues(name: str, args: argparse.Namespace) -> WordFile:
    file = read_clues(Path(name), args.encoding, args.language)
    if not file.clues:
        tell(f"note: {name} has words but no clues")
    return file


def _write(files: dict[Path, bytes]) -> None:
    """No file is replaced until the new contents of all have been written out."""
    with ExitStack() as stack:
        for path, content in files.items():
            stream = stack.enter_context(replacing(path))
            stream.write(content)
            stream.flush()


def _summary(puzzle: MadeCrossword) -> Iterator[str]:
    shape = f"{len(puzzle.rows)}x{len(puzzle.rows[0])} {puzzle.style or 'grid'}"
    count = len(puzzle.entries)
    entries = plural(count, "entry", "entries")
    if puzzle.style == "freeform":
        yield f"{shape}: placed {count} of {count + len(puzzle.unplaced)} words."
    elif puzzle.mean_score is None:
        yield f"{shape}: {entries}."
    else:
        worst = ", ".join(f"{entry.word} {entry.score}" for entry in puzzle.worst())
        yield f"{shape}: {entries}, mean score {puzzle.mean_score:.1f}. Worst: {worst}."
    if puzzle.unplaced:
        yield f"Not placed: {', '.join(puzzle.unplaced)}"


def _explain(failure: NoFill) -> None:
    if failure.cells:
        tell(indented(draw(failure.rows, None, failure.cells)))
    tell(wrap(("NO FILL: " if failure.proved else "UNDECIDED: ") + failure.message))
    if failure.slots and not failure.proved:
        tell("It struggled most with:")
    for slot in failure.slots[:_MOST_SLOTS]:
        tell(f"  {slot.pattern}  {slot}")
    if len(failure.slots) > _MOST_SLOTS:
        tell(f"  and {len(failure.slots) - _MOST_SLOTS} more")
    if failure.advice:
        tell("What would help:")
    for advice in failure.advice:
        tell(wrap("- " + advice, "  "))


def _rebuild_command(args: argparse.Namespace, puzzle: MadeCrossword, pair: Pair) -> str:
    """It starts from the saved grid, so no search is repeated and no new clue can steer one."""
    clues = [*filter(names_file, args.include), *args.clues]
    clues = [name for name in clues if Path(name).resolve() != pair.sheet.resolve()]
    # The lists only tell the language and the scores now.
    lists = [name for name in args.words if name != "-"] or [
        str(puzzle.language if puzzle.language in EDITIONS else pair.sheet)
    ]
    settings = [
        ("--style", puzzle.style),
        *(("--words", name) for name in lists if lists != [DEFAULT_LIST]),
        *(("--clues", name) for name in [*clues, str(pair.sheet)]),
        *(
            (f"--{name}", getattr(args, name))
            for name in (*_PAGE_OPTIONS[:-1], "encoding", "language")
        ),
        *(("-o", name) for name in args.output),
    ]
    words = ["compare", "make", f"./{pair.grid}" if str(pair.grid)[0] == "-" else str(pair.grid)]
    for option, value in settings:
        if value:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    switches = ["keep" if pair.grid.suffix == ".ipuz" else None, args.variant]
    return shlex.join(words + [f"--{switch}" for switch in switches if switch])
