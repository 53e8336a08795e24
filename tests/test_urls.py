import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlcontract.model import urls
from crawlcontract.model.patterns import Glob, UrlPattern
from crawlcontract.model.site import Site


@pytest.mark.parametrize(
    ("reference", "path"),
    [
        ("%c3%a9", "/d/%C3%A9"),
        ("é", "/d/%C3%A9"),
        ("%7Ea", "/d/~a"),
        ("a%2Fb", "/d/a%2Fb"),
        ("..\\x", "/x"),
        ("%2e%2e/%2e%2e/x", "/x"),
        (" a//b#part ", "/d/a//b"),
        ("?q=a%26b", "/d/page?q=a%26b"),
        ("HTTPS://user:secret@EXAMPLE.com:443", "/"),
    ],
)
def test_a_reference_resolves_as_in_a_browser(reference, path):
    assert urls.resolve(reference, "https://example.com/d/page") == "https://example.com" + path


@given(st.text("ab/.%2Fé ?#~7E", max_size=12))
def test_a_resolved_url_resolves_to_itself(reference):
    url = urls.resolve("/x" + reference, "https://example.com/")
    assert urls.resolve(url) == url


@pytest.mark.parametrize(
    ("url", "scope"),
    [
        ("https://example.com/docs/a", "site"),
        ("https://example.com/docs", "site"),
        ("https://cdn.example.com/a", "site"),
        ("https://example.com/docs-old/", "outside_base_path"),
        ("http://www.example.com/docs/", "twin_origin"),
        ("https://example.com.example.org/docs/", "external_origin"),
        ("https://example.com:8443/docs/", "external_origin"),
        ("https://example.com/cdn-cgi/trace", "cdn_cgi"),
        ("mailto:a@example.com", "non_http_scheme"),
        ("http://", "invalid_url"),
    ],
)
def test_scope(url, scope):
    assert Site("https://example.com/docs/", ("https://cdn.example.com",)).scope(url) == scope


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("/admin/*", "/admin/a", True),
        ("/admin/*", "/admin/a/b", False),
        ("/admin/**", "/admin/a/b", True),
        ("/admin", "/admin/", False),
        ("/a?b=1", "/a?b=1", True),
        ("/a?", "/ab", False),
        ("/café", "/caf%C3%A9", True),
        ("/a", "/a#part", True),
        ("/**#*-*", "/src/a.html#12-34", True),
        ("/**#*-*", "/src/a-b.html", False),
        ("https://example.com/a", "/a", True),
        ("https://example.org/**", "/a", False),
    ],
)
def test_a_pattern_matches_the_whole_url(pattern, path, matches):
    assert UrlPattern(pattern).matches("https://example.com" + path) is matches


@given(st.from_regex(r"(\*{0,2}[ab/]){0,5}\*{0,2}", fullmatch=True), st.text("ab/", max_size=8))
def test_a_glob_agrees_with_its_regex(pattern, text):
    regex = re.sub(r"\*+", lambda stars: "[^/]*" if stars[0] == "*" else ".*", pattern)
    assert Glob(pattern).matches(text) is bool(re.fullmatch(regex, text))


def test_a_glob_does_not_run_away():
    assert not Glob("**a" * 40 + "b").matches("a" * 2_000)
