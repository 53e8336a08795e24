"""How many pages a scan may read."""

import re
import shlex
from collections import Counter

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError

_LIVE_PAGES = 10_000


class Budget:
    def __init__(self, settings: CrawlSettings, is_remote: bool) -> None:
        self.limit = settings.max_pages or (_LIVE_PAGES if is_remote else None)
        self._allow_partial = settings.allow_partial
        self.pages: list[str] = []

    def is_spent(self, pending: int = 0) -> bool:
        return self.limit is not None and len(self.pages) + pending >= self.limit

    def denial(self) -> str | None:
        """Why a further page is not read. It ends a scan that may not be partial."""
        if not self.is_spent():
            return None
        if self._allow_partial:
            return "max_pages"
        pattern, count = Counter(map(_pattern, self.pages)).most_common(1)[0]
        raise ScanError(
            f"The site has more pages than the {len(self.pages):,} that --max-pages allows; "
            f"{count:,} of those read are like {pattern}. {self._saving(pattern, count)} would save "
            "most of them. You can also raise the limit, or pass --allow-partial."
        )

    def _saving(self, pattern: str, count: int) -> str:
        names = Counter(name for url in self.pages for name in re.findall(r"[?&;]([\w.%-]+)=", url))
        saved = {
            name: len(self.pages) - len({urls.without_parameter(url, name) for url in self.pages})
            for name, _ in names.most_common(10)
        }
        best = max(saved, key=saved.__getitem__, default=None)
        if best and saved[best] >= 0.8 * count:
            return f"--ignore-param {best}"
        address, mark, _ = pattern.partition("?")
        return f"--exclude {shlex.quote(address + '?**' * bool(mark))}"


def _pattern(url: str) -> str:
    path, mark, query = urls.split_origin(url)[1].partition("?")
    folders = re.sub(r"\d+", "*", path).split("/")
    if mark:
        return "/".join(folders) + "?" + re.sub("=[^&]*", "=*", query)
    return "/".join([*folders[:-1][:2], "**"]) if len(folders) > 2 else "/".join(folders)
