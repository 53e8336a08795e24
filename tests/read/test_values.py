import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlcontract.read import values

PARSERS = [
    lambda text: list(values.srcset_urls(text)),
    values.refresh,
    lambda text: list(values.link_header(text)),
    lambda text: list(values.robots_directives(text, 1)),
]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("a.png 1x, b.png 2x", ["a.png", "b.png"]),
        ("a,b.png 100w,c.png", ["a,b.png", "c.png"]),
        (" ,a.png,, b.png (x, y) 2x", ["a.png", "b.png"]),
        ("", []),
    ],
)
def test_srcset(value, expected):
    assert list(values.srcset_urls(value)) == expected


@given(st.lists(st.from_regex(r"[a-z/][a-z,/.]{0,6}[a-z]", fullmatch=True), max_size=5))
def test_srcset_gives_back_the_urls_that_it_was_made_of(addresses):
    assert list(values.srcset_urls(",".join(f"{address} 2x" for address in addresses))) == addresses


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("0; /x", (0, "/x")),
        ("0,url='/x'junk", (0, "/x")),
        ("3 URL = /x", (3, "/x")),
        (".9;url=/x", (0, "/x")),
        ("5", None),
        ("-1; url=/x", None),
        ("1url=/x", None),
        ("url=/x", None),
    ],
)
def test_refresh(value, expected):
    assert values.refresh(value) == expected


def test_a_link_header_splits_only_outside_brackets_and_quotes():
    header = '</a,b;c>; REL="canonical next"; rel=other; title="x, y", </d>;rel=alternate'
    assert list(values.link_header(header)) == [
        ("/a,b;c", {"rel": "canonical next", "title": "x, y"}),
        ("/d", {"rel": "alternate"}),
    ]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("NoIndex, nofollow", ["* noindex", "* nofollow"]),
        ("max-image-preview:none", ["* max-image-preview"]),
        ("nosnippet, otherbot: noindex, nofollow", ["* nosnippet", "otherbot noindex", "otherbot nofollow"]),
        ("unavailable_after: Fri, 25 Jun 2010 15:00:00 PST, noindex", ["* unavailable_after", "* noindex"]),
    ],
)
def test_a_header_names_its_agents(value, expected):
    assert [f"{one.agent} {one.directive}" for one in values.robots_directives(value, 1)] == expected


@given(st.lists(st.sampled_from([*"<>;,:=\"'\\( 0.a\n²", "url", "unavailable_after:", "9999-12-31"])))
def test_no_value_crashes_a_parser(pieces):
    text = "".join(pieces)
    assert all(parse(text) == parse(text) for parse in PARSERS)


@pytest.mark.parametrize("piece", [" ", ",", "<", "(", "0", "a", '<a>;b="', "a:", "\\"])
def test_no_value_makes_a_parser_run_away(piece):
    assert all(len(parse(piece * 50_000) or ()) <= 100_000 for parse in PARSERS)


@pytest.mark.parametrize(
    "date", ["Friday, 25-Jun-10 15:00:00 GMT", "Fri, 25 Jun 2010 15:00:00 GMT", "2010-06-25T15:00Z"]
)
def test_each_form_of_date_is_read(date):
    [directive] = values.robots_directives(f"unavailable_after: {date}", 1)
    assert directive.until == 1_277_478_000
