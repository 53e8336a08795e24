"""A checkout with one source, and the build of its page."""

from pathlib import Path

import crawlcontract
from tests.support.git import commit
from tests.support.sites import ORIGIN, page, write

STORY = "Quinces ripen late in the year and fill a whole room with their scent for weeks."
SNAPSHOT = "crawlcontract.duckdb"
HEADINGS = '<h2 id="late-frost">Late frost</h2><h2 id="1.2-pruning">1.2 Pruning</h2>'
SITE = {
    "index.html": page("/fruit/quince/", "/fruit/pear/", "/loam/"),
    "fruit/pear/index.html": page(
        title="Pear", body=f"<p>Pears are picked hard and ripen indoors.</p>{HEADINGS}"
    ),
    "loam/index.html": page(title="Loam", body=f"<p>Loam is a mix of sand and silt and clay.</p>{HEADINGS}"),
    "_redirects": "/dirt/ /loam/ 301\n/fruit/medlar/ /fruit/pear/ 301\n/fruit/sloe/ /loam/ 301\n",
}


def built(*hrefs, story=STORY, region="main"):
    links = "".join(f'<a href="{href}">Notes</a>\n' for href in hrefs)
    prose = f"<p>{story}</p>\n"
    body = (
        f"<main>{prose}{links}</main>"
        if region == "main"
        else f"<main>{prose}</main><{region}>{links}</{region}>"
    )
    return f"<!doctype html><title>Quince</title>{body}"


def scanned(files, build, **settings):
    commit(files)
    return crawlcontract.scan(write("site", SITE | build), **{"public_origin": ORIGIN} | settings)


def scan_quince(markup, *hrefs, name="docs/fruit/quince.md", build=None, region="main", **settings):
    """The source has the story too, unless it is a template."""
    source = f"{STORY}\n\n{markup}\n" if region == "main" else f"{markup}\n"
    pages = {"fruit/quince/index.html": built(*hrefs, region=region)}
    return scanned({name: source}, pages | (build or {}), **settings)


def fixed(name="docs/fruit/quince.md", **flags):
    """The source's markup after `fix --write`."""
    crawlcontract.fix(SNAPSHOT, write=True, **flags)
    return Path(name).read_bytes().decode().removeprefix(STORY).strip()
