"""Blanks out the code and the comments of a source, and keeps its lines where they are."""

import re

_MARKDOWN = (".md", ".mdx", ".markdown", ".mdoc", ".qmd", ".rmd")
PROSE_SUFFIXES = (*_MARKDOWN, ".rst", ".inc", ".txt", ".adoc", ".asciidoc", ".org", ".textile")

_FENCE = re.compile(r"^[ \t>]*(`{3,}|~{3,})(?P<info>[^`\n]*)\n(?s:.*?)(?:^[ \t>]*\1[`~]*[ \t]*$|\Z)", re.M)
_DIRECTIVE = re.compile(r"\s*(\{(?!code|literal)[a-z]|mdx-code-block)")  # such a fence holds content
# After an ordinary paragraph or a heading. Under a list item, a tag or an admonition, indented text is
# content.
_INDENTED_CODE = re.compile(
    r"(?P<lead>(?:\A|\n\n)(?:(?:[^\W\d]|[#`]|\*\*).*\n)+\n)(?:(?: {4}|\t).*(?:\n|\Z)|\n(?= {4}|\t))+"
)
_INLINE_CODE = re.compile(r"(?<!`)(`+)(?!`)[^\n]{1,500}?(?<!`)\1(?!`)")
_HIGHLIGHT = re.compile(r"\{[{%][<% ]*highlight.{0,20000}?(?:/|end)highlight", re.S)

_REST_BODY = r"\n(?:\1 +.*\n|[ \t]*\n)*"
_REST_CODE = re.compile(r"^( *)\.\. (?:code-block|code|sourcecode|doctest)::.*" + _REST_BODY, re.M)
_REST_LITERAL = re.compile(r"^( *)(?P<lead>(?!\.\. )(?:\S.*)?::)" + _REST_BODY, re.M)
_REST_COMMENT = re.compile(r"^( *)\.\.(?: (?![_|\[])(?!.*::).*)?" + _REST_BODY, re.M)
_REST_INLINE_CODE = re.compile(r"``[^`]{1,500}``")
_ASCIIDOC_LISTING = re.compile(r"^----\n.*?^----$", re.M | re.S)

_BLOCK_COMMENT = re.compile(
    r"<!--.*?-->|\{#\s.*?#\}|\{\{?-? ?/\*.*?\*/ ?-?\}|<pre\b.*?</pre>"
    r"|\{\{!--.*?--\}\}|\{%-? ?comment\b.*?endcomment",
    re.S,
)
_LINE_COMMENT = re.compile(r"^[ \t]*(?:#|//|/?\* ).*", re.M)


def masked(text: str, name: str) -> str:
    name = name.lower()
    if name.endswith(_MARKDOWN):
        masks = [_FENCE, _INDENTED_CODE, _INLINE_CODE, _HIGHLIGHT, _BLOCK_COMMENT]
    elif name.endswith((".adoc", ".asciidoc")):
        masks = [_ASCIIDOC_LISTING, _INLINE_CODE]
    elif name.endswith(PROSE_SUFFIXES):
        text = text.expandtabs()
        masks = [_REST_CODE, _REST_LITERAL, _REST_COMMENT, _REST_INLINE_CODE, _BLOCK_COMMENT]
    else:
        masks = [_BLOCK_COMMENT, _LINE_COMMENT]
    for mask in masks:
        text = mask.sub(_blanked, text)
    return text


def _blanked(match: re.Match[str]) -> str:
    """The group `lead` is the prose that introduces the code, and stays."""
    groups = match.groupdict()
    if _DIRECTIVE.match(groups.get("info", "")):
        return match[0]
    lead = groups.get("lead", " ")
    return lead + "\n" * (match[0].count("\n") - lead.count("\n"))
