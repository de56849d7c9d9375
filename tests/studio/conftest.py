import os
import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.studio.pages import StudioPage

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
PATIENCE_MS = 60_000


# By module: Playwright runs an event loop in this thread, which would stop other tests from running theirs.
@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The studio's tests need Chromium on PATH, or Google Chrome.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open an address in a new tab. A test's tabs share one profile."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE_MS)

        def open_tab(url, before=""):
            studio = StudioPage(context.new_page())
            studio.page.add_init_script(before)
            studio.page.goto(url)
            return studio

        yield open_tab


@pytest.fixture
def user():
    return f"user-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def link(user):
    """Make a link into a tenant's studio for this test's user."""
    return lambda tenant, role="designer", seconds=3600: tenant.browser_token(user, role, seconds).studio_url


@pytest.fixture
def studio(visit, link, designer):
    """A newcomer's first round of bottles."""
    opened = visit(link(designer))
    opened.round(1)
    return opened


@pytest.fixture
def sessions(designer, user):
    """List this test's sessions of bottles, newest first."""
    return lambda: [session for session in designer.list_sessions("bottles") if session.state.owner == user]
