"""`_redirects` and `_headers`, as Netlify and Cloudflare Pages read them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from crawlcontract.model import urls
from crawlcontract.model.exchange import Header
from crawlcontract.model.patterns import Glob
from crawlcontract.transport.hosts.rules import Config, HeaderBlock, HostRule, anything_under, path_pattern

_WILDCARDS = re.compile(r"/\*$|\*|:([A-Za-z_]\w*)")
_CLOUDFLARE_STATUSES = {200, 301, 302, 303, 307, 308}


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def read_redirects(text: str, origin: str, is_netlify: bool, config: Config) -> None:
    for number, line in _lines(text):
        rule, problem = _rule(re.split(r"\s#", line)[0].split(), number, origin, is_netlify)
        if rule:
            config.rules.append(rule)
        if problem:
            config.gaps.append((f"_redirects:{number}", problem))


def _rule(words: list[str], line: int, origin: str, is_netlify: bool) -> tuple[HostRule | None, str | None]:
    """The rule, if it can apply to this site, and what about it cannot be modelled."""
    source, *rest = words
    conditions = []
    while rest and "=" in rest[0] and not rest[0].startswith(("/", "http")):
        conditions.append(rest.pop(0))
    if not rest or not source.startswith(("/", "http://", "https://")):
        return None, "the line is not of the form `/from /to [status]`"
    target = rest.pop(0)
    code = rest.pop(0) if rest and re.fullmatch(r"[2-5][0-9][0-9]!?", rest[0]) else None
    status = int(code[:3]) if code else (301 if is_netlify else 302)
    conditions += rest
    if not is_netlify and (conditions or status not in _CLOUDFLARE_STATUSES or source[0] != "/"):
        return None, "Cloudflare Pages does not support such a rule"
    if source[0] != "/":
        if not (source + "/").startswith(origin + "/"):
            return None, "the rule is for another host"
        source = source.removeprefix(origin) or "/"

    def meaning(wildcard: re.Match[str]) -> tuple[str, str]:
        if wildcard[0] == "/*":
            return "splat", "(?:/(.*))?" if is_netlify else "/(.*)"
        return (wildcard[1], "([^/]+)") if wildcard[1] else ("splat", "(.*)")

    pattern = path_pattern(source, _WILDCARDS, meaning)
    if pattern and is_netlify:  # which ignores a trailing slash
        pattern = replace(pattern, regex=pattern.regex.removesuffix("/") + "/?")
    # Cloudflare refuses to let a rewrite to an index page hide the files.
    forced = bool(code and "!" in code) if is_netlify else not (status == 200 and "index.html" in target)
    rule = HostRule(pattern or anything_under(source), target, status, forced, "_redirects", line)
    unmodelled = rule._replace(status=None)
    if conditions:
        # A crawler meets no condition, so one on the whole site must not excuse every missing page.
        return unmodelled if rule.source.prefix.strip("/") else None, "the rule has a condition"
    if status == 200 and urls.is_http(target) and not target.startswith(origin + "/"):
        return unmodelled, "the rule proxies to another server"
    return (rule, None) if pattern else (unmodelled, "the rule has more wildcards than can be followed")


def read_headers(text: str, origin: str, config: Config) -> None:
    block = None
    for number, line in _lines(text):
        name, colon, value = line.partition(":")
        if line.startswith(("/", "http://", "https://")):
            block = _block(line, origin)
            config.blocks.append(block)
        elif block and line.startswith("!"):
            block.removed.append(line[1:].strip().lower())
        elif block and colon:
            block.headers.append(Header(name.strip().lower(), value.strip(), "_headers", number))
        else:
            config.gaps.append((f"_headers:{number}", "the line is neither a path nor a header under one"))


def _block(line: str, origin: str) -> HeaderBlock:
    pattern = re.sub(r":[A-Za-z_]\w*", "*", re.sub(r"\*+", "**", urls.encode_pattern(line)))
    glob = Glob(pattern)
    if pattern.startswith("/"):
        return HeaderBlock(pattern.partition("*")[0], glob.matches, [], [])
    return HeaderBlock("", lambda path: glob.matches(origin + path), [], [])
