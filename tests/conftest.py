import gc
import os
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from tests.support.book import Book
from tests.support.server import Server
from tests.support.tale import read_faithfully, write_tale

settings.register_profile(
    "saga", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("saga")
gc.set_threshold(50_000)  # As the command does: most tests spend their time making objects.


def _isolate(monkeypatch, home):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "SAGA_", "NEO4J_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("SAGA_MODEL", "local:no-model-in-tests.gguf")
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "none")
    monkeypatch.setenv("SAGA_LOCAL_PORTS", "none")


def _point_at(monkeypatch, server):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("SAGA_MODEL", "scripted")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the developer's keys or settings, and none can reach a model that it did not ask for."""
    _isolate(monkeypatch, tmp_path)


@pytest.fixture
def server(isolated, monkeypatch):
    with closing(Server()) as server:
        _point_at(monkeypatch, server)
        yield server


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").mkdir()
    return Book(tmp_path / "book")


@pytest.fixture(scope="session")
def written_tale(tmp_path_factory):
    book, server = Book(tmp_path_factory.mktemp("tale")), Server()
    with closing(server), pytest.MonkeyPatch.context() as monkeypatch:
        _isolate(monkeypatch, tmp_path_factory.mktemp("home"))
        _point_at(monkeypatch, server)
        write_tale(book, server)
    return book.root


@pytest.fixture
def tale(written_tale, server, tmp_path):
    """A copy of the book in tests/support/tale.py."""
    read_faithfully(server)
    return Book(shutil.copytree(written_tale, tmp_path / "tale"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of one real server go to one worker, so that it is started once."""
    for item in items:
        needs = " ".join([item.name, *item.fixturenames])
        if server := next((name for name in ("neo4j", "s3_server", "browser") if name in needs), None):
            item.add_marker(pytest.mark.xdist_group(server))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI, a skip is a failure: {report.longrepr[2]}"
    return report
