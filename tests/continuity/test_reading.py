"""`check --deep`: a model reads, and code keeps only what two located quotes prove."""

from itertools import pairwise

import pytest

from tests.support.harbour import (
    BROTHER,
    CHAPTERS,
    LONELY,
    NO_WINDOW,
    ONLY_CHILD,
    WINDOW,
    found,
    imported,
    quotes,
    read_states,
    with_slips,
)
from tests.support.novelist import filler
from tests.support.proofreader import Proofreader, conflict, is_test, readings
from tests.support.server import Fail, Say
from tests.support.tale import edit


def in_chapter_3(server, *conflicts):
    """The model's word on chapter 3, whatever the text."""
    server.on("Conflicts", lambda r: {"conflicts": conflicts} if "in chapter 3" in r.prompt else None, always=True)


def test_a_slip_is_proved_with_both_quotes_and_is_paid_for_once(server, tmp_path):
    book = imported(tmp_path, with_slips(BROTHER))
    Proofreader(server, (BROTHER, ONLY_CHILD))
    assert "Continuity was not read" in book.ok("check").out and read_states(book) == ["no"] * 3

    result = book.run("check", "--deep")

    (finding,) = found(book)
    assert (result.code, finding["severity"], finding["evidence"]) == (1, "error", [BROTHER, ONLY_CHILD])
    assert (finding["location"], finding["against"]) == (
        "chapter_3:scene_1:paragraph_3",
        "chapter_1:scene_1:paragraph_2",
    )
    assert BROTHER in result.out and ONLY_CHILD in result.out and "1–3 read against all earlier prose" in result.out
    assert read_states(book) == ["whole"] * 3
    assert [chapter["errors"] for chapter in book.json("status")["chapters"]] == [0, 0, 1]
    assert [version["errors"] for version in book.json("versions", 3)] == [1]
    asked = len(server.requests)
    for database in book.root.glob(".saga/*.db*"):
        database.unlink()
    book.ok("gc")
    assert found(book, "--deep") == [finding] and len(server.requests) == asked == 4


def test_each_request_extends_the_last_and_shows_nothing_later(server, tmp_path):
    book = imported(tmp_path)
    book.ok("check", "--deep")

    prompts = [request.prompt for request in readings(server)]
    for earlier, later in pairwise(prompts):
        assert later.startswith(earlier.partition("# Your task")[0])
    assert [LONELY in prompt for prompt in prompts] == [False, False, True]


def test_one_chapter_is_read_and_the_report_says_so(server, tmp_path):
    book = imported(tmp_path)
    book.ok("check", 2, "--deep")

    assert read_states(book) == ["no", "whole", "no"]
    assert "chapter 2 read against all earlier prose; chapters 1, 3 not read" in book.ok("check", "--json").err


@pytest.mark.parametrize(
    "said",
    [
        conflict("her brother  aldo came in, on the morning-tide", "“Mara Voss had been an ONLY child”"),
        conflict(ONLY_CHILD, BROTHER),
        conflict("Her brother Aldo … on the morning tide.", ONLY_CHILD),
        conflict(f"{LONELY} {BROTHER}", ONLY_CHILD),
    ],
    ids=["typed otherwise", "wrong order", "with a gap", "over two paragraphs"],
)
def test_a_quote_is_located_however_it_is_given(server, tmp_path, said):
    book = imported(tmp_path, with_slips(BROTHER))
    in_chapter_3(server, said)

    assert quotes(found(book, "--deep")) == [(BROTHER, ONLY_CHILD)]


@pytest.mark.parametrize(
    "said",
    [
        conflict("Her sister came in on the evening tide.", ONLY_CHILD),
        conflict(BROTHER, "Mara Voss never had any family."),
        conflict(BROTHER, "Mara Voss had been … an orphan."),
        conflict(BROTHER, BROTHER),
        conflict(BROTHER, "brass key"),
        conflict(NO_WINDOW, ONLY_CHILD),
    ],
    ids=["invented", "other invented", "half invented", "itself", "too slight", "neither in the chapter"],
)
def test_a_conflict_without_two_real_quotes_is_dropped_and_counted(server, tmp_path, said):
    book = imported(tmp_path, with_slips(BROTHER))
    in_chapter_3(server, said)

    assert "1 conflict with a quote that is not in the text" in book.ok("check", "--deep").err
    assert found(book) == []


def test_words_in_two_places_are_flagged_wherever_they_follow_the_other_quote(server, tmp_path):
    book = imported(tmp_path, [*CHAPTERS[:2], [[BROTHER, LONELY, BROTHER], [BROTHER]]])
    in_chapter_3(server, conflict(BROTHER, LONELY))

    places = [each["location"] for each in found(book, "--deep")]

    assert places == ["chapter_3:scene_1:paragraph_4", "chapter_3:scene_2:paragraph_2"]
    book.ok("dismiss", found(book)[0]["id"])
    assert [each["location"] for each in found(book)] == places[1:]


def test_there_is_no_cap_and_one_cause_is_one_group(server, tmp_path):
    slips = [f"Her brother number {n} came to the door." for n in range(60)]
    book = imported(tmp_path, with_slips(*slips, WINDOW))
    Proofreader(server, *((slip, ONLY_CHILD) for slip in slips), (WINDOW, NO_WINDOW))

    causes = [each["cause"] for each in found(book, "--deep")]

    assert [causes.count(cause) for cause in dict.fromkeys(causes)] == [60, 1]


def test_a_reply_that_is_cut_off_is_asked_for_in_halves(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "16000")
    book = imported(tmp_path, with_slips(BROTHER, WINDOW))
    cut = Say('{"conflicts": [{"quote": "Her bro', "length")
    server.on("Conflicts", lambda r: cut if "in chapter 3" in r.prompt else reader._read(r), always=True)
    reader = Proofreader(server, (BROTHER, ONLY_CHILD), (WINDOW, NO_WINDOW))

    assert quotes(found(book, "--deep")) == [(BROTHER, ONLY_CHILD), (WINDOW, NO_WINDOW)]


@pytest.mark.parametrize(
    "reply", [Say('{"conflicts": [', "length"), {"conflicts": [{"what": "A slip."}]}, {}, Fail(401, "No.")]
)
def test_a_failed_reading_is_never_taken_for_a_clean_one(server, tmp_path, reply):
    book = imported(tmp_path)
    server.on("Conflicts", lambda r: reply if "## Chapter 2" in r.prompt else None, always=True)

    assert book.run("check", "--deep").code == 3
    assert read_states(book) == ["whole", "no", "no"]


def test_the_authors_word_is_read_against_but_never_a_secret(server, tmp_path):
    book = imported(tmp_path, with_slips(WINDOW, BROTHER))
    lore = book.json(
        "lore", "add", "The loft", "--content", "No light ever reaches it.", "--secrets", "A body lies in it."
    )
    book.ok("lore", "add", "The ferry", "--content", "It sank last night.", "--from-chapter", 3)
    fact = book.json("canon", "add", "Mara Voss", "hates", "the sea")
    Proofreader(server, (WINDOW, "No light ever reaches it."), (BROTHER, fact["text"]))

    assert [each["against"] for each in found(book, "--deep")] == [f"lore:{lore['id']}", f"fact:{fact['id']}"]
    assert ["It sank" in each.prompt for each in readings(server)] == [False, False, True]
    assert not any("A body" in each.prompt for each in server.requests)


def test_thorough_reads_the_notes_that_did_not_fit(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "16000")
    book = imported(tmp_path, [[[LONELY]]])
    for number in range(4):
        book.ok("lore", "add", f"Entry {number}", "--content", f"Rule number {number}. {filler(400, number)}")
    assert "did not fit" in book.ok("check", "--deep").err
    book.ok("check", "--thorough")

    assert all(any(f"Rule number {n}." in each.prompt for each in server.requests) for n in range(4))


def test_chinese(server, tmp_path):
    only, brother = "林晚秋是家里的独生女。", "她的亲哥哥一早就进了城。"
    book = imported(tmp_path, [[["雨停了，天还没亮。", only]], [["船靠了岸。" + brother]]], padding=0)
    Proofreader(server, (brother, only))

    assert [(each["severity"], each["evidence"]) for each in found(book, "--deep")] == [("error", [brother, only])]
    assert any(is_test(each) and "苏棠" in each.prompt for each in server.requests)
    edit(book, 2, "一早就", "一旱就")
    book.ok("sync")
    assert quotes(found(book)) == [("她的亲哥哥一旱就进了城。", only)]


class TestLongBook:
    @pytest.fixture
    def book(self, server, tmp_path, monkeypatch):
        monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "16000")
        return imported(tmp_path, [[[ONLY_CHILD]], [[NO_WINDOW]], *[[[]]] * 5, [[BROTHER, WINDOW]]], padding=2_500)

    @pytest.mark.slow
    def test_search_brings_a_distant_passage_and_thorough_brings_all(self, server, book):
        Proofreader(server, (BROTHER, ONLY_CHILD), (WINDOW, NO_WINDOW))

        assert quotes(found(book, "--deep")) == [(WINDOW, NO_WINDOW)]
        assert read_states(book)[0] == "whole" and read_states(book)[-1] == "part"
        assert "--thorough leaves nothing unread" in book.run("check").out.replace("`", "")
        assert quotes(found(book, "--thorough")) == [(BROTHER, ONLY_CHILD), (WINDOW, NO_WINDOW)]
        assert set(read_states(book)) == {"whole"}
        assert max(len(each.prompt) // 4 + each.body["max_tokens"] for each in server.requests) <= 16_000

    @pytest.mark.slow
    def test_a_larger_window_reads_again_only_what_was_read_in_part(self, server, book, monkeypatch):
        book.ok("check", "--deep")
        in_part, asked = read_states(book).count("part"), len(server.requests)
        monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "200000")
        book.ok("check", "--deep")

        assert len(server.requests) - asked == in_part > 0 and set(read_states(book)) == {"whole"}


def test_a_small_window_does_what_it_can_with_a_huge_paragraph_and_says_so(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "4096")
    book = imported(tmp_path, [[[NO_WINDOW]], [["and on " * 3_000 + "it went.", WINDOW]]])
    Proofreader(server, (WINDOW, NO_WINDOW))

    assert book.run("check", "--deep").err.count("under the 16,000 that it needs") == 1
    assert quotes(found(book)) == [(WINDOW, NO_WINDOW)]


class TestTheModelsTest:
    @pytest.mark.slow
    def test_a_model_that_fails_gives_only_warnings_until_it_passes_in_doctor(self, server, tmp_path):
        book = imported(tmp_path, with_slips(BROTHER))
        reader = Proofreader(server, (BROTHER, ONLY_CHILD), passes_test=False)

        assert "found 0 of 4 slips" in book.ok("check", "--deep").err
        assert [each["severity"] for each in found(book)] == ["warning"]
        assert book.json("revise", "--all")["changes"] == [] and not server.seen("Mends")
        assert "It fails" in book.ok("doctor").out
        reader.passes_test = True
        assert "found 4 of 4 slips, with no false alarms" in book.ok("doctor").out
        assert [each["severity"] for each in found(book)] == ["error"]

    def test_a_better_model_reads_again_what_a_failed_one_read(self, server, tmp_path):
        book = imported(tmp_path, with_slips(BROTHER))
        reader = Proofreader(server, (BROTHER, ONLY_CHILD), (LONELY, NO_WINDOW), passes_test=False)
        _, slip = found(book, "--deep")
        reader.passes_test, reader.conflicts = True, reader.conflicts[:1]

        assert found(book, "--deep", "--model", "better") == [slip | {"severity": "error"}]

    def test_a_false_alarm_fails_it(self, server, book):
        def eager(request):
            lie = conflict("I lived six years in Paris", "She had never once left the valley.")
            return {"conflicts": [*reader._read(request)["conflicts"], lie]}

        server.on("Conflicts", eager)
        reader = Proofreader(server)

        assert "found 4 of 4 slips, with 1 false alarm. It fails" in book.ok("doctor").out

    def test_a_doubt_is_a_warning_and_needs_no_test(self, server, tmp_path):
        book = imported(tmp_path, with_slips(BROTHER))
        Proofreader(server, (BROTHER, ONLY_CHILD)).confidence = "unsure"

        assert [each["severity"] for each in found(book, "--deep")] == ["warning"]
        assert not any(map(is_test, server.requests))

    @pytest.mark.slow
    def test_smollm2_is_not_asked_and_the_run_says_so_once(self, server, book, monkeypatch):
        monkeypatch.setenv("SAGA_MODEL", "SmolLM2-360M-Instruct")

        result = book.start(chapters=2).ok("write")

        assert result.err.count("too small to judge continuity") == 1 and "Continuity was not read" in result.out
        assert "too small" in book.ok("check", "--deep").err and not server.seen("Conflicts")
