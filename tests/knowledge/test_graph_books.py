"""Whole books with their graph in Neo4j, through the `saga` command."""

import shutil
import socket

import pytest

from tests.support.book import Book
from tests.support.novelist import scene
from tests.support.tale import read_faithfully

pytest_plugins = ["tests.support.neo4j"]

DEATH = "Tom Hale died before dawn."
SLIP = "It was Tuesday, 3 March 1851."
KEY = "Mara Voss pocketed the brass key."
CANON = ["Tom Hale is dead", "Mara Voss has brass key"]
SECRET = "not-the-password"


@pytest.fixture
def story(server):
    """Tom dies in chapter 1, Mara takes a key in 2, and the draft of 3 must be revised for its wrong weekday."""

    for chapter, text in enumerate((DEATH, KEY, SLIP), 1):
        server.on("draft", scene(text), at=(chapter, 1), always=True)
    read_faithfully(server)


def another_book(tmp_path):
    (tmp_path / "other").mkdir()
    return Book(tmp_path / "other")


def assert_finished(book):
    assert book.states() == ["accepted"] * 3
    assert book.facts() == CANON
    assert SLIP not in book.chapter(3)


@pytest.mark.slow
def test_a_book_is_the_same_on_each_backend(book, story, server, neo4j, monkeypatch, tmp_path):
    def written(book):
        server.requests.clear()
        book.start(chapters=3, scenes=2).ok("write")
        assert_finished(book)
        canon = [book.json("canon", what, "--at", at) for what in ("facts", "entities") for at in ("1:1", "3")]
        return canon, sorted(request.prompt for request in server.requests), [book.chapter(n) for n in (1, 2, 3)]

    on_neo4j = written(book)
    assert book.query("SELECT count(*) FROM kg_edges") == [(0,)]
    monkeypatch.setenv("SAGA_GRAPH_BACKEND", "sqlite")
    assert written(another_book(tmp_path)) == on_neo4j

    browsing = """
        MATCH (book:SagaBook {folder: $folder})
        MATCH (who:Character {book: book.book})-[fact:FACT {relation: 'OWNS'}]->(what:Item)
        RETURN who.name, what.name, fact.quote
    """
    assert neo4j.query(browsing, folder=str(book.root.resolve())) == [("Mara Voss", "brass key", KEY)]


@pytest.mark.slow
def test_the_backend_can_be_switched_in_mid_book_and_back(book, story, neo4j, monkeypatch):
    monkeypatch.delenv("SAGA_GRAPH_BACKEND")
    book.start(chapters=3)
    for backend in ("neo4j", "sqlite", "neo4j"):
        book.configure(f'[canon]\nbackend = "{backend}"\n')
        book.ok("write", "--count", 1)

    assert_finished(book)
    on_neo4j = book.json("canon", "facts")
    book.configure("")
    assert book.json("canon", "facts") == on_neo4j


@pytest.mark.slow
def test_books_and_copies_share_a_database_without_mixing(book, server, neo4j, tmp_path):
    read_faithfully(server)
    book.start(chapters=2).ok("write", "--count", 1)
    copy, other = Book(shutil.copytree(book.root, tmp_path / "copy")), another_book(tmp_path).start()
    deaths = {book: "Tom Hale", copy: "Mara Voss", other: "Ilse Brandt"}
    for each, name in deaths.items():
        server.on("draft", scene(f"{name} died before dawn."))
        each.ok("write")

    assert [each.facts() for each in deaths] == [[f"{name} is dead"] for name in deaths.values()]
    assert neo4j.query("MATCH (a)-[f:FACT]->(b) WHERE a.book <> f.book OR b.book <> f.book RETURN f") == []


@pytest.mark.slow
def test_a_wiped_graph_fills_itself_again(book, story, neo4j):
    book.start(chapters=2).ok("write")
    wipe = "MATCH (b:SagaBook {folder: $folder}) MATCH (n {book: b.book}) DETACH DELETE n RETURN count(n) > 1"
    assert neo4j.query(wipe, folder=str(book.root.resolve())) == [(True,)]
    assert book.facts() == CANON


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last_words", "accepted"), [(b"$keys", 1), (b"CREATE (a)", 2)], ids=["in a read", "in the write after acceptance"]
)
def test_a_run_that_loses_the_server_stops_and_resumes(book, story, server, relay, last_words, accepted):
    book.start(chapters=3).ok("write", "--count", 1)
    server.on("ChapterOutline", lambda _: relay.down_at(last_words))
    stopped = book.run("write")

    assert stopped.code == 3
    assert f"Neo4j at {relay.uri} cannot be reached" in " ".join(stopped.err.split())
    assert book.states().count("accepted") == accepted
    relay.up()
    book.ok("write")
    assert_finished(book)
    assert KEY in book.chapter(2)
    assert len(server.seen("draft")) == 3


@pytest.mark.slow
def test_a_restart_between_two_reads_goes_unnoticed(book, story, server, relay):
    book.start(chapters=3).ok("write", "--count", 1)
    server.on("ChapterOutline", lambda _: relay.down() or relay.up())
    book.ok("write")
    assert_finished(book)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("NEO4J_PASSWORD", SECRET, "refused the user name or password"),
        ("NEO4J_PASSWORD", "", "refused the user name or password"),
        ("NEO4J_DATABASE", "absent", "has no such database"),
    ],
)
def test_a_refusal_names_the_variable_to_correct(book, server, neo4j, monkeypatch, name, value, cause):
    book.start()
    with monkeypatch.context() as wrong:
        wrong.setenv(name, value)
        result = book.run("write")

    assert result.code == 3
    assert cause in " ".join(result.err.split())
    assert name in result.err
    assert SECRET not in result.err
    book.ok("write")


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "listening"), [("bolt", False), ("neo4j", False), ("bolt", True)])
def test_no_server_is_one_plain_message(book, monkeypatch, scheme, listening):
    book.start(settings='[canon]\nbackend = "neo4j"\n')
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        if listening:
            unanswered.listen()
        uri = f"{scheme}://127.0.0.1:{unanswered.getsockname()[1]}"
        monkeypatch.setenv("NEO4J_URI", uri)
        process = book.spawn("canon", "facts")
        out, err = process.communicate(timeout=60)

    assert (process.returncode, out) == (3, "")
    assert f"Neo4j at {uri} cannot be reached" in err.splitlines()[0]
    assert err.rstrip().endswith("SAGA_GRAPH_BACKEND=sqlite.")


@pytest.mark.slow
def test_the_script_starts_one_server_for_a_folder_and_stops_no_other_process(neo4j, tmp_path):
    again = neo4j.script("start")
    assert (again.returncode, again.stdout) == (1, "")
    assert "running" in again.stderr

    left_behind = type(neo4j)(tmp_path)
    shutil.copy(neo4j.home / "pid", tmp_path)
    assert "No server is running" in left_behind.script("stop").stderr
    settings = dict(neo4j.query("SHOW SETTINGS YIELD name, value"))
    assert settings["server.bolt.listen_address"].startswith("127.0.0.1:")
    assert settings["dbms.usage_report.enabled"] == "false"


def test_the_address_must_be_given_and_a_faulty_one_is_not_quoted(book, monkeypatch):
    book.start(settings='[canon]\nbackend = "neo4j"\n')
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unused.getsockname()[1]}"
        for uri in ("", host, f"http://{host}", f"bolt://me:{SECRET}@{host}", f"bolt://{host}?password={SECRET}"):
            monkeypatch.setenv("NEO4J_URI", uri)
            result = book.run("canon", "facts")
            assert result.code == 2
            assert "NEO4J_URI" in result.err
            assert SECRET not in result.err
