"""Reads a file that a person saved, in whatever encoding and line endings."""

import re

from turbohtml.detect import detect


def decoded(body: bytes, obeys_meta: bool = True) -> str:
    """In Markdown, a `<meta charset>` is only an example."""
    sample = body if obeys_meta else re.sub(b"(?i)<meta", b"", body)
    text = body.decode(detect(sample).codec or "utf-8", errors="replace").removeprefix("\ufeff")
    return re.sub(r"\r\n?", "\n", text)


def encoding_of(body: bytes) -> str:
    """One that Python can write too. It reads a byte order mark as a character."""
    match = detect(body)
    return "utf-8" if body.isascii() else (match.encoding or "utf-8").removesuffix("-SIG")
