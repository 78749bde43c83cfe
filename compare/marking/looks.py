"""A submission that needs a look, laid out for the instructor to read, with an adapter to mend."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from compare.harness.adapters import files
from compare.harness.adapters.adapter import Adapter
from compare.harness.sources import ADAPTER_ENDING, read_code
from compare.marking.copies import Copy
from compare.marking.journal import make_private
from puzzles.files import write_atomically

ADAPTER_FILE = f"crosscheck{ADAPTER_ENDING}"


@dataclass(frozen=True)
class Look:
    folder: Path

    @property
    def adapter(self) -> Path:
        return self.folder / ADAPTER_FILE

    @property
    def _as_drafted(self) -> Path:
        """The digest of the submission, and under it the draft."""
        return self.folder.with_name(f".{self.folder.name}.draft")

    @property
    def _is_edited(self) -> bool:
        draft = read_code(self._as_drafted).partition("\n")[2]
        return bool(draft) and read_code(self.adapter) not in ("", draft)

    def is_mended(self, copy: Copy) -> bool:
        """An untouched draft is no ground for a mark, nor is an adapter for earlier work."""
        return self._is_edited and read_code(self._as_drafted).startswith(copy.digest)

    def lay_out(self, copy: Copy, draft: str) -> None:
        """An adapter that the instructor has worked on is never written over."""
        if self.is_mended(copy):
            return
        make_private(self.folder.parent)
        if self._is_edited:
            self.adapter.replace(self.folder.with_name(f"{self.folder.name}.old{ADAPTER_ENDING}"))
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(copy.folder, self.folder, symlinks=True)
        write_atomically(self.adapter, draft)
        write_atomically(self._as_drafted, f"{copy.digest}\n{draft}")


def draft_of(adapters: Sequence[Adapter], folder: Path) -> str:
    """One for all of a submission's algorithms, with its paths relative to `folder`."""
    texts = {it.algorithm: files.moved(it.text, it.base, folder) for it in adapters}
    if len(set(texts.values())) == 1:
        return texts.popitem()[1]
    return files.merged(texts) if texts else ""
