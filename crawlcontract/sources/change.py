"""The author's own change: how the checkout differs from an earlier commit."""

import os
from functools import cache, cached_property
from typing import NamedTuple

from crawlcontract.config.locations import Project
from crawlcontract.model import limits
from crawlcontract.model.decoding import decoded
from crawlcontract.model.errors import InputError
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.git import Git
from crawlcontract.sources.source_file import SOURCE_SUFFIXES, Position, SourceFile

_DEFAULT_BRANCHES = "origin/HEAD", "origin/main", "origin/master", "main", "master"


def named_commit(project: Project, since: str) -> str:
    if not project.repository:
        raise InputError("--since needs a git checkout, and the working directory is in none.")
    name = f"{since}^{{commit}}"
    if commit := Git(project.repository).answer("rev-parse", "--verify", "--end-of-options", name):
        return commit
    raise InputError(f"--since {since} names no commit of this checkout. A shallow clone may lack it.")


def merge_base(git: Git) -> str | None:
    """Where the work left the default branch, or the branch that a pull request is for."""
    if os.environ.get("GITHUB_REF", "").endswith("/merge") and git.answer("rev-parse", "--verify", "HEAD^2"):
        return git.answer("rev-parse", "HEAD^1")  # GitHub checks out the pull request's merge into its target
    target = os.environ.get("GITHUB_BASE_REF")
    named = filter(None, [os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"), target and f"origin/{target}"])
    bases = (
        git.answer("merge-base", "--end-of-options", "HEAD", one) for one in (*named, *_DEFAULT_BRANCHES)
    )
    return next(filter(None, bases), None)


class _Difference(NamedTuple):
    old: str
    new: str
    is_text: bool


class Change:
    """Staged or not, it counts. A file that git does not track yet does not."""

    def __init__(self, git: Git, base: str, checkout: Checkout) -> None:
        self._git, self._base, self._checkout = git, base, checkout
        self._touched_lines = cache(self._find_touched_lines)

    @cached_property
    def new_names(self) -> dict[str, str]:
        """Each file that differs, by its old name. A deleted file keeps its name, as does a new one."""
        return {one.old: one.new for one in self._differences}

    @cached_property
    def old_names(self) -> dict[str, str]:
        return {new: old for old, new in self.new_names.items()}

    @cached_property
    def earlier(self) -> dict[str, SourceFile]:
        """The text files that differ, as they were, by their new names."""
        bodies = self._git.contents(self._base, [one.old for one in self._differences if one.is_text])
        return {
            self.new_names[name]: SourceFile(name, decoded(body))
            for name, body in bodies.items()
            if len(body) <= limits.SOURCE_BYTES
        }

    def has_touched(self, edit: Position) -> bool:
        return edit.line in self._touched_lines(edit.file)

    def _find_touched_lines(self, name: str) -> set[int | None]:
        """Those that it did not have before. A new file is touched as a whole, which None stands for."""
        file = self._checkout.file(name) if name in self.old_names else None
        if not file:
            return set()
        old = self.earlier.get(name)
        kept = set(old.text.split("\n")) if old else set()
        lines = {number for number, line in enumerate(file.text.split("\n"), 1) if line not in kept}
        return {*lines} if old else {*lines, None}

    @cached_property
    def _differences(self) -> list[_Difference]:
        arguments = "diff-index", "--numstat", "--find-renames", "--ignore-submodules", "-z", self._base, "--"
        fields, found = iter(self._git.names(*self._git.without_filters(), *arguments)), []
        for field in fields:
            added_lines, _, name = field.split("\t", 2)
            old, new = (name, name) if name else (next(fields), next(fields))
            # git takes a source in UTF-16 for a binary file.
            found.append(_Difference(old, new, added_lines != "-" or old.lower().endswith(SOURCE_SUFFIXES)))
        return found
