"""Tests a rule against small sites that are written out in a TOML file."""

import tempfile
import threading
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import msgspec

from crawlcontract.api.scanning import scanned
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.policy import Policy, check_policy, flags_as_settings
from crawlcontract.config.rule import Rule
from crawlcontract.config.settings import CrawlSettings, settings_of
from crawlcontract.config.text_file import read_text
from crawlcontract.config.validation import convert
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.errors import InputError, naming

_SITE = "https://example.com"


class Repeated(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    times: int


class Answer(msgspec.Struct, forbid_unknown_fields=True):
    status: int = 200
    location: str | None = None
    html: str = ""


class Case(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    files: dict[str, str | Repeated]
    expect: list[str]  # each finding as its path, then its key if it has one
    sources: dict[str, list[str]] = {}  # all the places of an expected finding, as file:line
    before: dict[str, str | Repeated] = {}  # the baseline, for a diff rule
    policy: dict[str, Any] | None = None
    served: dict[str, str | Repeated] = {}  # what a server has; `files` is then the --local-root
    external: dict[str, int | Answer] = {}  # each path of another site, whose origin is `{external}`


class Fixture(msgspec.Struct, forbid_unknown_fields=True):
    case: list[Case]


def run_fixture(rule: Rule, path: Path, policy: Policy) -> Iterator[tuple[str, list[str]]]:
    """Each case's name, and what is wrong with the rule's answer to it."""
    if not path.exists():
        yield "no fixture", [f"{path} does not exist"]
        return
    try:
        cases = convert(tomllib.loads(read_text(path)), Fixture, path).case
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    if not any(case.expect for case in cases):
        yield "no hit", [f"no case of {path} expects a finding, so a rule that finds nothing would pass"]
    shared = Policy(
        extract=policy.extract,
        segments=policy.segments,
        parity=policy.parity,
        diff=policy.diff,
        crawlers=policy.crawlers,
    )
    for case in cases:
        own = shared if case.policy is None else convert(case.policy, Policy, path)
        with naming(path):
            check_policy(own)
        if own.params:
            msgspec.structs.replace(own, rules={}, exclusions=()).check_rules({rule.id: rule})
        with tempfile.TemporaryDirectory(prefix="crawlcontract-") as folder:
            yield case.name, _try_case(rule, case, own, Path(folder))


def _try_case(rule: Rule, case: Case, policy: Policy, folder: Path) -> list[str]:
    if not case.external:
        return list(_faults(case, _run(rule, case, policy, folder)))

    class Scripted(_Quiet):
        def do_GET(self) -> None:
            answer = case.external.get(self.path, 404)
            answer = Answer(answer) if isinstance(answer, int) else answer
            self.send_response(answer.status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            if answer.location:
                self.send_header("Location", answer.location)
            self.end_headers()
            self.wfile.write(answer.html.encode())

    with _serving(Scripted) as address:
        origin = address.removesuffix("/")
        filled = msgspec.json.decode(
            msgspec.json.encode(case).replace(b"{external}", origin.encode()), type=Case
        )
        policy = msgspec.structs.replace(
            policy, scan=policy.scan | {"external": True, "external_allow": origin}
        )
        return list(_faults(filled, _run(rule, filled, policy, folder)))


def _run(rule: Rule, case: Case, policy: Policy, folder: Path) -> Verdict:
    settings = flags_as_settings(policy.scan, folder / "site")
    crawl = convert(settings_of(CrawlSettings, settings), CrawlSettings, case.name)
    switched_on = msgspec.structs.replace(policy, rules={rule.id: rule.header.severity})
    configuration = Configuration(switched_on, {rule.id: rule}, crawl).with_settings(
        public_origin=policy.general.public_origin or _SITE, snapshot=folder / "site.duckdb"
    )
    if case.before:
        baseline = folder / "before.duckdb"
        _scan(
            _written(folder / "before", case.before),
            replace(configuration, rules={}).with_settings(snapshot=baseline),
        )
        configuration = configuration.with_settings(baseline=baseline)
    site = _written(folder / "site", case.files)
    if not case.served:
        return _scan(site, configuration)
    with _serving(partial(_Quiet, directory=_written(folder / "served", case.served))) as address:
        return _scan(address, configuration.with_settings(local_root=site))


def _scan(source: Path | str, configuration: Configuration) -> Verdict:
    with scanned(str(source), configuration.with_settings(no_sources=True)) as (verdict, _):
        return verdict


def _written(root: Path, files: dict[str, str | Repeated]) -> Path:
    for file, content in files.items():
        path = root / file
        if not path.resolve().is_relative_to(root.resolve()):
            raise InputError(f"The fixture's file `{file}` is outside its site.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            content if isinstance(content, str) else content.text * content.times, encoding="utf-8"
        )
    return root


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def _serving(handler: Callable[..., _Quiet]) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _faults(case: Case, verdict: Verdict) -> Iterator[str]:
    if not verdict.evaluated:
        reasons = [gap.reason for gap in verdict.not_evaluated if gap.is_rule]
        yield f"the rule did not run: {reasons[0] if reasons else 'a diff rule needs `before` files'}"
    found = {
        f"{finding.relative_url} {finding.relative_key}".strip(): finding for finding in verdict.findings
    }
    yield from (f"expected, and not found: {name}" for name in case.expect if name not in found)
    yield from (f"found, and not expected: {name}" for name in found if name not in case.expect)
    for name, expected in case.sources.items():
        places = [source.place for source in found[name].sources] if name in found else []
        if sorted(places) != sorted(expected):
            yield f"the sources of {name} are {places}, not {expected}"
