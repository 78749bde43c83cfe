import csv
from pathlib import Path

import pytest


@pytest.fixture
def rows():
    def read(name="marks.csv"):
        with Path(name).open(encoding="utf-8") as stream:
            return {row["solver"]: row for row in csv.DictReader(stream)}

    return read
