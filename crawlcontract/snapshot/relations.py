"""The derived relations, each defined by one file of sql/relations/.

A file starts with a comment that describes its relation. A comment that follows a column's name on the same
line describes that column. `$NAME` is a constant that Python shares. Views and macros are stored in the
snapshot, so they avoid `if()`, which DuckDB 1.4 cannot read back.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.bundled import bundled_path, bundled_sql
from crawlcontract.model.crawlers import KNOWN_CRAWLERS

_CONSTANTS = {
    "REFRESH_SECONDS": str(limits.REFRESH_SECONDS),
    "REDIRECT_HOPS": str(limits.REDIRECT_HOPS),
    "PLACES_PER_FINDING": str(limits.PLACES_PER_FINDING),
    "TEMPLATE_PAGES": "5",  # this many, if they are half of a segment, show that its template is at fault
    "CRAWLER_HOPS": str(limits.CRAWLER_HOPS),
    "DEVELOPMENT_HOST": f"'{hostnames.DEVELOPMENT_HOST}'",
    "PREVIEW_SERVICE": f"'{hostnames.PREVIEW_SERVICE}'",
    "PREVIEW_OF_DOMAIN": f"'{hostnames.PREVIEW_OF_DOMAIN}'",
    "KNOWN_CRAWLERS": ", ".join(repr(tuple(one)).replace("None", "NULL") for one in KNOWN_CRAWLERS),
    "LOGIN_PATH": f"'{urls.LOGIN_PATH}'",
    # Those that GitHub adds: of the README and its tabs, of lines, and of footnotes.
    "GITHUB_ANCHOR": r"'readme|.*-ov-file|l\d+(c\d+)?(-l\d+(c\d+)?)?|fn(ref)?-.+'",
    "LANGUAGE": "'^[a-z]+'",  # of a tag such as pt-br
    "LATER_PAGE": r"'/(page|seite|pagina|strona)/\d+$'",
    "ORIGIN": "'^https?://[^/]*'",
    "STEM_SUFFIX": r"'(/index(\.html?)?|\.html?|/)$'",
}
# `public` relations are the manual's, `derived` ones are stored but private, and `work` is temporary.
_FOLDERS = {"public": "", "derived": "derived.", "work": "work."}
_STRING_OR_COMMENT = re.compile(r"('[^']*')|--.*")
_DESCRIBED_COLUMN = re.compile(r"(\w+),?  -- (.+)")
DEPENDENCIES = "sql/relations/dependencies.txt"  # a test works it out from the queries


@dataclass(frozen=True)
class Relation:
    name: str
    text: str

    @property
    def code(self) -> str:
        """The statement alone, so that neither a comment nor the layout is part of any stamp."""
        return with_constants(code_of(self.text))

    @property
    def kind(self) -> str:
        return re.findall(r"^CREATE (\w+)", self.text, re.M)[0]  # type: ignore[no-any-return]

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("-- ")

    @property
    def columns(self) -> dict[str, str]:
        return dict(_DESCRIBED_COLUMN.findall(self.text))

    @property
    def comments(self) -> list[str]:
        """The statements that store its descriptions, for any client to show."""
        if "." in self.name or self.kind == "MACRO":
            return []
        described = {f"{self.kind} {self.name}": self.description}
        described |= {f'COLUMN {self.name}."{column}"': text for column, text in self.columns.items()}
        return [f"COMMENT ON {subject} IS $comment${text}$comment$" for subject, text in described.items()]


def with_constants(sql: str) -> str:
    return re.sub(r"\$([A-Z_]+)", lambda name: _CONSTANTS[name[1]], sql)


def code_of(sql: str) -> str:
    return " ".join(_STRING_OR_COMMENT.sub(r"\1", sql).split())


def _read(path: Path, prefix: str) -> Relation:
    return Relation(prefix + path.stem, path.read_text(encoding="utf-8"))


@cache
def all_relations() -> dict[str, Relation]:
    read = (
        _read(path, prefix)
        for folder, prefix in _FOLDERS.items()
        for path in bundled_sql(f"sql/relations/{folder}")
    )
    return {relation.name: relation for relation in read}


@cache
def dependencies() -> dict[str, list[str]]:
    """For each relation, those that it reads."""
    lines = bundled_path(DEPENDENCIES).read_text(encoding="utf-8").splitlines()
    return {name.rstrip(":"): read for name, *read in map(str.split, lines)}
