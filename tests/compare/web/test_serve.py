import json
import signal
import socket
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from tests.support import COMPARE, ROOT, wait_until


def test_a_port_in_use_is_bad_usage(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = cli(f"serve --port {port}")
    assert finished.code == 2
    assert f"port {port}: it is in use" in finished.err


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_is_a_small_number(cli, port):
    finished = cli(f"serve --port {port}")
    assert finished.code == 2
    assert "0 to 65535" in finished.err


def test_it_listens_on_loopback_and_ctrl_c_ends_all_its_work(survivors, endless_board):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    server = subprocess.Popen([*COMPARE, "serve", "--port", "0"], cwd=ROOT, **pipes)
    address = urlsplit(server.stdout.readline().strip())
    sockets = psutil.Process(server.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", address.port)]

    connection = HTTPConnection(address.netloc, timeout=60)
    body = json.dumps({"board": endless_board})
    connection.request("POST", "/api/sliding/solve", body, {"Content-Type": "application/json"})
    assert json.loads(connection.getresponse().readline())["event"] == "progress"
    wait_until(lambda: len(survivors()) > 2)

    server.send_signal(signal.SIGINT)
    _, errors = server.communicate(timeout=60)
    connection.close()
    assert server.returncode == 130
    assert "Traceback" not in errors
    wait_until(lambda: not survivors())
