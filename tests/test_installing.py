"""SAGA as a newcomer gets it: from a clone, a wheel or a git URL, and on a real model."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.book import PREMISE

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
    for name in ("core", "prompts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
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
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    assert str(tmp_path) in run(python, "-c", "import core; print(core.__file__)", cwd=book.root)
    run(tmp_path / "venv/bin/saga", "write", *TINY, cwd=book.root)
    assert book.states() == ["accepted"]


@pytest.mark.slow
def test_a_tiny_book_on_a_real_model(book):
    process = book.spawn("write", *TINY, "--model", "local:SmolLM2-135M")
    _, errors = process.communicate(timeout=600)

    assert process.returncode == 0, errors
    assert "not a good novelist" in errors
    assert book.states() == ["accepted"]
    assert book.json("status")["length"] > 5
    assert book.json("usage")["reply_tokens"] > 100
    assert book.json("verify")["ok"]


def test_the_script_works_from_any_folder_and_through_a_link(book, tmp_path):
    (tmp_path / "link").symlink_to(os.path.relpath(ROOT / "scripts/saga", tmp_path))
    (book.root / "core.py").write_text("raise SystemExit('The caller\\'s folder shadowed the package.')")
    started = json.loads(run(tmp_path / "link", "new", "novel", "--premise", PREMISE, "--json", cwd=book.root))
    assert started["path"] == str(book.root.resolve() / "novel")


def test_commands_that_call_no_model_import_no_heavy_library(book, server):
    book.start().ok("write")
    program = (
        "import contextlib, sys; from core.cli.main import main\n"
        "for command in ['--help', 'status', 'diff 1', 'verify', 'check', 'review', 'canon facts', 'context 1']:\n"
        "    with contextlib.suppress(SystemExit): main(command.split())\n"
        "heavy = {'langgraph', 'langchain_openai', 'alembic', 'xllamacpp', 'neo4j'}\n"
        "print('loaded:', sorted(heavy & set(sys.modules)))"
    )
    assert run(sys.executable, "-c", program, cwd=book.root).endswith("loaded: []\n")
