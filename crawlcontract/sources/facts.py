"""What a checkout adds to a scan: the line of each place, and what the author's change did."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urljoin

from crawlcontract.config.configuration import Configuration
from crawlcontract.hosts.files import shown
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.sources.change import Change, merge_base, named_commit
from crawlcontract.sources.checkout import open_checkout
from crawlcontract.sources.git import Git
from crawlcontract.sources.moves import Moves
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


def source_facts(
    snapshot: Snapshot, configuration: Configuration, build: Path | None, body_of: Callable[[str], bytes]
) -> SourceFacts:
    project, settings = configuration.project, configuration.output
    checkout = open_checkout(project, settings.sources, build)
    if not checkout:
        return SourceFacts()
    tracer, facts = Tracer(checkout, snapshot, build, body_of), SourceFacts()
    traced, touched = list(tracer.references()), set[Position | None]()
    git = Git(project.repository) if project.repository else None
    if git and (base := named_commit(project, settings.since) if settings.since else merge_base(git)):
        change = Change(git, base, checkout)
        try:
            touched = {one.edit for one in traced if one.edit and change.has_touched(one.edit)}
            if change.new_names:
                facts.moves = list(_moves(Moves(change, checkout, tracer.site), snapshot, traced))
        except Exception as error:  # a partial clone lacks the old files, say. The traced lines still hold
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


def _moves(moves: Moves, snapshot: Snapshot, traced: list[Traced]) -> Iterator[Row]:
    # A generator leaves a link to a missing source file as it is, so the address still names that file.
    named_files = defaultdict(set)
    for spot, edit, _ in traced:
        if edit and (path := (spot.written or "").partition("#")[0]):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(edit.file), unquote(path)))
            named_files[urljoin(spot.source, path)].add(name)
    for row in snapshot.query(bundled_query("sources", "gone")):
        url, page = row["url"], row["page_of_anchor"]
        if move := moves.of_anchor(url, page) if page else moves.of_address(url, named_files[url]):
            yield {
                name: shown(value) if isinstance(value, str) else value
                for name, value in move._asdict().items()
            }
