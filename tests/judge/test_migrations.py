from pathlib import Path

import httpx
import pytest

import crawlcontract
from crawlcontract.config.policy import Policy
from crawlcontract.model.errors import InputError
from crawlcontract.reports.redirect_files import FORMATS, propose_redirects
from tests.support.command import run
from tests.support.nginx import NGINX, nginx
from tests.support.sites import ORIGIN, page, problems, sitemap, write

HOME = {"index.html": page()}


def test_an_earlier_base_path_is_refused_and_not_ignored(scan):
    with pytest.raises(InputError, match="cannot move /proj/"):
        scan(HOME, moved_from="https://old.example.org/proj/")


def test_the_twins_of_the_earlier_origin_have_moved_too(scan):
    write(".", {"list.txt": "http://www.old.example.org/gone"})
    assert scan(HOME, urls="list.txt", moved_from="https://old.example.org").failed


def site(names):
    titles = "Tide tables", "Ferry fares", "Dogs aboard"
    pages = {f"{name}/index.html": page("/", title=title) for name, title in zip(names, titles, strict=True)}
    return pages | {"index.html": page(*(f"/{name}/" for name in names))}


@pytest.fixture
def moved(scan):
    scan(site(["1", "caf\xe9 (2)", "a+b"]), snapshot="old.duckdb")
    root = write("new", site(["tides", "fares (c++)", "dogs:$1"]))
    assert crawlcontract.scan(root, public_origin=ORIGIN, baseline="old.duckdb").failed
    return lambda format: run("redirects", "old.duckdb", "crawlcontract.duckdb", "--format", format).stdout


@pytest.mark.parametrize(
    ("format", "host", "file"),
    [
        ("netlify", "netlify", "_redirects"),
        ("cloudflare", "cloudflare-pages", "_redirects"),
        ("vercel", "vercel", "vercel.json"),
    ],
)
def test_proposed_redirects_close_the_losses(moved, format, host, file):
    root = write("new", {file: moved(format), "404.html": page()})
    verdict = crawlcontract.scan(root, public_origin=ORIGIN, baseline="old.duckdb", host=host)
    assert (problems(verdict), len(verdict.changes.moved_urls)) == ([], 3)


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_nginx_follows_the_proposed_redirects_as_the_csv_says(moved):
    Path("map.csv").write_text(moved("csv"))
    with nginx(Path("new").resolve(), moved("nginx")) as address:
        verdict = crawlcontract.scan(
            address, public_origin=ORIGIN, baseline="old.duckdb", redirect_map="map.csv"
        )
    assert (problems(verdict), len(verdict.changes.moved_urls)) == ([], 3)


def test_an_edited_text_under_a_new_title_is_proposed_but_proves_no_redirect_wrong(scan):
    words = [f"word{number}" for number in range(150)]
    edited = ["changed" if number % 15 == 7 else word for number, word in enumerate(words)]
    scan(HOME | {"a.html": page(title="Backups", body=" ".join(words))}, snapshot="old.duckdb")
    root = write("new", HOME | {"z.html": page(title="Saving data", body=" ".join(edited)), "y.html": page()})
    crawlcontract.scan(root, public_origin=ORIGIN)
    assert run("redirects", "old.duckdb", "crawlcontract.duckdb").stdout.splitlines()[1:] == ["/a,/z"]
    write("new", {"_redirects": "/a /y 301"})
    verdict = crawlcontract.scan(root, public_origin=ORIGIN, baseline="old.duckdb")
    assert "CC-DIFF-MOVE-001" not in [finding.rule.id for finding in verdict.findings]


def test_a_diff_knows_a_lost_document_that_the_scan_never_asked_for(scan):
    files = {"a.pdf": "%PDF", "b.pdf": "%PDF", "_redirects": "/sale /b.pdf 301"}
    scan(files | {"index.html": page("/a.pdf", "/b.pdf")}, snapshot="old.duckdb")
    scan(HOME | {"b.pdf": "%PDF"})
    found = problems(crawlcontract.diff("old.duckdb", "crawlcontract.duckdb"))
    assert [one for one in found if "TARGET" in one] == ["DIFF-LOSS-TARGET /a.pdf", "DIFF-LOSS-TARGET /sale"]


def test_an_old_finding_is_new_again_only_from_main_content(scan):
    def post(region):
        return page(body=f'<main>Text</main><{region}><a href="/gone">x</a></{region}>')

    scan({"index.html": page("/gone")}, snapshot="old.duckdb")
    for region, fails in (("footer", False), ("main", True)):
        files = {"index.html": page("/gone", "/a"), "a.html": post(region)}
        assert scan(files, baseline="old.duckdb", fail_on_new=True).failed == fails


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_nginx_matches_a_path_that_it_would_decode_or_merge(scan):
    paths = ["/caf%E9/", "/a//b/", "/c%2Fd", "/plain"]
    rules = FORMATS["nginx"].write([(path, "/new") for path in paths])
    with nginx(write("site", {"a/b/index.html": "", "c/d": ""}).resolve(), rules) as address:
        statuses = [
            httpx.get(address + path[1:], trust_env=False).status_code
            for path in (*paths, "/caf%e9/?x=1", "/a/b/", "/c/d")
        ]
    assert statuses == [301] * 5 + [200] * 2


def test_a_spreadsheet_finds_no_formula_in_the_csv():
    assert FORMATS["csv"].write([("/x;=1+1", "/a;b")]).splitlines()[1] == "/x%3B=1+1,/a;b"


def test_a_page_of_a_further_origin_takes_over_no_path(serve):
    other = serve({"/a": page(title="Tide tables")})
    first = serve({"/": page("/a", other.url + "a"), "/a": page(title="Ferry fares")})
    crawlcontract.scan(first.url, allow_host=other.origin, snapshot="old.duckdb")
    other.routes = {"/b": page(title="Tide tables")}
    first.routes["/"] = page("/a", other.url + "b")
    crawlcontract.scan(first.url, allow_host=other.origin, baseline="old.duckdb")
    netlify, table = (
        run("redirects", "old.duckdb", "crawlcontract.duckdb", "--format", name)
        for name in ("netlify", "csv")
    )
    assert (netlify.stdout, "another origin" in netlify.stderr) == ("", True)
    assert table.stdout.splitlines()[1] == f"{other.url}a,{other.url}b"


def test_what_is_past_the_hosts_limit_is_named(moved, monkeypatch):
    monkeypatch.setitem(FORMATS, "cloudflare", FORMATS["cloudflare"]._replace(most_rules=2))
    with crawlcontract.open("crawlcontract.duckdb", "old.duckdb") as snapshot:
        proposal = propose_redirects(snapshot, "cloudflare", Policy())
    assert len(proposal.text.splitlines()) == 2
    assert [reason.partition(";")[0] for _, reason in proposal.left] == ["this host takes only 2 redirects"]


def test_a_diff_of_live_scans_knows_a_lost_sitemap(serve):
    server = serve({"/": page(), "/sitemap.xml": sitemap("/")})
    crawlcontract.scan(server.url, public_origin=ORIGIN, snapshot="old.duckdb")
    del server.routes["/sitemap.xml"]
    crawlcontract.scan(server.url, public_origin=ORIGIN)
    assert problems(crawlcontract.diff("old.duckdb", "crawlcontract.duckdb")) == [
        "DIFF-LOSS-TARGET /sitemap.xml"
    ]
