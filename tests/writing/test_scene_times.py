"""Times on scene cards that run backwards: the planner keeps none, and the author's own are left alone."""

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
        return [scene.card.time for _, scene in project.check_inputs.book(project.story.load()).scenes()]


def errors(book):
    return [found for found in book.json("check") if found["severity"] == "error"]


@pytest.mark.slow
def test_the_planner_keeps_no_time_that_runs_backwards(book, server):
    server.on("ScenePlan", timed("day 3, dusk", "day 2", "day 1", "day 4", flashback=2))
    book.start(scenes=4).ok("write")

    assert (times(book), errors(book)) == (["day 3, dusk", "", "day 1", "day 4"], [])


@pytest.mark.slow
def test_the_planner_is_told_the_day_and_keeps_to_the_chapters_around(book, server):
    server.on("ScenePlan", timed("day 3"), timed("day 5"), timed("day 1"), timed("day 9"))
    book.start(chapters=3).ok("write")
    assert (times(book), "reached: day 5" in server.seen("ScenePlan")[2].prompt) == (["day 3", "day 5", ""], True)
    book.ok("rewrite", 1)
    assert times(book) == ["", "day 5", ""]


@pytest.mark.slow
def test_a_cards_time_is_never_the_reason_for_a_finding(book, server):
    book.start(scenes=2).run("write", "--pause-at", "plan")
    (book.root / "story/plan_chapter_1.yaml").write_text(BACKWARDS)
    book.ok("resume")

    assert times(book) == ["day 5", "day 3"]
    assert [found for found in book.json("check") if found["check_type"] == "timeline"] == []
