"""What a checkout adds to a scan: the line of each place, and what the author's change did."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.configuration import Configuration
from crawlcontract.hosts.files import shown
from crawlcontract.model import repository, urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.repository import is_in_repository
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.sources.change import Change, merge_base, named_commit
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.git import Git
from crawlcontract.sources.moves import Move, Moves, named_file
from crawlcontract.sources.page_files import PageFiles
from crawlcontract.sources.repository_moves import RepositoryMoves
from crawlcontract.sources.source_file import Position
from crawlcontract.sources.tracer import Traced, Tracer

_TOO_SHALLOW = (
    "The clone is too shallow to show what this change renamed or touched. "
    "Fetch the commit that it starts from. On GitHub, `fetch-depth: 2` does that for a pull request."
)


@dataclass
class SourceFacts:
    edits: list[Row] = field(default_factory=list)
    moves: list[Row] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class Sources:
    """A checkout, beside the scan of its build."""

    def __init__(
        self,
        checkout: Checkout,
        snapshot: Snapshot,
        configuration: Configuration,
        build: Path | None,
        body_of: Callable[[str], bytes],
    ) -> None:
        self.checkout, self.snapshot, self._configuration = checkout, snapshot, configuration
        self.tracer = Tracer(checkout, snapshot, build, body_of)
        self.files = PageFiles(checkout, self.tracer.site)
        self.change: Change | None = None  # the author's, if `facts` could read it

    def facts(self) -> SourceFacts:
        project, since = self._configuration.project, self._configuration.output.since
        facts, traced, touched = SourceFacts(), list(self.tracer.references()), set[Position | None]()
        git = Git(project.repository) if project.repository else None
        if git and (base := named_commit(project, since) if since else merge_base(git)):
            change = Change(git, base, self.checkout)
            try:
                touched = {one.edit for one in traced if one.edit and change.has_touched(one.edit)}
                if change.new_names:
                    of_site, of_repository = (
                        kind(change, self.checkout, self.files) for kind in (Moves, RepositoryMoves)
                    )
                    moves = _moves(of_site, of_repository, self.snapshot, traced)
                    facts.moves = [_move_row(move) for move in {one.url: one for one in moves}.values()]
                self.change = change
            except (
                Exception
            ) as error:  # a partial clone lacks the old files, say. The traced lines still hold
                facts.notices.append(f"The change to the sources could not be read: {error}")
        elif git and git.answer("rev-parse", "--is-shallow-repository") == "true":
            facts.notices.append(_TOO_SHALLOW)
        facts.edits = [_edit_row(one, one.edit in touched) for one in traced]
        return facts


def _edit_row(traced: Traced, is_changed: bool) -> Row:
    row = traced.spot._asdict() | {"link_text": traced.link_text, "is_changed": is_changed}
    if edit := traced.edit:
        row |= {"edit_file": shown(edit.file), "edit_line": edit.line, "edit_column": edit.column}
    return row


def _move_row(move: Move) -> Row:
    return {name: shown(value) if isinstance(value, str) else value for name, value in move._asdict().items()}


class _Link(NamedTuple):
    page: str
    path: str
    edit: Position


def _moves(of_site: Moves, of_repository: Moves, snapshot: Snapshot, traced: list[Traced]) -> Iterator[Move]:
    links = defaultdict(list)
    for spot, edit, _ in traced:
        if edit and (path := re.split("[?#]", spot.written or "")[0]):
            own = is_in_repository(spot.source) and repository.resolve(path, spot.source)
            links[own or urls.resolve(spot.written or "", spot.source)].append(_Link(spot.source, path, edit))
    for row in snapshot.query(bundled_query("sources", "gone")):
        url, page = row["url"], row["page"]
        moves = of_repository if is_in_repository(url) else of_site
        if row["is_anchor"]:
            anchors = [url]
        else:
            if move := _move_of(url, links[url], moves):
                yield move
                page = move.new_url or page
            anchors = [f"{page}#{fragment}" for fragment in row["fragments"]]
        yield from filter(None, (moves.of_anchor(anchor, page) for anchor in anchors if page))


def _move_of(url: str, links: list[_Link], moves: Moves) -> Move | None:
    # A generator leaves a link to a missing source file as it is, so the address still names that file.
    of_target = moves.of_address(url, {named_file(link.edit.file, link.path) for link in links})
    first, *others = [moves.of_relative_link(url, *link) or of_target for link in links] or [of_target]
    if first and any(not other or other.new_url != first.new_url for other in others):
        return first._replace(new_url=None)
    return first
