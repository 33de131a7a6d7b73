"""Nothing that is finished is lost, or paid for twice."""

import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter

import pytest

from core.langgraph.checkpoints import open_checkpoints
from core.langgraph.workflow import chapter_graph, planning_graph
from tests.support.book import Book
from tests.support.novelist import filler, scene
from tests.support.plot import GHOST, proofread
from tests.support.proofreader import is_test, readings
from tests.support.server import Drop, Fail
from tests.support.tale import DIES, read_faithfully

QUICK = "[run]\nretries = 0\nparallel = 1"
DOWN = Fail(503, {"error": "down"})


def haunt(server):
    """The story has a death, a ghost that must be mended, and a scene that is too short."""
    server.on("draft", scene(DIES), at=(1, 1), always=True)
    server.on("draft", filler(20), at=(2, 1), always=True)
    server.on("draft", scene(GHOST, "Mara Voss had green eyes."), at=(2, 2), always=True)
    read_faithfully(server)
    proofread(server)


@pytest.fixture
def clean(book, server, tmp_path):
    """A twin of the book."""
    haunt(server)
    book.start(chapters=2, scenes=2, settings=QUICK)
    return Book(shutil.copytree(book.root, tmp_path / "clean"))


def outcome(book):
    story = [book.read(f"story/{part}.yaml") for part in ("bible", "characters", "outline")]
    return (
        story,
        book.chapter(1),
        book.chapter(2),
        book.json("canon", "facts"),
        book.json("status"),
        book.json("check"),
        [(version["origin"], version["errors"]) for version in book.json("versions", 2)],
        book.json("verify")["ok"],
    )


def asked(requests):
    return Counter(json.dumps(request.body) for request in requests)


@pytest.mark.slow
def test_killed_at_every_node_boundary_and_inside_every_write(book, clean, server, tmp_path):
    run = subprocess.run([sys.executable, "-m", "tests.support.crashing", book.root], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    points = (tmp_path / "points.txt").read_text().splitlines()
    copies = [Book(folder) for folder in tmp_path.glob("copy_*")]
    server.requests, by_copies = [], server.requests
    clean.ok("write")

    on_request = {"await_author", "approve_plan", "rewrite_passage"}  # tests/sync/test_any_order.py kills rewrites.
    nodes = (planning_graph().nodes | chapter_graph().nodes).keys() - on_request
    boundaries = {f"{side} {node}" for side in ("before", "after") for node in nodes}
    assert boundaries <= {" ".join(point.split()[:2]) for point in points}
    assert {"publishing chapters/chapter_002.md", "published .saga/content/draft/chapter_2_v2.txt"} <= set(points)
    assert len({point for point in points if point.startswith("after read_continuity")}) == 3, "the mend is read too"
    assert (len(readings(server)), sum(map(is_test, server.requests)), len(server.seen("revise"))) == (3, 1, 1)
    assert (GHOST in clean.chapter(2), clean.json("check")) == (False, [])
    assert [chapter["read"] for chapter in clean.json("status")["chapters"]] == ["whole", "whole"]
    assert clean.facts() == ["Tom Hale is dead", "Mara Voss has green eyes"]
    assert all(outcome(copy) == outcome(clean) for copy in copies)
    assert asked(by_copies) == dict.fromkeys(asked(server.requests), len(copies)), "each book makes each request once"


@pytest.mark.slow
def test_a_connection_that_drops_between_extraction_and_saving(book, clean, server):
    clean.ok("write")
    once = asked(server.requests)
    server.requests.clear()
    server.heal()
    server.on("Summary", Drop())
    haunt(server)

    assert book.run("write").code == 3
    assert (book.facts(), len(server.seen("Extraction"))) == ([], 2)
    book.ok("write")
    assert outcome(book) == outcome(clean)
    assert (asked(server.requests) - once).total() == 1


@pytest.mark.parametrize("stopped_at", ["resize", "revise"])
@pytest.mark.parametrize("loss", ["checkpoints deleted", "another graph version", "database deleted"])
@pytest.mark.slow
def test_without_its_checkpoint_a_chapter_is_redone_from_kept_replies(book, clean, server, loss, stopped_at):
    clean.ok("write")
    once = asked(server.requests)
    server.requests.clear()
    server.on(stopped_at, DOWN)
    assert book.run("write").code == 3
    if loss == "another graph version":
        with open_checkpoints(book.root / ".saga/checkpoints.db") as saver:
            for each in list(saver.list(None)):
                saver.put(each.parent_config or each.config, each.checkpoint, each.metadata | {"graph_version": 0}, {})
    else:
        (book.root / ".saga" / ("book.db" if loss == "database deleted" else "checkpoints.db")).unlink()

    assert ("another version of SAGA" in book.ok("write").err) == (loss == "another graph version")
    assert outcome(book) == outcome(clean)
    assert (asked(server.requests) - once).total() == 1


@pytest.mark.slow
def test_resume_goes_as_far_as_the_stopped_run_meant_to(book, server):
    server.on("draft", DOWN, at=(2, 1))
    book.start(chapters=3, settings=QUICK).run("write", "--count", 2)
    assert book.states() == ["accepted", "in_progress", "planned"]
    assert book.json("resume")["written"] == [2]


@pytest.mark.slow
def test_ctrl_c_stops_at_once_and_a_second_run_is_refused_meanwhile(book, server):
    reached = threading.Event()
    server.on("draft", lambda _: reached.set() or server.hang(), at=(1, 2))
    process = book.start(scenes=2).spawn("write")
    assert reached.wait(90)

    second = book.run("write")
    assert (second.code, "Another SAGA run" in second.err) == (3, True)
    assert book.states() == ["in_progress"]
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=30)
    assert (process.returncode, "saga resume" in errors, "Traceback" in errors) == (3, True, False)

    book.ok("write")
    assert len(server.seen("draft", at=(1, 1))) == 1


@pytest.mark.slow
def test_a_disk_that_takes_no_more(book, clean, server):
    """A limit on the size of files makes writes fail as a full disk does, at a later point for each limit."""
    clean.ok("write")
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    stops = 0
    for limit in (500, 40_000, 70_000, 150_000, 300_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, hard))
        try:
            result = book.run("write")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
        assert result.code == 0 or (result.code, "disk" in result.err) == (3, True)
        stops += result.code == 3

    book.ok("write")
    assert stops >= 3
    assert outcome(book) == outcome(clean)


@pytest.mark.slow
def test_in_a_terminal_a_long_paid_run_shows_an_estimate_and_asks(book, server):
    book.start(chapters=40, scenes=4, words=1_000, settings="[model]\ninput_price = 1\noutput_price = 5")
    author, terminal = pty.openpty()
    process = book.spawn("write", stdin=terminal, stderr=terminal)
    os.write(author, b"n\n")

    assert process.wait(90) == 3
    shown = " ".join(os.read(author, 10_000).decode().split())
    assert all(part in shown for part in ("Estimate for 40 chapters", "costs about", "Go ahead?"))
    assert server.requests == []


@pytest.mark.parametrize("damage", ["changed", "missing"])
@pytest.mark.slow
def test_verify_names_damaged_content_and_nothing_reads_it(book, server, damage):
    book.start(chapters=2).ok("write", "--count", 1)
    paths = [".saga/content/hybrid_context/chapter_1_scene_1_v1.txt", ".saga/content/scenes/chapter_1_v1.json"]
    for path in paths:
        (book.root / path).unlink() if damage == "missing" else (book.root / path).write_text('["Forged."]')

    assert book.run("verify").code == 1
    assert [(p["path"], p["problem"][:7]) for p in book.json("verify")["problems"]] == [(p, damage) for p in paths]
    result = book.run("write")
    assert (result.code, paths[1] in result.err) == (3, True)


@pytest.mark.slow
def test_edits_between_stops_all_count_and_an_undone_one_stays_undone(book, server):
    server.on("draft", DOWN, always=True)
    book.start(settings=QUICK).ok("lore", "add", "Kraken", "--content", "SPOILER", "--locked")
    book.run("write")
    for old, new in (("tense: past", "tense: present"), ("tense: present", "tense: future")):
        book.edit("story/bible.yaml", old, new)
        assert book.run("write").code == 3
    book.edit("story/bible.yaml", "tense: future", "tense: present")
    book.ok("lore", "edit", "Kraken", "--content", "Unknown", "--secrets", "SPOILER")
    server.heal()
    book.ok("resume")

    prompt = server.seen("draft")[-1].prompt
    assert ("Tense: present" in prompt, "SPOILER" in prompt) == (True, False)
    assert "tense: present" in book.read("story/bible.yaml")


def test_resume_keeps_the_stopped_runs_model_and_cap(book, server):
    assert book.start(settings=QUICK).run("write", "--model", "chosen", "--max-tokens", 100).code == 3
    said = book.run("resume").err
    assert "cap of 100 tokens" in said and "if you give a higher cap" in said
    book.ok("resume", "--max-tokens", 1_000_000)
    assert {request.body["model"] for request in server.requests} == {"chosen"}
