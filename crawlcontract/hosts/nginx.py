"""nginx, with its default settings."""

import re
from urllib.parse import unquote

from crawlcontract.hosts.host import MISSING, Route, moved
from crawlcontract.hosts.redirect_format import RedirectFormat
from crawlcontract.hosts.static import StaticHost


class Nginx(StaticHost):
    row = "nginx"
    extensions = (".html",)

    def serve_folder(self, name: str, path: str, query: str) -> Route:
        if not self.files.has_folder(name if path.endswith("/") else name + "/"):
            return MISSING
        return Route(403) if path.endswith("/") else moved(301, path + "/", query)


def _redirect(pair: tuple[str, str]) -> str:
    def quoted(text: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'

    old, new = pair
    # nginx reads `$` in a target as a variable.
    answer = f"{{ return 301 {quoted(new.replace('$', '%24') + '$is_args$args')}; }}\n"
    # A location sees the path decoded, and with its slashes merged.
    decoded = unquote(old, errors="surrogateescape")
    if decoded.isprintable() and "//" not in old and "%2F" not in old:
        return f"location = {quoted(decoded)} {answer}"
    pattern = re.sub("%[0-9A-F]{2}", r"(?i:\g<0>)", re.escape(old))
    return f"if ($request_uri ~ {quoted(f'^{pattern}([?]|$)')}) {answer}"


REDIRECTS = RedirectFormat(
    lambda pairs: "".join(map(_redirect, pairs)), r"^[^/]|\?|%00", "redirects.conf", longest_rule=1_500
)
