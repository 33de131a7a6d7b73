"""Backups in a folder, plain and encrypted."""

import gzip
import hashlib
import json
import os
import pty
import select
import shutil
import signal
import termios
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pyrage
import pytest

from core.maintenance.backup.targets import open_target
from core.storage.journal_history import JournalHistory, next_line
from tests.support.book import Book
from tests.support.comparing import essence, files
from tests.support.meddling import killing_at, run_with

pytestmark = pytest.mark.slow

pytest_plugins = ["tests.support.sample"]


@pytest.fixture
def target(tmp_path):
    return tmp_path / "backup"


@pytest.fixture(scope="module")
def first_backup(sample_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
        monkeypatch.delenv("SAGA_BACKUP_PASSPHRASE", raising=False)
        Book(shutil.copytree(sample_folder, folder / "book")).ok("backup", folder / "backup")
    return folder / "backup"


@pytest.fixture
def filled(first_backup, target):
    """A target with one snapshot of the sample."""
    return shutil.copytree(first_backup, target)


def forge(target, path, change):
    """Put a file in the snapshot, as a stranger could."""
    (listing,) = (target / "snapshots").iterdir()
    snapshot = json.loads(gzip.decompress(listing.read_bytes()))
    was = snapshot["files"].get(path)
    data = change(gzip.decompress(blob(target, was["checksum"]).read_bytes()) if was else b"")
    snapshot["files"][path] = {"size": len(data), "checksum": (digest := hashlib.sha256(data).hexdigest())}
    blob(target, digest).parent.mkdir(exist_ok=True)
    blob(target, digest).write_bytes(gzip.compress(data))
    listing.write_bytes(gzip.compress(json.dumps(snapshot).encode()))


def blob(target, digest):
    return target / "objects" / digest[:2] / digest


def test_only_what_is_new_is_sent_and_earlier_snapshots_stay(sample, filled, tmp_path):
    first, before = essence(sample), files(filled)
    sample.edit("chapters/chapter_001.md", "died", "slept")
    sample.ok("lore", "add", "Lighthouse", "--content", "Unlit.")
    sent = sample.json("backup", filled)

    assert (sent["snapshot"], sent["encrypted"], sent["left_out"]) == (2, False, [])
    assert 2 <= sent["uploaded"] <= 5 < sent["files"]
    assert before.items() < files(filled).items()
    assert [each["snapshot"] for each in sample.json("restore", filled, "--list")] == [1, 2]
    sample.ok("restore", filled, tmp_path / "latest")
    sample.ok("restore", filled, tmp_path / "first", "--snapshot", 1)
    assert essence(Book(tmp_path / "first")) == first != essence(Book(tmp_path / "latest")) == essence(sample)
    assert Book(tmp_path / "latest").chapter(1) == sample.chapter(1)


def test_a_backup_during_a_run_resumes_elsewhere_from_that_step(sample, server, target, tmp_path):
    taken = []
    server.on("Summary", lambda _: taken.append(sample.run("backup", target)))
    sample.ok("resume")
    assert taken[0].code == 0, taken[0].err
    server.requests.clear()

    sample.ok("restore", target, tmp_path / "elsewhere")
    elsewhere = Book(tmp_path / "elsewhere")
    assert elsewhere.states() == ["accepted", "accepted", "in_progress"]
    assert "resuming where it stopped" in elsewhere.ok("resume").err
    assert {request.task for request in server.requests} - {"Extraction", "Conflicts"} == {"Summary"}
    assert essence(elsewhere) == essence(sample)


def test_an_encrypted_backup_shows_no_prose_or_name_and_is_plain_age(sample, target, tmp_path, monkeypatch):
    assert "SAGA_BACKUP_PASSPHRASE" in sample.run("backup", target, "--encrypt").err
    monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", "正确 horse")
    assert sample.json("backup", target)["encrypted"]

    stored = files(target)
    key = json.loads(stored.pop("saga-backup.json"))["key"]
    assert all(data.startswith(b"age-encryption.org/v1\n") for data in stored.values())
    visible = "".join(stored).encode() + b"".join(stored.values())
    digests = [hashlib.sha256(data).hexdigest() for data in files(sample.root).values()]
    assert [word for word in ("Tom Hale", "chapter", "journal", *digests) if word.encode() in visible] == []
    identity = pyrage.x25519.Identity.from_str(pyrage.passphrase.decrypt(key.encode(), "正确 horse").decode().strip())
    assert sample.chapter(1).encode() in {gzip.decompress(pyrage.decrypt(data, [identity])) for data in stored.values()}

    monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", "wrong")
    result = sample.run("restore", target, tmp_path / "new")
    assert (result.code, "wrong passphrase" in result.err, (tmp_path / "new").exists()) == (2, True, False)


def test_a_terminal_asks_for_the_passphrase_and_a_changed_byte_is_noticed(sample, target, tmp_path, monkeypatch):
    author, terminal = pty.openpty()
    process = sample.spawn("backup", target, "--encrypt", stdin=terminal, stderr=terminal, start_new_session=True)
    shown = b""
    while process.poll() is None:
        if select.select([author], [], [], 0.3)[0]:
            shown += os.read(author, 1_000)
        elif not termios.tcgetattr(terminal)[3] & termios.ECHO:
            os.write(author, b"open sesame\n")
    assert (process.returncode, b"Repeat for confirmation" in shown, b"sesame" in shown) == (0, True, False)

    monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", "open sesame")
    changed = next(target.glob("objects/*/*"))
    changed.write_bytes(changed.read_bytes()[:-1] + bytes([changed.read_bytes()[-1] ^ 1]))
    assert "missing or damaged" in sample.run("restore", target, tmp_path / "new").err


def test_a_killed_backup_spoils_nothing_and_a_killed_restore_can_be_run_again(sample, filled, tmp_path):
    sample.ok("lore", "add", "Lighthouse", "--content", "Unlit.")
    assert run_with(killing_at(filled, "os.rename", 2), sample, "backup", filled) == -signal.SIGKILL
    assert (
        run_with(killing_at(tmp_path / "new", "open", 9, ".json"), sample, "restore", filled, tmp_path / "new")
        == -signal.SIGKILL
    )

    assert sample.json("restore", filled, tmp_path / "new")["snapshot"] == 1
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == [".saga", "chapters", "saga.toml", "story"]


def test_damage_in_a_backup_restores_nothing_and_check_mends_it(sample, filled, tmp_path):
    blob(filled, hashlib.sha256(sample.chapter(1).encode()).hexdigest()).write_bytes(gzip.compress(b"Forged."))
    result = sample.run("restore", filled, tmp_path / "new")
    assert (result.code, "chapters/chapter_001.md" in result.err, (tmp_path / "new").exists()) == (3, True, False)

    sample.ok("backup", filled, "--check")
    sample.ok("restore", filled, tmp_path / "new", "--snapshot", 1)


@pytest.mark.parametrize(
    "path", ["../escaped", "story/../../escaped", "ABSOLUTE", ".git/hooks/pre-commit", ".saga/content/../../x_v1.txt"]
)
def test_a_snapshot_that_names_a_file_outside_the_book_is_refused(book, filled, tmp_path, path):
    forge(filled, path.replace("ABSOLUTE", str(tmp_path / "escaped")), lambda _: b"Surprise.")
    before = files(tmp_path)
    result = book.run("restore", filled, "new")
    assert (result.code, "no file of a book" in result.err, files(tmp_path)) == (2, True, before)


def test_a_journal_that_would_write_outside_the_book_is_refused(book, filled):
    def with_a_stray_file(journal):
        ref = json.loads(journal.splitlines()[0])["files"]["bible"]
        stray = {"kind": "matter", "files": {"../../escaped": ref}}
        return journal + next_line(stray, JournalHistory.of_file(journal).latest()).data

    forge(filled, ".saga/journal.jsonl", with_a_stray_file)
    result = book.run("restore", filled, "new")
    assert (result.code, "outside the book" in result.err, list(book.root.iterdir())) == (3, True, [])


def test_a_restore_writes_nothing_outside_its_folder(book, filled, tmp_path):
    before = files(tmp_path)
    assert "not encrypted" in book.ok("restore", filled, book.root).err
    assert {path: data for path, data in files(tmp_path).items() if not path.startswith("book/")} == before


def test_a_file_whose_name_is_not_text_is_said_to_be_left_out(sample, filled):
    (sample.root / os.fsdecode(b"story/caf\xe9.txt")).write_text("Notes.")
    assert sample.json("backup", filled)["left_out"] == ["story/caf?.txt"]


def test_an_unknown_home_or_a_loop_of_links_is_a_plain_error(book, filled):
    (book.root / "loop").symlink_to("loop")
    assert [book.run("restore", source, "new").code for source in ("~no-such-user/x", book.root / "loop")] == [2, 2]
    assert book.run("restore", filled, "loop").code == 2


def test_a_link_out_of_the_book_is_not_followed(sample, filled, tmp_path):
    (tmp_path / "private.txt").write_text("Not for the backup.")
    (sample.root / "story/notes.md").symlink_to(tmp_path / "private.txt")
    refused = sample.run("backup", filled)
    assert (refused.code, "story/notes.md" in refused.err) == (2, True)
    assert not blob(filled, hashlib.sha256(b"Not for the backup.").hexdigest()).exists()


def test_a_header_from_a_plain_backup_does_not_turn_an_encrypted_one_plain(sample, filled):
    (snapshot,) = (filled / "snapshots").iterdir()
    snapshot.write_bytes(pyrage.encrypt(snapshot.read_bytes(), [pyrage.x25519.Identity.generate().to_public()]))
    before = files(filled)
    result = sample.run("backup", filled)

    assert (result.code, "encrypted snapshots" in " ".join(result.err.split()), files(filled)) == (2, True, before)


def test_what_cannot_be_done_is_refused_and_changes_nothing(sample, book, filled, tmp_path):
    book.start()
    before = files(filled)
    for who, arguments, message in [
        (sample, ("restore", filled, book.root), "not an empty folder"),
        (sample, ("restore", filled, "new", "--snapshot", 7), "no snapshot 7"),
        (sample, ("restore", tmp_path / "nowhere", "new"), "no SAGA backup"),
        (sample, ("restore", filled), "Name a new or empty folder"),
        (sample, ("backup", filled, "--encrypt"), "is not encrypted"),
        (sample, ("backup", book.root), "place of its own"),
        (sample, ("backup", sample.root / "story/copy"), "part of the book"),
        (sample, ("backup", "ftp://127.0.0.1/books"), "cannot keep a backup"),
        (book, ("backup", filled), "another book"),
    ]:
        result = who.run(*arguments)
        assert (result.code, message in result.err) == (2, True), result.err
    (sample.root / ".saga/content/draft/chapter_1_v1.txt").write_text("Forged.")
    assert "verify --repair" in sample.run("backup", filled).err
    assert files(filled) == before

    (filled / "saga-backup.json").write_text('{"format": 2}')
    assert "newer SAGA" in sample.run("restore", filled, "new").err


def test_an_encrypted_backup_never_turns_plain_unasked(sample, first_backup, target, tmp_path, monkeypatch):
    def refusal(*command):
        result = sample.run(*command)
        assert result.code == 2
        return " ".join(result.err.split())

    monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", "pw")
    sample.ok("backup", target)
    for command in (["restore", first_backup, "new"], ["verify", "--repair", "--from", first_backup]):
        assert "add --plain" in refusal(*command)
    sample.ok("restore", first_backup, tmp_path / "trusted", "--plain")
    shutil.rmtree(target)
    assert ("drive plugged in" in refusal("backup", target), target.exists()) == (True, False)
    monkeypatch.delenv("SAGA_BACKUP_PASSPHRASE")
    sample.ok("backup", tmp_path / "elsewhere")
    assert ("drive plugged in" in refusal("backup", target), target.exists()) == (True, False)

    shutil.copytree(first_backup, target)
    assert "add --plain" in refusal("restore", target, "new")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another computer"))
    assert ("right drive" in refusal("backup", target), files(target)) == (True, files(first_backup))
    sample.ok("backup", target, "--plain")
    assert sample.json("backup", target)["snapshot"] == 3


@pytest.mark.parametrize("moved", [["story"], ["story", "chapters", "saga.toml", ".saga"]])
def test_a_restore_that_was_killed_between_its_last_renames_is_finished(book, filled, tmp_path, moved):
    book.ok("restore", filled, whole := tmp_path / "whole")
    staging = shutil.copytree(whole, (folder := tmp_path / "killed") / ".saga-restoring")
    for each in list(staging.iterdir()):
        if each.name in moved or ".saga" in moved:
            each.rename(folder / each.name)
    if ".saga" not in moved:
        (folder / "story/mine.md").write_text("My own.")
        before = files(folder)
        assert (book.run("restore", filled, folder).code, files(folder)) == (2, before)
        (folder / "story/mine.md").unlink()
    book.ok("restore", filled, folder)

    assert (essence(Book(folder)), staging.exists()) == (essence(Book(whole)), False)


def test_an_upload_to_s3_has_the_checksum_that_object_lock_requires(monkeypatch):
    sent = []

    class Bucket(BaseHTTPRequestHandler):
        def do_PUT(self):
            sent.append((self.rfile.read(int(self.headers["Content-Length"])), self.headers["Content-MD5"]))
            self.send_response(200)
            self.end_headers()

    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "test")
    with HTTPServer(("127.0.0.1", 0), Bucket) as server:
        Thread(target=server.handle_request, daemon=True).start()
        open_target("s3://books/mine", f"http://127.0.0.1:{server.server_port}").put("part", b"abc")
    assert sent == [(b"abc", "kAFQmDzST7DWlj99KOF/cg==")]
