"""What becomes of the facts that a model finds."""

import json
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

import pytest

from core.llm.tokens import estimate_tokens
from core.sync.reextract import skip_reextraction
from tests.support.book import Book
from tests.support.facts import entities, finds, imported, standings
from tests.support.novelist import filler, scene
from tests.support.server import Say
from tests.support.tale import EYES, claim, edit, name, passage, proposal, where

CUT, HEALS = "Mara Voss cut her left hand on the rope.", "By June the hand of Mara Voss had healed."
WOUND = claim("cut her left hand", "Mara Voss has a cut on her left hand", "Mara Voss", "INJURED")
HEALED = claim("the hand of Mara Voss had healed", "Mara Voss's hand has healed", "Mara Voss", "HAPPENED")
MARA = name("Mara Voss")


def written(book, server, *scenes, settings=""):
    """One chapter of these scenes, whose viewpoint is Mara Voss."""
    for number, text in enumerate(scenes, 1):
        server.on("draft", scene(text), at=(1, number))
    book.start(chapters=2, scenes=len(scenes), settings=settings).ok("write", "--count", 1)
    return book


def true_now(book, at):
    return book.json("context", at)["layers"]["structured_layer"]["text"]


class TestKeeping:
    def test_pronouns_things_and_the_unnamed_need_no_review(self, book, server):
        facts = [
            claim("I owed him ten crowns", "Mara Voss owes the ferryman 10 crowns.", "Mara", "owes to", "the ferryman"),
            claim("He was blind", "The ferryman is blind", "the ferryman", "CONDITION"),
            claim("stair had forty steps", "The tower stair has 40 steps", "tower stair", "LAYOUT"),
            claim("She had gray eyes", "Ilse Brandt has grey eyes", "Ilse Brandt", "Eye color", value="Gray"),
        ]
        names = [name("the ferryman", called="He"), name("Ilse Brandt", called="She")]
        finds(server, *facts, names=names)
        written(book, server, "I owed him ten crowns. He was blind. The stair had forty steps. She had gray eyes.")

        assert list(standings(book).values()) == ["auto_approved"] * 4
        debt, eyes = proposal(book, "Mara Voss owes the ferryman 10 crowns"), proposal(book, facts[3]["statement"])
        assert (debt["entity_name"], debt["relation_type"], debt["target_entity"]) == (
            "Mara Voss",
            "OWES_TO",
            "ferryman",
        )
        assert (eyes["relation_type"], eyes["value"], eyes["evidence_quote"]) == (
            "eye_colour",
            "grey",
            "She had gray eyes.",
        )
        assert len(server.seen("Extraction")) == 1

    @pytest.mark.slow
    def test_what_code_cannot_verify_waits_or_is_dropped(self, book, server):
        facts = [
            claim("MARA VOSS cut… her left hand on the rope", "Retyped", "Mara Voss", "A"),
            claim("Mara Voss cut her own left hand on the rope", "Misquoted", "Mara Voss", "B"),
            claim("Mara Voss broke both legs at sea", "Invented", "Mara Voss", "C"),
            claim(CUT, "Of a stranger", "Zed Marlow", "D"),
            {"quote": CUT, "statement": "Terse", "subject": "Mara Voss", "relation": "E", "other": None},
            {"statement": 9},
        ]
        server.on("Extraction", {"names": [name("Zed Marlow", called="her")], "facts": facts})

        assert standings(written(book, server, CUT)) == {
            "Retyped": "auto_approved",
            "Terse": "auto_approved",
            "Misquoted": "auto_pending",
            "Of a stranger": "auto_pending",
        }

    def test_a_fact_that_does_not_fit_its_well_known_relation_is_kept_under_another(self, book, server):
        lost = claim(CUT, "Mara Voss is presumed dead", "Mara Voss", "status", value="presumed dead")
        finds(server, lost, claim(CUT, "Mara Voss keeps Tom Hale", "Mara Voss", "OWNS", "Tom Hale"))
        listed = written(book, server, CUT).json("canon", "facts")
        assert {fact["relation_type"] for fact in listed} == {"APPEARS_IN", "CONDITION", "HAS"}

    @pytest.mark.slow
    def test_what_an_approved_fact_denies_waits_unless_the_story_ends_that(self, book, server):
        def hair(colour, **details):
            return claim(
                f"{colour} hair", f"Mara has {colour} hair", "Mara Voss", "hair_colour", value=colour, **details
            )

        finds(server, hair("red"), hair("brown"), hair("black", ends=["Mara has red hair"]))
        told = ("Mara Voss had red hair.", "Mara Voss had brown hair.", "Dye gave Mara Voss black hair.")
        written(book, server, *told, settings="[run]\nparallel = 1")

        assert list(standings(book).values()) == ["auto_approved", "auto_pending", "auto_approved"]
        assert book.facts() == ["Mara has black hair"]

    @pytest.mark.slow
    def test_chinese(self, book, server):
        hurt = claim("左手受了伤", "林岚的左手受了伤。", "林岚", "受伤")
        healed = claim("手已经好了", "林岚的左手已痊愈", "林岚", "HAPPENED", ends_quoted=["她的左手受了伤"])
        dead = claim("周平死了", "周平已死", "周平", "status", value="死亡", told="claimed", told_by="林岚")
        finds(server, hurt, healed, dead, names=[name("林岚"), name("周平")])
        imported(book, "林岚走进屋里。她的左手受了伤。", "到了六月，林岚的手已经好了。\n\n“周平死了。”林岚说。")

        assert book.facts("--at", 1) == ["林岚的左手受了伤"]
        assert book.facts() == ["林岚的左手已痊愈", "周平已死 (claimed by 林岚)"]

    @pytest.mark.slow
    def test_a_prompt_has_the_latest_state_of_the_people_in_it_and_no_events(self, book, server):
        told = [f"Mara Voss did thing {number}." for number in range(30)]
        facts = [claim(text, f"Habit {number}", "Mara Voss", "HABIT") for number, text in enumerate(told)]
        facts += [claim(told[0], "An event", "Mara Voss", "HAPPENED"), claim("a lamp", "A lamp", "lamp", "LIT")]
        finds(server, *facts)
        imported(book, "\n\n".join(["There was a lamp.", *told, filler(400)]), "Mara Voss waited, and Mara Voss sat.")

        assert len(book.facts()) == 32
        assert [line for line in true_now(book, "2:1").splitlines() if line.startswith(("- A", "- H"))] == [
            f"- Habit {number}." for number in range(29, 17, -1)
        ]


class TestEnding:
    @pytest.fixture
    def healed(self, book, server):
        """Four passages are read side by side, so the last is shown the fact and not its prose."""
        finds(server, WOUND, HEALED | {"ends": [WOUND["statement"]]}, names=[MARA])
        rain = "Mara Voss said that it would rain."
        return imported(book, f"{rain}\n\n* * *\n\n{CUT}", f"{rain}\n\n* * *\n\nMara Voss waited.", HEALS)

    def test_a_later_chapter_of_an_import_ends_a_fact_until_that_is_rejected(self, healed):
        assert (healed.facts("--at", 2), healed.facts()) == ([WOUND["statement"]], [HEALED["statement"]])
        healed.ok("review", "reject", proposal(healed, HEALED["statement"])["id"])
        assert healed.facts() == [WOUND["statement"]]

    @pytest.mark.slow
    def test_it_holds_again_when_the_ending_is_edited_away_and_not_after_a_revert(self, healed):
        edit(healed, 3, HEALS, "Nothing changed.")
        healed.ok("sync", "--no-model")
        assert healed.facts() == [WOUND["statement"]]
        healed.ok("revert", 3, 1)
        assert healed.facts() == [HEALED["statement"]]

    @pytest.mark.slow
    def test_it_stays_ended_through_a_move_and_a_rename_that_skips_the_ending(self, healed):
        edit(healed, 1, f"\n\n* * *\n\n{CUT}", "")
        edit(healed, 2, "waited.", f"waited.\n\n* * *\n\n{CUT}")
        healed.ok("sync", "--no-model")
        assert (healed.facts("--at", 1), healed.facts("--at", 2)) == ([], [WOUND["statement"]])
        healed.ok("lock", 3)
        healed.ok("rename", "Mara Voss", "Nell Crane", "--yes")

        assert "Nell Crane has a cut on her left hand" in healed.facts("--at", 2)
        assert [fact for fact in healed.facts() if "hand" in fact] == [HEALED["statement"]]

    @pytest.mark.slow
    def test_it_stays_ended_when_it_is_reworded(self, healed, server):
        finds(server, claim("gashed her left hand", "Mara Voss has a gash", "Mara Voss", "INJURED"))
        edit(healed, 1, "cut her", "gashed her")
        healed.ok("sync")
        assert (healed.facts("--at", 2), healed.facts()) == (["Mara Voss has a gash"], [HEALED["statement"]])

    @pytest.mark.slow
    def test_a_scene_ends_a_fact_of_one_that_is_read_beside_it(self, book, server):
        together = threading.Barrier(2, timeout=20)
        trade = claim("cut her left hand", "Mara Voss is a pilot", "Mara Voss", "occupation", value="pilot")

        def reply(request):
            together.wait()
            ending = HEALED | {"ends_quoted": ["cut her left hand"]}
            return {"names": [], "facts": [trade, WOUND] if CUT in passage(request) else [ending]}

        server.on("Extraction", reply, always=True)
        written(book, server, CUT, HEALS)

        assert sum(CUT in request.prompt for request in server.seen("Extraction")) == 2
        assert WOUND["statement"] in book.facts("--at", "1:1")
        assert book.facts() == [trade["statement"], HEALED["statement"]]

    @pytest.mark.slow
    def test_a_lie_ends_nothing_even_when_it_is_approved(self, book, server):
        finds(server, WOUND, HEALED | {"ends": [WOUND["statement"]], "told": "claimed", "told_by": "Tom"})
        written(book, server, CUT, HEALS, settings="[run]\nparallel = 1").ok("review", "approve", "--all")
        assert book.facts() == [WOUND["statement"], "Mara Voss's hand has healed (claimed by Tom Hale)"]


class TestEditing:
    GREY = "Ilse Brandt has grey eyes"

    def test_without_a_model_a_fact_and_its_verdict_outlast_a_typo_and_not_a_change(self, tale):
        tale.ok("review", "approve", proposal(tale, self.GREY)["id"])
        edit(tale, 1, EYES, slip := "Ilse Brandt hda grey eyes.")
        tale.ok("sync", "--no-model")
        assert [proposal(tale, self.GREY)[key] for key in ("status", "evidence_quote")] == ["approved", slip]

        edit(tale, 1, "grey eyes", "green eyes")
        tale.ok("sync", "--no-model")
        assert [fact for fact in tale.facts() if "eyes" in fact] == []

    @pytest.mark.slow
    def test_an_edit_that_is_passed_over_keeps_its_facts_verdicts_and_summary(self, tale, server):
        tale.ok("review", "approve", proposal(tale, self.GREY)["id"])
        summaries = tale.json("context", "3:1")["layers"]["longterm_layer"]["text"]
        for old, new in ((EYES, "Ilse Brandt had gray eyes."), ("had gray", "did have gray")):
            edit(tale, 1, old, new)
            assert tale.json("sync", "--no-model")["stale"] == [1]
        with tale.open() as project:
            skip_reextraction(project, [project.chapters.by_number(1).id])

        found = proposal(tale, self.GREY)
        assert (found["status"], found["evidence_quote"]) == ("approved", "Ilse Brandt did have gray eyes.")
        assert tale.json("context", "3:1")["layers"]["longterm_layer"]["text"] == summaries
        assert (tale.json("sync", "--no-model")["stale"], server.requests, tale.run("verify").code) == ([], [], 0)

    def test_the_model_withdraws_a_fact_that_its_neighbour_takes_back(self, tale, server):
        finds(server, withdraws=[self.GREY])
        edit(tale, 1, EYES, f"{EYES}\n\nOr so the portrait had it.")
        tale.ok("sync", "--no-model")
        assert where(tale, self.GREY) == [(1, 2)]
        tale.ok("sync")
        assert where(tale, self.GREY) == []

    @pytest.mark.slow
    def test_reading_a_scene_again_adds_no_second_wording(self, book, server):
        finds(server, WOUND, names=[MARA])
        imported(book, f"{CUT}\n\nIt rained.")
        finds(server, WOUND | {"statement": "Her left hand is cut"})
        edit(book, 1, "It rained.", "It snowed all day.")
        book.ok("sync")
        assert book.facts() == [WOUND["statement"]]


class TestLimits:
    @pytest.mark.parametrize(("window", "words", "is_one_call"), [(16_000, 3_000, True), (4_096, 3_000, False)])
    def test_a_long_scene_is_read_whole_within_the_window(self, book, server, monkeypatch, window, words, is_one_call):
        monkeypatch.setenv("SAGA_CONTEXT_WINDOW", str(window))
        ending = HEALED | {"ends": [WOUND["statement"]], "ends_quoted": [CUT]}
        finds(server, WOUND, ending, names=[MARA])
        imported(book, "\n\n".join([CUT, filler(words), HEALS]))

        requests = server.seen("Extraction")
        assert (len(requests) == 1, book.facts()) == (is_one_call, [HEALED["statement"]])
        assert all(estimate_tokens(each.prompt) + each.body["max_tokens"] <= window for each in requests)
        assert sum(each.schema["properties"]["facts"]["maxItems"] for each in requests) >= words / 40

    def test_a_reply_that_is_always_cut_off_is_asked_for_in_halves(self, book, server):
        def reply(request):
            text = passage(request)
            return Say('{"names": [', "length") if HEALS in text else {"names": [MARA], "facts": [WOUND]}

        server.on("Extraction", reply, always=True)
        (source := book.root.parent / "novel.md").write_text(f"# One\n\n{CUT}\n\n{HEALS}")

        assert "cut off" in book.ok("import", source).err
        assert book.facts() == [WOUND["statement"]]

    def test_a_small_model_gets_a_small_question_and_its_facts_wait(self, book, server, monkeypatch):
        monkeypatch.setenv("SAGA_MODEL", "SmolLM2-scripted")
        found = [
            {"sentence": 1, "subject": "Tom Hale", "relation": "status", "value": "dead"},
            {"sentence": 1, "subject": "Tom Hale", "relation": "eye_colour", "value": "blue"},
        ]
        server.on("Extraction", {"facts": found})
        imported(book, "Tom Hale died. Zed Marlow laughed.")

        assert standings(book) == {"Tom Hale is dead": "auto_pending", "Tom Hale has blue eyes": "rejected"}
        assert estimate_tokens(server.seen("Extraction")[0].prompt) < 150
        assert "Zed Marlow" in entities(book)


def test_what_rules_derived_in_an_old_book_is_unconfirmed_until_the_author_approves_it(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "fixtures/format_0001.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    book = Book(tmp_path / "book")

    assert all(part in true_now(book, 6) for part in ("Tom Hale is dead (unconfirmed).", "Mara Voss is aged 40."))
    book.ok("review", "approve", "--status", "auto_approved", "--relation", "status")
    assert "Tom Hale is dead." in true_now(book, 6)


@pytest.mark.slow
def test_the_evaluation_says_what_became_of_each_fact(book, server):
    lie = HEALED | {"told": "claimed"}
    server.on(
        "Extraction", {"names": [MARA], "facts": [WOUND, lie, claim("never in the text", "No", "Mara Voss", "A")]}
    )
    imported(book, f"{CUT}\n\n{HEALS}")

    command = [sys.executable, "-m", "scripts.evaluate_extraction", book.root, "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True, cwd=Path(__file__).parents[2]).stdout)
    assert [fact["outcome"] for fact in report["facts"]] == ["auto_approved", "auto_pending", "dropped"]
    assert (report["totals"]["found"], report["totals"]["kept"], report["totals"]["no_review"]) == (3, 2, 1)
