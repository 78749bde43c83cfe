"""Print seeded instances in their text form."""

import argparse
import json
from collections.abc import Sequence

from compare.cli import options, outputs
from compare.cli.terminal import show, tell, wrap
from compare.harness.campaign.generating import generated
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.model import Exit
from puzzles.source import SEPARATOR

_MOST_NOTES = 20


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "generate", "dialect")
    add = parser.add_argument
    add("shape", nargs="?", metavar="SIZE", help="ROWSxCOLUMNS")
    add("-n", type=options.positive, default=1, help="instances (default 1)")
    add("--full", action="store_true", help="as outside solvers get them, word list included")
    options.add(parser, "--seed", "--json", "--encoding", "--size", json=outputs.INSTANCES)


def execute(args: argparse.Namespace) -> Exit:
    options.take_size(args, args.shape)
    puzzle, settings = options.settings_of(args, ("generate", "dialect"))
    dialect = {each.name.replace("-", "_") for each in puzzle.options if "dialect" in each.stages}
    full = args.full or dialect.intersection(settings.options)
    listed = []
    with Pool() as pool:
        for index, case in enumerate(generated(Runner(puzzle, settings, pool), args.n)):
            instance = case.instance
            text = puzzle.write(instance, settings.options) if full else puzzle.text(instance)
            if args.json:
                listed.append({"name": case.name, "text": text, "note": case.note})
            if args.json == "-":
                continue
            if index and not puzzle.one_line:
                show(SEPARATOR)
            show(text)
            if case.note and args.n <= _MOST_NOTES:
                tell(wrap(f"{case.name}: {case.note}"))
    document = {"format": 1, "puzzle": puzzle.name, "seed": settings.seed, "instances": listed}
    outputs.write(args.json, json.dumps(document, ensure_ascii=False, indent=1) + "\n")
    return Exit.OK
