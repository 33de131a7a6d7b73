"""The routes, beside the command line on the same book."""

import json
import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.support import novelist, projects
from tests.support.novelist import scene
from tests.support.proofreader import Proofreader
from tests.support.server import Fail
from tests.support.tale import read_faithfully
from tests.web.api_helpers import ok, save
from tests.web.sample_book import DEATH, GHOST, MANUSCRIPT, imported, rumour

FILE = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def novel(book):
    return imported(book)


def test_an_empty_folder_takes_a_premise_once(api, book):
    assert ok(api.get("/pulse"))["revision"] is None
    assert "no book" in api.get("/book").json()["detail"]
    assert api.post("/book", json={"premise": " "}).status_code == 400
    assert "chapter" in api.post("/book", json={"premise": "A pilot.", "chapter": 2}).json()["detail"]

    ok(api.post("/book", json={"premise": "A pilot.", "chapters": 2}))
    assert book.states() == ["blank", "blank"]
    assert ok(api.get("/pulse"))["revision"]
    assert "already holds a book" in api.post("/book", json={"premise": "Another."}).json()["detail"]


def test_a_manuscript_is_previewed_and_then_imported(api, book):
    def send(content=MANUSCRIPT, **query):
        return api.post("/book/import", params={"filename": "../Harbour.md"} | query, content=content, headers=FILE)

    assert len(ok(send(dry_run=True))["chapters"]) == 3
    assert send(b"no archive", filename="novel.epub").json()["detail"].startswith("novel.epub")
    assert "is empty" in send(b"").json()["detail"]
    assert list(book.root.iterdir()) == []
    ok(send(title="The Harbour"))
    assert (book.json("status")["title"], book.states()) == ("The Harbour", ["accepted"] * 3)


def test_an_upload_may_be_rtf_odt_or_a_zipped_project(api, tmp_path):
    def send(name, content, **query):
        return ok(api.post("/book/import", params={"filename": name} | query, content=content, headers=FILE))

    odt = projects.odt(tmp_path / "a.odt", "<text:p>Mara walked.</text:p>")
    for name, content in (("a.rtf", projects.rtf("Mara walked.")), ("a.odt", odt.read_bytes())):
        assert [chapter["opening"] for chapter in send(name, content, dry_run=True)["chapters"]] == ["Mara walked."]
    people = projects.Item("Characters", None, [projects.Item("Mara", "A pilot.")])
    backup = projects.zipped(projects.scrivener(tmp_path, [projects.Item("Dawn", "Mara walked.")], people))
    assert [note["title"] for note in send(backup.name, backup.read_bytes())["lore"]] == ["Mara"]
    assert [entry["content_md"] for entry in ok(api.get("/lorebook/entries"))] == ["A pilot."]


def test_choosing_a_model_keeps_the_rest_of_the_file_and_the_test_reports(api, book, server, monkeypatch):
    for name in ("OPENAI_BASE_URL", "SAGA_MODEL"):
        monkeypatch.delenv(name)
    book.configure('# Mine.\n[model]\nname = "old"\ninput_price = 2\n\n[run]\nparallel = 2\n')
    assert api.put("/model", json={"base_url": "nowhere"}).status_code == 400
    setup = ok(api.put("/model", json={"name": "scripted", "base_url": server.url}))
    assert setup["in_use"] == f"scripted ({server.url.split('/')[2]})"
    assert book.read("saga.toml").startswith('# Mine.\n[model]\nname = "scripted"\n')
    assert "parallel = 2" in book.read("saga.toml")
    assert setup["prices"] == {"input_price": None, "output_price": None}

    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-server")
    Proofreader(server, passes_test=False)
    tested = ok(api.post("/model/test"))
    assert all(found["ok"] for found in tested)
    assert [found["subject"] for found in tested if not found["advisable"]] == ["continuity"]
    assert not any("sk-for" in str(request.headers) for request in server.requests)
    server.heal()
    server.on(None, Fail(401, {"error": {"message": "Bad key"}}))
    assert not ok(api.post("/model/test"))[-1]["ok"]


@pytest.mark.slow
def test_a_save_owes_a_sweep_whose_findings_a_revert_clears(api, novel, server):
    Proofreader(server, (GHOST, DEATH))
    saved = save(api, 1, DEATH)
    assert (saved["chapter"]["version"], saved["impact"], saved["sweep_owed"], server.requests) == (2, [], True, [])
    assert ok(api.get("/book"))["sweep_owed"]

    (conflict,) = novel.json("sync")["impact"]
    assert (conflict["evidence"], conflict["against"][:18]) == ([GHOST, DEATH], "chapter_1:scene_2:")
    assert ok(api.get("/manuscript/chapters/1/impact")) == novel.json("impact", 1) == [conflict]
    assert ok(api.get("/quality/findings")) == novel.json("check")
    assert ok(api.get("/manuscript/chapters/1/diff"))["changes"][0]["pieces"] == [{"kind": "added", "text": DEATH}]
    assert ok(api.get("/manuscript/chapters/1/diff?from=2&to=1")) == novel.json("diff", 1, 2, 1)
    book = ok(api.get("/book"))
    assert [chapter.pop("short_title") for chapter in book["chapters"]] == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert book == novel.json("status")

    ok(api.post("/quality/dismiss", json={"ids": [conflict["id"]]}))
    assert conflict not in novel.json("check")
    ok(api.post("/review/undo", json={"ids": [conflict["id"]]}))
    assert conflict in novel.json("check")

    assert ok(api.post("/manuscript/chapters/1/revert", json={"version": 1}))["chapter"]["version"] == 1
    assert DEATH not in novel.chapter(1)
    assert conflict not in novel.json("check")
    assert ok(api.post("/manuscript/chapters/1/revert", json={"version": 2}))["impact"] == [conflict]


def test_a_save_over_a_newer_text_is_a_conflict_and_both_become_versions(api, novel):
    opened = ok(api.get("/manuscript/chapters/2"))
    novel.edit("chapters/chapter_002.md", "Come in", "Go away")
    mine = opened["text"].replace("Come in", "Sit down")
    assert api.put("/manuscript/chapters/2", json={"text": mine, "checksum": opened["checksum"]}).status_code == 409
    assert "Go away" in novel.chapter(2)

    newer = ok(api.get("/manuscript/chapters/2"))
    ok(api.put("/manuscript/chapters/2", json={"text": mine, "checksum": newer["checksum"]}))
    assert [novel.read(version["path"]) for version in novel.json("versions", 2)] == [
        opened["text"],
        newer["text"],
        mine,
    ]


def test_story_fields_change_one_at_a_time_and_comments_stay(api, novel):
    def change(path, was, value):
        return api.patch("/story", json={"path": path, "was": was, "value": value})

    novel.edit("story/bible.yaml", "genre: ''", "genre: noir  # for now")
    assert change(["bible", "genre"], "", "comedy").status_code == 409
    assert ok(change(["bible", "style"], "", "Spare: dry."))["bible"]["genre"] == "noir"
    assert "# for now" in novel.read("story/bible.yaml")
    assert ok(change(["chapters", 2, "notes"], [], ["Keep it short."]))["chapters"][2]["notes"]
    assert novel.json("status")["edited"] == []
    assert [change(path, "", "x").status_code for path in (["cast", 9, "name"], ["bible", "nothing"])] == [400, 400]


def test_a_broken_story_file_can_be_mended_as_text(api, novel):
    good = novel.read("story/bible.yaml")
    (novel.root / "story/bible.yaml").write_text("title: [")
    refusal = api.get("/story").json()
    assert refusal["file"] == "story/bible.yaml"
    assert refusal["problem"].startswith("this is not valid YAML") and refusal["problem"] in refusal["detail"]
    broken = ok(api.get("/story/files/bible.yaml"))
    ok(api.put("/story/files/bible.yaml", json={"text": good, "checksum": broken["checksum"]}))
    ok(api.get("/story"))
    assert api.get("/story/files/other.yaml").status_code == 400


def test_lore_is_shared_with_the_command_line_and_its_secrets_with_no_prompt(api, novel, server):
    fields = {"title": "Mara Voss", "content_md": "A pilot.", "secrets_md": "She sank the ship."}
    entry = ok(api.post("/lorebook/entries", json=fields))
    edited = ok(api.patch(f"/lorebook/entries/{entry['id']}", json={"triggers": {"keywords": ["pilot"]}}))
    assert novel.json("lore", "list") == [edited] != [entry]
    assert ok(api.post("/lorebook/triggered", json={"text": "The pilot came."}))["entries"] == [edited]

    context = api.get("/manuscript/chapters/2/scenes/1/context")
    assert "A pilot." in ok(context)["layers"]["structured_layer"]["text"]
    assert "sank" not in context.text

    world = json.dumps({"entries": {"0": {"uid": 0, "comment": "The bell", "key": ["bell"], "content": "It rings."}}})
    assert ok(api.post("/lorebook/import?filename=world.json", content=world, headers=FILE))["added"] == ["The bell"]
    removed = ok(api.delete("/lorebook/entries/Mara Voss"))
    assert [each["title"] for each in ok(api.get("/lorebook/entries"))] == ["The bell"]
    assert ok(api.post("/lorebook/entries", json=removed)) == edited

    card = json.dumps({"spec": "chara_card_v2", "data": {"name": "Ben Ash", "description": "A cooper."}})
    assert ok(api.post("/lorebook/import?filename=c.json&character=true", content=card, headers=FILE))["added"]


@pytest.mark.slow
def test_a_correction_replaces_a_proposal_and_is_undone_as_one(api, book, server):
    server.on("draft", "“Tom Hale is dead,” Mara Voss said.\n\n" + scene(size=53))
    server.on("Extraction", {"names": [], "facts": [rumour("Tom Hale")]})
    book.start().ok("write")
    (pending,) = ok(api.get("/review"))
    wording = {"id": pending["id"], "subject": "Tom Hale", "relation": "occupation", "object": "pilot"}
    assert api.post("/review/correct", json=wording | {"relation": " "}).status_code == 400
    assert api.post("/review/decide", json={"ids": [], "verdict": "approved"}).status_code == 422
    assert ok(api.get("/review")) == [pending]

    decided = ok(api.post("/review/correct", json=wording))
    assert (book.facts("--at", "1:0"), book.facts()) == ([], ["Tom Hale works as pilot"])
    ok(api.post("/review/undo", json=decided))
    assert (book.facts(), ok(api.get("/review"))) == ([pending["text"]], [pending])
    ok(api.post("/review/correct", json=wording))
    book.ok("review", "undo")
    assert (book.facts(), ok(api.get("/review"))) == ([pending["text"]], [pending])


@pytest.mark.slow
def test_the_graph_shows_the_canon_as_it_stood(api, novel, server):
    def at(chapter):
        graph = ok(api.get("/graph", params={"chapter": chapter}))
        return {node["name"]: node for node in graph["nodes"]}, {edge["told"]["text"] for edge in graph["edges"]}

    read_faithfully(server)
    save(api, 2, DEATH)
    novel.ok("plan")
    novel.ok("canon", "add", "Mara Voss", "OWNS", "the ledger")
    (early, early_edges), (late, late_edges) = at(1), at(3)
    assert ("the ledger" in early, early["Tom Hale"]["dead"]) == (False, False)
    assert ("the ledger" in late, late["Tom Hale"]["dead"]) == (True, True)
    assert [fact["quote"] for fact in early["Mara Voss"]["facts"]] == ["Mara Voss had green eyes."]
    assert [edge.endswith("share a scene") for edge in early_edges] == [True]
    assert "Mara Voss has the ledger" in late_edges
    assert api.get("/graph?chapter=4").status_code == 400
    first = ok(api.get("/graph/appearances"))[0]
    assert (first["name"], first["scenes"]) == ("Mara Voss", {"1": 2, "2": 1, "3": 1})


def test_the_graph_leaves_out_what_is_stated_for_an_unwritten_chapter(api, book):
    book.start(chapters=2).ok("canon", "add", "Tom Hale", "status", "dead", "--at", 2)
    assert ok(api.get("/graph"))["nodes"] == []
    assert [node["dead"] for node in ok(api.get("/graph?chapter=2"))["nodes"]] == [True]


@pytest.mark.slow
def test_a_correction_in_a_flashback_ends_nothing_of_the_present(api, book, server):
    def look_back(request):
        cards = novelist.answer(request)
        return cards | {"scenes": [cards["scenes"][0], cards["scenes"][1] | {"flashback": True}]}

    server.on("ScenePlan", look_back)
    server.on("draft", scene("Tom Hale had green eyes."), at=(1, 2))
    read_faithfully(server)
    book.start(scenes=2).ok("write")
    book.ok("canon", "add", "Tom Hale", "occupation", "pilot", "--at", 0)
    (told,) = [row for row in ok(api.get("/review?status=all&chapter=1")) if row["value"] == "green"]
    wording = {"id": told["id"], "subject": "Tom Hale", "relation": "occupation", "object": "cook"}
    ok(api.post("/review/correct", json=wording))
    assert book.facts() == ["Tom Hale works as pilot"]


def test_export_gives_the_file(api, novel):
    assert GHOST in api.get("/export?format=md").text
    assert GHOST not in api.get("/export?format=txt&through=1").text
    assert zipfile.ZipFile(BytesIO(api.get("/export?format=epub").content)).read("mimetype") == b"application/epub+zip"
    assert api.post("/export/epub?filename=cover.png", content=b"no picture", headers=FILE).status_code == 400


@pytest.mark.slow
def test_the_docs_list_every_route_and_no_other(api):
    paths = api.app.openapi()["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}
    page = (Path(__file__).parents[2] / "docs/reference/api.md").read_text()
    assert set(re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) [^`]+)`", page)) == routes


def test_a_sheet_alone_is_not_renamed_while_the_chapters_have_the_name(api, book):
    imported(book)
    (book.root / "story/characters.yaml").write_text("characters:\n- name: Mara\n- name: Quillon\n")

    def rename(index, was, value):
        return api.patch("/story", json={"path": ["cast", index, "name"], "was": was, "value": value})

    assert "second person" in rename(0, "Mara", "Marta").json()["detail"]
    assert [sheet["name"] for sheet in ok(rename(1, "Quillon", "Quill"))["cast"]] == ["Mara", "Quill"]
