"""What the author's change did to the target of a Markdown file's link, whose URL names the file itself."""

from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath

from crawlcontract.model.repository import name_of, resolve, url_of
from crawlcontract.sources.moves import Move, Moves
from crawlcontract.sources.source_file import Position, SourceFile


class RepositoryMoves(Moves):
    def of_address(self, url: str, named_files: set[str]) -> Move | None:
        old = name_of(url)
        if old in self._change.new_names and old not in self._present:
            new = self._change.new_names[old]
            return Move(
                url, url_of(new) if new in self._present else None, old, new, 1, self._lost_folder(old)
            )
        return self._of_folder(url, old)

    def of_relative_link(self, url: str, page: str, path: str, edit: Position) -> Move | None:
        old = self._change.old_names.get(edit.file, edit.file)
        before = resolve(path, url_of(old))
        if not before or before == url or self._change.has_touched(edit):
            return None
        move = self.of_address(before, set())
        now = move.new_url if move else before if name_of(before) in self._present else None
        return Move(url, now, old, edit.file, edit.line or 1, is_relative=True) if now else None

    def _file_of(self, page: str) -> SourceFile | None:
        return self._checkout.file(name_of(page))

    def _of_folder(self, url: str, folder: str) -> Move | None:
        """It has moved if all its files went to one new folder."""
        files = {old: self._change.new_names[old] for old in self._departed_from.get(folder, ())}
        heirs = {new.removesuffix(old.removeprefix(folder)) for old, new in files.items()}
        # A deleted file keeps its name, so it names the old folder.
        if len(heirs) != 1 or (heir := heirs.pop()) in (folder, *files.values()):
            return None
        old = min(files)
        return Move(url, url_of(heir) + "/" * url.endswith("/"), old, files[old], 1, self._lost_folder(old))

    @cached_property
    def _departed_from(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for old in self._change.new_names:
            for folder in PurePosixPath(old).parents:
                files[str(folder)].append(old)
        return files

    @cached_property
    def _present(self) -> set[str]:
        """The repository's files and folders."""
        return {name_of(row["url"]) for row in self._site.snapshot.query("FROM facts.repository_paths")}
