"""Backups to a real S3 server."""

import json
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.book import Book
from tests.support.comparing import essence, files

pytest_plugins = ["tests.support.sample", "tests.support.seaweedfs"]
pytestmark = pytest.mark.slow

BUCKET = "books"
PASSPHRASES = {"plain": "", "encrypted": "correct horse"}


def test_a_thousand_objects_plain_and_encrypted_with_the_server_stopped_midway(s3, sample, tmp_path, monkeypatch):
    def run(kind, command, *arguments):
        monkeypatch.setenv("SAGA_BACKUP_PASSPHRASE", PASSPHRASES[kind])
        return sample.run(command, f"s3://{BUCKET}/{kind}/my book", *arguments)

    first = essence(sample)
    assert [run(kind, "backup").code for kind in PASSPHRASES] == [0, 0]
    there = {kind: len(s3.keys(f"{kind}/")) for kind in PASSPHRASES}
    sample.ok("lore", "add", "Lighthouse", "--content", "Unlit since the war.")
    with sample.open() as project, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: project.content.save_text(f"Note {n}.", "notes", f"note_{n}"), range(1_000)))

    running = []
    for kind, passphrase in PASSPHRASES.items():
        twin = Book(shutil.copytree(sample.root, tmp_path / kind))
        variables = os.environ | {"SAGA_BACKUP_PASSPHRASE": passphrase}
        running.append(process := twin.spawn("backup", f"s3://{BUCKET}/{kind}/my book", env=variables))
        while process.poll() is None and len(s3.keys(f"{kind}/")) < there[kind] + 20:
            time.sleep(0.05)
        process.send_signal(signal.SIGSTOP)  # Held midway, so that one stop of the server cuts off both.
    s3.kill()
    for process in running:
        process.send_signal(signal.SIGCONT)
    for process in running:
        _, errors = process.communicate(timeout=120)
        assert (process.returncode, "cannot be reached" in errors, "Traceback" in errors) == (3, True, False)
    s3.start()

    for kind in PASSPHRASES:
        assert there[kind] < len(s3.keys(f"{kind}/")) < 1_000, "the server stopped midway"
        assert run(kind, "restore", tmp_path / f"{kind}-1").code == 0
        assert essence(Book(tmp_path / f"{kind}-1")) == first

    kind = "plain"  # Listing over a thousand objects takes a second page, whatever is in them.
    before, sent = len(s3.keys(f"{kind}/")), json.loads(run(kind, "backup", "--json").out)
    assert len(s3.keys(f"{kind}/")) == before + sent["uploaded"] + 1 > 1_000, "nothing is sent twice"
    assert "Nothing in it was new" in run(kind, "backup").out
    assert run(kind, "restore", tmp_path / f"{kind}-2").code == 0
    assert essence(Book(tmp_path / f"{kind}-2")) == essence(sample) != first
    assert files(tmp_path / f"{kind}-2/.saga/content") == files(sample.root / ".saga/content")


def test_a_repair_asks_a_server_only_when_told_to(s3, sample):
    lost, target = sample.root / ".saga/content/lore/import_v1.json", f"s3://{BUCKET}/repair"
    sample.ok("backup", target)
    lost.unlink()

    assert f"--from {target}" in sample.run("verify", "--repair").out
    assert "restored from the backup" in sample.ok("verify", "--repair", "--from", target, "--endpoint", s3.url).out


@pytest.mark.parametrize(
    ("change", "address", "message"),
    [
        ({"AWS_SECRET_ACCESS_KEY": "wrong"}, f"s3://{BUCKET}/x", "refused your keys"),
        ({"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, f"s3://{BUCKET}/x", "No AWS credentials"),
        ({}, "s3://no-such-bucket/x", "There is no bucket"),
        ({}, f"s3://{BUCKET}/nothing-here", "There is no SAGA backup"),
        ({}, "s3://", "not an address"),
    ],
)
def test_what_is_wrong_with_the_setup_is_named(s3, book, monkeypatch, change, address, message):
    for name, value in change.items():
        monkeypatch.setenv(name, value)
    result = book.run("restore", address, "new")
    assert (result.code, message in result.err, list(book.root.iterdir())) == (2, True, []), result.err
