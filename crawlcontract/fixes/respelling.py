"""Writes a new URL in the style of the address that it replaces."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from crawlcontract.fixes.literals import Left, Literal
from crawlcontract.fixes.vetting import is_only_an_address
from crawlcontract.model import urls

_PARTS = re.compile(r"((?:[a-zA-Z]+:)?//[^/?#]*|repo:|)([^?#]*)(\?[^#]*|)(#.*|)", re.S)
_ADDED_ENDINGS = "", "/", ".html"  # that generators put after a path
_OTHERWISE = "the generator builds the address in a way that does not show how to write the new one"


class Url(NamedTuple):
    """Each part has the mark that starts it."""

    origin: str
    path: str
    query: str
    fragment: str

    @classmethod
    def of(cls, text: str) -> Url:
        parts = _PARTS.fullmatch(text)
        assert parts
        return cls(*parts.groups())


class Built(NamedTuple):
    """A reference of the build."""

    page: str
    written: str
    target: str
    fragment: str | None


def respelled(literal: Literal, built: Built, url: str, file_path: Callable[[str], str | None]) -> str:
    """The literal's new text. `file_path` gives the new path for one that names a source file."""
    own, old, new = Url.of(literal.address), Url.of(built.target), Url.of(url)
    wanted = own
    if new.fragment and plain(new.fragment[1:]) != plain(built.fragment or ""):
        if plain(own.fragment[1:]) != plain(built.fragment or ""):
            raise Left(_OTHERWISE)
        wanted = wanted._replace(fragment="#" + literal.escaped(new.fragment[1:]))
    if new.query not in ("", old.query):
        wanted = wanted._replace(query="?" + literal.escaped(new.query[1:], keep="&"))
    if (new.origin, new.path) != (old.origin, old.path):
        if re.search("//|%2[Ff]", new.path) or plain(new.path).encode() != unquote_to_bytes(new.path):
            raise Left("the new path would be read as another, once it is written out")
        origin = _origin(literal, built, new)
        path = None if origin else file_path(plain(own.path))
        path = path or _path(own._replace(origin=origin), literal.has_base, built, new)
        wanted = wanted._replace(
            origin=origin or own.origin, path=_with_own_spelling(path, own.path, literal)
        )
    if wanted == own:
        raise Left("the address is right, and the generator makes a URL of it that the host does not serve")
    text = literal.with_parts(own, wanted)
    if not text or not is_only_an_address(literal.text, text):
        raise Left(_OTHERWISE)
    return text


def plain(text: str) -> str:
    """Without the escapes of URLs, of HTML and of Markdown."""
    return unquote(html.unescape(re.sub(r"\\(\W|_)", r"\1", text)))


def _origin(literal: Literal, built: Built, new: Url) -> str:
    """Empty for an address that has none, and needs none."""
    own = Url.of(literal.address)
    if own.origin.startswith("//"):
        return new.origin[new.origin.index("//") :]
    if own.origin.lower().startswith("http"):
        return own.origin if new.origin == Url.of(built.target).origin else new.origin
    if new.origin == Url.of(built.target).origin:
        return ""
    if literal.has_base or plain(literal.address) != plain(built.written):
        raise Left(_OTHERWISE)
    return new.origin


def _path(own: Url, has_base: bool, built: Built, new: Url) -> str:
    """What the generator put before and after the written path, it will put around the new one."""
    old_path, new_path = plain(Url.of(built.target).path), plain(new.path)
    if own.origin:
        if plain(Url.of(built.written).path).strip("/") != plain(own.path).strip("/"):
            raise Left(_OTHERWISE)
        return plain(own.path) if old_path == new_path else new_path
    path = plain(own.path)
    start = "/" if path.startswith("/") else re.findall(r"^(?:\.\.?/)*", path)[0]
    names = path.removeprefix(start)
    ending = next((one for one in _ADDED_ENDINGS if old_path.endswith(f"/{names}{one}")), None)
    if not path or ending is None or not new_path.endswith(ending):
        raise Left(_OTHERWISE)
    folder, new_path = old_path.removesuffix(names + ending), new_path.removesuffix(ending)
    if start == "/" or has_base:
        if not new_path.startswith(folder):
            raise Left(_OTHERWISE)
        return start + new_path.removeprefix(folder)
    if Url.of(urls.resolve(own.path, built.page) or "").path.startswith(urls.encode_path(folder + names)):
        return relative_path(plain(Url.of(urls.folder_of(built.page)).path), new_path, like=path)
    return start + relative_path(folder, new_path, like="")


def relative_path(folder: str, path: str, like: str) -> str:
    """From a folder that ends in a slash. It starts with `./` if the path that it is `like` does."""
    above, names = folder.split("/")[:-1], path.split("/")
    while above and len(names) > 1 and above[0] == names[0]:
        del above[0], names[0]
    path = "../" * len(above) + "/".join(names)
    # A mark at the start, or a colon in the first name, would mean something else.
    needs_dot = not above and (like.startswith("./") or not re.match(r"\w[^/:]*(/|$)", path))
    return f"./{path}" if needs_dot or like.startswith("./../") else path


def _with_own_spelling(path: str, own_path: str, literal: Literal) -> str:
    own_names = {plain(name): name for name in own_path.split("/")} | {"": "", ".": ".", "..": ".."}
    return "/".join(
        own_names[name] if name in own_names else literal.escaped(name.replace("%", "%25"))
        for name in path.split("/")
    )
