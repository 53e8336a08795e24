"""Checkouts for tests, in the working directory."""

import subprocess
from pathlib import Path

from tests.support.sites import write


def git(*arguments, cwd="."):
    settings = "user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"
    command = ["git", *(part for setting in settings for part in ("-c", setting)), *arguments]
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def commit(files, branch="main", cwd="."):
    """A file that is False is deleted."""
    if not Path(cwd, ".git").exists():
        git("init", "-b", branch, cwd=write(cwd, {".gitignore": "/site*\n*.duckdb\n"}))
    git("checkout", "-B", branch, cwd=cwd)
    for name in [name for name, content in files.items() if content is False]:
        git("rm", name, cwd=cwd)
    write(cwd, {name: content for name, content in files.items() if content is not False})
    git("add", "-A", cwd=cwd)
    git("commit", "--allow-empty", "-m", "Edit", cwd=cwd)
