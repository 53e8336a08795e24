"""Writes a command's output without harming any other file."""

import codecs
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, cast

from crawlcontract.cli.console import drop_output
from crawlcontract.config.locations import HOST_FILES
from crawlcontract.model.atomic import replacing
from crawlcontract.model.errors import InputError
from crawlcontract.snapshot.overwriting import is_duckdb, is_same_file


def refuse_inputs(
    output: Path | None, inputs: Iterable[Path | None], folders: Iterable[Path | None] = ()
) -> None:
    if output is None or _is_stream(output):
        return
    for path in filter(None, inputs):
        if is_same_file(output, path):
            raise InputError(
                f"Writing {output} would overwrite an input of this command. Choose another file."
            )
    if output.name in HOST_FILES:
        raise InputError(
            f"Writing {output} could overwrite an input, a host's configuration. Choose another file."
        )
    for folder in filter(None, folders):
        if output.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{output} would lie inside {folder}, which this command reads. Choose a place outside it."
            )
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file.")
    if output.exists() and is_duckdb(output):
        raise InputError(f"{output} is a snapshot, and is left as it is. Choose another file.")


def format_by_extension(output: Path | None, formats: Mapping[str, str]) -> str:
    """That of `.txt` is also the one for a screen."""
    if output is None or _is_stream(output):
        return formats[".txt"]
    for extension, name in formats.items():
        if output.name.lower().endswith(extension):
            return name
    raise InputError(
        f"The extension of {output} names no format. Pass --format, or use one of {', '.join(formats)}."
    )


def _is_stream(path: Path) -> bool:
    return str(path) in ("-", "/dev/stdout") or (path.exists() and not path.is_file() and not path.is_dir())


@contextmanager
def writing(path: Path | None) -> Iterator[TextIO]:
    """A file appears, whole, when the block ends without an error. None is stdout."""
    if path is None or str(path) in ("-", "/dev/stdout"):
        try:
            yield sys.stdout
            sys.stdout.flush()
        except BrokenPipeError:
            drop_output()
        return
    try:
        if not _is_stream(path):
            path.resolve().parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") if _is_stream(path) else replacing(path.resolve()) as file:
            yield cast(TextIO, codecs.getwriter("utf-8")(file))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def append(path: Path, text: str) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
