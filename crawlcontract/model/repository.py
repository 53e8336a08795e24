"""The URLs of a repository's own files. Each is `repo:/` and its path."""

import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from crawlcontract.model import urls

TOP = "repo:/"
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mdwn", ".mkd", ".mkdn")
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
# What GitHub has under /OWNER/REPOSITORY/.
GITHUB_PAGES = """
    actions activity archive attestations blame blob branches commit commits community compare
    contribute contributors custom-properties deployments discussions edit find fork forks generate
    graphs issues labels milestone milestones network new packages pkgs projects pull pulls pulse raw
    releases search security settings stargazers subscription tags tree upload watchers wiki
""".split()
# GitHub copies such a file into /OWNER/REPOSITORY/pull/NUMBER, where `../blob/` works.
_TEMPLATE = re.compile(r"(?:issue|pull_request)_template", re.I)


class Repository(NamedTuple):
    top: Path
    names: set[str]  # the files that GitHub will have
    submodules: set[str]
    chosen: list[str]  # the Markdown files to check
    may_have_branch: Callable[[str], bool]  # or a tag of that name
    is_named: bool = False  # the command line names them


def is_in_repository(url: str) -> bool:
    return url.startswith(TOP)


def is_markdown(name: str) -> bool:
    return name.lower().endswith(MARKDOWN_SUFFIXES)


def is_shown_as_markdown(name: str) -> bool:
    """MDX is written for a generator, so it is checked only if it is named."""
    return is_markdown(name) or name.lower().endswith(".mdx")


def url_of(name: str) -> str:
    return TOP + urls.encode_path(os.fsencode(name))


def name_of(url: str) -> str:
    """Without the slash that a folder's URL may end in."""
    return os.fsdecode(unquote_to_bytes(url.removeprefix(TOP))).removesuffix("/")


def resolve(reference: str, base: str) -> str | None:
    """None for a reference to another site. One that leaves the tree keeps its `..`."""
    if _ELSEWHERE.match(reference):
        return None
    if not (path := os.fsdecode(unquote_to_bytes(reference.partition("?")[0]))):
        return base
    if path.startswith("../") and path.split("/")[1] in GITHUB_PAGES and _TEMPLATE.search(base):
        path = f"/../{path}"
    name = posixpath.normpath(f"./{path}" if path[0] == "/" else f"./{name_of(urls.folder_of(base))}/{path}")
    return TOP if name == "." else url_of(name) + "/" * path.endswith("/")
