"""Where something is written."""

import re
from bisect import bisect
from typing import NamedTuple

import msgspec


class Span(NamedTuple):
    """A part of a text, in characters."""

    start: int
    end: int


class Lines:
    """Turns the offsets of a text into lines and columns, which count from 1."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def number_at(self, offset: int) -> int:
        return bisect(self._starts, offset)

    def column_at(self, offset: int) -> int:
        return offset - self._starts[self.number_at(offset) - 1] + 1


class SourceLine(msgspec.Struct, frozen=True):
    """Where a person writes what a place in the build holds."""

    file: str
    line: int | None  # None where only the file is sure

    @property
    def place(self) -> str:
        return place("", self.file, self.line)


def place(url: str, file: str | None, line: int | None) -> str:
    if file:
        return f"{file}:{line}" if line else file
    return f"{url} line {line}" if line else url
