from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM
from tests.support.command import serving

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def address(demo, demo_before):
    """Where the demo site is served, with its baseline."""
    with serving(demo, "--baseline", demo_before) as address:
        yield address


@pytest.fixture
def serve_snapshot():
    with ExitStack() as stack:
        yield lambda path: stack.enter_context(serving(path))


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


@pytest.fixture
def tab(browser):
    """Fails its test on a script error, a dialog, or a breach of the content security policy."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    tab, mishaps = context.new_page(), []
    tab.on("pageerror", mishaps.append)
    tab.on("dialog", lambda dialog: (mishaps.append(dialog), dialog.dismiss()))
    tab.on("console", lambda message: "Content Security Policy" in message.text and mishaps.append(message))
    yield tab
    context.close()
    assert mishaps == []
