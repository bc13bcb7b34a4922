import os
import shutil

import pytest
from browsing import PHONE
from playwright.sync_api import sync_playwright
from serving import Server

NAMES = [os.environ.get("WORDSWORTH_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("install Chromium, or name it in WORDSWORTH_BROWSER")
    assert CHROMIUM, "there is no Chromium"
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch
        with launch(executable_path=CHROMIUM, args=["--disable-gpu"]) as launched:
            yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def client(server):
    with server.client() as opened:
        yield opened


@pytest.fixture
def device(browser, server):
    """Opens a page in a browser of its own. None may fail, or ask anything of another site."""
    contexts, faults = [], []

    def open_page(url=server.url, viewport=PHONE, **options):
        contexts.append(context := browser.new_context(viewport=viewport, **options))
        context.set_default_timeout(60_000)
        site = "/".join(url.split("/")[:3])
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
