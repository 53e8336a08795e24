"""Proposed redirects, in the form that each host reads."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawlcontract.config.policy import Policy
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.reports.data import to_json
from crawlcontract.snapshot.reader import Snapshot

Pairs = list[tuple[str, str]]


class Proposal(NamedTuple):
    text: str
    left: list[tuple[str, str]]  # each lost URL without a redirect, and why


def _lines(pairs: Pairs) -> str:
    return "".join(f"{old} {new} 301\n" for old, new in pairs)


def _vercel(pairs: Pairs) -> str:
    def literal(path: str) -> str:
        return re.sub(r"[:*+?(){}\\]", r"\\\g<0>", path)

    def encoded(path: str) -> str:
        """A destination has placeholders too, but knows no backslash."""
        return re.sub(r"[:$(){}]", lambda mark: quote(mark[0]), path)

    rules = [{"source": literal(old), "destination": encoded(new), "permanent": True} for old, new in pairs]
    return to_json({"redirects": rules}) + "\n"


def _nginx(pairs: Pairs) -> str:
    def quoted(text: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'

    # nginx compares a decoded path, and reads `$` in a target as a variable.
    return "".join(
        f"location = {quoted(unquote(old))} "
        f"{{ return 301 {quoted(new.replace('$', '%24') + '$is_args$args')}; }}\n"
        for old, new in pairs
    )


def _csv(pairs: Pairs) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("Redirect from", "Redirect to"), *pairs])
    return text.getvalue()


class Format(NamedTuple):
    write: Callable[[Pairs], str]
    unfit: str  # a regex for the paths that it cannot match literally
    file_name: str


FORMATS = {
    "netlify": Format(_lines, r"[?*]|:\w", "_redirects"),
    "cloudflare": Format(_lines, r"[?*]|:\w", "_redirects"),
    "vercel": Format(_vercel, r"\?", "vercel.json"),
    "nginx": Format(_nginx, r"\?|%[01]|%7F|%C2%[89]", "redirects.conf"),
    "csv": Format(_csv, r"(?!)", "redirects.csv"),
}


def propose_redirects(snapshot: Snapshot, format: str, policy: Policy) -> Proposal:
    write, unfit, _ = FORMATS[format]
    pairs, left = [], []
    query = bundled_query("diff", "redirects")
    for row in snapshot.query(query, variables=policy.variables_for(query)):
        old, new = (urls.split_origin(url)[1] if url else "" for url in (row["url"], row["suggestion"]))
        if not new:
            left.append((row["url"], row["reason"]))
        elif re.search(unfit, old):
            left.append((row["url"], f"this format cannot name it; redirect it to {new}"))
        else:
            pairs.append((old, new))
    return Proposal(write(pairs), left)
