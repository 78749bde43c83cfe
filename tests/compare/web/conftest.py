import json
import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from compare.web.app import create_app
from compare.web.tasks import Tasks
from tests.support import COMPARE, ROOT

PATIENCE = 300_000
"""In milliseconds. With cold caches on a busy machine, one click may wait for a compiler."""
OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def endless_board():
    """Solvable, but far beyond any search for a shortest path."""
    return " ".join(map(str, [*range(35, 2, -1), 1, 2, 0]))


@pytest.fixture
def tasks():
    tasks = Tasks()
    yield tasks
    tasks.stop(10)


@pytest.fixture
def client(tasks):
    return create_app(tasks).test_client()


@pytest.fixture
def events(client):
    """All that an action streams, but for progress."""

    def post(action, **fields):
        with client.post(f"/api/{action}", json=fields) as response:
            assert response.status_code == 200, response.text
            lines = map(json.loads, response.data.splitlines())
            return [event for event in lines if event["event"] != "progress"]

    return post


@pytest.fixture
def ask(events):
    def result(action, **fields):
        last = events(action, **fields)[-1]
        assert last["event"] == "result", last
        return last

    return result


@pytest.fixture(scope="session")
def address():
    command = [*COMPARE, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(30)
            finally:
                server.kill()


# Playwright keeps an event loop running, which must not outlast the tests that need it.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFF_THE_NETWORK)


class Tab:
    """One tab of the page, as its user finds things: by role and label."""

    def __init__(self, page):
        self.page = page
        self.panel = page.get_by_role("tabpanel")
        self.message = self.panel.locator(".message")
        self.alert = self.panel.get_by_role("alert")
        self.verdict = self.panel.locator(".verdict")
        self.caption = self.panel.locator(".caption")

    def settle(self):
        expect(self.message).to_be_attached()
        expect(self.page.locator("[data-working], [data-checking]")).to_have_count(0)

    def reload(self):
        self.page.reload()
        self.settle()

    def on_a_phone(self):
        self.page.set_viewport_size({"width": 360, "height": 640})

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def field(self, name):
        return self.panel.locator(f"[name={name}]")

    def load(self, field, text):
        self.field(field).fill(text)
        self.press("Load text")

    def choose_file(self, field, name, content):
        data = content.encode() if isinstance(content, str) else content
        self.field(field).set_input_files({"name": name, "mimeType": "", "buffer": data})
        self.settle()

    def agrees(self, outcome):
        self.field("timeout").fill("300")
        self.press("Compare")
        expect(self.verdict.locator("b")).to_have_text("AGREE")
        assert {"backtrack", "cpsat", "sat"} <= self.outcomes().keys()
        assert set(self.outcomes().values()) == {outcome}

    def compare_as_if(self, **outcomes):
        """Press Compare, and answer in the server's place that there is a solution."""
        runs = [{"solver": it, "outcome": outcomes[it], "seconds": 1} for it in outcomes]
        result = {"verdict": "agree", "truth": "solved", "cost": None, "runs": runs}
        events = [{"event": "solvers", "names": list(outcomes)}, {"event": "result", **result}]
        body = "".join(f"{json.dumps(event)}\n" for event in events)
        self.page.route("**/compare", lambda route: route.fulfill(body=body), times=1)
        self.press("Compare")

    def replay_to(self, end):
        self.field("position").press(end)

    def cell(self, row, column):
        return self.panel.get_by_label(f"Row {row}, column {column}", exact=True)

    def cells(self):
        return self.panel.locator("[role=gridcell]").evaluate_all(
            "all => all.map(c => c.matches('.block') ? '#' : c.firstChild.value || '.').join('')"
        )

    def outcomes(self):
        rows = self.panel.locator("tbody tr").all_inner_texts()
        return dict(row.split("\t")[:2] for row in rows)


@pytest.fixture
def visit(browser, address):
    """Opens a tab. A script error, a breach of the policy or a foreign request fails the test."""
    context = browser.new_context()
    context.set_default_timeout(PATIENCE)
    page, faults = context.new_page(), []

    def hear(message):
        if message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    def watch(request):
        if not request.url.removeprefix("blob:").startswith(address):
            faults.append(request.url)

    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", hear)
    page.on("request", watch)

    def open_tab(name):
        page.goto(f"{address}#{name}")
        expect(page.locator(f"#{name}-panel")).to_be_visible()
        tab = Tab(page)
        tab.settle()
        return tab

    yield open_tab
    context.close()
    assert not faults
