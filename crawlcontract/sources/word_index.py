"""Finds sources by their words. It holds no text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from urllib.parse import unquote

from crawlcontract.model.decoding import decoded
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.wording import words_of

_DIGIT = re.compile(r"\d")
_VOTERS, _VOTES = 40, 1_500


class WordIndex:
    def __init__(self, checkout: Checkout) -> None:
        self._checkout, self._expected = checkout, set[str]()
        self._by_asked_word: dict[str, set[str]] = {}

    def expect(self, words: Iterable[str]) -> None:
        """Names words that will be asked for, so that one pass over the files finds them all."""
        self._expected.update(word for word in words if word not in self._by_asked_word)

    def names_holding(self, words: Sequence[str]) -> list[str]:
        """The files that have all of these words."""
        self.expect(words)
        if not self._expected.isdisjoint(words):
            self._find_expected()
        holders = sorted((self._by_asked_word[word] for word in words), key=len)
        return sorted(set.intersection(*holders)) if holders else []

    def holding(self, words: Sequence[str]) -> list[SourceFile]:
        return self._published(self.names_holding(words))

    def resembling(self, words: Iterable[str]) -> list[SourceFile]:
        """The few files that have the most of the rarest of these words."""
        votes, cast = Counter[str](), 0
        for holders in sorted(filter(None, map(self._by_word.get, sorted(words))), key=len)[:_VOTERS]:
            votes.update(holders)
            if (cast := cast + len(holders)) > _VOTES:
                break
        most = max(votes.values(), default=0)
        return self._published(name for name, count in votes.most_common(40) if count >= 0.6 * most)

    def _published(self, names: Iterable[str]) -> list[SourceFile]:
        return [file for file in map(self._checkout.file, names) if file and not file.is_draft]

    def _find_expected(self) -> None:
        expected, self._expected = self._expected, set()
        self._by_asked_word |= {word: set() for word in expected}
        for name, words in self._words():
            for word in expected.intersection(words):
                self._by_asked_word[word].add(name)

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        """Without the words that have a digit, since hashes and ids would fill the memory."""
        index: dict[str, list[str]] = {}
        for name, words in self._words():
            for word in set(words):
                if word in index:
                    index[word].append(name)
                elif not _DIGIT.search(word):
                    index[word] = [name]
        return index

    def _words(self) -> Iterator[tuple[str, list[str]]]:
        for name in self._checkout.sources:
            yield name, words_of(unquote(decoded(self._checkout.body(name) or b"")))
