import pytest

from crawlcontract.extract.html import Extractor
from crawlcontract.extract.records import Selector, UnreadableError
from crawlcontract.site import Site
from tests.support.sites import ORIGIN


def read(html, content_type=None, selectors=()):
    body = html.encode() if isinstance(html, str) else html
    return Extractor(Site(ORIGIN + "/"), selectors=selectors).read(body, ORIGIN + "/d/page", content_type)


def targets(document):
    return [target and target.removeprefix(ORIGIN) for target in document.links.target]


@pytest.mark.parametrize(
    ("declaration", "encoding", "content_type"),
    [
        ("", "utf-8", None),
        ("", "utf-8-sig", None),
        ("", "utf-16", None),
        ('<meta charset="windows-1252">', "cp1252", None),
        ("", "latin-1", "text/html; charset=ISO-8859-1"),
    ],
)
def test_any_encoding_gives_the_same_facts(declaration, encoding, content_type):
    document = read(f'{declaration}<title>Café</title><A HREF="é">x</A>'.encode(encoding), content_type)
    assert (document.summary.title, targets(document)) == ("Café", ["/d/%C3%A9"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_line_ending_gives_the_same_lines(newline):
    assert read(newline.join(["<p>", "", '<a href="a">']).encode()).links.line == [3]


def test_lines_are_counted_past_65535():
    filler = "<span>code</span>\n" * 70_000
    document = read(f'<a href="first"></a><pre>{filler}</pre><a href="last"></a></html>\n<img src="late">')
    assert document.links.line == [1, 70_001, 70_002]


def test_nothing_is_lost_after_a_bad_byte_or_the_end_of_html():
    assert targets(read(b'<html><p>\xff\x00</p><a href="/a"></a></html><a href="/b"></a>')) == ["/a", "/b"]


def test_the_first_base_rebases_even_a_fragment():
    assert targets(read('<base href="../x/"><base href="/y/"><a href="a"></a><a href="#b">')) == [
        "/x/a",
        "/x/",
    ]


def test_templates_comments_and_scripts_hold_no_links_or_anchors():
    link = '<a id="a" href="/a"></a>'
    document = read(f"<template>{link}</template><!-- {link} --><script>'{link}'</script>")
    assert (targets(document), document.anchors) == ([], [])


@pytest.mark.parametrize(
    "content", ["<div>", "<tr><td>x", "<table><tr><td></table>", "<template><div></template>"]
)
def test_a_template_ends_at_its_end_tag(content):
    template = f'<template id="t">{content}<a href="/in"></template>'
    document = read(f'<head>{template}<link rel="canonical" href="/"></head><a href="/out">')
    assert (targets(document), document.declarations[0].in_head) == (["/out"], True)


def test_a_link_knows_its_region_and_its_text():
    document = read(
        '<nav><a href="/"><img alt="Home"></a></nav><div role="main"><a href="/"> A\n<b>b</b></a>'
    )
    assert (document.links.region, document.links.text) == (["nav", "main"], ["Home", "A b"])


@pytest.mark.parametrize(
    ("html", "words", "headings"),
    [
        ("<p>one</p><p>t<b>w</b>o</p>", 2, 0),
        ("<header><h1>Site</h1></header><h2>one</h2><script>x y</script><footer>z</footer>", 1, 1),
        ("<p>outside</p><main><h1>one</h1> <aside>two</aside></main>", 2, 1),
        ("<p>日本語です。 word</p>", 6, 0),
        ("", 0, 0),
    ],
)
def test_counts_are_of_the_main_content(html, words, headings):
    summary = read(html).summary
    assert (summary.word_count, summary.heading_count) == (words, headings)


def test_a_qualified_canonical_is_ignored():
    assert read('<link rel="canonical" media="print" href="/a">').declarations == []


def test_a_refresh_in_noscript_is_a_redirect_only_beside_a_script_that_redirects():
    refresh = '<noscript><meta http-equiv="refresh" content="0; url=/new"></noscript>'
    assert read(refresh + '<script src="/app.js"></script>').declarations == []
    assert len(read(refresh + '<script>location = "/new"</script>').declarations) == 1


def test_an_extract_reads_text_or_an_attribute():
    selectors = Selector("text", "//b", None), Selector("value", "//b", "title")
    assert read('<b title="x"> a\n b</b>', selectors=selectors).extracts == [
        ("text", "a b", 1),
        ("value", "x", 1),
    ]


def test_deep_nesting_is_read_whole_or_refused():
    assert targets(read("<div>" * 2_000 + '<a href="/a">')) == ["/a"]
    with pytest.raises(UnreadableError, match="nest over 2,048"):
        read("<div>" * 3_000 + '<a href="/a">')
