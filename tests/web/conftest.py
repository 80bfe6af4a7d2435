import pytest
from axe_playwright_python.sync_playwright import Axe
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from browsing import CHROMIUM, Server, launch_chromium
from knobel.web.app import create_app

expect.set_options(timeout=30_000)


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as server:
        yield server


# Not for the whole session: Playwright's event loop would be in the way of other modules' loops.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium on the PATH")
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """A fresh profile. An error in the console of any of its pages fails the test."""
    errors = []

    def note(message):
        # Chromium logs every refused request, though the page shows the refusal as it should.
        is_refusal = "/api/" in message.location["url"] and "status of 4" in message.text
        if message.type == "error" and not is_refusal:
            errors.append(message.text)

    window = {"width": 1360, "height": 900}
    with browser.new_context(base_url=server.url, viewport=window, locale="en-GB") as context:
        context.on("console", note)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        yield context.new_page()
    assert errors == []


@pytest.fixture
def assert_accessible(page):
    def check():
        violations = Axe().run(page).response["violations"]
        assert not [
            (
                violation["id"],
                [(node["html"], node["failureSummary"]) for node in violation["nodes"][:3]],
            )
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return check
