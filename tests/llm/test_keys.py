"""Stored keys: where they are kept, which server gets them, and what else from the environment does not."""

import os
import subprocess
from contextlib import closing

import pytest

from core.errors import StoppedError
from tests.support.asking import ANSWER
from tests.support.providers.anthropic import Anthropic
from tests.support.server import Fail, Server

KEY = "sk-stored-0123456789"
KEYRING = """
import json, pathlib, keyring.backend

FILE = pathlib.Path(__file__).with_suffix(".json")

class Keyring(keyring.backend.KeyringBackend):
    priority = 1
    def get_password(self, service, name): return json.loads(FILE.read_text()).get(name) if FILE.exists() else None
    def set_password(self, service, name, key): FILE.write_text(json.dumps({name: key}))
    def delete_password(self, service, name): FILE.unlink()
"""


def store(book, provider, typed=f"{KEY}\r\n"):
    process = book.spawn("key", "set", provider, stdin=subprocess.PIPE)
    return "".join(process.communicate(typed)), process.returncode


def sent(server, header="authorization"):
    found = {{name.lower(): value for name, value in each.headers.items()}.get(header) for each in server.requests}
    server.requests.clear()
    return found


def named_by_the_book(book, server, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    book.configure(f'[model]\nbase_url = "{server.url}"\n')


@pytest.mark.slow
def test_a_stored_key_goes_to_its_server_alone_and_the_environment_wins(book, server, monkeypatch, tmp_path):
    said, code = store(book, server.url)
    book.start().ok("write")

    assert (code, sent(server)) == (0, {f"Bearer {KEY}"})
    assert KEY not in said + book.ok("key", "list").out + book.ok("key", "list", "--json").out + book.run("doctor").out
    assert not [path for path in book.root.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert os.name == "nt" or (tmp_path / "config/saga/keys.json").stat().st_mode & 0o777 == 0o600

    server.requests.clear()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-environment")
    book.run("doctor")
    assert sent(server) == {"Bearer sk-environment"}

    with closing(Server()) as other:
        named_by_the_book(book, other, monkeypatch)
        book.run("doctor")
        assert sent(other) == {"Bearer none"}

    assert (book.json("key", "remove", server.url), book.json("key", "list")) == ({"removed": True}, [])


@pytest.mark.slow
def test_a_key_goes_in_the_keyring_where_there_is_one(book, server, monkeypatch, tmp_path):
    (tmp_path / "ring.py").write_text(KEYRING)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "ring.Keyring")

    assert "keyring" in store(book, server.url)[0]
    book.spawn("doctor").communicate()

    assert sent(server) == {f"Bearer {KEY}"}
    assert KEY not in (tmp_path / "config/saga/keys.json").read_text()
    book.spawn("key", "remove", server.url).communicate()
    assert not (tmp_path / "ring.json").exists()


def test_a_key_given_as_the_provider_is_refused_and_not_shown(book):
    result = book.run("key", "set", KEY)
    assert (result.code, "Name a provider" in result.err, KEY in result.err) == (2, True, False)


def test_headers_from_the_environment_go_only_where_its_key_may(book, server, monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret-one\nAuthorization: Bearer secret-two")
    monkeypatch.setenv("OPENAI_ORG_ID", "secret-three")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "secret-four")
    book.start().ok("plan")
    assert sent(server, "x-gateway") == {"secret-one"}

    named_by_the_book(book, server, monkeypatch)
    book.ok("write")
    assert server.requests
    assert not [each.headers for each in server.requests if "secret" in str(each.headers)]


def test_a_key_follows_a_redirect_only_on_its_own_server(asking):
    other, mine = asking.start(Anthropic), asking.start(Anthropic)
    answers = [
        Fail(307, "", {"Location": "/v1/messages"}),
        ANSWER,
        Fail(307, "", {"Location": f"{other.url}/messages"}),
    ]
    mine.script = lambda: answers.pop(0)

    assert asking.open().data() == ANSWER
    with pytest.raises(StoppedError, match="redirects to another server"):
        asking.data(about="snow")
    assert other.requests == []


def test_anthropics_client_sends_a_books_server_nothing_from_the_environment(asking, monkeypatch):
    mock = asking.start(Anthropic, key=None)
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.delenv("SAGA_MODEL")
    for name in ("API_KEY", "AUTH_TOKEN", "PROFILE", "WORKSPACE_ID"):
        monkeypatch.setenv(f"ANTHROPIC_{name}", "secret")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Gateway: secret")

    asking.open(f'[model]\nname = "anthropic:{mock.model}"\nbase_url = "{mock.url}"').data()
    assert "secret" not in str(mock.requests[0].headers)
