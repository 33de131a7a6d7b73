"""`saga retcon`: one statement made true in the prose and in all that is kept beside it."""

import re

import pytest

from tests.support.harbour import ALONE, CHAPTERS, LONELY, ONLY_CHILD, found, imported, quotes
from tests.support.retconner import confirm_clue, retconner
from tests.support.server import Fail, Say
from tests.support.tale import EYES, edit

TWIN = "Mara Voss had grown up with a twin brother."
STATEMENT = "Mara has a twin brother"
MENDS = {ONLY_CHILD: TWIN, "without a brother or a sister": "beside her twin", "Nobody had ever": "Her twin had"}
TASKS = ("RetconParagraphs", "Mends", "RetconFields")


def files(book):
    return {path.name: path.read_text() for part in ("chapters", "story") for path in (book.root / part).iterdir()}


def state(book):
    return files(book), book.json("lore", "list"), book.facts()


def ids(preview):
    return {each["old"]: each["id"] for each in preview["changes"]}


@pytest.fixture
def book(server, tmp_path):
    retconner(server, MENDS, fields={"an only child": "a twin"}, conflicts=[(LONELY, TWIN)])
    return imported(tmp_path)


@pytest.mark.slow
def test_it_proposes_applies_exactly_that_and_undoes_as_one(server, book):
    edit(book, 2, "a sister.", "a sister. <!-- check this -->")
    book.edit("story/bible.yaml", "premise: ''", "premise: Mara, an only child, <!-- why? --> mends nets.  # mine")
    book.ok("lore", "add", "Voss", "--content", "She is an only child. <!-- hush -->", "--secrets", "A changeling.")
    book.ok("sync")
    before = state(book)

    shown = book.ok("retcon", STATEMENT).out
    assert "{+Her twin" in shown and "lore's secrets" in shown and state(book) == before
    assert not any(word in each.prompt for each in server.requests for word in ("check this", "hush", "changeling"))
    result = book.json("retcon", "--apply")

    assert [each["kind"] for each in result["changes"]] == [*["paragraph"] * 3, "story", "lore"]
    assert [len(server.seen(task)) for task in TASKS] == [1, 1, 1] and not result["sweep_owed"]
    assert book.chapter(2) == before[0]["chapter_002.md"].replace("without a brother or a sister", "beside her twin")
    assert re.search(r"Mara, a twin,.*<!-- why\? -->.*# mine", book.read("story/bible.yaml"))
    assert book.json("lore", "list")[0]["content_md"] == "She is a twin. <!-- hush -->"
    assert found(book, "--deep") == [] and book.ok("verify")
    book.ok("gc")
    assert book.json("retcon", "--undo")["chapters"] == [1, 2, 3]
    assert state(book) == before and not book.json("status")["sweep_owed"]
    assert [book.run("retcon", flag).code for flag in ("--apply", "--undo")] == [2, 2]


def test_a_change_that_is_skipped_is_found_by_the_reading_afterwards(book):
    preview = book.json("retcon", STATEMENT)
    assert book.json("retcon") == preview and book.run("retcon", "--apply", "--skip", "nope").code == 2
    assert book.run("retcon", "Something else", "--apply").code == 2

    result = book.json("retcon", "--apply", "--skip", ids(preview)[LONELY])

    assert LONELY in book.chapter(3) and ALONE not in book.chapter(2)
    assert quotes(result["impact"]) == [(LONELY, TWIN)] and [each["old"] for each in result["skipped"]] == [LONELY]


def test_what_is_locked_is_listed_and_left(book):
    book.edit("story/bible.yaml", "premise: ''", "premise: Mara is an only child.")
    book.edit("story/bible.yaml", "locked: []", "locked: [premise]")
    book.ok("lore", "add", "Voss", "--content", "She is an only child.", "--locked")
    book.ok("lock", 3)

    preview = book.json("retcon", STATEMENT)
    book.ok("lock", 2)

    assert [each["why"].partition(".")[0] for each in preview["left"]] == [
        "Chapter 3 is locked",
        "The field is locked",
        "The entry is locked",
    ]
    assert book.run("retcon", "--apply").code == 2 and ONLY_CHILD in book.chapter(1)
    assert len(book.json("retcon", "--apply", "--only", ids(preview)[ONLY_CHILD])["changes"]) == 1


@pytest.mark.parametrize("steps", [("--apply",), ("--apply", "--undo")])
@pytest.mark.parametrize("path", ["chapters/chapter_003.md", "story/bible.yaml"])
def test_a_later_edit_is_never_overwritten(book, steps, path):
    book.edit("story/bible.yaml", "premise: ''", "premise: In her nursery she was an only child.")
    book.ok("retcon", STATEMENT)
    for step in steps[:-1]:
        book.ok("retcon", step)
    book.edit(path, "nursery", "cold nursery")
    edited = files(book)

    assert book.run("retcon", steps[-1]).code == 2 and files(book) == edited


@pytest.mark.slow
def test_undoing_keeps_a_later_edit_to_another_field(book):
    book.edit("story/bible.yaml", "premise: ''", "premise: Mara is an only child.")
    book.ok("retcon", STATEMENT)
    book.ok("retcon", "--apply")
    book.edit("story/bible.yaml", "genre: ''", "genre: Sea story")
    book.ok("retcon", "--undo")

    assert "an only child" in book.read("story/bible.yaml") and "Sea story" in book.read("story/bible.yaml")


def test_it_goes_on_after_a_stop_and_buys_no_reply_twice(server, tmp_path):
    retconner(server, MENDS, first=("Mends", Fail(401, "No.")))
    book = imported(tmp_path)
    assert book.run("retcon", STATEMENT).code == 3 and book.run("retcon", "--apply").code == 2

    assert len(book.json("retcon", STATEMENT)["changes"]) == 3 and len(server.seen("RetconParagraphs")) == 1


@pytest.mark.slow
def test_a_kill_after_the_change_is_made_does_not_make_it_twice(server, tmp_path):
    def kill(_):
        process.kill()

    retconner(server, MENDS, first=("StoryChanges", kill))
    (book := imported(tmp_path)).ok("retcon", STATEMENT)
    process = book.spawn("retcon", "--apply")
    process.communicate()

    assert TWIN in book.chapter(1) and "is applied" in book.run("retcon").err
    assert not book.json("retcon", "--apply")["sweep_owed"] and len(book.json("versions", 1)) == 2


def test_a_cap_and_a_failed_test_stop_it_before_the_book_is_read(server, tmp_path):
    retconner(server, MENDS, passes_test=False)
    book = imported(tmp_path)

    assert book.run("retcon", STATEMENT, "--max-tokens", 10).code == 3
    assert "failed the continuity test" in book.run("retcon", STATEMENT).err and not server.seen("RetconParagraphs")


def test_a_quote_that_is_not_in_the_book_is_dropped_and_told(server, tmp_path):
    said = {"chapter": 1, "quote": "She had no kin at all.", "reason": "No.", "fix": "", "confidence": "sure"}
    retconner(server, MENDS, first=("RetconParagraphs", {"paragraphs": [said]}))

    preview = imported(tmp_path).json("retcon", STATEMENT)

    assert (preview["changes"], preview["dropped"]) == ([], [said["quote"]]) and not server.seen("Mends")


def test_a_change_that_the_model_is_unsure_of_is_shown_and_held_back(server, tmp_path):
    said = {"chapter": 0, "quote": next(iter(MENDS)), "reason": "Perhaps.", "fix": "", "confidence": "unsure"}
    retconner(server, MENDS, first=("RetconParagraphs", {"paragraphs": [said]}))
    book = imported(tmp_path)

    (change,) = book.json("retcon", STATEMENT)["changes"]
    book.run("retcon", "--apply")

    assert "not sure" in change["held"]
    assert change["old"] in "".join(path.read_text() for path in (book.root / "chapters").iterdir())


def test_a_long_book_goes_in_parts_that_are_shown_what_the_others_say(server, tmp_path):
    retconner(server, MENDS, first=("RetconParagraphs", Say('{"paragraphs": [', finish="length")))
    book = imported(tmp_path, CHAPTERS, padding=900)
    book.configure("[context]\nreading_budget = 4000")

    assert len(book.json("retcon", "Mara Voss is no only child")["changes"]) == 3
    assert len(parts := server.seen("RetconParagraphs")) > 2 and all(ONLY_CHILD in each.prompt for each in parts)


@pytest.mark.slow
def test_cards_summaries_and_facts_follow_and_come_back(server, tale):
    def kept():
        with tale.open() as project:
            versions = project.chapters.accepted().values()
            names = ("chapter_plan_ref", "summaries_ref")
            return [[project.content.load_json(each.refs[name]) for name in names] for each in versions], tale.facts()

    tale.ok("canon", "add", "Ilse Brandt", "hair_colour", "red")
    tale.ok("sync")
    before = kept()
    (cards, _), (_, (summary,)) = before[0][:2]
    fields = {cards[0]["conflict"]: "A new quarrel.", summary: "All is otherwise now.", "red hair": "black hair"}
    retconner(server, {EYES: EYES.replace("grey", "green")}, fields)

    kinds = {each["kind"] for each in tale.json("retcon", "Ilse has green eyes and black hair")["changes"]}
    tale.ok("retcon", "--apply")

    chapters, facts = kept()
    assert kinds == {"paragraph", "card", "summary", "fact"}
    assert (chapters[0][0][0]["conflict"], chapters[1][1]) == ("A new quarrel.", ["All is otherwise now."])
    assert all(any(new in fact for fact in facts) for new in ("green", "black"))
    assert not any(old in fact for fact in facts for old in ("grey", "red hair"))
    tale.ok("retcon", "--undo")
    assert kept() == before and tale.ok("verify")


def test_a_fact_that_cannot_be_reworded_is_withdrawn(server, tmp_path):
    retconner(server, {}, {"brother of": "cousin of"})
    book = imported(tmp_path)
    book.ok("canon", "add", "Tom", "brother_of", "Mara Voss")
    before = book.facts()

    assert "withdrawn" in book.ok("retcon", "Tom is her cousin").out and book.ok("retcon", "--apply")
    assert not any("brother" in fact for fact in book.facts())
    assert book.ok("retcon", "--undo") and book.facts() == before


def test_the_authors_quotation_marks_and_line_breaks_stay(server, tmp_path):
    reply = {"paragraphs": [{"number": 1, "text": '"It\'s my cousin Tom," she said.'}]}
    retconner(server, {"my brother Tom": ""}, first=("Mends", reply))
    book = imported(tmp_path, [[["“It’s my brother Tom,” she said."]]])
    edit(book, 1, "she said", "she\nsaid")

    assert book.json("retcon", "Tom is a cousin")["changes"][0]["new"] == "“It’s my cousin Tom,” she\nsaid."


@pytest.mark.slow
def test_a_secret_is_reworded_and_kept_from_the_reviser_and_a_clue_changes_only_if_named(server, tmp_path):
    def giveaways(request):
        notes = re.findall(r"^(\d+)\. (.*)", request.texts[-1], re.M)
        is_known = "Her twin drowned." in request.texts[-1]
        return {
            "giveaways": [{"number": int(n), "reworded": ""} for n, text in notes if is_known and "secretly" in text]
        }

    server.on("Giveaways", giveaways, always=True)
    retconner(server, MENDS, fields={"Her cat drowned": "Her twin drowned", "Nobody shared": "Someone shared"})
    book = imported(tmp_path)
    (book.root / "story/threads.yaml").write_text(
        "- name: The loss\n  truth: Her cat drowned.\n  reveal: later\n  clues:\n"
        "    - {chapter: 3, clue: Nobody shared her room.}\n"
    )
    book.ok("sync", "--no-model")
    assert "yet to locate" in book.ok("retcon", "Mara secretly had a twin").out
    confirm_clue(book, 3, "Nobody shared her room.", LONELY)

    preview = book.json("retcon", "Mara secretly had a twin")
    held = [each["old"] for each in preview["changes"] if each["held"]]

    assert held == [LONELY, "Nobody shared her room."]
    assert not any("secretly" in each.prompt or "keep them exactly" in each.prompt for each in server.seen("Mends"))
    book.ok("retcon", "--apply", "--include", ids(preview)["Nobody shared her room."])
    assert LONELY in book.chapter(3)
    assert all(new in book.read("story/threads.yaml") for new in ("Her twin drowned.", "Someone shared"))


def test_it_works_in_chinese(server, tmp_path):
    retconner(server, {"哥哥阿诚": "表哥阿诚"}, {"亲哥哥": "表哥"})
    book = imported(tmp_path, [[["苏棠的哥哥阿诚在码头等她，手里提着一盏灯。"]], [["天亮以后，他们一起回了家。"]]], 0)
    book.ok("lore", "add", "阿诚", "--content", "阿诚是苏棠的亲哥哥，在码头做工。")
    book.ok("retcon", "阿诚是苏棠的表哥")
    book.ok("retcon", "--apply")

    assert "苏棠的表哥阿诚在码头等她" in book.chapter(1) and "in Chinese" in server.seen("Mends")[0].prompt
    assert book.json("lore", "list")[0]["content_md"] == "阿诚是苏棠的表哥，在码头做工。"


@pytest.mark.parametrize(
    "arguments", [(), ("  ",), ("x" * 2_001,), ("x", "--undo"), ("--apply", "--undo"), ("x", "--skip", "a")]
)
def test_bad_input_is_refused_before_any_call(server, book, arguments):
    assert book.run("retcon", *arguments).code == 2 and not server.requests
