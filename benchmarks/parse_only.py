"""lxml merely parsing a directory's HTML on all cores: the floor under any scan."""

import sys
from multiprocessing import Pool
from pathlib import Path

from lxml import etree


def parse(path: Path) -> None:
    etree.fromstring(path.read_bytes(), etree.HTMLParser(encoding="utf-8"))


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(parse, list(Path(sys.argv[1]).rglob("*.html")), chunksize=8)
