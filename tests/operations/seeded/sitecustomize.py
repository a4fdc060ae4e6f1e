"""Python imports this in each process that a test starts, so its dice are the same every run."""

import atexit
import gc
import os
import random
import secrets
import sys

_chance, _real = random.Random(os.environ["DRAGONBOWL_TEST_SEED"]), secrets.token_bytes


def _token_bytes(count=None):
    # Keys and passwords stay random.
    for_a_match = sys._getframe(1).f_globals["__name__"].startswith("core.matches.")
    return _chance.randbytes(count) if for_a_match else _real(count)


secrets.token_bytes = _token_bytes

# Most of these processes only start and end, and the collector would add much to both.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
