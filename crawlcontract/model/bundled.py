"""Finds the SQL that ships with the package."""

from functools import cache
from pathlib import Path

from crawlcontract.model.errors import CrawlContractError


@cache
def _root() -> Path:
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "_bundled"
    return in_wheel if in_wheel.is_dir() else package.parent


def bundled_path(name: str) -> Path:
    return _root() / name


def bundled_sql(folder: str) -> list[Path]:
    """The `.sql` files of one shipped folder, in name order."""
    files = sorted(bundled_path(folder).glob("*.sql"))
    if not files:
        raise CrawlContractError(f"No SQL files in {bundled_path(folder)}. Install crawlcontract again.")
    return files


def bundled_query(folder: str, name: str) -> str:
    """The text of `sql/FOLDER/NAME.sql`."""
    return bundled_path(f"sql/{folder}/{name}.sql").read_text(encoding="utf-8")
