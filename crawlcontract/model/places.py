"""Where something is written."""

import msgspec


class SourceLine(msgspec.Struct, frozen=True):
    """Where a person writes what a place in the build holds."""

    file: str
    line: int | None  # None where only the file is sure

    @property
    def place(self) -> str:
        return place("", self.file, self.line)


def place(url: str, file: str | None, line: int | None) -> str:
    if file:
        return f"{file}:{line}" if line else file
    return f"{url} line {line}" if line else url
