"""Reading a feedback page as its student does."""

import html
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

from tests.support import ROOT


def text_of(page):
    return html.unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", "", page))


def page_of(row):
    return Path("notes", row["page"]).read_text()


def replay(page, files, folder):
    """Paste the page's first command into a shell, in a folder that has only these files."""
    folder.mkdir()
    for name, content in files.items():
        if name.endswith(".zip"):
            zipfile.ZipFile(BytesIO(content)).extractall(folder)
        else:
            (folder / name).write_text(content)
    lines = html.unescape(re.search(r'(?s)<pre class="copy">(.*?)</pre>', page)[1])
    script = f'compare() {{ PYTHONPATH="{ROOT}" "{sys.executable}" -P -m compare "$@"; }}\n{lines}'
    return subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True, text=True)
