import pytest

from crawlcontract.model.records import Selector, Selectors, UnreadableError
from crawlcontract.model.site import Site
from crawlcontract.read.html import read_html
from crawlcontract.read.resolution import resolve
from tests.support.sites import ORIGIN


def read(html, content_type=None, selectors=()):
    body = html.encode() if isinstance(html, str) else html
    return read_html(body, content_type, Selectors(extracts=selectors))


def targets(document):
    resolved = resolve(document, ORIGIN + "/d/page", Site(ORIGIN + "/"))
    named = [resolved.targets[index] for index in resolved.indexes]
    return [target and target.removeprefix(ORIGIN) for target in named]


@pytest.mark.parametrize(
    ("declaration", "encoding", "content_type"),
    [
        ("", "utf-8", None),
        ("", "utf-8-sig", None),
        ("", "utf-16", None),
        ('<meta charset="windows-1252">', "cp1252", None),
        ("", "latin-1", "text/html; charset=ISO-8859-1"),
        ("", "utf-8", "text/html; charset=unheard-of"),
    ],
)
def test_any_encoding_gives_the_same_facts(declaration, encoding, content_type):
    document = read(f'{declaration}<title>Café</title><A HREF="é">x</A>'.encode(encoding), content_type)
    assert (document.summary.title, targets(document)) == ("Café", ["/d/%C3%A9"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_line_ending_gives_the_same_lines(newline):
    assert read(newline.join(["<p>", "", '<a href="a">']).encode()).references.line == [3]


def test_lines_are_counted_past_65535():
    filler = "<span>code</span>\n" * 70_000
    document = read(f'<a href="first"></a><pre>{filler}</pre><a href="last"></a></html>\n<img src="late">')
    assert document.references.line == [1, 70_001, 70_002]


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
    assert (document.references.region, document.references.text) == (["nav", "main"], ["Home", "A b"])


@pytest.mark.parametrize(
    ("html", "words", "headings"),
    [
        ("<p>one</p><p>t<b>w</b>o</p>", 2, 0),
        ("<header><h1>Site</h1></header><h2>one</h2><script>x y</script><footer>z</footer>", 1, 1),
        ("<p>outside</p><main><h1>one</h1> <aside>two</aside></main>", 2, 1),
        ("<p>日本語です。 word</p>", 6, 0),
        ("<ol><li>one<li>two</ol><table><td>3<td>4</table><pre>five<div>six</div></pre>", 6, 0),
        ('<main>one</main><div hidden id="S:0"><h1>two</h1></div><div hidden>no</div>', 2, 1),
        ('<x-y><template shadowrootmode="open"><p>one</p></template></x-y><template>no</template>', 1, 0),
        ('<a href="/"><h2>one</h2>two</a>', 2, 1),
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


def test_deep_nesting_is_read_whole():
    assert targets(read("<div>" * 100_000 + '<a href="/a">')) == ["/a"]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<TEMPLATE><div><a href="/in"></TEMPLATE ><a href="/out">', ["/out"]),
        ('<x-y><template shadowrootmode="closed"><a href="/in">x</a></template></x-y>', ["/in"]),
        ('<svg><a xlink:href="/a"></a><a href="/b"></a><use href="#icon"/></svg>', ["/a", "/b"]),
        ('<p><a href="/a">one<p>two<p>three', ["/a"]),
        ('<script src="/a.js"/><a href="/swallowed">', ["/a.js"]),
        ('<noscript><template><a href="/in"></a></template><a href="/a">', ["/a"]),
    ],
)
def test_references_are_those_that_a_browser_sees(html, expected):
    assert targets(read(html)) == expected


def test_what_noscript_holds_keeps_its_line_and_region_and_does_not_end_the_head():
    document = read(
        '<noscript><img src="p.gif"></noscript><link rel="canonical" href="/">\n'
        '<footer><noscript>\n<a\nhref="/plain">x</a></noscript></footer>'
    )
    assert (document.references.line, document.references.region) == ([1, 3], ["body", "footer"])
    assert document.declarations[0].in_head


XHTML = "application/xhtml+xml"


def test_xhtml_is_read_as_xml():
    document = read(
        b'<?xml version="1.0" encoding="iso-8859-1"?>\n<!DOCTYPE html PUBLIC "XHTML 1.1" "x.dtd">\n'
        b'<html><head><title>Caf\xe9&nbsp;bar</title><script src="/a.js"/>\n'
        b'<link rel="canonical" href="/"/></head><body><p>one</p><a\n href="/a" id="x">two</a></body></html>',
        XHTML,
    )
    assert (targets(document), document.references.line) == (["/a", "/a.js"], [4, 3])
    assert (document.summary.title, document.summary.word_count) == ("Café bar", 2)
    assert (document.anchors, document.declarations[0].in_head) == (["x"], True)
    with pytest.raises(UnreadableError, match=r"not well-formed XML.*line 2"):
        read("<html>\n<p></html>", XHTML)


def test_a_title_and_each_meta_tag_are_kept_as_written():
    document = read('<title>The <template> element</title><meta property="OG:Type" content="A b">')
    assert document.summary.title == "The <template> element"
    assert document.metas == [("property", "og:type", "A b", 1)]


def test_a_directive_is_recorded_for_any_crawler():
    document = read(
        '<meta name="ia_archiver" content="noindex"><meta name="description" content="None of it">'
    )
    assert [(one.agent, one.directive) for one in document.directives] == [("ia_archiver", "noindex")]
