import httpx
import pytest

from tests.support.command import refusal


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
        ("nothing", 404),
        ("links?page=x&sort='", 200),
    ],
)
def test_a_wrong_address_is_no_crash(address, view, status):
    assert get(address + view).status_code == status


def test_a_taken_port_is_named(address, demo):
    taken = address.removeprefix("http://").rstrip("/")
    assert f"Cannot listen on {taken}" in refusal("serve", demo, "--addr", taken)
