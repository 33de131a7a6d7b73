from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from core.web.app import create_app
from core.web.served_folder import serve_folder
from tests.web.browser_helpers import Tabs, chromium, serving_app

LOOPBACK = "http://127.0.0.1:8420"


@pytest.fixture(scope="session")
def app():
    """One for all tests, since FastAPI takes longer to prepare its routes than most tests take."""
    return create_app(Path())


@pytest.fixture
def api(app, book):
    """The API for the `book` fixture's folder, in this process."""
    serve_folder(app, book.root)
    with TestClient(app, base_url=f"{LOOPBACK}/api/v1") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tabs(app, browser, book, server):
    """Opens tabs on the `book` fixture's folder. A console error that the test did not take away fails it."""
    serve_folder(app, book.root)
    with serving_app(app) as url, browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        tabs = Tabs(context, url)
        yield tabs
        assert tabs.errors == []
