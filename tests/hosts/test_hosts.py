from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlcontract.config.locations import Project
from crawlcontract.hosts.choice import HOSTS
from crawlcontract.hosts.files import Files
from crawlcontract.model import limits
from crawlcontract.model.errors import ScanError
from crawlcontract.model.site import Site
from tests.support.sites import ORIGIN, page, problems, write

FILES = {"index.html": "", "404.html": "", "a.html": "", "d/index.html": ""}


def host(name, files):
    return HOSTS[name](Files(write("site", FILES | files)), Site(ORIGIN + "/"), Project.here())


def answer(host, path):
    route = host.route(ORIGIN + path)
    return f"{route.status}{(route.location or '').removeprefix(ORIGIN)}"


@pytest.mark.parametrize(
    ("name", "config", "answers"),
    [
        ("generic", "", "200 404 200 200 200 200"),
        ("nginx", "", "404 404 200 301/d/ 200 200"),
        ("github-pages", "", "200 404 200 301/d/ 200 200"),
        ("netlify", "", "200 301/a 200 301/d/ 200 200"),
        ("cloudflare-pages", "", "200 308/a 308/a 308/d/ 200 308/d/"),
        ("cloudflare-workers", "", "200 307/a 307/a 307/d/ 200 307/d/"),
        ("vercel", "{}", "404 404 200 200 200 200"),
        ("vercel", '{"trailingSlash": false}', "404 308/a 200 200 308/d 200"),
        ("vercel", '{"cleanUrls": true, "trailingSlash": true}', "308/a/ 200 308/a/ 308/d/ 200 308/d/"),
    ],
)
def test_each_spelling(name, config, answers):
    modelled = host(name, {"vercel.json": config or "{}"})
    paths = "/a", "/a/", "/a.html", "/d", "/d/", "/d/index.html"
    assert " ".join(answer(modelled, path) for path in paths) == answers
    assert answer(modelled, "/") == "200"


@pytest.mark.parametrize(
    ("rules", "path", "netlify", "cloudflare"),
    [
        ("/old /a", "/old?x=1", "301/a?x=1", "302/a?x=1"),
        ("/old /a", "/old/", "301/a", "404"),
        ("/a /d/ 301", "/a", "200", "301/d/"),
        ("/a /d/ 301!", "/a", "301/d/", "200"),
        ("/x/:year/* /y/:splat/:year 308", "/x/2020/p/q", "308/y/p/q/2020", "308/y/p/q/2020"),
        ("/x/* /a 301\n/x/y /d/ 301", "/x/y", "301/a", "301/a"),
        ("/old /a 410", "/old", "410", "404"),
        ("\ufeff# note\r\n\t/old\t/a  301 # why\r\n", "/old", "301/a", "301/a"),
        ("/café /a 301", "/caf%C3%A9", "301/a", "301/a"),
    ],
)
def test_redirects_follow_each_hosts_dialect(rules, path, netlify, cloudflare):
    answers = [answer(host(name, {"_redirects": rules}), path) for name in ("netlify", "cloudflare-pages")]
    assert answers == [netlify, cloudflare]
    assert answer(host("github-pages", {"_redirects": rules}), "/old") == "404"


def test_headers_add_up_and_can_be_removed():
    headers = (
        "/*\n  X-Robots-Tag: noindex\n  A: 1\n/d/*\n  ! X-Robots-Tag\n  A: 2\nhttps://example.org/*\n  A: 3"
    )
    found = host("cloudflare-pages", {"_headers": headers}).headers(ORIGIN + "/d/")
    assert [(header.name, header.value, header.line) for header in found] == [("a", "1", 3), ("a", "2", 6)]


def test_a_rule_that_cannot_be_modelled_is_said_and_raises_no_finding(scan):
    verdict = scan({"index.html": page("/api/users"), "_redirects": "/api/* https://example.org/:splat 200"})
    assert problems(verdict) == []
    assert "_redirects:1" in [gap.subject for gap in verdict.not_evaluated]


def test_vercel_json_is_read_from_the_working_directory_with_its_lines(scan):
    Path("vercel.json").write_text('{"redirects": [\n{"source": "/old/:path*", "destination": "/:path*"}]}')
    finding = scan({"index.html": page("/old/gone")}, host="vercel").findings[0]
    assert (finding.evidence["final_url"], finding.sources[0].place) == (ORIGIN + "/gone", "vercel.json:2")


@pytest.mark.parametrize(
    ("name", "file", "text", "message"),
    [
        ("vercel", "vercel.json", '{\n"cleanUrls": "yes"}', "vercel.json:2 "),
        (
            "generic",
            "vercel.json",
            '{"redirects": [\n\n{"source": "/a/*", "destination": "/"}]}',
            "vercel.json:3 ",
        ),
        ("vercel", "vercel.json", '{\n\n"redirects": [,]}', "vercel.json:3 "),
        ("netlify", "netlify.toml", "\n[[redirects]\n", "netlify.toml.*line 2"),
        ("netlify", "netlify.toml", "\n[redirects]\nfrom = '/'", "netlify.toml:2"),
        (
            "cloudflare-workers",
            "wrangler.jsonc",
            '{ // a\n"assets": {"html_handling": "x",}}',
            "wrangler.jsonc:2",
        ),
    ],
)
def test_a_malformed_file_is_named_with_its_line(name, file, text, message):
    with pytest.raises(ScanError, match=message):
        host(name, {file: text})


def test_a_pattern_cannot_run_away(monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.2)
    modelled = host("vercel", {"vercel.json": '{"routes": [{"src": "/(a|aa)+\\\\1b", "status": 410}]}'})
    with pytest.raises(ScanError, match=r"vercel\.json:1.*takes too long"):
        modelled.route(ORIGIN + "/" + "a" * 200 + "cb")


@given(
    pieces=st.lists(st.sampled_from([*"/*:! \n#=?(%é\\", "a", ":b", "301", "200", ORIGIN])),
    name=st.sampled_from(["netlify", "cloudflare-pages"]),
)
def test_any_line_is_a_rule_or_a_flaw(pieces, name, tmp_path_factory):
    text = "/" + "".join(pieces)
    files = Files(write(tmp_path_factory.mktemp("site"), {"_redirects": text, "_headers": text}))
    modelled = HOSTS[name](files, Site(ORIGIN + "/"), Project.here())
    assert modelled.rules.all or modelled.flaws
    assert modelled.route(ORIGIN + "/a" * 2_000).status != 200


def test_a_condition_on_the_query_is_met_by_the_url():
    netlify = host("netlify", {"_redirects": "/s id=:id /item/:id 301"})
    assert [answer(netlify, path) for path in ("/s?id=7", "/s")] == ["301/item/7", "404"]
    entry = '{"source": "/s", "has": [{"type": "query", "key": "id"}], "destination": "/item/:id"}'
    vercel = host("vercel", {"vercel.json": f'{{"redirects": [{entry}]}}'})
    assert [answer(vercel, path) for path in ("/s?id=7", "/s")] == ["308/item/7", "404"]


def test_netlify_serves_a_page_in_lower_case(scan, ask):
    verdict = scan(
        {"index.html": page("/Up", body='<img src="/LOGO.png">'), "Up.html": page(), "logo.png": ""},
        host="netlify",
    )
    assert (verdict.pages, problems(verdict)) == (2, ["LINK-TARGET-002 /Up"])


def test_a_function_excuses_only_its_own_urls(scan):
    write(".", {"functions/api/[id].js": "", "functions/_middleware.js": ""})
    files = {"index.html": page("/api/7", "/api/7/more"), "404.html": page()}
    assert problems(scan(files, host="cloudflare-pages")) == ["LINK-TARGET-001 /api/7/more"]


def test_a_literal_rewrite_to_a_missing_file_is_one_finding(scan):
    verdict = scan({"index.html": page("/app"), "_redirects": "/app /shell.html 200"})
    assert problems(verdict) == ["REDIRECT-RESOLUTION-003 /app"]


@pytest.mark.parametrize(("name", "path"), [("netlify", "/.netlify/images?w=5"), ("vercel", "/_vercel/a.js")])
def test_the_hosts_own_paths_are_not_missing(scan, name, path):
    files = {"index.html": page(body=f'<img src="{path}">')}
    assert [scan(files, host=one).failed for one in (name, "generic", "nginx")] == [False, False, True]


def test_configuration_that_is_not_read_is_named_beside_a_dead_link(scan):
    Path("firebase.json").touch()
    verdict = scan({"index.html": page("/old")})
    assert "firebase.json" in [gap.subject for gap in verdict.not_evaluated]
    assert "firebase.json" in verdict.failing[0].message


@pytest.mark.parametrize(
    ("assets", "answers"),
    [
        ('not_found_handling = "404-page"', "None None None"),
        ('not_found_handling = "404-page"\nrun_worker_first = ["/api/*", "!/api/docs/*"]', "404 None 404"),
        ('run_worker_first = ["/api/*", "!/api/docs/*"]', "None None 404"),
    ],
)
def test_a_worker_answers_only_what_the_assets_leave_to_it(assets, answers):
    modelled = host("cloudflare-workers", {"wrangler.toml": f'main = "worker.js"\n[assets]\n{assets}'})
    assert " ".join(answer(modelled, path) for path in ("/gone", "/api/x", "/api/docs/x")) == answers
