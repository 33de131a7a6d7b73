"""Secrets, clues and pay-offs: what is planned, what the writer sees, and what the reading finds."""

import re
import shutil

import pytest

from core.mcp.server import BookTools
from tests.support.book import Book
from tests.support.copies import fork, united
from tests.support.novelist import scene
from tests.support.proofreader import Proofreader, conflict, is_test, readings
from tests.support.retconner import retconner
from tests.support.server import Fail

FILE = "story/threads.yaml"
TRUTH, CLUE = "Tom forged the last page.", "The last page is in a different ink."
THREADS = f"""# Mine.
- name: The counterfeit  # a spoiler of a name
  truth: {TRUTH}
  known_to: [Tom]
  clues:
    - {{chapter: 1, clue: {CLUE}}}
  reveal: 3
"""
INK, TOLD = "The final leaf was written in violet ink.", "It was Tom who had faked the page."
SLY = "Tom, afraid that his forgery will show, shuts the ledger."
WRITER = ("draft", "resize", "continue", "revise", "rewrite", "go_on", "Mends")


class Editor(Proofreader):
    """Also reads for threads. A note gives the secret away if it has "forge", and `shows` maps a plan to its prose."""

    def __init__(self, server, *conflicts):
        super().__init__(server, *conflicts)
        self.shows, self.tells = {CLUE: INK, TRUTH: TOLD}, TOLD
        server.on("ThreadCheck", self._threads, always=True)
        server.on("Giveaways", self._screen, always=True)

    def _read(self, request):
        asked = "# The author's plan" in request.prompt
        return super()._read(request) | (self._threads(request) if asked else {})

    def _threads(self, request):
        book, _, plan = request.texts[-1].partition("# The author's plan")
        text, due = book[book.rindex("## Chapter") :], re.findall(r"^(\d+)\. A (?:clue|reveal)[^:]*: (.*)", plan, re.M)
        found = {number: self.shows[words] for number, words in due if self.shows[words] in text}
        told = [{"secret": 1, "quote": self.tells}] * (self.tells in text)
        return {
            "planned": [{"number": n, "found": n in found, "quote": found.get(n, "")} for n, _ in due],
            "spoiled": [each | {"harm": "told", "confidence": "sure"} for each in told],
            "learned": [each | {"who": "Mara"} for each in told],
        }

    def _screen(self, request):
        notes = re.findall(r"^(\d+)\. (.*)", request.prompt.partition("# The notes")[2], re.M)
        cut = {n: re.sub(r", [^,.]*forge[^,.]*,", "", note) for n, note in notes if "forge" in note}
        return {"giveaways": [{"number": n, "reworded": new} for n, new in cut.items()]}


def cards(*viewpoints):
    card = {"characters": [], "location": "The quay", "time": "", "conflict": "They haggle.", "flashback": False}
    return {"scenes": [card | {"time": "dusk", "turning_point": "It ends.", "viewpoint": each} for each in viewpoints]}


def outline(*scenes):
    return {"scenes": [{"beats": [beat], "threads": numbers} for beat, numbers in scenes]}


def planned(book, threads=THREADS, **size):
    book.start(**{"chapters": 3, "scenes": 2} | size)
    (book.root / FILE).write_text(threads)
    book.ok("plan")
    return book


def seen_by_writer(server):
    return [request for request in server.requests if request.task in WRITER]


def faults(book):
    return [each for each in book.json("check") if each["check_type"] == "plot_thread"]


def states(book):
    (thread,) = book.json("canon", "threads")
    return [each["state"] for each in (*thread["clues"], thread["reveal"])]


@pytest.fixture(scope="module")
def shelf():
    return {}


@pytest.fixture
def mystery(server, shelf, tmp_path_factory, tmp_path):
    """A sound mystery of three chapters, which is written once and copied."""
    if not shelf:
        Editor(server)
        book = planned(Book(tmp_path_factory.mktemp("mystery")))
        with book.open() as project:
            sheet = project.story.load().cast[1].description
        book.edit("story/characters.yaml", sheet[:20], f"A clerk, and a forger, {sheet[:20]}")
        book.ok("note", "1", "Keep Tom, the forger, calm.")
        first, last = outline((SLY, [1]), ("They part.", [1])), outline((SLY, []), ("Tom talks.", [1]))
        server.on("ChapterOutline", first, None, last)
        server.on("ScenePlan", *(cards(first, "Mara Voss") for first in ("Mara Voss", "Tom Hale", "Mara Voss")))
        server.on("draft", scene(f"{INK} Mara had a red coat."), at=(1, 1))
        server.on("draft", scene(TOLD), at=(3, 2))
        book.ok("write")
        shelf.update(root=book.root, requests=list(server.requests))
        server.heal()
        server.requests.clear()
    book = Book(shutil.copytree(shelf["root"], tmp_path / "copy"))
    book.requests, book.editor = shelf["requests"], Editor(server)
    return book


class TestWriting:
    @pytest.mark.slow
    def test_the_writer_gets_a_truth_only_at_its_reveal_or_through_someone_who_knows_it(self, mystery):
        prompts = {each.place: each.prompt for each in mystery.requests if each.task in WRITER}

        assert [place for place, prompt in prompts.items() if "forge" in prompt] == [(2, 1), (3, 2)]
        assert prompts[2, 1].count("forge") == 1 and TRUTH in prompts[2, 1].partition("Not to be told. Tom Hale")[2]
        assert TRUTH in prompts[3, 2].partition("the reader learns")[2] and "Not to be told" not in prompts[3, 2]
        assert "- Tom shuts the ledger." in prompts[1, 1] and "Keep Tom calm." in prompts[1, 1]
        assert [place for place, prompt in prompts.items() if CLUE in prompt] == [(1, 1), (3, 2)]
        assert CLUE in prompts[3, 2].partition("Earlier chapters planted")[2]
        assert not any("counterfeit" in each.prompt for each in mystery.requests if each.task in (*WRITER, "Summary"))

    def test_planners_see_the_threads_the_arcs_the_ending_and_the_next_synopses(self, mystery):
        with mystery.open() as project:
            story = project.story.load()
        first = {each.task: each.prompt for each in reversed(mystery.requests)}

        assert all(TRUTH in first[task] for task in ("Acts", "Chapters", "ChapterOutline", "ScenePlan"))
        for words in (story.bible.synopsis, story.cast[0].arc, story.chapters[1].synopsis):
            assert words in first["ChapterOutline"] and words in first["ScenePlan"] and words not in first["draft"]
        outlines = [each.prompt for each in mystery.requests if each.task == "ChapterOutline"]
        assert ["Prepare for what comes next" in each for each in outlines] == [True, True, False]

    @pytest.mark.slow
    def test_one_reading_a_chapter_confirms_them_and_extends_the_last(self, mystery):
        read = [each for each in mystery.requests if each.task == "Conflicts" and not is_test(each)]
        (thread,) = mystery.json("canon", "threads")

        assert len(read) == 3 and not any(each.task == "ThreadCheck" for each in mystery.requests)
        assert read[2].prompt.startswith(read[1].prompt.partition("# Your task")[0].strip())
        assert read[0].schema == read[1].schema == read[2].schema
        assert (thread["clues"][0]["quote"], thread["reveal"]["quote"]) == (INK, TOLD)
        assert states(mystery) == ["confirmed"] * 2 and faults(mystery) == []
        assert f"Clue in chapter 1, confirmed: {CLUE}" in mystery.ok("canon", "threads").out

    def test_canon_says_who_knows_a_secret_as_of_a_chapter(self, mystery):
        def known(*at):
            (secret,) = mystery.json("canon", "secrets", "counterfeit", *at)
            return [(each["name"], each["quote"]) for each in secret["known_to"]], secret["reader_knows"]

        assert known("--at", "2") == known("--at", "3:1") == ([("Tom Hale", None)], False)
        assert known() == ([("Tom Hale", None), ("Mara Voss", TOLD)], True)
        assert "Mara Voss knows, from chapter 3" in mystery.ok("canon", "secrets").out
        assert "no secret called" in mystery.run("canon", "secrets", "will").err

    @pytest.mark.slow
    def test_a_draft_gets_its_missing_clue_and_loses_its_early_reveal(self, server, book):
        Editor(server)
        server.on("draft", scene(f"The bell rang twice. {TOLD}"), at=(1, 2))
        planned(book)
        server.heal()
        server.on("revise", lambda r: f"The bell rang twice. {INK * ('lacks this' in r.prompt)}", always=True)
        server.on("draft", scene(f"The bell rang twice. {TOLD}"), at=(1, 2))
        server.on("Summary", Fail(401, "No."))
        Editor(server)
        assert book.run("write", "--count", "1").code == 3
        assert "was not found" not in book.ok("resume").out

        assert INK in book.chapter(1) and TOLD not in book.chapter(1) and faults(book) == []
        assert states(book) == ["confirmed", "planned"] and len(server.seen("draft")) == 2
        assert not any("forge" in each.prompt or "counterfeit" in each.prompt for each in seen_by_writer(server))

    @pytest.mark.slow
    def test_a_clue_that_the_author_moves_or_doubles_in_the_plan_is_on_one_card(self, server, book):
        Editor(server)
        assert "Paused" in planned(book).run("write", "--pause-at", "plan", "--count", "1").err
        with (book.root / "story/plan_chapter_1.yaml").open("a") as plan:
            plan.write(f"  - {{beats: [They part.], clues: [{CLUE}]}}\n")
        assert "clue or reveal was not found in chapter 1. `saga check`" in book.ok("resume").out

        assert [CLUE in each.prompt for each in server.seen("draft")] == [True, False, False]

    @pytest.mark.slow
    def test_a_chapter_that_is_read_in_parts_has_its_threads_read_too(self, server, book):
        Editor(server)
        server.on("draft", scene(INK, size=1500), at=(1, 2))
        planned(book, words=1500).configure("[context]\nreading_budget = 4000\n")
        book.ok("write", "--count", "1")

        assert len(readings(server)) > 1 and len(server.seen("ThreadCheck")) > 1
        assert states(book) == ["confirmed", "planned"]

    def test_a_book_without_threads_is_read_as_before(self, server, book):
        book.start().ok("write")

        (reading,) = readings(server)
        assert list(reading.schema["properties"]) == ["conflicts"] and not server.seen("Giveaways")
        assert reading.texts[-1].partition("# Your task")[2].split("\n\n")[1].endswith("the last one above.")

    @pytest.mark.slow
    def test_a_small_model_gets_through_with_its_clues_and_no_secret(self, server, book, monkeypatch):
        monkeypatch.setenv("SAGA_MODEL", "SmolLM2-135M")
        planned(book, f"- name: Ink\n  truth: {TRUTH}\n  clues: [{CLUE}]\n", chapters=2, scenes=1)
        book.ok("write")

        first, last = server.seen("draft")
        assert CLUE in first.prompt and TRUTH in last.prompt and states(book) == ["unread"] * 2
        assert not any("forge" in each.prompt for each in server.requests[: server.requests.index(first) + 1])

    @pytest.mark.slow
    def test_it_works_in_chinese(self, server, book):
        truth, clue, shown = "老何伪造了最后一页。", "最后一页的墨色不同。", "账本末页用的是紫墨水。"
        Editor(server).shows = {clue: shown}
        book.start("--language", "Chinese", chapters=2)
        (book.root / FILE).write_text(f"- name: 账本\n  truth: {truth}\n  clues: [{clue}]\n  reveal: 2\n")
        server.on("ChapterOutline", outline((f"苏棠翻开账本。{truth}", [1])))
        server.on("draft", "风从江上来，灯在船头晃。" * 5 + shown)
        book.ok("write", "--count", "1")

        assert states(book) == ["confirmed", "planned"]
        assert all("苏棠翻开账本。" in each.prompt and "伪造" not in each.prompt for each in seen_by_writer(server))


class TestAfterwards:
    @pytest.mark.slow
    def test_cutting_a_clue_is_a_finding_that_revise_mends_and_a_typo_is_not(self, server, mystery):
        mystery.edit("chapters/chapter_001.md", "violet", "violett")
        mystery.ok("sync")
        assert states(mystery) == ["confirmed"] * 2 and not server.seen("ThreadCheck")

        mystery.edit("chapters/chapter_001.md", INK.replace("violet", "violett"), "")
        assert "has no passage that shows it" in mystery.run("sync", "--no-model").out
        assert [each["severity"] for each in faults(mystery)] == ["warning"]
        mystery.run("check", "--deep")
        (fault,) = faults(mystery)
        assert (fault["severity"], fault["evidence"][1], fault["against"]) == ("error", CLUE, FILE)

        mystery.editor.mends = {"The ": f"{INK} The "}
        mystery.ok("revise", "1", "--finding", fault["id"])
        assert states(mystery) == ["confirmed"] * 2 and "forge" not in server.seen("revise")[0].prompt

    @pytest.mark.slow
    def test_an_edit_that_tells_the_secret_is_found_and_mended_without_naming_it(self, server, mystery):
        mystery.edit("chapters/chapter_001.md", "Mara had a red coat.", TOLD)
        assert "gives away the secret of “The counterfeit”" in mystery.run("sync").out

        mystery.editor.mends = {f"{INK} {TOLD}": "Nothing was said."}
        assert "changes a planned clue" in mystery.json("revise", "--all")["left"][0]["why"]
        mystery.run("revise", "1")
        assert INK in mystery.chapter(1) and TOLD in mystery.chapter(1)

        mystery.edit("chapters/chapter_001.md", TOLD, f"{TOLD} So.")
        mystery.editor.mends = {TOLD: "Nothing was said."}
        mystery.ok("revise", "1")
        assert faults(mystery) == [] and states(mystery) == ["confirmed"] * 2
        assert not any("forge" in each.prompt or "counterfeit" in each.prompt for each in seen_by_writer(server))

    @pytest.mark.slow
    def test_neither_a_rewrite_nor_the_reason_for_a_mend_tells_the_secret(self, server, mystery):
        wrong = "Mara had a green coat."
        server.heal()
        slip = conflict(wrong, "Mara had a red coat.", "It was red, when Tom forged it, not green.")
        server.on("Conflicts", {"conflicts": [slip]})
        server.on("draft", scene(wrong), at=(2, 2))
        Editor(server).mends = {"green": "red"}
        mystery.ok("rewrite", "2:2")
        mystery.ok("rewrite", "1:2", "--note", "Make Tom, who forged it, sweat.")

        assert "It was red not green." in server.seen("revise")[0].prompt
        assert not any("forge" in each.prompt for each in seen_by_writer(server))
        assert "forge" not in str(mystery.json("context", "1:1"))

    @pytest.mark.slow
    def test_threads_follow_a_move_and_a_rename(self, server, mystery):
        mystery.ok("rename", "Tom", "Ned", "--yes")
        assert states(mystery) == ["confirmed"] * 2 and "truth: Ned forged" in mystery.read(FILE)
        mystery.ok("rename", "--undo")
        mystery.edit("story/outline.yaml", "chapters:\n", "chapters:\n  - {title: Prologue, synopsis: Fog.}\n")
        mystery.ok("sync", "--no-model")

        text = mystery.read(FILE)
        assert "chapter: 2" in text and "reveal: 4" in text and "# Mine." in text and "# a spoiler of a name" in text
        assert states(mystery) == ["confirmed"] * 2 and mystery.run("verify").code == 0

    def test_a_secret_that_slipped_into_prose_or_a_summary_does_not_spread(self, server, mystery):
        mystery.edit("chapters/chapter_001.md", "Mara had a red coat.", TOLD)
        server.on("Summary", {"summary": "Tom, who forged the page, went home."})
        mystery.run("sync")
        mystery.ok("rewrite", "2:2")

        prompt = server.seen("draft")[0].prompt
        assert INK in prompt and "Tom went home." in prompt and TOLD not in prompt and "forge" not in prompt

    def test_a_clue_added_later_is_unread_then_missing_then_planted(self, server, mystery):
        stain = "Tom had a violet cuff."
        mystery.edit(FILE, "  reveal:", f"    - {{chapter: 2, clue: {stain}}}\n  reveal:")
        mystery.ok("sync")
        assert "Not read for clues and secrets: 1 chapter" in mystery.run("check").out

        mystery.editor.shows[stain], mystery.editor.mends = stain, {"The ": f"{stain} The "}
        assert mystery.run("check", "--deep").code == 1 and states(mystery)[1] == "missing"
        mystery.ok("revise", "--all")
        mystery.ok("revise", "--all", "--apply")
        assert states(mystery) == ["confirmed"] * 3 and "forge" not in server.seen("Mends")[0].prompt

    def test_a_bible_through_an_earlier_chapter_has_no_secret(self, mystery, tmp_path):
        mystery.ok("lore", "add", "The ledger", "--content", TRUTH)
        mystery.ok("export", tmp_path / "early.md", "--bible", "--through", "2")
        mystery.ok("export", tmp_path / "whole.md", "--bible")

        early, whole = ((tmp_path / f"{name}.md").read_text() for name in ("early", "whole"))
        assert "forge" not in early and "counterfeit" not in early and "forge" in whole and "counterfeit" in whole

    def test_an_assistant_is_shown_the_slip_and_not_the_truth(self, mystery):
        mystery.edit("chapters/chapter_001.md", "Mara had a red coat.", TOLD)
        mystery.run("sync")

        shared = BookTools(mystery.root).findings(severity="error")
        assert [each["evidence"] for each in shared["findings"]] == [[TOLD]] and "forge" not in str(shared)

    def test_an_overriding_prompt_cannot_show_the_reviser_a_truth(self, server, mystery):
        mystery.edit("chapters/chapter_001.md", "Mara had a red coat.", TOLD)
        mystery.run("sync")
        mystery.ok("prompts", "edit", "continuity/mend")
        mystery.edit("story/prompts/continuity/mend.j2", "# Paragraph", "{{ each }}\n# Paragraph")
        mystery.run("revise", "--all")

        assert "forge" not in server.seen("Mends")[0].prompt


class TestSequel:
    @pytest.mark.slow
    def test_an_open_secret_carries_on_and_is_kept_from_the_writer(self, server, mystery, tmp_path):
        will = "- name: The will\n  truth: Ilse forged the will.\n  reveal: later\n"
        plan = "  learns: [{chapter: 2, who: Tom}]\n  clues: [{chapter: 1, clue: A blot.}]\n"
        (mystery.root / FILE).write_text(THREADS + will + plan)
        (book := Book(tmp_path / "two")).root.mkdir()
        taken = book.json("new", ".", "--after", mystery.root, "--chapters", 2, "--scenes", 1, "--words", 60)["after"]
        book.edit("story/bible.yaml", "This book follows", "Ilse, who forged it, left. This book follows")
        server.on("Threads", {"threads": [TestFile.PROPOSED | {"clues": []}]})
        server.on("ScenePlan", cards("Mara Voss"))
        book.ok("write", "--count", "1", "--yes")

        old, new = book.json("canon", "secrets")
        assert taken["threads"] == [old["name"]] == ["The will"] and new["name"] == "The page"
        assert old["reveal"] is None and [each["name"] for each in old["known_to"]] == ["Tom Hale"]
        assert "Ilse left." in server.seen("draft")[0].prompt and "A blot" not in book.read(FILE)
        assert not any("forge" in each.prompt for each in seen_by_writer(server))

        retconner(server, {}, fields={"left.": "stayed."})
        assert "the earlier books" in book.ok("retcon", "Ilse stayed").out
        book.ok("retcon", "--apply")
        assert "it, stayed." in book.read("story/bible.yaml")


class TestStopping:
    @pytest.mark.slow
    def test_a_run_goes_on_after_a_cap_and_a_kill_with_its_secret_kept(self, server, book):
        def kill(_):
            process.kill()

        Editor(server)
        server.on("ChapterOutline", outline((SLY, [1])))
        server.on("ScenePlan", cards("Mara Voss"))
        server.on("draft", kill, scene(INK))
        planned(book, scenes=1)
        server.requests.clear()
        assert book.run("write", "--count", "1", "--max-tokens", 10).code == 3 and not server.requests
        process = book.spawn("resume", "--max-tokens", 10**6)
        process.communicate()
        assert process.returncode < 0
        screenings = len(server.seen("Giveaways"))
        book.ok("resume", "--max-tokens", 10**6)

        lost, draft = server.seen("draft")
        assert "forge" not in draft.prompt and draft.prompt == lost.prompt
        assert len(server.seen("Giveaways")) == screenings > 0
        assert states(book) == ["confirmed", "planned"]

    def test_a_cap_stops_the_reading_for_threads(self, server, mystery):
        mystery.edit(FILE, "  reveal:", "    - {chapter: 2, clue: A cuff.}\n  reveal:")
        mystery.ok("sync", "--no-model")

        assert mystery.run("check", "--deep", "--max-tokens", 10).code == 3 and not server.requests
        assert states(mystery) == ["confirmed", "unread", "confirmed"]

    @pytest.mark.slow
    def test_threads_and_their_readings_outlast_gc_a_backup_and_the_database(self, server, mystery, tmp_path):
        before = mystery.json("canon", "threads"), mystery.json("canon", "secrets"), mystery.read(FILE)
        mystery.ok("gc")
        mystery.ok("backup", tmp_path / "backup")
        mystery.ok("restore", tmp_path / "backup", tmp_path / "restored")
        for database in (book := Book(tmp_path / "restored")).root.glob(".saga/*.db*"):
            database.unlink()

        assert (book.json("canon", "threads"), book.json("canon", "secrets"), book.read(FILE)) == before
        assert "Keep Tom calm." in str(book.json("context", "1:1")) and not server.requests


class TestFile:
    PROPOSED = {  # noqa: RUF012
        "name": "The page",
        "truth": "Ilse did it.",
        "known_to": ["Ilse"],
        "clues": [{"chapter": 2, "clue": "A blot, still wet."}, {"chapter": 9, "clue": "Too late."}],
        "reveal": 7,
        "payoff": "",
    }

    @pytest.mark.slow
    def test_a_new_book_is_given_threads_once(self, server, book):
        server.on("Threads", {"threads": [self.PROPOSED]})
        book.start(chapters=3).ok("plan")
        (thread,) = book.json("canon", "threads")
        assert [each["text"] for each in thread["clues"]] == ["A blot, still wet."] and thread["reveal"]["chapter"] == 3
        assert "earlier book" not in server.seen("Threads")[0].prompt
        assert book.read(FILE).startswith("# Secrets") and "\n- name: The page" in book.read(FILE)

        (book.root / FILE).write_text("[]")
        book.ok("write", "--count", "1")
        assert len(server.seen("Threads")) == 1 and book.json("canon", "threads") == []

    def test_a_name_that_is_nobodys_gets_a_notice(self, server, book):
        secret = f"- {{name: Ink, truth: {TRUTH}, known_to: [Tom, Marra], reveal: later}}\n"
        (book.start(chapters=2).root / FILE).write_text(secret)
        said = book.ok("plan").err
        assert "“Marra” knows" in said and "“Tom”" not in said and "“Marra” knows" in book.ok("plan").err
        assert "Not revealed yet" in book.ok("canon", "threads").out

        book.edit(FILE, "Marra]", "Mara], learns: [{chapter: 1, who: Ilsa Quarn}]")
        said = book.ok("sync").err
        assert "“Ilsa Quarn” knows" in said and said.count("no sheet or known character") == 1

    def test_a_sequel_is_told_not_to_propose_its_inherited_threads(self, server, book):
        (book.start(chapters=1).root / FILE).write_text(f"- {{name: Ink, truth: {TRUTH}, reveal: later}}\n")
        with (book.root / "story/bible.yaml").open("a") as bible:
            bible.write("previously: The ferry sank.\n")
        book.ok("plan")
        assert "propose none of them again" in server.seen("Threads")[0].prompt

    def test_blanks_are_filled_and_the_authors_words_kept(self, server, book):
        server.on("Threads", {"threads": [self.PROPOSED]})
        planned(book, f"- name: The page  # mine\n  truth: {TRUTH}\n  clues:\n  - {CLUE}\n")

        (thread,) = book.json("canon", "threads")
        assert (thread["truth"], [(each["chapter"], each["text"]) for each in thread["clues"]]) == (TRUTH, [(2, CLUE)])
        assert "# mine" in book.read(FILE) and "reveal: 3" in book.read(FILE)

    @pytest.mark.slow
    def test_an_imported_book_is_offered_the_threads_that_it_has(self, server, book, tmp_path):
        (source := tmp_path / "novel.md").write_text(f"# One\n\n{scene(INK)}\n\n# Two\n\n{scene(TOLD)}\n")
        found = self.PROPOSED | {"truth": TRUTH, "clues": [{"chapter": 1, "clue": CLUE}], "reveal": 2}
        server.on("Threads", {"threads": [found]})
        Editor(server)
        book = Book(tmp_path / "imported")
        book.root.mkdir()
        book.ok("import", source)
        book.ok("plan")
        assert "Invent nothing" in server.seen("Threads")[0].prompt and states(book) == ["unread"] * 2

        book.ok("check", "--deep")
        assert states(book) == ["confirmed"] * 2

    def test_what_a_removed_chapter_had_goes_to_the_next_or_the_last(self, server, book):
        planned(book, THREADS.replace("chapter: 1", "chapter: 2").replace("reveal: 3", "reveal: 4"), chapters=4)
        head, *entries = book.read("story/outline.yaml").split("  - id:")
        (book.root / "story/outline.yaml").write_text("  - id:".join([head, entries[2], entries[0]]))
        book.ok("sync")

        (thread,) = book.json("canon", "threads")
        assert (thread["clues"][0]["chapter"], thread["reveal"]["chapter"]) == (1, 2)

    def test_two_copies_changes_are_merged(self, server, book):
        other = fork(planned(book), "other")
        book.edit(FILE, "reveal: 3", "reveal: 2")
        other.edit(FILE, "reveal: 3", "reveal: 3\n- {name: The gun, reveal: 3}")
        for each in (book, other):
            each.ok("sync")
        merged = united(book, other, "merged")
        (clash,) = merged.json("conflicts")
        merged.ok("conflicts", clash["id"], "--keep", "1")

        assert [each["reveal"]["chapter"] for each in merged.json("canon", "threads")] == [2, 3]

    @pytest.mark.slow
    def test_a_bad_file_is_refused_with_its_line(self, book):
        book.start(chapters=3)
        for text, line, words in [
            ("", 1, "For no threads, write []"),
            ("name: A\n", 1, "a list of threads"),
            ("- name: A\n- name: a\n", 2, "this name too"),
            ("- name: A\n  reveal: soon\n", 2, "a chapter's number"),
            ("- name: A\n  clues:\n  - {chapter: 4, clue: B}\n", 3, "no chapter 4"),
            ("- name: A\n  clues:\n  - {chapter: 1, clue: Ink, still wet}\n", 3, "a comma needs quotes"),
            ("- name: A\n  secret: B\n", 2, "no such field"),
        ]:
            (book.root / FILE).write_text(text)
            result = book.run("sync", "--no-model")
            assert result.code == 2 and f"line {line}" in result.err and words in " ".join(result.err.split()), text
