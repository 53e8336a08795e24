import json
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import QueryError
from crawlcontract.reports import outline
from crawlcontract.reports.data import json_report
from crawlcontract.snapshot.catalogue import saved_queries
from tests.support.command import refusal, run
from tests.support.sites import NOINDEX, ORIGIN, page, write
from tests.support.traffic import GOOGLEBOT, logged

SNAPSHOT = "crawlcontract.duckdb"
UNMET = "got a redirect or an error in the log, or had a query that the scan did not meet"
SITE = {
    "index.html": page("/a/", "/b/", "/c/", "/old"),
    "a/index.html": page("/x", title="A"),
    "b/index.html": page("/y", "/y", title="B", body='<img src="/b.png">'),
    "c/index.html": page(title="C"),
    "b.png": "x",
    "_redirects": "/old /b/",
}


def export(name="Pages.csv", **clicks):
    rows = "".join(f"{ORIGIN}{path},{count}\n" for path, count in clicks.items())
    return write(".", {name: f"Top pages,Clicks\n{rows}"}) / name


def ranking(verdict):
    return [(cause.findings[0].relative_url, cause.clicks) for cause in verdict.causes]


def test_failing_causes_come_first_and_then_the_most_clicks(scan):
    plain = scan(SITE)
    verdict = scan(SITE, traffic=export(**{"/": 600, "/a/": 100, "/b/": 300}))
    assert ranking(plain) == [("/x", None), ("/y", None), ("/old", None)]
    assert ranking(verdict) == [("/y", 300), ("/x", 100), ("/old", 600)]
    assert [one.relative_url for one in verdict.findings if one.cause] == ["/y", "/x", "/old"]
    assert outline.extent(verdict.causes[0], verdict) == "1 error on 1 page, with 30% of clicks"
    for field in ("fingerprint", "cause"):
        assert {getattr(one, field) for one in verdict.findings} == {
            getattr(one, field) for one in plain.findings
        }
    assert verdict.summary == plain.summary


def test_a_page_has_the_clicks_of_its_variants_and_redirects_and_a_dead_url_its_own(scan):
    clicks = {"/b/": 1, "/b": 2, "/b/index.html": 4, "/old": 8, "/y": 16, "/unrelated": 32}
    verdict = scan(SITE, traffic=export(**clicks))
    assert (dict(ranking(verdict))["/y"], verdict.traffic) == (31, ("clicks", 63))


def test_with_only_a_log_the_visits_of_pages_count(scan):
    lines = {"/a/": 1, "/b/": 9, "/b.png": 50, "/wp-login.php": 50}
    write(
        ".", {"log": "".join(logged(path) * n for path, n in lines.items()) + logged("/a/", GOOGLEBOT) * 50}
    )
    verdict = scan(SITE, traffic="log")
    assert outline.extent(verdict.causes[0], verdict) == "1 error on 1 page, with 90% of visits"


def test_a_template_has_the_clicks_of_its_pages_and_not_of_the_entry(scan):
    def shop(head):
        files = {f"p/{n}.html": page(title=f"P{n}", head=head, body="<main>Plant</main>") for n in range(6)}
        return files | {"index.html": page(*(f"/p/{n}" for n in range(6)))}

    scan(shop('<meta name="viewport" content="width=device-width">'), snapshot="old.duckdb")
    scan(shop(""))
    verdict = crawlcontract.diff("old.duckdb", SNAPSHOT, traffic=export(**{"/": 69, "/p/0": 30, "/p/5": 1}))
    assert outline.extent(verdict.causes[0], verdict) == "1 error on 6 pages, with 31% of clicks"


def test_the_stored_traffic_stands_until_another_is_given(scan, ask):
    scanned = scan(SITE, traffic=export(**{"/a/": 1, "/b/": 2}))
    before, newer = Path(SNAPSHOT).read_bytes(), export("New.csv", **{"/a/": 7})
    assert json_report(crawlcontract.check(SNAPSHOT)) == json_report(scanned)
    assert ranking(crawlcontract.check(SNAPSHOT, traffic=newer))[0] == ("/x", 7)
    query = "SELECT (SELECT sum(clicks) FROM traffic) AS given, sum(clicks) AS stored FROM candidate.traffic"
    assert crawlcontract.query(SNAPSHOT, query, traffic=newer) == [{"given": 7, "stored": 3}]
    assert Path(SNAPSHOT).read_bytes() == before
    assert ask("SELECT clicks FROM causes") == [(2,), (1,), (0,)]


def test_the_policys_traffic_is_not_needed_after_the_scan(scan):
    write(".", {"crawlcontract.toml": '[scan]\ntraffic = "Pages.csv"'})
    path = export(**{"/b/": 2})
    scan(SITE)
    path.unlink()
    assert ranking(crawlcontract.check(SNAPSHOT))[0] == ("/y", 2)


def test_an_earlier_origin_counts_with_moved_from(scan):
    write(".", {"Pages.csv": "Top pages,Clicks\nhttps://example.org/b/,5\n"})
    assert ranking(scan(SITE, traffic="Pages.csv", moved_from="https://example.org"))[0] == ("/y", 5)
    assert ranking(crawlcontract.check(SNAPSHOT, traffic="Pages.csv"))[0] == ("/y", 5)


def test_a_lost_page_keeps_its_traffic_whatever_its_name(scan):
    scan({"index.html": page("/users/12345678/"), "users/12345678/index.html": page()}, snapshot="old.duckdb")
    scan({"index.html": page()})
    write(".", {"Views.csv": "Landing page,Sessions\n/users/12345678,90\n/users/12345678/,90\n/,10\n"})
    verdict = crawlcontract.diff("old.duckdb", SNAPSHOT, traffic="Views.csv")
    assert ranking(verdict)[0] == ("/users/12345678/", 180)


def test_a_closed_site_risks_all_its_clicks(scan):
    files = {"index.html": page("/a", head=NOINDEX), "a.html": page(head=NOINDEX)}
    assert ranking(scan(files, traffic=export(**{"/": 1, "/a": 2}))) == [("/", 3)]


@pytest.mark.parametrize(
    ("clicks", "share"), [((1, 999), "under 1%"), ((999, 1), "99%"), ((1, 0), "100%"), ((2, 1), "67%")]
)
def test_only_all_is_a_hundred_percent(scan, clicks, share):
    verdict = scan(
        {"index.html": page("/x")}, traffic=export(**dict(zip(("/", "/other"), clicks, strict=True)))
    )
    assert outline.extent(verdict.causes[0], verdict).endswith(f"with {share} of clicks")


def test_each_report_for_people_shows_the_share(scan):
    scan(SITE)
    path = export(**{"/a/": 100, "/b/": 900})
    for format in ("terminal", "markdown", "html"):
        text = run("check", SNAPSHOT, "--traffic", path, "--format", format).stdout
        assert "with 90% of clicks" in text
        assert "(900 clicks)" in text
    report = json.loads(run("check", SNAPSHOT, "--traffic", path, "--format", "json").stdout)
    assert report["traffic"] == {"measure": "clicks", "total": 1000}
    assert report["causes"][0]["clicks"] == report["findings"][0]["clicks"] == 900
    assert (
        run("check", SNAPSHOT, "--traffic", path, "--format", "csv").stdout.splitlines()[1].endswith(",900")
    )
    assert "lie inside" in refusal("check", SNAPSHOT, "--traffic", ".", "--output", path)
    assert "overwrite an input" in refusal("check", SNAPSHOT, "--traffic", path, "--output", path)


def test_the_saved_queries(scan, ask):
    crawled = {
        "/": 200,
        "/?colour=red": 200,
        "/a/index.html": 200,
        "/old": 301,
        "/c/": 200,
        "/x": 404,
        "/lost": 410,
        "/b.png": 200,
    }
    visited = {"/x": 404, "/lost": 410, "/a/": 404, "/api/cart": 200}
    log = [logged(path, GOOGLEBOT, status) for path, status in crawled.items()]
    write(".", {"log": "".join(log + [logged(path, status=status) for path, status in visited.items()])})
    site = SITE | {"c/index.html": page("/a/index.html", head=NOINDEX), "paper.pdf": "x"}
    scan(site, traffic=["log", export(**{"/retired": 5, "/b": 3, "/paper.pdf": 2})])

    def answers(name):
        return {row[0].removeprefix(ORIGIN): row[-1] for row in ask(saved_queries()[name].sql)}

    assert [*answers("never-crawled")] == ["/b/"]
    assert answers("wasted-crawls") == {
        "/a/index.html": f"is a variant of {ORIGIN}/a/",
        "/c/": "noindex",
        "/": UNMET,
        "/lost": UNMET,
        "/old": f"redirects to {ORIGIN}/b/",
        "/x": "returns 404",
    }
    assert answers("dead-with-visits") == {
        "/retired": "may be dead: the scan did not meet it",
        "/lost": "returned 404 or 410 to 2 of 2 requests",
        "/x": "returns 404",
    }


@pytest.mark.parametrize("name", ["never-crawled", "wasted-crawls", "dead-with-visits"])
def test_a_saved_query_without_its_traffic_gives_no_answer(demo, name):
    with pytest.raises(QueryError, match="needs --traffic"):
        crawlcontract.query(demo, saved_queries()[name].sql)
