"""The one list component. sql/web/NAME.sql searches and filters; this sorts, pages and exports."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple

from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Result, Row, Snapshot

PAGE_SIZE = 50


class Column(NamedTuple):
    name: str
    label: str
    kind: str = "text"  # or url, code, number, badge; parts.html shows each
    under: str | None = None  # a column that is shown beneath it


class ListView(NamedTuple):
    title: str
    search: str  # the label of its search box
    columns: tuple[Column, ...]
    filters: Mapping[str, str] = {}  # each with its default


_FILE_AND_LINES = Column("file", "File", "code"), Column("lines", "Lines", "code")
LISTS = {
    "findings": ListView(
        "Findings",
        "Search URL, file or message",
        tuple(
            Column(name, name) for name in ("severity", "rule", "title", "url", "message", "place", "places")
        ),
        dict.fromkeys(("severity", "rule", "segment", "section", "new", "cause"), ""),
    ),
    "links": ListView(
        "Links",
        "Search link or source page",
        (
            Column("url", "Link", "url", under="detail"),
            Column("result", "Result", "badge"),
            Column("kind", "Kind"),
            Column("status", "Status", "number"),
            Column("count", "Count", "number"),
        ),
        {"show": "problems", "kind": ""},
    ),
    "pages": ListView(
        "Pages",
        "Search URL, title or file",
        (
            Column("url", "Page", "url", under="title"),
            Column("state", "State", "badge"),
            Column("in_sitemap", "In sitemap"),
            Column("depth", "Depth", "number"),
            Column("inlinks", "Linked from", "number"),
            Column("word_count", "Words", "number"),
        ),
        dict.fromkeys(("state", "segment", "section", "depth", "sitemap"), ""),
    ),
    "changes": ListView(
        "Since the baseline",
        "Search",
        (Column("url", "URL", "url"), Column("kind", "Change"), Column("remark", "What happened")),
        {"kind": ""},
    ),
    "listed": ListView(
        "Listed URLs",
        "Search",
        (
            Column("url", "URL", "url"),
            Column("number", "Number", "number"),
            Column("result", "Response"),
            Column("target", "Should lead to", "url"),
            *_FILE_AND_LINES,
        ),
    ),
    "rendered": ListView(
        "Raw against rendered",
        "Search",
        (
            Column("url", "Page", "url"),
            Column("field", "Field"),
            Column("raw", "In the HTML"),
            Column("rendered", "Rendered"),
        ),
    ),
    "places": ListView(
        "Places",
        "Search file or page",
        (
            *_FILE_AND_LINES,
            Column("url", "Page", "url", under="text"),
            Column("role", "Role"),
            Column("count", "Count", "number"),
        ),
    ),
    "url": ListView(
        "Referred to by",
        "Search file or page",
        (
            Column("url", "Source page", "url", under="text"),
            *_FILE_AND_LINES,
            Column("kind", "Kind"),
            Column("count", "Count", "number"),
        ),
    ),
}


@dataclass
class Listing:
    """A list as an address asks for it."""

    name: str
    snapshot: Snapshot
    asked: Mapping[str, str]
    subject: dict[str, str] = field(
        default_factory=dict
    )  # the part of the address that says what it is about
    parameters: dict[str, str] = field(default_factory=dict)  # for its SQL, besides the filters

    def __post_init__(self) -> None:
        self.view = LISTS[self.name]
        defaults = {"q": "", **self.view.filters}
        self.filters = {name: self.asked.get(name, default).strip() for name, default in defaults.items()}
        self.sort = next((one.name for one in self.view.columns if one.name == self.asked.get("sort")), "")
        self.order = "" if not self.sort else "desc" if self.asked.get("order") == "desc" else "asc"
        self.chosen = self.subject | self.filters | {"sort": self.sort, "order": self.order}

    def _query(self, columns: str) -> str:
        order = f'"{self.sort}" {self.order}, ' if self.sort else ""
        return f"SELECT {columns} FROM (\n{bundled_query('web', self.name)}\n) ORDER BY {order}natural_order"

    def page(self) -> tuple[list[Row], int]:
        """Its rows and its number. A page past the last is the last."""
        typed = self.asked.get("page", "")
        number = max(int(typed), 1) if typed.isdecimal() and len(typed) < 10 else 1
        if not (rows := self._rows(number)) and number > 1 and (first := self._rows(1)):
            number = (first[0]["total"] - 1) // PAGE_SIZE + 1
            rows = self._rows(number)
        return rows, number

    def _rows(self, number: int) -> list[Row]:
        query = self._query("* EXCLUDE (natural_order), count(*) OVER () AS total")
        paging = f" LIMIT {PAGE_SIZE} OFFSET {(number - 1) * PAGE_SIZE}"
        return self.snapshot.query(query + paging, self.filters | self.parameters)

    def whole(self) -> AbstractContextManager[Result]:
        names = (f'"{name}"' for column in self.view.columns for name in (column.name, column.under) if name)
        return self.snapshot.stream(self._query(", ".join(names)), self.filters | self.parameters)
