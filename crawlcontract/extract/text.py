"""Plain text in whichever encoding it was saved."""

from turbohtml.detect import detect


def decode(body: bytes) -> str:
    return body.decode(detect(body).codec or "utf-8", errors="replace").removeprefix("\ufeff")
