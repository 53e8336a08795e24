"""Interpreter settings for the command's own process. A library call changes none."""

import atexit
import gc
import sys


def collect_garbage_rarely() -> None:
    """A scan makes millions of objects and hardly a cycle."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)  # or the interpreter looks for cycles once more as it ends


def favour_requests() -> None:
    # The thread that makes requests must not wait long for the one that records answers.
    sys.setswitchinterval(0.0005)
    # httpx loads its own command line, and with it rich and pygments, unless that import fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
