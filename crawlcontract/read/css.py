"""The files that a style sheet names."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

lazy from tinycss2 import parse_component_value_list

from crawlcontract.model.records import Reference
from crawlcontract.read.values import is_inline

_CONDITIONS = ("namespace", "supports", "document", "-moz-document")  # their preludes load nothing


@lru_cache(maxsize=16)  # an inline sheet usually stands on every page
def css_references(text: str) -> list[Reference]:
    folded = text.lower()
    if "url(" not in folded and "@import" not in folded and "image-set(" not in folded:
        return []
    references: list[Reference] = []
    faces = 0
    blocks = [parse_component_value_list(text, skip_comments=True)]
    while blocks:
        at_rule = None
        for token in blocks.pop():
            if token.type == "at-keyword":
                at_rule = token.lower_value
            elif token.type == "{} block" and at_rule == "font-face":
                faces += 1
                references += _font_sources(token.content, f"font face {faces}")
            elif token.type == "{} block":
                blocks.append(token.content)
            elif at_rule == "import" and (token.type == "string" or _is_url(token)):
                references.append(Reference(_address(token), "import", "@import", token.source_line))
            elif at_rule not in _CONDITIONS:
                references += (
                    Reference(_address(url), "css", "url()", url.source_line) for url in _urls(token)
                )
            if token.type == "{} block" or token == ";":
                at_rule = None
    return sorted((one for one in references if not is_inline(one.written)), key=lambda one: one.line or 0)


def _font_sources(tokens: list[Any], face: str) -> list[Reference]:
    """A face's sources stand in for one another, so one that carries its own data needs no file."""
    sources = [
        Reference(_address(t), "font", "@font-face", t.source_line, face) for t in tokens if _is_url(t)
    ]
    return [] if any(source.written.startswith("data:") for source in sources) else sources


def _urls(first: Any) -> Iterator[Any]:
    tokens = [first]
    while tokens:
        token = tokens.pop()
        if _is_url(token):
            yield token
        elif token.type == "function":
            tokens += token.arguments
            if token.lower_name.endswith("image-set"):
                yield from (argument for argument in token.arguments if argument.type == "string")


def _is_url(token: Any) -> bool:
    return bool(token.type == "url" or (token.type == "function" and token.lower_name == "url"))


def _address(token: Any) -> str:
    if token.type == "function":
        return next((str(argument.value) for argument in token.arguments if argument.type == "string"), "")
    return str(token.value)
