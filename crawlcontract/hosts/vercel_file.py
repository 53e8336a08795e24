"""Reads `vercel.json` as Vercel does. What would fail a deployment fails the scan."""

import json
import re
from dataclasses import replace
from typing import Any

import msgspec

from crawlcontract.config.locations import VERCEL_JSON
from crawlcontract.hosts.configuration import HostFile
from crawlcontract.hosts.functions import paths_named_by, scripts_in
from crawlcontract.hosts.host import Host
from crawlcontract.hosts.rules import (
    HostRule,
    HostRules,
    QueryCondition,
    compiled,
    literal,
    with_references,
)
from crawlcontract.hosts.vercel_pattern import source_pattern
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Header

_PLACEHOLDER = r":(\w+)(?:\(\.[*+]\))?(?:[*+]|\?(?=$|/))?|\$(\w+)"
_OPERATORS = {"eq": "{}", "pre": "{}.*", "suf": ".*{}", "neq": "(?!{}$).*", "inc": "{}", "ninc": "(?!{}$).*"}


class _Condition(msgspec.Struct):
    type: str
    key: str = ""
    value: str | dict[str, Any] = ".*"

    @property
    def regex(self) -> str:
        if isinstance(self.value, str):
            return self.value
        looks = [f"(?=(?:{self.value['re']})$)"] if "re" in self.value else []
        for name in self.value.keys() & _OPERATORS:
            given = self.value[name]
            choices = "|".join(re.escape(str(one)) for one in (given if isinstance(given, list) else [given]))
            looks.append(f"(?={_OPERATORS[name].format(f'(?:{choices})')}$)")
        return "".join(looks) + ".*"


class _Header(msgspec.Struct):
    key: str
    value: str


class _Entry(msgspec.Struct, rename="camel"):
    """A redirect, a rewrite or a block of headers; or, with `src` or `handle`, one of `routes`."""

    source: str = ""
    destination: str | dict[str, Any] = ""
    permanent: bool | None = None
    status_code: int | None = None
    headers: list[_Header] | dict[str, str] = []
    has: list[_Condition] = []
    missing: list[_Condition] = []
    src: str = ""
    dest: str = ""
    status: int | None = None
    handle: str | None = None
    methods: list[str] = msgspec.field(default_factory=lambda: ["GET"])
    case_sensitive: bool = False
    goes_on: bool = msgspec.field(default=False, name="continue")


class VercelFile:
    def __init__(self, host: Host) -> None:
        self._host, self._site = host, host.site
        self._file = file = host.configuration.find([VERCEL_JSON], _published_folder)
        self._name, self._text = (file.name, file.text) if file else (VERCEL_JSON, "")
        self.exists = file is not None
        self._top = self._decode()
        self.clean_urls, self.trailing_slash = self._switch("cleanUrls"), self._switch("trailingSlash")
        self.before_files: list[HostRule] = []
        self.after_files: list[HostRule] = []
        self.header_rules: list[HostRule] = []
        self._phase: list[HostRule] | None = self.before_files
        for section in ("routes", "redirects", "headers", "rewrites"):
            entries = self._top.get(section, [])
            for table in entries if isinstance(entries, list) else [entries]:
                try:
                    self._add(section, msgspec.convert(table, _Entry), getattr(table, "line", None))
                except (msgspec.ValidationError, ValueError) as error:
                    line = getattr(table, "line", None) or self._line_of(section)
                    raise ScanError(
                        f"{self._name}:{line} is not valid, so Vercel would refuse it: {error}."
                    ) from None

    def function_rules(self) -> list[HostRule]:
        """Vercel makes a function of each file of code in the project's `api` folder."""
        homes = [self._file.path.parent] if self._file else []
        if not self._file or self._file.is_in_build:
            homes += self._host.configuration.folders
        scripts = ["api" / script for home in homes for script in scripts_in(home / "api")]
        if scripts:
            self._host.gaps.append(("api/", "its functions answer the URLs that they are named for"))
        # Rewrites often name the file itself, as in /api/index.js or /api/index.
        return [
            HostRule(regex, "/api")
            for script in scripts
            for regex in (
                paths_named_by(script),
                *(literal("/" + name.as_posix()) + "/?" for name in (script, script.with_suffix(""))),
            )
        ]

    def _decode(self) -> dict[str, Any]:
        text = self._text or "{}"
        # An object is complete at its closing brace, so the decoder meets objects in that order.
        opened, lines, line = [], [], 1
        for token in re.finditer(r'"(?:[^"\\\n]|\\.)*+"|[{}\n]', text):
            line += token[0] == "\n"
            if token[0] == "{":
                opened.append(line)
            elif token[0] in ('"source"', '"src"') and opened:
                opened[-1] = line
            elif token[0] == "}" and opened:
                lines.append(opened.pop())
        waiting = iter(lines)
        try:
            top = json.loads(text, object_hook=lambda table: _Placed(table, next(waiting, None)))
        except (ValueError, RecursionError) as error:
            place = f"{self._name}:{getattr(error, 'lineno', 1)}"
            raise ScanError(f"{place} is not valid JSON: {getattr(error, 'msg', error)}.") from None
        if not isinstance(top, dict):
            raise ScanError(f"{self._name}:1 is not valid: it must hold one object.")
        return top

    def _line_of(self, key: str) -> int:
        return self._text.partition(f'"{key}"')[0].count("\n") + 1

    def _switch(self, key: str) -> bool | None:
        value = self._top.get(key)
        if not isinstance(value, bool | None):
            raise ScanError(f"{self._name}:{self._line_of(key)} is not valid: `{key}` must be true or false.")
        return value

    def _add(self, section: str, entry: _Entry, line: int | None) -> None:
        if entry.handle:
            self._phase = self.after_files if entry.handle == "filesystem" else None
            return
        rule, names = self._matcher(section, entry, line)
        if rule is None:
            return
        given = (
            entry.headers
            if isinstance(entry.headers, dict)
            else {one.key: one.value for one in entry.headers}
        )
        headers = {name.lower(): with_references(value, _PLACEHOLDER, names) for name, value in given.items()}
        destination = entry.dest or entry.destination
        target = with_references(destination, _PLACEHOLDER, names) if isinstance(destination, str) else ""
        if section in ("redirects", "rewrites") and not destination:
            raise ValueError("it has no `destination`")
        status = entry.status or entry.status_code or 200
        if section == "redirects":
            status = {True: 308, False: 307, None: entry.status_code or 308}[entry.permanent]
        elif status // 100 == 3:
            target = headers.pop("location", target)
        if headers:
            held = tuple(Header(name, value, self._name, line) for name, value in headers.items())
            self.header_rules.append(replace(rule, headers=held, removed_headers=tuple(headers)))
        phase = {"redirects": self.before_files, "rewrites": self.after_files, "routes": self._phase}.get(
            section
        )
        if phase is not None and not (entry.goes_on and status == 200 and not target):
            is_proxy = status == 200 and (urls.is_http(target) or isinstance(destination, dict))
            phase.append(
                replace(
                    rule,
                    target=target,
                    status=None if is_proxy else status,
                    is_forced=phase is self.before_files,
                )
            )

    def _matcher(
        self, section: str, entry: _Entry, line: int | None
    ) -> tuple[HostRule | None, dict[str, str]]:
        """The entry as a rule, or None if no crawler meets its conditions; and its groups."""
        source = entry.src or entry.source
        if not source:
            raise ValueError("it has no `source`")
        if section == "routes":
            regex = "(?i)" * (not entry.case_sensitive) + f"(?:{source})"
            groups = compiled(regex)
            names = {str(number): str(number) for number in range(1, groups.groups + 1)}
            names |= {name: name for name in groups.groupindex}
            is_literal = bool(re.fullmatch(r"/[\w/-]*", source))
            rule = HostRule(regex, source if is_literal else "", is_literal=is_literal)
        else:
            regex, prefix, names = source_pattern(source)
            names |= {number: number for number in names.values()}
            rule = HostRule(regex, prefix, is_literal=regex == re.escape(prefix))

        query = []
        origin_headers = {
            "host": urls.hostname(self._site.url),
            "x-forwarded-proto": self._site.url.partition(":")[0],
        }
        for condition, is_wanted in [(one, True) for one in entry.has] + [
            (one, False) for one in entry.missing
        ]:
            names |= {name: name for name in compiled(condition.regex).groupindex}
            if condition.type == "query":
                name = condition.key if condition.value == ".*" else None
                query.append(QueryCondition(condition.key, condition.regex, is_wanted, name))
                names |= {name: name} if name else {}
                continue
            sent = origin_headers.get(
                {"host": "host", "header": condition.key.lower()}.get(condition.type, "")
            )
            probe = HostRules([HostRule(condition.regex, source=source, file=self._name, line=line)])
            if bool(sent and probe.first(sent)) != is_wanted:
                return None, names
        if "GET" not in map(str.upper, entry.methods):
            return None, names
        return replace(
            rule,
            source=source,
            file=self._name,
            line=line,
            query=tuple(query),
            is_literal=rule.is_literal and not query,
        ), names


class _Placed(dict[str, Any]):
    """A JSON object that knows its line."""

    def __init__(self, table: dict[str, Any], line: int | None) -> None:
        super().__init__(table)
        self.line = line


def _published_folder(file: HostFile) -> str | None:
    named = re.search(r'"outputDirectory"\s*:\s*"([^"]*)"', file.text)
    return named[1] if named else None
