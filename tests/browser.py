"""Fixtures for tests in a real browser: the Chromium on PATH, driven by Playwright."""

import asyncio
import shutil

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

# The first takes half the processor time of the others.
PROGRAMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
PATIENCE_MS = 30_000
# Chromium's own pages and spare processes take half of its time. This list replaces
# Playwright's, so it repeats the last two, which input and links rely on.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "OptimizationHints,MediaRouter,Translate,PaintHolding,HttpsUpgrades"
)
FLAGS = [
    f"--disable-features={UNUSED_FEATURES}",
    "--disable-gpu",
    # Few processes, and one for all tabs, which then compiles each script only once.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
    "reduced_motion": "reduce",
}


@pytest.fixture(scope="session")
def chromium():
    """One profile for all tests, with its event loop.

    Playwright leaves that loop marked as running in the main thread, which breaks `asyncio.run`
    and makes Django refuse queries. So it is marked only while a test has the browser.
    """
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("needs a browser: there is no Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as launched,
    ):
        profile = launched.new_context(**PHONE)
        profile.set_default_timeout(PATIENCE_MS)
        profile.new_page()  # Stays blank, and keeps the tabs' process alive between tests.
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield profile, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(chromium, transactional_db, monkeypatch):
    """Django gives a running loop a connection of its own, which sees only what is committed."""
    profile, loop = chromium

    def any_other_loop():
        """Django must still refuse queries on the server's loop, which held moves rely on."""
        if asyncio.get_running_loop() is loop:
            raise RuntimeError

    monkeypatch.setattr("django.utils.asyncio.get_running_loop", any_other_loop)
    asyncio._set_running_loop(loop)
    yield profile
    connections.close_all()
    asyncio._set_running_loop(None)


@pytest.fixture
def phone(browser):
    """A page 360 px wide, with touch. An uncaught error in any tab fails the test."""
    errors = []

    def note(event):
        errors.append(event.error)

    browser.on("weberror", note)
    yield browser.new_page()
    forget_visits(browser)
    browser.remove_listener("weberror", note)
    assert not errors


def forget_visits(profile):
    """Closes a test's tabs, and clears their cookies and storage."""
    blank, *tabs = profile.pages
    for tab in tabs:
        tab.close()
    profile.clear_cookies()
    tools = profile.new_cdp_session(blank)
    for url in {tab.url for tab in tabs if tab.url.startswith("http")}:
        tools.send("Storage.clearDataForOrigin", {"origin": url, "storageTypes": "local_storage"})
    tools.detach()
