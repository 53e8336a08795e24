"""Observations that tell a real page from one that only looks like it."""

import copy
import re
from typing import NamedTuple

from turbohtml import Element

from crawlcontract.model import limits
from crawlcontract.read import content
from crawlcontract.read.tree import Tree

_SAMPLED_BYTES = 1024
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\f\r\x1b"))
_SCRIPT_TYPES = re.compile(r"|module|(text|application)/(x-)?(java|ecma)script.*")
# The forms in which Next.js reports a notFound() after it has sent a 200. A page that quotes one escapes it.
_NEXT_404 = re.compile(
    rb'(\$RX\("[^"]*","|<template data-dgst="|:E\{\\"digest\\":\\")NEXT_(HTTP_ERROR_FALLBACK;404|NOT_FOUND)'
)
_FOR_CRAWLERS = "a[href], link[rel~=canonical i], meta[name=robots i], meta[name=googlebot i]"


class Signs(NamedTuple):
    is_blank: bool
    runs_script: bool
    has_password: bool
    streams_404: bool
    bare_words: int | None
    late_line: int | None


def read_signs(body: bytes, tree: Tree, tags: dict[str, list[Element]], has_heading: bool) -> Signs:
    script_types = ((script.attr("type") or "").strip().lower() for script in tags["script"])
    return Signs(
        is_blank=_is_blank(body),
        runs_script=any(map(_SCRIPT_TYPES.fullmatch, script_types)),
        has_password=any((field.attr("type") or "").lower() == "password" for field in tags["input"]),
        streams_404=b"NEXT_" in body and bool(_NEXT_404.search(body)),
        bare_words=None
        if has_heading
        else content.count_words(content.visible_text(copy.deepcopy(tree.root))),
        late_line=_late_line(body, tree) if len(body) > limits.GOOGLEBOT_BYTES else None,
    )


def _is_blank(body: bytes) -> bool:
    """It has no bytes but white space, or is binary data."""
    sample = body[:_SAMPLED_BYTES]
    if sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        return len(body) == 2
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    is_binary = controls > 2 and controls * 20 > len(sample)
    return is_binary or not (sample.lstrip(b"\xef\xbb\xbf\0 \t\r\n") or body[_SAMPLED_BYTES:].strip())


def _late_line(body: bytes, tree: Tree) -> int | None:
    """The line of the first link, canonical or directive that starts past what Googlebot reads."""
    read = body[: limits.GOOGLEBOT_BYTES]
    end = read.count(b"\n") + 1, len(read.rpartition(b"\n")[2].decode(errors="replace"))
    for element in tree.root.select(_FOR_CRAWLERS):
        if (tree.line_of(element) or 0, element.source_col or 0) > end:
            return tree.line_of(element)
    return None
