"""Finds the SQL that ships with the package."""

from pathlib import Path

from crawlcontract.errors import CrawlContractError


def bundled_sql(folder: str) -> list[Path]:
    """The `.sql` files of one shipped folder, in name order."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "_bundled"
    root = in_wheel if in_wheel.is_dir() else package.parent
    files = sorted((root / folder).glob("*.sql"))
    if not files:
        raise CrawlContractError(f"No SQL files in {root / folder}. Install crawlcontract again.")
    return files


def bundled_query(folder: str, name: str) -> str:
    """The text of `sql/FOLDER/NAME.sql`."""
    return bundled_sql(f"sql/{folder}")[0].with_stem(name).read_text(encoding="utf-8")
