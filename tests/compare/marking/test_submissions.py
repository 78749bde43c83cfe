"""Who handed in what, without running any of it."""

import io
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from compare.marking import archives
from compare.marking.copies import private_copy
from compare.marking.submissions import Gathering
from tests.compare.marking.download import NAMES, canvas, from_a_mac, zipped


@pytest.fixture
def gather(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        yield lambda *typed, **more: Gathering("sudoku", stack, **more).submissions(typed)


def files_of(submission, starter=()):
    with private_copy(submission, starter) as copy:
        return [str(member.path) for member in archives.in_folder(copy.folder)]


def contents(submissions):
    return {submission.name: files_of(submission) for submission in submissions}


def test_canvas_gives_the_same_class_zipped_unzipped_or_by_wildcard(gather):
    Path("class.zip").write_bytes(canvas([1, 3, 5, 11, 28, 29]))
    zipfile.ZipFile("class.zip").extractall("class")
    expected = {
        NAMES[1]: ["sudoku.py"],
        NAMES[3]: ["Rules.java", "Sudoku.java"],
        NAMES[5]: ["sudoku.py"],
        NAMES[11]: ["sudoku.py"],
        NAMES[28]: ["sudoku.py"],
        NAMES[29]: ["sudoku.py"],
    }
    for typed in (["class.zip"], ["class"], sorted(map(str, Path("class").iterdir()))):
        assert contents(gather(*typed)) == expected


def test_moodle_names_folders_or_files(gather):
    files = {
        "Ann Lee_11_assignsubmission_file_/my work.zip": from_a_mac(""),
        "Ann Lee_12_assignsubmission_file/puzzle-8.py": "",
        "Ann Lee_12_assignsubmission_onlinetext/onlinetext.html": "",
        "Ζωή Π_13_assignsubmission_file_a.c": "",
        "Ζωή Π_13_assignsubmission_file_a.h": "",
        "__MACOSX/._Ann Lee_11_assignsubmission_file_": "",
    }
    Path("hw 1.zip").write_bytes(zipped({f"hw 1/{name}": text for name, text in files.items()}))
    assert contents(gather("hw 1.zip")) == {
        "Ann Lee_11": ["sudoku.py"],
        "Ann Lee_12": ["onlinetext.html", "puzzle-8.py"],
        "Ζωή Π_13": ["a.c", "a.h"],
    }


def test_a_zip_of_repositories_is_a_class_and_one_of_several_zips_is_a_student(gather):
    files = ["hw/hw-ann/src/a.py", "hw/hw-ann/.git/HEAD", "hw/hw-bob/b.py", "hw/grades.csv"]
    Path("all.zip").write_bytes(zipped(dict.fromkeys(files, "")))
    assert contents(gather("all.zip")) == {
        "all.zip/hw-ann": ["src/a.py"],
        "all.zip/hw-bob": ["b.py"],
    }
    Path("cy.zip").write_bytes(zipped({"hw\\main.py": "", "hw\\board.py": ""}))
    with tarfile.open("di.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("di/main.c"), io.BytesIO())
    own = {"cy.zip": ["board.py", "main.py"]}
    assert contents(gather("cy.zip", "di.tar.gz")) == own | {"di.tar.gz": ["main.c"]}
    assert contents(gather("cy.zip", known=["cy.zip", "di.tar.gz"])) == own
    assert contents(gather("cy.zip", alone=True)) == own


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.py": ""})


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (zipped({"../escaped.py": ""}), "outside its own folder"),
        (zipped({"/escaped.py": ""}), "outside its own folder"),
        (zipped({"..\\escaped.py": ""}), "outside its own folder"),
        (zipped({"a.zip": zipped({"big": bytes(2**20 + 1)})}), "larger than 1 MB"),
        (zipped(dict.fromkeys("abcdefghijk", "")), "more than 10 files"),
        (zipped({"a": "", "./a": ""}), "two files called"),
        (nested(3), "nested more than 3"),
        (b"PK but no more", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_is_unpacked_under_limits(gather, monkeypatch, tmp_path, archive, cause):
    monkeypatch.setattr(archives, "MOST_MB", 1)
    monkeypatch.setattr(archives, "MOST_FILES", 10)
    Path("scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    Path("ann.zip").write_bytes(archive)
    with pytest.raises(archives.CannotUnpack, match=cause):
        contents(gather("ann.zip", alone=True))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["ann.zip", "scratch"]


def test_a_submission_has_only_its_own_files_and_the_starter_files(gather, write):
    for name in ("flat/ann.py", "flat/bob.py", "by/cy/a.py", "by/cy/b.py", "by/di/a.py"):
        write(name, "")
    Path("by/di/b.py").symlink_to("../cy/b.py")
    ann, _ = gather("flat/ann.py", "flat/bob.py")
    assert files_of(ann, [write("given/board.py", "")]) == ["ann.py", "board.py"]
    assert contents(gather("flat/ann.py")) == {"flat/ann.py": ["ann.py"]}
    assert list(contents(gather("by/cy", "by/di")).values()) == [["a.py", "b.py"], ["a.py"]]
    assert contents(gather("by/cy/a.py", "by/di/a.py"))["by/cy/a.py"] == ["a.py", "b.py"]
    assert contents(gather("by/cy/a.py", known=["by/di/a.py"]))["by/cy/a.py"] == ["a.py", "b.py"]


def test_a_page_is_named_after_its_own_submission_alone(gather, write, tmp_path):
    names = ["c/Bob.py", "c/bob.py", "c/bob.c", "c/bob-c.py", "d/c/bob.py", "c/Ζωή.java"]
    for name in names:
        write(name, "")
    keys = [submission.key for submission in gather(*names)]
    assert len({key.casefold() for key in keys}) == len(names)
    for typed in ("c/bob.py", "./c/bob.py", str(tmp_path / "c/bob.py")):
        assert [submission.key for submission in gather(typed)] == [keys[1]]
