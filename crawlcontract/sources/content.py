"""Finds the addresses behind the references of a page's content, in its own file or an included one."""

from collections import defaultdict
from typing import NamedTuple

from crawlcontract.sources.addresses import Likeness, Wanted, clue_of, fragment_of, names_a_source
from crawlcontract.sources.pages import BuiltPage
from crawlcontract.sources.source_file import Address, Position, SourceFile
from crawlcontract.sources.wording import ALIKE, Wording, words_of

_FEW_PATHS = 20  # with one clue in a file. Among more, only those that end as the URL does are looked at
_MOST_PAIRS = 10_000  # of references and addresses, that are compared by their surroundings


class Writing(NamedTuple):
    """An address of a source that may have become the wanted one."""

    file: SourceFile
    address: Address
    likeness: Likeness

    @property
    def edit(self) -> Position:
        return self.file.edit_at(self.address.span.start)


def writings(file: SourceFile, wanted: Wanted) -> list[Writing]:
    """Those of the file that are most like it."""
    addresses = [
        address
        for by_names in map(file.addresses_with, wanted.clues)
        for names in (by_names if len(by_names) <= _FEW_PATHS else wanted.endings)
        for address in by_names.get(names, ())
    ]
    addresses.sort(key=lambda address: address.span)
    rated = [Writing(file, one, wanted.likeness(one.literals[0], one.has_base)) for one in addresses]
    least = min(max((one.likeness for one in rated), default=Likeness.NONE), Likeness.PATH)
    return [one for one in rated if one.likeness >= least > Likeness.NONE]


def content_edits(
    page: BuiltPage, wanted: Wanted, anywhere: list[Writing], labels: list[str | None]
) -> list[Position | None]:
    """One for each reference that is written so. `labels` are their texts."""
    # Where one file alone has the address and is the page word for word, the other files need not be read.
    is_sole = len({one.file for one in anywhere}) == 1 and page.is_copy_of(anywhere[0].file)
    found = [
        one
        for one in anywhere
        if (is_sole or _is_shown(one, page)) and not _is_sound(one.address, page, wanted)
    ]
    if not (found := found or _by_label(page, wanted, labels)):
        return [None] * len(labels)
    own_file = anywhere[0].file if is_sole else page.own_file
    own = [one for one in found if one.file is own_file and not _is_a_chapter(one.file, page)]
    if (
        len(own) == len(labels)
        and min(map(label_fit, (one.address for one in own), labels, strict=False)) >= 0
    ):
        return [one.edit for one in own]
    if len(own) >= len(labels) or not any(page.shows(one.file) for one in found if one.file is not own_file):
        found = own or found
    if len(found) * len(labels) > _MOST_PAIRS:
        return [Position(found[0].file.name) if len({one.file for one in found}) == 1 else None] * len(labels)
    return _by_surroundings(page, wanted, found, labels)


def _is_shown(writing: Writing, page: BuiltPage) -> bool:
    file = writing.file
    if not page.may_include(file):
        return False
    return page.shows(file) or (
        file.is_prose and file.passage(writing.address).share_in(page.wording) > ALIKE
    )


def _is_sound(address: Address, page: BuiltPage, wanted: Wanted) -> bool:
    """`#name` leads to an anchor of this page. If the build sends it elsewhere, a template is at fault."""
    is_bare = address.literals[0].startswith("#") and not wanted.written.startswith("#")
    return is_bare and fragment_of(wanted.written) in page.anchors


def _by_label(page: BuiltPage, wanted: Wanted, labels: list[str | None]) -> list[Writing]:
    """A helper or a permalink can leave nothing of the written address. The link's text is then the clue."""
    texts = {tuple(words_of(label)) for label in labels if label} - {()}
    if not texts or not (own := page.own_file):
        return []
    return [
        Writing(own, address, Likeness.SLUG)
        for text in sorted(texts)
        for address in own.addresses_labelled(text)
        if (address.has_base or len(address.literals) > 1 or names_a_source(address.literals[0]))
        and fragment_of(address.literals[-1]) == fragment_of(wanted.written)
        and not page.has_link_to(clue_of(address.literals[-1]))
    ]


class _Agreement(NamedTuple):
    """How well an address of a source fits a reference of the page. The greater, the better."""

    label: int  # 1 for the same text, -1 for another, 0 where that is not sure
    shared_runs: int
    likeness: Likeness
    shared_words: int


def _by_surroundings(
    page: BuiltPage, wanted: Wanted, found: list[Writing], labels: list[str | None]
) -> list[Position | None]:
    """For a page that several files wrote, such as a print page, and for an address that is written often."""
    passages = {one: one.file.passage(one.address) for one in found}
    surroundings = {label: iter(page.surroundings(wanted.written, label)) for label in labels}
    rivals = defaultdict(list)  # the references whose likeliest addresses are the same
    for position, label in enumerate(labels):
        around = next(surroundings[label], Wording.of(label or ""))
        agreements = {one: _agreement(one, passages[one], label, around) for one in found}
        rivals[_likeliest(agreements, page)].append(position)
    edits: list[Position | None] = [None] * len(labels)
    for lines, positions in rivals.items():
        for turn, position in enumerate(positions if lines else ()):
            is_sure = len(lines) in (1, len(positions))  # one definition may serve several links
            edits[position] = lines[turn % len(lines)] if is_sure else Position(lines[0].file)
    return edits


def _agreement(writing: Writing, passage: Wording, label: str | None, around: Wording) -> _Agreement:
    return _Agreement(
        label_fit(writing.address, label),
        len(passage.runs & around.runs),
        writing.likeness,
        len(passage.words & around.words),
    )


def label_fit(address: Address, label: str | None) -> int:
    """A theme may add words to a link's text, such as "opens in a new tab"."""
    own, built = "".join(words_of(address.label or "")), "".join(words_of(label or ""))
    if own == built:
        return int(bool(own))
    return 0 if built.startswith(own) or own.startswith(built) else -1


def _likeliest(agreements: dict[Writing, _Agreement], page: BuiltPage) -> tuple[Position, ...]:
    """Files share passages, so only a clear lead counts between them. Otherwise the whole page decides."""
    most = max(agreements.values())
    close = {
        one.file
        for one, fit in agreements.items()
        if fit.label == most.label and 2 * fit.shared_runs >= most.shared_runs
    }
    file = page.best(sorted(close))
    if not file:
        return ()
    if not most.shared_runs and (most.label < 0 or (most.label == 0 and _is_a_chapter(file, page))):
        return ()
    in_file = {one: fit for one, fit in agreements.items() if one.file is file}
    most = max(in_file.values())
    return tuple(dict.fromkeys(one.edit for one, fit in in_file.items() if fit == most))


def _is_a_chapter(file: SourceFile, page: BuiltPage) -> bool:
    """A small part of a long page, with the text that could have borne out its link."""
    return len(file.wording.runs) > 20 and page.share_from(file) < ALIKE / 2
