"""Compares texts by the runs of words that they share."""

import string
from typing import NamedTuple

from crawlcontract.read.content import spaced

_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
# Curly quotes, dashes and the like, which generators put in the place of plain marks.
_TYPOGRAPHY = "\u2018\u2019\u201c\u201d\xab\xbb\u2026\u2013\u2014\xb6\xa0\u200b"
_RUN = 4
ALIKE = 0.5  # the share of wording that makes two texts versions of one


def words_of(text: str) -> list[str]:
    if not text.isascii():
        for mark in _TYPOGRAPHY:
            text = text.replace(mark, " ")
        text = spaced(text)
    return text.lower().encode(errors="replace").translate(_PUNCTUATION).decode().split()


class Wording(NamedTuple):
    words: frozenset[str]
    runs: frozenset[int]

    @classmethod
    def of(cls, text: str) -> Wording:
        words = words_of(text)
        runs = zip(*(words[start:] for start in range(_RUN)), strict=False)
        return cls(frozenset(words), frozenset(map(hash, runs)))

    def share_in(self, other: Wording) -> float:
        """How much of this text the other has, from 0 to 1."""
        if len(self.runs) < _RUN:
            return float(bool(self.words) and self.words <= other.words)
        return len(self.runs & other.runs) / len(self.runs)

    def fit(self, other: Wording) -> int:
        """The runs that the other has, less those that it lacks."""
        return 2 * len(self.runs & other.runs) - len(self.runs)
