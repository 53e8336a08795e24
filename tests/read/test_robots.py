import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlcontract.model import limits
from crawlcontract.read.robots import RobotsTxt


def deciding_line(text, path, agent="googlebot"):
    rule = RobotsTxt(text.encode() if isinstance(text, str) else text).for_agent(agent).blocking(path)
    return rule and rule.line


@pytest.mark.parametrize(
    ("text", "path", "line"),
    [
        ("User-agent: *\nDisallow: /shop\nDisallow: /shop/cart", "/shop/cart", 3),
        ("User-agent: *\nDisallow: /shop\nAllow: /shop", "/shop", None),
        ("User-agent: *\nDisallow: /Shop", "/shop", None),
        ("User-agent: *\nDisallow: /\nUser-agent: Googlebot/2.1\nDisallow:", "/shop", None),
        ("User-agent: googlebot-news\nDisallow: /", "/shop", None),
        ("User-agent: googlebot\n\nSitemap: /s\nUser-agent: other\nDisallow: /", "/shop", 5),
        ("Disallow: /\nUser-agent: *", "/shop", None),
        ("\ufeffUSER-AGENT: *\rdisalow: /shop # typo\r\n", "/shop", 2),
        ("User-agent: *\nDisallow: /*.pdf$", "/a.pdf?x", None),
        ("User-agent: *\nDisallow: /café", "/caf%C3%A9", 2),
        ("User-agent: *\nDisallow: /", "/robots.txt", None),
    ],
)
def test_the_deciding_line(text, path, line):
    assert deciding_line(text, path) == line


def test_what_lies_past_the_size_limit_is_dropped():
    assert deciding_line("User-agent: *\n#" + "x" * limits.ROBOTS_BYTES + "\nDisallow: /", "/") is None


@given(
    st.lists(st.tuples(st.booleans(), st.from_regex(r"/[ab/*]{0,7}\$?", fullmatch=True)), max_size=6),
    st.from_regex(r"/[ab/]{0,9}", fullmatch=True),
)
def test_the_longest_match_wins_and_allow_wins_a_tie(rules, path):
    text = "User-agent: *\n" + "".join(
        f"{'Allow' if allows else 'Disallow'}: {rule}\n" for allows, rule in rules
    )
    matches = [(len(rule), allows) for allows, rule in rules if re.match(rule.replace("*", ".*"), path)]
    assert (deciding_line(text, path) is None) is max(matches, default=(0, True))[1]


@given(st.binary())
def test_any_bytes_leave_a_later_group_in_force(junk):
    assert deciding_line(junk + b"\nUser-agent: googlebot\nDisallow: /private", "/private")


def test_wildcards_do_not_run_away():
    assert deciding_line("User-agent: *\nDisallow: /" + "*a" * 500 + "b", "/" + "a" * 30_000) is None
