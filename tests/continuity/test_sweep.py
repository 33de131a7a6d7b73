"""After an edit: what no longer holds, what that costs, and how findings follow their text."""

import shutil
import threading

import pytest

from tests.support.harbour import (
    ALONE,
    BROTHER,
    CHAPTERS,
    DARK,
    GIVES,
    LONELY,
    NO_WINDOW,
    ONLY_CHILD,
    UNLOCKS,
    WINDOW,
    found,
    imported,
    quotes,
    read_states,
    with_slips,
)
from tests.support.proofreader import Proofreader
from tests.support.tale import EYES, SPEAKS, edit, path

TWIN = "Mara Voss had grown up with a twin brother."


@pytest.fixture
def reader(server):
    reader = Proofreader(server, (ALONE, TWIN), (LONELY, TWIN), (WINDOW, NO_WINDOW), (BROTHER, ONLY_CHILD))
    reader.needs[UNLOCKS] = GIVES
    return reader


@pytest.fixture
def book(reader, tmp_path):
    return imported(tmp_path)


def tasks(server, since=0):
    return [request.task for request in server.requests[since:]]


@pytest.mark.slow
def test_sync_lists_what_no_longer_holds_as_one_cause_until_it_is_reverted(server, book):
    book.ok("check", "--deep")
    edit(book, 1, ONLY_CHILD, TWIN)

    report = book.json("sync")

    assert quotes(report["impact"]) == [(ALONE, TWIN), (LONELY, TWIN)] and report["findings"] == []
    assert {(each["severity"], each["against"]) for each in report["impact"]} == {
        ("error", "chapter_1:scene_1:paragraph_2")
    }
    assert len({each["cause"] for each in report["impact"]}) == 1
    assert found(book) == book.json("impact", 1) == report["impact"] and read_states(book) == ["whole"] * 3
    asked = len(server.requests)
    assert book.json("revert", 1, 1)["impact"] == found(book) == []
    assert book.json("revert", 1, 2)["impact"] == report["impact"]
    assert found(book, "--deep") == report["impact"] and len(server.requests) == asked


def test_new_text_that_contradicts_what_came_before_is_told_apart(book):
    edit(book, 3, LONELY, f"{LONELY}\n\n{WINDOW}")

    report = book.json("sync")

    assert (report["impact"], quotes(report["findings"])) == ([], [(WINDOW, NO_WINDOW)])


@pytest.mark.slow
def test_a_typo_costs_one_small_call_and_keeps_the_readings(server, tale):
    Proofreader(server)
    edit(tale, 1, "pocketed", "pocketted")
    facts = tale.facts()

    assert tale.json("sync")["stale"] == []
    assert tasks(server) == ["StoryChanges"] and len(server.requests[0].prompt) < 1_500
    assert read_states(tale) == [*["whole"] * 4, "no"] and tale.facts() == facts


@pytest.mark.parametrize("reply", ["I cannot say.", {"changes": [{"passage": "the first"}]}])
def test_an_unusable_triage_sweeps(server, tmp_path, reply):
    server.on("StoryChanges", reply, always=True)
    Proofreader(server, (LONELY, TWIN))
    edit(book := imported(tmp_path), 1, ONLY_CHILD, TWIN)

    assert quotes(book.json("sync")["impact"]) == [(LONELY, TWIN)]


@pytest.mark.slow
def test_without_a_model_the_sweep_is_owed_and_edits_add_up(server, book):
    book.ok("check", "--deep")
    asked = len(server.requests)
    edit(book, 1, ONLY_CHILD, TWIN)
    assert "edits are not checked yet" in book.ok("sync", "--no-model").out
    edit(book, 1, "one door", "one dor")

    assert book.json("sync", "--no-model")["sweep_owed"] and len(server.requests) == asked
    assert read_states(book) == ["part"] * 3 and "edits are not checked yet" in book.ok("impact", 1).out
    for database in book.root.glob(".saga/*.db*"):
        database.unlink()
    assert quotes(book.json("impact", 1, "--deep")) == [(ALONE, TWIN), (LONELY, TWIN)]
    assert read_states(book) == ["whole"] * 3 and not book.json("status")["sweep_owed"]


def test_a_deleted_scene_is_quoted_from_its_older_version(book):
    path(book, 1).write_text(book.chapter(1).partition("* * *")[0])

    (finding,) = book.json("sync")["impact"]

    assert (finding["evidence"], finding["against"]) == ([UNLOCKS, GIVES], "chapter_1:version_1")
    assert "taken out of chapter 1, version 1" in book.run("check").out
    book.ok("revert", 1, 1)
    assert found(book) == []


@pytest.mark.slow
def test_a_removed_chapter_is_swept_for(book):
    outline = book.read("story/outline.yaml")
    start, end = (outline.index(f"- id: {n}") for n in (1, 2))
    (book.root / "story/outline.yaml").write_text(outline[:start] + outline[end:])

    assert quotes(book.json("sync")["impact"]) == [(UNLOCKS, GIVES)]
    (book.root / "story/outline.yaml").write_text(outline)
    book.ok("sync")
    assert found(book) == []


@pytest.mark.slow
def test_a_moved_scene_breaks_what_now_comes_before_it_until_it_is_moved_back(book):
    first, third = book.chapter(1), book.chapter(3)
    kept, _, scene = first.partition("* * *")
    path(book, 1).write_text(kept)
    path(book, 3).write_text(f"{third}\n* * *{scene}")

    (finding,) = book.json("sync")["impact"]

    assert (finding["evidence"], finding["against"]) == ([UNLOCKS, GIVES], "chapter_3:scene_2:paragraph_2")
    path(book, 1).write_text(first)
    path(book, 3).write_text(third)
    book.ok("sync", "--no-model")
    assert found(book) == []


def test_moved_chapters_are_swept_for_and_a_split_is_not(server, book):
    kept, _, scene = book.chapter(2).partition("* * *")
    path(book, 2).write_text(kept)
    path(book, 2).with_stem("chapter_002a").write_text(f"# Noon{scene}")
    assert not book.json("sync", "--no-model")["sweep_owed"]
    first, second = book.chapter(1), book.chapter(2)
    path(book, 1).write_text(second)
    path(book, 2).write_text(first)

    assert quotes(book.json("sync")["impact"]) == [(UNLOCKS, GIVES)]


@pytest.mark.parametrize("source", ["bible", "sheet", "lore"])
def test_a_change_to_the_authors_word_is_swept_for(book, reader, source):
    rule = "Every room in the port is flooded with daylight."
    reader.conflicts.append((DARK, rule))
    if source == "bible":
        book.edit("story/bible.yaml", "world_rules: []", f"world_rules: [{rule}]")
    elif source == "sheet":
        (book.root / "story/characters.yaml").write_text(f"characters:\n- name: Tom\n  description: {rule}\n")
    else:
        book.ok("lore", "add", "Daylight", "--content", rule)

    (finding,) = book.json("sync")["impact"]

    assert finding["evidence"] == [DARK, rule]
    assert finding["against"].startswith({"bible": "story/bible", "sheet": "story/characters", "lore": "lore:"}[source])
    assert book.json("sync")["impact"] == [] and found(book) == [finding]


class TestFindingsLast:
    @pytest.fixture
    def book(self, reader, tmp_path):
        book = imported(tmp_path, with_slips(BROTHER, WINDOW))
        book.ok("dismiss", found(book, "--deep")[1]["id"])
        return book

    def is_as_before(self, book, ids):
        assert [each["id"] for each in found(book)] == ids
        book.ok("review", "undo")
        assert len(found(book)) == 2

    @pytest.mark.parametrize("options", [(), ("--no-model",)])
    def test_through_typos(self, book, options):
        ids = [each["id"] for each in found(book)]
        edit(book, 3, "morning tide", "mornin tide")
        edit(book, 3, "Sunlight poured", "Sunlight pored")

        assert book.json("sync", *options)["impact"] == []
        assert "mornin tide" in found(book)[0]["evidence"][0]
        self.is_as_before(book, ids)

    @pytest.mark.slow
    def test_through_a_rename_and_its_undoing(self, book):
        before = found(book)
        book.ok("rename", "Mara Voss", "Ingeborg Lindqvist", "--yes")

        assert quotes(found(book)) == [(BROTHER, "Ingeborg Lindqvist had been an only child.")]
        assert not book.json("status")["sweep_owed"]
        book.ok("rename", "--undo")
        assert found(book) == before

    @pytest.mark.slow
    def test_through_a_move_to_another_chapter(self, book):
        ids = [each["id"] for each in found(book)]
        edit(book, 3, f"\n\n{BROTHER}\n\n{WINDOW}", "")
        edit(book, 2, DARK, f"{DARK}\n\n{BROTHER}\n\n{WINDOW}")
        book.ok("sync", "--no-model")
        assert [each["location"] for each in found(book)] == ["chapter_2:scene_2:paragraph_3"]

        book.ok("sync")
        self.is_as_before(book, ids)

    @pytest.mark.slow
    def test_a_mend_by_hand_closes_it_and_a_revert_brings_it_back(self, book):
        before = found(book)
        edit(book, 3, "Her brother Aldo", "Her neighbour Aldo")
        book.ok("sync", "--no-model")
        assert found(book) == []

        book.ok("sync")
        assert found(book) == []
        book.ok("revert", 3, 1)
        assert found(book) == before

    def test_through_a_rewording_that_tells_the_same(self, server, book):
        ids, reworded = [each["id"] for each in found(book)], "At dawn the flood carried home Aldo, her own brother."
        server.heal()
        edit(book, 3, BROTHER, reworded)
        book.ok("sync")

        assert quotes(found(book)) == [(reworded, ONLY_CHILD)]
        self.is_as_before(book, ids)

    @pytest.mark.parametrize(("model", "quote"), [("weak", "It rained all that week."), ("scripted", "")])
    def test_neither_a_failed_model_nor_one_without_words_settles_it(self, server, book, model, quote):
        before = found(book)
        server.heal()
        server.on("SettledConflicts", {"settled": [{"number": 1, "quote": quote}]})
        Proofreader(server, passes_test=False)
        edit(book, 2, DARK, "It rained all that week.")
        book.ok("sync", "--model", model)

        assert found(book) == before

    @pytest.mark.slow
    def test_an_explanation_elsewhere_settles_it_while_that_stands(self, book, reader):
        before, explanation = found(book), "Her father had a son in secret, as she learned that spring."
        reader.settles[explanation] = BROTHER
        edit(book, 2, DARK, f"{DARK}\n\n{explanation}")
        book.ok("sync")
        assert found(book) == []

        book.ok("revert", 2, 1)
        assert found(book) == before


def test_a_mend_of_two_letters_is_not_taken_for_a_typo(server, tmp_path):
    book = imported(tmp_path, [[["Ilse had grey eyes."]], [["She shut her green eyes."]]])
    Proofreader(server, ("She shut her green eyes.", "Ilse had grey eyes."))
    assert len(found(book, "--deep")) == 1
    edit(book, 2, "green", "grey")
    book.ok("sync", "--no-model")

    assert found(book) == []


def test_a_dismissed_repetition_stays_dismissed_through_a_typo(tmp_path):
    refrain = (
        "Every evening the keeper climbed the hundred steps, trimmed the wick, wound the clockwork and wrote the "
        "weather in his book, and every evening he looked to the north for a sail that had been lost for forty years."
    )
    book = imported(tmp_path, [[[refrain]], [[refrain]]])
    (repeat,) = book.json("check", "--brief")
    book.ok("dismiss", repeat["id"])
    for chapter in (1, 2):
        edit(book, chapter, "keeper", "keepper")
    book.ok("sync", "--no-model")

    assert book.json("check", "--brief") == []
    book.ok("review", "undo")
    assert len(book.json("check", "--brief")) == 1


def test_an_unusable_reply_about_the_plan_does_not_stop_the_sweep(server, tale):
    server.on("StalePlans", "I have nothing to add.", always=True)
    Proofreader(server, (SPEAKS, TWIN))
    edit(tale, 1, EYES, TWIN)

    assert "plan could not be checked" in tale.ok("sync").err
    assert quotes(found(tale)) == [(SPEAKS, TWIN)]


def test_words_on_both_sides_of_an_edit_are_flagged_only_after_it(server, tmp_path):
    lights, drowns = "Old Tom lit the harbour lamp.", "Old Tom drowned that night."
    book = imported(tmp_path, [[[lights]], [[DARK]], [[lights]]])
    Proofreader(server, (lights, drowns))
    edit(book, 2, DARK, drowns)
    book.ok("sync")

    assert [each["location"] for each in found(book)] == ["chapter_3:scene_1:paragraph_2"]


def test_lore_is_not_held_against_chapters_before_it(book, reader):
    reader.conflicts.append((DARK, "The loft has lost its roof."))
    book.ok("lore", "add", "The loft", "--content", "The loft has lost its roof.", "--from-chapter", 3)
    edit(book, 1, ONLY_CHILD, "Mara Voss was forty.")

    assert book.json("sync")["impact"] == []


def test_a_chapter_that_takes_in_unread_text_is_unread(book):
    book.ok("check", 2, "--deep")
    path(book, 2).write_text(f"{book.chapter(2)}\n{LONELY}\n")
    edit(book, 3, LONELY, "")
    book.ok("sync")

    assert read_states(book) == ["no"] * 3


def test_an_edit_that_was_taken_back_leaves_nothing_owed(book):
    edit(book, 1, ONLY_CHILD, TWIN)
    book.ok("sync", "--no-model")
    book.ok("revert", 1, 1)
    book.ok("rename", "Mara Voss", "Ingeborg Lindqvist", "--yes")

    assert not book.json("status")["sweep_owed"]


class TestLongSweep:
    @pytest.fixture
    def book(self, reader, tmp_path, monkeypatch):
        monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "16000")
        book = imported(tmp_path, [CHAPTERS[0], *[[[]]] * 4, CHAPTERS[2], *[[[]]] * 4, CHAPTERS[1]], padding=2_400)
        book.configure("[model]\ninput_price = 3\noutput_price = 15\n[run]\nparallel = 1\n")
        edit(book, 1, ONLY_CHILD, TWIN)
        return book

    @pytest.mark.slow
    def test_on_a_paid_model_it_is_never_bought_unasked(self, server, book):
        for command in (("sync",), ("impact", 1, "--deep"), ("resume",)):
            assert "Your latest edits are not checked yet" in book.ok(*command).err
        assert not server.seen("Sweep") and len(server.seen("StoryChanges")) == 1

        assert len(book.json("sync", "--yes")["impact"]) == 2

    @pytest.mark.slow
    def test_it_keeps_to_a_cap_and_resumes(self, server, book):
        assert book.run("sync", "--yes", "--max-tokens", 38_000).code == 3
        assert 0 < len(server.seen("Sweep")) < 4 and book.json("usage")["prompt_tokens"] < 38_000

        assert len(book.json("sync", "--yes")["impact"]) == 2
        prompts = [request.prompt for request in server.requests]
        assert len(prompts) == len(set(prompts))

    @pytest.mark.slow
    def test_a_kill_in_mid_sweep_loses_only_the_request_in_flight(self, server, book, reader, tmp_path):
        clean = type(book)(shutil.copytree(book.root, tmp_path / "clean"))
        expected, parts = clean.json("sync", "--yes")["impact"], len(server.seen("Sweep"))
        reached = threading.Event()
        server.heal()
        server.on("Sweep", reader._sweep, reader._sweep, lambda _: (reached.set(), server.hang())[1])
        Proofreader(server, *reader.conflicts)

        with book.spawn("sync", "--yes") as process:
            assert reached.wait(60)
            process.kill()

        assert book.json("status")["sweep_owed"]
        assert book.json("sync", "--yes")["impact"] == expected and len(expected) == 2
        assert len(server.seen("Sweep")) == 2 * parts + 1 and book.run("verify").code == 0


@pytest.mark.slow
def test_an_edit_during_a_sweep_stays_owed(server, tmp_path):
    def meddle(_):
        edit(book, 1, NO_WINDOW, "The net loft was all glass.")
        with book.spawn("sync", "--no-model") as process:
            process.communicate()

    server.on("Sweep", meddle)
    Proofreader(server, (DARK, "The net loft was all glass."))
    edit(book := imported(tmp_path), 1, ONLY_CHILD, TWIN)

    assert book.json("sync")["sweep_owed"]
    assert quotes(book.json("sync")["impact"]) == [(DARK, "The net loft was all glass.")]
    assert ONLY_CHILD not in server.seen("StoryChanges")[-1].prompt
