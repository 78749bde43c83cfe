"""setuptools leaves files out of a wheel without a word, so build one and use it."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT

PACKAGES = {name: name for name in ("compare", "encoders", "puzzles", "solvers")}
PACKAGES["data"] = "compare_data"


@pytest.mark.thorough
def test_the_wheel_holds_every_file_and_runs_by_itself(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv")
    if not uv:
        pytest.skip("building the wheel needs uv")
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "build")
    )
    expected = {
        f"{package}/{path.relative_to(source / folder)}"
        for folder, package in PACKAGES.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    build = [uv, "build", "--quiet", "--wheel", "--python", sys.executable, "-o", tmp_path, source]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
        wheel.extractall(site)
    [about] = site.glob("*.dist-info")
    assert "License-Expression: MIT" in (about / "METADATA").read_text("utf-8")
    assert (about / "licenses" / "LICENSE").is_file()
    assert "OpenCorpora" in (site / "compare_data" / "README.md").read_text("utf-8")
    script = (
        "import sys, compare_data; from compare.cli import main;"
        f"assert compare_data.__file__.startswith({str(site)!r});"
        "sys.exit(main(['run', 'crossword', '5x5', '-s', 'backtrack']))"
    )
    environment = {**os.environ, "PYTHONPATH": str(site)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
