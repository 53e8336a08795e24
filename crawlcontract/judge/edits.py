"""Gives the places of findings the source lines that the scan traced."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle

from crawlcontract.judge.findings import Edit, Finding, Source
from crawlcontract.snapshot.reader import Snapshot


def attach_edits(findings: list[Finding], snapshot: Snapshot) -> None:
    edits: dict[Source, list[Edit]] = defaultdict(list)
    for row in snapshot.query("FROM edits ORDER BY edit_file, edit_line"):
        spot = Source(row["source"], row["file"], row["line"], None, None, row["written"])
        edits[spot].append(Edit(row["edit_file"], row["edit_line"]))
    for finding in findings if edits else ():
        # In a minified page, several references are at one spot.
        turns: dict[Source, Iterator[Edit]] = {}
        for index, source in enumerate(finding.sources):
            if (spot := source.spot) in edits:
                finding.sources[index] = source._replace(
                    edit=next(turns.setdefault(spot, cycle(edits[spot])))
                )
