"""SAGA as a newcomer gets it: from a clone, a wheel or a git URL, and on a real model."""

import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from core.llm.local.weights import find_weights
from core.progress import Progress
from tests.support.book import PREMISE
from tests.support.git import changed, under_git
from tests.support.novelist import scene
from tests.web.browser_helpers import Tabs, chromium, manuscript, serving

ROOT = Path(__file__).parent.parent
TINY = ["--premise", PREMISE, "--chapters", "1", "--scenes", "1", "--words", "70"]


def run(*command, **options):
    result = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository, so that what is tested is not just what was last committed."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder = tmp_path_factory.mktemp("repository")
    made = shutil.ignore_patterns("__pycache__", "node_modules", "generated", "static")
    for name in ("core", "prompts", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=made)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(repository, book, server, tmp_path, source):
    """It borrows the libraries of this environment, but not its link to the checkout: .pth files do not nest."""
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, repository)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{repository.as_uri()}"
    run(python, "-m", "pip", "install", "--no-deps", package)
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "libraries.pth").write_text(
        str(Path(pytest.__file__).parents[1])
    )

    assert str(tmp_path) in run(python, "-c", "import core; print(core.__file__)", cwd=book.root)
    server.on("draft", scene("Mara Voss went down to the quay.", size=70))
    run(tmp_path / "venv/bin/saga", "write", *TINY, cwd=book.root)
    assert book.states() == ["accepted"]

    assert list(tmp_path.glob("venv/lib/*/site-packages/core/web/frontend")) == []
    assert list(tmp_path.glob("venv/lib/*/site-packages/core/web/static/main.js"))
    if source == "git":  # pip makes the same wheel of it.
        return
    with serving(book.root, [tmp_path / "venv/bin/saga"], cwd=book.root) as (url, _), chromium() as browser:
        tabs = Tabs(browser.new_context(), url)
        page = tabs.open()
        expect(manuscript(page)).to_contain_text(book.chapter(1).split("\n\n")[1])
        page.get_by_role("link", name="Graph").click()
        page.locator(".canvas[aria-busy=false]").wait_for()
        assert "d3-force" in page.request.get(f"{url}/static/licences.txt").text()
        assert tabs.errors == []


@pytest.mark.slow
@pytest.mark.alone
def test_a_tiny_book_on_a_real_model(book):
    process = book.spawn("write", *TINY, "--model", "local:SmolLM2-135M")
    _, errors = process.communicate(timeout=600)

    assert process.returncode == 0, errors
    assert "not a good novelist" in errors
    assert book.states() == ["accepted"]
    assert book.json("status")["length"] > 5
    assert book.json("usage")["reply_tokens"] > 100
    assert book.json("verify")["ok"]


@pytest.mark.slow
def test_the_script_works_from_any_folder_and_through_a_link(book, tmp_path):
    (tmp_path / "link").symlink_to(os.path.relpath(ROOT / "scripts/saga", tmp_path))
    (book.root / "core.py").write_text("raise SystemExit('The caller\\'s folder shadowed the package.')")
    started = json.loads(run(tmp_path / "link", "new", "novel", "--premise", PREMISE, "--json", cwd=book.root))
    assert started["path"] == str(book.root.resolve() / "novel")


def test_a_first_run_leaves_the_checkout_clean(book, server):
    shutil.copy(ROOT / ".gitignore", book.root)
    under_git(book)
    book.ok("write", *TINY)
    assert changed(book) == []


@pytest.mark.slow
def test_commands_that_call_no_model_import_no_heavy_library(book, server):
    book.start().ok("write")
    (book.root / ".saga/checkpoints.db").unlink()  # If it is there, `verify` reads it through LangGraph.
    program = (
        "import contextlib, sys; from core.cli.main import main\n"
        "for command in ['--help', 'status', 'diff 1', 'verify', 'check', 'review', 'canon facts', 'context 1']:\n"
        "    with contextlib.suppress(SystemExit): main(command.split())\n"
        "heavy = {'langgraph', 'langchain_openai', 'alembic', 'xllamacpp', 'neo4j'}\n"
        "print('loaded:', sorted(heavy & set(sys.modules)))"
    )
    assert run(sys.executable, "-c", program, cwd=book.root).endswith("loaded: []\n")


@pytest.mark.slow
@pytest.mark.alone
def test_a_gguf_from_a_file_or_a_hub(book, tmp_path, monkeypatch):
    """The hub is a folder behind a server of the test's own, and the file a real model."""
    weights = find_weights("SmolLM2-135M", os.environ, Progress())
    assert book.json("doctor", "--model", f"local:{weights}")["ok"]

    (tmp_path / "hub/owner/repo/resolve/main").mkdir(parents=True)
    (tmp_path / "hub/owner/repo/resolve/main/tiny-Q8_0.gguf").symlink_to(weights)
    (tmp_path / "hub/api/models/owner/repo/tree").mkdir(parents=True)
    listing = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in ("README.md", "tiny-Q8_0.gguf")]
    (tmp_path / "hub/api/models/owner/repo/tree/main").write_text(json.dumps(listing))

    class Hub(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("ETag", '"weights"')
            self.send_header("X-Repo-Commit", "0" * 40)
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Hub, directory=tmp_path / "hub")) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
        found, missing = (
            book.spawn("doctor", "--model", f"local:owner/{name}").communicate() for name in ("repo", "no")
        )
        hub.shutdown()
    assert "writes prose" in found[0]
    assert "could not be downloaded" in missing[0]
