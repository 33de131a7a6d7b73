"""A book with every kind of file in it, written once and copied for each test. Take it with `pytest_plugins`."""

import json
import os
import shutil

import pytest

from tests.support.book import Book
from tests.support.novelist import scene
from tests.support.server import Fail, Server

WORDS = 150


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    """Chapter 2 has two versions, and the run stopped in the second scene of chapter 3."""
    folder, server = tmp_path_factory.mktemp("sample"), Server()
    server.on("draft", scene("Tom Hale died before dawn.", size=WORDS), at=(1, 1))
    server.on("draft", scene("Tom Hale opened the door.", "Mara Voss had green eyes.", size=WORDS), at=(2, 2))
    server.on("draft", Fail(503, {"error": "down"}), at=(3, 2))
    (folder / "book").mkdir()
    (folder / "lore.json").write_text(json.dumps([{"title": "The Reef", "content_md": "Nine wrecks lie on it."}]))
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in [name for name in os.environ if name.startswith(("OPENAI_", "SAGA_"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("SAGA_MODEL", "scripted")
        monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "vectors")
        book = Book(folder / "book").start(chapters=3, scenes=2, words=WORDS, settings="[run]\nretries = 0\n")
        book.ok("lore", "add", "Kraken", "--content", "It sleeps under the pier.")
        book.ok("lore", "import", folder / "lore.json")
        book.ok("write", "--count", 2)
        book.edit("chapters/chapter_002.md", "Tom Hale opened the door.", "The door stood open.")
        assert book.run("write").code == 3
    server.close()
    return book.root


@pytest.fixture
def sample(sample_folder, tmp_path):
    return Book(shutil.copytree(sample_folder, tmp_path / "sample"))
