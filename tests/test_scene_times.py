"""Times on scene cards that run backwards: the planner keeps none, and the author can mend their own."""

import pytest

from tests.support.novelist import answer

BACKWARDS = "scenes:\n- {beats: A whale comes., time: day 5}\n- {beats: It leaves., time: day 3}\n"


def timed(*times, flashback=None):
    def reply(request):
        cards = enumerate(zip(answer(request)["scenes"], times, strict=True))
        return {"scenes": [card | {"time": time, "flashback": n == flashback} for n, (card, time) in cards]}

    return reply


def times(book):
    with book.open() as project:
        return [scene.card.time for _, scene in project.gatherer.book(project.story.load()).scenes()]


def errors(book):
    return [found for found in book.json("check") if found["severity"] == "error"]


def test_the_planner_keeps_no_time_that_runs_backwards(book, server):
    server.on("ScenePlan", timed("day 3, dusk", "day 2", "day 1", "day 4", flashback=2))
    book.start(scenes=4).ok("write")

    assert (times(book), errors(book)) == (["day 3, dusk", "", "day 1", "day 4"], [])


def test_the_planner_is_told_the_day_and_keeps_to_the_chapters_around(book, server):
    server.on("ScenePlan", timed("day 3"), timed("day 5"), timed("day 1"), timed("day 9"))
    book.start(chapters=3).ok("write")
    assert (times(book), "reached: day 5" in server.seen("ScenePlan")[2].prompt) == (["day 3", "day 5", ""], True)
    book.ok("rewrite", 1)
    assert times(book) == ["", "day 5", ""]


@pytest.mark.slow
def test_an_authors_time_is_an_error_that_costs_no_call_and_has_ways_out(book, server):
    book.start(scenes=2).run("write", "--pause-at", "plan")
    (book.root / "story/plan_chapter_1.yaml").write_text(BACKWARDS)
    assert "leaves this to you" in " ".join(book.ok("resume").err.split())
    (found,), calls = errors(book), len(server.requests)
    assert found["location"] == "chapter_1:scene_2:paragraph_1"
    for named in ((), ("--finding", found["id"])):
        assert "leaves this to you" in " ".join(book.ok("revise", 1, *named).err.split())
    assert (server.seen("revise"), len(server.requests)) == ([], calls)

    text = book.chapter(1)
    for opening, left in (("It was day 6.", 0), ("Two days earlier, it rained.", 0), ("It rained.", 1)):
        (book.root / "chapters/chapter_001.md").write_text(text.replace("* * *\n\n", f"* * *\n\n{opening} "))
        book.ok("sync", "--no-model")
        assert len(errors(book)) == left
    book.ok("rewrite", 1)
    assert errors(book) == []
