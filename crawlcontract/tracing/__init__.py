"""Traces the places of findings to the files that people edit. It never changes a verdict."""

from collections.abc import Sequence
from pathlib import Path

from crawlcontract.collect.target import Target
from crawlcontract.judge.findings import Finding
from crawlcontract.model.exchange import Request, bytes_of
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.tracing.checkout import open_checkout
from crawlcontract.tracing.tracer import Tracer
from crawlcontract.transport.files import shown


def trace(findings: list[Finding], snapshot: Snapshot, target: Target, folders: Sequence[Path]) -> list[Row]:
    """The rows of `facts.edits`."""
    if not (checkout := open_checkout(folders, target.root)):
        return []

    def body_of(url: str) -> bytes:
        return bytes_of(target.fetch(Request(url)).result().body)

    return [
        {"source": spot.url, "file": spot.file, "line": spot.line, "written": spot.written}
        | {"edit_file": shown(edit.file), "edit_line": edit.line}
        for spot, edit in Tracer(checkout, snapshot, target.root, body_of).edits(findings)
    ]
