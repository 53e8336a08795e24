"""The usual places of a team's files, and questions that guard against overwriting one."""

from pathlib import Path

POLICY = Path("crawlcontract.toml")
KNOWN = Path("crawlcontract-known.txt")
OWN_RULES = Path("crawlcontract-rules")
VERCEL_JSON = Path("vercel.json")


def is_same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def is_duckdb(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
