"""Print the benchmark table as Markdown. Peers that are not installed or named are skipped."""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path

from scripts import benchmarks
from scripts.benchmarks.row import Row


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    modules = [import_module(f"{benchmarks.__name__}.{name}") for name in names]
    groups = {name: it for name, it in zip(names, modules, strict=True) if hasattr(it, "rows")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public sets")
    for group in groups.values():
        if hasattr(group, "add_arguments"):
            group.add_arguments(parser)
    args = parser.parse_args()
    if unknown := set(args.groups) - set(groups):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    print("|", " | ".join(field.capitalize() for field in Row._fields), "|")
    print("|---" * len(Row._fields) + "|")
    for name in args.groups or groups:
        for row in groups[name].rows(args):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
