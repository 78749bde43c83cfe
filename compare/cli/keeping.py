"""`--proofs DIR`, for the commands that have it."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compare.cli.terminal import tell
from compare.harness.judging.saving import ProofFolder
from puzzles.errors import InputError
from puzzles.wording import plural


class _Proofs(argparse.Action):
    def __call__(
        self, parser: object, args: argparse.Namespace, folder: object, *_: object
    ) -> None:  # type: ignore[override]
        args.proofs, args.certify = folder, True


def add_option(parser: argparse.ArgumentParser) -> None:
    about = "as --certify, and save each proof in this folder"
    parser.add_argument("--proofs", action=_Proofs, type=Path, metavar="DIR", help=about)


@contextmanager
def proof_folder(path: Path | None) -> Iterator[ProofFolder | None]:
    """Refuses a folder that cannot be written before the work, and says what it got after."""
    if path is None:
        yield None
        return
    if path.exists() and not path.is_dir():
        raise InputError("--proofs names a folder, and this is a file", str(path))
    path.mkdir(parents=True, exist_ok=True)
    if not os.access(path, os.W_OK):
        raise InputError("this folder cannot be written", str(path))
    yield (folder := ProofFolder(path.resolve()))
    if saved := folder.saved():
        tell(f"Saved {plural(len(saved), 'proof')} in {path}, for `compare verify`.")
    else:
        tell(f"No proof was saved in {path}: no solver that can prove a no has said one.")
