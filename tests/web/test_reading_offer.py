"""The offer to read what is unread, and the automatic reading with its limit."""

import shutil
import socket
import threading

import pytest

from core.errors import CapError, StoppedError
from core.operations.automatic_reading import read_automatically
from core.progress import Progress
from core.storage.locks import lock_book, lock_book_until_wanted
from tests.support.book import Book
from tests.web.api_helpers import ok, save
from tests.web.sample_book import DEATH, haunted

PAID = "[model]\ninput_price = 100\noutput_price = 0\n"


def reading(api):
    return ok(api.get("/quality/reading"))


def turn_on(api, limit):
    return api.put("/quality/reading/automatic", json={"automatic": True, "daily_limit": limit})


def read_unasked(book):
    with book.open() as project:
        read_automatically(project, Progress(), lambda: None)


def test_the_offer_names_what_is_unread_and_its_cost_and_calls_no_model(api, book, server):
    haunted(book, server)
    save(api, 2, DEATH)
    offer = reading(api)["offer"]
    assert (offer["pricing"], offer["edits"]["chapters"], offer["unread"]["chapters"]) == ("free", [2], [1, 2, 3])

    book.configure(PAID)
    offer = reading(api)["offer"]
    assert 0 < offer["edits"]["least"]["cost"] < offer["edits"]["estimate"]["cost"]
    assert (offer["pricing"], offer["unread"]["estimate"]["calls"], server.requests) == ("known", 3, [])


def test_nothing_is_read_unasked_until_this_user_turns_it_on_for_this_folder(api, book, server, tmp_path):
    haunted(book, server).conflicts.clear()
    book.configure("[continuity]\nautomatic = true\ndaily_limit = 500\n")
    read_unasked(book)
    ok(turn_on(api, 2))
    read_unasked(Book(shutil.copytree(book.root, tmp_path / "copy")))
    book.edit("saga.toml", "2.0", "500")
    read_unasked(book)

    assert (server.requests, reading(api)["automatic"]["on"]) == ([], False)


def test_a_paid_model_of_unknown_price_is_never_run_unasked(api, book, server, monkeypatch):
    haunted(book, server)
    ok(turn_on(api, 2))
    monkeypatch.setenv("SAGA_MODEL", "far-away-cloud")

    state = reading(api)
    read_unasked(book)

    assert (state["offer"]["pricing"], state["offer"]["unread"]["estimate"]["cost"]) == ("unknown", None)
    assert ("price is not known" in state["automatic"]["held"], state["should_start"]) == (True, False)
    assert (turn_on(api, 5).status_code, server.requests) == (400, [])


@pytest.mark.slow
def test_the_limit_holds_across_saves_and_leaves_the_authors_own_runs_alone(api, book, server):
    haunted(book, server)
    book.ok("check", "--deep")
    book.configure(PAID)
    ok(turn_on(api, 1.5))

    with pytest.raises(CapError, match="limit for the last 24 hours"):
        for number in range(10):
            save(api, 1, f"The tide came in for the {number}th time, and went out again.")
            read_unasked(book)

    ok(turn_on(api, 1.5))
    spent = reading(api)["automatic"]["spent"]
    assert 0.5 < spent == pytest.approx(book.json("usage")["known_cost"]) and spent <= 1.5
    book.ok("sync")
    assert (reading(api)["offer"]["edits"], reading(api)["automatic"]["spent"]) == (None, spent)


def test_unread_chapters_leave_half_of_the_limit_for_edits(api, book, server):
    haunted(book, server)
    book.configure(PAID)
    ok(turn_on(api, 0.7))
    with pytest.raises(CapError, match="half of the limit"):
        read_unasked(book)
    assert reading(api)["automatic"]["spent"] <= 0.35 and reading(api)["offer"]["unread"]

    save(api, 1, "It rained.")
    with pytest.raises(CapError):
        read_unasked(book)
    assert len(server.seen("StoryChanges")) == 1


def test_background_work_gives_the_book_up_to_any_other(book, server):
    haunted(book, server)
    started, wanted = threading.Event(), threading.Event()

    def work():
        with lock_book_until_wanted(book.root, wanted.set):
            started.set()
            wanted.wait(60)

    threading.Thread(target=work).start()
    started.wait(60)
    with lock_book(book.root), pytest.raises(StoppedError, match="already working"), lock_book(book.root):
        pass
    assert wanted.is_set()


def test_opening_a_book_asks_nothing_of_a_server_that_only_the_book_names(api, book, server, monkeypatch):
    haunted(book, server)
    for variable in ("SAGA_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as named:
        named.setblocking(False)
        url = f"http://127.0.0.1:{named.getsockname()[1]}/v1"
        book.configure(f'[model]\nname = "far-away-cloud"\nbase_url = "{url}"\ntimeout = 1\n')
        assert reading(api)["offer"]["pricing"] == "unknown"
        with pytest.raises(BlockingIOError):
            named.accept()
