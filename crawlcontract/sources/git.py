"""Asks git about a checkout. Another user may own it, as in a container job, so it gets to run nothing."""

import os
import subprocess
from functools import cached_property
from pathlib import Path


class Git:
    def __init__(self, top: Path) -> None:
        self.top = top

    def output(self, *arguments: str, given: bytes = b"") -> bytes:
        """Raises OSError where git fails."""
        return self._run({**self._settings, **self._without_filters}, arguments, given)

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

    @property
    def _settings(self) -> dict[str, str]:
        return {"core.fsmonitor": "false", "safe.directory": self.top.as_posix()}

    @cached_property
    def _without_filters(self) -> dict[str, str]:
        """git runs a file's filter to compare it with a commit."""
        listed = self._run(self._settings, ("config", "--list", "--name-only", "-z"), b"")
        return {name: "" for name in os.fsdecode(listed).split("\0") if name.startswith("filter.")}

    def _run(self, settings: dict[str, str], arguments: tuple[str, ...], given: bytes) -> bytes:
        # With no protocol, a partial clone fetches nothing. A setting's name may hold `=`, so -c will not do.
        environment = os.environ | {"GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}
        command = ["git"]
        for number, (name, value) in enumerate(settings.items()):
            environment[f"CRAWLCONTRACT_GIT_{number}"] = value
            command.append(f"--config-env={name}=CRAWLCONTRACT_GIT_{number}")
        done = subprocess.run(
            [*command, *arguments],
            cwd=self.top,
            env=environment,
            input=given,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
        return done.stdout
