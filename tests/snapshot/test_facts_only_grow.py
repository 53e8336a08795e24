import re

from tests.support.sites import REPOSITORY


def test_only_a_migration_changes_a_row():
    changing = re.compile(r"\b(UPDATE|DELETE FROM) facts\.(?!version)")
    files = [*REPOSITORY.glob("sql/**/*.sql"), *REPOSITORY.glob("crawlcontract/**/*.py")]
    assert len(files) > 200
    assert [file.name for file in files if changing.search(file.read_text(encoding="utf-8"))] == []
