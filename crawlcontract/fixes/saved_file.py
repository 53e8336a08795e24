"""A source as it is saved, so that an edit keeps its encoding, its byte order mark and its line ends."""

import re
from collections.abc import Mapping

from crawlcontract.model.decoding import decoded, encoding_of

Edits = Mapping[tuple[int, int], tuple[str, str]]  # the old and the new text at each line and column


class SavedFile:
    def __init__(self, body: bytes) -> None:
        """Raises UnicodeError or LookupError unless writing it again gives the same bytes."""
        self._encoding = encoding_of(body)
        text = body.decode(self._encoding)
        self._mark = "\ufeff" * text.startswith("\ufeff")
        self._lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text.removeprefix("\ufeff"))
        if self.edited({}) != body or decoded(text.encode()) != decoded(body):
            raise UnicodeError

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def edited(self, edits: Edits) -> bytes:
        pieces: dict[int, list[str]] = {}
        taken: dict[int, int] = {}
        for (number, column), (old, new) in sorted(edits.items()):
            pieces.setdefault(number, []).extend((self.line(number)[taken.get(number, 0) : column - 1], new))
            taken[number] = column - 1 + len(old)
        lines = (
            "".join(pieces[number]) + line[taken[number] :] if number in pieces else line
            for number, line in enumerate(self._lines, 1)
        )
        return (self._mark + "".join(lines)).encode(self._encoding)
