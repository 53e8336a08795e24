"""One source file: its wording, and the addresses that it writes outside code and comments."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from crawlcontract.model.decoding import decoded
from crawlcontract.sources.masking import PROSE_SUFFIXES, masked
from crawlcontract.sources.wording import Wording

_TEMPLATES = (
    ".html .htm .njk .liquid .hbs .ejs .erb .pug .j2 .jinja .jinja2 .tmpl .twig .php .astro .vue .svelte"
)
_CODE = ".js .jsx .mjs .cjs .ts .tsx .mts .py .css .scss .less .json .yml .yaml .toml"
SOURCE_SUFFIXES = (*PROSE_SUFFIXES, *_TEMPLATES.split(), *_CODE.split())

_DRAFT = re.compile(r"^(?:draft\s*[:=]\s*true|published\s*:\s*false)\s*(?:#.*)?$", re.M | re.I)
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
    def is_draft(self) -> bool:
        front_matter = _FRONT_MATTER.match(self.text)
        return "/_drafts/" in f"/{self.name}" or bool(front_matter and _DRAFT.search(front_matter[0]))

    @cached_property
    def wording(self) -> Wording:
        return _wording(_FRONT_MATTER.sub("", self.text))

    @cached_property
    def lines(self) -> list[str]:
        """Its lines, with code and comments left blank."""
        return masked(self.text, self.name).split("\n")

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
