"""Files that hold an expected output. UPDATE_GOLDEN=1 writes them afresh."""

import os


def assert_golden(path, text):
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8"), f"{path} is stale: run the tests with UPDATE_GOLDEN=1"
