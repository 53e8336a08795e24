"""The usual names of a team's files, and where its project starts."""

import os
from pathlib import Path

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


def project_root() -> Path:
    """The top of the repository, or else the working directory."""
    return repository_top(Path()) or Path().resolve()


def project_path(path: Path) -> str | None:
    """A path from the project's root. None for one outside the project."""
    path, root = path.resolve(), project_root()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else None
