import html
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.command import run
from tests.support.sites import ORIGIN, page

VIEWS = ["", "findings", "links", "pages", "changes", "sql", "url?u=/"]


def test_findings_are_filtered_and_searched(tab, address):
    tab.goto(address)
    tab.get_by_role("link", name="warnings").click()
    expect(tab.get_by_label("Severity")).to_have_value("warning")
    tab.get_by_label("Rule").select_option("CC-ORPHAN-001")
    tab.get_by_role("button", name="Filter").click()
    expect(tab.locator(".finding .url")).to_have_text(["/guides/winter-care/"])

    tab.goto(address + "findings")
    tab.get_by_label("Section").select_option("/plants/")
    tab.get_by_label("New only").check()
    tab.get_by_role("searchbox").fill("SITEMAP.XML")
    tab.keyboard.press("Enter")
    expect(tab.locator(".finding .url")).to_have_text(["/plants/blue-hosta/"])
    tab.reload()
    expect(tab.locator(".finding")).to_have_count(1)


def test_a_cause_leads_to_its_findings_in_the_served_page_and_in_the_file(tab, address, demo, demo_before):
    run("check", demo, "--baseline", demo_before, "--output", "report.html")
    for start in (address, Path("report.html").resolve().as_uri()):
        tab.goto(start)
        tab.get_by_role("link", name="Replace /guides/winter/ with /guides/winter-care/.").click()
        expect(tab.locator(".finding:visible h3 .url")).to_have_text(
            ["/guides/winter/", "/guides/winter/", "/guides/winter-care/"]
        )


def test_links_are_searched_filtered_and_sorted(tab, address):
    tab.goto(address + "links")
    cells = tab.locator("tbody .url")
    expect(cells).to_have_text(["/guides/watering/#first-weeks", "/guides/winter/"])
    tab.get_by_role("link", name="Link", exact=True).click()
    tab.get_by_role("link", name="Link", exact=False).and_(tab.locator("th[aria-sort] a")).click()
    expect(cells).to_have_text(["/guides/winter/", "/guides/watering/#first-weeks"])
    tab.get_by_role("searchbox").fill("/guides/planting/")
    tab.keyboard.press("Enter")
    expect(cells).to_have_text(["/guides/watering/#first-weeks"])

    tab.goto(address + "links?show=redirected")
    expect(cells).to_have_text(["/guides/soil/"])
    tab.get_by_role("link", name="Skipped").click()
    expect(tab.locator("tbody")).to_contain_text("on another site")


def test_a_url_in_detail_marks_the_signal_that_disagrees_and_copies(tab, address):
    tab.goto(address + "pages?state=noindex")
    tab.get_by_role("link", name="/plants/blue-hosta/").click()
    expect(tab.locator(".disagrees")).to_contain_text("plants/blue-hosta/index.html:8")
    expect(tab.locator(".path li")).to_have_text(["/", "/plants/", "/plants/blue-hosta/"])
    for name, text in (("Copy the URL", "/plants/blue-hosta/"), ("Copy the source page", "/plants/")):
        button = tab.get_by_role("button", name=name).first
        button.click()
        expect(button).to_have_text("Copied")
        assert tab.evaluate("navigator.clipboard.readText()") == ORIGIN + text


def test_changes_since_the_baseline(tab, address):
    tab.goto(address + "changes?kind=Lost")
    expect(tab.locator("tbody tr").first).to_contain_text("redirect it to " + ORIGIN + "/guides/winter-care/")
    tab.get_by_role("link", name="Moved").click()
    expect(tab.locator("tbody .url")).to_have_text(["/guides/soil/"])


def test_the_console_runs_downloads_and_refuses(tab, address):
    tab.goto(address + "sql")
    tab.get_by_role("link", name="links-to").click()
    tab.get_by_label("$url").fill("/guides/winter/")
    tab.get_by_role("button", name="Run").click()
    expect(tab.locator("tbody tr")).to_contain_text(["guides/index.html"])
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download CSV").click()
    assert "guides/index.html,22,Winter care" in Path(download.value.path()).read_text()
    tab.get_by_label("Query").fill("DELETE FROM pages")
    tab.keyboard.press("Control+Enter")
    expect(tab.get_by_role("alert")).to_contain_text("read-only")


def test_long_lists_are_paged(tab, scan, serve_snapshot):
    scan({"index.html": page(*(f"/gone{number:02}" for number in range(60)))})
    tab.goto(serve_snapshot("crawlcontract.duckdb") + "findings?severity=error")
    tab.get_by_role("link", name="Next").click()
    expect(tab.locator(".finding .url")).to_have_text([f"/gone{number}" for number in range(50, 60)])


def test_it_works_by_keyboard_at_phone_width_and_in_the_dark(tab, address):
    tab.set_viewport_size({"width": 360, "height": 700})
    for view in VIEWS:
        tab.goto(address + view)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, view
    for key in ("Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab).to_have_url(address + "findings")
    colours = set()
    for scheme in ("light", "dark"):
        tab.emulate_media(color_scheme=scheme)
        colours.add(tab.evaluate("getComputedStyle(document.body).color"))
    assert len(colours) == 2


def test_the_standalone_file_filters_and_asks_for_nothing(tab, demo, demo_before):
    run("check", demo, "--baseline", demo_before, "--output", "report.html")
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(Path("report.html").absolute().as_uri())
    tab.get_by_role("link", name="errors").click()
    tab.get_by_label("Search URL").fill("first-weeks")
    shown = tab.locator(".finding:visible .url")
    expect(shown).to_have_text(["/guides/watering/#first-weeks"])
    tab.reload()
    expect(shown).to_have_count(1)
    tab.get_by_role("link", name="Changes").click()
    expect(tab.get_by_role("heading", name="Lost")).to_be_visible()
    assert all("report.html" in url for url in requests)


@pytest.mark.parametrize(
    "text", ["</title></textarea><script>alert(1)</script>", '"><img src=x onerror=alert(1)>']
)
def test_a_hostile_site_stays_text(tab, scan, serve_snapshot, text):
    written = html.escape(text)
    body = (
        f'<a href="javascript:alert(1)">{written}</a><a href="/gone">{written}</a><a href="http://{written}">'
    )
    scan({"index.html": page(title=written, body=body)})
    run("check", "crawlcontract.duckdb", "--output", "report.html")
    address = serve_snapshot("crawlcontract.duckdb")
    query = quote(f"SELECT title FROM pages -- {text}")
    views = ["findings", "pages", "url?u=/gone", "url?u=javascript:alert(1)", f"sql?q={query}"]
    for url in [*(address + view for view in views), Path("report.html").absolute().as_uri() + "#findings"]:
        tab.goto(url)
        expect(tab.locator("main")).to_contain_text(text)
        expect(tab.locator("main script, main img, a[href^='javascript']")).to_have_count(0)
