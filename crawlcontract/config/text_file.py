"""Reads a file that a user wrote."""

from pathlib import Path

from crawlcontract.model.errors import InputError


def read_text(path: Path) -> str:
    """The file must be UTF-8, with or without a BOM."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 (at byte {error.start}). Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
