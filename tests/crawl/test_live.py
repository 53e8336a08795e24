import json
import random
import time
from itertools import pairwise
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import ScanError
from crawlcontract.reports.data import json_report
from tests.support.command import run
from tests.support.generated import generated_site
from tests.support.server import redirect, reply
from tests.support.sites import NOINDEX, ORIGIN, canonical, many_pages, page, problems, sitemap, write


def test_a_preview_stands_for_the_public_site(serve, ask):
    server = serve({"robots.txt": f"Sitemap: {ORIGIN}/map.xml", "map.xml": sitemap("/", "/a")})
    server.routes["/"] = page(ORIGIN + "/old", head=canonical(server.url))
    server.routes |= {
        "/old": redirect(ORIGIN + "/a"),
        "/a": reply(200, page(), Link=f"<{ORIGIN}/a>; rel=canonical"),
    }
    assert problems(crawlcontract.scan(server.url, public_origin=ORIGIN)) == ["LINK-TARGET-002 /old"]
    assert ask("SELECT url, canonical FROM pages") == [(ORIGIN + "/",) * 2, (ORIGIN + "/a",) * 2]


def test_each_url_is_requested_once(serve):
    server = serve(
        {"/": page("/a#x", "/a#y", "/old", "/", "/robots.txt"), "/a": page(), "/old": redirect("/a")}
    )
    crawlcontract.scan(server.url)
    assert sorted(server.paths) == sorted(set(server.paths))


def test_no_request_leaves_the_scope(serve):
    other = serve({})
    server = serve(
        {
            "/": page(other.url, "/out", head=canonical(other.url), body=f'<img src="{other.url}a.png">'),
            "/out": redirect(other.url),
            "robots.txt": f"Sitemap: {other.url}sitemap.xml",
            "sitemap.xml": sitemap("/", origin=other.origin),
        }
    )
    crawlcontract.scan(server.url)
    assert "/out" in server.paths
    assert other.paths == []


def test_secrets_reach_only_the_typed_origin_and_are_never_kept(serve):
    secrets = ["flag-7731-value", "env-7732-value", "url-7733-value", "cookie-7734-value"]
    other = serve({"/": page()})
    echo = page("/out", title=secrets[0], body=f'<a href="/gone?t={secrets[1]}">x</a>')
    home = reply(200, echo, Set_Cookie=f"id={secrets[3]}", X_Echo=secrets[0])
    server = serve({"/": home, "/out": redirect(other.url)})
    Path("crawlcontract.toml").write_text('[scan]\nheaders_from_env = { X-Other = "TOKEN" }')
    typed = server.url.replace("//", f"//user:{secrets[2]}@")
    flags = "--header", f"X-Token: {secrets[0]}", "--allow-host", other.origin, "--format", "terminal,links"
    result = run("scan", typed, *flags, env={"TOKEN": secrets[1]})

    for request in server.requests:
        assert [request.headers[name] for name in ("X-Token", "X-Other", "Cookie")] == [*secrets[:2], None]
        assert request.headers["Authorization"].startswith("Basic ")
    assert "/" in other.paths
    assert not any(
        {"X-Token", "X-Other", "Authorization"} & {n.title() for n in r.headers} for r in other.requests
    )
    with crawlcontract.open("crawlcontract.duckdb") as snapshot:
        tables = snapshot.query("SELECT schema_name || '.' || table_name AS name FROM duckdb_tables()")
        stored = repr([snapshot.query(f"FROM {table['name']}") for table in tables])
    assert [secret for secret in secrets if secret in stored + result.stdout + result.stderr] == []


def test_a_plain_word_in_a_header_does_not_break_the_links_that_have_it(serve):
    server = serve({"/": page("/production/", "/accepted"), "/production/": page(), "/accepted": page()})
    headers = ["X-Environment: production", "Cookie: consent=accepted"]
    assert problems(crawlcontract.scan(server.url, header=headers)) == []


def test_an_entry_that_ends_at_a_login_page_is_refused(serve):
    login = serve({"/": page()})
    with pytest.raises(ScanError, match="another origin"):
        crawlcontract.scan(serve({"/": redirect(login.url, 302)}).url, public_origin=ORIGIN)
    assert login.paths == []


def test_without_a_public_origin_the_site_is_where_the_entry_ends(serve):
    site = serve({"/": page()})
    assert crawlcontract.scan(serve({"/": redirect(site.url)}).url).scan["site"] == site.url


@pytest.mark.parametrize(
    ("routes", "message"),
    [
        ({"/": reply(401)}, "--header"),
        ({"/": reply(200, "{}", "application/json")}, "must be a page"),
        ({"/": redirect("/")}, "must be a page"),
        ({"robots.txt": "User-agent: *\nDisallow: /"}, "--ignore-robots"),
        ({"robots.txt": "User-agent: crawlcontract\nDisallow: /a"}, "but not for googlebot"),
        ({"robots.txt": "User-agent: *\nCrawl-delay: 61"}, "Crawl-delay"),
        ({"robots.txt": reply(500)}, "rules are unknown"),
        ({"robots.txt": reply(429)}, "rules are unknown"),
    ],
)
def test_a_scan_fails_closed(serve, routes, message):
    with pytest.raises(ScanError, match=message):
        crawlcontract.scan(serve({"/": page("/a")} | routes).url, retries=0)
    assert not Path("crawlcontract.duckdb").exists()


def test_a_denied_url_is_requested_only_with_ignore_robots(serve):
    server = serve({"/": page("/a"), "/a": page(head=NOINDEX), "robots.txt": "User-agent: *\nDisallow: /a"})
    assert (problems(crawlcontract.scan(server.url)), "/a" in server.paths) == ([], False)
    assert problems(crawlcontract.scan(server.url, ignore_robots=True)) == ["ROBOTS-EFFECTIVE-002 /a"]


def test_a_crawl_trap_is_named(serve):
    server = serve({"/": page("/calendar?day=1")})
    server.routes["/calendar"] = lambda request: reply(200, page(request.path + "1", title=request.path))(
        request
    )
    with pytest.raises(ScanError, match=r"19 of those read are like /calendar\?day=\*"):
        crawlcontract.scan(server.url, max_pages=20)


@pytest.mark.parametrize("settings", [{"max_depth": 2}, {"max_pages": 3, "allow_partial": True}])
def test_a_partial_scan_says_so_and_argues_nothing_from_absence(serve, settings):
    verdict = crawlcontract.scan(serve(many_pages(6)).url, **settings)
    assert (verdict.complete, verdict.pages, problems(verdict)) == (False, 3, [])
    assert "CC-ORPHAN-001" in [gap.subject for gap in verdict.not_evaluated]


def test_each_header_line_is_read_alone(serve, ask):
    crawlcontract.scan(serve({"/": reply(200, page(), X_Robots_Tag=["otherbot: nofollow", "noindex"])}).url)
    assert ask("SELECT noindex FROM pages") == [(True,)]


def test_a_previews_noindex_is_discounted_and_a_meta_tag_is_not(serve, ask):
    pages = {"/": page("/a"), "/a": page(head=NOINDEX)}
    server = serve({path: reply(200, body, X_Robots_Tag="noindex") for path, body in pages.items()})
    assert "--ignore-preview-noindex" in crawlcontract.scan(server.url).findings[0].message
    crawlcontract.scan(server.url, ignore_preview_noindex=True)
    assert ask("SELECT indexable FROM pages") == [(True,), (False,)]


def test_a_catch_all_makes_no_pages(serve):
    server = serve({"/": page("/gone")})
    server.otherwise = lambda request: reply(200, page(title=f"No {request.path}"))(request)
    verdict = crawlcontract.scan(server.url)
    assert (verdict.pages, problems(verdict)) == (1, ["LINK-TARGET-001 /gone", "SOFT404-001 /"])


def test_a_local_root_finds_orphans_and_names_files(serve):
    files = {"index.html": page("/gone"), "alone.html": page()}
    verdict = crawlcontract.scan(serve(files).url, local_root=write("site", files))
    assert [finding.sources[0].place for finding in verdict.findings[:2]] == ["index.html:3", "alone.html"]


@pytest.mark.parametrize(
    ("robots", "settings"), [("User-agent: *\nCrawl-delay: 0.1", {}), ("", {"max_requests_per_second": 10})]
)
def test_requests_are_paced(serve, robots, settings):
    server = serve({"/": page(*"abcdef"), "robots.txt": robots})
    crawlcontract.scan(server.url, **settings)
    assert sum(b.time - a.time for a, b in pairwise(server.requests[1:])) > 0.07 * (len(server.requests) - 2)


@pytest.mark.parametrize("settings", [{}, {"max_pages": 8, "allow_partial": True}, {"max_depth": 2}])
def test_the_report_does_not_depend_on_concurrency_or_timing(serve, settings):
    server, chance = serve(generated_site(3)), random.Random(1)
    answer_for = server.answer_for
    server.answer_for = lambda path: time.sleep(chance.random() / 50) or answer_for(path)
    reports = {
        json_report(crawlcontract.scan(server.url, public_origin=ORIGIN, concurrency=slots, **settings))
        for slots in (1, 8, 32)
    }
    [report] = reports
    assert json.loads(report)["summary"]["errors"] > 5


def test_a_catch_all_is_known_behind_a_redirect_and_despite_a_nonce(serve):
    def shell(request):
        if not request.path.endswith("/"):
            return redirect(request.path + "/", 308)(request)
        return reply(200, page("/", body=f'<script nonce="{time.monotonic_ns()}"></script>'))(request)

    server = serve({"/": page("/gone/", "/real/"), "/real/": page("/real/", body="<script></script>")})
    server.otherwise, server.routes["robots.txt"] = shell, ""
    verdict = crawlcontract.scan(server.url)
    assert (verdict.pages, problems(verdict)) == (2, ["LINK-TARGET-001 /gone/", "SOFT404-001 /"])


@pytest.mark.parametrize(("path", "body"), [("/login", ""), ("/door", '<input type="password">')])
def test_a_login_wall_is_refused_and_a_default_language_is_not(serve, path, body):
    server = serve({path: page(body=body), "/en/": page(body="word " * 50), "robots.txt": ""})
    server.otherwise = lambda request: redirect(f"{path}?next={request.path}", 302)(request)
    with pytest.raises(ScanError, match="looks like a login page"):
        crawlcontract.scan(server.url)
    server.otherwise = redirect("/en/", 302)
    assert crawlcontract.scan(server.url).pages == 1


def test_what_robots_txt_keeps_unchecked_is_said(serve, ask):
    home = page("/old", body='<img src="/private/a.png">')
    routes = {"/": home, "/old": redirect("/private/"), "robots.txt": "User-agent: *\nDisallow: /private/"}
    assert crawlcontract.scan(serve(routes).url).not_evaluated[-1].subject.startswith("2 URLs")
    assert ask("SELECT ok, skipped FROM links") == [(False, "robots")]


def test_a_password_that_is_also_a_path_raises_no_false_alarm(serve):
    server = serve({"/": page("/handbook/"), "/handbook/": page()})
    typed = server.url.replace("//", "//team:handbook@")
    crawlcontract.scan(typed, snapshot="old.duckdb")
    verdict = crawlcontract.scan(typed, baseline="old.duckdb")
    assert (verdict.pages, problems(verdict), verdict.changes.lost_urls) == (2, [], [])


def test_no_password_is_stored_or_printed(serve, ask):
    other = serve({"/": page()})
    server = serve(
        {"/": page("/out", f"{other.url}?t=ab%2Fcd%2Bef12"), "/out": redirect("ftp://bob:hunter2@host/")}
    )
    settings = {"header": "X-Token: ab/cd+ef12", "allow_host": other.origin, "retries": 0}
    crawlcontract.scan(server.url.replace("//", "//bob:a[hunter2]b@"), **settings)
    assert "hunter2" not in repr(ask("FROM headers"))
    assert "ef12" not in repr((ask("FROM urls"), other.paths))
    server.routes |= {"/": page("/a?t=ab/cd+ef12"), "/a": reply(429)}
    for source in (server.url, "bob:ef12@127.0.0.1:9"):
        with pytest.raises(ScanError) as refusal:
            crawlcontract.scan(source, **settings)
        assert "ef12" not in str(refusal.value)


def test_a_server_that_needs_a_plus_escaped_raises_no_false_alarm(serve):
    def strict(request):
        reply(200 if request.path == "/c%2B%2B/" else 404, page())(request)

    assert problems(crawlcontract.scan(serve({"/": page("/c%2B%2B/"), "/c++/": strict}).url)) == []


def test_a_page_that_robots_txt_redirects_to_is_read_whole(serve):
    home = page(body="word " * 200_000 + '<a href="/gone">x</a>')
    assert crawlcontract.scan(serve({"/": home, "robots.txt": redirect("/")}).url).failed


def test_a_sitemap_that_could_not_be_had_is_not_taken_for_absent(serve):
    robots = f"User-agent: crawlcontract\nDisallow: /map.xml\nSitemap: {ORIGIN}/map.xml"
    server = serve({"/": page(), "robots.txt": robots})
    assert not crawlcontract.scan(server.url, public_origin=ORIGIN, allow_partial=True).complete


def test_a_download_does_not_count_against_the_page_budget(serve):
    assert crawlcontract.scan(serve({"/": page("/a.pdf"), "a.pdf": "pdf"}).url, max_pages=1).complete


def test_a_path_prefix_is_where_the_scan_of_a_root_url_starts(serve):
    verdict = crawlcontract.scan(serve({"/": page("/gone"), "/docs/": page("/")}).url, path_prefix="/docs/")
    assert (verdict.pages, problems(verdict)) == (1, [])


def test_a_preview_without_its_public_origin_gets_the_hint(serve):
    [notice] = crawlcontract.scan(serve({"/": page(head=canonical(ORIGIN))}).url).notices
    assert ORIGIN in notice and "--public-origin" in notice


def test_a_large_file_that_was_read_ahead_is_read_whole(serve):
    text = "# Site\n" + "Some words.\n" * 100_000 + "- [Gone](/gone)\n"
    server = serve({"/": page(), "/llms.txt": reply(200, text, "text/plain")})
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /gone"]


def test_an_excluded_sitemap_is_said_to_be_excluded(scan):
    files = {"index.html": page(), "robots.txt": f"Sitemap: {ORIGIN}/maps/a.xml", "maps/a.xml": sitemap("/")}
    assert "--exclude matches it" in [gap.reason for gap in scan(files, exclude="/maps/**").not_evaluated]


def test_every_2xx_is_served_and_only_an_empty_200_is_an_empty_page(serve):
    routes = {
        "/copy": reply(203, page("/gone")),
        "/ping": reply(204),
        "/queued": reply(202),
        "/empty": reply(200),
    }
    server = serve(routes | {"/": page(*routes)})
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /gone", "PAGE-EMPTY-001 /empty"]


def test_a_local_server_may_redirect_to_a_neighbour_but_not_to_its_own_page_on_another_port(serve):
    routes = {"/login": redirect("http://127.0.0.1:1/sso"), "/docs": redirect("http://127.0.0.1:1/docs/")}
    verdict = crawlcontract.scan(serve(routes | {"/": page(*routes)}).url)
    assert [finding.url for finding in verdict.failing] == ["http://127.0.0.1:1/docs/"]


def test_an_excluded_sitemap_is_not_called_absent(serve):
    verdict = crawlcontract.scan(serve({"/": page()}).url, exclude="/*.xml")
    said = [gap.reason for gap in verdict.not_evaluated] + [finding.message for finding in verdict.findings]
    assert "--exclude matches it" in said
    assert not any("no sitemap" in text for text in said)
