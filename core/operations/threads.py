"""List the plot threads with the state of their clues, and tell who knows a secret. No model is called."""

from typing import Any

from core.advice import advice
from core.errors import InputError
from core.project import Project
from core.story.plan import Story
from core.story.position import LAST_SCENE, Location, Position
from core.story.thread_plan import THREADS_FILE, full_name
from core.story.threads import Thread
from core.text.words import fold


def threads(project: Project) -> list[dict[str, Any]]:
    """List every thread: the planned ones with each clue and reveal, then those that were only found in the prose."""
    return [_report(thread) for thread in project.threads.threads(project.story.load())]


def chapters_missing_clues(project: Project) -> list[int]:
    """List the accepted chapters in which a planned clue or reveal was looked for and not found."""
    story = project.story.load()
    listed = project.threads.threads(story) if story.threads else []
    return sorted({point.chapter for thread in listed for point in thread.points if point.state == "missing"})


def secrets(project: Project, name: str | None = None, at: Position | None = None) -> list[dict[str, Any]]:
    """Tell who knows each secret, or the one with that name, at a position or else where the written book ends."""
    story = project.story.load()
    at = at or Position(max(project.chapters.cache.current(), default=0))
    listed = [each for each in project.threads.threads(story) if each.plan and each.plan.truth]
    if name is not None:
        named = [each for each in listed if fold(name) == fold(each.name)]
        if not (listed := named or [each for each in listed if fold(name) in fold(each.name)]):
            raise InputError(
                advice(
                    f"{THREADS_FILE} has no secret called {name!r}. `saga canon secrets` lists them.",
                    f"No thread with a secret is called {name!r}.",
                )
            )
    return [_secret(thread, story, at) for thread in listed]


def _report(thread: Thread) -> dict[str, Any]:
    plan = thread.plan
    points = [
        {"kind": each.kind, "chapter": each.chapter, "text": each.text, "state": each.state}
        | _quoted(each.location if each.state == "confirmed" else None, each.quote)
        for each in thread.points
    ]
    if not plan:
        set_up = {"kind": "clue", "chapter": thread.set_up.chapter, "text": thread.name, "state": "confirmed"}
        points = [set_up | _quoted(thread.set_up, thread.quote)]
    return {
        "name": thread.name,
        "planned": plan is not None,
        "truth": plan.truth or None if plan else None,
        "open": thread.is_open,
        "clues": [each for each in points if each["kind"] == "clue"],
        "reveal": next((each for each in points if each["kind"] == "reveal"), None),
        "spoiled": [
            {"kind": each.kind} | _quoted(each.location, each.quote)
            for each in thread.mentions
            if each.kind != "learned"
        ],
    }


def _secret(thread: Thread, story: Story, at: Position) -> dict[str, Any]:
    """Where the prose shows someone learn it, that outranks the chapter in which they were planned to."""
    assert thread.plan
    since = {full_name(name, story.cast): (Position(0, 0), _quoted(None, "")) for name in thread.plan.known_to}
    for mention in (each for each in thread.mentions if each.kind == "learned"):
        place = Position(*mention.location[:2]), _quoted(mention.location, mention.quote)
        since.setdefault(full_name(mention.who, story.cast), place)
    for planned in thread.plan.learns:
        since.setdefault(full_name(planned.who, story.cast), (Position(planned.chapter), _quoted(None, "")))
    told = [Position(*each.location[:2]) for each in thread.mentions if each.kind == "told"]
    told += [
        Position(each.chapter, each.location.scene if each.location else LAST_SCENE)
        for each in thread.points
        if each.kind == "reveal" and each.state != "missing"
    ]
    return {
        "name": thread.name,
        "truth": thread.plan.truth,
        "reveal": thread.plan.reveal if isinstance(thread.plan.reveal, int) else None,
        "reader_knows": any(place <= at for place in told),
        "known_to": [
            {"name": name, "chapter": place.chapter} | quoted for name, (place, quoted) in since.items() if place <= at
        ],
    }


def _quoted(location: Location | None, quote: str) -> dict[str, Any]:
    return {"location": str(location), "quote": quote} if location else {"location": None, "quote": None}
