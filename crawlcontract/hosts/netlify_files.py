"""Reads `_redirects`, `_headers` and `netlify.toml` as Netlify does."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from crawlcontract.config.locations import NETLIFY_TOML
from crawlcontract.hosts.configuration import HostFile
from crawlcontract.hosts.host import Host, HostFlaw, content_lines
from crawlcontract.hosts.rules import HostRule, QueryCondition, literal, with_references
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Header

_WILDCARD = re.compile(r"(/\*$)|\*|(?<=/):(\w+)")
_VISITORS = {"language", "country", "role", "cookie"}  # a crawler meets no such condition


class _DiscardedError(Exception):
    pass


class NetlifyFiles:
    """With `is_lenient`, `_headers` may also use what only Cloudflare understands."""

    def __init__(self, host: Host, is_lenient: bool = False) -> None:
        self._host, self._is_lenient = host, is_lenient
        file = host.configuration.find([NETLIFY_TOML], _published_folder)
        self._name, self._text = (file.name, file.text) if file else (NETLIFY_TOML, "")
        self.toml = _parsed(file) if file else {}

    def rules(self) -> Iterator[HostRule]:
        lines = content_lines(self._host.configuration.build_text("_redirects"))
        entries: list[tuple[str, int | None, Any]] = [("_redirects", number, line) for number, line in lines]
        for file, number, entry in entries + [(self._name, *table) for table in self._tables("redirects")]:
            try:
                table = _table_of(entry) if isinstance(entry, str) else entry
                if rule := self._rule(table, file, number):
                    yield rule
            except _DiscardedError as reason:
                source = entry.split()[0] if isinstance(entry, str) else str(entry.get("from", ""))
                self._host.flaws.append(HostFlaw(file, number, source, f"is discarded: {reason}"))

    def header_rules(self) -> Iterator[HostRule]:
        blocks: list[tuple[str, list[Header], list[str]]] = []
        for number, line in content_lines(self._host.configuration.build_text("_headers")):
            name, colon, value = (part.strip() for part in line.partition(":"))
            if line.startswith("/") or (self._is_lenient and urls.is_http(line)):
                blocks.append((line, [], []))
            elif blocks and self._is_lenient and line.startswith("!"):
                blocks[-1][2].append(line[1:].strip().lower())
            elif blocks and name and value:
                blocks[-1][1].append(Header(name.lower(), value, "_headers", number))
                if urls.is_http(line):
                    self._flaw(
                        "_headers",
                        number,
                        line,
                        "is read as a header of the path above, since Netlify has no full URLs here",
                    )
            else:
                self._flaw(
                    "_headers",
                    number,
                    name if colon else line,
                    "is discarded: it is neither a path nor a header under one",
                )
        for line_number, table in self._tables("headers"):
            path, values = table.get("for"), table.get("values", {})
            if not isinstance(path, str) or not isinstance(values, dict):
                self._flaw(
                    self._name, line_number, str(path or ""), "is discarded: it needs `for` and `values`"
                )
                continue
            headers = [
                Header(name.strip().lower(), _joined(value), self._name, line_number)
                for name, value in values.items()
            ]
            blocks.append((path, headers, []))
        for path, headers, removed in blocks:
            path = path.removeprefix(self._host.site.origin) if self._is_lenient else path
            if not urls.is_http(path):
                yield HostRule(
                    _header_regex(path), source=path, headers=tuple(headers), removed_headers=tuple(removed)
                )

    def edge_functions(self) -> Iterator[HostRule]:
        for number, table in self._tables("edge_functions"):
            if isinstance(path := table.get("path"), str) and path.strip(
                "/*"
            ):  # one on every path is middleware
                self._host.gaps.append(
                    (f"{self._name}:{number}", "a proxy or a function answers the URLs of this rule")
                )
                yield HostRule(_header_regex(path))

    def _flaw(self, file: str, line: int | None, source: str, detail: str) -> None:
        self._host.flaws.append(HostFlaw(file, line, source, detail))

    def _tables(self, name: str) -> list[tuple[int | None, dict[str, Any]]]:
        tables = self.toml.get(name, [])
        lines = [
            n for n, line in enumerate(self._text.split("\n"), 1) if re.match(rf"\s*\[+\s*{name}\s*\]", line)
        ]
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise ScanError(
                f"{self._name}:{lines[0] if lines else 1}: write each entry under its own [[{name}]]."
            )
        return [
            (lines[index] if len(lines) == len(tables) else None, table) for index, table in enumerate(tables)
        ]

    def _rule(self, table: dict[str, Any], file: str, line: int | None) -> HostRule | None:
        """None for a rule that no crawler of this site meets."""
        source, target = table.get("from", table.get("origin")), table.get("to", table.get("destination"))
        query, conditions = (
            table.get("query", table.get("params", table.get("parameters", {}))),
            table.get("conditions", {}),
        )
        code = re.match(r"\d+", str(table.get("status", 301)))
        if not isinstance(source, str) or not isinstance(query, dict) or not isinstance(conditions, dict):
            raise _DiscardedError("it needs a `from`")
        if not code or not 200 <= int(code[0][:4]) < 600:
            raise _DiscardedError(f"`{table['status']}` is not a status code")
        status = int(code[0])
        if target is None and source.endswith("/*") and status < 300:
            target = source[:-1] + ":splat"
        if not isinstance(target, str):
            raise _DiscardedError("it has no target")
        if "?" in source or source.startswith("/.netlify"):
            raise _DiscardedError("a source can neither have a query nor be under /.netlify")
        origin = self._host.site.origin
        if _VISITORS & set(map(str.lower, conditions)) or (
            urls.is_http(source) and not (source + "/").startswith(origin + "/")
        ):
            return None

        path = "/" + source.removeprefix(origin).removeprefix("/")
        regex, names = _source_regex(path)
        landing = target.removesuffix("/:splat")
        if path.endswith("*") and status != 200 and landing.strip("/") and re.fullmatch(regex, landing):
            regex = f"(?!{literal(landing)}){regex}"  # Netlify's guard against a loop
        parameters = tuple(
            QueryCondition(key, ".*", name=value[1:])
            if value.startswith(":")
            else QueryCondition(key, re.escape(value))
            for key, value in ((key, str(value)) for key, value in query.items())
        )
        names |= {one.name: one.name for one in parameters if one.name}
        # A name ends where a known one does, as in `tool_:os_:arch`.
        target = with_references(
            target, f":({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})", names
        )
        is_proxy = (urls.is_http(target) and not target.startswith(origin + "/")) or target.startswith(
            "/.netlify/"
        )
        return HostRule(
            regex=regex,
            prefix=urls.encode_pattern(_WILDCARD.split(path)[0]),
            target=target,
            status=None if status == 200 and is_proxy else status,
            source=source,
            file=file,
            line=line,
            is_literal=not names and not parameters,
            is_forced=table.get("force") is True,
            query=parameters,
        )


def _parsed(file: HostFile) -> dict[str, Any]:
    try:
        return tomllib.loads(file.text)
    except tomllib.TOMLDecodeError as error:
        raise ScanError(f"{file.name} is not valid TOML: {error}.") from None


def _published_folder(file: HostFile) -> str | None:
    match _parsed(file).get("build"):
        case {"base": str(base), "publish": str(publish)}:
            # Older sites give the path from the repository's top, though Netlify starts it at the base.
            return publish if publish.lstrip("./").startswith(base.strip("./") + "/") else f"{base}/{publish}"
        case {"publish": str(folder)} | {"base": str(folder)}:
            return folder
    return None


def _table_of(line: str) -> dict[str, Any]:
    """A line of `_redirects`, in the keys of netlify.toml."""
    source, *words = re.split(r"\s#", line)[0].split()
    table: dict[str, Any] = {"from": source, "query": {}}
    while words and "=" in words[0] and not words[0].startswith(("/", "http://", "https://")):
        key, _, value = words.pop(0).partition("=")
        table["query"][key] = value
    if words and words[0].startswith(("/", "http://", "https://")):
        table["to"] = words.pop(0)
    elif not words or not words[0][0].isdecimal():
        raise _DiscardedError("its target must start with /, http:// or https://")
    if words:
        table["status"], table["force"] = words[0], words[0].endswith("!")
    table["conditions"] = dict.fromkeys(word.partition("=")[0] for word in words[1:])
    return table


def _source_regex(path: str) -> tuple[str, dict[str, str]]:
    """A trailing slash makes no difference."""
    regex, position = "", 0
    names: dict[str, str] = {}
    for number, wildcard in enumerate(_WILDCARD.finditer(path), 1):
        regex += literal(path[position : wildcard.start()])
        regex += "(?:/(.*))?" if wildcard[1] else "([^/]+)" if wildcard[2] else "/?(.*)"
        names[wildcard[2] or "splat"], position = str(number), wildcard.end()
    return regex + literal(path[position:].removesuffix("/")) + "/?", names


def _header_regex(path: str) -> str:
    def part_regex(part: str) -> str:
        if part.startswith(":"):
            return "[^/]+"
        return "?.*" if part == "*" else ".*".join(map(literal, part.split("*")))

    return "(?i)/" + "/".join(part_regex(part.strip()) for part in path.split("/") if part.strip()) + "/?"


def _joined(value: object) -> str:
    parts = value if isinstance(value, list) else str(value).split(",")
    return ", ".join(str(part).strip() for part in parts)
