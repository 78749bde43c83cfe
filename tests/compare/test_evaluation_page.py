"""docs/evaluation.md, followed step by step."""

import csv
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support import ROOT

PAGE = (ROOT / "docs/evaluation.md").read_text("utf-8")


def without_times(text):
    """The rows of the table. All but their times are the same on every run."""
    rows = (line for line in text.splitlines() if " 5 of 5 " in line)
    return [re.sub(r"[\d.]+ [µm]?s\b", "", row).split() for row in rows]


@pytest.mark.thorough
def test_from_two_variants_to_a_table_a_plot_and_a_sentence(cli, write):
    write("mine.py", re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    ran, reported = map(cli, re.findall(r"^\$ compare (.*)", PAGE, re.M))
    assert (ran.code, reported.code) == (0, 0)
    assert without_times(ran.out) == without_times(PAGE) != []
    for words in ("Median time", "backtracks", r"\addplot", "sign test", "confidence interval"):
        assert words in Path("tables.tex").read_text()
    plot, table, _ = (page.extract_text() for page in PdfReader("growth.pdf").pages)
    assert "median time" in plot
    assert "5 of 5" in table
    runs = list(csv.DictReader(Path("runs.csv").read_text().splitlines()))
    assert {run["size"] for run in runs} == {"4x4", "6x6", "8x8", "9x9"}
    assert all(int(run["counters.nodes"]) for run in runs)
