"""Fixtures for tests in a real browser: the Chromium on PATH, driven by Playwright."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PATIENCE_MS = 30_000


# No wider than a module: while Playwright lives it keeps an event loop running in the main
# thread, which breaks `asyncio.run` and makes Django refuse queries.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("needs a browser: there is no Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with playwright.chromium.launch(executable_path=program) as chromium:
            yield chromium


@pytest.fixture
def scale():
    """Override it with 1 where much is played: a quarter of the pixels are quicker to draw."""
    return 2


@pytest.fixture
def phone(browser, scale):
    """A page 360 px wide, with touch. An uncaught error in any tab fails the test."""
    screen = {"width": 360, "height": 740}
    with browser.new_context(
        viewport=screen, device_scale_factor=scale, is_mobile=True, has_touch=True, locale="en-GB"
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        errors = []
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
    assert not errors
