"""The routes behind the grid of threads, the timeline and the graph's shared scenes."""

from fractions import Fraction

import pytest

from core.errors import StoppedError
from core.operations.read_timeline import read_timeline
from core.progress import Progress
from core.story.story_order import place_beside
from tests.support.chronicle import BOTH, CLUE, MANUSCRIPT, STAIN, TIMES, WINTER, plan_threads, read_times, time_of
from tests.web.api_helpers import ok, save
from tests.web.sample_book import imported

FILE = "story/threads.yaml"


@pytest.fixture
def novel(book):
    return imported(book, MANUSCRIPT)


def read(book, confirm=lambda _: True):
    with book.open() as project:
        return read_timeline(project, Progress(), confirm)


def column(api, name):
    return [scene[name] for scene in ok(api.get("/timeline"))["scenes"]]


def place(api, index, relation, other=0, **said):
    ids = column(api, "id")
    change = {"id": ids[index], "placement": {"relation": relation, "other": ids[other]}}
    return api.post("/timeline/scene", json=change | said)


@pytest.mark.slow
def test_a_change_of_a_thread_keeps_comments_and_later_edits_or_is_refused(api, novel):
    plan_threads(novel)
    was = ok(api.get("/threads"))["rows"][0]["fields"]
    novel.edit(FILE, "Tom forged the last page.", "Tom burnt it. <!-- or did he -->")
    ok(api.post("/threads", json={"was": was, "fields": was | {"known_to": ["Tom: the clerk #2"]}}))
    now = ok(api.get("/threads"))["rows"][0]["fields"]
    assert (now["truth"], now["known_to"]) == ("Tom burnt it. <!-- or did he -->", ["Tom: the clerk #2"])
    assert "# Mine." in (text := novel.read(FILE)) and "# not the log" in text

    ink, thread = {"chapter": 1, "clue": CLUE}, {"thread": "The ledger"}
    for route, body, status, words in (
        ("", {"was": was, "fields": was | {"truth": "Mine."}}, 409, "elsewhere"),
        ("", {"was": None, "fields": was | {"name": "the LEDGER"}}, 400, "has that name"),
        ("", {"was": None, "fields": was | {"name": " "}}, 400, "A name has"),
        ("", {"was": now, "fields": now | {"truth": ""}}, 400, "no truth"),
        ("/clue", thread | {"was": None, "clue": ink}, 400, "already has"),
        ("/clue", thread | {"was": {"chapter": 1, "clue": STAIN}, "clue": None}, 409, "elsewhere"),
        ("/reveal", {"thread": "Gone", "reveal": 1}, 409, "elsewhere"),
    ):
        refusal = api.post(f"/threads{route}", json=body)
        assert refusal.status_code == status and words in refusal.json()["detail"], body
    assert novel.read(FILE) == text

    assert ok(api.get("/threads"))["columns"] > 3
    novel.edit("story/bible.yaml", "ongoing: true", "ongoing: false")
    assert "no chapter 4" in api.post("/threads/reveal", json=thread | {"reveal": 4}).json()["detail"]

    ok(api.post("/threads", json={"was": None, "fields": was | {"name": "The log"}}))
    ok(api.post("/threads/remove", json={"thread": "The log"}))
    assert novel.read(FILE) == text
    ok(api.post("/threads/remove", json=thread))
    assert ok(api.get("/threads"))["rows"] == []
    novel.ok("undo")
    assert novel.read(FILE) == text


def test_a_model_orders_the_scenes_on_request_and_reads_only_what_changed(api, novel, server):
    read_times(server)
    assert (column(api, "rank"), ok(api.get("/timeline/estimate"))["calls"]) == ([None] * 5, 1)
    with pytest.raises(StoppedError):
        read(novel, lambda _: False)
    assert server.seen("SceneTimes") == []

    assert read(novel) == 5
    assert column(api, "rank") == [2, 3, 1, 4, 5]
    assert column(api, "step") == [None, "next", "back", "return", "next"]
    assert [each["quote"] for each in column(api, "passage")][1:3] == ["", WINTER]

    ok(place(api, 4, "during", 1, when="That night"))
    save(api, 3, "The gulls came back.")
    assert (read(novel), read(novel)) == (1, 0)
    assert "2:1 | Twenty years before | a flashback" in server.seen("SceneTimes")[-1].prompt
    assert (column(api, "rank"), column(api, "when")[4]) == ([2, 3, 1, 4, 3], "That night")

    (novel.root / ".saga/book.db").unlink()
    ok(api.post("/timeline/forget", json={"id": column(api, "id")[4]}))
    assert column(api, "rank") == [2, 3, 1, 4, 5]


def test_what_the_model_cannot_place_stays_unknown(api, novel, server):
    read_times(server, [TIMES[0], time_of("1:2", "after", "9:9"), time_of("2:1", "unknown"), TIMES[3]])
    assert read(novel) == 4
    assert (column(api, "rank"), ok(api.get("/timeline"))["unread"]) == ([1, None, None, None, None], 1)
    assert place(api, 0, "after", 1).status_code == place(api, 0, "after", 0).status_code == 400


def test_the_authors_order_follows_its_scenes_and_outlasts_a_reading(api, novel, server):
    ok(api.post("/timeline/as-told"))
    novel.ok("undo")
    assert column(api, "rank") == [None] * 5
    ok(api.post("/timeline/as-told"))
    ok(place(api, 2, "after", 0))
    read_times(server)
    read(novel)
    assert column(api, "rank") == [1, 3, 2, 4, 5]
    (novel.root / "chapters/chapter_001a.md").write_text("# Interlude\n\nThe tide went out.\n")
    novel.ok("sync", "--no-model")
    assert column(api, "rank") == [1, 3, None, 2, 4, 5]
    novel.ok("scene", "move", "3:1", "1:1")
    novel.ok("chapter", "split", "1:3")
    assert column(api, "rank") == [2, 1, 3, None, 4, 5]
    novel.ok("undo")
    novel.ok("undo")
    assert column(api, "rank") == [1, 3, None, 2, 4, 5]


@pytest.mark.slow
def test_planned_scenes_follow_each_other_but_a_planned_flashback_has_no_place(api, book, server):
    card = {
        "viewpoint": "Mara Voss",
        "characters": [],
        "location": "Quay",
        "conflict": "Rain.",
        "turning_point": "Sun.",
    }
    times = (("day 9", False), ("long ago", True), ("at dusk", False))
    server.on("ScenePlan", {"scenes": [card | {"time": time, "flashback": past} for time, past in times]})
    book.start(scenes=3).ok("write")
    assert (column(api, "rank"), column(api, "when")) == ([1, None, 2], ["day 9", "long ago", "at dusk"])
    ok(place(api, 1, "before", 2))
    assert (column(api, "rank"), column(api, "source")) == ([1, 2, 3], ["plan", "author", "plan"])


def test_a_long_flashback_never_runs_out_of_room():
    taken = [Fraction(2), Fraction(1)]
    for _ in range(200):
        taken.append(place_beside(taken[-1], "after", taken))
    assert taken[1:] == sorted(set(taken))[:-1] and len(str(taken[-1])) < 10


def test_shared_scenes_are_quoted_where_both_are_named(api, novel):
    pair = {"one": "Character:Mara Voss", "other": "Character:Tom Hale"}
    shared = ok(api.get("/graph/shared", params=pair))
    assert [[each["quote"] for each in scene] for scene in shared["scenes"]] == [
        [BOTH],
        ["“Come in,” said Mara Voss.", "“Gladly,” said Tom Hale."],
    ]
    assert ok(api.get("/graph/shared", params=pair | {"chapter": 1, "skip": 1})) == {"total": 1, "scenes": []}
    assert {edge["told"]["quote"] for edge in ok(api.get("/graph"))["edges"]} == {""}
