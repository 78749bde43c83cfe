"""A pytest plug-in that runs a slice of the long sweeps, chosen by the commit.

    CROSSCHECK_THOROUGH=1 pytest -n0 -p tests.slicing --slice COMMIT FILE...

The same commit takes the tests in the same order, and over many commits every test has its turn.
"""

import time
from random import Random


def pytest_addoption(parser):
    parser.addoption("--slice", default="", help="the commit, or any other text")
    parser.addoption("--slice-seconds", type=float, default=20, help="one more starts after this")


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: Random(f"{config.option.slice} {item.nodeid}").random())


def pytest_runtestloop(session):
    began = time.monotonic()
    for item, following in zip(session.items, [*session.items[1:], None], strict=True):
        is_last = time.monotonic() - began > session.config.option.slice_seconds
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None if is_last else following)
        if is_last:
            break
    return True
