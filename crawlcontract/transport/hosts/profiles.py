"""How each host answers the spellings of `a.html` and `d/index.html`."""

from dataclasses import dataclass
from typing import Literal

SPELLINGS = ("/a", "/a/", "/a.html", "/d", "/d/", "/d/index.html")

# A cell is a status, or the spelling that the host redirects to.
_TABLE = """
host                     /a    /a/   /a.html  /d    /d/   /d/index.html
generic                  200   404   200      200   200   200
nginx                    404   404   200      /d/   200   200
github-pages             200   404   200      /d/   200   200
netlify                  200   /a    200      /d/   200   200
cloudflare-pages         200   /a    /a       /d/   200   /d/
vercel                   404   404   200      200   200   200
vercel+slash             404   404   200      /d/   200   200
vercel+noslash           404   404   200      200   /d    200
vercel+clean             200   200   /a       200   200   /d
vercel+clean+slash       /a/   200   /a/      /d/   200   /d/
vercel+clean+noslash     200   /a    /a       200   /d    /d
"""
ANSWERS = {
    name: dict(zip(SPELLINGS, cells, strict=True))
    for name, *cells in map(str.split, _TABLE.strip().splitlines()[1:])
}


@dataclass(frozen=True)
class Profile:
    redirect_status: int = 301
    rule_files: Literal["netlify", "cloudflare", "vercel"] | None = None
    extensions: tuple[str, ...] = (".html",)
    bare_folder: int = 404  # for a folder without an index
    home_for_missing: bool = False  # answers every missing path with the home page, unless 404.html exists
    own_paths: tuple[str, ...] = ()  # what the host itself serves, such as functions and resized images


PROFILES = {
    "generic": Profile(
        rule_files="netlify", extensions=(".html", ".htm"), own_paths=(".netlify/", "_vercel/")
    ),
    "nginx": Profile(bare_folder=403),
    "github-pages": Profile(extensions=(".html", ".htm")),
    "netlify": Profile(rule_files="netlify", own_paths=(".netlify/",)),
    "cloudflare-pages": Profile(308, rule_files="cloudflare", home_for_missing=True),
    "vercel": Profile(308, rule_files="vercel", own_paths=("_vercel/",)),
}
