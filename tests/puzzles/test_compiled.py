from pathlib import Path

import numpy as np
import pytest

from puzzles import cache, compiled

ROOT = Path(__file__).parents[2]


def sources(file):
    return {each.relative_to(ROOT).as_posix() for each in compiled._sources(ROOT / file)}


def test_a_kernels_key_has_the_code_that_it_inlines_from_other_folders():
    bulk = sources("solvers/sudoku/fast/bulk.py")
    assert bulk >= {"puzzles/sudoku/line_checker.py", "solvers/lanes.py", "puzzles/compiled.py"}
    assert "solvers/lanes.py" in sources("solvers/crossword/fast/descent.py")
    assert "puzzles/sudoku/reader.py" not in bulk


@pytest.mark.parametrize("read", [Path.read_bytes, lambda path: np.fromfile(path, np.uint8)])
def test_a_damaged_entry_is_built_again(monkeypatch, tmp_path, read):
    monkeypatch.setenv("CROSSCHECK_CACHE", str(tmp_path))
    assert cache.cached("entry", lambda: b"first", read) == b"first"
    assert cache.cached("entry", lambda: b"unused", read) == b"first"
    whole = (tmp_path / "entry").read_bytes()
    for damaged in (b"", whole[:3], whole[:-1], b"F" + whole[1:]):
        (tmp_path / "entry").write_bytes(damaged)
        assert cache.cached("entry", lambda: b"again", read) == b"again"


def test_libraries_installed_beside_us_are_no_part_of_a_kernels_key(monkeypatch, tmp_path):
    files = {
        "solvers/kernel.py": "import numba.core\nimport solvers.part",
        "solvers/part.py": "import solvers.kernel",
        "numba/core.py": "import numba",
    }
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    monkeypatch.setattr(compiled, "_ROOT", tmp_path)
    found = compiled._sources(tmp_path / "solvers/kernel.py")
    assert {each.name for each in found} == {"kernel.py", "part.py"}
