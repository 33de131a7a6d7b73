from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from core.web.app import create_app
from core.web.run_processes import RunManager
from tests.web.browser_helpers import Tabs, chromium, serving

LOOPBACK = "http://127.0.0.1:8420"


@pytest.fixture(scope="session")
def app():
    """One for all tests, since FastAPI takes longer to prepare its routes than most tests take."""
    return create_app(Path())


@pytest.fixture
def api(app, book):
    """The API for the `book` fixture's folder, in this process."""
    app.state.root, app.state.runs = book.root, RunManager(book.root)
    with TestClient(app, base_url=f"{LOOPBACK}/api/v1") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tabs(browser, book, server):
    """Opens tabs on the `book` fixture's folder. A console error that the test did not take away fails it."""
    with serving(book.root) as (url, _), browser.new_context(viewport={"width": 1366, "height": 800}) as context:
        tabs = Tabs(context, url)
        yield tabs
        assert tabs.errors == []
