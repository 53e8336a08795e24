"""Finds the addresses that wrote the references of a page's content: in its own file, or in one it includes."""

from collections import defaultdict
from typing import NamedTuple

from crawlcontract.sources.addresses import Likeness, Wanted, clue_of, fragment_of, names_a_source
from crawlcontract.sources.pages import BuiltPage
from crawlcontract.sources.source_file import Address, Edit, SourceFile
from crawlcontract.sources.wording import ALIKE, Wording, words_of

_MOST_PAIRS = 10_000  # of references and addresses, that are compared by their surroundings


class Writing(NamedTuple):
    """An address of a source that may have become the wanted one."""

    file: SourceFile
    address: Address
    likeness: Likeness

    @property
    def edit(self) -> Edit:
        return self.file.edit_at(self.address.span.start)


def writings(file: SourceFile, wanted: Wanted) -> list[Writing]:
    """Those of the file that are most like it."""
    addresses = sorted(address for clue in wanted.clues for address in file.addresses_with(clue))
    rated = [Writing(file, one, wanted.likeness(one.literals[0], one.has_base)) for one in addresses]
    least = min(max((one.likeness for one in rated), default=Likeness.NONE), Likeness.PATH)
    return [one for one in rated if one.likeness >= least > Likeness.NONE]


def content_edits(
    page: BuiltPage, wanted: Wanted, files: list[SourceFile], labels: list[str | None]
) -> list[Edit | None]:
    """One for each reference that is written so. `labels` are their texts, and `files` have the address."""
    found = _in_shown_files(page, wanted, files) or _by_label(page, wanted, labels)
    if not found:
        return [None] * len(labels)
    if (
        all(one.file is page.own_file for one in found)
        and page.wording.share_in(found[0].file.wording) > ALIKE
    ):
        if len(found) == len(labels):
            return [one.edit for one in found]
        if len(found) == 1:  # one definition may serve several links
            return [found[0].edit] * len(labels)
    if len(found) * len(labels) > _MOST_PAIRS:
        return [Edit(found[0].file.name) if len({one.file for one in found}) == 1 else None] * len(labels)
    return _by_surroundings(page, wanted, found, labels)


def _in_shown_files(page: BuiltPage, wanted: Wanted, files: list[SourceFile]) -> list[Writing]:
    found, own = [], page.own_file if files else None
    for file in files:
        if own and file is not own and file.wording.share_in(own.wording) >= ALIKE:
            continue  # another version of its file is not included in it
        if page.shows(file):
            found += writings(file, wanted)
        elif file.is_prose and file.wording.runs & page.wording.runs:
            in_file = writings(file, wanted)
            found += [one for one in in_file if file.passage(one.address).share_in(page.wording) > ALIKE]
    return [one for one in found if not _is_sound(one.address, page, wanted)]


def _is_sound(address: Address, page: BuiltPage, wanted: Wanted) -> bool:
    """`#name` leads to an anchor of this page. If the build sends it elsewhere, that is a template's doing."""
    is_bare = address.literals[0].startswith("#") and not wanted.written.startswith("#")
    return is_bare and fragment_of(wanted.written) in page.anchors


def _by_label(page: BuiltPage, wanted: Wanted, labels: list[str | None]) -> list[Writing]:
    """A helper or a permalink can leave nothing of the written address. The link's text is then the clue."""
    texts = {tuple(words_of(label)) for label in labels if label} - {()}
    own = page.own_file if texts else None
    return [
        Writing(own, address, Likeness.SLUG)
        for own in filter(None, [own])
        for text in sorted(texts)
        for address in own.addresses_labelled(text)
        if (address.has_base or len(address.literals) > 1 or names_a_source(address.literals[0]))
        and fragment_of(address.literals[-1]) == fragment_of(wanted.written)
        and not page.has_link_to(clue_of(address.literals[-1]))
    ]


def _by_surroundings(
    page: BuiltPage, wanted: Wanted, found: list[Writing], labels: list[str | None]
) -> list[Edit | None]:
    """For a page that several files wrote, such as a print page, and for an address that is written often."""
    passages = [one.file.passage(one.address) for one in found]
    surroundings = {label: iter(page.surroundings(wanted.written, label)) for label in labels}
    rivals = defaultdict(list)  # the references whose likeliest addresses are the same
    for position, label in enumerate(labels):
        around = next(surroundings[label], Wording.of(label or ""))
        scores = [
            _agreement(one, passage, label, around) for one, passage in zip(found, passages, strict=True)
        ]
        most = max(scores)
        best = [one for one, score in zip(found, scores, strict=True) if score == most]
        file = page.best(sorted({one.file for one in best}))
        is_borne_out = most[:2] > (0, 0) or (most[0] >= 0 and file and not _is_a_chapter(file, page))
        rivals[tuple(one for one in best if one.file is file and is_borne_out)].append(position)
    edits: list[Edit | None] = [None] * len(labels)
    for likeliest, positions in rivals.items():
        lines = list(dict.fromkeys(one.edit for one in likeliest))
        for turn, position in enumerate(positions if lines else ()):
            is_sure = len(lines) in (1, len(positions))
            edits[position] = lines[turn % len(lines)] if is_sure else Edit(lines[0].file)
    return edits


def _agreement(writing: Writing, passage: Wording, label: str | None, around: Wording) -> tuple[int, ...]:
    own, built = words_of(writing.address.label or ""), words_of(label or "")
    label_agrees = 0 if not (own and built) else 1 if own[:10] == built[:10] else -1
    return label_agrees, len(passage.runs & around.runs), writing.likeness, len(passage.words & around.words)


def _is_a_chapter(file: SourceFile, page: BuiltPage) -> bool:
    """A small part of a long page, with the text that could have borne out its link."""
    return len(file.wording.runs) > 20 and page.wording.share_in(file.wording) < ALIKE / 2
