import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.book import Book
from tests.support.server import Server

settings.register_profile(
    "saga", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("saga")
gc.set_threshold(50_000)  # As the command does: most tests spend their time making objects.


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the developer's keys or settings, and none can reach a model that it did not ask for."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "SAGA_", "NEO4J_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("SAGA_MODEL", "local:no-model-in-tests.gguf")
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "none")


@pytest.fixture
def server(isolated, monkeypatch):
    server = Server()
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("SAGA_MODEL", "scripted")
    yield server
    server.close()


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").mkdir()
    return Book(tmp_path / "book")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI, a skip is a failure: {report.longrepr[2]}"
    return report
