"""One source file: its wording, and the addresses that it writes outside code and comments."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from crawlcontract.model.decoding import decoded
from crawlcontract.tracing.wording import Wording

_MARKDOWN = (".md", ".mdx", ".markdown", ".mdoc", ".qmd", ".rmd")
PROSE_SUFFIXES = (*_MARKDOWN, ".rst", ".inc", ".txt", ".adoc", ".asciidoc", ".org", ".textile")
_TEMPLATES = (
    ".html .htm .njk .liquid .hbs .ejs .erb .pug .j2 .jinja .jinja2 .tmpl .twig .php .astro .vue .svelte"
)
_CODE = ".js .jsx .mjs .cjs .ts .tsx .mts .py .css .scss .less .json .yml .yaml .toml"
SOURCE_SUFFIXES = (*PROSE_SUFFIXES, *_TEMPLATES.split(), *_CODE.split())

# A fence that holds a directive, such as ```{note}, is content.
_MARKDOWN_CODE = re.compile(
    r"^[ \t>]*(`{3,}|~{3,})[ "
    r"\t]*(?!\{(?!code|literal)[a-z]|mdx-code-block)[^`\n]*\n(?s:.*?)(?:^[ \t>]*\1[`~]*[ \t]*$|\Z)"
    r"|^[ \t>]*(?:`{3,}|~{3,})(?:\{.*\n(?s:.*?)^[ \t>]*(?:`{3,}|~{3,})(?P<content>)[ \t]*$)"
    r"|(?<!`)(`+)(?!`)[^\n]{1,500}?(?<!`)\3(?!`)"
    r"|\{[{%][<% ]*highlight(?s:.{0,20000}?)(?:/|end)highlight",
    re.M,
)
_REST_CODE = re.compile(
    r"^( *)(?:\.\. (?:code-block|code|sourcecode|doctest)::.*|(?!\.\. )\S.*::|::|\.\.(?: "
    r"(?![_|\[])(?!.*::).*)?)\n"
    r"(?:\1 +.*\n|[ \t]*\n)*|``[^`]{1,500}``|^----\n(?s:.*?)^----$",
    re.M,
)
_COMMENTS = re.compile(r"<!--.*?-->|\{#\s.*?#\}|\{\{?-? ?/\*.*?\*/ ?-?\}|<pre\b.*?</pre>", re.S)
_LINE_COMMENTS = re.compile(r"^[ \t]*(?:#|//|/?\* ).*", re.M)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n", re.S)
_ADDRESS = re.compile(
    r"""(?:\]\(\s*<?|\]:[ \t]+<?|<(?=[^\s<>]+>`|https?:)|url\(|\b(?:link|xref|image):{1,2}(?!\s)
        |\b(?:href|src|to)=(?![{"'])|^[ \t]*(?:\.\.\ [^\n]*?:|(?:-\ )?[\w :-]+:)\s+(?=\S*[/.]\S*[ \t]*$)
        |(?=https?://))
        ((?!["'{])(?:[^\s"'<>()\[\]`]|\([^\s()]*\))+)
      |"([^\s"<>{}]+)"|'([^\s'<>{}]+)'""",
    re.M | re.X,
)
_MARKUP = re.compile(
    r"\]\([^)]*\)|\]\[[^]]*\]|<[^<>]*>|\{[{%].*?[%}]\}|:[\w:-]+:(?=`)|^\.\. .*|^\[.*\]: .*", re.M
)


class Address(NamedTuple):
    text: str
    line: int


@dataclass(eq=False)
class SourceFile:
    name: str
    body: bytes

    def __lt__(self, other: "SourceFile") -> bool:
        return self.name < other.name

    @property
    def is_prose(self) -> bool:
        return self.name.lower().endswith(PROSE_SUFFIXES)

    @property
    def text(self) -> str:
        return decoded(self.body)

    @cached_property
    def wording(self) -> Wording:
        return _wording(_FRONT_MATTER.sub("", self.text))

    @cached_property
    def lines(self) -> list[str]:
        """Its lines, with code and comments left blank."""
        name, text = self.name.lower(), self.text
        masks = [_COMMENTS, _LINE_COMMENTS]
        if self.is_prose:
            masks = [_MARKDOWN_CODE if name.endswith(_MARKDOWN) else _REST_CODE, _COMMENTS]
        for mask in masks:
            text = mask.sub(_blanked, text)
        return text.split("\n")

    @cached_property
    def addresses(self) -> list[Address]:
        text = "\n".join(self.lines)
        breaks = [match.start() for match in re.finditer("\n", text)]
        return [
            Address(match[group], bisect(breaks, match.start(group)) + 1)
            for match in _ADDRESS.finditer(text)
            if (group := match.lastindex)
        ]

    def near(self, line: int, reach: int) -> str:
        return "\n".join(self.lines[max(line - 1 - reach, 0) : line + reach])

    def passage(self, line: int) -> Wording:
        return _wording(self.near(line, 2))


def _wording(text: str) -> Wording:
    return Wording.of(_MARKUP.sub(" ", text))


def _blanked(match: re.Match[str]) -> str:
    if match.groupdict().get("content") is not None:
        return match[0]
    # The sentence that ends in reST's `::` is prose.
    first, _, _ = match[0].partition("\n")
    return (first if first.endswith("::") and ".. " not in first else " ") + "\n" * match[0].count("\n")
