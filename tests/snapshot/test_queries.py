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
ABOUT_CONTENT = "heaviest-assets", "link-weight", "near-duplicates", "no-description"
ABOUT_TRAFFIC = "dead-with-visits", "never-crawled", "wasted-crawls"  # in tests/traffic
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


def test_the_saved_queries_about_content(scan, ask):
    text = "word " * 100
    files = {
        "a.html": page("/", body=text),
        "b.html": page("/", body=text + "more"),
        "c.html": page("/", body=text * 2),
    }
    home = page(
        "/a",
        "/b",
        "/c",
        head='<meta name="description" content="Home">',
        body='<img src="/s.png"><img src="/l.png">',
    )
    scan(files | {"index.html": home, "s.png": "x", "l.png": "xxx"})
    rows = {name: ask(saved_queries()[name].sql) for name in ABOUT_CONTENT}
    assert [row[:2] for row in rows["heaviest-assets"]] == [(ORIGIN + "/l.png", 3), (ORIGIN + "/s.png", 1)]
    assert rows["link-weight"][0][:2] == (ORIGIN + "/", pytest.approx(1.92, abs=0.05))
    assert [row[-1] for row in rows["near-duplicates"]] == [[ORIGIN + "/a", ORIGIN + "/b"]]
    assert len(rows["no-description"]) == 3


@pytest.mark.parametrize(
    "name", [name for name in saved_queries() if name not in (*ABOUT_CONTENT, *ABOUT_TRAFFIC, "slowest")]
)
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


def test_near_duplicates_share_words_whatever_their_shape(scan, ask):
    words = [f"word{number}" for number in range(240)]
    bodies = {
        "a": f"<p>{' '.join(words[:120])}</p>",
        "b": f"<h2>New</h2><ul><li>{' '.join(words[:120])}</ul>",
        "c": f"<p>{' '.join(words[120:])}</p>",
    }
    menu = f"<nav>{' '.join(f'item{number}' for number in range(200))}</nav>"
    scan(
        {f"{name}.html": page(body=f"<main>{menu}{body}</main>") for name, body in bodies.items()}
        | {"index.html": page()}
    )
    assert [row[-1] for row in ask(saved_queries()["near-duplicates"].sql)] == [
        [ORIGIN + "/a", ORIGIN + "/b"]
    ]
