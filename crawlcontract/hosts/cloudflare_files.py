"""Reads `_redirects` and `_headers` as Cloudflare does, for Pages and for Workers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from crawlcontract.hosts.host import Host, HostFlaw, content_lines
from crawlcontract.hosts.rules import HostRule, literal, with_references
from crawlcontract.model import limits, urls
from crawlcontract.model.exchange import Header

_STATIC_RULES, _DYNAMIC_RULES, _HEADER_BLOCKS, _LINE_LENGTH = limits.CLOUDFLARE_REDIRECTS, 100, 100, 2_000
_STATUSES = ("200", "301", "302", "303", "307", "308")
_WILDCARD = re.compile(r"\*|:([A-Za-z]\w*)", re.A)
_INDEX = re.compile(r"/index(.html)?$")


def redirect_rules(host: Host, handles_html: bool = True) -> Iterator[HostRule]:
    static = dynamic = 0
    seen: set[str] = set()
    for number, line in content_lines(host.configuration.build_text("_redirects")):
        words = re.sub(r"\s+#.*", "", line).split()
        source, problem = words[0], _malformed(line, words)
        path = _path(source)
        if not problem and (dynamic or _WILDCARD.search(path)):
            dynamic += 1
        elif not problem and (static := static + 1) > _STATIC_RULES:
            problem = f"there are over {_STATIC_RULES:,} static rules"
        if dynamic > _DYNAMIC_RULES:
            detail = (
                f"is discarded with all that follows: over {_DYNAMIC_RULES} rules stand after the "
                f"first wildcard"
            )
            host.flaws.append(HostFlaw("_redirects", number, source, detail))
            return
        problem = problem or _refused(path, words, handles_html, seen)
        pattern = None if problem else _pattern(path)
        if pattern is None:
            host.flaws.append(
                HostFlaw("_redirects", number, source, f"is discarded: {problem or 'a wildcard is repeated'}")
            )
            continue
        regex, names = pattern
        yield HostRule(
            regex=regex,
            prefix=_WILDCARD.split(path)[0],
            target=_filled(words[1], names),
            status=int(words[2]) if len(words) > 2 else 302,
            source=source,
            file="_redirects",
            line=number,
            is_literal=not names,
            is_forced=True,
        )


def _malformed(line: str, words: list[str]) -> str | None:
    if len(line) > _LINE_LENGTH:
        return f"it is longer than {_LINE_LENGTH:,} characters"
    if len(words) not in (2, 3):
        return "it must be a source, a target and an optional status"
    return "its source must be a path" if words[0].startswith("https://") else None


def _refused(path: str, words: list[str], handles_html: bool, seen: set[str]) -> str | None:
    target, status = words[1], words[2] if len(words) > 2 else "302"
    is_absolute = target.startswith("https://")
    if not is_absolute and not target.startswith("/"):
        return "its target must start with / or https://"
    if status not in _STATUSES:
        return f"its status must be one of {', '.join(_STATUSES)}, not {status}"
    if (
        not is_absolute
        and _INDEX.search(target)
        and (path.endswith("/*") or (path.endswith("/") and handles_html))
    ):
        return "Cloudflare takes a rule from a folder to an index page for a loop"
    if path in seen:
        return "an earlier rule has the same source"
    seen.add(path)
    return "a rewrite cannot go to another origin" if status == "200" and is_absolute else None


def _path(source: str) -> str:
    """Without a query or a fragment, which Cloudflare drops."""
    url = urls.resolve("http://host/" + source.removeprefix("/")) or "http://host/"
    return url.removeprefix("http://host").partition("?")[0]


def _pattern(text: str) -> tuple[str, dict[str, str]] | None:
    regex, position = "", 0
    names: dict[str, str] = {}
    for wildcard in _WILDCARD.finditer(text):
        if (name := wildcard[1] or "splat") in names:
            return None
        is_in_host = text.startswith("https://") and "/" not in text[len("https://") : wildcard.start()]
        regex += literal(text[position : wildcard.start()])
        regex += "(.*)" if not wildcard[1] else "([^/.]+)" if is_in_host else "([^/]+)"
        names[name], position = str(len(names) + 1), wildcard.end()
    return regex + literal(text[position:]), names


def _filled(template: str, names: dict[str, str]) -> str:
    return with_references(template, f":({'|'.join(names)})", names) if names else template


@dataclass
class _Block:
    source: str
    line: int
    headers: list[Header] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def header_rules(host: Host, is_workers: bool = False) -> Iterator[HostRule]:
    """Workers joins the blocks of one source, and sorts them by it. Pages keeps only the last."""
    by_source: dict[str, _Block] = {}
    for block in _blocks(host):
        key = _path(block.source) if block.source.startswith("/") else block.source
        if (earlier := by_source.get(key)) and is_workers:
            block.headers[:0], block.removed[:0] = earlier.headers, earlier.removed
        elif earlier:
            detail = f"is discarded: line {block.line} has the same path"
            host.flaws.append(HostFlaw("_headers", earlier.line, earlier.source, detail))
        by_source[key] = block
    for key, block in sorted(by_source.items()) if is_workers else by_source.items():
        if pattern := _pattern(key if key.count("/") > 2 or key.startswith("/") else key + "/"):
            regex, names = pattern
            headers = tuple(header._replace(value=_filled(header.value, names)) for header in block.headers)
            whole = regex if key.startswith("https://") else "https://[^/]*" + regex
            yield HostRule(
                whole,
                source=block.source,
                file="_headers",
                line=block.line,
                headers=headers,
                removed_headers=tuple(block.removed),
            )
        else:
            host.flaws.append(
                HostFlaw("_headers", block.line, block.source, "is discarded: a wildcard is repeated")
            )


def _blocks(host: Host) -> list[_Block]:
    blocks: list[_Block] = []
    block = None
    for number, line in content_lines(host.configuration.build_text("_headers")):
        name, _, value = (part.strip() for part in line.partition(":"))
        problem = None
        if len(line) > _LINE_LENGTH:
            problem = f"it is longer than {_LINE_LENGTH:,} characters"
        elif re.match(r"\S+://|/", line):
            if sum(bool(one.headers or one.removed) for one in blocks if one is not block) >= _HEADER_BLOCKS:
                detail = f"is discarded with all that follows: there are over {_HEADER_BLOCKS} paths"
                host.flaws.append(HostFlaw("_headers", number, line, detail))
                break
            block = (
                _Block(line, number)
                if re.match(r"/|https://[^/]*(?<!:)(?<!\d)(/|$)|https://[^/:]*(/|$)", line)
                else None
            )
            blocks += [block] if block else []
            problem = None if block else "it must start with / or https://, and have no port"
        elif block and line.startswith("! ") and ":" not in line:
            block.removed.append(line[2:].strip().lower())
        elif block and name and value and " " not in name:
            block.headers.append(Header(name.lower(), value, "_headers", number))
        else:
            problem = "it is neither a path nor a header under one"
        if problem:
            host.flaws.append(
                HostFlaw("_headers", number, line.split()[0].rstrip(":"), f"is discarded: {problem}")
            )
    return [block for block in blocks if block.headers or block.removed]
