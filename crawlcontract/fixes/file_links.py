"""The new path of a link that names a source file, which the generator turns into a URL."""

import posixpath
import re
from functools import cached_property

from crawlcontract.fixes.literals import Left, Literal
from crawlcontract.fixes.respelling import Url, relative_path
from crawlcontract.model.repository import is_in_repository, name_of
from crawlcontract.sources.facts import Sources
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.moves import named_file

_TAKES_A_FILE = re.compile(r"\{[{%][-<% ]*(?:relref|ref|link|post_url)\b")
_UNKNOWN = "it names a source file, and the file of the new page is not certain"


class FileLinks:
    def __init__(self, sources: Sources) -> None:
        self._checkout, self._files, change = sources.checkout, sources.files, sources.change
        self._new_names, self._old_names = (change.new_names, change.old_names) if change else ({}, {})

    def new_path(self, holder: str, literal: Literal, url: str, path: str) -> str | None:
        """None for a path that is a URL's. `holder` is the file that writes it."""
        if is_in_repository(url):
            name = name_of(url.partition("#")[0])
            name += "/" * (path.endswith("/") and (self._checkout.top / name).is_dir() and bool(name))
            return f"/{name}" if path.startswith("/") else _from(holder, name, path)
        root, named = self._named(holder, path)
        heir, url = self._new_names.get(named, named), url.partition("#")[0]
        suffix = posixpath.splitext(path)[1].lower()
        is_source = suffix in PROSE_SUFFIXES and not Url.of(url).path.lower().endswith(suffix)
        has_moved = (
            root is None
            and named
            and (heir != named or self._old_names.get(holder, holder) != holder)
            and "htm" not in suffix
        )
        if has_moved and self._files.makes(heir, url):
            return _from(holder, heir, path)
        if not (is_source or _TAKES_A_FILE.search(literal.text)):
            return None
        file = heir if named and self._files.makes(heir, url) else self._files.file_of(url)
        if not file or not suffix:
            raise Left(_UNKNOWN)
        if root is not None and file.startswith(root):
            return "/" * path.startswith("/") + file.removeprefix(root)
        # An included file's links may start from the page that includes it.
        is_relative = named or (
            not literal.has_base and not path.startswith("/") and self._files.url_of(holder)
        )
        if root is not None or not is_relative:
            raise Left(_UNKNOWN)
        return _from(holder, file, path)

    def _named(self, holder: str, path: str) -> tuple[str | None, str]:
        """The folder that it starts from, unless it is relative; and the file that it names or named."""
        for start in () if path.startswith("/") else (self._old_names.get(holder, holder), holder):
            if (named := named_file(start, path)) in self._new_names or named in self._checkout.names:
                return None, named
        base_name, path = posixpath.basename(path), path.lstrip("/")
        known = {*self._checkout.named(base_name), *self._departed.get(base_name, ())}
        found = [name for name in known if f"/{name}".endswith(f"/{path}")]
        return (found[0].removesuffix(path), found[0]) if len(found) == 1 else (None, "")

    @cached_property
    def _departed(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for old in self._new_names:
            names.setdefault(posixpath.basename(old), []).append(old)
        return names


def _from(holder: str, file: str, like: str) -> str:
    return relative_path(f"/{holder}".rpartition("/")[0] + "/", f"/{file}", like)
