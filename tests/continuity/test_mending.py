"""Mending on a model's word: in a draft, across the book, and in the plan."""

import threading

import pytest

from tests.support.harbour import ALONE, BROTHER, LONELY, ONLY_CHILD, found, imported, quotes, read_states, with_slips
from tests.support.novelist import scene
from tests.support.proofreader import Proofreader, readings
from tests.support.server import Fail
from tests.support.tale import EYES, edit, proposal, read_faithfully

TWIN = "Mara Voss had grown up with a twin brother."
BLUE, HAZEL = "Ilse Brandt had blue eyes.", "Ilse Brandt had hazel eyes."


class TestDraft:
    @pytest.fixture
    def reader(self, server, tale):
        server.on("draft", scene(BLUE, size=100), at=(5, 2))
        return Proofreader(server, (BLUE, EYES))

    @pytest.mark.slow
    def test_a_slip_is_mended_and_read_again_before_it_is_accepted(self, server, tale, reader):
        reader.mends = {"blue": "grey"}
        tale.ok("write")

        (mending,) = server.seen("revise")
        assert f"The passage says: {BLUE} The book has said: {EYES}" in mending.prompt
        assert "are new" in readings(server)[-1].prompt and f"- {EYES}" in readings(server)[-1].prompt
        assert BLUE not in tale.chapter(5) and found(tale) == [] and read_states(tale) == ["whole"] * 5
        assert not any("blue" in fact for fact in tale.facts()) and not tale.json("status")["sweep_owed"]

    @pytest.mark.slow
    def test_a_mend_that_makes_another_slip_is_not_kept_and_the_slip_is_not_canon(self, tale, reader):
        reader.mends, reader.conflicts = {"blue": "hazel"}, [(BLUE, EYES), (HAZEL, EYES)]

        assert "It keeps 1 open error." in tale.ok("write").err
        assert quotes(found(tale)) == [(BLUE, EYES)]
        slip = proposal(tale, "Ilse Brandt has blue eyes")
        assert slip["status"] == "auto_pending" and "in conflict" in slip["reasons"][-1]

    @pytest.mark.slow
    def test_nothing_is_mended_on_the_word_of_a_model_that_fails_the_test(self, server, tale, reader):
        reader.passes_test = False
        tale.ok("write")

        assert not server.seen("revise") and [each["severity"] for each in found(tale)] == ["warning"]


@pytest.mark.slow
def test_a_draft_is_read_again_if_the_book_changed_while_it_was_stopped(server, tale):
    def once_it_is_read(_):
        read.wait(10)
        return Fail(401, "No.")

    read = threading.Event()
    server.heal()
    server.on("Summary", once_it_is_read)
    server.on("Conflicts", lambda _: read.set())
    server.on("draft", scene(LONELY, size=100), at=(5, 2))
    Proofreader(server, (LONELY, TWIN))
    assert tale.run("write").code == 3
    edit(tale, 1, EYES, TWIN)
    tale.ok("sync")
    tale.ok("resume")

    assert TWIN in readings(server)[-1].prompt and (LONELY not in tale.chapter(5) or found(tale))


def test_a_rewrite_in_mid_book_is_read_against_what_follows(server, tmp_path):
    Proofreader(server, (LONELY, TWIN))
    server.on("rewrite", TWIN)

    report = imported(tmp_path).json("rewrite", "2:1", "--paragraphs", 2)

    assert quotes(report["impact"]) == [(LONELY, TWIN)] and not report["sweep_owed"]


@pytest.mark.slow
def test_revise_mends_a_stored_finding(server, tmp_path):
    book = imported(tmp_path, with_slips(BROTHER))
    Proofreader(server, (BROTHER, ONLY_CHILD)).mends = {"brother": "neighbour"}
    assert len(found(book, "--deep")) == 1

    assert book.json("revise", 3)["revision"] == {"chapter": 3, "was": 1, "version": 2, "errors_before": 1, "errors": 0}
    assert found(book) == [] and read_states(book) == ["whole"] * 3


class TestReviseAll:
    @pytest.fixture
    def book(self, server, tmp_path):
        reader = Proofreader(server, (ALONE, TWIN), (LONELY, TWIN))
        reader.mends = {
            "without a brother or a sister": "beside her twin",
            "Nobody had ever": "Her twin had",
            TWIN: ONLY_CHILD,
        }
        edit(book := imported(tmp_path), 1, ONLY_CHILD, TWIN)
        edit(book, 2, "* * *", "  ***")
        book.ok("sync")
        return book

    def texts(self, book):
        return [book.chapter(number) for number in (1, 2, 3)]

    @pytest.mark.slow
    def test_it_proposes_applies_exactly_that_and_undoes_as_one(self, server, book):
        before, findings = self.texts(book), found(book)

        shown = book.ok("revise", "--all").out
        assert "{+Her twin" in shown and TWIN in shown and self.texts(book) == before
        assert book.json("revise", "--all", "--apply")["applied"] and len(server.seen("Mends")) == 1
        assert self.texts(book) == [
            before[0],
            before[1].replace("without a brother or a sister", "beside her twin"),
            before[2].replace("Nobody had ever", "Her twin had"),
        ]
        assert found(book) == [] and book.json("versions", 3)[-1]["origin"] == "revision"
        assert book.json("revise", "--all", "--undo")["chapters"] == [2, 3]
        assert (self.texts(book), found(book)) == (before, findings) and not book.json("status")["sweep_owed"]
        edit(book, 3, "nursery", "nursary")
        assert "Still open from before: 2 errors" in book.ok("sync").out
        assert [book.run("revise", "--all", flag).code for flag in ("--apply", "--undo")] == [2, 2]

    def test_the_author_says_which_side_is_true(self, book):
        finding = found(book)[0]

        (change,) = book.json("revise", "--all", "--swap", finding["cause"])["changes"]

        assert (change["old"], change["new"]) == (TWIN, ONLY_CHILD)
        assert book.json("revise", "--all", "--skip", finding["id"])["changes"] == []
        assert book.run("revise", "--all", "--apply").code == book.run("revise", "--all", "--swap", "nope").code == 2

    def test_a_mend_whose_cause_is_gone_is_not_applied(self, book):
        book.ok("revise", "--all")
        book.ok("revert", 1, 1)

        assert "no longer open" in book.run("revise", "--all", "--apply").err and LONELY in book.chapter(3)

    @pytest.mark.slow
    def test_undoing_owes_a_sweep_if_the_rest_has_changed(self, book):
        book.ok("revise", "--all")
        book.ok("revise", "--all", "--apply")
        edit(book, 1, "one door", "seven tall doors")
        book.ok("sync")
        book.ok("revise", "--all", "--undo")

        assert book.json("status")["sweep_owed"]

    @pytest.mark.slow
    def test_it_sweeps_first_and_a_cause_is_dismissed_as_one(self, book):
        book.ok("dismiss", found(book)[0]["cause"])
        assert found(book) == []
        edit(book, 1, "no window.", f"no window.\n\n{ALONE}")

        assert book.json("revise", "--all")["causes"]

    @pytest.mark.slow
    def test_a_locked_chapter_is_listed_and_left(self, book):
        book.ok("lock", 3)
        third, preview = book.chapter(3), book.json("revise", "--all")
        book.ok("revise", "--all", "--apply")

        assert [each["why"] for each in preview["left"]] == ["Chapter 3 is locked."]
        assert book.chapter(3) == third and quotes(found(book)) == [(LONELY, TWIN)]

    @pytest.mark.slow
    @pytest.mark.parametrize("steps", [("--apply",), ("--apply", "--undo")])
    def test_a_later_edit_is_never_overwritten(self, book, steps):
        book.ok("revise", "--all")
        for step in steps[:-1]:
            book.ok("revise", "--all", step)
        edit(book, 3, "nursery", "cold nursery")
        texts = self.texts(book)

        result = book.run("revise", "--all", steps[-1])

        assert result.code == 2 and "Chapter 3 has changed" in result.err and self.texts(book) == texts

    @pytest.mark.parametrize("new", ["", "* * *", "One.\n\nTwo."])
    def test_a_reply_that_is_not_one_paragraph_is_left(self, server, book, new):
        server.heal()
        server.on("Mends", {"paragraphs": [{"number": 1, "text": new}]})

        preview = book.json("revise", "--all")

        assert preview["changes"] == [] and len(preview["left"]) == 2


class TestStalePlan:
    OLD, NEW = "grey-eyed and quiet", "hazel-eyed and quiet"

    @pytest.fixture
    def book(self, server, book):
        read_faithfully(server)
        reader = Proofreader(server, (HAZEL, self.OLD))
        reader.stale[self.OLD] = HAZEL, self.NEW
        server.on("draft", scene(EYES), at=(1, 1))
        book.start(chapters=2).ok("plan")
        (book.root / "story/characters.yaml").write_text(
            f"characters:\n- name: Ilse Brandt\n  description: She is {self.OLD}.\n"
        )
        assert book.run("write", "--count", 1, "--pause-at", "plan").code == 3
        book.edit("story/plan_chapter_1.yaml", "conflict: ", f"conflict: Ilse is {self.OLD}. ")
        book.ok("resume")
        edit(book, 1, EYES, HAZEL)
        return book

    @pytest.mark.slow
    def test_it_is_flagged_once_and_is_no_reason_for_a_finding(self, server, book):
        report = book.json("sync")

        assert sorted(each["against"] for each in report["stale_plan"]) == [
            "the card of scene 1:1",
            "the sheet of Ilse Brandt",
        ]
        assert report["impact"] == report["findings"] == book.json("sync")["stale_plan"] == []
        server.on("draft", scene(HAZEL, seed=2), at=(2, 1))
        book.ok("write")
        assert found(book) == [] and not server.seen("revise") and book.run("check").code == 0

    @pytest.mark.parametrize("place", ["1", "1:1"])
    @pytest.mark.slow
    def test_rewrite_does_not_obey_it(self, server, book, place):
        asked = len(server.requests)
        book.ok("rewrite", place)

        writing = [each.prompt for each in server.requests[asked:] if each.task in ("draft", "rewrite")]
        assert writing and not any(self.OLD in prompt for prompt in writing)
        assert place == "1" or self.NEW in writing[0]

    @pytest.mark.slow
    def test_only_a_later_chapter_is_told_the_update_and_none_once_it_is_dismissed(self, book):
        def told(place):
            return book.json("context", place)["layers"]["structured_layer"]["text"]

        stale = book.json("sync")["stale_plan"]
        assert self.OLD not in told("1:1") and self.NEW not in told("1:1") and self.NEW in told("2:1")
        book.ok("dismiss", *(each["id"] for each in stale))
        assert self.OLD in told("2:1")

    @pytest.mark.slow
    def test_it_is_brought_up_to_date_when_the_author_says_so(self, server, book):
        assert "`saga revise --plan`" in book.ok("sync").out
        asked = len(server.requests)

        assert "[-grey-]{+hazel+}" in book.ok("revise", "--plan").out and self.OLD in book.read("story/characters.yaml")
        book.ok("revise", "--plan", "--apply")
        assert self.NEW in book.read("story/characters.yaml") and book.json("revise", "--plan")["plan"] == []
        assert not book.json("sync")["sweep_owed"] and len(server.requests) == asked
