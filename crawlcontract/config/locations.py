"""The usual names of a team's files."""

from pathlib import Path

POLICY = Path("crawlcontract.toml")
KNOWN = Path("crawlcontract-known.txt")
OWN_RULES = Path("crawlcontract-rules")
VERCEL_JSON = Path("vercel.json")
WRANGLER_FILES = ("wrangler.json", "wrangler.jsonc", "wrangler.toml")  # the first that exists counts
HOST_FILES = (VERCEL_JSON, *map(Path, ("netlify.toml", *WRANGLER_FILES)))
