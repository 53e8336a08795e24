"""robots.txt as RFC 9309 and Google read it, keeping the line of each rule."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from crawlcontract.model import limits, urls
from crawlcontract.model.crawlers import BY_TOKEN, agent_token
from crawlcontract.model.patterns import PatternIndex

# Google accepts these misspellings, and any key that merely starts with one.
_KEYS = {
    "user-agent": ("user-agent", "useragent", "user agent"),
    "allow": ("allow",),
    "disallow": ("disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"),
    "sitemap": ("sitemap", "site-map"),
    "crawl-delay": ("crawl-delay",),
}


class RobotsRule(NamedTuple):
    length: int
    allows: bool
    line: int
    text: str
    pieces: tuple[str, ...]  # the literal runs between wildcards
    anchored: bool

    def matches(self, path: str) -> bool:
        first, *rest = self.pieces
        if not path.startswith(first):
            return False
        position = len(first)
        if not rest:
            return not self.anchored or position == len(path)
        for piece in rest:
            found = path.find(piece, position)
            if found < 0:
                return False
            position = found + len(piece)
        return not self.anchored or path.endswith(rest[-1])


class RobotsLine(NamedTuple):
    group_number: int | None  # None for a line that belongs to no group
    key: str
    value: str
    line: int


@dataclass
class _Group:
    agents: set[str] = field(default_factory=set)
    rules: list[RobotsRule] = field(default_factory=list)
    crawl_delay: float = 0
    closed: bool = False


class AgentRules:
    """The rules that bind one agent."""

    def __init__(self, groups: list[_Group]) -> None:
        self.crawl_delay = max((group.crawl_delay for group in groups), default=0)
        self.texts = frozenset(rule.text for group in groups for rule in group.rules)
        self._index = PatternIndex((rule.pieces, rule) for group in groups for rule in group.rules)

    def blocking(self, path: str) -> RobotsRule | None:
        """The `Disallow` that decides this path and query, if one does."""
        if not self.texts or path == "/robots.txt":
            return None
        matching = (rule for rule in self._index.candidates(path) if rule.matches(path))
        deciding = max(matching, key=lambda rule: (rule.length, rule.allows, -rule.line), default=None)
        return None if deciding is None or deciding.allows else deciding


class RobotsTxt:
    def __init__(self, body: bytes = b"") -> None:
        self.sitemaps: list[tuple[str, int]] = []
        self.lines: list[RobotsLine] = []
        self._groups: list[_Group] = []
        # Google skips even a part of a BOM.
        body = re.sub(rb"^\xef(\xbb\xbf?)?", b"", body[: limits.ROBOTS_BYTES])
        for line, content in enumerate(body.splitlines(), 1):
            key, value = _key_and_value(content)
            if key == "sitemap" and value:
                self.sitemaps.append((value.decode(errors="replace"), line))
            elif key == "user-agent":
                if not self._groups or self._groups[-1].closed:
                    self._groups.append(_Group())
                self._groups[-1].agents.add(agent_token(value.decode(errors="replace")))
            elif key == "crawl-delay" and self._groups and re.fullmatch(rb"\d+\.?\d*|\.\d+", value):
                self._groups[-1].crawl_delay = float(value)
            elif key in ("allow", "disallow") and self._groups:
                self._groups[-1].closed = True
                self._groups[-1].rules += _rules(key, value, line)
            if key:
                group = len(self._groups) if self._groups and key != "sitemap" else None
                self.lines.append(RobotsLine(group, key, value.decode(errors="replace"), line))

    def for_agent(self, agent: str) -> AgentRules:
        token = agent_token(agent)
        for obeyed in (token, BY_TOKEN[token].follows if token in BY_TOKEN else None, "*"):
            if groups := [group for group in self._groups if obeyed in group.agents]:
                return AgentRules(groups)
        return AgentRules([])


def _key_and_value(line: bytes) -> tuple[str | None, bytes]:
    line = line.partition(b"#")[0].strip()
    parts = line.split(b":", 1) if b":" in line else line.split()
    if len(parts) != 2:
        return None, b""
    written = parts[0].strip().lower().decode("latin-1")
    key = next((key for key, spellings in _KEYS.items() if written.startswith(spellings)), None)
    return key, parts[1].strip()


def _rules(key: str, value: bytes, line: int) -> list[RobotsRule]:
    patterns = [value] if value else []
    folder, slash, name = value.rpartition(b"/")
    if key == "allow" and slash and name.startswith(b"index.htm"):
        patterns.append(folder + b"/$")
    text = f"{key.capitalize()}: {value.decode(errors='replace')}"
    rules = []
    for pattern in patterns:
        anchored = pattern.endswith(b"$")
        pieces = tuple(urls.encode_pattern(piece) for piece in pattern.removesuffix(b"$").split(b"*"))
        rules.append(
            RobotsRule(len("*".join(pieces)) + anchored, key == "allow", line, text, pieces, anchored)
        )
    return rules
