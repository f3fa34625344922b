"""A real server on the test database, and headless Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import do_without, launch

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.django_db(transaction=True))


# Playwright runs an event loop in this thread, so it must not outlive the module.
@pytest.fixture(scope="module")
def browser(request):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        if chromium := launch(playwright, whole=hasattr(request, "param")):
            yield chromium
            chromium.close()
        else:
            do_without()


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(path="about:blank", size=(390, 844), at=server, **options):
        options = {"service_workers": "block", "reduced_motion": "reduce"} | options
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(base_url=at.url, viewport=viewport, **options))
        contexts[-1].set_default_timeout(15_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
