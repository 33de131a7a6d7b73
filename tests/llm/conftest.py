import pytest

from tests.support.asking import Asking


@pytest.fixture
def asking(tmp_path, monkeypatch):
    asking = Asking(tmp_path, monkeypatch)
    with asking.stack:
        yield asking
