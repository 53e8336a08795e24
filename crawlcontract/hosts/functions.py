"""The functions that Vercel and Cloudflare Pages make of files of code, and the paths that they answer."""

from pathlib import Path

from crawlcontract.hosts.rules import literal

_CODE_SUFFIXES = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".py", ".go", ".rb", ".rs", ".php"}


def scripts_in(folder: Path) -> list[Path]:
    """The files under a folder that a host would make functions of, each from that folder."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.suffix in _CODE_SUFFIXES)
    return sorted(
        name
        for name in names
        if not name.name.endswith(".d.ts")
        and not name.name.startswith(("_", "."))
        and "node_modules" not in name.parts
    )


def paths_named_by(script: Path) -> str:
    """A regex for them: `users/[id].js` answers /users/7, and `users/index.js` answers /users."""
    return "".join(map(_segment, script.with_suffix("").parts)) + "/?"


def _segment(name: str) -> str:
    if name.startswith(("[[", "[...")):
        return "(?:/.*)?"
    return "/[^/]+" if name.startswith("[") else "" if name == "index" else "/" + literal(name)
