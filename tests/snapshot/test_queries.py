import pytest

import crawlcontract
from crawlcontract.snapshot.catalogue import saved_queries
from tests.support.sites import ORIGIN, page, sitemap, write

HOME = page(
    "/a#part",
    "/a.html",
    "/old",
    "/gone",
    "https://example.org/",
    title="Home",
    head='<link rel="alternate" hreflang="en" href="/"><link rel="alternate" hreflang="de" href="/a">',
    body='<nav><a href="/menu">Menu</a></nav>',
)
SITE = {
    "index.html": HOME,
    "a.html": page("/b", "/gone", title="Same", body='<p id="part">'),
    "b.html": page("/c", title="Same", body="b"),
    "c.html": page("/d", title="C", body="c"),
    "d.html": page(title="D", body="d"),
    "menu.html": page(title="Menu"),
    "_redirects": "/old /a",
    "sitemap.xml": sitemap("/", "/a", "/b", "/c", "/menu"),
}
BEFORE = SITE | {"lost.html": page(), "d.html": page(body='<p id="cut">')}
# The first columns of the first rows, and the number of rows.
ANSWERS = {
    "dead-targets": ([("/gone", "http_status", 404, 2)], 1),
    "deep-pages": ([("/d", 4, ["/", "/a", "/b", "/c", "/d"])], 1),
    "duplicates": ([("title", "Same", 2, ["/a", "/b"])], 1),
    "gone": ([("/d#cut", "anchor"), ("/lost", "url")], 2),
    "links-to": ([("/", "index.html", 3)], 1),
    "missing-translations": ([("de", "/a"), ("de", "/b")], 10),
    "most-linked": ([("/a", 1)], 6),
    "no-body-links": ([("/",), ("/menu",)], 2),
    "not-in-sitemap": ([("/d",)], 1),
    "outside-hosts": ([("https://example.org", 1, 1)], 1),
    "redirected-links": ([("/", "index.html", 5, "/old", "/a")], 1),
    "spellings": ([("/a", ["/a", "/a.html"])], 1),
}


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    for name, files in (("old", BEFORE), ("new", SITE)):
        crawlcontract.scan(
            write(folder / name, files), public_origin=ORIGIN, snapshot=folder / f"{name}.duckdb"
        )
    with crawlcontract.open(folder / "new.duckdb", folder / "old.duckdb") as opened:
        yield opened


@pytest.mark.parametrize("name", saved_queries())
def test_a_saved_query(snapshot, name):
    expected, count = ANSWERS[name]
    rows = snapshot.query(saved_queries()[name].sql, {"url": "/a.html#part"} if name == "links-to" else None)
    first = [tuple(row.values())[: len(expected[0])] for row in rows[: len(expected)]]
    assert (repr(first).replace(ORIGIN, ""), len(rows)) == (repr(expected), count)


def test_jsonld_has_a_row_for_each_node_and_each_invalid_block(scan, ask):
    blocks = ['{"@graph": [{"@type": "A"}, {"@type": ["B", "X"]}]}', '[{"@type": "C"}]', "{broken", ""]
    scan(
        {
            "index.html": page(
                body="\n".join(f'<script type="application/ld+json">{b}</script>' for b in blocks)
            )
        }
    )
    assert ask("SELECT type, valid, line FROM jsonld ORDER BY position") == [
        ("A", True, 3),
        ("B", True, 3),
        ("C", True, 4),
        (None, False, 5),
        (None, False, 6),
    ]
