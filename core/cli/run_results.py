"""Print the result of a run that planned, wrote, revised or rewrote."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import typer

from core.cli.findings import show_book_coverage, show_impact
from core.cli.output import say, show_json
from core.errors import StoppedError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.operations.run_goal import Outcome, Revision, Rewritten
    from core.project import Project


def show_run_result(
    project: "Project",
    outcome: "Outcome",
    json: bool,
    if_nothing: str = "",
    *,
    may_pause: bool = False,
    of_phrases: bool = False,
) -> None:
    """Print what the run did, or `if_nothing`. With `may_pause`, a paused book exits with code 3."""
    from core.operations.status import status

    book, result, change = status(project), outcome.report(), outcome.revision or outcome.rewritten
    paused = may_pause and book["paused"]
    if json:
        show_json(result | book)
    elif change and outcome.overtaken:
        say(f"You changed chapter {change.chapter} meanwhile, so your text stays. `saga versions` lists the model's.")
    elif outcome.revision:
        say(_revision_message(outcome.revision, of_phrases))
    elif outcome.rewritten:
        say(_rewrite_message(outcome.rewritten))
    elif outcome.written:
        done = sum(chapter["status"] == "accepted" for chapter in book["chapters"])
        say(
            f"Wrote {counted(len(outcome.written), 'chapter')} to {project.root / 'chapters'}. The book has {done} of "
            f"{len(book['chapters'])}, and {book['length']:,} {book['unit']}."
        )
    elif not (paused or outcome.swept):
        say(if_nothing)
    is_changed = bool(change and change.version != change.was)
    if not json and (is_changed or outcome.swept or result["story_changes"]):
        show_impact(result)
    if not json and (outcome.written or is_changed or outcome.swept):
        show_book_coverage(project)
    if not json and outcome.written:
        _show_missing_clues(project)
    if paused:
        say(paused_message(paused), style="bold cyan", stderr=True)
        raise typer.Exit(StoppedError.exit_code)


def _show_missing_clues(project: "Project") -> None:
    from core.operations.threads import chapters_missing_clues

    if numbers := chapters_missing_clues(project):
        where = f"chapter{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
        say(f"A planned clue or reveal was not found in {where}. `saga check` says which.", style="yellow")


def paused_message(paused: Mapping[str, Any]) -> str:
    """Say where the run is paused, and what to read before resuming."""
    to_read = {
        "outline": "story/outline.yaml",
        "plan": f"its scenes in {paused['file']}",
        "chapter": "what is written so far",
    }[paused["at"]]
    return f"Paused before chapter {paused['chapter']}. Read and edit {to_read}, then run `saga resume`."


def _revision_message(done: "Revision", of_phrases: bool) -> str:
    chapter, left = done.chapter, counted(done.errors, "worn phrase" if of_phrases else "error")
    if of_phrases and not done.errors_before:
        return f"The checks find no stock, repeated or pet phrase in chapter {chapter}, so nothing was revised."
    if done.errors and not done.errors_before:
        return f"That is a problem in the plan, so chapter {chapter} is unchanged. `saga revise --plan` fixes it."
    if not done.errors_before:
        return f"Chapter {chapter} has no errors, so nothing was revised. --finding ID fixes a warning."
    if done.version == done.was:
        return f"Chapter {chapter} is unchanged: no revision was better. It still has {left}."
    return (
        f"Chapter {chapter} is now at version {done.version}, with {left} left. "
        f"`saga diff {chapter} {done.was} {done.version}` shows what changed."
    )


def _rewrite_message(done: "Rewritten") -> str:
    chapter, new = done.chapter, [version for version in dict.fromkeys(done.takes) if version != done.was]
    if not new:
        return f"The model gave the same text back, so chapter {chapter} is unchanged. Try it with a --note."
    if done.version in new:
        return (
            f"Chapter {chapter} is now at version {done.version}. `saga diff {chapter} {done.was} {done.version}` "
            f"shows what changed, and `saga revert {chapter} {done.was}` goes back."
        )
    alike = " The other takes repeated a text." * (len(new) < len(done.takes))
    return (
        f"Chapter {chapter} stays at version {done.version}, beside {counted(len(new), 'take')}: "
        f"version{'s' * (len(new) > 1)} {', '.join(map(str, new))}. `saga diff {chapter} {done.version} {new[0]}` "
        f"compares one, and `saga revert {chapter} {new[0]}` chooses it.{alike}"
    )
