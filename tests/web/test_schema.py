"""Schemathesis against a real server: no request that the OpenAPI description suggests may give a 5xx.

Choosing a model is fuzzed in a folder of its own, where nothing else is asked. So a fuzzed name or address is only
ever written down, and the routes that reach a model reach the scripted one. The routes that take the
name of a folder or a bucket are left out, so that no made-up one is ever written to.
"""

import subprocess
import sys

import pytest

from core.web.app import create_app
from tests.web.browser_helpers import serving
from tests.web.sample_book import haunted, kill_tom

pytestmark = pytest.mark.slow

CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance"


def fuzz(root, scratch, *options):
    with serving(root) as (url, _):
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", "--checks", CHECKS]
        command += ["--phases", "examples,fuzzing", "--max-examples", "5", "--seed", "1", *options]
        result = subprocess.run(command, capture_output=True, text=True, cwd=scratch)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_a_book(book, server, tmp_path):
    haunted(book, server)
    kill_tom(book)
    book.ok("sync")
    left_out = ("set_model", "start_automatic", "start_job", "list_snapshots", "list_folders")
    others = sum(map(len, create_app(book.root).openapi()["paths"].values())) - len(left_out)
    assert f"Tested: {others}\n" in fuzz(book.root, tmp_path, *(f"--exclude-operation-id={each}" for each in left_out))
    assert book.json("verify")["ok"]


def test_choosing_a_model(book, server, tmp_path):
    assert "Tested: 1\n" in fuzz(book.root, tmp_path, "--include-operation-id", "set_model")
    assert server.requests == []
