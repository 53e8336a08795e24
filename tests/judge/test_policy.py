import re
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.api import configure
from crawlcontract.model.errors import InputError
from tests.support.sites import page, problems, sitemap


def policy(text, encoding="utf-8"):
    Path("crawlcontract.toml").write_text(text, encoding)


def exclusion(pattern, rule_id="CC-LINK-TARGET-001", reason="Meant", more=""):
    return f'[[exclusions]]\nrule_id = "{rule_id}"\nurl_pattern = "{pattern}"\nreason = "{reason}"\n{more}\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[genral]", "unknown key `genral`. Did you mean `general`?"),
        ("[scan]\nmax_page = 1", "Did you mean `max_pages`?"),
        ('[scan]\nhost = "netlfy"', "Did you mean `netlify`?"),
        ("[general]\nfail_on = []", "`fail_on` takes error, warning or info"),
        ('[rules]\nCC-ORPHAN-01 = "off"', "Did you mean `CC-ORPHAN-001`?"),
        ('[rules]\nCC-ORPHAN-001 = "warn"', "Did you mean `warning`?"),
        (exclusion("/a", reason=" "), "`exclusions[0].reason` is blank"),
        (exclusion("admin/*"), "malformed pattern `admin/*`"),
        ("[diff]\nmax_word_loss_percent = 101", "diff.max_word_loss_percent"),
        ("[diff]\nmax_word_loss_percent = nan", "diff.max_word_loss_percent"),
        ('[extract]\nprice = "span..price"', "`extract.price` is not a CSS selector"),
        ('[extract]\nprice = "b"\n[[parity]]\njsonld = "$.a"\nextract = "prize"', "Did you mean `price`?"),
        ("[general", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(text, message):
    policy(text)
    with pytest.raises(InputError, match=f"crawlcontract.toml.*{re.escape(message)}"):
        configure()


def test_a_bom_is_read_and_another_encoding_is_named():
    policy('[scan]\r\nhost = "nginx"', "utf-8-sig")
    assert configure().crawl.host == "nginx"
    policy('[scan]\r\nhost = "nginx"', "utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        configure()


def test_flags_win_except_over_the_public_origin():
    policy(
        '[general]\nfail_on = ["info"]\npublic_origin = "https://example.org"\n'
        "[scan]\nmax-pages = 5\nretries = 7"
    )
    judge = configure(fail_on="warning", public_origin="https://example.com", max_pages=9)
    assert (judge.fail_on, judge.crawl.max_pages, judge.crawl.retries) == (("error", "warning"), 9, 7)
    assert (judge.crawl.public_origin, len(judge.notices)) == ("https://example.org", 1)


def test_an_exclusion_drops_a_finding_or_its_sources(scan):
    policy(exclusion("/old/**") + exclusion("/legacy"))
    verdict = scan({"index.html": page("/old/a", "/legacy", "/both"), "legacy.html": page("/both", "/only")})
    [finding] = verdict.failing
    assert (finding.relative_url, [s.place for s in finding.sources]) == ("/both", ["index.html:5"])
    assert (verdict.excluded, verdict.notices) == (2, [])


def test_unused_and_expired_exclusions_are_reported(scan):
    policy(exclusion("/gone", more="expires = 2020-01-01") + exclusion("/other"))
    verdict = scan({"index.html": page("/gone")})
    assert verdict.failed
    assert ["expired" in verdict.notices[0], "unused" in verdict.notices[1]] == [True, True]


def test_a_stored_snapshot_is_judged_by_todays_policy(scan):
    files = {
        "index.html": page("/gone"),
        "a.html": page(),
        "b.html": page(),
        "sitemap.xml": sitemap("/", "/a"),
    }
    assert problems(scan(files)) == ["LINK-TARGET-001 /gone", "ORPHAN-001 /a", "ORPHAN-001 /b"]
    policy('[rules]\nCC-LINK-TARGET-001 = "off"\nCC-SITEMAP-COVERAGE-002 = "warning"')
    verdict = crawlcontract.check("crawlcontract.duckdb")
    assert (problems(verdict), verdict.failed) == (["ORPHAN-001 /b", "SITEMAP-COVERAGE-002 /a"], False)
