"""The clock by which a search shares out its time. The study counts work on it instead."""

import time

now = time.monotonic
