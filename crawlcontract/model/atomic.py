"""Replaces a file so that it is whole at any moment: the old one, or the new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file takes its place when the block ends without an error. It keeps its mode and its owner."""
    draft = path.with_name(f".crawlcontract-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                if hasattr(os, "chown"):
                    with suppress(PermissionError):
                        os.chown(draft, path.stat().st_uid, path.stat().st_gid)
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
