"""Which references count, and what is made of them."""

from tests.support.sites import ORIGIN, page, problems


def test_feeds_llms_txt_and_rel_next_hold_links_and_only_rel_next_reaches(scan):
    files = {
        "index.html": page(
            head='<link rel="alternate" type="application/atom+xml" href="/f.xml"><link rel="next" href="/2">'
        ),
        "2.html": page(head='<link rel="next" href="/3">'),
        "post.html": page(),
        "f.xml": (
            '<feed xmlns="a"><entry><link href="/post"/></entry><entry><link href="/old"/></entry></feed>'
        ),
        "llms.txt": "- [Gone](/gone.md)\n```\n[Example](/in-code)\n```",
    }
    assert problems(scan(files)) == [
        "LINK-TARGET-001 /3",
        "LINK-TARGET-001 /gone.md",
        "LINK-TARGET-001 /old",
        "ORPHAN-001 /post",
    ]


def test_a_malformed_feed_is_said(scan):
    files = {
        "index.html": page(head='<link rel="alternate" type="application/rss+xml" href="/f.xml">'),
        "f.xml": "<rss>",
    }
    assert ORIGIN + "/f.xml" in [gap.subject for gap in scan(files).not_evaluated]


def test_a_lazy_loaders_placeholder_is_no_asset(scan):
    body = '<img data-src="/a-{width}.jpg"><img data-src="holder.js/9x9"><img data-srcset="/gone.jpg 2x">'
    assert problems(scan({"index.html": page(body=body)})) == ["ASSET-TARGET-001 /gone.jpg"]


def test_a_feed_that_only_a_link_names_is_read(scan):
    items = "".join(f"<item><link>{url}</link></item>" for url in ("/gone", "http://localhost:4000/a"))
    files = {
        "index.html": page("/rss.xml", "/a"),
        "a.html": page(),
        "rss.xml": f"<rss><channel>{items}</channel></rss>",
    }
    assert problems(scan(files)) == ["HOST-LEAK-002 http://localhost:4000/a", "LINK-TARGET-001 /gone"]


def test_a_line_range_needs_both_ends(scan):
    files = {
        "index.html": page(
            "#1-2", "#L3-L4", "#1-9", body='<i id="1"></i><i id="2"></i><i id="L3"></i><i id="L4"></i>'
        )
    }
    assert problems(scan(files)) == ["LINK-FRAGMENT-001 /#1-9"]


def test_one_leak_is_one_finding(scan):
    files = {
        "index.html": page(head='<link rel="stylesheet" href="http://localhost/a.css">'),
        "robots.txt": "Sitemap: http://localhost/s.xml",
    }
    assert problems(scan(files)) == [
        "HOST-LEAK-001 http://localhost/a.css",
        "HOST-LEAK-001 http://localhost/s.xml",
    ]
