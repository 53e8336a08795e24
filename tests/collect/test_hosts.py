from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlcontract.model.errors import ScanError
from crawlcontract.model.site import Site
from crawlcontract.transport.files import Files
from crawlcontract.transport.hosts import underscore_files
from crawlcontract.transport.hosts.host import Host
from crawlcontract.transport.hosts.rules import Config
from tests.support.sites import ORIGIN, page, problems, write

FILES = {"index.html": "", "404.html": "", "a.html": "", "d/index.html": ""}


def host(name, files):
    return Host(name, Files(write("site", FILES | files)), Site(ORIGIN + "/"))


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
        ("vercel", "{}", "404 404 200 200 200 200"),
        ("vercel", '{"trailingSlash": false}', "404 404 200 200 308/d 200"),
        ("vercel", '{"cleanUrls": true, "trailingSlash": true}', "308/a/ 200 308/a/ 308/d/ 200 308/d/"),
    ],
)
def test_each_spelling(name, config, answers):
    modelled = host(name, {"vercel.json": config})
    paths = "/a", "/a/", "/a.html", "/d", "/d/", "/d/index.html"
    assert " ".join(answer(modelled, path) for path in paths) == answers
    assert answer(modelled, "/") == "200"


@pytest.mark.parametrize(
    ("rules", "path", "netlify", "cloudflare"),
    [
        ("/old /a", "/old?x=1", "301/a?x=1", "302/a?x=1"),
        ("/old /a", "/old/", "301/a", "404"),
        ("/a /d/ 301", "/a", "200", "301/d/"),
        ("/a /d/ 301!", "/a", "301/d/", "301/d/"),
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


def test_a_broken_vercel_json_is_named():
    with pytest.raises(ScanError, match=r"vercel\.json is not valid"):
        host("vercel", {"vercel.json": '{"cleanUrls": "yes"}'})


@given(st.lists(st.sampled_from([*"/*:! \n#=?(%é\\", "a", ":b", "301", "200", ORIGIN])), st.booleans())
def test_any_redirects_file_gives_rules_that_match_promptly(pieces, is_netlify):
    config = Config()
    underscore_files.read_redirects("/" + "".join(pieces), ORIGIN, is_netlify, config)
    assert config.rules or config.gaps
    for rule in config.rules:
        values = rule.source.match("/a" * 2_000)
        assert values is None or len(values) == len(rule.source.names)


@pytest.mark.parametrize(("name", "path"), [("netlify", "/.netlify/images?w=5"), ("vercel", "/_vercel/a.js")])
def test_the_hosts_own_paths_are_not_missing(scan, name, path):
    files = {"index.html": page(body=f'<img src="{path}">')}
    assert [scan(files, host=one).failed for one in (name, "generic", "nginx")] == [False, False, True]


def test_configuration_that_was_not_read_is_said():
    Path("netlify.toml").touch()
    assert [host(name, {}).gaps[0][0] for name in ("netlify", "vercel")] == ["netlify.toml", "vercel.json"]
