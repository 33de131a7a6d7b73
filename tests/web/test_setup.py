"""The routes that set a book up and look after it: prices, limits, imports of folders, backups and repairs."""

import shutil
import zipfile
from io import BytesIO

import pytest
from fastapi.testclient import TestClient

from core.web.app import create_app
from core.web.served_folder import serve_folder
from tests.support import projects
from tests.support.book import Book
from tests.web.api_helpers import ok
from tests.web.sample_book import imported

FILE = {"Content-Type": "application/octet-stream"}


def packed(files):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def job(api, kind, **options):
    state = ok(api.post("/backups/job", json={"kind": kind, **options}))
    while state["is_running"]:
        state = ok(api.get("/backups/job"))
    return state


def test_amounts_are_read_as_typed_and_a_doubtful_one_is_refused(api):
    def limit(typed):
        return api.put("/model/limits", json={"max_cost": typed, "max_book_cost": "", "max_tokens": None})

    amounts = {"$5": 5, " 2.50 €": 2.5, "0,075": 0.075, "1,200.50": 1200.5, "０.５": 0.5, "0": 0, "": None}
    assert {typed: ok(limit(typed))["limits"]["max_cost"] for typed in amounts} == amounts
    assert {limit(typed).status_code for typed in ("1,200", "-1", "nan", "1e9", "five")} == {400}


def test_a_listed_price_is_quoted_and_all_of_a_models_own_prices_come_back(api, book, server, monkeypatch):
    for name in ("OPENAI_BASE_URL", "SAGA_MODEL"):
        monkeypatch.delenv(name)
    mine = {"name": "scripted", "base_url": server.url}
    book.configure(f'[model]\nname = "scripted"\nbase_url = "{server.url}"\ninput_price = 2\ncache_read_price = 1\n')
    ok(api.put("/model", json=mine | {"name": "gpt-4o"}))
    quote = ok(api.get("/model/price"))
    assert (quote["input_price"], quote["is_own_price"], quote["rest"]["chapters"]) == (2.5, False, 12)
    assert 0 < 12 * quote["next_chapter"]["cost"] < quote["rest"]["cost"]
    ok(api.put("/model/prices", json={"input_price": "7", "output_price": "8"}))

    assert ok(api.put("/model", json=mine))["prices"] == {"input_price": 2, "output_price": None}
    assert "cache_read_price = 1" in book.read("saga.toml").partition("[[kept_prices]]")[0]
    assert ok(api.put("/model", json=mine | {"name": "gpt-4o"}))["prices"] == {"input_price": 7, "output_price": 8}
    assert ok(api.get("/model/names")) == ["scripted"]
    assert "looks like a key" in api.put("/model", json=mine | {"name": "sk-" + "a1" * 20}).json()["detail"]


def test_a_picked_project_is_read_as_its_folder_and_no_name_leads_out(api, book, tmp_path):
    def preview(content, **query):
        query |= {"filename": "Mine.zip", "dry_run": True}
        return api.post("/book/import", params=query, content=content, headers=FILE)

    vault = projects.longform(tmp_path, ["Dusk", "Dawn"], {"Dawn.md": "Mara woke.", "Dusk.md": "Mara slept."})
    chapters = ok(preview(projects.zipped(vault).read_bytes(), folder=True))["chapters"]
    assert [chapter["opening"] for chapter in chapters] == ["Mara slept.", "Mara woke."]
    loose = ok(preview(packed({"10.txt": "Mara slept.", "9.txt": "Mara woke."})))
    assert (loose["title"], loose["chapters"][0]["opening"]) == ("Mine", "Mara woke.")

    for name in ("../out.txt", "a/../../out.txt", "..\\out.txt", f"{tmp_path}/out.txt"):
        assert "outside its folder" in preview(packed({name: "Mara left."}), folder=True).json()["detail"]
    assert "two files named" in preview(packed({"a.txt": "One.", "A.txt": "Two."})).json()["detail"]
    assert preview(packed({"cover.png": "x"})).json()["detail"].startswith("Mine holds no story")


def test_a_page_names_only_open_folders(api, app, book, tmp_path, monkeypatch):
    def refusal(folder):
        return api.post("/backups/snapshots", json={"folder": str(folder)}).json()["detail"]

    serve_folder(app, root := tmp_path / "home/book")
    root.mkdir(parents=True)
    (root.parent / "link").symlink_to(book.root)
    monkeypatch.setenv("HOME", str(root.parent))
    assert "no SAGA backup" in refusal("~/copy")
    assert "whole path" in refusal("copy")
    assert "plugged in" in refusal("~/drive/copy")
    for folder in (book.root, "~/../book", "~/.hidden/copy"):
        assert "Choose a folder in your home folder" in refusal(folder)
    assert api.get("/backups/folders", params={"path": "~/link"}).status_code == 400


@pytest.mark.slow
def test_a_shared_page_names_no_folder(book, tmp_path):
    token = "a-token-of-enough-letters"
    api = TestClient(create_app(book.root, token), "http://testserver/api/v1", headers={"Authorization": token})
    refused = api.post("/backups/job", json={"kind": "backup", "place": {"folder": str(tmp_path / "copy")}})
    assert "shared over a network" in refused.json()["detail"]
    assert api.get("/backups/folders").status_code == 400


@pytest.mark.slow
def test_an_encrypted_file_restores_into_an_empty_folder(api, app, book, tmp_path):
    imported(book)
    assert job(api, "download", place={"passphrase": "low water"})["backup"]["encrypted"]
    file = api.get("/backups/file").content
    (empty := tmp_path / "empty").mkdir()
    serve_folder(app, empty)
    place = {"upload": ok(api.post("/backups/upload?filename=b.zip", content=file, headers=FILE))}
    assert job(api, "restore", place=place)["error"] == "This backup is encrypted. Enter its passphrase."
    restored = job(api, "restore", place=place | {"passphrase": "low water"})
    assert (restored["restored"]["path"], "low water" in str(restored)) == (str(empty), False)
    assert Book(empty).chapter(2) == book.chapter(2)


@pytest.mark.slow
def test_a_lost_journal_is_trouble_and_comes_back_from_the_last_backup(api, book, tmp_path):
    imported(book)
    assert job(api, "backup", place={"folder": str(tmp_path / "copy")})["backup"]["snapshot"] == 1
    assert job(api, "free_space")["freed"]["size_after"] > 0
    (book.root / ".saga/journal.jsonl").unlink()
    shutil.rmtree(book.root / ".saga/content/draft")
    assert ok(api.get("/pulse"))["trouble"]
    assert not job(api, "check")["checked"]["ok"]
    assert job(api, "repair")["checked"]["ok"]
    assert ok(api.get("/pulse"))["trouble"] is None


def test_broken_settings_are_corrected_line_by_line_and_show_no_secret(api, book):
    def fix(mistake, text):
        return api.put("/settings/mistake", json={"checksum": mistake["checksum"], "text": text})

    book.configure('[model]\napi_key = "hunter2"\nname = “a”\nhunter2\n[run]\nmax_cost = 5\n')
    first = ok(api.get("/settings/mistake"))
    assert (first["line"], first["text"]) == (2, None)
    assert "hunter2" not in api.get("/pulse").text + str(first)
    second = ok(fix(first, ""))
    assert (second["text"], fix(first, "").status_code, fix(second, "name = a").status_code) == ("name = “a”", 409, 400)
    third = ok(fix(second, 'name = "a"'))
    assert (third["line"], third["text"], fix(third, "").json()) == (4, None, None)
    assert ok(api.get("/model"))["limits"]["max_cost"] == 5

    (book.root / "saga.toml").write_bytes(b"\xff\x00\xfe")
    assert fix(ok(api.get("/settings/mistake")), None).json() is None
    assert b"\xff\x00\xfe" in [file.read_bytes() for file in book.root.glob(".saga/damaged/*/saga.toml")]
