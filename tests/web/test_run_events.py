"""A run's state follows typed events, whatever its messages say."""

import pytest

from core.operations.write import write
from core.progress import ChapterStarted, LogMessage, PassageStarted, ProseArrived, SceneStarted
from core.project import open_project
from core.web.run_state import WORKER_EVENTS, Run, RunTracker
from core.web.tasks import WriteTask
from core.web.worker import PipeProgress
from tests.support.novelist import scene


class Pipe(list):
    send_bytes = list.append


def track(pipe):
    """Yields the run after each event that was sent down the pipe."""
    tracker = RunTracker(Run(id=1, task=WriteTask(command="write"), state="running"))
    for line in pipe:
        tracker.apply(WORKER_EVENTS.validate_json(line))
        yield tracker.run.model_copy(deep=True)


def after(*events):
    progress = PipeProgress(pipe := Pipe())
    for event in events:
        progress.emit(event)
    return list(track(pipe))[-1]


@pytest.mark.slow
def test_writing_reports_each_stage_and_scene_and_a_resized_scene_replaces_its_draft(book, server):
    book.start(scenes=2)
    server.on("draft", scene("It was too short.", size=20), at=(1, 2))
    with open_project(book.root) as project:
        write(project, PipeProgress(pipe := Pipe()))

    states = list(track(pipe))
    stages = " ".join(dict.fromkeys(run.stage for run in states if run.stage))
    assert stages == "bible cast acts chapters outline scenes draft read check accept"
    assert list(dict.fromkeys((run.chapter, run.scene) for run in states)) == [(None, None), (1, None), (1, 1), (1, 2)]
    assert any("It was too short." in "".join(run.passages) for run in states)
    assert "It was too short." not in book.chapter(1)
    assert [passage.strip() in book.chapter(1) for passage in states[-1].passages] == [True, True]


def test_the_wording_of_a_message_changes_only_the_log():
    messages = [LogMessage("Chapter 7: writing scene 1 of 2"), LogMessage("Expanding it", is_notice=True)]
    run = after(SceneStarted(2, 1), ProseArrived("Rain "), *messages, ProseArrived("fell."))
    assert (run.chapter, run.scene, run.passages) == (2, 1, ["Rain fell."])
    assert [(line.text, line.notice) for line in run.log] == [(each.text, each.is_notice) for each in messages]


def test_the_preview_holds_one_chapter_and_the_latest_try_at_each_scene():
    drafted = [SceneStarted(1, 1), ProseArrived("One."), SceneStarted(1, 2), ProseArrived("Tw")]
    assert after(*drafted, ChapterStarted(1), SceneStarted(1, 2), ProseArrived("Two.")).passages == ["One.", "Two."]
    assert after(*drafted, PassageStarted(replaces_last=True), ProseArrived("\n")).passages == ["One.", "Tw"]
    assert after(*drafted, PassageStarted(), ProseArrived("More.")).passages == ["One.", "Tw", "More."]
    assert after(*drafted, ChapterStarted(2)).passages == []


def test_text_that_is_not_printable_still_crosses_the_pipe():
    (passage,) = after(ProseArrived("Rain\ud800\x1b fell.")).passages
    assert passage.startswith("Rain") and passage.endswith(" fell.") and passage.isprintable()
