"""Blanks out the code and the comments of a source. Every other character stays where it is."""

import re
from collections.abc import Iterable

from crawlcontract.model.places import Span
from crawlcontract.model.repository import MARKDOWN_SUFFIXES
from crawlcontract.read.markdown import FRONT_MATTER, Link, read_markdown
from crawlcontract.sources.helpers import filled

_MARKDOWN = (*MARKDOWN_SUFFIXES, ".mdx", ".mdoc", ".qmd", ".rmd")
PROSE_SUFFIXES = (*_MARKDOWN, ".rst", ".inc", ".txt", ".adoc", ".asciidoc", ".org", ".textile")

# Generators read Markdown under a tag, an admonition or a tab. CommonMark does so under a list item.
_CONTAINER = re.compile(r"^([ \t]*)(?:<(?!https?:|!)[/\w]|(?:!!|\?\?|==(?== +\")|::|\{[{%]))", re.M)
_CONTENT_FENCE = re.compile(r"\s*(\{(?!code|literal)[a-z]|mdx-code-block)")
_FENCE_MARKS = re.compile(r"\A.*|(?:`{3,}|~{3,})\s*\Z")
_NESTED_FENCES = 4
_HIGHLIGHT = re.compile(r"\{[{%][<% ]*highlight.{0,20000}?(?:/|end)highlight", re.S)

_REST_BODY = r"\n(?:\1 +.*\n| *\n)*"
_REST_CODE = re.compile(r"^( *)\.\. (?:code-block|code|sourcecode|doctest)::.*" + _REST_BODY, re.M)
_REST_LITERAL = re.compile(r"^( *)(?!\.\. )(?:\S.*)?::(?P<code>" + _REST_BODY + ")", re.M)
_REST_COMMENT = re.compile(r"^( *)\.\.(?: (?![_|\[])(?!.*::).*)?" + _REST_BODY, re.M)
_REST_INLINE_CODE = re.compile(r"``[^`]{1,500}``")
_ASCIIDOC_CODE = re.compile(r"^----\n(?s:.*?)^----$|`[^`\n]{1,500}`", re.M)

_BLOCK_COMMENT = re.compile(
    r"<!--.*?(?:-->|\Z)|\{#\s.{0,5000}?#\}|\{\{?-? ?/\*.{0,5000}?\*/ ?-?\}|<pre\b.*?(?:</pre>|\Z)"
    r"|\{\{!--.{0,5000}?--\}\}|\{%-? ?comment\b.*?(?:endcomment|\Z)",
    re.S,
)
_LINE_COMMENT = re.compile(r"^[ \t]*(?:#|//|/?\* ).*", re.M)


def masked(text: str, name: str) -> tuple[str, list[Link]]:
    """With the links that are left, if it is Markdown."""
    name, links = name.lower(), list[Link]()
    if name.endswith(_MARKDOWN):
        code, links = _markdown(text)
        text, masks = blanked(text, code), [_HIGHLIGHT, _BLOCK_COMMENT]
    elif name.endswith((".adoc", ".asciidoc")):
        masks = [_ASCIIDOC_CODE]
    elif name.endswith(PROSE_SUFFIXES):
        text = text.replace("\t", " ")
        masks = [_REST_CODE, _REST_LITERAL, _REST_COMMENT, _REST_INLINE_CODE, _BLOCK_COMMENT]
    else:
        masks = [_BLOCK_COMMENT, _LINE_COMMENT]
    for mask in masks:
        text = blanked(text, [Span(*one.span(one.lastgroup or 0)) for one in mask.finditer(text)])
    return text, [link for link in links if text[slice(*link.span)].strip()]


def blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, position = list[str](), 0
    for start, end in sorted(spans):
        if end > position:
            start = max(start, position)
            pieces += text[position:start], "\n".join(" " * len(line) for line in text[start:end].split("\n"))
            position = end
    return "".join((*pieces, text[position:]))


def without_front_matter(text: str, original: str) -> str:
    """`text` is the original, or a masked form of it."""
    front_matter = FRONT_MATTER.match(original)
    return blanked(text, [Span(*front_matter.span())]) if front_matter else text


def _markdown(text: str) -> tuple[list[Span], list[Link]]:
    """Its code and its links. What generators add to Markdown is first given a form that CommonMark has."""
    text = without_front_matter(text, text)
    containers = [one.end() for one in _CONTAINER.finditer(text)]
    pieces = zip([0, *containers], [*(end - 2 for end in containers), None], strict=True)
    one_word_each = filled(text)
    text = "- ".join(one_word_each[start:end] for start, end in pieces)
    for _ in range(_NESTED_FENCES):
        markdown = read_markdown(text)
        fences = [
            Span(start + mark.start(), start + mark.end())
            for (start, end), info in markdown.code_blocks
            if info and _CONTENT_FENCE.match(info)
            for mark in _FENCE_MARKS.finditer(text[start:end])
        ]
        if not fences:
            break
        text = blanked(text, fences)
    return markdown.inline_code + [block.span for block in markdown.code_blocks], markdown.links
