"""What is certainly broken fails, and what was not read never passes."""

import gzip
import uuid
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import ScanError
from crawlcontract.reports.terminal import terminal_report
from tests.support.server import redirect, reply
from tests.support.sites import ORIGIN, canonical, page, problems, sitemap

SHELL = (
    '<!doctype html><title>App</title><noscript>Turn on scripts, please.</noscript><div id="app">'
    "</div><script>go()</script>"
)


def test_feeds_llms_txt_and_rel_next_hold_links_and_only_rel_next_reaches(scan):
    files = {
        "index.html": page(
            head='<link rel="alternate" type="application/atom+xml" href="/f.xml"><link rel="next" href="/2">'
        ),
        "2.html": page(head='<link rel="next" href="/3">'),
        "post.html": page(),
        "f.xml": (
            '<feed xmlns="a"><entry><link href="/post"/></entry><entry><link href="/old"/></entry></feed>'
        ),
        "llms.txt": "- [Gone](/gone.md)\n```\n[Example](/in-code)\n```",
    }
    assert problems(scan(files)) == [
        "LINK-TARGET-001 /3",
        "LINK-TARGET-001 /gone.md",
        "LINK-TARGET-001 /old",
        "ORPHAN-001 /post",
    ]


def test_a_malformed_feed_is_said(scan):
    files = {
        "index.html": page(head='<link rel="alternate" type="application/rss+xml" href="/f.xml">'),
        "f.xml": "<rss>",
    }
    assert ORIGIN + "/f.xml" in [gap.subject for gap in scan(files).not_evaluated]


def test_a_lazy_loaders_placeholder_is_no_asset(scan):
    body = '<img data-src="/a-{width}.jpg"><img data-src="holder.js/9x9"><img data-srcset="/gone.jpg 2x">'
    assert problems(scan({"index.html": page(body=body)})) == ["ASSET-TARGET-001 /gone.jpg"]


@pytest.mark.parametrize("rule", ["/* /index.html 200", "/* / 302"])
def test_a_catch_all_hides_no_missing_link_or_entry_but_a_rule_of_its_own_works(scan, rule):
    files = {
        "index.html": page("/gone", "/old"),
        "sitemap.xml": sitemap("/", "/lost"),
        "_redirects": f"/old / 302\n{rule}",
    }
    assert problems(scan(files)) == [
        "LINK-TARGET-001 /gone",
        "LINK-TARGET-002 /old",
        "SITEMAP-INDEXABILITY-004 /lost",
        "SOFT404-001 /",
    ]


def test_behind_a_shell_a_link_may_be_a_route_and_an_asset_may_not(scan, ask):
    home = page("/route", "/app#later", "/#/hash", body='<img src="/gone.png">')
    verdict = scan({"index.html": home, "app.html": SHELL, "_redirects": "/* /app.html 200"})
    assert problems(verdict) == ["ASSET-TARGET-001 /gone.png", "SOFT404-001 /"]
    assert ask("SELECT skipped, ok FROM links ORDER BY url") == [
        ("script_route", False),
        ("needs_javascript", False),
        ("needs_javascript", False),
    ]
    assert "Not checked: 2 pages that may need JavaScript (--render)" in terminal_report(verdict)


def test_a_200_with_the_content_of_the_404_page_is_dead(serve):
    server = serve(
        {"/": page("/p/7"), "/p/7": page(title="Item 7" * 50, body="<main>We looked everywhere.</main>")}
    )
    server.otherwise = reply(404, page(body="<main>We looked everywhere.</main>"))
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /p/7"]


def test_a_page_that_quotes_the_marker_of_next_js_is_no_404(scan):
    marker = '$RX("B:1","NEXT_HTTP_ERROR_FALLBACK;404")'
    quoted = marker.replace('"', "&quot;")
    files = {
        "index.html": page("/a", "/b"),
        "a.html": page(body=f"<script>{marker}</script>"),
        "b.html": page(body=quoted),
    }
    assert problems(scan(files)) == ["LINK-TARGET-001 /a"]


@pytest.mark.parametrize(
    ("location", "body"),
    [
        ("/door", '<input type="password">'),
        ("/login", "Get a link by mail"),
        ("/door?next={}", "Use your key"),
    ],
)
def test_a_redirect_to_a_login_page_is_no_dead_link(serve, location, body):
    server = serve({"/": page("/account"), location.partition("?")[0]: page(body=body), "robots.txt": ""})
    server.otherwise = lambda request: redirect(location.format(request.path), 302)(request)
    assert not crawlcontract.scan(server.url).failed


@pytest.mark.parametrize("location", ["/error", "/error?aspxerrorpath={}"])
def test_a_redirect_to_an_error_page_hides_nothing_and_makes_no_orphan(serve, location):
    home = page("/gone", body='<img src="/gone.png">')
    server = serve({"/": home, "/error": page(body="Sorry"), "robots.txt": ""})
    server.otherwise = lambda request: redirect(location.format(request.path), 302)(request)
    assert problems(crawlcontract.scan(server.url)) == ["ASSET-TARGET-001 /gone.png", "LINK-TARGET-001 /gone"]


def test_a_router_that_moves_the_path_into_the_query_is_no_catch_all(serve):
    def view(request):
        reply(200, page(body="About us" if request.path.endswith("/about") else "Sorry"))(request)

    server = serve({"/": page("/about", "/gone"), "/view": view, "robots.txt": ""})
    server.otherwise = lambda request: redirect(f"/view?p={request.path}", 302)(request)
    assert [one.relative_url for one in crawlcontract.scan(server.url).failing] == ["/gone"]


@pytest.mark.parametrize("text", ["Ask for access to {path}", "Request {token}"])
def test_a_wall_or_a_not_found_page_is_known_though_its_text_varies(serve, text):
    def varying(request):
        reply(200, page(body=text.format(path=request.path, token=uuid.uuid4())))(request)

    server = serve({"robots.txt": ""})
    server.otherwise = varying
    with pytest.raises(ScanError, match="what every path returns"):
        crawlcontract.scan(server.url)
    server.routes["/"] = page("/gone")
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /gone", "SOFT404-001 /"]


def test_a_feed_that_only_a_link_names_is_read(scan):
    items = "".join(f"<item><link>{url}</link></item>" for url in ("/gone", "http://localhost:4000/a"))
    files = {
        "index.html": page("/rss.xml", "/a"),
        "a.html": page(),
        "rss.xml": f"<rss><channel>{items}</channel></rss>",
    }
    assert problems(scan(files)) == ["HOST-LEAK-002 http://localhost:4000/a", "LINK-TARGET-001 /gone"]


@pytest.mark.parametrize(
    ("entry", "settings", "message"),
    [
        (b"", {}, "is empty"),
        (b"\xef\xbb\xbf \n", {}, "is empty"),
        (gzip.compress(page().encode()), {}, "is not text"),
        (SHELL, {}, "--render.*--entry.*--allow-partial"),
        (SHELL + '<a href="/"></a>', {}, "--render"),
        (
            page(head=canonical("https://preview.example.com/")),
            {"public_origin": None},
            "looks like a preview",
        ),
    ],
)
def test_a_scan_that_read_nothing_is_refused(scan, entry, settings, message):
    with pytest.raises(ScanError, match=message):
        scan({"index.html": entry}, **settings)


@pytest.mark.parametrize("target", ["/gone", "/"])
def test_an_entry_that_leads_to_no_page_is_refused(scan, target):
    with pytest.raises(ScanError, match="does not end at a page"):
        scan({"a.html": page(), "_redirects": f"/ /b 301\n/b {target} 301"})


def test_a_shell_may_be_a_partial_scan_and_a_frameset_is_no_shell(scan):
    assert not scan({"index.html": SHELL}, allow_partial=True).complete
    frameset = '<title>API</title><script>x()</script><frameset><frame src="a.html"></frameset>'
    assert scan({"index.html": frameset, "a.html": page()}).complete


def test_a_wall_is_refused_and_a_site_of_one_page_is_not(serve):
    server = serve({"robots.txt": ""})
    server.otherwise = reply(200, page(body="Ask us for access."))
    with pytest.raises(ScanError, match="what every path returns"):
        crawlcontract.scan(server.url)
    server.otherwise = reply(200, page(body="word " * 50))
    assert crawlcontract.scan(server.url).pages == 1


def test_a_sign_on_host_is_never_asked(serve):
    server, login = serve({"robots.txt": ""}), serve({"/in": page()})
    server.otherwise = lambda request: redirect(f"{login.url}in?next={request.path}", 302)(request)
    with pytest.raises(ScanError, match="sign-on"):
        crawlcontract.scan(server.url)
    assert login.paths == []


def test_a_sitemap_that_fails_is_an_error_unless_every_path_does(serve):
    server = serve({"/": page(), "sitemap.xml": reply(503), "robots.txt": ""})
    assert problems(crawlcontract.scan(server.url, retries=0)) == ["SITEMAP-FORMAT-001 /sitemap.xml"]
    server.otherwise = reply(503)
    assert problems(crawlcontract.scan(server.url, retries=0)) == []


@pytest.mark.parametrize(
    ("date", "is_flawed"),
    [("2026", False), ("2026-01-31T18:00+01:00", False), ("2026-02-30", True), ("2026-01-31T18:00:15", True)],
)
def test_a_lastmod_is_a_w3c_date(scan, date, is_flawed):
    files = {
        "index.html": page(),
        "sitemap.xml": sitemap("/").replace("</loc>", f"</loc><lastmod>{date}</lastmod>"),
    }
    assert problems(scan(files)) == ["SITEMAP-FORMAT-003 /sitemap.xml"] * is_flawed


def test_a_line_range_needs_both_ends(scan):
    files = {
        "index.html": page(
            "#1-2", "#L3-L4", "#1-9", body='<i id="1"></i><i id="2"></i><i id="L3"></i><i id="L4"></i>'
        )
    }
    assert problems(scan(files)) == ["LINK-FRAGMENT-001 /#1-9"]


def test_one_leak_is_one_finding(scan):
    files = {
        "index.html": page(head='<link rel="stylesheet" href="http://localhost/a.css">'),
        "robots.txt": "Sitemap: http://localhost/s.xml",
    }
    assert problems(scan(files)) == [
        "HOST-LEAK-001 http://localhost/a.css",
        "HOST-LEAK-001 http://localhost/s.xml",
    ]


def test_findings_on_orphans_are_summed_up(scan):
    verdict = scan({"index.html": page(), "alone.html": page("/a", "/b", "/c")})
    assert "3 are referred to only by pages that cannot be reached" in terminal_report(verdict)


def test_a_second_origin_keeps_the_rules_that_the_first_redirects_to(serve):
    second = serve({"robots.txt": "User-agent: *\nDisallow: /private", "/": page()})
    first = serve({"/": page(second.url + "private"), "robots.txt": redirect(second.url + "robots.txt")})
    crawlcontract.scan(first.url, allow_host=second.origin)
    assert second.paths == ["/robots.txt"]


@pytest.mark.parametrize(
    ("href", "flag"), [("/gone", "fail_on_dead"), ("/#absent", "fail_on_dead"), ("/gone", "fail_on_non_200")]
)
def test_each_gate_on_links_fails_alone(scan, href, flag):
    files = {"index.html": page(href)}
    assert not scan(files, fail_on="never").failed
    assert scan(files, fail_on="never", **{flag: True}).failed
    assert crawlcontract.check("crawlcontract.duckdb").failed
    assert not scan({"index.html": page("/")}, fail_on="never", **{flag: True}).failed


def test_a_snapshot_keeps_what_its_known_file_and_its_baseline_excused(scan):
    scan({"index.html": page("/old", "/a"), "a.html": page()}, snapshot="old.duckdb")
    Path("known.txt").write_text("CC-LINK-TARGET-001 /accepted")
    settings = {"baseline": "old.duckdb", "known": "known.txt", "fail_on_new": True}
    scanned = scan({"index.html": page("/old", "/accepted", "/fresh")}, **settings)
    for name in ("old.duckdb", "known.txt"):
        Path(name).unlink()
    checked = crawlcontract.check("crawlcontract.duckdb")
    assert [one.relative_url for one in checked.failing] == ["/a", "/fresh"]
    assert terminal_report(checked) == terminal_report(scanned)


def test_the_scans_flags_outlast_its_policy_file_but_not_a_new_one(scan):
    policy = Path("crawlcontract.toml")
    policy.write_text(
        '[general]\nfail_on = "never"\n[rules]\nCC-ORPHAN-001 = "error"\n[scan]\nheader = '
        '"X-Key: hunter2hunter2"'
    )
    assert scan({"index.html": page(), "alone.html": page()}, fail_on="error").failed
    assert "hunter2" not in repr(crawlcontract.query("crawlcontract.duckdb", "FROM facts.gate"))
    assert crawlcontract.check("crawlcontract.duckdb").failed
    policy.write_text('[general]\nfail_on = "never"')
    assert not crawlcontract.check("crawlcontract.duckdb").failed
    policy.unlink()
    assert problems(crawlcontract.check("crawlcontract.duckdb")) == ["ORPHAN-001 /alone"]
    assert crawlcontract.check("crawlcontract.duckdb").failed
