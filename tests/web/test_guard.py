"""Who may use the workspace, and how much they may send. Requests go to the app in this process."""

import os
import socket
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from core.errors import InputError
from core.web.app import create_app
from core.web.guard import MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from core.web.server import token_for
from tests.web.browser_helpers import serving_app
from tests.web.sample_book import imported

PREMISE = {"premise": "A pilot finds a ledger."}
TOKEN = "a-token-of-enough-length"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "novel.example:8420"},
        {"Host": "localhost.novel.example"},
        {"Host": ""},
        {"Origin": "https://novel.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_pages_can_neither_read_nor_write(api, book, headers):
    assert api.get("/pulse", headers=headers).status_code == 403
    assert api.post("/book", json=PREMISE, headers=headers).status_code == 403
    assert list(book.root.iterdir()) == []


def test_its_own_pages_are_served_under_a_strict_policy(api):
    for host in ("127.0.0.1:8420", "localhost:8420", "[::1]:8420", "localhost"):
        response = api.get("/pulse", headers={"Host": host, "Origin": f"http://{host}"})
        assert response.status_code == 200
    policy = response.headers["Content-Security-Policy"]
    assert all(rule in policy for rule in ("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"))
    assert "unsafe" not in policy
    assert "access-control-allow-origin" not in response.headers


def test_any_address_but_loopback_gets_a_token(monkeypatch):
    assert [token_for(host) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    assert len({token_for(host) for host in ("0.0.0.0", "::", "", "novel.example")} - {None}) == 4
    monkeypatch.setenv("SAGA_WEB_TOKEN", "short")
    with pytest.raises(InputError, match="16 to 200"):
        token_for("0.0.0.0")


def test_a_token_comes_as_a_header_or_once_in_the_link(book):
    client = TestClient(create_app(book.root, TOKEN), base_url="http://novel.example:8420", follow_redirects=False)
    for path in ("/", "/?token=wrong", "/?token=é", "/openapi.json", f"/api/v1/pulse?token={TOKEN}"):
        assert client.get(path).status_code == 401
    assert client.get("/api/v1/pulse", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200

    entered = client.get(f"/?token={TOKEN}")
    assert (entered.status_code, entered.headers["Location"]) == (303, "/")
    assert "HttpOnly" in entered.headers["Set-Cookie"]
    assert client.get("/api/v1/pulse").status_code == 200
    assert client.post("/api/v1/book", json=PREMISE, headers={"Origin": "http://other.example"}).status_code == 403


def test_a_body_over_its_limit_is_refused_whether_or_not_its_size_is_announced(api, book):
    announced = api.post("/export/epub?filename=a.png", headers={"Content-Length": str(MAX_UPLOAD_BYTES + 1)})
    assert (announced.status_code, announced.json()["detail"]) == (413, "That is larger than the limit of 50 MB.")
    assert api.post("/book/import?filename=a.txt", headers={"Content-Length": str(201 * 2**20)}).status_code == 413
    assert api.post("/book", content=iter([b" " * (MAX_JSON_BYTES + 1)])).status_code == 413
    assert list(book.root.iterdir()) == []


def test_text_that_cannot_be_stored_is_refused(api):
    response = api.post("/book", content=rb'{"premise": "\ud800"}', headers={"Content-Type": "application/json"})
    assert response.status_code == 400


def test_keys_never_reach_the_browser(api, book, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    book.configure(f'[model]\nbase_url = "{server.url.replace("//", "//me:very-secret@")}"\n')
    setup = api.get("/model")
    assert {each["name"] for each in setup.json()["providers"] if each["has_key"]} == {"openai"}
    assert "very-secret" not in setup.text


def test_serve_explains_a_busy_port_and_a_missing_folder(book):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = book.run("serve", "--port", taken.getsockname()[1])
    assert (busy.code, "is in use" in busy.err) == (2, True)
    book.root.rmdir()
    assert "is not a folder" in book.run("serve").err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or os.getuid(), reason="only root on Linux can act as another user")
def test_another_user_of_the_computer_reaches_nothing_beyond_the_book(app, api, book):
    imported(book)
    program = (
        "import encodings.idna, http.client, os, sys; os.setuid(int(sys.argv[1]))\n"
        "for path in ('book', 'series', 'backups/folders'):\n"
        "    server = http.client.HTTPConnection(sys.argv[2]); server.request('GET', '/api/v1/' + path)\n"
        "    print(server.getresponse().status)"
    )
    with serving_app(app) as url:
        own, other = (
            subprocess.check_output([sys.executable, "-c", program, user, url.removeprefix("http://")], text=True)
            for user in ("0", "65534")
        )
    assert (own.split(), other.split()) == (["200"] * 3, ["200", "403", "403"])
