import httpx
import pytest

from tests.support.command import refusal
from tests.support.sites import page, write


def get(url, **headers):
    return httpx.get(url, headers={k.replace("_", "-"): v for k, v in headers.items()}, trust_env=False)


def test_it_sends_a_strict_policy(address):
    response = get(address)
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; style-src 'self';")


@pytest.mark.parametrize(
    "headers",
    [{"Host": "rebound.example.org"}, {"Origin": "https://example.org"}, {"Sec_Fetch_Site": "cross-site"}],
)
def test_another_site_is_turned_away(address, headers):
    assert get(address + "sql?q=FROM pages", **headers).status_code == 403


@pytest.mark.parametrize(
    ("view", "status"),
    [
        ("url?u=/never", 404),
        ("sql.csv?q=FROM glob('*')", 400),
        ("sql?q=SELECT INTERVAL 2000000000 DAY", 200),
        ("nothing", 404),
        ("links?page=x&sort='", 200),
    ],
)
def test_a_wrong_address_is_no_crash(address, view, status):
    assert get(address + view).status_code == status


def test_a_taken_port_is_named(address, demo):
    taken = address.removeprefix("http://").rstrip("/")
    assert f"Cannot listen on {taken}" in refusal("serve", demo, "--addr", taken)


def test_it_follows_the_policy_and_the_rules(scan, serve_snapshot):
    policy = "[[exclusions]]\nrule_id = 'CC-LINK-*'\nurl_pattern = '/gone'\nreason = 'Soon'"
    rule = "/*\nid = 'OURS'\nversion = 1\nseverity = 'error'\ntitle = 'Ours'\n*/"
    rule += "SELECT url, 'Is a page' AS message FROM pages"
    files = {"index.html": page("/gone")}
    write(".", {"crawlcontract.toml": policy, "ours/ours.sql": rule + " WHERE false"})
    scan(files)
    address = serve_snapshot("crawlcontract.duckdb")
    assert "Passed" in get(address).text
    write(".", {"crawlcontract.toml": "[scan]\nrules = 'ours'"})
    scan(files)
    assert "Failed: 1 error" in get(address).text
    write(".", {"ours/ours.sql": rule})
    assert "Failed: 2 errors" in get(address).text
