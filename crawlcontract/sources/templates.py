"""Finds the line of a template, a data file or a configuration that writes or computes an address."""

import glob
import re
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from crawlcontract.sources.addresses import Likeness
from crawlcontract.sources.checkout import Checkout, WordIndex
from crawlcontract.sources.content import Writing
from crawlcontract.sources.helpers import EXPRESSION, filled
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.source_file import Address, Edit, SourceFile
from crawlcontract.sources.wording import words_of

_ATTRIBUTE_BEFORE = re.compile(r"(?:(?:href|src|to)\s*[=:]|url\()[^\n]*\Z")
_PAGE_FOLDER = re.compile(r"(?:^|/)(?:pages|routes|content)/(?!.*(?:/_|layout|components/))")
_IN_ANY_ADDRESS = re.compile(r"https?|www|index|html?|[\W_]")
_CONDITION = re.compile(r"\b(?:if|unless|with|when|elif|elsif)\b|&&|\?")
_CONDITION_REACH = 200
_OF_EVERY_PAGE = {"title", "description", "layout", "date", "url", "content"}


def literal_line(found: list[Writing], label: str | None, is_content: bool) -> Edit | None:
    """The one line that writes the whole address, if the link's text does not speak against it."""
    exact = [one for one in found if one.likeness >= Likeness.PATH]
    if is_content and any(one.file.is_prose for one in exact):
        return None
    words = set(words_of(label or ""))
    shared = [one for one in exact if not one.file.is_prose and _may_show(one.address, words)]
    if not is_content:  # a page's own link is in no menu
        shared = [one for one in shared if not _PAGE_FOLDER.search(one.file.name)]
    labelled = [one for one in shared if words and words <= set(words_of(one.file.around(one.address.span)))]
    likely = labelled or (list(filter(_is_in_a_tag, shared)) if words else shared)
    return likely[0].edit if len({one.edit[:2] for one in likely}) == 1 else None


def _may_show(address: Address, words: set[str]) -> bool:
    return not (address.label and words) or words.issuperset(words_of(address.label))


def _is_in_a_tag(writing: Writing) -> bool:
    start = writing.address.span.start
    return bool(_ATTRIBUTE_BEFORE.search(writing.file.masked[max(start - 100, 0) : start]))


class _Computed(NamedTuple):
    """A tag whose address is in part an expression."""

    edit: Edit
    element: str
    relation: str | None
    pattern: str
    fixed_letters: int
    label: list[str]


class Templates:
    def __init__(self, checkout: Checkout, index: WordIndex) -> None:
        self._checkout, self._index = checkout, index

    def computing_line(self, written: str, element: str, label: str | None) -> Edit | None:
        """It needs a fixed part or a fixed text. `{{ item.url }}` alone only passes on what another line wrote."""
        words = words_of(label or "")
        return _only(
            [
                tag
                for tag in self._distinctive
                if tag.element in (element, "link" if element == "a" else element)
                and tag.label in ([], words)
                and fnmatchcase(written, tag.pattern)
            ]
        )

    def declaring_line(self, written: str, relation: str) -> Edit | None:
        """The one `<link>` that computes a canonical or an alternate."""
        return _only(
            [tag for tag in self._computed if tag.relation == relation and fnmatchcase(written, tag.pattern)]
        )

    def noindex_line(self, own: SourceFile | None) -> Edit | None:
        """The front matter that a layout's `noindex` depends on, or the layout's line if that depends on none."""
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
    def _noindex_tags(self) -> list[tuple[Edit, set[str] | None]]:
        """Each with the words of the condition just before it, or None if its file has none before it."""
        tags = []
        for file in self._files("noindex", "robots"):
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
        names = {name for word in ("href", "src", "content") for name in self._index.names_holding([word])}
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

    def _files(self, *words: str) -> list[SourceFile]:
        return [file for file in self._index.holding(words) if not file.is_prose]


def _computed(file: SourceFile, address: Address) -> _Computed | None:
    start, end = address.span
    before, after = filled(file.masked[max(start - 300, 0) : start]), filled(file.masked[end : end + 300])
    opening = re.search(r"<(\w+)[^<>]*\Z", before)
    if not opening:
        return None
    tag = opening[0] + after.partition(">")[0]
    relation = re.search("canonical|hreflang", tag) if opening[1] == "link" else None
    pattern = "*" * address.has_base + "*".join(map(glob.escape, address.literals))
    fixed_letters = len(_IN_ANY_ADDRESS.sub("", " ".join(address.literals)))
    label = words_of(address.label or "")
    return _Computed(
        file.edit_at(start), opening[1].lower(), relation and relation[0], pattern, fixed_letters, label
    )


def _only(tags: list[_Computed]) -> Edit | None:
    return tags[0].edit if len(tags) == 1 else None
