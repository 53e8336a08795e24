"""Proposed redirects as HTML pages, for hosts that take no rules."""

import html
import re
from pathlib import Path
from urllib.parse import unquote

from crawlcontract.config.policy import Policy
from crawlcontract.model import urls
from crawlcontract.model.atomic import replacing
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Snapshot

# The script passes the fragment on, which a refresh does not.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>This page has moved</title>
<link rel="canonical" href="{url}">
<meta http-equiv="refresh" content="0; url={address}">
<a href="{address}">This page has moved</a>
<script>location.replace(document.links[0].href + location.hash)</script>
"""
_UNFIT_NAME = re.compile(r'(?i)\.\.?|\.git|.*[\\/:*?"<>|\x00-\x1f\ufffd].*|', re.S)


def write_redirect_pages(
    snapshot: Snapshot, policy: Policy, folder: Path
) -> tuple[int, list[tuple[str, str]]]:
    """How many it wrote, and each lost URL without one, with the reason. It replaces no file."""
    site, folder, written, left = snapshot.scan["site"], folder.resolve(), set(), []
    for row in snapshot.query(bundled_query("diff", "redirects"), variables=policy.variables()):
        if not re.match("/|https?://", row["new"] or ""):
            left.append((row["url"], row["reason"]))
            continue
        page = _PAGE.format(url=html.escape(row["suggestion"]), address=html.escape(row["new"])).encode()
        name = _file_name(urls.split_origin(site)[0] + row["old"], site)
        obstacle = _obstacle(folder / name, page) if name else "no file can stand at that URL"
        if obstacle or not name:
            left.append((row["url"], f"{obstacle}; redirect it to {row['suggestion']}"))
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(page)
        written.add(name)
    return len(written), left


def _file_name(url: str, site: str) -> str | None:
    if not url.startswith(site) or "?" in url:
        return None
    names = [unquote(name) for name in url.removeprefix(site).split("/")]
    if not names[-1].lower().endswith((".html", ".htm")):
        if names[-1] and re.search(r"\.[a-zA-Z]\w{1,3}$", names[-1]):  # a host would not serve it as HTML
            return None
        names = [*names[:-1], *filter(None, names[-1:]), "index.html"]
    is_unfit = any(_UNFIT_NAME.fullmatch(name) or len(name.encode()) > 255 for name in names)
    return None if is_unfit else "/".join(names)


def _obstacle(path: Path, page: bytes) -> str | None:
    if path.resolve() != path:
        return "its file would be written through a symbolic link"
    is_taken = (
        path.is_dir() or (path.exists() and path.read_bytes() != page) or any(map(Path.is_file, path.parents))
    )
    return "another file is in its place" if is_taken else None
