import csv
import io
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import crawlcontract
from tests.support.command import run
from tests.support.server import reply
from tests.support.sites import ORIGIN, page

SNAPSHOT = "crawlcontract.duckdb"
CAFE = {
    "index.html": page("/café/", "/café/#nope", body='<img src="/gone.png">'),
    "café/index.html": page(title="Tom;=1+1;日本語"),
}


def get(url):
    return httpx.get(url, trust_env=False, timeout=60)


def test_it_repeats_the_scans_gate_and_follows_a_new_scan(tab, scan, serve_snapshot):
    scan({"index.html": page(), "orphan.html": page()}, fail_on="warning")
    tab.goto(serve_snapshot(SNAPSHOT))
    expect(tab.locator(".verdict.failed")).to_contain_text("--fail-on warning")
    scan({"index.html": page()})
    tab.reload()
    expect(tab.locator(".verdict.passed")).to_contain_text("UTC")
    Path(SNAPSHOT).write_text("half a file")
    tab.reload()
    expect(tab.locator(".notice")).to_contain_text(f"{SNAPSHOT} is not a crawlcontract snapshot")


def test_a_url_is_found_however_it_is_typed(tab, scan, serve_snapshot):
    scan(CAFE)
    tab.goto(serve_snapshot(SNAPSHOT))
    for typed in (
        "/café",
        "www.example.com/caf%C3%A9/",
        "http://example.com/café/index.html",
        "café/index.html",
    ):
        tab.get_by_label("Look up a URL").fill(typed)
        tab.keyboard.press("Enter")
        expect(tab.locator("h1")).to_contain_text(ORIGIN + "/café/")
    assert "index.html" in run("sql", SNAPSHOT, "links-to", "-p", "url=/café").stdout
    assert run("explain", SNAPSHOT, "example.com").stdout.startswith(ORIGIN + "/\n")


def test_links_keep_dead_assets_and_missing_anchors_apart(tab, scan, serve_snapshot):
    scan(CAFE)
    tab.goto(serve_snapshot(SNAPSHOT) + "links?show=dead")
    expect(tab.locator("tbody .url")).to_have_text(["/gone.png"])
    tab.get_by_role("link", name="Missing anchors").click()
    tab.get_by_role("link", name="/café/#nope").click()
    expect(tab.locator(".verdict.failed")).to_contain_text("nope")
    expect(tab.locator("tbody .lines-cell")).to_have_text(["4"])


def test_a_site_wide_link_is_one_row_with_each_of_its_files(tab, scan, serve_snapshot):
    files = {f"p{n}.html": page("/gone#a", "/gone#b", title=n) for n in range(120)}
    scan(files | {"index.html": page(*files)})
    address = serve_snapshot(SNAPSHOT)
    tab.goto(address + "links")
    expect(tab.locator("tbody .url")).to_have_text(["/gone"])
    tab.goto(address + "findings?q=p99.html:4")
    tab.get_by_role("link", name="more places").click()
    tab.goto(tab.url + "&page=99")
    expect(tab.locator(".pager")).to_contain_text("101 to 120 of 120")
    expect(tab.locator("tbody .lines-cell").first).to_have_text("3, 4")

    run("check", SNAPSHOT, "--output", "report.html")
    tab.goto(Path("report.html").absolute().as_uri() + "#findings")
    for words, count in (("p12.html", 1), (ORIGIN + "/gone", 1), ("copy", 0)):
        tab.get_by_label("Search URL").fill(words)
        expect(tab.locator(".finding:visible")).to_have_count(count)


def test_a_segment_leads_to_its_pages(tab, address):
    tab.goto(address)
    tab.locator("section", has_text="Segments").get_by_role("link", name="/**").click()
    expect(tab.get_by_label("Segment")).to_have_value("/**")
    expect(tab.locator("tbody .url")).to_have_count(11)
    tab.goto(address + "pages?segment=other")
    expect(tab.locator("tbody .url")).to_have_count(0)


def test_pages_are_narrowed_sorted_and_restored_by_back(tab, address):
    tab.goto(address + "pages")
    tab.get_by_label("State").select_option("not indexable")
    tab.get_by_label("Section").select_option("/plants/")
    tab.get_by_role("button", name="Filter").click()
    expect(tab.locator("tbody .url")).to_have_text(["/plants/blue-hosta/"])
    tab.go_back()
    expect(tab.get_by_label("State")).to_have_value("")
    tab.get_by_role("link", name="Words").click()
    words = [int(text) for text in tab.locator("td[data-label=Words]").all_inner_texts()]
    assert words == sorted(words, reverse=True)


def test_a_lost_page_opens_and_its_redirect_downloads(tab, address):
    tab.goto(address + "changes?kind=Lost")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="netlify").click()
    assert "/guides/winter/ /guides/winter-care/ 301" in Path(download.value.path()).read_text()
    tab.goto(address + "url?u=" + ORIGIN + "/guides/winter/")
    expect(tab.locator("main")).to_contain_text("Lost")


def test_one_finding_can_be_accepted(tab, scan, serve_snapshot):
    files = {"index.html": page("/a", "/b")}
    scan(files)
    tab.goto(serve_snapshot(SNAPSHOT) + "findings?severity=error")
    known, exclusion = (text.strip() for text in tab.locator(".accept pre").all_text_contents()[:2])
    Path("crawlcontract.toml").write_text(exclusion)
    assert scan(files).excluded == 1
    Path("crawlcontract.toml").unlink()
    Path("known.txt").write_text(known.replace("/a", ORIGIN + "/a"))
    assert [one.relative_url for one in scan(files, known="known.txt").failing] == ["/b"]
    run("accept", SNAPSHOT, "--known", "one.txt", "--url", "/b")
    assert Path("one.txt").read_text().splitlines()[1:] == ["CC-LINK-TARGET-001 /b"]


def test_an_unread_url_claims_nothing_and_failures_are_named(tab, serve, serve_snapshot):
    plain = serve({})
    routes = {
        "/": page("/private", "/slow", f"https://127.0.0.1:{plain.server_port}/"),
        "/slow": lambda request: request.rfile.read(),
    }
    site = serve(
        routes | {"/robots.txt": reply(body="User-agent: *\nDisallow: /private", content_type="text/plain")}
    )
    allowed = f"https://127.0.0.1:{plain.server_port}"
    crawlcontract.scan(site.url, allow_partial=True, timeout="2s", retries=0, allow_host=allowed)
    address = serve_snapshot(SNAPSHOT)
    tab.goto(address + "url?u=/private")
    expect(tab.locator(".signals")).not_to_contain_text("no noindex")
    tab.goto(address + "links?show=failed&sort=result")
    expect(tab.locator("tbody .badge")).to_have_text(["TLS error", "timed out"])


def test_the_console_waits_for_a_parameter_and_for_a_foreign_link(tab, address):
    assert "Fill in" in get(address + "sql.csv?q=SELECT $new").text
    foreign = httpx.get(
        address + "sql?q=SELECT 6*7",
        headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        trust_env=False,
    )
    assert "SELECT 6*7" in foreign.text
    assert ">42<" not in foreign.text
    tab.goto(address + "sql?q=SELECT $old")
    tab.get_by_label("Query").fill("SELECT 6*7")
    tab.get_by_role("button", name="Run").click()
    expect(tab.locator("tbody")).to_have_text("42")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("separator", [44, 59])
def test_a_spreadsheet_opens_the_export_as_text(scan, serve_snapshot, separator, tmp_path):
    scan(CAFE)
    Path("pages.csv").write_bytes(get(serve_snapshot(SNAPSHOT) + "pages?format=csv").content)
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    subprocess.run(
        [*command, f"--infilter=CSV:{separator},34,76", "--convert-to", "fods", "pages.csv"],
        check=True,
        timeout=120,
    )
    sheet = Path("pages.fods").read_text()
    assert "日本語" in sheet
    assert "table:formula" not in sheet


def test_findings_are_exported_with_a_byte_order_mark(address):
    text = get(address + "findings?format=csv&severity=error").content.decode()
    assert text.startswith("\ufeffseverity,rule")
    assert {row[0] for row in list(csv.reader(io.StringIO(text)))[1:]} == {"error"}


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="Firefox is not installed")
def test_the_one_file_report_runs_its_script_in_firefox(demo, tmp_path):
    run("check", demo, "--output", "report.html")
    pictures = set()
    for number, view in enumerate(("findings", "findings?q=first-weeks")):
        profile = tmp_path / f"profile{number}"
        profile.mkdir()
        (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
        url = f"{Path('report.html').absolute().as_uri()}#{view}"
        subprocess.run(
            ["firefox-esr", "--headless", "--profile", profile, "--screenshot", profile / "shot.png", url],
            check=True,
            timeout=120,
        )
        pictures.add((profile / "shot.png").read_bytes())
    assert len(pictures) == 2  # without the script, a fragment changes nothing


def test_findings_are_sorted_across_their_rules(tab, scan, serve_snapshot):
    scan({"index.html": page("/a", "/c", body='<img src="/b.png">')})
    tab.goto(serve_snapshot("crawlcontract.duckdb") + "findings?severity=error")
    tab.get_by_label("Sort by").select_option("URL")
    tab.get_by_role("button", name="Filter").click()
    expect(tab.locator(".finding .url")).to_have_text(["/a", "/b.png", "/c"])


def test_listed_urls_and_rendered_differences_have_their_lists(tab, scan, serve_snapshot):
    Path("list.csv").write_text("Page,Clicks\n/,3\n/gone,40\n")
    script = "<h1>Home</h1><script>document.title = 'Drawn'</script>"
    scan({"index.html": page(title="Sent", body=script)}, urls="list.csv", render_all=True)
    tab.goto(serve_snapshot("crawlcontract.duckdb"))
    tab.get_by_role("link", name="Listed", exact=True).click()
    expect(tab.locator("tbody tr")).to_contain_text(["/gone", "returns 200"])
    tab.get_by_role("link", name="Rendered", exact=True).click()
    expect(tab.locator("tbody td")).to_contain_text(["title", "Sent", "Drawn"])
