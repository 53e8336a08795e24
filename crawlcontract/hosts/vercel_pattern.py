"""The `source` patterns of vercel.json, which are those of path-to-regexp 6."""

import re
from collections import deque
from typing import NamedTuple

from crawlcontract.hosts.rules import compiled, literal
from crawlcontract.model import urls

_SEGMENT = "[^/]+?"


class Pattern(NamedTuple):
    regex: str
    prefix: str
    names: dict[str, str]  # each group's number, by its name; one without a name goes by that number


def source_pattern(source: str) -> Pattern:
    """Raises ValueError for a pattern that Vercel refuses."""
    tokens = _tokens(source)
    regex, text, prefix = "", "", None
    names: dict[str, str] = {}

    def take(*kinds: str) -> str:
        return tokens.popleft()[1] if tokens and tokens[0][0] in kinds else ""

    def take_text() -> str:
        return "".join(iter(lambda: take("char", "escaped"), ""))

    while tokens:
        char, name, group = take("char"), take("name"), take("group")
        before = after = ""
        if name or group:
            before, text = (char, text) if char in ("/", ".") else ("", text + char)
        elif char := char or take("escaped"):
            text += char
            continue
        elif take("{"):
            before, name, group, after = take_text(), take("name"), take("group"), take_text()
            if not take("}"):
                raise ValueError("a { is not closed")
        else:
            raise ValueError(f"`{tokens[0][1]}` must follow a parameter, as in /:path*")
        prefix = text if prefix is None else prefix
        regex += literal(text) + _parameter(
            literal(before), group or _SEGMENT * bool(name), literal(after), take("modifier")
        )
        text = ""
        if name or group:
            names[name or str(len(names) + 1)] = str(len(names) + 1)
    regex += literal(text)
    if prefix is not None:
        compiled(regex)
    return Pattern(regex, urls.encode_pattern(text if prefix is None else prefix), names)


def _parameter(before: str, pattern: str, after: str, modifier: str) -> str:
    if not pattern:
        return f"(?:{before}{after}){modifier}"
    if not (before or after):
        return f"({pattern}){modifier}"
    if modifier in ("*", "+"):
        repeated = f"(?:{pattern})(?:{after}{before}(?:{pattern}))*"
        return f"(?:{before}({repeated}){after}){'?' if modifier == '*' else ''}"
    return f"(?:{before}({pattern}){after}){modifier}"


def _tokens(source: str) -> deque[tuple[str, str]]:
    tokens, position = deque[tuple[str, str]](), 0
    while position < len(source):
        char, end = source[position], position + 1
        if char == "\\":
            end += 1
            tokens.append(("escaped", source[position + 1 : end] or "\\"))
        elif char == ":":
            if not (name := re.match(r"\w+", source[end:], re.A)):
                raise ValueError("a : has no name after it")
            end += name.end()
            tokens.append(("name", name[0]))
        elif char == "(":
            end = _end_of_group(source, position)
            tokens.append(("group", source[position + 1 : end - 1]))
        else:
            tokens.append(("modifier" if char in "*+?" else char if char in "{}" else "char", char))
        position = end
    return tokens


def _end_of_group(source: str, start: int) -> int:
    if source[start + 1 : start + 2] in ("?", ")"):
        raise ValueError("a group is empty or starts with ?")
    depth = 0
    for bracket in re.finditer(r"\\.|\(\??|\)", source[start:]):
        if bracket[0] == "(" and depth:
            raise ValueError("a group inside a group must start with (?:")
        depth += bracket[0].startswith("(") - (bracket[0] == ")")
        if not depth:
            return start + bracket.end()
    raise ValueError("a ( is not closed")
