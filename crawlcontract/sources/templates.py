"""Finds the line of a template, a data file or a configuration that writes or computes an address."""

import glob
import re
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import NamedTuple

from crawlcontract.sources.addresses import Likeness, Wanted, names_in
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.content import Writing
from crawlcontract.sources.helpers import EXPRESSION, filled
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.source_file import Address, Position, SourceFile
from crawlcontract.sources.word_index import WordIndex
from crawlcontract.sources.wording import words_of

_IN_ATTRIBUTE = re.compile(r"(?:(?:href|src|to)\s*[=:]|url\()[^\n]*\Z")
_IN_HEAD_TAG = re.compile(r"<(?:link|meta|script)\b[^<>]*\Z")
_LABEL = re.compile(r"""\b(?:label|text|title|name)["']?: +["']?\w""")
_ROUTE = re.compile(r"(?:^|/)pages/((?!_)(?!.*(?:/_|layout|components/)).*)")
_MOST_RIVALS = 200
_ATTRIBUTES, _NOINDEX = ("href", "src", "content"), ("noindex", "robots")
ASKED_WORDS = {*_ATTRIBUTES, *_NOINDEX}
_IN_ANY_ADDRESS = re.compile(r"https?|www|index|html?|[\W_]")
_CONDITION = re.compile(r"\b(?:if|unless|with|when|elif|elsif)\b|&&|\?")
_CONDITION_REACH = 200
_OF_EVERY_PAGE = {"title", "description", "layout", "date", "url", "content"}


class Literals:
    """The templates, data files and configurations that write one whole address."""

    def __init__(self, found: list[Writing]) -> None:
        exact = [one for one in found if one.likeness >= Likeness.PATH]
        shared = [one for one in exact if not one.file.is_prose]
        self._writings = shared if len(shared) <= _MOST_RIVALS else []
        self._is_in_prose = any(one.file.is_prose for one in exact)

    def line(self, page_url: str, label: str | None, is_content: bool) -> Position | None:
        """The one that can have made this link, by its text."""
        if is_content and self._is_in_prose:
            return None
        words = set(words_of(label or ""))
        likely = [one for one in self._writings if not _is_another_page(one.file, page_url)]
        if words:
            likely = [one for one in likely if _is_labelled(one, words)] or list(
                filter(_has_no_label, likely)
            )
        return likely[0].edit if len({one.edit[:2] for one in likely}) == 1 else None


def _is_another_page(file: SourceFile, url: str) -> bool:
    """Where files are routes, a page's own link is in no other page's menu."""
    route = _ROUTE.search(file.name)
    if not route or "[" in route[1]:
        return False
    names, in_url = names_in(route[1]), names_in(url)
    return names != in_url[-len(names) :] if names else len(in_url) > 1


def _is_labelled(writing: Writing, words: set[str]) -> bool:
    if writing.address.label:
        return words.issuperset(words_of(writing.address.label))
    return words.issubset(words_of(" ".join(writing.file.beside(writing.address))))


def _has_no_label(writing: Writing) -> bool:
    """It is the address of a tag whose text is computed or translated."""
    before, after = writing.file.beside(writing.address)
    if writing.address.label or _IN_HEAD_TAG.search(before):
        return False
    return bool(_IN_ATTRIBUTE.search(before)) and not _LABEL.search(before + after)


class _Computed(NamedTuple):
    """A tag whose address is in part an expression."""

    edit: Position
    element: str
    relation: str | None
    pattern: str
    fixed_letters: int
    label: list[str]


class Templates:
    def __init__(self, checkout: Checkout, index: WordIndex) -> None:
        self._checkout, self._index = checkout, index
        self.computing_line = cache(self._find_computing_line)

    def _find_computing_line(self, wanted: Wanted, element: str, label: str | None) -> Position | None:
        """It needs a fixed part or a fixed text, since `{{ item.url }}` only passes an address on."""
        elements, words = {element, "link" if element == "a" else element}, words_of(label or "")
        return _only(
            [tag for tag in self._distinctive if tag.element in elements and tag.label in ([], words)], wanted
        )

    def declaring_line(self, wanted: Wanted, relation: str) -> Position | None:
        """The one `<link>` that computes a canonical or an alternate."""
        return _only([tag for tag in self._computed if tag.relation == relation], wanted)

    def noindex_line(self, own: SourceFile | None) -> Position | None:
        """The front matter that a layout's `noindex` depends on, or else the layout's own line."""
        if len(self._noindex_tags) != 1:
            return None
        [(edit, condition)] = self._noindex_tags
        if condition is None:
            return edit
        settings = own.settings if own else {}
        asked = [
            name for name in settings if condition.issuperset(words_of(name)) and name not in _OF_EVERY_PAGE
        ]
        return own.edit_at(settings[asked[0]].offset) if own and len(asked) == 1 else None

    @cached_property
    def _noindex_tags(self) -> list[tuple[Position, set[str] | None]]:
        """Each with the words of the condition just before it, or None if its file has none before it."""
        tags = []
        for file in (one for one in self._index.holding(_NOINDEX) if not one.is_prose):
            for tag in re.finditer(r"<meta\b[^<>]{0,300}noindex", filled(file.masked)):
                before = file.masked[max(tag.start() - _CONDITION_REACH, 0) : tag.end()]
                conditions = [one for one in EXPRESSION.findall(before) if _CONDITION.search(one)]
                is_plain = not _CONDITION.search(file.masked[: tag.end()])
                tags.append(
                    (file.edit_at(tag.start()), None if is_plain else set(words_of("".join(conditions[-1:]))))
                )
        return tags

    @cached_property
    def _distinctive(self) -> list[_Computed]:
        return [tag for tag in self._computed if not tag.relation and (tag.label or tag.fixed_letters >= 3)]

    @cached_property
    def _computed(self) -> list[_Computed]:
        names = {name for word in _ATTRIBUTES for name in self._index.names_holding([word])}
        files = map(
            self._checkout.read, sorted(name for name in names if not name.lower().endswith(PROSE_SUFFIXES))
        )
        return [
            tag
            for file in files
            if file and EXPRESSION.search(file.text) and not file.name.endswith(".json")
            for address in file.addresses
            if len(address.literals) > 1 and (tag := _computed(file, address))
        ]


def _computed(file: SourceFile, address: Address) -> _Computed | None:
    before, after = map(filled, file.beside(address))
    opening = re.search(r"<(\w+)[^<>]*\Z", before)
    if not opening:
        return None
    tag = opening[0] + after.partition(">")[0]
    relation = re.search("canonical|hreflang", tag) if opening[1] == "link" else None
    pattern = "*" * address.has_base + "*".join(map(glob.escape, address.literals))
    fixed_letters = len(_IN_ANY_ADDRESS.sub("", " ".join(address.literals)))
    label = words_of(address.label or "")
    return _Computed(
        file.edit_at(address.span.start),
        opening[1].lower(),
        relation and relation[0],
        pattern,
        fixed_letters,
        label,
    )


def _only(tags: list[_Computed], wanted: Wanted) -> Position | None:
    """Another origin that a tag does not write out comes from a setting, such as the base URL."""
    fitting = [tag for tag in tags if fnmatchcase(wanted.written, tag.pattern)]
    is_from_a_setting = wanted.is_external and any(tag.pattern.startswith("*") for tag in fitting)
    return fitting[0].edit if len(fitting) == 1 and not is_from_a_setting else None
