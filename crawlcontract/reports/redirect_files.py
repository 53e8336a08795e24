"""Proposed redirects, in the form that each host reads."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawlcontract.config.policy import Policy
from crawlcontract.model import limits, urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.reports.data import to_json
from crawlcontract.reports.tables import FORMULA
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

    def encoded(address: str) -> str:
        """A destination has placeholders too, but knows no backslash."""
        origin, path = urls.split_origin(address) if urls.is_http(address) else ("", address)
        return origin + re.sub(r"[:$(){}]", lambda mark: quote(mark[0]), path)

    rules = [{"source": literal(old), "destination": encoded(new), "permanent": True} for old, new in pairs]
    return to_json({"redirects": rules}) + "\n"


def _nginx(pairs: Pairs) -> str:
    return "".join(map(_nginx_rule, pairs))


def _nginx_rule(pair: tuple[str, str]) -> str:
    def quoted(text: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'

    old, new = pair
    # nginx reads `$` in a target as a variable.
    answer = f"{{ return 301 {quoted(new.replace('$', '%24') + '$is_args$args')}; }}\n"
    # A location sees the path decoded, and with its slashes merged.
    decoded = unquote(old, errors="surrogateescape")
    if decoded.isprintable() and "//" not in old and "%2F" not in old:
        return f"location = {quoted(decoded)} {answer}"
    pattern = re.sub("%[0-9A-F]{2}", r"(?i:\g<0>)", re.escape(old))
    return f"if ($request_uri ~ {quoted(f'^{pattern}([?]|$)')}) {answer}"


def _csv(pairs: Pairs) -> str:
    def inert(address: str) -> str:
        """A spreadsheet may split a cell at a semicolon. An escaped one is the same URL."""
        return FORMULA.sub(lambda start: quote(start[0]), address)

    text = io.StringIO()
    rows = (map(inert, pair) for pair in pairs)
    csv.writer(text, lineterminator="\n").writerows([("Redirect from", "Redirect to"), *rows])
    return text.getvalue()


class Format(NamedTuple):
    write: Callable[[Pairs], str]
    unfit: str  # a regex for the addresses that it cannot match literally
    file_name: str
    most_rules: int | None = None  # that the host takes
    longest_rule: int | None = None  # in characters of its two addresses


# A host's file serves one origin, so it matches only paths.
FORMATS = {
    "netlify": Format(_lines, r"^[^/]|[?*]|:\w", "_redirects"),
    "cloudflare": Format(
        _lines, r"^[^/]|[?*]|:\w", "_redirects", limits.CLOUDFLARE_REDIRECTS, longest_rule=995
    ),
    "vercel": Format(_vercel, r"^[^/]|\?", "vercel.json", most_rules=2_048, longest_rule=4_096),
    "nginx": Format(_nginx, r"^[^/]|\?|%00", "redirects.conf", longest_rule=1_500),
    "csv": Format(_csv, r"(?!)", "redirects.csv"),
}


def propose_redirects(snapshot: Snapshot, format: str, policy: Policy) -> Proposal:
    chosen = FORMATS[format]
    pairs: Pairs = []
    left = []
    for row in snapshot.query(bundled_query("diff", "redirects"), variables=policy.variables()):
        old, new = row["old"], row["new"]
        if not new:
            left.append((row["url"], row["reason"]))
        elif obstacle := _obstacle(chosen, old, new, len(pairs)):
            left.append((row["url"], f"{obstacle}; redirect it to {row['suggestion']}"))
        else:
            pairs.append((old, new))
    return Proposal(chosen.write(pairs), left)


def _obstacle(format: Format, old: str, new: str, rules_before: int) -> str | None:
    if re.search(format.unfit, old):
        return "it is on another origin" if urls.is_http(old) else "this format cannot name it"
    if format.longest_rule and len(old + new) > format.longest_rule:
        return "the rule is too long for this host"
    if rules_before == format.most_rules:
        return f"this host takes only {format.most_rules:,} redirects"
    return None
