"""A repository's files, answering as GitHub would."""

import os
import re
from functools import cache, cached_property
from pathlib import Path

from crawlcontract.hosts.files import shown
from crawlcontract.model.exchange import Response
from crawlcontract.model.repository import (
    GITHUB_PAGES,
    Repository,
    is_markdown,
    is_shown_as_markdown,
    name_of,
)

_README = re.compile(r"(?:^|/)readme(?:\.\w+)?$", re.I)
_USUAL_BRANCH = re.compile(r"main|master|HEAD|gh-pages|v?\d.*")  # a fork may lack these
_README_FOLDERS = ".github/", "", "docs/"  # where GitHub looks for that of the whole repository


class GitHubTree:
    def __init__(self, repository: Repository) -> None:
        self._top, self._files, self._submodules = repository.top, repository.names, repository.submodules
        self._may_have_branch = repository.may_have_branch
        self.markdown_at = cache(self._find_markdown)

    def response(self, url: str) -> Response:
        name = name_of(url)
        if name in self._files:
            return Response(url, 200, file=shown(name))
        if name in self.folders or name in self._submodules:
            return Response(url, 200)
        return Response(url, 404, error=self._absence_of(name))

    def reason_to_leave(self, name: str) -> str | None:
        """Why the checkout cannot answer for that path."""
        if any(name.startswith(f"{submodule}/") for submodule in self._submodules):
            return "submodule"
        return "github_page" if name.partition("/")[0] == ".." and self._may_be_on_github(name) else None

    def readme_of(self, folder: str) -> str | None:
        readmes = map(self._readmes.get, [f"{folder}/"] if folder else _README_FOLDERS)
        return next(filter(None, readmes), None)

    def _find_markdown(self, name: str) -> str | None:
        """The file whose Markdown is shown there: itself, a folder's README, or a symbolic link's target."""
        file = self.readme_of(name) if name in self.folders else name
        if file is None or file not in self._files or not is_shown_as_markdown(file):
            return None
        if not os.path.islink(path := self.path_of(file)):  # noqa: PTH114 - a Path costs more than this
            return file
        target = Path(os.path.relpath(os.path.realpath(path), self._top)).as_posix()
        return target if target in self._files else None

    def path_of(self, name: str) -> str:
        return f"{self._top}/{name}"

    @cached_property
    def folders(self) -> set[str]:
        folders = {""}
        for name in (*self._files, *self._submodules):
            while (name := name.rpartition("/")[0]) not in folders:
                folders.add(name)
        return folders

    def _may_be_on_github(self, name: str) -> bool:
        """For a path that leaves the tree, which lies under /OWNER/REPOSITORY/blob/BRANCH/."""
        parts = name.split("/")
        ups = parts.count("..")
        names = parts[ups:]
        if not names or (ups == 2 and len(names) == 1 and names[0] in GITHUB_PAGES):
            return True
        if "/".join(names) in self._files or is_markdown(names[0]):  # it has a `..` too many
            return False
        if ups == 2:
            return names[0] in GITHUB_PAGES
        if names[0] in self.folders:
            return False
        if ups == 1:  # another branch, unless that is a file's name
            is_branch = _USUAL_BRANCH.fullmatch(names[0]) or self._may_have_branch(names[0])
            return bool(is_branch) and not re.search(r"\.[A-Za-z]{2,}$", names[0])
        page = names[1:2] if ups == 3 else names[2:3]  # of another repository
        return not page or page[0] in GITHUB_PAGES or names[0] in ("orgs", "users")

    def _absence_of(self, name: str) -> str:
        if name.partition("/")[0] == "..":
            return "is outside the repository"
        # The disk of macOS or Windows also finds a tracked file in another letter case.
        is_untracked = os.path.lexists(self.path_of(name)) and name.lower() not in self._in_lower_case
        return "is not tracked by git" if is_untracked else "is not in the repository"

    @cached_property
    def _in_lower_case(self) -> set[str]:
        return set(map(str.lower, (*self._files, *self.folders)))

    @cached_property
    def _readmes(self) -> dict[str, str]:
        """By their folders, which end in a slash. One in Markdown wins over one in another format."""
        ranked = sorted(filter(_README.search, self._files), key=lambda name: (is_markdown(name), name))
        return {name[: name.rfind("/") + 1]: name for name in ranked}
