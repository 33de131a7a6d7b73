"""`saga mcp`, through the MCP library's own client."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from core.mcp.server import build_server
from tests.storage.test_read_only import as_reader, folder  # noqa: F401
from tests.support.comparing import files
from tests.support.harbour import BROTHER, DARK, GIVES, ONLY_CHILD, imported, with_slips
from tests.support.proofreader import Proofreader


def call(book, tool, **arguments):
    """The result, or the text of the error."""

    async def session():
        async with Client(build_server(book.root)) as client:
            return await client.call_tool(tool, arguments)

    result = asyncio.run(session())
    return result.content[0].text if result.is_error else result.structured_content


def propose(book, *edits, chapter=1):
    return call(book, "propose_edit", chapter=chapter, edits=[{"old_text": a, "new_text": b} for a, b in edits])


@pytest.mark.slow
def test_the_book_is_read_with_no_model_and_nothing_private(server, tmp_path, monkeypatch):
    book = imported(tmp_path, with_slips(BROTHER))
    book.edit("chapters/chapter_001.md", GIVES, f"{GIVES} <!-- PRIVATE brass key -->")
    book.ok("sync", "--no-model")
    book.ok("lore", "add", "Key", "--content", "A key. <!-- PRIVATE -->", "--secrets", "PRIVATE brass key")
    book.ok("canon", "add", "Tom", "occupation", "smuggler", "--at", 3)
    Proofreader(server, (BROTHER, ONLY_CHILD))
    book.run("check", "--deep")
    monkeypatch.setenv("SAGA_EMBEDDING_MODEL", "paid-embeddings")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-PRIVATE")
    asked = len(server.requests)

    status, chapter, early, late, found, findings = results = [
        call(book, "status"),
        call(book, "read_chapter", chapter=1, scene=2),
        call(book, "canon", at=2),
        call(book, "canon", about="tom"),
        call(book, "search", query="brass key", at=1),
        call(book, "findings", severity="error"),
    ]

    assert [each["errors"] for each in status["chapters"]] == [0, 0, 1]
    assert [each["text"].endswith(GIVES) for each in chapter["scenes"]] == [True]
    assert ("smuggler" in str(early["facts"]), "smuggler" in str(late["facts"])) == (False, True)
    assert [each["chapter"] for each in found["passages"] if "brass key" in each["text"]] == [1]
    assert [each["evidence"] for each in findings["findings"]] == [[BROTHER, ONLY_CHILD]]
    assert ("PRIVATE" in json.dumps(results), len(server.requests), server.embedded) == (False, asked, [])


@pytest.mark.slow
def test_an_edit_is_a_take_until_the_author_reverts_to_it(tmp_path):
    book = imported(tmp_path)
    book.edit("chapters/chapter_001.md", GIVES, f"{GIVES} <!-- Keep this. -->")
    book.ok("sync", "--no-model")
    before, edits = book.chapter(1), [("the brass key", "铁钥匙"), (ONLY_CHILD, "Mara had a twin.\n\nHe drowned.")]

    take = propose(book, *edits)

    assert (propose(book, *edits), book.chapter(1), book.json("sync", "--no-model")["changes"]) == (take, before, [])
    listed = [(each["origin"], each["current"]) for each in book.json("versions", 1)]
    assert listed == [("import", False), ("edit", True), ("assistant", False)]
    assert "twin" in book.ok(*take["to_compare"].split()[1:]).out
    book.ok("gc", "--keep-days", 0, "--grace-minutes", 0)
    book.ok(*take["to_accept"].split()[1:])
    assert book.chapter(1) == before.replace(*edits[0]).replace(*edits[1])
    assert book.json("verify")["ok"]


@pytest.mark.slow
def test_bad_input_gets_a_clear_error_and_stores_nothing(tmp_path):
    book = imported(tmp_path)
    book.ok("lock", 3)
    book.edit("chapters/chapter_002.md", DARK, "It was bright.")
    refused = {
        "no chapter 9": call(book, "read_chapter", chapter=9),
        "no scene 5": call(book, "read_chapter", chapter=1, scene=5),
        "valid integer": call(book, "read_chapter", chapter="first"),
        "Give a word": call(book, "search", query="*"),
        "nothing called Zed": call(book, "canon", about="Zed"),
        "not in the chapter": propose(book, ("No such words.", "New.")),
        "more than once": propose(book, ("e", "a")),
        "overlap": propose(book, (GIVES, "New."), ("brass key", "key")),
        "change nothing": propose(book, (GIVES, GIVES)),
        "marks of a comment": propose(book, (GIVES, "Hidden <!-- from here on")),
        "scene break": propose(book, (ONLY_CHILD, "One.\n\n* * *\n\nTwo.")),
        "over the limit": propose(book, (GIVES, "word " * 50_000)),
        "saga sync": propose(book, (DARK, "New."), chapter=2),
        "is locked": propose(book, ("nursery", "room"), chapter=3),
    }
    assert {words: error for words, error in refused.items() if words not in error} == {}
    assert [len(book.json("versions", number)) for number in (1, 2, 3)] == [1, 1, 1]


@pytest.mark.slow
def test_it_serves_on_stdio_as_it_says_to_configure_it(tmp_path):
    book = imported(tmp_path, [[["她把铜钥匙交给了老何。"]], [[DARK]]])
    arguments = ["-m", "core", *book.json("mcp")["mcpServers"]["saga"]["args"]]

    async def session():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, await client.call_tool("search", {"query": "铜钥匙"})

    tools, found = asyncio.run(session())
    assert [each.name for each in tools if not each.annotations.read_only_hint] == ["propose_edit"]
    assert "铜钥匙" in found.structured_content["passages"][0]["text"]
    assert (process := book.spawn("mcp")).communicate(timeout=60)[0] == "" and process.returncode == 0


@pytest.mark.slow
def test_a_read_only_book_is_served_and_takes_no_edit(folder):  # noqa: F811
    book = imported(folder)
    expected, before = call(book, "search", query="brass key"), files(book.root)
    with as_reader(book):
        assert call(book, "search", query="brass key") == expected and expected["passages"]
        assert "is read-only" in propose(book, (GIVES, "New."))
    assert files(book.root) == before
