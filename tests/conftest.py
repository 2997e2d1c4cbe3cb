"""What every folder of tests shares: seeded property tests, and a real browser."""

import gc

import pytest
from hypothesis import settings

from condexp._chromium import find_chromium
from support.checkout import BOOK, skip_unless_in_ci

pytest_plugins = ["support.site_fixtures"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# With so many libraries loaded, Python's default looks for cycles far too often.
gc.set_threshold(200_000, 20, 20)

BROWSER_OR_SITE = {"chromium", "firefox", "site"}


def uses(item, fixtures):
    return not fixtures.isdisjoint(getattr(item, "fixturenames", ()))


def pytest_collection_modifyitems(items):
    for item in items:
        if uses(item, BROWSER_OR_SITE):
            item.add_marker("browser_or_site")
        if item.path.parent == BOOK / "practice":  # made from the bank, which has its own tests
            item.add_marker("slow")
    # One worker starts on the site's build at once, and the others do not queue up behind it.
    with_site = list(dict.fromkeys(item.path for item in items if uses(item, {"site"})))
    turn = {path: 1 if place else -1 for place, path in enumerate(with_site)}
    items.sort(key=lambda item: turn.get(item.path, 0))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def small_pools(monkeypatch):
    """Keys with 8 variants of each question, where a test needs a whole set but not 500 of each."""
    monkeypatch.setattr("condexp.homework.questions.pools.POOL_SIZE", 8)


@pytest.fixture(scope="session")
def chromium():
    """A Playwright ``Browser``: the installed Chromium, headless."""
    try:
        executable = find_chromium()
    except FileNotFoundError as error:
        skip_unless_in_ci(str(error))

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()
