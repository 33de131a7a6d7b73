"""`saga ask`: a model answers, and code keeps only the quotes that it finds."""

import os
import pty
from contextlib import closing

import pytest

from core.operations.ask import open_conversation
from core.operations.run_goal import book_locked
from core.progress import Progress
from tests.storage.test_read_only import as_reader, folder  # noqa: F401
from tests.support.book import Book
from tests.support.comparing import files
from tests.support.harbour import ALONE, CHAPTERS, DARK, GIVES, LONELY, UNLOCKS, imported
from tests.support.novelist import filler
from tests.support.providers.anthropic import Anthropic

SMALL_WINDOW = "[model]\ncontext_window = 4000\n"


def answers(server, *quotes, basis="stated", answer="Tom has it."):
    reply = {"citations": [{"quote": quote} for quote in quotes], "basis": basis, "answer": answer}
    server.on("Answer", reply, always=True)


def test_an_answer_has_only_located_quotes_and_is_paid_for_once(server, tmp_path):
    book = imported(tmp_path)
    answers(server, "that night, she gave TOM the brass key to keep", GIVES, "Tom swallowed the brass key whole.")

    result = book.json("ask", "Who has the key?")

    assert result["citations"] == [{"location": "chapter_1:scene_2:paragraph_2", "quote": GIVES}]
    assert (result["answer"], result["dropped_citations"], result["read"]["whole"]) == ("Tom has it.", 1, True)
    book.ok("gc", "--keep-days", 0, "--grace-minutes", 0)
    shown = book.ok("ask", "Who", "has", "the", "key?").out
    assert all(words in shown for words in (GIVES, "1 quote that the text does not have", "all the prose"))
    assert ("swallowed" in shown, len(server.requests), LONELY in server.requests[0].prompt) == (False, 1, True)


@pytest.mark.parametrize(
    ("said", "basis", "shown"),
    [("stated", "unsupported", "may be invented"), ("not_told", "not_told", "does not tell")],
)
def test_an_answer_with_no_quote_is_not_passed_off_as_the_books(server, tmp_path, said, basis, shown):
    book = imported(tmp_path)
    answers(server, "Tom swallowed the brass key whole.", basis=said)
    result = book.json("ask", "Where is the key?")
    assert (result["citations"], result["basis"]) == ([], basis)
    assert ("may be invented" in result["answer"]) == (basis == "unsupported")
    assert shown in book.ok("ask", "Where is the key?").out


def test_nothing_later_and_nothing_private_reaches_the_prompt(server, tmp_path):
    book = imported(tmp_path)
    book.edit("chapters/chapter_001.md", GIVES, f"{GIVES} <!-- COMMENT -->")
    (book.root / "story/characters.yaml").write_text(
        "characters:\n- name: Mara Voss\n  description: SHEET\n  arc: ARC\n"
    )
    (book.root / "story/threads.yaml").write_text("- {name: The key, truth: TRUTH, known_to: [Mara Voss], reveal: 3}\n")
    book.ok("sync", "--no-model")
    book.ok("lore", "add", "Reef", "--content", "OPEN LORE", "--secrets", "SECRET")
    book.ok("lore", "add", "Wreck", "--content", "LATE LORE", "--from-chapter", 3)
    book.ok("canon", "add", "Tom", "occupation", "smuggler", "--at", 3)
    answers(server, DARK, UNLOCKS)

    early = book.json("ask", "Who has the key?", "--at", "2:1")
    book.json("ask", "Who has the key?")

    later = (DARK, LONELY, "SHEET", "ARC", "TRUTH", "LATE LORE", "smuggler")
    seen = [[w for w in (ALONE, "OPEN LORE", *later, "SECRET", "COMMENT") if w in r.prompt] for r in server.requests]
    assert seen == [[ALONE, "OPEN LORE"], [ALONE, "OPEN LORE", *later]]
    assert [each["quote"] for each in early["citations"]] == [UNLOCKS]


@pytest.mark.parametrize(
    ("clue", "question"),
    [(GIVES, "Who was given the brass key?"), ("那天夜里，她把铜钥匙交给了老何。", "铜钥匙给了谁？")],
)
def test_a_book_that_does_not_fit_is_recalled_and_says_so(server, tmp_path, clue, question):
    later = "At last the brass key was lost. 铜钥匙丢了。"
    middle = [[[filler(60, (n, m)) for m in range(10)]] for n in range(8)]
    book = imported(tmp_path, [[[clue]], *middle, [[later]]])
    book.configure(SMALL_WINDOW)
    answers(server, clue)

    result = book.json("ask", question, "--at", 9)

    assert result["citations"] == [{"location": "chapter_1:scene_1:paragraph_2", "quote": clue}]
    assert (result["read"]["whole"], result["read"]["to"]) == (False, "chapter_9:scene_1:paragraph_21")
    assert "only part of the book" in server.requests[0].prompt and later not in server.requests[0].prompt
    assert "Read in part" in book.ok("ask", question, "--at", 9).out


@pytest.mark.slow
def test_a_sequel_quotes_the_book_before(server, tmp_path):
    sequel = Book(tmp_path / "sequel")
    imported(tmp_path).ok("new", sequel.root, "--after", tmp_path / "harbour", "--premise", "Ten years on.")
    answers(server, GIVES)
    (cited,) = sequel.json("ask", "Who has the key?", "--at", 1)["citations"]
    assert cited == {"location": "book_1:chapter_1:scene_2:paragraph_2", "quote": GIVES}


@pytest.mark.slow
def test_a_follow_up_reads_the_book_from_the_servers_cache(tmp_path, monkeypatch):
    book = imported(tmp_path, padding=900)
    with closing(Anthropic()) as provider:
        provider.point_at(monkeypatch)
        answers(provider, GIVES)
        with book.open() as project, open_conversation(project, Progress(), None, bool, expects_more=True) as talk:
            talk.ask("Who has the key?")
            talk.ask("Why him?")
    first, second = provider.charges
    assert (second.read, second.written) == (first.written, 0) and second.read > 4_000


def test_a_follow_up_has_the_conversation_after_the_same_book(server, tmp_path):
    book = imported(tmp_path)
    answers(server, GIVES)
    with book.open() as project, open_conversation(project, Progress(), None, lambda _: True) as talk:
        talk.ask("Who has the key?")
        talk.ask("Why him?")
    first, second = (each.prompt for each in server.requests)
    assert second.startswith(first.partition("# The author's question")[0])
    assert second.index("Who has the key?") < second.index("Tom has it.") < second.index("Why him?")


@pytest.mark.slow
def test_a_terminal_takes_follow_ups_until_an_empty_line(server, tmp_path):
    book, (ours, theirs) = imported(tmp_path), pty.openpty()
    answers(server, GIVES)
    os.write(ours, b"???\nWhy him?\n\n")
    assert book.spawn("ask", "Who has the key?", stdin=theirs, stdout=theirs, stderr=theirs).wait(60) == 0
    os.close(ours), os.close(theirs)
    assert [each.prompt.splitlines()[-1] for each in server.requests] == ["Who has the key?", "Why him?"]


def test_bad_input_and_caps_stop_it_before_any_request(server, tmp_path):
    book = imported(tmp_path)
    for arguments, code, message in (
        ([" ? "], 2, "Give a question"),
        (["why " * 3_000], 2, "over the limit"),
        (["Who?", "--at", 9], 2, "no chapter 9"),
        (["Who?", "--at", 0], 2, "Nothing is written"),
        (["Who?", "--max-tokens", 100], 3, "cap of 100 tokens"),
    ):
        result = book.run("ask", *arguments)
        assert (result.code, message in result.err) == (code, True), result.err
    assert server.requests == []


def test_a_costly_question_is_estimated_unless_it_is_answered_already(server, tmp_path):
    book = imported(tmp_path, [*CHAPTERS, [["The tide came in. " * 100] * 70]])
    book.configure("[model]\ncontext_window = 100000\ninput_price = 3\noutput_price = 15\n")
    answers(server, GIVES)
    assert ["which costs about" in book.ok("ask", "Who has the key?").err for _ in range(2)] == [True, False]


def test_it_works_beside_a_run(server, tmp_path):
    book = imported(tmp_path)
    answers(server, GIVES)
    with book.open() as project, book_locked(project, Progress()):
        assert book.json("ask", "Who has the key?")["basis"] == "stated"


@pytest.mark.slow
def test_a_read_only_book_is_answered_within_the_caps(server, folder):  # noqa: F811
    book = imported(folder)
    answers(server, GIVES)
    book.ok("ask", "Who has the key?")
    before = files(book.root)
    with as_reader(book):
        assert book.json("ask", "Who has the key?") == book.json("ask", "Who has it now?")
        assert book.run("ask", "Why?", "--max-tokens", 100).code == 3
    assert (len(server.requests), files(book.root)) == (2, before)
