"""The routes for story fields, questions, prompts and sequels, at their edges."""

import pytest
from fastapi.testclient import TestClient

from core.text.numbers import split_numbers
from core.web.app import create_app
from tests.support.novelist import filler
from tests.web.api_helpers import ok
from tests.web.conftest import LOOPBACK
from tests.web.sample_book import GHOST, imported, insert_a_chapter


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("1,200", [1200]),
        ("800,900", [800, 900]),
        ("1.200, 10 000,60", [1200, 10000, 60]),
        ("１，２００、900", [1200, 900]),
    ],
)
def test_lengths_are_read_as_typed(typed, numbers):
    assert list(map(int, split_numbers(typed))) == numbers


@pytest.mark.slow
def test_a_scene_plan_and_the_matter_can_be_undone_but_only_where_something_went(api, book, server):
    def change(*path, was, value):
        return ok(api.patch("/story", json={"path": path, "was": was, "value": value}))

    book.start(scenes=2).run("write", "--pause-at", "plan")
    change("bible", "author", was="", value="A. Writer")
    change("matter", "back", was="", value="# Afterword\n\nThank you.")
    scenes = ok(api.get("/story"))["scenes"]
    scenes = change("scenes", was=scenes, value=scenes[::-1])["scenes"]
    assert ok(api.get("/history")) == []

    change("scenes", was=scenes, value=scenes[1:])
    change("matter", "back", was="# Afterword\n\nThank you.", value="")
    assert [each["label"] for each in ok(api.get("/history"))] == ["Cleared the back matter", "Removed scene 1"]
    book.ok("undo")
    book.ok("undo")
    story = ok(api.get("/story"))
    assert (story["scenes"], story["matter"]["back"]) == (scenes, "# Afterword\n\nThank you.")
    ok(api.delete("/runs/scene-plan"))
    assert (book.run("resume").code, ok(api.get("/story"))["scenes_edited"]) == (3, False)

    chapters = story["chapters"]
    change("chapters", was=chapters, value=[{"id": story["next_chapter_id"], "scene_lengths": [60]}, *chapters])
    assert ok(api.get("/pulse"))["paused"]["chapter"] == 2


def test_questions_follow_on_only_as_of_the_same_chapter_and_their_quotes_follow_edits(api, book, server):
    imported(book)
    server.on("Answer", {"citations": [{"quote": GHOST}], "basis": "stated", "answer": "Tom, who drowns."}, always=True)
    for question, chapter in (("Who came?", None), ("And then?", None), ("Who is Tom?", 2)):
        ok(api.post("/questions", json={"question": question, "chapter": chapter}))
    assert ["who drowns" in each.prompt for each in server.seen("Answer")] == [False, True, False]

    def place():
        return ok(api.get("/questions"))["questions"][0]["citations"][0]["place"]

    insert_a_chapter(book)
    book.ok("sync", "--no-model")
    assert place() == "chapter_3:scene_1:paragraph_2"
    book.edit("chapters/chapter_003.md", GHOST, "Nobody came.")
    book.ok("sync", "--no-model")
    assert place() is None


@pytest.mark.slow
def test_a_costly_question_asks_first(api, book, server):
    imported(book).configure("[model]\ninput_price = 1\noutput_price = 2\ncontext_window = 200000\n")
    book.edit("chapters/chapter_003.md", "“Welcome,”", "\n\n".join([filler(30_000), "“Welcome,”"]))
    book.ok("sync", "--no-model")
    outcome = ok(api.post("/questions", json={"question": "Who came?"}))
    assert (outcome["answered"], outcome["estimate"]["calls"], server.seen("Answer")) == (None, 1, [])
    assert ok(api.post("/questions", json={"question": "Who came?", "agreed": True}))["answered"]["cost"] > 0


def test_a_broken_or_overtaken_prompt_is_not_saved(api, book):
    def save(text, checksum):
        return api.put("/prompts/text", params=name, json={"text": text, "checksum": checksum})

    name, folder = {"name": "system/novelist"}, book.start().root / "story/prompts"
    first = ok(api.get("/prompts/text", params=name))
    assert "Line 2" in save("Fine.\n{% if %}", first["checksum"]).json()["detail"]
    assert (save(" ", first["checksum"]).status_code, folder.exists()) == (400, False)
    mine = ok(save("Write plainly.", first["checksum"]))
    assert save("Write richly.", first["checksum"]).status_code == 409
    assert not ok(save(first["default"], mine["checksum"]))["overridden"]
    assert api.get("/prompts/text", params={"name": "../../saga"}).status_code == 400


def test_a_request_for_the_book_that_was_left_never_reaches_the_next(api, book):
    imported(book).configure('[run]\nmax_tokens = 5000\n[canon]\nbackend = "sqlite"\n')
    folder = ok(api.post("/series", json={}))["folder"]
    settings = (book.root.parent / folder / "saga.toml").read_text()
    assert ("max_tokens = 5000" in settings, "backend" in settings) == (True, False)
    assert api.post("/series/open", json={"folder": f"../{book.root.parent.name}/{folder}"}).status_code == 400
    ok(api.post("/series/open", json={"folder": folder}))

    change = {"path": ["bible", "genre"], "was": "", "value": "Noir"}
    assert api.patch("/story", json=change, headers={"Saga-Book": str(book.root)}).status_code == 410
    assert ok(api.get("/story"))["bible"]["genre"] == ""


@pytest.mark.slow
def test_a_shared_workspace_opens_only_the_sequels_that_it_started(book):
    imported(book).ok("new", book.root.parent / "private", "--premise", "A secret.")
    token = "a-token-of-enough-letters"
    headers = {"Authorization": f"Bearer {token}"}
    with TestClient(create_app(book.root, token), base_url=f"{LOOPBACK}/api/v1", headers=headers) as api:
        assert api.post("/series/open", json={"folder": "private"}).status_code == 400
        ok(api.post("/series/open", json={"folder": ok(api.post("/series", json={}))["folder"]}))
        assert [each["folder"] for each in ok(api.get("/series"))["others"]] == [book.root.name]
