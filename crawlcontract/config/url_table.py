"""Finds the header and the columns of URLs in a sheet, by what its cells hold."""

import re
from functools import cached_property

from crawlcontract.config.tables import Sheet, TableRow
from crawlcontract.model import urls

_HOST_FIRST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/", re.I)
_ADDRESS = re.compile(
    rf"\^?/|https?://|{_HOST_FIRST.pattern}|[^\s,;:]+(?:/|\.html?|\.php|\.aspx?|\.pdf)$", re.I
)
# Such as blog/post. It counts only among other addresses, since text/html and a date look the same.
_RELATIVE_PATH = re.compile(r"[^\s:]+/\S*$")
_URL_WORD = (
    "address|adresse|ur[li]s?|pages?|seiten?|paths?|links?|loc|location|slug|old|new|from|to|source|target"
)
NAMES_URLS = re.compile(rf"(?:(?:{_URL_WORD}|top|landing|full|redirect)[\W_]*)+", re.I)
_THOUSANDS = re.compile(r"[.,\s'\u2019\u066c](?=(?:\d\d,)*\d{3}(?!\d))")  # India groups by two


def header_words(words: str) -> re.Pattern[str]:
    return re.compile(f"(?<![a-z])(?:{words})", re.I)


# What exports call their measures, in the languages that are most used.
CLICKS = header_words("[ck]li[ck]|clique|tıklama|lượt nhấp|клик|клік|クリック|点击|點擊|클릭|نقر")  # noqa: RUF001
_IMPRESSIONS_OR_VIEWS = "wyświetl|zobrazen|visning|tayangan|表示回数"  # Google uses one word for both
IMPRESSIONS = header_words(f"impres|vertoning|gösterim|показ|展示|曝光|노출|{_IMPRESSIONS_OR_VIEWS}")
VISITS = header_words(
    "(?:screen)?(?:page)?views|visit|hits|traffic|ses+i[oó]n|sessõ|sesje|sitzung|besuche"
    "|(?:seiten)?aufrufe"
    f"|vues|vistas|visualiz|weergaven|просмотр|сеанс|セッション|浏览|조회|세션|{_IMPRESSIONS_OR_VIEWS}"
)


class UrlTable:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        rows = [row for row in sheet.rows if not is_comment(row.cells)]
        first = next((index for index, row in enumerate(rows) if has_address(row.cells)), None)
        header = None if first is None else _header_among(rows[:first], rows[first])
        self.header = rows[header] if header is not None else TableRow(0, [])
        self.rows = [] if first is None else rows[0 if header is None else header + 1 :]
        self.columns = range(max((len(row.cells) for row in self.rows), default=0))

    def filled(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column))]

    def named(self, name: str) -> int | None:
        return self._by_name.get(name)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name.lower(): index for index, name in enumerate(self.header.cells)}

    @cached_property
    def address_columns(self) -> list[int]:
        def is_mostly_addresses(cells: list[str]) -> bool:
            return 2 * sum(bool(_ADDRESS.match(cell)) for cell in cells) >= max(len(cells), 1)

        columns = [index for index in self.columns if is_mostly_addresses(self.filled(index))]
        return columns if columns or len(self.columns) != 1 or self.sheet.name else [0]


def _header_among(above: list[TableRow], first: TableRow) -> int | None:
    """Which of the rows above the first address names the columns. Titles stand before it, and data after."""
    column = next(index for index, cell in enumerate(first.cells) if _ADDRESS.match(cell))

    def is_header(row: TableRow) -> bool:
        cells = list(filter(None, row.cells))
        if any(number(cell) is not None for cell in cells):
            return False
        is_slug = re.fullmatch(r"[a-z0-9_./-]+", row.cell(column))
        stands_over_number = any(row.cell(index) and number(cell) for index, cell in enumerate(first.cells))
        is_caption = not is_slug and (len(cells) > 1 or re.search(r"[\s/]", row.cell(column)))
        return bool(NAMES_URLS.fullmatch(row.cell(column)) or stands_over_number or is_caption)

    def fit(index: int) -> tuple[int, bool]:
        row = above[index]
        return sum(map(bool, row.cells[: len(first.cells)])), bool(NAMES_URLS.fullmatch(row.cell(column)))

    return max((index for index, row in enumerate(above) if is_header(row)), key=fit, default=None)


def is_comment(cells: list[str]) -> bool:
    """A row of data may start with a title such as "#1 tip", and a header with the column `#`."""
    if not cells[0].startswith("#"):
        return False
    is_title = re.match(r"#\w", cells[0]) and not is_address(cells[0][1:]) and has_address(cells[1:])
    is_header = cells[0] == "#" and any(map(NAMES_URLS.fullmatch, cells[1:])) and not has_address(cells)
    return not (is_title or is_header)


def with_scheme(address: str) -> str:
    return f"https://{address}" if _HOST_FIRST.match(address) else address


def is_address(cell: str) -> bool:
    looks_so = _ADDRESS.match(cell) or _RELATIVE_PATH.match(cell)
    return bool(looks_so and urls.resolve(with_scheme(cell), "https://example.com/"))


def has_address(cells: list[str]) -> bool:
    return any(map(_ADDRESS.match, cells))


def number(cell: str) -> float | None:
    """In any locale. Three digits after a mark are thousands, since what exports count is whole."""
    plain = (cell if cell.startswith("0") else _THOUSANDS.sub("", cell)).replace(",", ".")
    return float(plain) if re.fullmatch(r"\d{1,15}(\.\d+)?", plain) else None
