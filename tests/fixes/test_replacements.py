"""Which replacements are safe, which are guesses, and which are not offered."""

import pytest

import crawlcontract
from tests.support.fixing import HEADINGS, SITE, built, fixed, scan_quince
from tests.support.git import commit
from tests.support.sites import ORIGIN, canonical, page, write


def offers(verdict):
    places = (place for finding in verdict.findings for place in finding.sources if place.replacement)
    return sorted((one.replacement.url.removeprefix(ORIGIN), one.replacement.safe) for one in places)


def refresh(seconds, target):
    return f'<!doctype html><meta http-equiv="refresh" content="{seconds}; url={target}">'


@pytest.mark.parametrize(
    ("href", "files", "expected"),
    [
        ("/a/", {"_redirects": "/a/ /dirt/ 308\n/dirt/ /loam/ 301"}, [("/loam/", True)]),
        ("/a/", {"_redirects": "/a/ /dirt/ 301\n/dirt/ /loam/ 302"}, []),
        ("/a/", {"_redirects": "/a/ / 301"}, []),
        ("/a/", {"_redirects": "/a/ https://example.org/ 301"}, [("https://example.org/", False)]),
        ("/a/", {"_redirects": "/a/ /loam/#late-frost 301"}, [("/loam/#late-frost", True)]),
        ("/a/#1.2-pruning", {"_redirects": "/a/ /loam/#late-frost 301"}, [("/loam/#late-frost", False)]),
        (
            "/a/",
            {"_redirects": "/a/ /b/ 301", "b/index.html": page(head=canonical(f"{ORIGIN}/loam/"))},
            [("/b/", False)],
        ),
        ("/latest/", {"latest/index.html": refresh(0, "/loam/")}, []),
        ("/a/#late-frost", {"a/index.html": refresh(0, "/loam/")}, [("/loam/#late-frost", True)]),
        ("/a/#mulch", {"a/index.html": refresh(0, "/loam/")}, [("/loam/#mulch", False)]),
        ("/a/", {"a/index.html": refresh(3, "/loam/")}, []),
        ("/fruit/P_ear/", {}, [("/fruit/pear/", True)]),
        ("/a-B/", {"ab/index.html": page(), "a_b/index.html": page(title="B")}, [("/a_b/", False)]),
        ("/v1.10/", {"v11.0/index.html": page()}, [("/v11.0/", False)]),
        ("/v1.10-notes/", {"v11.0-notes/index.html": page()}, [("/v11.0-notes/", False)]),
        ("/c%23/", {"c/index.html": page()}, []),
        ("/a/?a=1", {"_redirects": "/a/ /loam/?b=2 301"}, [("/loam/?b=2", False)]),
        ("/fruit/paer/", {}, [("/fruit/pear/", False)]),
        ("/page-2/", {"page-3/index.html": page()}, []),
        ("/Loam.html", {"loam.html": page(title="Other"), "loam/index.html": False}, [("/loam.html", True)]),
        ("/loam/#late-frosts", {}, [("/loam/#late-frost", False)]),
        ("/b/#note-11", {"b/index.html": page(body='<p id="note-1-1">')}, [("/b/#note-1-1", False)]),
        ("/b/#A-b", {"b/index.html": page(body='<p id="a-b"><p id="a_b">')}, [("/b/#a-b", False)]),
        ("http://example.com/gone/", {}, [("/gone/", False)]),
    ],
)
def test_what_is_offered(scan, href, files, expected):
    files = SITE | {"index.html": page(href)} | files
    assert offers(scan({name: text for name, text in files.items() if text})) == expected


@pytest.mark.parametrize(("file", "expected"), [("Clay", []), ("clay", [("/clay/", True)])])
def test_a_hosts_lower_case_is_followed_only_where_the_file_has_it(scan, file, expected):
    assert (
        offers(scan({"index.html": page("/Clay/"), f"{file}/index.html": page()}, host="netlify")) == expected
    )


def test_a_missing_base_path_is_a_guess(scan):
    verdict = scan({"index.html": page("/a/"), "a/index.html": page()}, public_origin=f"{ORIGIN}/base/")
    assert offers(verdict) == [("/base/a/", False)]


def test_a_page_follows_its_successor_in_the_baseline(scan):
    scan({"index.html": page("/earth/"), "earth/index.html": SITE["loam/index.html"]}, snapshot="old.duckdb")
    scan_quince("[Notes](/earth/#late-frost)", "/earth/#late-frost", baseline="old.duckdb")
    assert fixed() == "[Notes](/loam/#late-frost)"


@pytest.mark.parametrize("path", ["/loam/", "/dirt/"])
def test_a_heading_follows_its_successor_in_the_baseline(scan, path):
    scan(SITE | {"fruit/quince/index.html": built()}, snapshot="old.duckdb")
    renamed = SITE["loam/index.html"].replace("late-frost", "may").replace("Late frost", "Cold May nights")
    href = f"{path}#late-frost"
    scan_quince(f"[Notes]({href})", href, build={"loam/index.html": renamed}, baseline="old.duckdb")
    assert fixed() == "[Notes](/loam/#may)"


def test_another_section_in_the_place_of_a_lost_one_is_no_successor(scan):
    scan(SITE | {"fruit/quince/index.html": built()}, snapshot="old.duckdb")
    other = HEADINGS.replace("late-frost", "wasps").replace(
        "Late frost</h2>", "Wasps</h2><p>They eat the fruit.</p>"
    )
    build = {"loam/index.html": SITE["loam/index.html"].replace(HEADINGS, other)}
    assert (
        offers(
            scan_quince("[Notes](/loam/#late-frost)", "/loam/#late-frost", build=build, baseline="old.duckdb")
        )
        == []
    )


def test_a_heading_with_the_same_text_elsewhere_is_no_successor(scan):
    def log(*versions):
        return page(
            "#v1-fixes", body="".join(f'<h2 id="{v}">{v}</h2><h3 id="{v}-fixes">Fixes</h3>' for v in versions)
        )

    scan({"index.html": log("v2", "v1")}, snapshot="old.duckdb")
    assert [safe for _, safe in offers(scan({"index.html": log("v3", "v2")}, baseline="old.duckdb"))] == [
        False
    ]


@pytest.mark.parametrize(
    ("new_name", "href"), [("drafts/loam.md", "/earth/"), ("docs/clay.md", "/2019/earth/")]
)
def test_a_rename_is_followed_only_between_the_files_own_urls(new_name, href):
    clay = "Clay holds water through the winter and bakes hard in the summer sun."
    sources = {"docs/loam.md": "Loam is a mix of sand and silt and clay.", "docs/earth.md": clay}
    commit(sources)
    commit({"docs/earth.md": False, new_name: clay}, "topic")
    build = {"index.html": page(href), "clay/index.html": built(story=clay if "clay" in new_name else "")}
    assert not any(
        safe for _, safe in offers(crawlcontract.scan(write("site", SITE | build), public_origin=ORIGIN))
    )


OWN_RULE = """/*
id = "OWN-001"
version = 1
severity = "info"
title = "Link to the pears"
evidence = ["link"]
*/
SELECT url, 'Is retired' AS message, '/fruit/pear/' AS replacement, {} AS safe FROM pages WHERE title = 'Loam'
"""


@pytest.mark.parametrize(
    ("safe", "address"), [("true", "/fruit/pear/"), ("false", "/loam/"), ("NULL", "/loam/")]
)
def test_a_rule_of_ones_own_offers_a_fix(safe, address):
    scan_quince("[Notes](/loam/)", "/loam/", rules=write("own", {"own-001.sql": OWN_RULE.format(safe)}))
    assert fixed() == f"[Notes]({address})"
    assert fixed(unsafe=True) == "[Notes](/fruit/pear/)"


def test_an_address_that_two_rules_dispute_is_left():
    rule = OWN_RULE.format("true").replace("pages WHERE title = 'Loam'", "urls WHERE url LIKE '%/dirt/'")
    scan_quince("[Notes](/dirt/)", "/dirt/", rules=write("own", {"own-001.sql": rule}))
    assert fixed() == "[Notes](/dirt/)"
    assert "two rules" in next(iter(crawlcontract.fix("crawlcontract.duckdb").left))


@pytest.mark.parametrize("path", ["//example.org/", "/a%2Fb/", "/caf%E9/"])
def test_a_path_that_would_be_read_as_another_is_left(path):
    rule = OWN_RULE.format("true").replace("/fruit/pear/", ORIGIN + path)
    scan_quince("[Notes](/loam/)", "/loam/", rules=write("own", {"own-001.sql": rule}))
    assert "read as another" in next(iter(crawlcontract.fix("crawlcontract.duckdb").left))


def test_safe_must_be_a_boolean():
    with pytest.raises(crawlcontract.CrawlContractError, match="`safe` must be true or false"):
        scan_quince("[Notes](/loam/)", "/loam/", rules=write("own", {"own-001.sql": OWN_RULE.format("'no'")}))
