"""Lists the files that GitHub will have, and chooses the Markdown files to check."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from crawlcontract.config.locations import Project
from crawlcontract.hosts.files import Files
from crawlcontract.model.errors import InputError
from crawlcontract.model.patterns import Glob
from crawlcontract.model.repository import Repository, is_markdown, is_shown_as_markdown
from crawlcontract.sources.git import Git

_INSTALLED = re.compile(r"(?:^|/)(?:node_modules|site-packages)/")
_SUBMODULE = "160000"  # its mode in git's index


def named_markdown(project: Project, paths: Sequence[Path], note: Callable[[str], object]) -> Repository:
    """A folder stands for the Markdown files in it. Without a path, it is all of them."""
    repository = _listed(project)
    chosen = [name for path in paths for name in _named_by(path, project, repository)]
    for name in sorted(set(chosen) - repository.names):
        note(f"git does not track {name} yet. It counts as if it were added.")
    chosen = sorted(set(chosen)) if paths else repository.chosen
    if not chosen:
        raise InputError(
            f"{project.root} has no Markdown file{' that git tracks' * bool(project.repository)}."
        )
    return repository._replace(names=repository.names.union(chosen), chosen=chosen, is_named=bool(paths))


def matching_markdown(project: Project, patterns: Sequence[str]) -> Repository:
    """A pattern starts at the working directory, or at the repository's top if it starts with a slash."""
    repository, chosen = _listed(project), set[str]()
    for pattern in patterns:
        chosen.update(_matching(pattern, project, repository))
    return repository._replace(chosen=sorted(chosen))


def _matching(pattern: str, project: Project, repository: Repository) -> list[str]:
    whole = pattern.removeprefix("repo:")
    whole = whole[1:] if whole.startswith("/") else _name_of(project.working_directory / whole, project)
    # `docs/**/*.md` takes `docs/a.md` too, and a folder takes all that is in it.
    globs = [Glob(one) for one in (whole, whole.replace("**/", ""), f"{whole}/**".removeprefix("./"))]
    found = [name for name in repository.chosen if any(glob.matches(name) for glob in globs)]
    if not found:
        raise InputError(f"{pattern} matches no Markdown file that git tracks.")
    return found


def _named_by(path: Path, project: Project, repository: Repository) -> list[str]:
    name = _name_of(path, project)
    if not os.path.lexists(path):
        if "*" in str(path):
            return _matching(path.as_posix(), project, repository)
        raise InputError(f"{path} does not exist.")
    if name.partition("/")[0] == "..":
        raise InputError(f"{path} is outside {project.root}. Run the command in its own repository.")
    if path.is_dir():
        inside = [one for one in repository.chosen if name == "." or one.startswith(f"{name}/")]
        if not inside:
            raise InputError(f"{path} holds no Markdown file that git tracks.")
        return inside
    if not is_shown_as_markdown(name):
        raise InputError(f"{path} is not a Markdown file.")
    return [name]


def _name_of(path: Path, project: Project) -> str:
    """A symbolic link keeps its own name."""
    whole = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    return Path(os.path.relpath(whole, project.root)).as_posix()


def _listed(project: Project) -> Repository:
    """With all its Markdown files chosen. Outside a git checkout, each file counts."""
    if project.repository:
        names, submodules = _tracked(Git(project.repository))
    else:
        names, submodules = {name for name in Files(project.root) if not _INSTALLED.search(name)}, set()
    may_have_branch = (
        cache(partial(_may_have_branch, Git(project.root))) if project.repository else lambda _: True
    )
    return Repository(project.root, names, submodules, sorted(filter(is_markdown, names)), may_have_branch)


def _may_have_branch(git: Git, name: str) -> bool:
    """Only a clone of all branches can say no. A CI job's is often of one."""
    fetched = git.answer("config", "--get-regexp", r"^remote\..*\.fetch$") or "*"
    if "*" not in fetched or git.answer("rev-parse", "--is-shallow-repository") != "false":
        return True
    return name in re.split("[/\n]", git.answer("for-each-ref", "--format=%(refname:short)") or "")


def _tracked(git: Git) -> tuple[set[str], set[str]]:
    try:
        entries = [entry.partition("\t") for entry in git.names("ls-files", "--stage", "-z")]
        deleted = git.names("ls-files", "--deleted", "-z")
    except OSError as error:
        raise InputError(f"git cannot list the files of {git.top}: {error}") from None
    submodules = {name for about, _, name in entries if about.startswith(_SUBMODULE)}
    return {name for _, _, name in entries}.difference(deleted, submodules), submodules
