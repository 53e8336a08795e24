import os
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model import limits
from crawlcontract.model.errors import ScanError
from crawlcontract.reports.data import json_report
from tests.support.sites import NOINDEX, ORIGIN, canonical, many_pages, page, problems, sitemap, write


def test_no_href_leads_out_of_the_directory(scan):
    Path("private.html").write_text(page())
    verdict = scan({"index.html": page("../private.html", "/..%2Fprivate.html", "/%2e%2e%5Cprivate.html")})
    assert [finding.evidence["status"] for finding in verdict.findings[:3]] == [404] * 3
    assert verdict.pages == 1


def test_symlinks_are_followed_and_their_loops_end():
    root = write("site", {"index.html": page("/latest/", "/copy.html"), "v2/index.html": page("again/")})
    (root / "latest").symlink_to("v2")
    (root / "copy.html").symlink_to("v2/index.html")
    (root / "again").symlink_to(".")
    (root / "v2/again").symlink_to(".")
    (root / "circle").symlink_to("circle")
    assert not crawlcontract.scan(root).failed


def test_a_pipe_or_an_undecodable_name_does_not_stop_a_scan():
    root = write("site", {"index.html": page("/%FF.html"), os.fsdecode(b"\xff.html"): page()})
    os.mkfifo(root / "pipe.html")
    verdict = crawlcontract.scan(root)
    assert (verdict.pages, problems(verdict)) == (2, [])


@pytest.mark.parametrize(
    ("files", "site"),
    [
        ({"index.html": page(head=canonical("https://example.org/docs/"))}, "https://example.org/docs/"),
        ({"index.html": page(head=canonical("https://example.org/index.html"))}, "https://example.org/"),
        (
            {"index.html": '<meta http-equiv="refresh" content="0;https://example.org/x/en/">'},
            "https://example.org/x/",
        ),
        ({"sitemap.xml": sitemap("/docs/en/", origin="https://example.org")}, "https://example.org/docs/"),
        ({}, "https://example.test/"),
    ],
)
def test_the_address_is_read_from_the_build_and_said_to_be_unchecked(scan, files, site):
    verdict = scan({"index.html": page(), "en/index.html": page()} | files, public_origin=None)
    assert verdict.scan["site"] == site
    assert "the public address" in [gap.subject for gap in verdict.not_evaluated]


@pytest.mark.parametrize(
    ("files", "settings", "message"),
    [
        ({}, {}, "does not exist"),
        ({"a.txt": ""}, {}, "no HTML file at all"),
        ({"a.html": page()}, {}, "--entry a.html"),
        (
            {"index.html": page(head=canonical("http://localhost:4000/"))},
            {"public_origin": None},
            "one machine",
        ),
        ({"index.html": page(), "a.xhtml": "<div>"}, {}, "a.xhtml cannot be read.*--allow-partial"),
        ({"index.html": page("/" + "a" * limits.URL_LENGTH)}, {}, "longer than 32,768"),
        (many_pages(3), {"max_pages": 2}, "--max-pages"),
    ],
)
def test_what_cannot_be_read_in_full_leaves_no_snapshot(scan, files, settings, message):
    with pytest.raises(ScanError, match=message):
        scan(files, **settings)
    assert not list(Path().glob("*duckdb*"))


def test_an_unreadable_page_is_no_pass():
    root = write("site", {"index.html": page()})
    (root / "a.html").symlink_to("/proc/self/mem")  # reading it fails even for root
    if not (root / "a.html").exists():
        pytest.skip("needs /proc")
    with pytest.raises(ScanError, match=r"a\.html cannot be read"):
        crawlcontract.scan(root)


def test_spellings_are_one_page(scan, ask):
    scan(
        {
            "index.html": page("/a.html", "/a", "/a?x=1", "/d", "/d/", "/d/index.html"),
            "a.html": page(),
            "d/index.html": page(),
        }
    )
    assert ask("SELECT url, inlinks, depth FROM pages") == [
        (ORIGIN + "/", 0, 0),
        (ORIGIN + "/a", 1, 1),
        (ORIGIN + "/d/", 1, 1),
    ]


def test_a_path_prefix_skips_all_that_lies_outside_it(scan):
    files = {"docs/index.html": page("/gone", "gone", head=canonical("/")), "sitemap.xml": sitemap("/lost")}
    assert problems(scan(files | {"docs/a.html": page()}, path_prefix="/docs/")) == [
        "LINK-TARGET-001 /docs/gone",
        "ORPHAN-001 /docs/a",
    ]


def test_the_modelled_agent_decides(scan, ask):
    files = {
        "index.html": page("/a", "/b"),
        "a.html": page(head=NOINDEX.replace("robots", "bingbot")),
        "b.html": page(),
        "robots.txt": "User-agent: bingbot\nDisallow: /b",
    }
    for agent, states in (("googlebot", ["indexable"] * 2), ("Bingbot/2.0", ["noindex", "blocked"])):
        scan(files, robots_agent=agent)
        assert [state for (state,) in ask("SELECT state FROM pages")][1:] == states


def test_a_rule_without_its_facts_is_not_evaluated(scan):
    verdict = scan({"index.html": page(body='<img src="gone.png">')}, no_assets=True)
    assert problems(verdict) == []
    assert "CC-ASSET-TARGET-001" in [gap.subject for gap in verdict.not_evaluated]


def test_a_generic_scan_suggests_a_host_for_missing_slashes(scan):
    files = {f"{name}/index.html": page() for name in "abcde"} | {"index.html": page(*"abcde")}
    assert "--host" in scan(files).notices[0]


def test_parser_processes_change_no_byte_of_the_report(scan):
    files = many_pages(400) | {"p7.html": page("/gone", "/p8.html#gone")}
    assert json_report(scan(files, workers=2)) == json_report(scan(files, workers=1))


@pytest.mark.parametrize(
    "entry",
    [
        '<meta http-equiv="refresh" content="0; url=/docs/en/">' + canonical("https://example.org/docs/en/"),
        '<meta http-equiv="refresh" content="0; url=/docs/en/">',
        page(head=canonical("https://example.org/docs/en/")),
    ],
)
def test_an_entry_that_stands_for_a_language_gives_the_sites_own_base(scan, entry):
    files = {"index.html": entry, "en/index.html": page(head=canonical("https://example.org/docs/en/"))}
    assert scan(files, public_origin=None).scan["site"] == "https://example.org/docs/"


def test_a_url_that_is_too_long_makes_a_partial_scan_incomplete(scan):
    assert not scan({"index.html": page("/" + "a" * limits.URL_LENGTH)}, allow_partial=True).complete


def test_source_date_epoch_changes_no_verdict(scan, ask, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    scan({"index.html": page(head='<meta name="robots" content="unavailable_after: 2020-01-01">')})
    assert ask("SELECT noindex FROM pages") == [(True,)]
