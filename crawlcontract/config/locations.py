"""The usual names of a team's files, and where its project starts."""

import os
from pathlib import Path
from typing import NamedTuple

POLICY = Path("crawlcontract.toml")
KNOWN = Path("crawlcontract-known.txt")
OWN_RULES = Path("crawlcontract-rules")
NETLIFY_TOML = "netlify.toml"
VERCEL_JSON = "vercel.json"
WRANGLER_FILES = ("wrangler.json", "wrangler.jsonc", "wrangler.toml")  # the first that exists counts
HOST_FILES = (NETLIFY_TOML, VERCEL_JSON, *WRANGLER_FILES)


def repository_top(folder: Path) -> Path | None:
    folder = folder.resolve()
    return next((one for one in (folder, *folder.parents) if os.path.lexists(one / ".git")), None)


class Project(NamedTuple):
    """Where a command runs. It is found once, and nothing else looks at the working directory."""

    working_directory: Path
    repository: Path | None

    @classmethod
    def here(cls) -> Project:
        return cls(Path.cwd(), repository_top(Path.cwd()))

    @property
    def root(self) -> Path:
        return self.repository or self.working_directory

    def name_of(self, path: Path) -> str | None:
        """A path from the root. None for one outside the project."""
        path = path.resolve()
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None
