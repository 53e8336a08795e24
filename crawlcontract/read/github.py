"""A Markdown file as GitHub shows it: which addresses become links, and which anchors it gets."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import pyromark
import regex
from turbohtml import parse_fragment

from crawlcontract.model.decoding import decoded
from crawlcontract.model.places import Lines, Span
from crawlcontract.model.records import Document, Heading, Reference, References, Summary, UnreadableError
from crawlcontract.read.content import HEADINGS, digest
from crawlcontract.read.markdown import FRONT_MATTER, OPTIONS, PARSER, markdown_references, read_markdown
from crawlcontract.read.values import is_inline

_KEPT_ELEMENTS = "a", "img", "source", "video"  # of those that name a URL
# These stay text. Each would hide the rest of the file from an HTML parser.
_ESCAPED_TAG = re.compile(
    r"<(?=/?(?:title|textarea|style|xmp|iframe|noembed|noframes|noscript|script|plaintext|template)[\s/>])",
    re.I,
)
_WITH_MATH = pyromark.Markdown(options=OPTIONS | pyromark.Options.ENABLE_MATH)
_FIRST_SETTING = re.compile(r""".*\n(?:[ \t]*(?:#.*)?\n)*[ \t]*[\w"'][\w"' .-]*(?::\s|=)""")
_NOT_IN_ANCHOR = regex.compile(r"[^\p{Alphabetic}\p{Mark}\p{Nd}\p{Pc} -]")
_BARE_START = re.compile(r"(?<![A-Za-z])https?://(?=\w)|(?<![^\s*_~(])www\.(?=\w)")
# It also stops at full-width punctuation, which no author means to be a part of it.
_BARE_REST = re.compile(r"""(?:[^\s<>|()\[\]"\u3000-\u303f\uff00-\uff20]|\([^\s<()]*\)|\[[^\s<\[\]]*\])*""")


def read_github_markdown(body: bytes) -> Document:
    text = FRONT_MATTER.sub(_blank_if_settings, decoded(body, obeys_meta=False))
    if text.count("\0") > len(text) // 4:
        raise UnreadableError("it is not text, or is UTF-16 without a byte order mark")
    markdown, lines = read_markdown(text, _WITH_MATH), Lines(text)
    references = [
        *markdown_references(text, markdown, lines),
        *(one for span in markdown.text_with_urls for one in _bare_urls(text, span, lines)),
    ]
    shown = [
        one
        for one in references
        if one.element in _KEPT_ELEMENTS and (one.usage == "link" or not is_inline(one.written))
    ]
    root = parse_fragment(_ESCAPED_TAG.sub("&lt;", PARSER.html(text)))
    elements = list(root.iter_elements(HEADINGS))
    slugs = list(anchors_of(element.text for element in elements))
    # Unlike a browser, GitHub takes the name of any element.
    names = (element.attr(key) for element in root.select("[id], [name]") for key in ("id", "name"))
    return Document(
        Summary("markdown", digest(body)),
        References.of(shown),
        anchors=list(dict.fromkeys([*slugs, *map(str.lower, filter(None, names))])),
        headings=[
            Heading(int(element.tag[1]), " ".join(element.text.split()), None, slug)
            for element, slug in zip(elements, slugs, strict=True)
        ],
    )


def _blank_if_settings(front_matter: re.Match[str]) -> str:
    """Otherwise the file just starts with a rule."""
    text = front_matter[0]
    return "\n" * text.count("\n") if _FIRST_SETTING.match(text) else text


def anchors_of(headings: Iterable[str]) -> Iterator[str]:
    """One that is taken gets the next free number."""
    taken, repeats = set[str](), Counter[str]()
    for heading in headings:
        anchor = first = _NOT_IN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        while anchor in taken:
            repeats[first] += 1
            anchor = f"{first}-{repeats[first]}"
        taken.add(anchor)
        yield anchor


def _bare_urls(text: str, within: Span, lines: Lines) -> Iterator[Reference]:
    """One may run on past the span, since the parser takes the marks in a URL for emphasis."""
    position = within.start
    while start := _BARE_START.search(text, position, within.end):
        rest = _BARE_REST.match(text, start.start())
        assert rest
        position = rest.end()
        url = html.unescape(re.sub(r"(?:&\w+;)$", "", rest[0])) if ";" in rest[0] else rest[0]
        url = re.sub(r"\\(?=[^A-Za-z0-9])", "", url).rstrip("?!.,:;*_~'\\")
        address = f"http://{url}" if url.startswith("www.") else url
        yield Reference(address, "link", "a", lines.number_at(start.start()), url)
