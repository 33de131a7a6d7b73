"""Messages that can reach the workspace speak of its controls, and never of a terminal."""

import ast
import re
from pathlib import Path

import pytest

import core
from core.web.bundle import FRONTEND
from tests.web.sample_book import imported

CORE = Path(core.__file__).parent
OF_A_TERMINAL = re.compile(r"\bsaga [a-z-]|(?<![\w-])--[a-z]{2}|-C DIR|\b(SAGA|OPENAI)_[A-Z]")
NEVER_IN_THE_PAGE = ("cli/", "mcp/", "operations/propose_edit.py", "web/server.py", "knowledge/neo4j_graph.py")
"""Whoever serves the page or runs Neo4j has a terminal."""
ONLY_FROM_A_COMMAND = (
    "Start llama-server", "Start vLLM", "git rm --cached", "--encrypt and --plain", "--chapters", "or add --force",
    "use `saga key set` or the environment", "See docs/reference/api.md", "\n",
)  # fmt: skip
"""Another program's flags, options that only a command takes, and comments in files."""


def terminal_wordings(file):
    tree = ast.parse(file.read_text("utf-8"))
    passed = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "advice":
            passed |= set(ast.walk(call.args[0]))
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) and node not in passed else None
        if isinstance(text, str) and " " in text and OF_A_TERMINAL.search(text):
            yield text


@pytest.mark.slow
def test_the_engine_names_a_command_only_where_the_page_has_its_own_wording():
    files = (file for file in CORE.rglob("*.py") if FRONTEND not in file.parents)
    found = [
        f"{file.relative_to(CORE)}: {text}"
        for file in files
        if not file.relative_to(CORE).as_posix().startswith(NEVER_IN_THE_PAGE)
        and OF_A_TERMINAL.search(file.read_text("utf-8"))
        for text in terminal_wordings(file)
        if not any(known in text for known in ONLY_FROM_A_COMMAND)
    ]
    assert not found, "\n".join(found)


def test_the_pages_name_no_command():
    lines = (line.strip() for file in FRONTEND.glob("src/**/*.ts*") for line in file.read_text("utf-8").splitlines())
    assert [line for line in lines if re.search(r"\bsaga [a-z]", line) and not line.startswith(("/", "*"))] == []


def test_one_refusal_is_worded_for_each_front_end(book, request):
    imported(book).ok("lock", "1")
    book.edit("chapters/chapter_001.md", "late", "early")
    assert "`saga unlock 1`" in book.run("revert", "1", "1").err
    refusal = request.getfixturevalue("api").post("/manuscript/chapters/1/revert", json={"version": 1})
    assert refusal.json()["detail"].endswith("unlock it with the padlock under its text.")
