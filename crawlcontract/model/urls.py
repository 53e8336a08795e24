"""URLs as a browser parses them, in one spelling of their percent-encoding."""

import ipaddress
import re
import string
from functools import lru_cache
from itertools import repeat
from urllib.parse import quote, unquote

import can_ada

LOGIN_PATH = r"(?i)\b(log[-_]?[io]n|sign[-_]?in|sso|o?auth)\b"  # SQL shares it
_UNRESERVED = string.ascii_letters + string.digits + "-._~"
# In a path these mean the same escaped or not; in a query they may be separators.
_PATH_LITERALS = _UNRESERVED + "!$&'()*+,;=:@[]|"
_ESCAPE = re.compile("%([0-9A-Fa-f]{2})")
_ASCII_BLANKS = "".join(map(chr, range(0x21)))
_PLAIN_FRAGMENT = re.compile(r"[!#-;=?-_a-~]*")
_parsed = lru_cache(maxsize=16)(can_ada.parse)


def _respell(text: str, literals: str) -> str:
    def respell(escape: re.Match[str]) -> str:
        character = chr(int(escape[1], 16))
        return character if character in literals else escape[0].upper()

    return _ESCAPE.sub(respell, text)


def normalize_escapes(url: str) -> str:
    """One spelling for all the ways to percent-encode the same characters."""
    if "%" not in url:
        return url
    address, hash_mark, fragment = url.partition("#")
    path, mark, query = address.partition("?")
    return _respell(path, _PATH_LITERALS) + mark + _respell(query, _UNRESERVED) + hash_mark + fragment


def encode_path(path: str | bytes) -> str:
    """The URL path that names a file path."""
    return quote(path, safe="/" + _PATH_LITERALS)


def encode_pattern(pattern: str | bytes) -> str:
    """A piece of a URL as a person typed it, spelled like the URLs that it is compared with."""
    path, mark, query = quote(pattern, safe="/?#%" + _PATH_LITERALS).partition("?")
    pieces = (path + mark + query.replace("'", "%27")).split("#")
    return "#".join(map(normalize_escapes, pieces))


def absolute(reference: str, base: str | None = None) -> str | None:
    """The URL without fragment or credentials, with its escapes as written. None for what is no URL."""
    try:
        url = _parsed(base) + reference if base else can_ada.parse(reference)
    except ValueError:
        return None
    if url.has_credentials():
        url.username = url.password = ""
    return url.href.partition("#")[0]


def resolve(reference: str, base: str | None = None) -> str | None:
    """`absolute`, in the one spelling of its escapes."""
    url = absolute(reference, base)
    return url and normalize_escapes(url)


def split_fragment(reference: str) -> tuple[str, str | None]:
    """A reference's address, and its fragment as a browser would encode it."""
    address, mark, fragment = reference.strip(_ASCII_BLANKS).partition("#")
    if not mark:
        return address, None
    if not _PLAIN_FRAGMENT.fullmatch(fragment):
        fragment = can_ada.parse("http://a/#" + fragment).hash[1:]
    return address, fragment


def split_fragments(references: list[str]) -> tuple[list[str], list[str | None]]:
    """`split_fragment` for a page's references, most of which need no trimming and no encoding."""
    if not _PLAIN_FRAGMENT.fullmatch("".join(references)):
        pairs = list(map(split_fragment, references))
        return [address for address, _ in pairs], [fragment for _, fragment in pairs]
    parts = list(map(str.partition, references, repeat("#")))
    return [part[0] for part in parts], [fragment if mark else None for _, mark, fragment in parts]


def is_http(url: str) -> bool:
    return url.startswith(("https://", "http://"))


def split_origin(url: str) -> tuple[str, str]:
    """A resolved URL's origin, and its path with the query."""
    end = len("repo:") if url.startswith("repo:") else url.index("/", len("https://"))
    return url[:end], url[end:]


def hostname(url: str) -> str:
    return _parsed(split_origin(url)[0]).hostname


def folder_of(url: str) -> str:
    """What relative references on this URL resolve against."""
    path = url.partition("?")[0]
    return path[: path.rindex("/") + 1]


@lru_cache(maxsize=256)
def _is_loopback_origin(origin: str) -> bool:
    host = can_ada.parse(origin).hostname.strip("[]")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_loopback(url: str) -> bool:
    return is_http(url) and _is_loopback_origin(split_origin(url)[0])


def without_credentials(text: str) -> str:
    """Typed text that may be a URL, made fit for a message."""
    return re.sub(r"(^|//)(?:[^/]*:.*|[^/]*)@", r"\1", re.sub(r"\?.*=.*", "", text), count=1)


def without_parameter(url: str, name: str) -> str:
    """Drops it from the query, and from the path, where Java servers put `;jsessionid=`."""
    address, _, query = url.partition("?")
    kept = "&".join(pair for pair in query.split("&") if unquote(pair.partition("=")[0]) != name)
    return re.sub(f";{re.escape(name)}=[^/;]*", "", address) + "?" * bool(kept) + kept


def readable(text: str) -> str:
    """With the escapes of letters beyond ASCII decoded, as a browser's address bar shows them."""

    def decoded(escapes: re.Match[str]) -> str:
        letters = unquote(escapes[0])
        return letters if letters.isprintable() and "\ufffd" not in letters else escapes[0]

    return re.sub("(?:%[89A-F][0-9A-F])+", decoded, text)


def relative(url: str, site: str) -> str:
    """A URL from the site's base, which is the same under any preview's host and folder."""
    if not is_http(url):
        return url
    if url.startswith(site):
        return url[len(site) - 1 :]
    origin = split_origin(site)[0]
    return "/.." + url[len(origin) :] if url.startswith(origin + "/") else url


def from_relative(path: str, site: str) -> str:
    """Undoes `relative`."""
    if not is_http(site):
        return path
    if path.startswith("/../"):
        return split_origin(site)[0] + path.removeprefix("/..")
    return site[:-1] + path if path.startswith("/") else path
