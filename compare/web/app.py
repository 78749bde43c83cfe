"""The routes, and the guards in front of them."""

import re
from contextlib import suppress
from inspect import get_annotations
from pathlib import Path
from types import ModuleType

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from compare.harness.process.child import Cancelled
from compare.web import command, crossword, sliding, sudoku
from compare.web.actions import Action
from compare.web.fields import LARGEST_UPLOAD, validated
from compare.web.tasks import Task, Tasks, Work, fault, refusal
from puzzles.errors import InputError

TABS: dict[str, ModuleType] = {
    "crossword": crossword,
    "sudoku": sudoku,
    "sliding": sliding,
    "command": command,
}
"""Each has `ACTIONS`, `choices` for its fields, and `warm`."""

ACTIONS: dict[tuple[str, str], Action] = {
    (puzzle, action.__name__): action for puzzle, tab in TABS.items() for action in tab.ACTIONS
}

LARGEST_REQUEST = LARGEST_UPLOAD * 3 // 2
"""The largest upload in base64, and the other fields."""

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(tasks: Tasks) -> Flask:
    app = Flask(__name__, static_folder=Path(__file__).with_name("static"))
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)
    app.register_error_handler(InputError, lambda error: (refusal(error), 400))
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(Exception, lambda error: (fault(), 500))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/choices")
    def choices() -> Response:
        return jsonify({puzzle: tab.choices() for puzzle, tab in TABS.items()})

    @app.post("/api/<puzzle>/<name>")
    def act(puzzle: str, name: str) -> Response:
        if (puzzle, name) not in ACTIONS:
            abort(404, "there is no such action")
        task = tasks.start(lambda: _accept(ACTIONS[puzzle, name]))
        response = Response(task.lines(), mimetype="application/x-ndjson")
        response.call_on_close(task.cancel.set)
        return response

    return app


def warm(task: Task) -> None:
    """Start and compile each tab's solver, so that the first click need not."""
    with suppress(Cancelled):
        for tab in TABS.values():
            tab.warm(task)


def _accept(action: Action) -> Work:
    if not request.is_json:
        abort(415, "send the fields as application/json")
    try:
        fields = request.get_json(silent=True)
    except RecursionError:
        fields = None
    if not isinstance(fields, dict):
        raise InputError("the request must be one JSON object")
    return action(validated(fields, get_annotations(action)["request"]))


def _refuse_strangers() -> None:
    """Another site can point its own name at 127.0.0.1, or post here from its own page."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "this server answers only as 127.0.0.1 or localhost")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403, "this server answers only its own page")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: HTTPException) -> tuple[Response, int]:
    too_large = f"a request may have at most {LARGEST_REQUEST // 2**20} MB"
    cause = too_large if error.code == 413 else error.description
    return jsonify(error=cause, field=None), error.code or 500
