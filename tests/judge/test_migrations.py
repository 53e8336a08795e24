from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import InputError
from tests.support.command import run
from tests.support.nginx import NGINX, nginx
from tests.support.sites import ORIGIN, page, problems, write

HOME = {"index.html": page()}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("/\n/gone\n", 2),
        (f"Top pages,Clicks\r\n{ORIGIN}/,3\r\n{ORIGIN}/gone,1\r\n".encode("utf-8-sig"), 3),
        (f"#\tPage URL\tLinks\n1\t{ORIGIN}/gone\t3\n".encode("utf-16"), 2),
        (f"Referring page;Target\nhttps://example.org/;{ORIGIN}/gone\n", 2),
        (f'"Internal"\n"Address","Canonical"\n"{ORIGIN}/gone","{ORIGIN}/"\n', 3),
        ("# Report\n\nPath,Views\n(not set),9\n/gone,4\n/,2", 5),
        ("http://www.example.com/gone", 1),
        (
            (
                f"Address,Content Type\n{ORIGIN}/,text/html; charset=UTF-8\n{ORIGIN}/gone,text/html; "
                f"charset=UTF-8"
            ),
            3,
        ),
        ("gone/\n/", 1),
        ("old/gone\n/", 1),
        ("URL/Path\n/gone", 2),
        ("Title,URL\nHome,/\n#1 tip,/gone\n# Later,/other", 3),
        ('URL,Text\n/,"Two lines,\nof text"\n/gone,x', 4),
        ("/\n/\nold/gone", 3),
        ("https://example.com:port\n/gone", 2),
    ],
)
def test_a_list_is_read_as_it_was_exported(scan, text, line):
    write(".", {"list.csv": text})
    [finding] = [one for one in scan(HOME, urls="list.csv").findings if one.severity == "error"]
    assert (finding.url.rstrip("/")[-5:], finding.sources[0].place) == ("/gone", f"list.csv:{line}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Old,New\n/a,/b\n", "`Old`, `New`"),
        ("Query\nferns\n", "no column of URLs"),
        ("https://example.org/a", "--moved-from"),
        ("/gone\n/".encode("utf-16-le"), "UTF-8"),
        ('URL\tTitle\n/\t"Tips\n/gone\tOther', "list.csv:2 opens a quote"),
        (b"PK\x03\x04", "as CSV"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(scan, text, words):
    write(".", {"list.csv": text})
    with pytest.raises(InputError, match=words):
        scan(HOME, urls="list.csv")


def test_findings_follow_the_clicks_and_a_pattern_is_not_evaluated(scan):
    write(".", {"list.csv": '/a,5\n/b,"1,200"\n', "map.csv": "source,target,regex\n^/x/(.*),/y/$1,1\n"})
    verdict = scan(HOME, urls="list.csv", redirect_map="map.csv")
    assert [one.relative_url for one in verdict.findings if one.severity == "error"] == ["/b", "/a"]
    assert "map.csv:2" in [gap.subject for gap in verdict.not_evaluated]


def test_a_row_that_cannot_be_checked_is_named(scan):
    write(".", {"list.txt": "/\n/\nTotal", "map.csv": "redirect_to,redirect_from\n/,/a\nTBD,/b"})
    assert "list.txt:3" in [gap.subject for gap in scan(HOME, urls="list.txt").not_evaluated]
    with pytest.raises(InputError, match=r"map\.csv:3: the target `TBD`"):
        scan(HOME, redirect_map="map.csv")


@pytest.mark.parametrize("header", ["New URL,Original URL", "Target,Legacy URL"])
def test_a_map_may_have_the_new_url_first(scan, header):
    write(".", {"map.csv": f"{header}\n/a,/old"})
    assert not scan(HOME | {"a.html": page(), "_redirects": "/old /a 301"}, redirect_map="map.csv").failed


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
