"""Proposed redirects, as a host's file or as a table."""

import csv
import io
from typing import NamedTuple
from urllib.parse import quote

from crawlcontract.config.policy import Policy
from crawlcontract.hosts.choice import REDIRECT_FORMATS
from crawlcontract.hosts.redirect_format import Pairs, RedirectFormat
from crawlcontract.model.bundled import bundled_query
from crawlcontract.reports.tables import FORMULA
from crawlcontract.snapshot.reader import Snapshot


class Proposal(NamedTuple):
    text: str
    left: list[tuple[str, str]]  # each lost URL without a redirect, and why


def _csv(pairs: Pairs) -> str:
    def inert(address: str) -> str:
        """A spreadsheet may split a cell at a semicolon. An escaped one is the same URL."""
        return FORMULA.sub(lambda start: quote(start[0]), address)

    text = io.StringIO()
    rows = (map(inert, pair) for pair in pairs)
    csv.writer(text, lineterminator="\n").writerows([("Redirect from", "Redirect to"), *rows])
    return text.getvalue()


FORMATS = REDIRECT_FORMATS | {"csv": RedirectFormat(_csv, r"(?!)", "redirects.csv")}


def propose_redirects(snapshot: Snapshot, format: str, policy: Policy) -> Proposal:
    chosen = FORMATS[format]
    pairs: Pairs = []
    left = []
    for row in snapshot.query(bundled_query("diff", "redirects"), variables=policy.variables()):
        old, new = row["old"], row["new"]
        if not new:
            left.append((row["url"], row["reason"]))
        elif obstacle := chosen.obstacle(old, new, len(pairs)):
            left.append((row["url"], f"{obstacle}; redirect it to {row['suggestion']}"))
        else:
            pairs.append((old, new))
    return Proposal(chosen.write(pairs), left)
