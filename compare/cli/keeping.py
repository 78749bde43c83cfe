"""`--proofs DIR`, for the commands that have it."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compare.cli import outputs
from compare.cli.terminal import tell
from compare.harness.judging.saving import ProofFolder
from puzzles.wording import plural


class _Proofs(outputs.Writes):
    def __call__(
        self, parser: object, args: argparse.Namespace, folder: object, flag: str | None = None
    ) -> None:
        super().__call__(parser, args, folder, flag)
        args.certify = True


def add_option(parser: argparse.ArgumentParser) -> None:
    about = "as --certify, and save each proof in this folder"
    parser.add_argument("--proofs", action=_Proofs, kind=outputs.FOLDER, type=Path, help=about)


@contextmanager
def proof_folder(path: Path | None) -> Iterator[ProofFolder | None]:
    """After the work, it says what the folder got."""
    if path is None:
        yield None
        return
    yield (folder := ProofFolder(path))
    if saved := folder.saved():
        tell(f"Saved {plural(len(saved), 'proof')} in {path}, for `compare verify`.")
    else:
        tell(f"No proof was saved in {path}: no solver that can prove a no has said one.")
