"""Reads a file that a person saved, in whatever encoding and line endings."""

import re

from turbohtml.detect import detect


def decoded(body: bytes) -> str:
    text = body.decode(detect(body).codec or "utf-8", errors="replace").removeprefix("\ufeff")
    return re.sub(r"\r\n?", "\n", text)
