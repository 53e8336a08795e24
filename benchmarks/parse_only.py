"""turbohtml merely parsing a directory's HTML on all cores: the floor under any scan."""

import sys
from multiprocessing import Pool
from pathlib import Path

import turbohtml


def parse(path: Path) -> None:
    turbohtml.parse(path.read_bytes())


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(parse, list(Path(sys.argv[1]).rglob("*.html")), chunksize=8)
