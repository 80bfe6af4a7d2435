"""A Chromium with real windows under Xvfb, and a real keyboard for it.

A headless page always has the focus, and its keys never pass the browser's own shortcuts.
"""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from uuid import uuid4

from playwright.sync_api import sync_playwright

from helpers.browsing import CHROMIUM
from helpers.sudoku_pages import wait_for

HAS_DESKTOP = bool(CHROMIUM) and all(map(shutil.which, ("xvfb-run", "xauth", "xdotool")))


class Desktop:
    WIDTH, HEIGHT = 1000, 900

    def __init__(self, browser, environment):
        self._context = browser.contexts[0]
        self._session = browser.new_browser_cdp_session()
        self._environment = environment
        self._windows = {}

    def open(self, url, left=0):
        bounds = {"left": left, "top": 0, "width": self.WIDTH, "height": self.HEIGHT}
        with self._context.expect_page() as opened:
            self._session.send(
                "Target.createTarget", {"url": "about:blank", "newWindow": True, **bounds}
            )
        page, title = opened.value, uuid4().hex
        page.evaluate("title => { document.title = title; }", title)
        self._windows[page] = self._xdotool("search", "--sync", "--name", title).split()[0]
        page.goto(url)
        # Without a window manager, a new window believes it has the focus but never loses it.
        self.focus(page)
        return page

    def focus(self, page, then=None):
        """Any keys in `then` follow at once, before the page can have caught up."""
        if then:
            self._xdotool("windowfocus", "--sync", self._windows[page], "key", *then.split())
            return
        self._xdotool("windowfocus", "--sync", self._windows[page])
        for other in self._windows:
            wait_for(other, lambda it=other: it.evaluate("document.hasFocus()") == (it is page))

    def press(self, keys):
        self._xdotool("key", *keys.split())

    def close_windows(self):
        while self._windows:
            self._windows.popitem()[0].close()

    def _xdotool(self, *words):
        return subprocess.check_output(
            ["xdotool", *words], env=self._environment, text=True, timeout=30
        )


@contextmanager
def desktop(profile):
    with (
        _display() as environment,
        _chromium(profile, environment) as address,
        sync_playwright() as playwright,
    ):
        # By default Playwright would pretend that every page has the focus.
        browser = playwright.chromium.connect_over_cdp(address, no_defaults=True)
        try:
            yield Desktop(browser, environment)
        finally:
            browser.close()


@contextmanager
def _display():
    """The display lasts until its shell's input is closed."""
    size = f"-screen 0 {2 * Desktop.WIDTH}x{Desktop.HEIGHT}x24"
    command = ["xvfb-run", "-a", "-s", size, "sh", "-c", "echo $DISPLAY $XAUTHORITY; cat"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as shell:
        display, authority = shell.stdout.readline().split()
        yield os.environ | {"DISPLAY": display, "XAUTHORITY": authority, "LANGUAGE": "en"}


@contextmanager
def _chromium(profile, environment):
    options = [
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--password-store=basic",
        "--ozone-platform=x11",
        "--remote-debugging-port=0",
    ]
    command = [CHROMIUM, *options, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(
                found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
            )
        finally:
            process.terminate()
