"""The usual names of a team's files."""

from pathlib import Path

POLICY = Path("crawlcontract.toml")
KNOWN = Path("crawlcontract-known.txt")
OWN_RULES = Path("crawlcontract-rules")
VERCEL_JSON = Path("vercel.json")
