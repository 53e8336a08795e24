import pytest

import crawlcontract
from crawlcontract.model.errors import InputError
from tests.support.command import run
from tests.support.sites import page, problems, write


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("GPTBot, ClaudeBot", "`GPTBot` and `ClaudeBot`"),
        ("Bing", "`bingbot`"),
        ("Gogglebot", "`Googlebot`"),
        ("Googlebot/2.1", "`Googlebot`"),
        ("GPT-Bot", "`GPTBot`"),
        ("Anthropic", "`ClaudeBot`"),
        ("*", "such as GPTBot"),
    ],
)
def test_what_is_no_crawlers_name_is_refused(scan, name, meant):
    write(".", {"crawlcontract.toml": f"[crawlers]\ndeny = ['{name}']"})
    with pytest.raises(InputError, match=meant):
        scan({"index.html": page()})


def test_a_crawler_that_is_not_known_is_judged_by_its_group(scan):
    write(".", {"crawlcontract.toml": "[crawlers]\ndeny = ['Bytespider', 'MJ12bot', 'anthropic-ai']"})
    verdict = scan(
        {"index.html": page(), "robots.txt": "User-agent: Bytespider\nUser-agent: MJ12bot\nDisallow: /"}
    )
    assert [finding.key for finding in verdict.failing] == ["anthropic-ai"]


def test_a_page_that_is_closed_twice_counts_once(scan):
    write(".", {"crawlcontract.toml": "[crawlers]\nallow = ['bingbot']"})
    closed = page(head='<meta name="bingbot" content="noindex">')
    files = {"index.html": closed, "a.html": closed + "A", "b.html": page(title="B")}
    [finding] = scan(files | {"robots.txt": "User-agent: bingbot\nDisallow: /a"}).failing
    assert "2 of 3" in finding.message
    query = "SELECT allowed_pages, blocked_pages FROM crawlers WHERE agent = 'bingbot'"
    assert crawlcontract.query("crawlcontract.duckdb", query) == [{"allowed_pages": 1, "blocked_pages": 2}]


def test_the_modelled_agent_obeys_the_group_that_it_falls_back_on(scan):
    files = {"index.html": page(), "robots.txt": "User-agent: Googlebot\nDisallow: /"}
    assert problems(scan(files, robots_agent="Applebot")) == ["ROBOTS-SITEWIDE-001 /"]
    assert problems(scan(files, robots_agent="bingbot")) == []


def test_explain_names_who_is_kept_out(scan):
    scan({"index.html": page(), "robots.txt": "User-agent: CCBot\nUser-agent: Oddbot\nDisallow: /"})
    assert "CCBot, Oddbot  robots.txt:3" in run("explain", "crawlcontract.duckdb", "/").stdout
