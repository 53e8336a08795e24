"""Asks git about a checkout. Another user may own it, as in a container job, so it gets to run nothing."""

import os
import subprocess
from pathlib import Path


class Git:
    def __init__(self, top: Path) -> None:
        self.top = top

    def output(self, *arguments: str, given: bytes = b"") -> bytes:
        """Raises OSError where git fails."""
        command = [
            "git",
            "-c",
            "core.fsmonitor=false",
            "-c",
            f"safe.directory={self.top.as_posix()}",
            *arguments,
        ]
        # With no protocol, a partial clone fetches nothing.
        environment = os.environ | {"GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
        done = subprocess.run(
            command, cwd=self.top, env=environment, input=given, capture_output=True, check=False
        )
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
        return done.stdout

    def names(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.output(*arguments)).split("\0")[:-1]

    def answer(self, *arguments: str) -> str | None:
        """The line that a command prints, or None if it fails."""
        try:
            return self.output(*arguments).decode().strip()
        except OSError:
            return None

    def contents(self, commit: str, names: list[str]) -> dict[str, bytes]:
        """What each of these files held, of those that the commit has."""
        names = [name for name in names if "\n" not in name]
        asked = "".join(f"{commit}:{name}\n" for name in names)
        answers, found, position = self.output("cat-file", "--batch", given=os.fsencode(asked)), {}, 0
        for name in names:
            start = answers.index(b"\n", position) + 1
            *_, kind, size = answers[position:start].split()
            position = start + int(size) + 1 if size.isdigit() else start
            if kind == b"blob":
                found[name] = answers[start : position - 1]
        return found

    def without_filters(self) -> list[str]:
        """Options for a command that compares files with a commit, for which git would run their filters."""
        settings = [
            name for name in self.names("config", "--list", "--name-only", "-z") if name.startswith("filter.")
        ]
        if any("=" in name for name in settings):  # -c would take the rest for the value
            raise OSError("a filter with `=` in its name cannot be turned off")
        return [part for name in settings for part in ("-c", f"{name}=")]
