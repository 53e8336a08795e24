"""What a scan keeps of what it observed."""

import json
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.redaction import Redactor
from crawlcontract.reports.terminal import terminal_report
from crawlcontract.snapshot.catalogue import saved_queries
from tests.support.server import reply
from tests.support.sites import ORIGIN, page, problems


def test_a_reference_is_kept_as_written_and_shown_where_it_differs(scan, ask):
    verdict = scan({"index.html": page("/d/", "/lost"), "d/index.html": page("../gone.md#top")})
    assert ask("SELECT written FROM edges WHERE target LIKE '%.md'") == [("../gone.md#top",)]
    report = terminal_report(verdict)
    assert 'written as "../gone.md#top"' in report
    assert report.count("written as") == 1


def test_robots_txt_meta_tags_and_sizes_are_kept(scan, ask):
    home = page(head='<meta name="generator" content="Hand">')
    scan({"index.html": home, "robots.txt": "User-agent: a\nDisallow: /x\n\nUser-agent: b\nAllow: /"})
    assert ask(
        "SELECT group_number, key, value, line FROM robots_lines WHERE key <> 'user-agent' ORDER BY line"
    ) == [
        (1, "disallow", "/x", 2),
        (2, "allow", "/", 5),
    ]
    assert ask("SELECT name, content FROM metas") == [("generator", "Hand")]
    assert ask("SELECT size FROM pages") == [(len(home),)]


def test_a_page_is_named_as_most_links_name_it_and_keeps_its_identity(scan):
    def findings(*hrefs, **settings):
        files = {
            "index.html": page(*hrefs),
            "a.html": page(head='<link rel="alternate" hreflang="de" href="/">'),
        }
        return scan(files, **settings).failing

    plain, named = findings("/a", "/a", "/a.html"), findings("/a", "/a.html", "/a.html")
    assert ({one.url for one in plain}, {one.url for one in named}) == ({ORIGIN + "/a"}, {ORIGIN + "/a.html"})
    assert [one.fingerprint for one in plain] == [one.fingerprint for one in named]
    for pattern in ("/a", "/a.html"):
        Path("crawlcontract.toml").write_text(
            "".join(
                f'[[exclusions]]\nrule_id = "{one.rule.id}"\nurl_pattern = "{pattern}"\nreason = "x"\n'
                for one in plain
            )
        )
        assert findings("/a") == findings("/a.html") == []


def test_a_change_of_the_most_linked_variant_is_no_move(scan):
    scan({"index.html": page("/a"), "a.html": page()}, snapshot="old.duckdb")
    changes = scan({"index.html": page("/a.html"), "a.html": page()}, baseline="old.duckdb").changes
    assert changes.moved_urls == changes.lost_urls == changes.gained_urls == []


def test_variants_that_differ_only_in_their_links_are_one_page_whose_links_all_count(serve):
    def gallery(request):
        reply(200, page(body=f'<img src="/{request.path[-1]}.png">'))(request)

    verdict = crawlcontract.scan(serve({"/": page("/g?p=1", "/g?p=2"), "/g": gallery, "1.png": "png"}).url)
    assert (verdict.pages, problems(verdict)) == (2, ["ASSET-TARGET-001 /2.png"])


def test_dead_targets_lists_what_the_rule_reports(serve):
    verdict = crawlcontract.scan(serve({"/": page("/a"), "/a": reply(500)}).url)
    listed = crawlcontract.query("crawlcontract.duckdb", saved_queries()["dead-targets"].sql)
    assert [row["url"] for row in listed] == [finding.url for finding in verdict.failing] != []


@pytest.mark.parametrize(
    ("block", "valid"),
    [
        ('{"a": "NaN, ]"}', True),
        ('{"a": [1,]}', False),
        ('{"a": -Infinity}', False),
        ('{"a": "\\",}"}', True),
    ],
)
def test_json_ld_is_valid_only_if_it_is_strict(scan, ask, block, valid):
    scan({"index.html": page(body=f'<script type="application/ld+json">{block}</script>')})
    assert ask("SELECT valid FROM jsonld") == [(valid,)]


def test_redaction_keeps_the_structure_of_json():
    redact = Redactor(["12345678901"]).json
    untouched = '{"url":"https://example.com","offers":{"@type":"Offer"},"to":"https://a.example:8080","m":"a@b.example"}'
    assert redact(untouched) == untouched
    assert json.loads(redact('{"id": 12345678901, "url": "ftp://bob:hunter2@host/"}')) == {
        "id": "REDACTED",
        "url": "ftp://bob:REDACTED@host/",
    }


def test_a_secret_that_is_one_of_our_own_words_garbles_no_fact(serve, ask):
    home = page(head='<link rel="canonical" href="/">')
    crawlcontract.scan(serve({"/": home}).url, header="X-Token: canonical")
    assert ask("SELECT kind FROM declarations") == [("canonical",)]
