"""Says what of a source did not count, and refuses one of which too little did."""

from collections import Counter
from dataclasses import dataclass, field

from crawlcontract.model.display import counted
from crawlcontract.model.errors import InputError
from crawlcontract.traffic.files import TrafficSource

_REASONS = {
    "unreadable": "that cannot be read",
    "no_url": "without a URL",
    "repeated": "of a further table",
    "elsewhere": "of other sites",
    "no_get": "of other methods than GET",
    "robot": "of robots that are no search or AI crawler",
}
_FILES_NAMED = 3


@dataclass
class Tally:
    lines: Counter[str | None] = field(default_factory=Counter)  # by why they were left out
    other_host: str | None = None  # the commonest
    has_scanned_url: bool = False


def notices_of(source: TrafficSource, tally: Tally, site: str) -> list[str]:
    lines = tally.lines
    if 2 * (lines["unreadable"] + lines["no_url"]) > lines.total():
        raise InputError(f"{_left_out(source, lines)} That is most of it. Pass it as its tool wrote it.")
    if not (lines[None] or lines["robot"]):
        others = f"; most are on {tally.other_host}. Check --public-origin" if tally.other_host else ""
        raise InputError(f"No line of {source.path} counts a visit to {site}{others}.")
    notices = [_left_out(source, lines)] if lines[None] < lines.total() else []
    if source.other_files:
        names = ", ".join(file.name for file in [*source.other_files][:_FILES_NAMED])
        count = counted(len(source.other_files), "file")
        notices.append(f"Passed over {count} of {source.path}, such as {names}. Pass one alone to see why.")
    guessed = dict.fromkeys(filter(None, (export.guessed_column for export in source.exports)))
    notices += [f"The column `{name}` of {source.path} is taken for visits." for name in guessed]
    if lines[None] and not tally.has_scanned_url:
        notices.append(f"The scan met no URL of {source.path}. Check that it is of {site}.")
    return notices


def _left_out(source: TrafficSource, lines: Counter[str | None]) -> str:
    parts = {reason: f"{lines[reason]:,} {words}" for reason, words in _REASONS.items() if lines[reason]}
    if "unreadable" in parts and source.exports and source.path.is_file():
        parts["unreadable"] += f" (the first is line {source.exports[0].first_unreadable_line})"
    return f"Left out of the {counted(lines.total(), 'line')} of {source.path}: {', '.join(parts.values())}."
