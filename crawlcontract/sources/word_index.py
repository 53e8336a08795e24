"""Finds sources by their words. It holds no text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from crawlcontract.model.decoding import decoded
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.wording import words_of

_DIGIT = re.compile(r"\d")
_VOTERS, _VOTES = 40, 1_500


class WordIndex:
    def __init__(self, checkout: Checkout, asked: set[str]) -> None:
        self._checkout, self._asked = checkout, asked

    def names_holding(self, words: Iterable[str]) -> list[str]:
        """The files that have all of these words, which must be among those `asked` for."""
        holders = sorted((self._by_asked_word[word] for word in words), key=len)
        return sorted(set.intersection(*holders)) if holders else []

    def holding(self, words: Iterable[str]) -> list[SourceFile]:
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

    @cached_property
    def _by_asked_word(self) -> dict[str, set[str]]:
        index = defaultdict(set)
        for name, words in self._words():
            for word in self._asked.intersection(words):
                index[word].add(name)
        return index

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
            yield name, words_of(decoded(self._checkout.body(name) or b""))
