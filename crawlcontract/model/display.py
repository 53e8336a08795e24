"""Makes text fit for a screen or a log."""

import re

# Control characters, and those that reorder or break a line without being seen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line in which each control character is spelled out, so that it cannot act."""
    text = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    return without_log_commands(text)


def without_log_commands(text: str) -> str:
    """CI runners obey `::command` at the start of a line of the log, and `##[command]` anywhere."""
    if "::" in text:
        text = re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1\\x3a", text)
    return text.replace("##[", "## [").replace("##vso[", "## vso[")


def printable_lines(text: str) -> str:
    return "\n".join(printable(line.expandtabs(4)) for line in text.split("\n"))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
