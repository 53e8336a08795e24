"""Runs the real command, in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "crawlcontract"]


def run(*arguments, stdin="", env=None, **more):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        timeout=120,
        **more,
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert "crawlcontract failed" not in result.stderr, result.stderr
    return result


def refusal(*arguments, **more):
    """The message of a command that must exit with 2."""
    result = run(*arguments, **more)
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    return result.stderr


@contextmanager
def serving(*arguments):
    """Yields the address of the triage page."""
    command = [*COMMAND, "serve", *arguments, "--addr", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[1]
        finally:
            process.terminate()
