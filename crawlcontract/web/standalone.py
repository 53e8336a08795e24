"""The overview, the findings and the diff as one file that needs no server."""

import base64
import hashlib
from importlib.resources import files

from markupsafe import Markup

from crawlcontract.judge.verdict import Verdict
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.web.rendering import shared_context, templates

_MOST_BYTES = 4_900_000
_MOST_OF_A_KIND = 2_000


def html_report(verdict: Verdict, snapshot: Snapshot) -> str:
    style, script = (
        (files(__package__) / "static" / name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    sources = f"style-src '{_digest(style)}'; script-src '{_digest(script)}'; img-src data:"
    context = shared_context(verdict, snapshot) | {
        "style": Markup(style),
        "script": Markup(script),
        "policy": f"default-src 'none'; {sources}",
        "href": None,
    }
    limit = _MOST_OF_A_KIND
    while True:
        page = templates.get_template("standalone.html").render(context, limit=limit)
        size = len(page.encode())
        if size < _MOST_BYTES or not limit:
            return page
        limit = min(limit // 2, limit * _MOST_BYTES // size)


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
