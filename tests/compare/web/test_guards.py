import base64
import json
import re
from pathlib import Path

import pytest

from compare.harness.process.child import Cancelled
from compare.web import app
from compare.web.fields import LARGEST_UPLOAD, Request
from compare.web.tasks import MOST_TASKS
from puzzles.errors import InputError, option
from tests.support import ONE_SOLUTION, ROOT, wait_until

STATIC = Path(app.__file__).with_name("static")
SUDOKU = {"puzzle": ONE_SOLUTION}


def offer(monkeypatch, name, work):
    def action(request: Request):
        return work

    monkeypatch.setitem(app.ACTIONS, ("test", name), action)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8765"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example:8765"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:10"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(client, headers, status):
    for path in ("/", "/static/main.js", "/api/choices"):
        with client.get(path, headers=headers) as response:
            assert response.status_code == status
    assert client.post("/api/sudoku/read", json=SUDOKU, headers=headers).status_code == status


def test_the_page_may_run_only_its_own_files(client):
    with client.get("/") as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy
    for script in STATIC.rglob("*.js"):
        assert not re.search("(inner|outer|Adjacent)HTML|https?:", script.read_text("utf-8"))


@pytest.mark.parametrize(
    ("path", "body", "kind", "status"),
    [
        ("sudoku/read", json.dumps(SUDOKU), "text/plain", 415),
        ("sudoku/read", "{", "application/json", 400),
        ("sudoku/read", "[]", "application/json", 400),
        ("sudoku/read", b"\xff\xfe\xfd", "application/json", 400),
        pytest.param("sudoku/read", "[" * 100_000, "application/json", 400, id="deep"),
        ("sudoku/read", '{"puzzle": "\\ud800"}', "application/json", 400),
        ("sudoku/warm", "{}", "application/json", 404),
        ("chess/solve", "{}", "application/json", 404),
    ],
)
def test_a_malformed_request_is_explained(client, tasks, path, body, kind, status):
    response = client.post(f"/api/{path}", data=body, content_type=kind)
    assert response.status_code == status
    assert response.json["error"]
    assert len(tasks) == 0


def test_a_large_request_is_refused_with_the_limit(client):
    body = b" " * (app.LARGEST_REQUEST + 1)
    response = client.post("/api/sudoku/read", data=body, content_type="application/json")
    assert response.status_code == 413
    assert "48 MB" in response.json["error"]


def test_a_large_upload_is_refused_with_the_limit(client):
    upload = base64.b64encode(bytes(LARGEST_UPLOAD + 1)).decode()
    refusal = client.post("/api/crossword/design", json={"upload": upload}).json
    assert refusal["field"] == "upload"
    assert "at most 32 MB" in refusal["error"]


def test_no_field_names_a_program_or_a_path(client, tmp_path):
    secret = tmp_path / "words.txt"
    secret.write_text("HIDDEN\n")
    for action, fields, blamed in [
        ("sudoku/solve", {**SUDOKU, "solver": "cmd:true"}, "solver"),
        ("sudoku/compare", {**SUDOKU, "solvers": ["mine.py:solve"]}, "solvers"),
        ("sudoku/read", {"puzzle": str(secret)}, "puzzle"),
        ("command/parse", {"sentence": "на север", "lexicon": str(secret)}, "lexicon"),
        ("crossword/fill", {"grid": "......", "words": str(secret)}, "words"),
        ("crossword/watch", {"grid": "......", "words": "-"}, "words"),
        ("crossword/design", {"words": str(secret)}, "words"),
        ("crossword/fill", {"grid": "......", "upload": "", "filename": str(secret)}, "upload"),
    ]:
        response = client.post(f"/api/{action}", json=fields)
        assert (response.status_code, response.json["field"]) == (400, blamed)
        assert "HIDDEN" not in response.text


def test_tasks_are_bounded_and_hanging_up_cancels(client, tasks, monkeypatch):
    def wait(task):
        task.cancel.wait(60)
        raise Cancelled

    offer(monkeypatch, "wait", wait)
    running = [client.post("/api/test/wait", json={}) for _ in range(MOST_TASKS)]
    assert [response.status_code for response in running] == [200] * MOST_TASKS
    assert client.post("/api/sudoku/read", json=SUDOKU).status_code == 429
    running.pop().close()
    wait_until(lambda: len(tasks) == MOST_TASKS - 1, 30)
    assert client.post("/api/sudoku/read", json=SUDOKU).status_code == 200


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (InputError("name " + option("words")), "name “Word list”"),
        (KeyError(), "a fault in Crosscheck"),
    ],
)
def test_a_task_that_fails_says_so_and_frees_its_place(events, tasks, monkeypatch, error, told):
    def fail(task):
        raise error

    offer(monkeypatch, "fail", fail)
    (event,) = events("test/fail")
    assert event["event"] == "error"
    assert told in event["error"]
    assert len(tasks) == 0


def test_every_action_is_documented():
    manual = (ROOT / "docs" / "web.md").read_text("utf-8")
    assert [path for path in map("/".join, app.ACTIONS) if f"`{path}`" not in manual] == []
