"""A rule is one file: a header comment in TOML, then one SELECT."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from crawlcontract.config.text_file import read_text
from crawlcontract.config.validation import convert
from crawlcontract.model.bundled import bundled_sql
from crawlcontract.model.errors import InputError, QueryError, nearest

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
# A `signal` or a `usage` of the relation `places`.
EVIDENCE = (
    *("sitemap", "blocked", "noindex", "canonical", "answer", "link", "asset"),
    *("image", "script", "style", "icon", "frame", "media", "social", "feed", "og_url"),
    *("css", "import", "font", "manifest", "app_icon", "item", "next"),
    *("breadcrumb", "sitemap_image", "data", "redirect", "listed"),
)
_Name = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*\Z")]
Parameter = bool | int | float | str | list[str | int | float]
_NEEDS = (
    "complete",
    "assets",
    "sitemaps",
    "probe",
    "external",
    "external_anchors",
    "external_pages",
    "lists",
    "rendering",
    "crawlers",
    "indexable",
    "seconds",
    "heading_anchors",
    "parity",
    "extract:NAME",
)


class RuleHeader(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z][A-Za-z0-9_.-]*\Z")]
    version: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]
    severity: Severity
    title: Annotated[str, msgspec.Meta(pattern=r"\S")]
    why: str = ""
    fix: str = ""
    kind: Literal["scan", "diff"] = "scan"
    needs: tuple[str, ...] = ()
    enabled: bool = True  # without a word from the policy
    markdown: bool = False  # the `markdown` command runs it too
    exclude_sources: bool = False  # an exclusion also drops the sources that it matches
    site_wide: bool = False  # its URL stands for the site, so an exclusion for that page alone must name it
    evidence: tuple[str, ...] = ()  # the kinds of place to attach to each finding
    replaces: str | tuple[str, ...] = ()  # rules whose finding on the same URL it makes redundant
    loses_url: bool = False  # the URL is gone, so the findings that it had do not count as fixed
    order_by: str | None = None  # a numeric column whose greatest values come first
    coverage: Literal["extra", "missing"] | None = None  # the list that it fills in `coverage`
    params: dict[_Name, Parameter] = {}  # the defaults of what its SQL reads with getvariable()


@dataclass(frozen=True)
class Rule:
    header: RuleHeader
    path: Path
    text: str  # the whole file, so that the lines in an error are the file's
    is_bundled: bool = False

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def sql(self) -> str:
        return self.text.partition("*/")[2].strip()

    @property
    def replaces(self) -> tuple[str, ...]:
        return (self.header.replaces,) if isinstance(self.header.replaces, str) else self.header.replaces

    @property
    def why(self) -> str:
        return " ".join(self.header.why.split())

    @property
    def fix(self) -> str:
        return " ".join(self.header.fix.split())


def names_rule(name: str, rule_id: str) -> bool:
    """A name that ends in `*` stands for a family."""
    return rule_id.startswith(name[:-1]) if name.endswith("*") else name == rule_id


def read_rule(path: Path, is_bundled: bool = False) -> Rule:
    return parse_rule(read_text(path), path, is_bundled)


def parse_rule(text: str, path: Path, is_bundled: bool = False) -> Rule:
    comment = re.match(r"(\s*)/\*(.*?)\*/", text, re.S)
    if not comment:
        raise QueryError(f"{path} must start with a /* … */ header. `crawlcontract rules new` writes one.")
    if "/*" in comment[2]:
        line = text.count("\n", 0, text.index("/*", comment.start(2))) + 1
        raise QueryError(
            f"{path}:{line}: `/*` inside the header opens a second comment, since SQL comments nest. "
            'In a TOML string, write it as "/\\u002A".'
        )
    try:
        header = convert(tomllib.loads(comment[1] + comment[2]), RuleHeader, path)
    except tomllib.TOMLDecodeError as error:
        raise QueryError(f"{path}: the header is not valid TOML: {error}.") from None
    for need in header.needs:
        if need not in _NEEDS and not need.startswith("extract:"):
            raise QueryError(f"{path}: `needs` has the unknown fact `{need}`. {nearest(need, _NEEDS)}")
    for kind in header.evidence:
        if kind not in EVIDENCE:
            raise QueryError(f"{path}: `evidence` has the unknown kind `{kind}`. {nearest(kind, EVIDENCE)}")
    return Rule(header, path, text, is_bundled)


@cache
def bundled_rules() -> tuple[Rule, ...]:
    return tuple(read_rule(path, is_bundled=True) for path in bundled_sql("rules"))


def rule_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"--rules needs a folder of .sql files, and {folder} is not a folder.")
    files = [
        path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".sql" and path.name[0] != "."
    ]
    if not files:
        raise InputError(f"{folder} holds no .sql file. `crawlcontract rules new` writes one.")
    return files


def load_rules(folders: Iterable[Path]) -> dict[str, Rule]:
    """The bundled rules and a team's own, by id."""
    rules = {rule.id: rule for rule in bundled_rules()}
    for folder in {folder.resolve(): folder for folder in folders}.values():
        for rule in map(read_rule, rule_files(folder)):
            if rule.id in rules:
                raise QueryError(f"{rule.path} has the id {rule.id}, which {rules[rule.id].path} has too.")
            rules[rule.id] = rule
    return dict(sorted(rules.items()))
