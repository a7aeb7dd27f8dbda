"""One chromium for all the page's tests. Each also checks that its page threw nothing and stayed at home."""

import os
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.hosting import Host

PATIENCE_MS = 60_000  # to end a hang, not to time anything
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH: `make test` installs it")
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=FLAGS) as it,
    ):
        yield it


@pytest.fixture
def page(browser):
    requests, errors = [], []
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        yield page
    assert errors == []
    assert len({urlsplit(request.url).netloc for request in requests}) <= 1
    for request in requests:
        assert "token" not in urlsplit(request.url).query and not request.headers.get("referer")


@pytest.fixture
def host():
    with closing(Host()) as host:
        yield host
