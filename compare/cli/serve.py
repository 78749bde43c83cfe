"""Serve the web page on 127.0.0.1, until Ctrl-C."""

import argparse
import gc
import logging
import socket
import sys
import threading
from collections.abc import Sequence
from errno import EADDRINUSE
from os import strerror

from waitress.server import create_server

from compare.cli.terminal import show, tell
from compare.harness.results.model import Exit
from compare.web.app import LARGEST_REQUEST, create_app, warm
from compare.web.tasks import MOST_TASKS, Task, Tasks
from puzzles.errors import InputError

HOST = "127.0.0.1"
DEFAULT_PORT = 8765
_SPARE_THREADS = 6
"""A task holds a thread. These serve the page meanwhile: a browser asks for six files at once."""
_PATIENCE = 0.1


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    about = f"0 picks a free one (default {DEFAULT_PORT})"
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="P", help=about)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "it is in use" if error.errno == EADDRINUSE else strerror(error.errno or 0).lower()
        advice = "choose another with --port, or let --port 0 pick a free one"
        raise InputError(f"cannot listen on port {port}: {cause}; {advice}") from None


def execute(args: argparse.Namespace) -> Exit:
    listener = _listen(args.port)
    tasks, warming = Tasks(), Task()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(tasks),
        sockets=[listener],
        threads=MOST_TASKS + _SPARE_THREADS,
        # Above the application's own limit, whose refusal explains itself.
        max_request_body_size=2 * LARGEST_REQUEST,
    )
    # On the main thread, waitress would take Ctrl-C itself and wait five seconds for its requests.
    serving = threading.Thread(target=server.run, daemon=True)
    try:
        serving.start()
        show(f"http://{HOST}:{listener.getsockname()[1]}/")
        sys.stdout.flush()
        tell("Open that address in a browser. Ctrl-C stops the server.")
        threading.Thread(target=warm, args=(warming,), daemon=True).start()
        serving.join()
    finally:
        warming.cancel.set()
        tasks.stop(_PATIENCE)
        # Otherwise the exit is spent collecting the word lists and Numba's objects.
        gc.freeze()
    return Exit.FAULT
